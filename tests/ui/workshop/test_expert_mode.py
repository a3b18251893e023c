import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.judging import answering
from elicitor_gui.study.levels import QUARTILES
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.records.training import Practice
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.answer_files import questionnaire
from elicitor_gui.ui.train.course import Course
from elicitor_gui.ui.widgets.fields import NumberField
from tests.planted import NOT_FOR_ALDER, PIN, found, planted_project
from tests.studies import answer, small_study
from tests.ui.user_actions import click, click_text, settle, type_in, visible_text

CONTROL = Qt.KeyboardModifier.ControlModifier
# An expert is greeted by their own name.
OTHERS = [*(secret for secret in NOT_FOR_ALDER if secret != "Panellist"), "Panellist 2", "Panellist 3"]


def hand_over(window):
    window.menus.actions["Hand Over to the Expert"].trigger()
    assert window.isFullScreen() == (window.guest is not None)
    settle()
    return window.guest


def page(mode):
    return mode.deck.currentWidget()


def press(window, key, modifier=CONTROL):
    QTest.keyClick(window.focusWidget() or window, key, modifier)
    settle()


def give(mode, *values):
    page(mode).editor.commit(Quantiles(probabilities=QUARTILES, values=values))
    settle()


def every_text(root):
    """All that any widget holds, shown or not, with its tooltips and its words for a screen reader."""
    texts = [root.window().windowTitle()]
    for widget in (root, *root.findChildren(QWidget)):
        names = "text", "plainText", "placeholderText", "toolTip", "accessibleName", "accessibleDescription"
        texts += [str(widget.property(name)) for name in names]
        if isinstance(widget, QAbstractItemView) and (model := widget.model()):
            cells = (model.index(row, column) for row in range(model.rowCount()) for column in range(8))
            texts += [str(cell.data()) for cell in cells]
    return texts


@pytest.fixture
def planted(window, tmp_path):
    window.show_project(planted_project(tmp_path / "study.elicit"))
    window.workspace.turn_to("Answer")
    return window.session.project


@pytest.fixture
def mode(window, planted):
    """Expert Alder's turn in round 2, on the first question."""
    mode = hand_over(window)
    click(page(mode).agree)
    click_text(mode, "Start the questions")
    return mode


def test_nothing_on_any_page_or_after_any_undo_is_anyone_elses(window, planted):
    window.session.select(expert="e1")
    settle()
    assert found(["birch-rationale", "27.1828", "Birch"], *every_text(window)) == [
        "birch-rationale",
        "27.1828",
        "Birch",
    ]
    window.session.select(expert="e0")
    mode = hand_over(window)
    texts = every_text(mode)
    click(page(mode).agree)
    for step in (
        "Practise first",
        "Go to the questions",
        "Use that answer",
        "Go on without accepting",
        "Review my answers",
    ):
        click_text(mode, step)
        texts += every_text(mode)
    for _ in range(5):
        press(window, Qt.Key.Key_Z)
        texts += every_text(mode)
    click_text(mode, "Stop for now")
    texts += [*every_text(mode), visible_text(window), repr(list(mode.session.study.records()))]

    assert found(OTHERS, *texts) == []
    assert len(found(["For Panellist 1", "Welcome to the panel.", "Lower than Dr [name]"], *texts)) == 3


def test_consent_comes_first_and_is_recorded(window, planted):
    mode = hand_over(window)
    assert not page(mode).begin.isEnabled()
    click_text(mode, "Stop for now")
    click_text(mode, "Back to my answers")
    assert mode.page == "Welcome"
    click(page(mode).agree)
    assert page(mode).begin.isEnabled()
    expert = read_study(planted.path).experts[0]
    assert expert.consented and expert.name_id == "n0"


