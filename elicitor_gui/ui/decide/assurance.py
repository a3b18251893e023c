"""Assurance: the chance that a planned trial succeeds, against its size."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from elicitor_gui.exchange.cells.writing import csv_bytes, csv_text, xlsx_bytes
from elicitor_gui.exchange.files import write_file
from elicitor_gui.notes import warnings_in
from elicitor_gui.phrasing import whole_number
from elicitor_gui.plots.decide.assurance import WHAT_IF, AssuranceFigure
from elicitor_gui.progress import Progress
from elicitor_gui.stats.assurance.trial import PlannedTrial
from elicitor_gui.stats.assurance.what_if import Supposed, WhatIf
from elicitor_gui.study.decide.assurance import assure
from elicitor_gui.study.decide.assurance_account import COLUMNS, AssuranceAccount, AssuranceLine, account_of
from elicitor_gui.study.decide.designs import designs, usable
from elicitor_gui.study.decide.effect_meaning import plain_scale
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_design import TrialDesign
from elicitor_gui.study.result_table import Cell
from elicitor_gui.study.study import Study
from elicitor_gui.ui.decide.design_editor import DesignEditor
from elicitor_gui.ui.decide.what_if import WhatIfPanel
from elicitor_gui.ui.figure_menu import copy_figure, save_figure
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import (
    Card,
    EmptyState,
    Label,
    OrEmpty,
    boxed,
    button,
    column,
    keep_room,
    row,
    scrolling,
)
from elicitor_gui.ui.widgets.dialogs import file_to_save
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale
from elicitor_gui.ui.widgets.table import TableWidget
from elicitor_gui.ui.widgets.task import TaskBar

_FIGURES_HEIGHT, _PICTURE = 300, (760, 440)


class Worked(NamedTuple):
    study: Study
    account: AssuranceAccount
    model: WhatIf
    supposed: Supposed | None
    line: AssuranceLine | None
    """For what is supposed."""


class AssurancePage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.account: AssuranceAccount | None = None
        self.tried: AssuranceLine | None = None
        self._shown: tuple[object, ...] = ()
        self._designs: set[TrialDesign] | None = None
        self._size: int | None = None
        self._drawn: Study | None = None
        self._dragging = False
        self.editor = DesignEditor(session, lambda _: self.refresh())
        self.task, self.figure = keep_room(TaskBar()), AssuranceFigure(aligned=True)
        self.sizes, self.what_if = MarkerScale("Sample size"), WhatIfPanel(self._try, self.refresh)
        self.sizes.moved.connect(lambda _, size: self._resize(size, dragging=True))
        self.sizes.released.connect(lambda _, size: self._resize(size, dragging=False))
        self.summary, self.target = Label(role="heading", wrap=False), Label(wrap=False)
        self.reading, self.test, self.size_title = Label(), Label(role="muted"), Label(role="small")
        self.size_title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.warnings, self.notes = Label(role="warning"), Label(role="muted")
        for label in (self.summary, self.target):
            label.setMinimumWidth(1)
        self.table = TableWidget("Assurance under each prior", COLUMNS, fitted=True)
        self.table.widen(0, 170)
        curves = column((self.figure, 1), self.sizes, self.size_title, spacing=0)
        figures = boxed(row((curves, 3), (self.what_if, 2)))
        figures.setMinimumHeight(_FIGURES_HEIGHT)
        parts = (
            self.summary,
            self.target,
            self.reading,
            self.warnings,
            (figures, 1),
            self.table,
            self.test,
            self.notes,
        )
        self._result = OrEmpty(EmptyState(), scrolling(column(*parts, spacing=4)))
        self.export = button("Export", lambda: None)
        self.export.setMenu(self._menu())
        self.editor.column.addLayout(row((self.task, 1), self.export))
        nothing = EmptyState(
            "No effect to plan a trial on yet",
            "Ask for a treatment's effect, such as a difference in means or a hazard ratio. The chance that "
            "a trial of it succeeds is then shown here.",
            button("Go to the questions", lambda: session.sent_to.emit("Questions"), "primary"),
        )
        self._stack = OrEmpty(nothing, boxed(row(self.editor, (Card((self._result, 1)), 1))))
        self.setLayout(column(self._stack))

    def refresh(self) -> None:
        study, question = self.session.study, self._offer()
        self._stack.show_content(question is not None)
        if question is None:
            return
        self.editor.draw(question)
        design, subject = self.editor.design, (question.id, self.editor.design.scale)
        if self._shown[:2] != subject:
            self._lack("Working it out…", "")
        supposed, top = self.what_if.supposed, self.account.sizes[-1] if self.account else 0
        if self._shown == (wanted := (*subject, study, supposed)):
            return
        self._shown, held = wanted, self.account if self._drawn is study else None

        def work(progress: Progress) -> Worked:
            account = held or account_of(study, assure(study, design, progress), top=top)
            model, line = WhatIf(account.found.trial), None
            if supposed:
                trial = model.trial(supposed)
                line = AssuranceLine.of(WHAT_IF, trial, account.sizes, trial.at(account.found.size))
            return Worked(study, account, model, supposed, line)

        self.task.run("Working", work, self._draw, self._stopped)

    def _offer(self) -> Question | None:
        """It turns to a design that has just changed, as by Undo, and at first to the likeliest effect."""
        study, choice = self.session.study, self.editor.question
        questions, saved = usable(study), designs(study)
        choice.offer({one.id: one.name for one in questions})
        likely = [one.question for one in saved if one not in (self._designs or ())]
        if choice.value() is None or self._designs is None:
            likely += [one.id for one in sorted(questions, key=lambda one: not plain_scale(one))]
        if likely:
            choice.show_value(likely[0])
        self._designs = set(saved)
        return study.get(Question, choice.value() or "")

    def _draw(self, worked: Worked) -> None:
        """It may come in the middle of the next drag, which goes on undisturbed."""
        self.account = account = worked.account
        self._drawn = worked.study
        self._size = self._size if self._dragging else None
        self.export.setEnabled(True)
        self.figure.draw(account)
        self.target.setText(account.on_target(account.found.least_size, account.found.ceiling))
        self.reading.setText(account.reading)
        self.test.setText(account.test)
        self.size_title.setText(account.size_title)
        self.warnings.say("\n".join(warnings_in(account.notes)))
        self.notes.say("\n".join(note for note in account.notes if not note.warns))
        self.what_if.draw(worked.model)
        if worked.supposed == self.what_if.supposed:
            self._suppose(worked.line)
        self._result.show_content()

    def _resize(self, size: float, dragging: bool) -> None:
        self._dragging = dragging
        self._show_numbers(max(round(size), 2, self.account.found.trial.smallest if self.account else 0))
        if not dragging:
            self.editor.change("size", self._size)

    def _try(self, trial: PlannedTrial | None) -> None:
        self._suppose(
            AssuranceLine.of(WHAT_IF, trial, self.account.sizes) if trial and self.account else None
        )

    def _suppose(self, line: AssuranceLine | None) -> None:
        self.tried = line
        self.figure.suppose(line)
        self._show_numbers(self._size)

    def _show_numbers(self, size: int | None) -> None:
        if (account := self.account) is None:
            return
        self._size, size = size, size or account.found.size
        pool, *experts = (account.row(line, size) for line in account.lines)
        tried = account.row(self.tried, size) if self.tried else (WHAT_IF, *pool[1:])
        self.table.show_rows([pool, tried, *experts])
        self.summary.setText(account.headline(size) + f" What if: about {tried[1]}." * bool(self.tried))
        if (
            self.sizes.markers != (markers := (Marker(account.size_title, size, whole_number(size)),))
            or self.sizes.scale != self.figure.x
        ):
            self.sizes.draw(self.figure.x, markers)
            self.figure.mark(size)

    def _stopped(self, problem: str) -> None:
        self._shown = self._shown if problem else ()
        self._lack(
            "Set out the trial" if problem else "Stopped", problem or "Choose the effect again to carry on."
        )

    def _lack(self, title: str, advice: str) -> None:
        self.account = self.tried = self._size = self.what_if.supposed = None
        self.export.setEnabled(False)
        self._result.say(title, advice)

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction("Copy the table", lambda: self.copy("Assurance"))
        menu.addAction("Copy the curves", lambda: self.copy("Curves"))
        menu.addAction("Save both…", self.save)
        menu.addSeparator()
        menu.addAction("Copy the picture", lambda: self._picture(copy_figure))
        menu.addAction("Save the picture…", lambda: self._picture(save_figure))
        return menu

    def _sheets(self) -> dict[str, list[list[Cell]]]:
        assert self.account is not None
        lines = [*self.account.lines, *filter(None, [self.tried])]
        return {"Assurance": self.account.table(lines), "Curves": self.account.curve_table(lines)}

    def copy(self, sheet: str) -> None:
        QGuiApplication.clipboard().setText(csv_text(self._sheets()[sheet], "\t"))
        self.session.tell("It was copied.")

    def save(self) -> None:
        with self.session.reporting():
            sheets, kinds = self._sheets(), {"Excel workbook": ".xlsx", "CSV": ".csv"}
            if path := file_to_save(self, "Save the table and curves", "Assurance", kinds):
                rows = [*sheets["Curves"], [], *sheets["Assurance"]]
                write_file(path, csv_bytes(rows) if path.suffix.lower() == ".csv" else xlsx_bytes(sheets))
                self.session.tell(f"They were saved as {path.name}.")

    def _picture(self, take: Callable[[AssuranceFigure], None]) -> None:
        """With axes of its own, which on the page belong to the marker's line."""
        assert self.account is not None
        figure = AssuranceFigure()
        figure.setParent(self, Qt.WindowType.Window)
        figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        figure.resize(*_PICTURE)
        figure.show()
        figure.draw(self.account)
        with self.session.reporting():
            take(figure)
        figure.deleteLater()
