"""Typing that was never entered is kept, under its own question, whatever is done next.

Input goes in through the window, as the system delivers it, so Qt picks the widget and moves the focus.
"""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QPushButton

from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.workshop import rounds
from elicitor_gui.ui import session as sessions
from elicitor_gui.ui.widgets.basics import STRETCH, boxed, column, empty
from elicitor_gui.ui.widgets.fields import LineField, NumberField
from elicitor_gui.ui.widgets.marker_scale import MarkerScale
from elicitor_gui.ui.widgets.unsent import is_typing
from tests.studies import small_study
from tests.ui.user_actions import LEFT, settle

Key, Modifier = Qt.Key, Qt.KeyboardModifier
CONTROL, SHIFT, NONE = Modifier.ControlModifier, Modifier.ShiftModifier, Modifier.NoModifier


def spot(widget, point=None):
    return widget.window().windowHandle(), widget.mapTo(widget.window(), point or widget.rect().center())


def click(widget, point=None, slip=None):
    """The hand trembles between press and release, or slips away."""
    handle, at = spot(widget, point)
    QTest.mousePress(handle, LEFT, NONE, at)
    settle()
    QTest.mouseMove(handle, at := at + (slip or QPoint(1, 0)))
    QTest.mouseRelease(handle, LEFT, NONE, at)
    settle()


def scroll(widget):
    handle, at = spot(widget)
    QTest.wheelEvent(handle, QPointF(at), QPoint(0, -120))
    settle()


def key(widget, key, modifiers=NONE):
    QTest.keyClick(widget.window().windowHandle(), key, modifiers)
    settle()


def start_typing(field, text):
    click(field.edit)
    field.edit.selectAll()
    for character in text:
        key(field, character)
    assert field.text() == text


def choose(choice, value):
    click(choice)
    view = choice.view()
    index = view.model().index(list(choice.options).index(value), 0)
    view.setCurrentIndex(index)
    QTest.keyClick(view, Key.Key_Return)
    settle()


def from_menu(window, name):
    bar, action = window.menuBar(), window.menus.actions[name]
    (title,) = [one for one in bar.actions() if action in one.menu().actions()]
    click(bar, bar.actionGeometry(title).center())
    QTest.mouseClick(title.menu(), LEFT, NONE, title.menu().actionGeometry(action).center())
    settle()


@pytest.fixture
def editor(window, opened):
    """On an event in the second round, where no button takes the focus, as on macOS."""
    study = small_study(answered=False)
    made = opened(study.after(rounds.open_next(study))).editor
    event = next(one for one in study.questions if one.kind == "event")
    window.session.select(event.id)
    settle()
    for one in (*window.findChildren(QPushButton), *window.findChildren(QComboBox)):
        one.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def chance_field(editor):
    return next(one for one in editor.panel.findChildren(NumberField) if one.isVisible())


def saved(path):
    """Every answer on disk, by question, expert and round."""
    study = read_study(path)
    answers = [one for question in study.questions for one in study.answers_to(question.id)]
    return {(one.question, one.expert, one.round): one for one in answers}


def other_question(window):
    rows = window.workspace.questions.list
    click(rows.viewport(), rows.visualRect(rows.model().index(not rows.currentIndex().row(), 0)).center())


def state(window):
    if not (window.isVisible() and (session := window.session)):
        return None
    page = window.workspace.deck.views["Elicit"].segments.value()
    return session.question, session.expert, session.round, window.workspace.tab_name, page, window.guest


LEAVING = {
    "question list": other_question,
    "expert": lambda window: choose(window.workspace.expert, "e1"),
    "round": lambda window: choose(window.workspace.round, 1),
    "tab": lambda window: click(window.workspace.tabs, window.workspace.tabs.tabRect(0).center()),
    "wheel over the tabs": lambda window: scroll(window.workspace.tabs),
    "page": lambda window: click(window.workspace.deck.views["Elicit"].segments.buttons["Dependence"]),
    "shortcut": lambda window: key(window, Key.Key_PageDown, CONTROL | SHIFT),
    "menu": lambda window: from_menu(window, "Next Expert"),
    "native menu": lambda window: window.menus.actions["Next Expert"].trigger(),
    "hand over": lambda window: click(window.workspace.hand_over),
    "close the project": lambda window: key(window, Key.Key_W, CONTROL),
    "close the window": lambda window: window.windowHandle().close(),
}


@pytest.mark.parametrize("way", LEAVING)
@pytest.mark.parametrize("pausing", [False, True], ids=["number", "rationale"])
def test_typing_is_saved_where_it_was_typed(window, editor, way, pausing):
    path, slot, before = window.session.project.path, editor.slot, state(window)
    start_typing(editor.footer.rationale if pausing else chance_field(editor), "30%")
    assert not saved(path)
    LEAVING[way](window)
    assert state(window) != before
    ((place, answer),) = saved(path).items()
    assert place == slot
    assert answer.rationale == "30%" if pausing else answer.response.probability == 0.3
    assert not is_typing()


@pytest.mark.parametrize("by_keys", [False, True])
def test_a_greyed_accept_is_woken_and_pressed(window, editor, by_keys):
    start_typing(chance_field(editor), "30%")
    assert not editor.footer.accept.isEnabled()
    key(window, Key.Key_Return, CONTROL) if by_keys else click(editor.footer.accept)
    assert saved(window.session.project.path)[editor.slot].accepted


