"""Export in any format, to a file or the clipboard, off the GUI thread."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.files import earlier_files, save
from elicitor_gui.exchange.formats import ALL_FORMATS, formats_for, render
from elicitor_gui.exchange.writers import Output, Request
from elicitor_gui.notes import warnings_in
from elicitor_gui.phrasing import counted, listed
from elicitor_gui.progress import Progress
from elicitor_gui.ui.preferences import preferences
from elicitor_gui.ui.privacy.sharing import SharingChoices
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, button, column, form, row
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.dialogs import confirm, file_to_save
from elicitor_gui.ui.widgets.fields import NumberField

if TYPE_CHECKING:
    from elicitor_gui.ui.window import MainWindow

MOST_NOTES = 3


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, format: str = "") -> None:
        super().__init__(parent)
        question = session.question
        self.setWindowTitle("Export")
        self.copying, self._request = False, Request()
        self.format = Choice(
            "Format",
            {key: one.title for key, one in formats_for(session.study).items()},
            lambda _: self._sync(),
        )
        if (last := format or preferences().value("export_format")) in self.format.options:
            self.format.show_value(last)
        only = {(question.name,): f"Only “{question.name[:50]}”"} if question else {}
        self.questions = Choice("Questions", {(): "All questions", **only}, lambda _: None)
        self.draws = NumberField("Number of draws", lambda number: self._set("draws", number, 1))
        self.seed = NumberField("Seed", lambda number: self._set("seed", number, 0))
        self.draws.show_value(self._request.draws)
        self.seed.show_value(self._request.seed)
        self.sharing = SharingChoices(session, "export")
        self.copy_button = button("Copy", lambda: self._finish(copying=True), hint="To the clipboard")
        go = button("Export…", lambda: self._finish(copying=False), "primary")
        go.setDefault(True)
        self._form = form(
            ("Format", self.format), ("Questions", self.questions), ("Draws", self.draws), ("Seed", self.seed)
        )
        actions = row(STRETCH, button("Cancel", self.reject), self.copy_button, go)
        self.setLayout(column(self._form, self.sharing, STRETCH, actions, margin=16, spacing=10))
        self.setMinimumWidth(540)
        self._sync()

    @property
    def request(self) -> Request:
        return replace(self._request, questions=self.questions.value())

    def _set(self, name: str, number: float | None, least: int) -> None:
        if number is None or number < least or not float(number).is_integer():
            raise InputError(f"Give a whole number, {least} or more.")
        self._request = replace(self._request, **{name: int(number)})  # type: ignore[arg-type]

    def _sync(self) -> None:
        self.copy_button.setEnabled(ALL_FORMATS[self.format.value()].text)
        self.sharing.history.setEnabled(self.format.value() == "json")
        for field in (self.draws, self.seed):
            self._form.setRowVisible(field, ALL_FORMATS[self.format.value()].drawn)

    def _finish(self, copying: bool) -> None:
        if not any(field.problem and field.isVisible() for field in (self.draws, self.seed)):
            self.copying = copying
            preferences().setValue("export_format", self.format.value())
            self.accept()


def export_study(window: "MainWindow", format: str = "") -> None:
    session = window.session
    assert session is not None
    dialog = ExportDialog(window, session, format)
    wanted, study, history = dialog.exec(), session.study, dialog.sharing.history.isChecked()
    key, names, request, copying = (
        dialog.format.value(),
        dialog.sharing.names.isChecked(),
        dialog.request,
        dialog.copying,
    )
    dialog.deleteLater()
    if not wanted:
        return
    # Qt reads what is in brackets as the filter's patterns.
    kinds = {ALL_FORMATS[key].title.partition(" (")[0]: ALL_FORMATS[key].suffix}
    name = next(iter(request.questions), study.settings.title or session.project.path.stem)
    path = None if copying else file_to_save(window, "Export", name, kinds)
    if not (copying or path):
        return

    def work(progress: Progress) -> tuple[Output, list[Path]]:
        output = render(study, key, names, replace(request, progress=progress), history)
        progress(1)
        if path is None and output.folder:
            raise InputError("This format has a file for each question. Export it, or copy one question.")
        return output, earlier_files(output, path) if path and output.folder else []

    def write(result: tuple[Output, list[Path]]) -> None:
        output, earlier = result
        if path is None:
            done(output, "Copied.")
        # The file dialog asked about one file, and not about a folder.
        elif not earlier or confirm(
            window,
            f"Replace {counted(len(earlier), 'file')} of an earlier export?",
            f"The folder is {earlier[0].parent}.",
            "Replace",
        ):
            window.task.run(
                "Exporting",
                lambda _: save(output, path),
                lambda written: done(output, _exported(written)),
                window.complain,
            )

    def done(output: Output, news: str) -> None:
        if copying:
            QGuiApplication.clipboard().setText(output.data.decode("utf-8-sig"))
        warnings = warnings_in(output.notes)
        more = len(warnings) - MOST_NOTES
        notes = [*warnings[:MOST_NOTES], *([f"There are {more} more such notes."] if more > 0 else [])]
        if window.session is session:
            (session.complain if notes else session.tell)(" ".join([news, *notes]))

    window.task.run("Exporting", work, write, window.complain)


def _exported(written: list[Path]) -> str:
    files = listed(one.name for one in written) if len(written) < 3 else counted(len(written), "file")
    return f"Exported {files} to {written[0].parent}."
