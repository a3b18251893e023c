"""Probabilities of fixed values and ranges, checked for coherence and turned into points.

Each statement fixes a difference F(high) - F(low) of the distribution function, which also never falls.
Shortest paths through those constraints give the tightest bounds on any other difference.
"""

import math
from collections.abc import Sequence

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.distribution import Floats

MAX_STATEMENTS = 30
_ROUNDING = 1e-12


RangeChance = tuple[float | None, float | None, float]
"""Low, high and P(low < X < high). `None` leaves that end open."""


def range_words(low: float | None, high: float | None) -> str:
    """``below 3``, ``above 5``, ``between 3 and 5``."""
    if low is None:
        return "anywhere" if high is None else f"below {exact_number(high)}"
    if high is None:
        return f"above {exact_number(low)}"
    return f"between {exact_number(low)} and {exact_number(high)}"


def allowed_chance(
    stated: Sequence[RangeChance],
    low: float | None,
    high: float | None,
    lower: float | None = None,
    upper: float | None = None,
) -> tuple[float, float]:
    """The least and greatest P(low < X < high) that agree with `stated` and the hard limits."""
    places, most = _constrain(stated, [_ends(low, high, lower, upper)], lower, upper)
    start, end = (places.index(value) for value in _ends(low, high, lower, upper))
    return max(0.0, float(-most[end, start])), min(1.0, float(most[start, end]))


def range_points(
    stated: Sequence[RangeChance], lower: float | None = None, upper: float | None = None
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Values and cumulative probabilities, in rising order. Statements are checked in the order given."""
    places, most = _constrain(stated, [], lower, upper)
    for index, value in enumerate(places):
        if most[0, index] + most[index, 0] > _ROUNDING:
            raise Refusal(
                "unanchored",
                "These answers do not yet say how the remaining chance is shared between low and high "
                f"values. Add the chance of being below {exact_number(value)}.",
                value=value,
            )
    levels = np.maximum.accumulate(most[0, 1:-1].round(12).clip(0, 1))
    return tuple(places[1:-1]), tuple(levels.tolist())


def _ends(
    low: float | None, high: float | None, lower: float | None, upper: float | None
) -> tuple[float, float]:
    """A range's ends, where an end at or past a hard limit is the same as an open one."""

    def place(value: float) -> float:
        if lower is not None and value <= lower:
            return -math.inf
        return math.inf if upper is not None and value >= upper else value

    start, end = -math.inf if low is None else low, math.inf if high is None else high
    if not start < end:
        raise Refusal("not_increasing", f"The range {range_words(low, high)} must go from low to high.")
    return place(start), place(end)


def _constrain(
    stated: Sequence[RangeChance],
    others: Sequence[tuple[float, float]],
    lower: float | None,
    upper: float | None,
) -> tuple[list[float], Floats]:
    """The places named, and for each pair of them the most that F can rise from the first to the second."""
    if len(stated) > MAX_STATEMENTS:
        raise InputError(f"An answer can hold at most {MAX_STATEMENTS} ranges.")
    spans = [_ends(low, high, lower, upper) for low, high, _ in stated]
    places = sorted({-math.inf, math.inf}.union(*spans, *others))
    most = np.triu(np.ones((len(places), len(places))), 1)
    most[-1, 0] = -1
    for span, (low, high, probability) in zip(spans, stated, strict=True):
        start, end = map(places.index, span)
        least, greatest = max(0.0, round(-most[end, start], 12)), round(most[start, end], 12)
        if not least - _ROUNDING <= probability <= greatest + _ROUNDING:
            target = (
                percent(least) if least == greatest else f"between {percent(least)} and {percent(greatest)}"
            )
            raise Refusal(
                "incoherent",
                f"Move the chance of being {range_words(low, high)} to {target}, or change an earlier "
                "answer. As they stand, they cannot all be true.",
                probability_min=least,
                probability_max=greatest,
            )
        for first, second, rise in ((start, end, probability), (end, start, -probability)):
            most = np.minimum(most, most[:, [first]] + rise + most[[second], :])
    return places, most
