"""Values stated directly at the median and quartiles, or at any other levels."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import percent
from elicitor_gui.study.levels import MOST_LEVELS
from elicitor_gui.study.methods.drafts import shown
from elicitor_gui.study.methods.entries import Entry, rising
from elicitor_gui.study.methods.level_entries import (
    level_label,
    level_prompt,
    middle_outwards,
    plausible_limits,
)
from elicitor_gui.study.methods.points import Points, PointsResponse
from elicitor_gui.study.methods.read_back import sure_of
from elicitor_gui.study.methods.response import Example
from elicitor_gui.study.values import typed_value
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question


class Quantiles(PointsResponse):
    title = "Quantiles"
    example = Example((5, 90, 30, 20, 50), unit="mg", lower=0)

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

    def entries(self, question: "Question") -> list[Entry]:
        lowest, highest = plausible_limits(question)
        inner = (
            Entry.value(f"values.{at}", self._label(level), self._prompt(question, level), question)
            for at, level in enumerate(self.probabilities)
        )
        lowest, *levels, highest = rising([lowest, *inner, highest])
        return [lowest, highest, *(levels[at] for at in middle_outwards(self.probabilities))]

    def _label(self, level: float) -> str:
        return level_label(level)

    def _prompt(self, question: "Question", level: float) -> str:
        """A quartile is asked as an even bet, which is easier than a chance of 1 in 4."""
        if level not in (0.25, 0.75) or 0.5 not in self.probabilities:
            return level_prompt(level)
        median = self.values[self.probabilities.index(0.5)]
        if median is None and level < 0.5:
            suppose = tr("Suppose you learn that it is below your middle value.")
        elif median is None:
            suppose = tr("Suppose you learn that it is above your middle value.")
        elif level < 0.5:
            suppose = tr("Suppose you learn that it is below {value}.", value=question.stated(median))
        else:
            suppose = tr("Suppose you learn that it is above {value}.", value=question.stated(median))
        return " ".join([suppose, tr("Which value splits what is left into two equally likely parts?")])

    def points(self, question: "Question") -> Points:
        if None in self.values:
            self.required(question, *(f"values.{at}" for at in range(len(self.values))))
        return tuple(x for x in self.values if x is not None), self.probabilities

    @property
    def quantiles(self) -> Mapping[float, float | None]:
        return dict(zip(self.probabilities, self.values, strict=True))

    def given_values(self) -> Iterable[float | None]:
        return self.values

    def describe(self, question: "Question") -> str:
        pairs = zip(self.probabilities, self.values, strict=True)
        parts = [f"{percent(p)}: {shown(x, partial(typed_value, question))}" for p, x in pairs]
        return "; ".join(parts) + self.plausible_note(question)

    def in_words(self, question: "Question") -> str:
        given = [value for value in self.values if value is not None]
        if self.probabilities[1:-1] != (0.5,) or len(given) != 3:
            return super().in_words(question)
        low, middle, high = given
        said = sure_of(question, middle, self.probabilities[2] - self.probabilities[0], low, high)
        if self.plausible_lower is None or self.plausible_upper is None:
            return said
        lowest, highest = question.stated(self.plausible_lower), question.stated(self.plausible_upper)
        return "; ".join([said, tr("plausibly {lowest} to {highest}", lowest=lowest, highest=highest)])