def test_refused_typing_stays_and_is_not_accepted_over(window, editor):
    start_typing(field := chance_field(editor), "30%")
    key(window, Key.Key_Return)
    start_typing(field, "lots")
    click(editor.footer.accept)
    assert field.text() == "lots" and "not a probability" in field.problem
    assert not saved(window.session.project.path)[editor.slot].accepted


def test_undo_takes_back_the_typing_and_not_the_edit_before(window, editor):
    start_typing(chance_field(editor), "30%")
    from_menu(window, "Undo")
    assert window.session.study.last_round == 2 and not saved(window.session.project.path)
    from_menu(window, "Redo")
    assert saved(window.session.project.path)[editor.slot].response.probability == 0.3


def test_an_export_holds_the_typing(window, editor, dialogs, qtbot, tmp_path):
    start_typing(editor.footer.rationale, "fleet data")
    dialogs.expect(lambda dialog: dialog.accept())
    dialogs.expect_files(path := tmp_path / "answers.csv")
    key(window, Key.Key_X, CONTROL | SHIFT)
    qtbot.waitUntil(lambda: not window.task.busy)
    assert "fleet data" in path.read_text(encoding="utf-8")


def test_a_drag_comes_after_the_typing_and_keeps_it(window, editor):
    scale = next(one for one in editor.panel.findChildren(MarkerScale) if one.isVisible())
    scale.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    start_typing(editor.footer.rationale, "fleet data")
    click(scale, slip=QPoint(40, 0))
    answer = saved(window.session.project.path)[editor.slot]
    assert answer.rationale == "fleet data" and answer.response.probability > 0


def test_another_process_waits_for_the_typing(monkeypatch, request, window, qtbot):
    monkeypatch.setattr(sessions, "WATCH_MS", 5)
    editor = request.getfixturevalue("editor")
    path, slot = window.session.project.path, editor.slot
    start_typing(field := chance_field(editor), "3")
    other = ProjectFile.open(path)
    other.apply(other.study.edit("Retitle", [other.study.settings.but(title="Elsewhere")]))
    qtbot.wait(50)
    assert field.text() == "3" and not saved(path) and window.session.study.settings.title != "Elsewhere"
    for stroke in ("0", "%", Key.Key_Return):
        key(window, stroke)
    assert saved(path)[slot].response.probability == 0.3
    assert window.session.study.settings.title == "Elsewhere"


class Form:
    """A field above Qt's own controls, which know nothing of it. `log` has all that happens, in order."""

    def __init__(self):
        self.log, self.on_entry = [], lambda: None
        self.field = LineField("Name", self._enter)
        self.button, self.choice = QPushButton("Go"), QComboBox()
        self.button.clicked.connect(lambda: self.log.append("acted"))
        self.choice.addItems(["one", "two"])
        self.choice.activated.connect(lambda: self.log.append("acted"))
        for one in (self.button, self.choice):
            one.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.buttons = column(self.button)
        self.page = boxed(column(self.field, self.buttons, self.choice, STRETCH))
        QShortcut("Ctrl+G", self.page, lambda: self.log.append("acted"))

    def _enter(self, text):
        self.log.append(text)
        self.on_entry()


@pytest.fixture
def form(qtbot):
    made = Form()
    qtbot.addWidget(made.page)
    made.page.resize(300, 400)
    made.page.show()
    made.page.activateWindow()
    settle()
    start_typing(made.field, "typed")
    return made


@pytest.mark.parametrize(
    "act",
    [
        lambda form: click(form.button),
        lambda form: key(form.page, Key.Key_G, CONTROL),
        lambda form: scroll(form.choice),
        lambda form: QTest.keyClick(form.choice, Key.Key_Down),
    ],
    ids=["button", "shortcut", "wheel", "arrow key"],
)
def test_a_new_control_needs_to_know_nothing(form, act):
    act(form)
    assert form.log == ["typed", "acted"]


def test_what_belongs_to_the_typing_does_not_cut_it_short(form):
    key(form.page, Key.Key_Shift)
    click(form.field.edit)
    scroll(form.button)
    assert form.log == [] and is_typing()


@pytest.mark.parametrize("focus", [Qt.FocusPolicy.NoFocus, Qt.FocusPolicy.StrongFocus])
@pytest.mark.parametrize(("slip", "log"), [(None, ["typed", "acted"]), (QPoint(0, 100), ["typed"])])
def test_a_click_is_judged_by_where_the_button_was(form, focus, slip, log):
    form.button.setFocusPolicy(focus)
    form.on_entry = lambda: form.buttons.setContentsMargins(0, 100, 0, 0)
    click(form.button, slip=slip)
    assert form.log == log and not form.button.isDown()
    click(form.button)
    assert form.log == [*log, "acted"]


def test_a_button_that_the_edit_replaces_presses_nothing(form):
    form.button.pressed.connect(lambda: form.log.append("pressed"))
    other = QPushButton("Remove", clicked=lambda: form.log.append("removed"))
    form.on_entry = lambda: (empty(form.buttons), form.buttons.addWidget(other), other.show())
    click(form.button)
    assert form.log == ["typed"]


def test_input_during_the_edit_does_not_enter_it_twice(form):
    form.on_entry = lambda: key(form.page, Key.Key_G, CONTROL)
    click(form.button)
    assert form.log == ["typed", "acted", "acted"]
