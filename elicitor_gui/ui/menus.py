"""The menu bar. Commands that would slow start-up are imported when they are first chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from elicitor_gui.ui.failures import save_log
from elicitor_gui.ui.preferences import preferences, recent_projects
from elicitor_gui.ui.style import APPEARANCES
from elicitor_gui.ui.tabs import TABS
from elicitor_gui.ui.widgets.basics import caption
from elicitor_gui.ui.widgets.unsent import send_typing

if TYPE_CHECKING:
    from elicitor_gui.ui.window import MainWindow


class Command(NamedTuple):
    text: str
    action: Callable[[Any], Any]
    """A function of the window."""
    keys: str = ""
    needs_project: bool = True


def _export_study(window: "MainWindow") -> None:
    from elicitor_gui.ui.results.exporting import export_study

    export_study(window)


def _write_report(window: "MainWindow") -> None:
    from elicitor_gui.ui.reporting import write_report

    write_report(window)


def _check_study(window: "MainWindow") -> None:
    from elicitor_gui.ui.checking import check_study

    check_study(window)


def _save_anonymised_copy(window: "MainWindow") -> None:
    from elicitor_gui.ui.privacy.sharing import save_anonymised_copy

    save_anonymised_copy(window)


def _review_names(window: "MainWindow") -> None:
    from elicitor_gui.ui.privacy.doubts import review_names

    assert window.session is not None
    review_names(window, window.session)


def _erase_expert(window: "MainWindow") -> None:
    from elicitor_gui.ui.privacy.erasing import erase_expert

    erase_expert(window)


def _export_answer_files(window: "MainWindow") -> None:
    from elicitor_gui.ui.workshop.answer_files import export_answer_files

    export_answer_files(window)


def _add_question(window: "MainWindow") -> None:
    from elicitor_gui.ui.adding import add_question

    assert window.session is not None
    add_question(window.session)


def _set_pin(window: "MainWindow") -> None:
    from elicitor_gui.ui.workshop.pin import set_pin

    set_pin(window)


def _open_manual(window: "MainWindow") -> None:
    from elicitor_gui.ui.manual import open_manual

    open_manual(window)


def _show_about(window: "MainWindow") -> None:
    from elicitor_gui.ui.manual import show_about

    show_about(window)


def _open(window: "MainWindow", path: Path) -> None:
    window.projects.open(path)


def _step(window: "MainWindow", questions: int = 0, experts: int = 0) -> None:
    assert window.session is not None
    window.session.step(questions, experts)


def _retrace(window: "MainWindow", undo: bool) -> None:
    """Undo or redo, and say what changed unless it was the answer in sight."""
    from elicitor_gui.study.records.answer import Answer
    from elicitor_gui.study.records.expert import GROUP

    session, workspace = window.session, window.workspace
    assert session is not None and workspace is not None
    study, in_hand = session.study, (session.question, session.expert)
    (session.undo if undo else session.redo)()
    edit = session.study.history[-1]
    in_sight = (
        workspace.page_name == "Answer"
        and in_hand == (session.question, session.expert)
        and all(
            isinstance(record := change.record, Answer) and record.expert != GROUP for change in edit.changes
        )
    )
    if session.study is not study and not in_sight:
        session.tell(f"{'Undone' if undo else 'Redone'}: {edit.label}.")


MENUS: dict[str, list[Command | None]] = {
    "&File": [
        Command("&New Project…", lambda window: window.projects.new(), "Ctrl+N", False),
        Command("New Project &Like…", lambda window: window.projects.new_like(), "", False),
        Command("&Open…", lambda window: window.projects.choose(), "Ctrl+O", False),
        None,
        Command("&Import…", lambda window: window.projects.choose_import(), "Ctrl+I", False),
        Command("&Export…", _export_study, "Ctrl+Shift+X"),
        Command("Chec&k the Study…", _check_study, "Ctrl+K"),
        Command("Write the Re&port…", _write_report, "Ctrl+P"),
        None,
        Command("&Save a Copy…", lambda window: window.projects.save_copy(), "Ctrl+Shift+S"),
        Command("Save an &Anonymised Copy…", _save_anonymised_copy),
        Command("Restore a &Backup…", lambda window: window.projects.restore()),
        None,
        Command("&Close Project", lambda window: window.close_project(), "Ctrl+W"),
        Command("&Quit", lambda window: window.close(), "Ctrl+Q", False),
    ],
    "&Edit": [
        Command("&Undo", partial(_retrace, undo=True), "Ctrl+Z"),
        Command("&Redo", partial(_retrace, undo=False), "Ctrl+Shift+Z; Ctrl+Y"),
        None,
        Command("Add a &Question", _add_question, "Ctrl+Shift+N"),
        Command("Add an &Expert", lambda window: window.workspace.turn_to("Experts").add(), "Ctrl+Shift+E"),
    ],
    "&View": [
        *(
            Command(
                name,
                partial(lambda name, window: window.workspace.turn_to(name), name),
                f"Ctrl+{at}",
            )
            for at, name in enumerate(TABS, start=1)
        ),
        None,
        Command("Next Question", partial(_step, questions=1), "Ctrl+PgDown; Alt+Down"),
        Command("Previous Question", partial(_step, questions=-1), "Ctrl+PgUp; Alt+Up"),
        Command("Next Expert", partial(_step, experts=1), "Ctrl+Shift+PgDown"),
        Command("Previous Expert", partial(_step, experts=-1), "Ctrl+Shift+PgUp"),
        None,
    ],
    "&Panel": [
        Command("&Hand Over to the Expert", lambda window: window.hand_over(), "F5"),
        Command("Set the &PIN…", _set_pin),
        None,
        Command("&Send the Questions…", _export_answer_files),
        Command("&Merge Returned Files…", lambda window: window.projects.choose_import()),
        None,
        Command("Review &Names…", _review_names),
        Command("&Erase This Expert…", _erase_expert),
    ],
    "&Help": [
        Command("&Manual", _open_manual, "F1", False),
        Command("Save the &Error Log…", save_log, "", False),
        Command("&About Elicitor", _show_about, "", False),
    ],
}


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._commands: list[tuple[QAction, Command]] = []
        menus = {title: window.menuBar().addMenu(title) for title in MENUS}
        for title, commands in MENUS.items():
            for command in commands:
                if command is None:
                    menus[title].addSeparator()
                    continue
                action = menus[title].addAction(command.text, partial(self.run, command.action))
                action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
                self.actions[command.text.replace("&", "").removesuffix("…")] = action
                self._commands.append((action, command))
        self.recent = QMenu("Open &Recent", window)
        self.recent.aboutToShow.connect(self._list_recent)
        menus["&File"].insertMenu(menus["&File"].actions()[3], self.recent)
        self._menus = [*menus.values(), self.recent]
        appearances = QActionGroup(window)
        for name, text in APPEARANCES.items():
            choose = partial(type(window).set_appearance, appearance=name)
            action = self.actions[text] = menus["&View"].addAction(text, partial(self.run, choose))
            action.setCheckable(True)
            action.setChecked(name == preferences().value("appearance", "system"))
            appearances.addAction(action)

    def run(self, action: Callable[[Any], Any]) -> None:
        if self._window.guest is None:
            send_typing()  # A native menu bar sends no input event.
            action(self._window)

    def refresh(self) -> None:
        session, offered = self._window.session, self._window.guest is None
        self._window.menuBar().setVisible(offered)
        # macOS cannot hide its menu bar, and moves Quit and About out of their menus.
        for menu in self._menus:
            for action in (menu.menuAction(), *menu.actions()):
                action.setEnabled(offered)
        for action, command in self._commands:
            action.setEnabled(offered and (session is not None or not command.needs_project))
        for name in ("Undo", "Redo"):
            stack = (session.project.done if name == "Undo" else session.project.undone) if session else []
            self.actions[name].setText(f"&{name}: {caption(stack[-1].label[:70])}" if stack else f"&{name}")
            self.actions[name].setEnabled(offered and bool(stack))

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent_projects():
            self.recent.addAction(caption(str(path)), partial(self.run, partial(_open, path=path)))
        if self.recent.isEmpty():
            self.recent.addAction("None yet").setEnabled(False)
