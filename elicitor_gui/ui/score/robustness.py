"""Did weighting help? Leave-out and cross-validation, kept with the study once they have been run."""

from PySide6.QtWidgets import QStackedWidget

from elicitor_gui.plots.scoring.robustness import CrossValidationFigure, LeaveOutFigure
from elicitor_gui.study.records.scoring import MOST_LEFT_OUT, RobustnessCheck
from elicitor_gui.study.scoring.score_sheet import CHECKS, CrossValidationPart, LeaveOutPart, Part
from elicitor_gui.ui.score.page import ScorePage, ScoreTable, Work
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Card, button, column, row
from elicitor_gui.ui.widgets.choices import Choice


class RobustnessPage(ScorePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._trial: RobustnessCheck | None = None
        """A check that was asked for, and joins the study only if it runs to its end."""
        self.kind = Choice(
            "Check", {kind: check.title for kind, check in CHECKS.items()}, lambda _: self._turn()
        )
        counts = {
            most: f"up to {most} at a time" if most > 1 else "one at a time"
            for most in range(1, MOST_LEFT_OUT + 1)
        }
        self.most = Choice("How many to leave out", counts, lambda _: self._recount())
        self.run_button = button("Run", self.run, "primary")
        self.remove_button = button("Remove from the study", self._remove, "link")
        self.table, self.figures = ScoreTable("Results of the check"), QStackedWidget()
        self.folds, self.sets = CrossValidationFigure(), LeaveOutFigure()
        self.figures.addWidget(self.folds)
        self.figures.addWidget(self.sets)
        controls = row(self.kind, self.most, self.run_button, STRETCH, self.remove_button)
        self.lay_out(column((Card(self.figures, margin=6), 3), (self.table, 2)), controls)
        if made := [kind for kind in CHECKS if session.study.get(RobustnessCheck, kind)]:
            self.kind.show_value(made[0])

    def run(self) -> None:
        most = self.most.value() if CHECKS[self.kind.value()].counted else 1
        self._trial = RobustnessCheck(kind=self.kind.value(), most=most)
        self._begin()

    def work(self) -> Work | None:
        kind, check = CHECKS[self.kind.value()], self._trial or self._saved()
        self.most.setVisible(kind.counted)
        self.run_button.setVisible(self._saved() is None)
        self.remove_button.setVisible(self._saved() is not None)
        if check is None:
            self.task.cancel()
            self.say(
                kind.question, f"{kind.purpose} Once run, it follows the study and goes into the report."
            )
            return None
        self.most.show_value(check.most)
        return lambda study, real, progress: kind.run(study, check.most, real, progress)

    def done(self, part: Part) -> None:
        trial, self._trial = self._trial, None
        if trial and trial != self._saved():
            # The edit starts the work again, which now finds its result remembered.
            self.session.apply(self.session.study.edit(f"Add a check: {part.title.lower()}", [trial]))
        super().done(part)

    def failed(self, problem: str) -> None:
        self._trial = None
        super().failed(problem)
        self.again_button.setVisible(not problem and self._saved() is not None)

    def show_part(self, part: LeaveOutPart | CrossValidationPart) -> None:
        self.table.show_table(part.tables[0])
        if isinstance(part, LeaveOutPart):
            self.sets.show_results(part.results, part.equal)
            self.figures.setCurrentWidget(self.sets)
        else:
            self.folds.show_result(part.result)
            self.figures.setCurrentWidget(self.folds)

    def _saved(self) -> RobustnessCheck | None:
        return self.session.study.get(RobustnessCheck, self.kind.value())

    def _recount(self) -> None:
        if self._trial or self._saved():
            self.run()

    def _turn(self) -> None:
        self._trial = None
        self._begin()

    def _begin(self) -> None:
        check = CHECKS[self.kind.value()]
        self.say(check.question, check.purpose)
        self.restart()

    def _remove(self) -> None:
        self._trial = None
        if saved := self._saved():
            self.session.apply(self.session.study.edit("Remove a robustness check", remove=[saved]))
