"""Even-odds splits, asked one at a time."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import counted, exact_number, percent
from elicitor_gui.stats.bisection import MAX_SPLITS, bisection_points, split_level
from elicitor_gui.study.methods.points import Points, PointsResponse
from elicitor_gui.study.records.set_up import FEWEST_SPLITS

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question


class Bisection(PointsResponse):
    title = "Guided bisection"

    method: Literal["bisection"] = "bisection"
    depth: int = Field(default=FEWEST_SPLITS, ge=FEWEST_SPLITS, le=MAX_SPLITS)
    """How many splits finish the answer."""
    splits: tuple[float, ...] = Field(default=(), max_length=MAX_SPLITS)
    """In the order asked: the median, then a step into the upper and the lower tail in turn."""

    @classmethod
    def blank(cls, question: "Question") -> Self:
        return cls(depth=question.set_up.depth)

    def points(self, question: "Question") -> Points:
        points = bisection_points(self.splits)
        for limit in (x for x in self.splits if x in (question.lower, question.upper)):
            raise Refusal(
                "outside_limits",
                f"Move the answer of {question.stated(limit)} inwards: no value can lie beyond it.",
            )
        if (left := self.depth - len(self.splits)) > 0:
            raise Refusal("unfinished", f"Still to answer: {counted(left, 'question')}.")
        return points

    def given_values(self) -> Iterable[float | None]:
        return self.splits

    def describe(self, question: "Question") -> str:
        parts = (f"{percent(split_level(step), 4)}: {exact_number(x)}" for step, x in enumerate(self.splits))
        return ("; ".join(parts) or "No splits yet") + self.plausible_note()

    def in_words(self, question: "Question") -> str:
        if len(self.splits) < 3:
            return ""
        low, middle, high = (question.stated(value) for value in sorted(self.splits[:3]))
        return f"About {middle}, and 50% sure of {low} to {high}"
