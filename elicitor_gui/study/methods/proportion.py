"""Responses that give a beta prior for a proportion."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from elicitor_gui.phrasing import rounded_number
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Beta, between
from elicitor_gui.study.methods.points import unasked_statements
from elicitor_gui.study.methods.response import Feedback, Response
from elicitor_gui.study.numbers import is_percent

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=10**9)]


class ProportionResponse(Response):
    """Proportions are kept from 0 to 1 and shown as percentages, whichever the question's limits use."""

    @classmethod
    def suits(cls, question: "Question") -> bool:
        whole = question.upper == 100 or (question.upper == 1 and not is_percent(question.unit))
        return super().suits(question) and question.lower == 0 and whole

    @abstractmethod
    def beta(self) -> Beta:
        """The prior from 0 to 1. Raises `Refusal` while the response is unfinished or has no solution."""

    def prior(self, question: "Question") -> Distribution:
        return between(self.beta(), 0, question.upper or 1)

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        assert isinstance(prior, Distribution)
        beta = self.beta()
        statements = unasked_statements(prior if question.upper == 100 else between(prior, 0, 100), "%")
        cases = rounded_number(float(f"{beta.alpha + beta.beta:.2g}"))
        worth = f"You are about as sure as if you had seen {cases} case{'s' * (cases != '1')}."
        warnings: tuple[str, ...] = ()
        if max(beta.alpha, beta.beta) < 1:
            warnings = ("This says that values near 0% and near 100% are both likelier than any between.",)
        return Feedback((*statements, worth), warnings)