def test_typed_answers_are_saved_and_the_turn_resumes(window, planted, mode):
    fields = [field for field in page(mode).editor.findChildren(NumberField) if field.isVisible()]
    for field, text in zip(fields[1:4], ("5", "7", "12"), strict=True):
        type_in(field, text)
    type_in(page(mode).editor.footer.rationale, "New trial")
    saved = read_study(planted.path).answer("dose", "e0", 2)
    assert (saved.response.values, saved.rationale) == ((5, 7, 12), "New trial")
    assert mode.done.text() == "1 of 2 done"

    click_text(mode, "Stop for now")
    QTest.keyClicks(page(mode).pin, f"{PIN}\r")
    window.show_project(ProjectFile.open(planted.path))
    mode = hand_over(window)
    click_text(mode, "Carry on where I stopped")
    assert page(mode).place.text() == "Question 2 of 2"
    click_text(mode, "Decline")
    click_text(mode, "Review my answers")
    assert [row[3] for row in page(mode).table.rows] == ["●  Not yet accepted", "–  Declined"]
    table = page(mode).table
    click(table, table.visualItemRect(table.item(0, 1)).center())
    assert page(mode).place.text() == "Question 1 of 2"


def test_nothing_is_missing_only_once_every_answer_is_accepted(mode):
    give(mode, 1, 2, 3)
    click_text(mode, "Go on without accepting")
    click_text(mode, "Decline")
    click_text(mode, "Review my answers")
    assert page(mode).summary.text().startswith("1 answer is not accepted yet. Choose")
    click_text(mode, "I have finished")
    assert "1 answer is not accepted yet." in visible_text(mode)
    click_text(mode, "Back to my answers")
    click_text(mode, "Check those not accepted")
    assert page(mode).place.text() == "Question 1 of 2"
    click_text(mode, "Accept")
    click_text(mode, "My answers")
    assert page(mode).summary.text().startswith("Nothing is missing.") and not page(mode).check.isVisible()


def test_a_draft_is_still_to_do_although_an_earlier_answer_stands(mode):
    give(mode, 1, None, None)
    click_text(mode, "My answers")
    assert (
        page(mode).summary.text().startswith("1 question still to do. Your earlier answer still stands on 1")
    )
    click_text(mode, "I have finished")
    assert page(mode).title.text() == "Stopped for now"


def test_undo_reaches_only_this_turn(window, planted, mode):
    before = planted.study
    give(mode, 1, 2, 3)
    give(mode, 4, 5, 6)
    elsewhere = ProjectFile.open(planted.path)
    elsewhere.apply(elsewhere.study.edit("Another", [answer(before.questions[0], "e2", (7, 8, 9), round=2)]))
    click_text(mode, "Go on without accepting")
    press(window, Qt.Key.Key_Z)
    assert planted.study.answer("dose", "e0", 2).response.values == (1, 2, 3)
    assert page(mode).place.text() == "Question 1 of 2"
    for _ in range(4):
        press(window, Qt.Key.Key_Z)
    assert planted.study.answer("dose", "e0", 2).response is None
    assert planted.study.answer("dose", "e2", 2) and all(
        planted.study.current(one) == one for one in before.records()
    )
    press(window, Qt.Key.Key_Y)
    assert planted.study.answer("dose", "e0", 2).response.values == (1, 2, 3)


def test_what_the_expert_cannot_see_is_not_lost_or_changed(window, planted):
    dose = planted.study.questions[0]
    held = answering.set_aside(answer(dose, "e0", (1, 2, 3), round=2, rationale="As Zorblat Quenthick says"))
    planted.apply(planted.study.edit("Ask again", [held]))
    mode = hand_over(window)
    click(page(mode).agree)
    click_text(mode, "Carry on where I stopped")
    give(mode, 4, 5, 6)
    click_text(mode, "Decline")
    saved = planted.study.answer("dose", "e0", 2)
    assert [one.response.values for one in saved.attempts] == [(1, 2, 3), (4, 5, 6)]
    assert saved.rationale == held.rationale
    view = mode.session.study
    for record in (view.settings.but(title="Mine"), answer(dose, "e1", (1, 2, 3), round=2)):
        with pytest.raises(InputError, match="Only your own"):
            mode.session.apply(view.edit("Reach", [record]))


