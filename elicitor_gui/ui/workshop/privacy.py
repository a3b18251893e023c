"""Erasing an expert, and saving a copy that names nobody."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import a_few
from elicitor_gui.store.answer_files import delete_erased_experts_backups
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.erasure import anonymised_copy, erased, priors_withdrawn, removed_experts
from elicitor_gui.ui.notices import PROJECT_KINDS
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row, tick_box
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.dialogs import file_to_save

if TYPE_CHECKING:
    from elicitor_gui.ui.window import MainWindow

_WHAT_GOES = (
    "Their names, answers, reasons and training are erased from this project and from all its history. "
    "This computer's backups of the project are deleted, and a clean one is made."
)
_WHAT_STAYS = "Copies, exports, reports and answer files that you saved elsewhere are yours to delete."


def save_anonymised_copy(window: "MainWindow") -> None:
    session = window.session
    assert session is not None
    project, study = session.project, session.study
    if path := file_to_save(
        window, "Save an anonymised copy", f"{project.path.stem} anonymised", PROJECT_KINDS
    ):
        advice = "Read the rationales before sharing it: people can be known by what they say."
        window.task.run(
            f"Saving {path.name}",
            lambda _: project.save_copy(path, anonymised_copy(study)),
            lambda _: session.tell(f"Saved {path.name}, with code names only. {advice}"),
            session.complain,
        )


def erase_expert(window: "MainWindow") -> None:
    session = window.session
    assert session is not None
    study = session.study
    experts = [*study.experts, *removed_experts(study)]
    if not experts:
        raise InputError("There is no expert to erase.")
    dialog = EraseDialog(window, study, experts, session.expert or experts[0])
    confirmed, expert = dialog.exec(), dialog.expert.value()
    dialog.deleteLater()

    def finish(cleaned: Study) -> None:
        with session.reporting():
            session.project.rewrite(lambda latest: cleaned if latest is study else erased(latest, expert))
            delete_erased_experts_backups(session.study)
            session.tell("The expert is erased from the project, its history and its backups.")

    if confirmed:
        window.task.run("Erasing", lambda _: erased(study, expert), finish, session.complain)


class EraseDialog(QDialog):
    def __init__(self, parent: QWidget, study: Study, experts: list[Expert], chosen: Expert) -> None:
        super().__init__(parent)
        self.setWindowTitle("Erase an expert")
        self._study = study
        self.expert = Choice("Expert to erase", {one.id: self._title(one) for one in experts}, self._describe)
        self.expert.show_value(chosen.id)
        self.effect = Label(role="warning")
        self.erase = button("Erase for ever", self.accept)
        self.sure = tick_box("I understand that this cannot be undone", self.erase.setEnabled)
        cancel = button("Cancel", self.reject)
        cancel.setDefault(True)
        parts = self.expert, Label(_WHAT_GOES), self.effect, Label(_WHAT_STAYS, "muted"), self.sure
        self.setLayout(column(*parts, STRETCH, row(STRETCH, cancel, self.erase), margin=16, spacing=12))
        self.setMinimumWidth(500)
        self._describe(chosen.id)

    def _title(self, expert: Expert) -> str:
        name = self._study.real_name(expert)
        return (
            f"{expert.code}{f' ({name})' if name else ''}{'' if self._study.current(expert) else ', removed'}"
        )

    def _describe(self, expert: str) -> None:
        names = [f"“{question.name}”" for question in priors_withdrawn(self._study, expert)]
        self.effect.say(
            f"The chosen prior may hold their answer, and is withdrawn, for {a_few(names, 5)}."
            if names
            else ""
        )
        self.sure.setChecked(False)
        self.erase.setEnabled(False)
