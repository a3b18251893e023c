"""The choices that go with everything that is shared, and the anonymised copy."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QWidget

from elicitor_gui.phrasing import counted
from elicitor_gui.study import roster
from elicitor_gui.study.privacy.sharing import Sharing, shared
from elicitor_gui.ui.privacy.doubts import review_names
from elicitor_gui.ui.projects import PROJECT_KINDS
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, button, column, row, tick_box
from elicitor_gui.ui.widgets.dialogs import file_to_save
from elicitor_gui.ui.widgets.task import TaskBar

if TYPE_CHECKING:
    from elicitor_gui.ui.window import MainWindow


class SharingChoices(QWidget):
    """Both ticks are off to begin with. It may edit the study, so read that after its dialog has closed."""

    def __init__(self, session: Session, output: str, may_name: bool = True) -> None:
        super().__init__()
        self._session, self._output = session, output
        self.names = tick_box("Show experts' real names", lambda _: self._refresh())
        self.names.setEnabled(bool(session.study.names))
        self.history = tick_box("Include what was undone or removed", lambda _: self._refresh())
        self.note, self.doubts = Label(role="small"), Label(" ", "small")
        self.review = button("Review names…", self._review, "link")
        self.reshuffle = button("Draw new ones", self._reshuffle, "link")
        in_order = Label("The code names follow the order of entry, which decodes them.", "warning")
        self._in_order = boxed(row((in_order, 1), self.reshuffle))
        self.task = TaskBar()
        ticks = self.names, self.history, self.note
        self.setLayout(
            column(*ticks, row((self.doubts, 1), self.review), self._in_order, self.task, spacing=6)
        )
        self.names.setVisible(may_name)
        self._refresh()

    def hideEvent(self, event: object) -> None:
        self.task.drop()

    def _refresh(self) -> None:
        study, names, history = self._session.study, self.names.isChecked(), self.history.isChecked()
        named = f"Anyone who gets the {self._output} can see who said what."
        self.note.say(named if names else "Experts appear under their code names.")
        self._in_order.setVisible(not names and roster.codes_follow_entry(study))
        self.task.run(
            "Looking for names",
            lambda _: len(Sharing(study, names, history).undecided),
            self._say,
            self.doubts.say,
        )

    def _say(self, undecided: int) -> None:
        masked = f"Words that may be names are masked in {counted(undecided, 'place')} until you decide."
        self.doubts.say(
            masked if undecided else "No word is waiting to be decided.", "warning" if undecided else "small"
        )

    def _review(self) -> None:
        review_names(self, self._session, self.history.isChecked())
        self._refresh()

    def _reshuffle(self) -> None:
        self._session.apply(roster.reshuffle(self._session.study))
        self._refresh()


class AnonymisedCopyDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Save an Anonymised Copy")
        self.sharing = SharingChoices(session, "copy", may_name=False)
        about = Label(
            "A project of its own, with no names, expertise or declared interests. Read the rationales "
            "before sharing it: people can be known by what they say.",
            "muted",
        )
        go = button("Save…", self.accept, "primary")
        go.setDefault(True)
        actions = row(STRETCH, button("Cancel", self.reject), go)
        self.setLayout(column(about, self.sharing, STRETCH, actions, margin=16, spacing=10))
        self.setMinimumWidth(540)


def save_anonymised_copy(window: "MainWindow") -> None:
    session = window.session
    assert session is not None
    dialog = AnonymisedCopyDialog(window, session)
    wanted, history = dialog.exec(), dialog.sharing.history.isChecked()
    dialog.deleteLater()
    project, study = session.project, session.study
    name = f"{project.path.stem} anonymised"
    if wanted and (path := file_to_save(window, "Save an anonymised copy", name, PROJECT_KINDS)):
        window.task.run(
            f"Saving {path.name}",
            lambda _: project.save_copy(path, shared(study, history=history)),
            lambda _: session.tell(f"Saved {path.name}, with code names only."),
            session.complain,
        )
