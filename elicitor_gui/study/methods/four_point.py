"""The IDEA protocol's four-point question."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field

from elicitor_gui.phrasing import chance, percent
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.elicitation.four_point import COMMON_CONFIDENCE, TOLERANCE, four_point_points
from elicitor_gui.study.methods.drafts import shown, shown_percent
from elicitor_gui.study.methods.entries import Entry, JudgedRange
from elicitor_gui.study.methods.options import LEFT_OPEN, MethodSetUp, Option
from elicitor_gui.study.methods.points import Points, PointsResponse
from elicitor_gui.study.methods.range_entries import own_range, range_prompts
from elicitor_gui.study.methods.read_back import computed_range
from elicitor_gui.study.methods.response import Example, Feedback
from elicitor_gui.study.values import reads_in_per_cent
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question


class FourPointSetUp(MethodSetUp):
    confidence: Annotated[
        float | None, Option("Confidence in the range", "chance", (0.5, 0.999), LEFT_OPEN)
    ] = None


class FourPoint(PointsResponse):
    title = "Four-point (IDEA)"
    tolerance = TOLERANCE
    set_up_record = FourPointSetUp
    example = Example((15, 70, 30, 0.8), unit="mg", lower=0)

    method: Literal["four_point"] = "four_point"
    lowest: float | None = None
    highest: float | None = None
    best: float | None = None
    confidence: float | None = Field(default=None, ge=0, le=1)
    fixed: bool = False
    """Whether the facilitator named the confidence, and not the expert."""

    @classmethod
    def blank(cls, question: "Question") -> Self:
        confidence = cls.set_up(question).confidence
        return cls(confidence=confidence, fixed=confidence is not None)

    def entries(self, question: "Question") -> list[Entry]:
        low, high, confidence = range_prompts(
            question, self.lowest, self.highest, self.confidence, self.fixed
        )
        best = tr("What is your best guess? The truth should be as likely to be above it as below.")
        return [
            Entry.value("lowest", tr("Lowest"), low, question),
            Entry.value("highest", tr("Highest"), high, question, above="best"),
            Entry.value("best", tr("Best guess"), best, question, above="lowest"),
            *confidence,
        ]

    def judged_range(self) -> JudgedRange | None:
        return own_range(self.lowest, self.highest, self.confidence)

    def points(self, question: "Question") -> Points:
        return four_point_points(*self.required(question, "lowest", "highest", "best", "confidence"))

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
            low, high = computed_range(question, *ends, ends[1] - ends[0])
            sure = (chance if reads_in_per_cent(question) else percent)(COMMON_CONFIDENCE)
            statements += (
                tr(
                    "For a {chance} chance of being right, you would say {low} to {high}.",
                    chance=sure,
                    low=low,
                    high=high,
                ),
            )
        return Feedback(statements, warnings)
