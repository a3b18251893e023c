"""A derived question: how it is worked out, and what one expert's other answers make of it."""

from typing import Any

from elicitor_gui.phrasing import percent
from elicitor_gui.plots.distributions import Curves, DensityFigure
from elicitor_gui.plots.scale import Scale
from elicitor_gui.study.joint.derived import (
    DerivedPrior,
    derived_prior,
    explain_edit,
    stands,
    verdict_edit,
    verdict_of,
)
from elicitor_gui.study.methods.response import Feedback
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Verdict
from elicitor_gui.ui.elicit.heading import QuestionHeading
from elicitor_gui.ui.joint.derivation import DerivationEditor
from elicitor_gui.ui.joint.frame import Approval, ReadBack
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, boxed, column, row, scrolling
from elicitor_gui.ui.widgets.task import TaskBar


class DerivedView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.result: DerivedPrior | None = None
        self._slot: tuple[Question, str] | None = None
        self._inputs: Any = None
        self.heading, self.editor = QuestionHeading(), DerivationEditor(session)
        self.figure, self.task = DensityFigure(), TaskBar()
        self.figure.setMinimumHeight(160)
        self._no_figure = boxed(column(STRETCH))
        self.parameters = Label(role="note")
        self.read_back = ReadBack("What your other answers imply", self.parameters)
        self.approval = Approval(self._explain, lambda: self._judge(self.result), lambda: self._judge(None))
        main = Card(scrolling(column(self.editor, (self.figure, 1), (self._no_figure, 1))), self.task)
        self.setLayout(column(self.heading, (row((main, 1), self.read_back), 1), self.approval))

    def refresh(self) -> None:
        session = self.session
        study, question, expert, round = session.study, session.question, session.expert, session.round
        if question is None or expert is None or question.traits.asked:
            return
        self.heading.draw(study, question)
        self.editor.draw(question)
        # Typing a rationale, or accepting, changes nothing that the result rests on.
        records = [section for (table, _), section in study.sections.items() if table != Verdict.table]
        if (inputs := (question, expert.id, round, records)) != self._inputs:
            self._slot, self._inputs = (question, expert.id), inputs
            self._show(None, Feedback(("Working it out…",)))
            self.task.run(
                "Working it out",
                lambda progress: derived_prior(study, question, expert.id, round, progress),
                lambda result: self._show(result, result.feedback(question)),
                self._failed,
            )
        self._draw_approval()

    def _failed(self, problem: str) -> None:
        self._inputs = self._inputs if problem else None
        self._show(None, Feedback(warnings=(problem or "Cancelled.",)))

    def _show(self, result: DerivedPrior | None, feedback: Feedback) -> None:
        assert self._slot is not None
        question, self.result = self._slot[0], result
        self.read_back.say(feedback)
        shown = result is not None and self.session.study.settings.show_parameters
        self.parameters.say(f"{result.how} {result.prior.describe()}" if result and shown else "")
        self.figure.setVisible(result is not None)
        self._no_figure.setVisible(result is None)
        if result is not None:
            parts = {f"{name} ({percent(weight)})": part for name, weight, part in result.scenarios}
            scale = Scale.showing([result.prior, *parts.values()], question)
            self.figure.draw(Curves(scale, result.prior, parts, "All scenarios", title=question.unit))
        self._draw_approval()

    def _draw_approval(self) -> None:
        assert self._slot is not None
        verdict = verdict_of(self.session.study, *self._slot)
        self.approval.rationale.show_text(verdict.rationale, verdict.key)
        accepted = verdict.accepted.time if verdict.accepted and stands(verdict, self.result) else None
        lapsed = verdict.accepted is not None and self.result is not None
        self.approval.draw(self.result is not None, accepted, lapsed)

    def _explain(self, rationale: str) -> None:
        if self._slot is not None:
            self.session.apply(explain_edit(self.session.study, *self._slot, rationale))

    def _judge(self, result: DerivedPrior | None) -> None:
        if self._slot is not None:
            with self.session.reporting():
                self.session.apply(verdict_edit(self.session.study, *self._slot, result))
