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
from elicitor_gui.translation import tr, translatable

MAX_STATEMENTS = 30
_ROUNDING = 1e-12
# By whether the range has a low end and a high end: when one chance is allowed, and when several are.
_MOVES = {
    (False, False): (
        translatable("Move the chance of being anywhere to {least}, or change an earlier answer."),
    ),
    (False, True): (
        translatable("Move the chance of being below {high} to {least}, or change an earlier answer."),
        translatable(
            "Move the chance of being below {high} to between {least} and {most}, "
            "or change an earlier answer."
        ),
    ),
    (True, False): (
        translatable("Move the chance of being above {low} to {least}, or change an earlier answer."),
        translatable(
            "Move the chance of being above {low} to between {least} and {most}, or change an earlier answer."
        ),
    ),
    (True, True): (
        translatable(
            "Move the chance of being between {low} and {high} to {least}, or change an earlier answer."
        ),
        translatable(
            "Move the chance of being between {low} and {high} to between {least} and {most}, "
            "or change an earlier answer."
        ),
    ),
}


RangeChance = tuple[float | None, float | None, float]
"""Low, high and P(low < X < high). `None` leaves that end open."""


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
    """The quantiles that follow from the chances of ranges.

    Parameters
    ----------
    stated
        Each is (low, high, the chance between them). None leaves an end open. They are checked in order.
    lower, upper
        Hard limits.

    Returns
    -------
    tuple[tuple[float, ...], tuple[float, ...]]
        Values and cumulative probabilities, in rising order, for `fit`.

    Examples
    --------
    >>> range_points([(None, 1, 0.25), (2, None, 0.5)])
    ((1, 2), (0.25, 0.5))

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """
    places, most = _constrain(stated, [], lower, upper)
    for index, value in enumerate(places):
        if most[0, index] + most[index, 0] > _ROUNDING:
            raise Refusal(
                "unanchored",
                tr(
                    "These answers do not yet say how the remaining chance is shared between low and high "
                    "values. Add the chance of being below {value}.",
                    value=exact_number(value),
                ),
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
        raise Refusal(
            "not_increasing",
            tr(
                "The range between {low} and {high} must go from low to high.",
                low=exact_number(start),
                high=exact_number(end),
            ),
        )
    return place(start), place(end)


def _constrain(
    stated: Sequence[RangeChance],
    others: Sequence[tuple[float, float]],
    lower: float | None,
    upper: float | None,
) -> tuple[list[float], Floats]:
    """The places named, and for each pair of them the most that F can rise from the first to the second."""
    if len(stated) > MAX_STATEMENTS:
        raise InputError(tr("An answer can hold at most {most} ranges.", most=MAX_STATEMENTS))
    spans = [_ends(low, high, lower, upper) for low, high, _ in stated]
    places = sorted({-math.inf, math.inf}.union(*spans, *others))
    most = np.triu(np.ones((len(places), len(places))), 1)
    most[-1, 0] = -1
    for span, (low, high, probability) in zip(spans, stated, strict=True):
        start, end = map(places.index, span)
        least, greatest = max(0.0, round(-most[end, start], 12)), round(most[start, end], 12)
        if not least - _ROUNDING <= probability <= greatest + _ROUNDING:
            raise Refusal(
                "incoherent",
                _remedy(low, high, least, greatest),
                probability_min=least,
                probability_max=greatest,
            )
        for first, second, rise in ((start, end, probability), (end, start, -probability)):
            most = np.minimum(most, most[:, [first]] + rise + most[[second], :])
    return places, most


def _remedy(low: float | None, high: float | None, least: float, most: float) -> str:
    message = _MOVES[low is not None, high is not None][0 if least == most else -1]
    ends = {name: exact_number(end) for name, end in (("low", low), ("high", high)) if end is not None}
    move = tr(message, least=percent(least), most=percent(most), **ends)
    return " ".join([move, tr("As they stand, they cannot all be true.")])
