"""A gamma prior for a rate, from a low, a middle and a high count over a stated exposure."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field

from elicitor_gui.phrasing import chance, percent, rounded_number
from elicitor_gui.stats.families import Gamma
from elicitor_gui.stats.rate import count_cdf, count_quantiles, gamma_from_counts
from elicitor_gui.study.methods.drafts import given, shown
from elicitor_gui.study.methods.points import unasked_statements
from elicitor_gui.study.methods.proportion import Count
from elicitor_gui.study.methods.response import Feedback, Response

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question

_UNNAMED = "units of exposure"
_COUNTABLE = r"([a-z]+[- ])?(second|minute|hour|day|week|month|year|decade|patient|person|dose|admission)"
_gamma = lru_cache(maxsize=256)(gamma_from_counts)


def exposure_unit(unit: str) -> tuple[float, str]:
    """What a rate is *per*, as a number and a name: ``per 1000 bed-days`` is 1000 and ``bed-days``."""
    per = re.search(r"(?:\bper\s|/)\s*(\S.*)", unit, re.IGNORECASE)
    many = per and re.fullmatch(
        r"(?:([1-9]\d{0,2}(?:[,\s]?\d{3}){0,4})|thousand|(million))(?:\s+(\D.*))?", per[1]
    )
    if many:
        return float(re.sub(r"\D", "", many[1])) if many[1] else 1e6 if many[2] else 1e3, many[3] or _UNNAMED
    if per is None:
        return 1, _UNNAMED
    return 1, f"{per[1]}s" if re.fullmatch(_COUNTABLE, per[1]) else f"× {per[1]}"


def exposure_words(exposure: float | None, unit: str, unknown: str = "?") -> str:
    """An exposure as people count it: ``5 years``, or ``2000 bed-days`` for 2 of ``per 1000 bed-days``."""
    size, name = exposure_unit(unit)
    amount = unknown if exposure is None else rounded_number(exposure * size, 12)
    singular = re.sub(r"s( of exposure)?$", r"\1", name)
    return f"{amount} {singular if amount == '1' and size == 1 else name}"


class Rate(Response):
    title = "Future count (for a rate)"

    method: Literal["rate"] = "rate"
    exposure: float | None = Field(default=None, gt=0)
    """In the units that the question's rate is *per*."""
    tail: float = Field(default=0.1, gt=0, lt=0.5)
    """The chance of a count below `low`, and of one above `high`."""
    low: Count | None = None
    middle: Count | None = None
    high: Count | None = None

    @classmethod
    def suits(cls, question: "Question") -> bool:
        return super().suits(question) and question.lower == 0 and question.upper is None

    @classmethod
    def blank(cls, question: "Question") -> Self:
        return cls(exposure=question.set_up.exposure, tail=question.set_up.tail)

    @property
    def levels(self) -> tuple[float, float, float]:
        return self.tail, 0.5, 1 - self.tail

    def prior(self, question: "Question") -> Gamma:
        exposure, *counts = given(
            {
                "the exposure": self.exposure,
                "the low count": self.low,
                "the middle count": self.middle,
                "the high count": self.high,
            }
        )
        return _gamma(tuple(counts), self.levels, exposure)

    def describe(self, question: "Question") -> str:
        pairs = zip(self.levels, (self.low, self.middle, self.high), strict=True)
        counts = "; ".join(f"{percent(level)}: {shown(count)}" for level, count in pairs)
        return f"Count in {exposure_words(self.exposure, question.unit)}, {counts}"

    def in_words(self, question: "Question") -> str:
        counts = f"about {shown(self.middle)}, and probably from {shown(self.low)} to {shown(self.high)}"
        return f"In {exposure_words(self.exposure, question.unit)}: {counts}"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        assert isinstance(prior, Gamma) and self.exposure is not None
        far = float(count_quantiles(prior, self.exposure, 1 - self.tail / 5))
        beyond = 1 - float(count_cdf(prior, self.exposure, far))
        worth = exposure_words(float(f"{prior.rate:.2g}"), question.unit)
        return Feedback(
            (
                f"The chance of counting more than {rounded_number(far, 12)} is {chance(beyond)}.",
                *unasked_statements(prior, question.unit, subject="the long-run rate"),
                f"You are about as sure as if you had watched {worth}.",
            )
        )
