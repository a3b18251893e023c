"""Quantiles by repeated even-odds splits: the median, both quartiles, and on out into the tails."""

import math
from collections.abc import Sequence

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number
from elicitor_gui.translation import tr

MAX_SPLITS = 41
"""Out to about one chance in two million on each side."""


def split_level(step: int) -> float:
    """The level that question `step`, counted from 0, yields: 1/2, 3/4, 1/4, 7/8, 1/8 and so on."""
    tail = 0.5 ** ((step + 3) // 2)
    return 1 - tail if step % 2 else tail


def split_range(earlier: Sequence[float]) -> tuple[float, float]:
    """The range that the next question splits, after these answers. An open end is infinite."""
    if not earlier:
        return -math.inf, math.inf
    previous = earlier[max(len(earlier) - 2, 0)]
    return (previous, math.inf) if len(earlier) % 2 else (-math.inf, previous)


def bisection_points(splits: Sequence[float]) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The quantiles that follow from splitting ranges into equally likely halves.

    Parameters
    ----------
    splits
        The answers in the order asked: the median, the upper quartile, the lower one, and so on outwards.

    Returns
    -------
    tuple[tuple[float, ...], tuple[float, ...]]
        Values and probabilities, in rising order, for `fit`.

    Examples
    --------
    >>> bisection_points([200, 240, 170])
    ((170, 200, 240), (0.25, 0.5, 0.75))

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """
    if len(splits) > MAX_SPLITS:
        raise InputError(f"A bisection can have at most {MAX_SPLITS} questions.")
    for step, value in enumerate(splits):
        low, high = split_range(splits[:step])
        if not low < value < high:
            raise Refusal("not_increasing", _remedy(step, value, low, high), value_min=low, value_max=high)
    return tuple(sorted(splits)), tuple(sorted(map(split_level, range(len(splits)))))


def _remedy(step: int, value: float, low: float, high: float) -> str:
    number, stated = step + 1, exact_number(value)
    if not step:
        return tr("Move answer {number}, {value}, to a finite value.", number=number, value=stated)
    if step % 2:
        return tr(
            "Move answer {number}, {value}, to above {low}.",
            number=number,
            value=stated,
            low=exact_number(low),
        )
    return tr(
        "Move answer {number}, {value}, to below {high}.",
        number=number,
        value=stated,
        high=exact_number(high),
    )
