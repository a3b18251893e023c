"""Choosing the columns and the arm of a trial's file, with the curve that they give."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options, Unreadable
from elicitor_gui.exchange.layouts.trial_columns import TrialColumns, meaning_of_one
from elicitor_gui.exchange.trial_reading import TrialTable
from elicitor_gui.phrasing import a_few, counted, listed
from elicitor_gui.plots.survival_trial import TrialFigure
from elicitor_gui.progress import Progress
from elicitor_gui.study.durations import TIME_UNITS
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival import chains, editing
from elicitor_gui.study.survival.trial import Arm, curve_of
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, button, column, form, row, tick_box
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.task import TaskBar

_CHOOSE = {None: "Choose…"}
_MOST_PROBLEMS, _ONE_ARM = 4, -1
_PRIVACY = "The rows stay in this project. Experts, exports and reports get only the curve."


class TrialDialog(QDialog):
    """Once it is accepted, `edit` is the import."""

    def __init__(
        self, parent: QWidget, study: Study, question: Question, tables: Sequence[TrialTable]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import the trial's rows from {tables[0].table.top.file}")
        self._study, self._question, self._tables = study, question, tables
        self._settings = chains.settings_of(question)
        self._arms: list[Arm] = []
        self.edit: Edit | None = None
        self.sheet = Choice("Sheet", {at: one.table.top.name for at, one in enumerate(tables)}, self._guess)
        self.time, self.event_column = Choice("Time", {}, self._timed), Choice("Event", {}, self._coded)
        self.unit = Choice("Times are in", {unit: unit for unit in TIME_UNITS}, self._read)
        meanings = {"died": "Died", "censored": "Censored: alive when last seen"}
        self.one_means = Choice("1 or yes means", {**_CHOOSE, **meanings}, self._read)
        self.arm_column, self.arm = (
            Choice("Arm", {}, self._read),
            Choice("This question's arm", {}, self._show),
        )
        self.decimal = Choice("Decimal mark", {**_CHOOSE, "point": "Point", "comma": "Comma"}, self._read)
        self.hidden = Choice(
            "Hidden cells", {**_CHOOSE, "read": "Read them", "skip": "Leave them out"}, self._read
        )
        self.others = tick_box("", self._show, ticked=True)
        choices = (
            self.sheet,
            self.time,
            self.unit,
            self.event_column,
            self.one_means,
            self.arm_column,
            self.arm,
        )
        self._form = form(*((one.accessibleName(), one) for one in (*choices, self.decimal, self.hidden)))
        self.problem, self.found, self.task = Label(role="error"), Label(), TaskBar()
        self.caution, self.figure = Label(role="warning"), TrialFigure()
        self.take = button("Import", self.accept, "primary")
        self.take.setDefault(True)
        left = boxed(column(self._form, self.others, self.problem, STRETCH))
        left.setFixedWidth(400)
        right = column((self.figure, 1), self.found, self.caution)
        buttons = row((Label(_PRIVACY, "muted"), 1), self.task, button("Cancel", self.reject), self.take)
        self.setLayout(column((row(left, (right, 1), spacing=16), 1), buttons, margin=16, spacing=12))
        self.resize(980, 500)
        for part, shown in ((self.sheet, len(tables) > 1), (self.decimal, False), (self.hidden, False)):
            self._form.setRowVisible(part, shown)
        self.finished.connect(self.task.drop)
        self._guess(0)

    @property
    def _table(self) -> TrialTable:
        return self._tables[self.sheet.value()]

    def _guess(self, _: int) -> None:
        headings, found = self._table.headings, self._table.guess(self._settings.arm)
        for choice, blank, at in (
            (self.time, _CHOOSE, found.time),
            (self.event_column, _CHOOSE, found.event),
            (self.arm_column, {None: "None found", _ONE_ARM: "None: all rows are one arm"}, found.arm),
        ):
            choice.offer({**blank, **headings})
            choice.show_value(at)
        self.unit.show_value(found.unit or self._settings.time_unit)
        self.one_means.show_value(found.one_means)
        self._read()

    def _timed(self, at: int) -> None:
        self.unit.show_value(self._table.unit_of(at) or self.unit.value())
        self._read()

    def _coded(self, at: int) -> None:
        self.one_means.show_value(meaning_of_one(self._table.headings.get(at, "")))
        self._read()

    def _read(self, *_: Any) -> None:
        chosen = self.time, self.event_column, self.arm_column, self.unit, self.one_means
        table, columns = self._table, TrialColumns(*(one.value() for one in chosen))
        columns = columns._replace(arm=None, one_arm=True) if columns.arm == _ONE_ARM else columns
        options = Options(decimal=self.decimal.value(), hidden=self.hidden.value())

        def work(progress: Progress) -> list[Arm] | Unreadable:
            try:
                return table.arms(columns, options, progress)
            except Unreadable as error:
                return error

        self.take.setEnabled(False)
        self.task.run("Reading", work, self._take_arms, self._refuse)

    def _take_arms(self, found: list[Arm] | Unreadable) -> None:
        if isinstance(found, Unreadable):
            for doubt, choice in (("decimal", self.decimal), ("hidden", self.hidden)):
                if any(one.doubt == doubt for one in found.problems):
                    self._form.setRowVisible(choice, True)
            more = ["There are more like these."] * (len(found.problems) > _MOST_PROBLEMS)
            self._refuse("\n".join([*map(str, found.problems[:_MOST_PROBLEMS]), *more]))
            return
        own = editing.own_arm(self._question, found) or (None if self._settings.arm else found[0])
        before, self._arms = self.arm.value(), found
        self.arm.offer({**_CHOOSE, **{one.name: one.name for one in found}})
        self.arm.show_value(before if before and before in self.arm.options else own and own.name)
        self._form.setRowVisible(self.arm, bool(found[0].name))
        self._show()

    def _show(self, *_: Any) -> None:
        arm = next((one for one in self._arms if one.name == self.arm.value()), None)
        if arm is None:
            titles = listed((one.title for one in self._arms), "or")
            self._refuse(
                f"Which arm is this question about: {titles}?" if titles else self.problem.text(), self._arms
            )
            return
        others = [one for one in self._arms if one is not arm]
        self.others.setText(f"Ask about {a_few([one.title for one in others])} too".replace("&", "&&"))
        self.others.setVisible(bool(others))
        try:
            self.edit = editing.add_trial(self._study, self._question, arm, others * self.others.isChecked())
        except InputError as error:
            self._refuse(str(error), self._arms)
            self.others.setVisible(bool(others))
            return
        curve = curve_of(self._study.after(self.edit).current(self._question) or self._question)
        self.figure.draw_trial(curve, self._settings.time_unit)
        self.problem.say("")
        self.found.say(f"{counted(len(arm.died + arm.censored), 'patient')}, of whom {len(arm.died):,} died.")
        late = f"In {arm.unit}, follow-up goes past the time asked about. Is that the file's unit?"
        self.caution.say(late * editing.passes_the_target(self._question, arm))
        self.take.setEnabled(True)

    def _refuse(self, problem: str, arms: Sequence[Arm] = ()) -> None:
        self._arms, self.edit = list(arms), None
        self._form.setRowVisible(self.arm, bool(arms and arms[0].name))
        self.take.setEnabled(False)
        self.others.hide()
        self.figure.draw_trial(None, self._settings.time_unit)
        self.problem.say(problem)
        for label in (self.found, self.caution):
            label.say("")
