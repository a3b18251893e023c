"""A survival question's trial, and how it is carried beyond it."""

from collections.abc import Mapping
from typing import Literal

from elicitor_gui.exchange.cells.frames import Readable, as_source
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.layouts.trial_columns import OneMeans
from elicitor_gui.exchange.trial_request import TrialRequest
from elicitor_gui.library.editor import StudyEditor, require_known
from elicitor_gui.study.durations import TimeUnit
from elicitor_gui.study.naming import QuestionLike
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.survival import chains, editing
from elicitor_gui.study.survival.choices import change_choices


class TrialEdits(StudyEditor):
    def add_trial(
        self,
        question: QuestionLike,
        rows: Readable,
        *,
        columns: Mapping[Literal["time", "event", "arm"], str] | None = None,
        unit: TimeUnit | None = None,
        arm: str | None = None,
        one_arm: bool = False,
        one_means: OneMeans | None = None,
        sheet: str | None = None,
        options: Options | None = None,
    ) -> None:
        """Give a survival question its trial's rows, which never leave the project.

        Parameters
        ----------
        question
            Its name. Other arms in the table go to questions of their own, unless `arm` is given.
        rows
            A data frame or a file, with a row for each patient.
        columns
            The headings of the ``time``, ``event`` and ``arm``, where they cannot be guessed.
        unit
            Of the times, if their heading does not say and it is not the question's.
        arm
            The only arm to read.
        one_arm
            Whether all the rows are one arm, whatever a column seems to say.
        one_means
            What 1 stands for among the events, where their heading leaves that in doubt.
        sheet
            Of a workbook.
        options
            The decimal mark, and what to do with hidden rows.
        """
        request = TrialRequest(
            lambda name: f"`{name}`",
            columns or {},
            options or Options(),
            unit,
            arm,
            one_arm,
            one_means,
            sheet,
        )
        self._apply(request.added(self.study, as_source(rows), self._question(question)).edit)

    def remove_trial(self, question: QuestionLike) -> None:
        """Take the trial away from a question."""
        self._apply(editing.remove_trial(self.study, self._question(question)))

    def erase_trial_rows(self) -> None:
        """Erase every trial's rows from the project, its history and its backups, for good."""
        self._file.rewrite(editing.without_rows)

    def choose_window(self, question: QuestionLike, start: float) -> None:
        """Rest the constant-hazard scenario on the trial's time from `start` on."""
        self._apply(editing.choose_window(self.study, self._question(question), start))

    def ask_other_arm(self, question: QuestionLike, arm: str) -> Question:
        """Add the same question about another arm, and return it."""
        edit, added = editing.ask_other_arm(self.study, self._question(question), arm)
        self._apply(edit)
        return self._question(added)

    def ask_later_time(self, question: QuestionLike, time: float) -> Question:
        """Add a question about those who are still alive, at a later time, and return it."""
        edit, added = editing.ask_later_time(self.study, self._question(question), time)
        self._apply(edit)
        return self._question(added)

    def change_survival(self, question: QuestionLike, **fields: object) -> None:
        """Change the `model`, or the `horizon` or `cycle` in the question's unit of time."""
        require_known("setting", fields, ("model", "horizon", "cycle"))
        unit = chains.settings_of(asked := self._question(question)).time_unit
        spans = {
            name: {"length": one, "unit": unit}
            for name, one in fields.items()
            if name != "model" and one is not None
        }
        self._apply(change_choices(self.study, asked, "Change the survival model", **fields | spans))
