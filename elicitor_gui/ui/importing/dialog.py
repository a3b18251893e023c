"""Drop, paste or choose files, see what they would change, settle what is in doubt, and only then import."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Problem, Unreadable
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.reading import SUFFIXES, Read, read
from elicitor_gui.phrasing import counted
from elicitor_gui.progress import Progress
from elicitor_gui.store.log import read_study
from elicitor_gui.study.merging.reconciling import Choice
from elicitor_gui.ui.importing.conflicts import ConflictsPage
from elicitor_gui.ui.importing.listing import ImportList
from elicitor_gui.ui.importing.options import OptionsCard
from elicitor_gui.ui.importing.preview import MOST_ROWS, PAGES, Preview, preview
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Card, EmptyState, Label, boxed, button, column, row
from elicitor_gui.ui.widgets.choices import Segments
from elicitor_gui.ui.widgets.dialogs import files_to_open, folder_to_use
from elicitor_gui.ui.widgets.task import TaskBar

_INVITATION = (
    "Drop files or a folder here",
    "Tables of quantiles, forecasts or questions, returned answer files and forms, and studies from "
    "EXCALIBUR, Anduryl, SHELF, elicitr and Elicipy.\nYou will see what they hold before anything changes.",
)
_NOTES_SHOWN = 2


def import_files(parent: QWidget, session: Session, paths: Sequence[Path] = ()) -> None:
    dialog = ImportDialog(parent, session)
    dialog.add(paths)
    dialog.exec()
    dialog.deleteLater()


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import")
        self.setAcceptDrops(True)
        self.session = session
        self.preview: Preview | None = None
        self._inputs: list[Path | Source] = []
        self._choices: dict[str, Choice] = {}
        self.task = TaskBar()
        self.options = OptionsCard(session.study.last_round, self._read)
        self.heading, self.summary = Label(role="heading"), Label()
        self._notes, self._more = Label(role="warning"), Label(role="small", wrap=False)
        self.conflicts = ConflictsPage(self._choose)
        self.problems = ImportList("Problems", {"Where": 280, "Problem": 0})
        self.lists = {page: ImportList(page, widths) for page, (_, widths) in PAGES.items()}
        self.lists["Notes"] = ImportList("Notes", {"Note": 0})
        self._pages: dict[str, QWidget] = {"Conflicts": self.conflicts, **self.lists}
        self.segments = Segments("Show", {page: page for page in self._pages}, self._turn_to)
        self._bar = boxed(row(self.segments, STRETCH, self._more))
        self._empty, self._stack = EmptyState(), QStackedWidget()
        for page in (self._empty, self.problems, *self._pages.values()):
            self._stack.addWidget(page)
        self._clear = button("Start again", self._start_again, "link")
        self.import_button = button("Import", self._import, "primary")
        sources = [
            button("Choose files…", self._choose_files),
            button("Choose a folder…", self._choose_folder),
            button("Paste", self._paste, hint="Cells copied from a spreadsheet, with their headings"),
        ]
        self.setLayout(
            column(
                row(*sources, self._clear, STRETCH),
                (row((Card(self.heading, self._notes, self._bar, (self._stack, 1)), 1), self.options), 1),
                self.task,
                row((self.summary, 1), button("Cancel", self.reject), self.import_button),
                margin=16,
                spacing=12,
            )
        )
        QShortcut(QKeySequence.StandardKey.Paste, self, self._paste)
        self.resize(1180, 640)
        self._start_again()

    def add(self, inputs: Iterable[Path | Source]) -> None:
        if new := list(inputs):
            self._inputs += new
            self._read()

    def done(self, result: int) -> None:
        self.task.cancel()
        super().done(result)

    def dragEnterEvent(self, event: Any) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: Any) -> None:
        self._take(event.mimeData())

    def _choose_files(self) -> None:
        self.add(files_to_open(self, "Import", {"Studies and tables": " ".join(SUFFIXES)}, many=True))

    def _choose_folder(self) -> None:
        self.add(filter(None, [folder_to_use(self, "Import a folder")]))

    def _paste(self) -> None:
        self._take(QGuiApplication.clipboard().mimeData())

    def _take(self, data: QMimeData | None) -> None:
        if data and (paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]):
            self.add(paths)
        elif data and data.text().strip():
            earlier = sum(isinstance(one, Source) for one in self._inputs)
            name = f"Pasted text {earlier + 1}" if earlier else "Pasted text"
            self.add([Source(name, data.text().encode(errors="replace"))])
        else:
            self.summary.say(
                "There is nothing to paste. Copy some cells first, with their headings.", "error"
            )

    def _start_again(self) -> None:
        self.task.cancel()
        self._inputs, self._choices = [], {}
        self._show_message(*_INVITATION)
        self.options.ask(())

    def _read(self) -> None:
        self._choices = {}
        if self._inputs:
            self._work(None)

    def _choose(self, choices: Mapping[str, Choice]) -> None:
        self._choices |= choices
        if self.preview:
            self._work(self.preview.found)

    def _work(self, found: Read | None) -> None:
        study, inputs, options = self.session.study, list(self._inputs), self.options.options
        choices = dict(self._choices)

        def work(progress: Progress) -> Preview | list[Problem]:
            try:
                files = found or read(inputs, options, study, read_study, lambda done: progress(0.7 * done))
                return preview(study, files, choices, lambda done: progress(0.7 + 0.3 * done))
            except Unreadable as error:
                return error.problems

        def show(outcome: Preview | list[Problem]) -> None:
            if isinstance(outcome, Preview):
                self._show_preview(outcome)
            else:
                self._show_problems(outcome)

        self.import_button.setEnabled(False)
        self._clear.show()
        self.task.run("Reading", work, show, self._failed)

    def _failed(self, message: str) -> None:
        if message:
            self._show_problems([Problem("", message)])
        else:
            self._inputs = []
            self._show_message(*_INVITATION)

    def _reset(self, page: QWidget, heading: str = "") -> None:
        self.preview = None
        self._stack.setCurrentWidget(page)
        self.heading.say(heading)
        self._notes.say("")
        self.summary.say(" ", "")
        self._bar.hide()
        self._clear.setVisible(bool(self._inputs))
        self.import_button.setEnabled(False)

    def _show_message(self, title: str, advice: str) -> None:
        self._empty.say(title, advice)
        self._reset(self._empty)

    def _show_problems(self, problems: list[Problem]) -> None:
        self._reset(self.problems, f"{counted(len(problems), 'problem')} to put right")
        self.problems.list([(problem.where, problem.message) for problem in problems])
        doubts = {problem.doubt for problem in problems if problem.doubt}
        self.options.ask(doubts)
        advice = "Answer the question on the right, or correct" if doubts else "Correct"
        self.summary.say(f"Nothing has changed. {advice} the file and choose it again.", "")

    def _show_preview(self, shown: Preview) -> None:
        same_files = self.preview is not None and self.preview.found is shown.found
        merged, notes = shown.merged, shown.found.notes
        self._reset(self._empty, shown.found.summary.removesuffix("."))
        self.preview = shown
        self.options.ask(shown.found.asks)
        more = f"\n…and {len(notes) - _NOTES_SHOWN} more, under Notes." * (len(notes) > _NOTES_SHOWN)
        self._notes.say("\n".join(note[:300] for note in notes[:_NOTES_SHOWN]) + more)
        self.conflicts.show_conflicts(merged.conflicts)
        self.lists["Notes"].list([(note,) for note in notes[:MOST_ROWS]])
        for page, rows in shown.rows.items():
            self.lists[page].list(rows)
        counts = {"Conflicts": len(merged.conflicts), **shown.counts, "Notes": len(notes) * bool(more)}
        for page, count in counts.items():
            self.segments.buttons[page].setText(f"{page} ({count})")
            self.segments.buttons[page].setVisible(count > 0)
        if pages := [page for page, count in counts.items() if count]:
            self._bar.show()
            self._turn_to(
                self.segments.value() if same_files and self.segments.value() in pages else pages[0]
            )
        else:
            self._empty.say("Nothing to list" if merged.edit.changes else "Nothing new", "")
        waiting = len(merged.unsettled)
        self.summary.say(
            f"{counted(waiting, 'conflict')} to settle first." if waiting else merged.summary, ""
        )
        self.import_button.setEnabled(not waiting and bool(merged.edit.changes))
        if (
            self.import_button.isEnabled()
            and not merged.conflicts
            and not self.options.isAncestorOf(self.focusWidget())
        ):
            self.import_button.setFocus()

    def _turn_to(self, page: str) -> None:
        self.segments.show_value(page)
        self._stack.setCurrentWidget(self._pages[page])
        count = self.preview.counts.get(page, 0) if self.preview else 0
        self._more.setText(f"The first {MOST_ROWS} are shown" * (count > MOST_ROWS))

    def _import(self) -> None:
        if self.preview is None or self.task.busy:
            return
        self.session.refresh()
        if self.preview.study is not self.session.study:  # Another window or a command has changed it.
            self._read()
            return
        merged = self.preview.merged
        try:
            self.session.apply(merged.edit)
        except InputError as error:
            self._failed(str(error))
            return
        self.session.tell(merged.outcome)
        self.accept()