def test_training_is_recorded_for_the_expert(planted, mode):
    click_text(mode, "Introduction")
    click_text(mode, "Practise first")
    mode.findChild(Course).turn_to("availability")
    settle()
    click_text(mode, "The Titanic, 1912")
    assert [one.expert for one in read_study(planted.path).all(Practice)] == ["e0"]


def test_the_only_way_out_is_the_pin(window, mode):
    assert not window.menuBar().isVisible()
    for key in (Qt.Key.Key_1, Qt.Key.Key_4, Qt.Key.Key_W, Qt.Key.Key_O, Qt.Key.Key_Q, Qt.Key.Key_E):
        press(window, key)
    for key in (Qt.Key.Key_Escape, Qt.Key.Key_F1, Qt.Key.Key_F5):
        press(window, key, Qt.KeyboardModifier.NoModifier)
    assert not window.close()
    settle()
    QTest.keyClicks(page(mode).pin, "1357\r")
    assert window.guest is mode and not window.workspace.isVisible()
    assert "That is not the PIN." in visible_text(window)
    QTest.keyClicks(page(mode).pin, f"{PIN}\r")
    assert window.guest is None and window.workspace.isVisible() and not window.isFullScreen()
    assert len(window.session.project.listeners) == 1


def test_the_clipboard_and_other_windows_are_put_away(window, opened):
    opened(small_study())
    other = QWidget(window, Qt.WindowType.Window)
    other.show()
    QGuiApplication.clipboard().setText("true values")
    mode = hand_over(window)
    assert not other.isVisible() and QGuiApplication.clipboard().text() == ""
    click_text(mode, "Stop for now")
    click_text(mode, "I am the facilitator")
    assert window.guest is None and other.isVisible()


def test_a_locked_round_is_not_handed_over(window, opened):
    opened(small_study())
    window.session.apply(rounds.lock(window.session.study, 1))
    assert hand_over(window) is None and "Round 1 is locked" in visible_text(window)


def test_a_failed_save_shows_and_the_answer_stays(planted, mode, tmp_path):
    planted.path.rename(tmp_path / "away")
    give(mode, 1, 2, 3)
    text = visible_text(mode)
    assert "Not saved" in text and "fetch the facilitator" in text and "somewhere else" not in text
    assert mode.done.text() == "1 of 2 done"
    (tmp_path / "away").rename(planted.path)
    click_text(mode, "Try again")
    assert "Not saved" not in visible_text(mode)
    assert read_study(planted.path).answer("dose", "e0", 2).response.values == (1, 2, 3)


def test_an_answer_file_opens_straight_into_expert_mode_and_never_leaves_it(window, tmp_path):
    study, path = small_study(answered=False), tmp_path / "birch.elicit"
    write_answer_file(path, questionnaire(study, study.experts[1], 1))
    window.show_project(ProjectFile.open(path))
    settle()
    mode = window.guest
    click_text(mode, "Start the questions")
    give(mode, 1, 2, 3)
    click_text(mode, "Stop for now")
    assert str(path) in visible_text(mode)
    click_text(mode, "Close Elicitor")
    assert not window.isVisible()
    assert read_study(path).answer("dose", "e1", 1).response.values == (1, 2, 3)


def test_a_revealed_round_stands_beside_the_scale_under_code_names(window, planted):
    window.session.apply(rounds.reveal(planted.study, 1))
    mode = hand_over(window)
    click(page(mode).agree)
    click_text(mode, "Start the questions")
    shown = visible_text(page(mode).others)
    assert found(["Expert Birch", "27.1828", "birch-rationale"], shown) == [
        "Expert Birch",
        "27.1828",
        "birch-rationale",
    ]
    # Neither names, the true value, the consensus, nor what Birch has already said in this round.
    assert found(["Zorblat", "31.4159", "22.3606", "70 mg", "Expert Alder"], shown) == []


def test_all_earlier_answers_are_kept_with_one_button(planted, mode):
    click_text(mode, "My answers")
    click_text(mode, "Keep all my answers")
    assert read_study(planted.path).answer("dose", "e0", 2).response.values == (20, 30, 50)
    assert not page(mode).keep.isVisible()
