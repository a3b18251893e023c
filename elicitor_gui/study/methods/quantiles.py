"""Values stated directly at the median and quartiles, or at any other levels."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import listed, percent
from elicitor_gui.study.methods.drafts import shown
from elicitor_gui.study.methods.points import Points, PointsResponse
from elicitor_gui.study.records.question import MOST_LEVELS

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

_NAMES = {
    0.25: "lower quartile",
    0.5: "median",
    0.75: "upper quartile",
    1 / 3: "lower tertile",
    2 / 3: "upper tertile",
}


def level_name(level: float) -> str:
    return _NAMES.get(level, f"{percent(level)} value")


class Quantiles(PointsResponse):
    title = "Quantiles"

    method: Literal["quantiles"] = "quantiles"
    probabilities: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field(
        min_length=1, max_length=MOST_LEVELS
    )
    values: tuple[float | None, ...]
    """None where a value has not been given yet."""

    @model_validator(mode="after")
    def _is_paired(self) -> Self:
        if len(self.values) != len(self.probabilities):
            raise InputError(f"There are {len(self.values)} values for {len(self.probabilities)} levels.")
        return self

    @classmethod
    def levels(cls, question: "Question") -> tuple[float, ...]:
        """The levels that a new answer is asked at."""
        return question.levels

    @classmethod
    def blank(cls, question: "Question") -> Self:
        levels = cls.levels(question)
        return cls(probabilities=levels, values=(None,) * len(levels))

    def points(self, question: "Question") -> Points:
        missing = [level_name(p) for p, x in zip(self.probabilities, self.values, strict=True) if x is None]
        if missing:
            raise Refusal("unfinished", f"Still to give: the {listed(missing)}.")
        return tuple(x for x in self.values if x is not None), self.probabilities

    @property
    def quantiles(self) -> Mapping[float, float | None]:
        return dict(zip(self.probabilities, self.values, strict=True))

    def given_values(self) -> Iterable[float | None]:
        return self.values

    def describe(self, question: "Question") -> str:
        pairs = zip(self.probabilities, self.values, strict=True)
        parts = [f"{percent(p)}: {shown(x)}" for p, x in pairs]
        return "; ".join(parts) + self.plausible_note()

    def in_words(self, question: "Question") -> str:
        given = [question.stated(value) for value in self.values if value is not None]
        if self.probabilities[1:-1] != (0.5,) or len(given) != 3:
            return ""
        inside = percent(self.probabilities[2] - self.probabilities[0])
        text = f"About {given[1]}, and {inside} sure of {given[0]} to {given[2]}"
        limits = [question.stated(x) for x in (self.plausible_lower, self.plausible_upper) if x is not None]
        return f"{text}; plausibly {limits[0]} to {limits[1]}" if len(limits) == 2 else text
