"""The IDEA protocol's four-point question."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field

from elicitor_gui.phrasing import percent
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.four_point import COMMON_CONFIDENCE, TOLERANCE, four_point_points
from elicitor_gui.study.methods.drafts import given, shown, shown_percent
from elicitor_gui.study.methods.points import Points, PointsResponse, ends_in_words
from elicitor_gui.study.methods.response import Feedback

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question


class FourPoint(PointsResponse):
    title = "Four-point (IDEA)"
    tolerance = TOLERANCE

    method: Literal["four_point"] = "four_point"
    lowest: float | None = None
    highest: float | None = None
    best: float | None = None
    confidence: float | None = Field(default=None, ge=0, le=1)
    fixed: bool = False
    """Whether the facilitator named the confidence, and not the expert."""

    @classmethod
    def blank(cls, question: "Question") -> Self:
        return cls(confidence=question.set_up.confidence, fixed=question.set_up.confidence is not None)

    def points(self, question: "Question") -> Points:
        parts = {
            "the lowest value": self.lowest,
            "the highest value": self.highest,
            "the best guess": self.best,
            "the confidence": self.confidence,
        }
        return four_point_points(*given(parts))

    def given_values(self) -> Iterable[float | None]:
        return self.lowest, self.best, self.highest

    def describe(self, question: "Question") -> str:
        return (
            f"Lowest {shown(self.lowest)}; highest {shown(self.highest)}; best {shown(self.best)}; "
            f"confidence {shown_percent(self.confidence)}{', as asked' * self.fixed}"
        )

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        assert isinstance(prior, Distribution)
        statements, warnings = super().feedback(question, prior)
        if self.confidence != COMMON_CONFIDENCE:
            ends = prior.interval(COMMON_CONFIDENCE)
            low, high = ends_in_words(*ends, question.unit, ends[1] - ends[0])
            statements += (f"To be {percent(COMMON_CONFIDENCE)} sure, you would say {low} to {high}.",)
        return Feedback(statements, warnings)
