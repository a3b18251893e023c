"""Responses that end as points on a distribution function, to which families are fitted."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar

from pydantic import Field

from elicitor_gui.phrasing import chance, percent, rounded_number, with_unit
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.fitting import FAMILIES, Fit, Fits, overflows
from elicitor_gui.stats.fitting.points import TOLERANCE, Plausible, checked_points
from elicitor_gui.study.methods.drafts import shown
from elicitor_gui.study.methods.response import Feedback, Points, Response

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question


_RULED_OUT = 1e-4
_ENDS = {"below": "lowest", "above": "highest"}


class PointsResponse(Response):
    tolerance: ClassVar[float] = TOLERANCE
    """What the default prior is held to."""
    rests_on_limits = False

    plausible_lower: float | None = None
    plausible_upper: float | None = None
    family: str | None = None
    """The family that a person chose; None follows the suggestion."""
    df: float = Field(default=3, gt=0, le=1e6)
    """Degrees of freedom of the t families."""

    @abstractmethod
    def points(self, question: "Question") -> Points:
        """The judgements as points. Raises `Refusal` while they are unfinished or incoherent."""

    @abstractmethod
    def given_values(self) -> Iterable[float | None]:
        """The values that are held possible, other than plausible limits. It works on drafts too."""

    def stated_values(self) -> list[float]:
        return [
            x for x in (*self.given_values(), self.plausible_lower, self.plausible_upper) if x is not None
        ]

    @property
    def plausible(self) -> Plausible:
        return self.plausible_lower, self.plausible_upper

    @property
    def chosen_family(self) -> str | None:
        return self.family

    def fits(self, question: "Question") -> Fits:
        limits, plausible = (question.lower, question.upper), (self.plausible_lower, self.plausible_upper)
        return _fits(
            self.points(question), limits, question.scale == "log", plausible, self.tolerance, self.df
        )

    def suggested(self, question: "Question") -> Fit:
        return self.fits(question).suggested

    def chosen(self, question: "Question") -> Fit:
        return self.fits(question)[self.family] if self.family else self.suggested(question)

    def check(self, question: "Question") -> None:
        # Coherent points always have the exact curve, so only a chosen family needs solving to be sure of.
        fits = self.fits(question)
        if self.family:
            fits[self.family]

    def prior(self, question: "Question") -> Distribution:
        return self.chosen(question).distribution

    def plausible_note(self) -> str:
        """The plausible limits, to follow a description; empty if there are none."""
        limits = self.plausible_lower, self.plausible_upper
        low, high = map(shown, limits)
        return "" if limits == (None, None) else f" (plausible {low} to {high})"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        assert isinstance(prior, Distribution)
        beyond = overflows(prior, self.plausible_lower, self.plausible_upper)
        remedy = (
            "Try the suggested family." if self.family else "Move it further out, or the others further in."
        )
        warnings = [
            f"This curve gives a {percent(one.mass, 2)} chance of a value {one.side} "
            f"{question.stated(one.limit)}, your {_ENDS[one.side]} plausible value. {remedy}"
            for one in beyond
            if one.flagged
        ]
        unused = tuple(
            f"Your other values leave almost no chance of reaching {question.stated(one.limit)}, "
            f"your {_ENDS[one.side]} plausible value."
            for one in beyond
            if one.mass < _RULED_OUT and prior.support()[0] < one.limit < prior.support()[1]
        )
        values, asked = self.points(question)
        if len(set(values)) < len(values):
            warnings.append("Two of the values are the same, which leaves no room at all between them.")
        return Feedback(unasked_statements(prior, question.unit, asked) + unused, tuple(warnings))


def unasked_statements(
    distribution: Distribution, unit: str, asked: tuple[float, ...] = (), subject: str = "it"
) -> tuple[str, ...]:
    """Statements to test a distribution against, at levels that the expert did not give."""

    def fresh(*tails: float) -> float:
        given = {round(min(level, 1 - level), 3) for level in asked}
        return next((tail for tail in tails if round(tail, 3) not in given), tails[0])

    tail, side = fresh(0.05, 0.1, 0.02), fresh(1 / 3, 0.25, 0.2)
    quantiles = distribution.ppf([tail, side, 1 - side, 1 - tail, *asked]).tolist()
    # Enough digits that none of these rounds to another, or to a value that was stated at another level.
    gaps = [after - before for before, after in pairwise(sorted(set(quantiles)))]
    spread = min([quantiles[2] - quantiles[1], *(10 * gap for gap in gaps)])
    low, high = (with_unit(_plain(value, spread), unit) for value in quantiles[:4:3])
    left, right = ends_in_words(quantiles[1], quantiles[2], unit, spread)
    return (
        f"There is a {chance(tail)} chance that {subject} is below {low}.",
        f"There is a {chance(1 - 2 * side)} chance that {subject} is between {left} and {right}.",
        f"There is a {chance(tail)} chance that {subject} is above {high}.",
    )


def ends_in_words(low: float, high: float, unit: str, spread: float) -> tuple[str, str]:
    """The ends of a computed range. A unit that is a word, or several, is said once."""
    first, last = (_plain(end, spread) for end in (low, high))
    return with_unit(first, unit if len(unit) == 1 and not unit.isalpha() else ""), with_unit(last, unit)


def _plain(value: float, spread: float) -> str:
    """A rare rate is written out in full, since ``7e-6`` means little to most experts."""
    text = rounded_number(value, 3, spread)
    return f"{Decimal(text):f}" if 1e-9 <= abs(value) < 1e-4 else text


@lru_cache(maxsize=256)
def _fits(
    points: Points, limits: Plausible, log_scale: bool, plausible: Plausible, tolerance: float, df: float
) -> Fits:
    return Fits(
        replace(checked_points(*points, *limits, log_scale, plausible), tolerance=tolerance), FAMILIES, df
    )
