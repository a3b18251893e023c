"""Judgements as points on a distribution function, checked once for every family."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.translation import tr

MOST_POINTS = 1000
LARGEST_VALUE = 1e100
TIE_SPREAD = 1e-3
TOLERANCE = 0.1
"""A fitted probability is close to a stated p if it is within this many times sqrt(p (1 - p))."""
PLAUSIBLE_MASS = 0.01
"""The most that should lie beyond a plausible limit. Twice that is still close."""

Plausible = tuple[float | None, float | None]


class Checks(NamedTuple):
    """What a fit is held to: the points, and then any plausible limits."""

    values: Floats
    levels: Floats
    tolerances: Floats
    sides: Floats
    """-1 or 1 at a lower or upper plausible limit, where a miss to that side is none; otherwise 0."""


@dataclass(frozen=True)
class Points:
    """P(X <= value) = probability, in rising order, with every probability strictly between 0 and 1."""

    values: tuple[float, ...]
    probabilities: tuple[float, ...]
    lower: float
    upper: float
    """The hard limits, infinite where there is none, narrowed by any point with probability 0 or 1."""
    log_scale: bool
    plausible: Plausible = (None, None)
    """Only those that say something more: each lies between the outermost value and the hard limit."""
    tolerance: float = TOLERANCE
    """What the default prior is held to, if a way of asking needs it to be more than close."""

    @cached_property
    def checks(self) -> Checks:
        ends = zip(self.plausible, (PLAUSIBLE_MASS, 1 - PLAUSIBLE_MASS), (-1, 1), strict=True)
        rows = [(x, p, 0) for x, p in zip(self.values, self.probabilities, strict=True)]
        values, levels, sides = np.array([*rows, *(end for end in ends if end[0] is not None)]).T
        return Checks(values, levels, self.tolerance * np.sqrt(levels * (1 - levels)), sides)

    @property
    def range(self) -> float:
        return self.parted[-1] - self.parted[0]

    @cached_property
    def informative(self) -> int:
        """How many parameters the points can settle. Ties count once, and values on a limit not at all."""
        inside = [
            (x, p)
            for x, p in zip(self.values, self.probabilities, strict=True)
            if self.lower < x < self.upper
        ]
        return min(len({x for x, _ in inside}), len({p for _, p in inside}))

    @cached_property
    def middle(self) -> float:
        """A central value that is not on a limit."""
        inside = [x for x in self.values if self.lower < x < self.upper]
        return inside[len(inside) // 2]

    @cached_property
    def parted(self) -> tuple[float, ...]:
        """The values, with ties and values on a limit moved a thousandth of the way to their neighbours.

        No continuous distribution passes through such points, but one passes this near.
        """
        counts = Counter(self.values)
        marks = sorted({self.lower, *counts, self.upper})
        parted: list[float] = []
        for value, count in counts.items():
            on_lower, on_upper = value == self.lower, value == self.upper
            if count == 1 and not (on_lower or on_upper):
                parted.append(value)
                continue
            gap = min(abs(mark - value) for mark in marks if mark != value)
            if self.log_scale or len(counts) == 1:
                gap = min(gap, abs(value) or gap)
            step = max(TIE_SPREAD * (gap if gap < math.inf else TIE_SPREAD) / count, 4 * math.ulp(value))
            first = 1 if on_lower else -count if on_upper else (1 - count) / 2
            parted += [value + (first + index) * step for index in range(count)]
        return tuple(parted)


def checked_points(
    values: ArrayLike,
    probabilities: ArrayLike,
    lower: float | None,
    upper: float | None,
    log_scale: bool,
    plausible: Plausible = (None, None),
) -> Points:
    """The points in rising order, or a refusal that names the first one at fault."""
    xs, ps = number_list(values, "values").tolist(), number_list(probabilities, "probabilities").tolist()
    if len(xs) != len(ps):
        raise InputError(f"Give one probability for each value: there are {len(xs)} and {len(ps)}.")
    if len(xs) > MOST_POINTS:
        raise InputError(f"At most {MOST_POINTS} points can be fitted, not {len(xs)}.")
    low, high = _limit(lower, -math.inf), _limit(upper, math.inf)
    low = max(low, 0.0) if log_scale else low
    if not low < high:
        raise Refusal(
            "limits",
            tr(
                "The lower limit, {lower}, must be below the upper limit, {upper}.",
                lower=exact_number(low),
                upper=exact_number(high),
            ),
        )
    for x, p in zip(xs, ps, strict=True):
        _check_point(x, p, low, high)
    ordered = [point for point, _ in groupby(sorted(zip(ps, xs, strict=True)))]
    for (p, x), (next_p, next_x) in pairwise(ordered):
        if next_x < x:
            raise Refusal(
                "not_increasing",
                tr(
                    "Values must rise with their probabilities, but {next_value} at {next_chance} "
                    "is below {value} at {chance}.",
                    next_value=exact_number(next_x),
                    next_chance=percent(next_p),
                    value=exact_number(x),
                    chance=percent(p),
                ),
            )
    low = max([low, *(x for p, x in ordered if p == 0)])
    high = min([high, *(x for p, x in ordered if p == 1)])
    if low == high:
        raise Refusal(
            "limits",
            tr("All the probability is on {value}. Give a range around it.", value=exact_number(low)),
        )
    inner = [(p, x) for p, x in ordered if 0 < p < 1]
    if len(inner) + math.isfinite(low) + math.isfinite(high) < 2:
        raise Refusal("too_few_points", tr("Give at least two values, or one value and a limit."))
    stated, (least, most) = tuple(x for _, x in inner), _plausible(plausible)
    telling = (
        least if stated and low < least < stated[0] else None,
        most if stated and stated[-1] < most < high else None,
    )
    return Points(stated, tuple(p for p, _ in inner), low, high, log_scale, telling)


def _plausible(limits: Plausible) -> tuple[float, float]:
    try:
        least, most = limits
    except (TypeError, ValueError):
        raise InputError(
            "Give the plausible limits as a pair, lowest and highest. Either may be None."
        ) from None
    return _limit(least, -math.inf), _limit(most, math.inf)


def _limit(limit: float | None, absent: float) -> float:
    if limit is None or limit == absent:
        return absent
    (number,) = number_list([limit], "limits").tolist()
    _check_size(number)
    return number


def _check_size(x: float) -> None:
    if x and not 1 / LARGEST_VALUE <= abs(x) <= LARGEST_VALUE:
        raise InputError(
            tr("{value} is beyond the sizes that can be fitted, 1e-100 to 1e100.", value=exact_number(x))
        )


def _check_point(x: float, p: float, lower: float, upper: float) -> None:
    _check_size(x)
    if not 0 <= p <= 1:
        raise InputError(tr("A probability must lie between 0 and 1, not {value}.", value=exact_number(p)))
    if not lower <= x <= upper:
        value, limit = exact_number(x), exact_number(lower if x < lower else upper)
        raise Refusal(
            "outside_limits",
            tr("{value} is below the lower limit, {limit}.", value=value, limit=limit)
            if x < lower
            else tr("{value} is above the upper limit, {limit}.", value=value, limit=limit),
        )
