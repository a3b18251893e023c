"""A count at each level: the smallest that the expert is that sure of not passing."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, cast

from pydantic import Field

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.fitting import Fits
from elicitor_gui.stats.fitting.counts import fit_count, fit_count_chances
from elicitor_gui.study.methods.counts import CountResponse, count_fits
from elicitor_gui.study.methods.entries import Entry, EntryCondition, in_rising_order, require_whole
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.response import Example, Points, Response
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question


class QuantilesOfCount(CountResponse, Quantiles):
    title = "Quantiles of a count"
    example = Example((1, 22, 7, 5, 10), unit="outbreaks")

    method: Literal["count_quantiles"] = "count_quantiles"  # type: ignore[assignment]
    on_lower: float | None = Field(default=None, ge=0, le=1)
    on_upper: float | None = Field(default=None, ge=0, le=1)
    """The chance of each limit. It is asked where every quantile is on one, which leaves nothing to fit."""

    @classmethod
    def taken_from(cls, other: Response) -> "QuantilesOfCount | None":
        if not (stated := other.quantiles):
            return None
        low, high = other.plausible
        return cls(
            probabilities=(*stated,), values=(*stated.values(),), plausible_lower=low, plausible_upper=high
        )

    def entries(self, question: "Question") -> list[Entry]:
        return [*super().entries(question), *self._on_limits(question)]

    def _label(self, level: float) -> str:
        return tr("{chance} sure of at most", chance=percent(level))

    def _prompt(self, question: "Question", level: float) -> str:
        return tr(
            "What is the smallest number such that you are at least {chance} sure of that many or fewer?",
            chance=percent(level),
        )

    def _on_limits(self, question: "Question") -> list[Entry]:
        lower, upper = cast(float, question.lower), question.upper
        limits, last = (lower,) if upper is None else (lower, upper), len(self.values) - 1
        all_on = tuple(EntryCondition(f"values.{at}", limits) for at in range(last + 1))
        entries = [
            replace(
                _exactly("on_lower", question, lower), only_if=(*all_on, EntryCondition("values.0", (lower,)))
            )
        ]
        if upper is not None:
            # Of only two counts, the chance of one gives the other's.
            reached = EntryCondition(f"values.{last if upper - lower > 1 else 0}", (upper,))
            entries.append(replace(_exactly("on_upper", question, upper), only_if=(*all_on, reached)))
        return entries

    def points(self, question: "Question") -> Points:
        for value in self.stated_values():
            require_whole(value)
        return super().points(question)

    def fits(self, question: "Question") -> Fits:
        values, levels = self.points(question)
        if not {*values} <= {question.lower, question.upper} or list(values) != sorted(values):
            return count_fits(fit_count, values, levels, question)
        below = self._chances_on_limits(question)
        for value, level in zip(values, levels, strict=True):
            on_lower = value == question.lower
            if (below[value] < level) if on_lower else (below[value - 1] >= level):
                raise Refusal("incoherent", _disagreement(exact_number(value), level, on_lower))
        return count_fits(fit_count_chances, [*below], [*below.values()], question)

    def _chances_on_limits(self, question: "Question") -> dict[float, float]:
        """By count, the chance of that many or fewer."""
        asked = [one.field for one in self._on_limits(question) if one.applies(self)]
        given = dict(zip(asked, self.required(question, *asked), strict=True))
        if sum(given.values()) > 1 + 1e-12:
            raise Refusal("incoherent", tr("The chances of the two limits add up to more than 100%."))
        below = {cast(float, question.lower): given["on_lower"]} if "on_lower" in given else {}
        if "on_upper" in given:
            below[cast(float, question.upper) - 1] = round(1 - given["on_upper"], 14)
        return below

    def describe(self, question: "Question") -> str:
        chances = (
            f"; {one.label}: {one.stated(value)}"
            for one in self._on_limits(question)
            if one.applies(self) and (value := self.value_of(one.field)) is not None
        )
        return super().describe(question) + "".join(chances)

    def in_words(self, question: "Question") -> str:
        """From the lowest count to the highest, and then any chance of a limit."""
        entries = self.entries(question)
        ordered = [*in_rising_order([one for one in entries if one.whole]), *self._on_limits(question)]
        return "; ".join(
            tr(
                "{label}: {value}",
                label=one.label,
                value=exact_number(value) if one.whole else one.stated(value),
            )
            for one in ordered
            if one.applies(self) and (value := self.value_of(one.field)) is not None
        )


def _exactly(field: str, question: "Question", limit: float) -> Entry:
    value = exact_number(limit)
    if question.upper is None:
        prompt = tr(
            "Only if your numbers are all {value}: what is the chance of exactly {value}?", value=value
        )
    else:
        prompt = tr(
            "Only if you gave {value}, and no number between the limits: "
            "what is the chance of exactly {value}?",
            value=value,
        )
    return Entry.chance(field, tr("Chance of exactly {value}", value=value), prompt)


def _disagreement(value: str, level: float, on_lower: bool) -> str:
    if on_lower:
        return tr(
            "Your numbers give a chance of at least {chance} to exactly {value}. "
            "Raise that chance, or move them.",
            chance=percent(level),
            value=value,
        )
    return tr(
        "Your numbers give a chance of more than {chance} to exactly {value}. "
        "Raise that chance, or move them.",
        chance=percent(1 - level),
        value=value,
    )
