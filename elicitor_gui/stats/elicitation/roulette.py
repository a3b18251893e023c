"""Chips in bins, as points on a distribution function."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.translation import tr

MAX_BINS = 200


def bin_edges(low: float, high: float, bins: int, log: bool = False) -> list[float]:
    """Edges of equal bins, or of bins of equal ratio, with the inner ones rounded to be easy to read."""
    if not 1 <= bins <= MAX_BINS:
        raise InputError(tr("The number of bins must be from 1 to {most}.", most=MAX_BINS))
    if not (low < high and math.isfinite(high - low)):
        raise InputError(tr("The bins must run from a lower value to a higher one."))
    if log and low <= 0:
        raise InputError(tr("Bins on a log scale must start above 0."))
    edges = (np.geomspace if log else np.linspace)(low, high, bins + 1).tolist()
    if not all(left < right for left, right in pairwise(edges)):
        raise InputError(tr("That range is too narrow to divide into so many bins."))
    return [low, *(_tidied(edge, edge - left) for left, edge in pairwise(edges[:-1])), high]


def next_edge(edges: Sequence[float], log: bool, upwards: bool, limit: float | None) -> float:
    """The far edge of one more bin like the outermost, stopping at a hard limit."""
    inner, outer = edges[-2:] if upwards else edges[1::-1]
    edge = outer * (outer / inner) if log else 2 * outer - inner
    edge = _tidied(edge, min(abs(edge - outer), edge if log else math.inf))
    return edge if limit is None else (min if upwards else max)(edge, limit)


def check_bins(edges: Sequence[float], chips: Sequence[float]) -> None:
    if len(edges) != len(chips) + 1 or not all(left < right for left, right in pairwise(edges)):
        raise InputError(tr("The bins' edges must rise, and number one more than the bins."))
    if not all(0 <= count < math.inf for count in chips):
        raise InputError(tr("A bin cannot hold a negative number of chips."))


def roulette_points(
    edges: Sequence[float], chips: Sequence[float]
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The quantiles that follow from chips placed in bins.

    Parameters
    ----------
    edges
        Of the bins, in rising order.
    chips
        The number in each bin.

    Returns
    -------
    tuple[tuple[float, ...], tuple[float, ...]]
        Edges and the share of chips below each, from 0 before the first chip to 1 after the last.

    Examples
    --------
    >>> roulette_points([0, 10, 20, 30], [1, 2, 1])
    ((0, 10, 20, 30), (0.0, 0.25, 0.75, 1.0))

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """
    used = np.flatnonzero(chips)
    if not used.size:
        raise Refusal("unfinished", tr("Place at least one chip."))
    check_bins(edges, chips)
    totals = [0, *accumulate(chips[used[0] : used[-1] + 1])]
    return tuple(edges[used[0] : used[-1] + 2]), tuple(total / totals[-1] for total in totals)


def _tidied(edge: float, width: float) -> float:
    return round(edge, 2 - math.floor(math.log10(width))) + 0.0
