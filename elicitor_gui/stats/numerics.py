"""Inversion and quadrature for distributions that have no closed forms."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Curve = Callable[[Floats], Floats]


def invert(rising: Curve, targets: Floats, grid: Floats) -> Floats:
    """The least x at which a non-decreasing function reaches each target, searched within the sorted `grid`.

    False position with the Illinois rule, on all targets at once. Every fourth step bisects, so that jumps
    and flat stretches are found too.
    """
    heights = np.maximum.accumulate(rising(grid))
    wanted = targets.ravel()
    above = np.searchsorted(heights, wanted).clip(1, len(grid) - 1)
    low, high = grid[above - 1], grid[above]
    under, over = heights[above - 1] - wanted, heights[above] - wanted
    found = np.where(under >= 0, low, high)
    active = (under < 0) & (over >= 0)
    index, rose = np.arange(len(wanted)), np.zeros(len(wanted))
    for step in range(200):
        index, low, high, under, over, rose = (a[active] for a in (index, low, high, under, over, rose))
        if not len(index):
            break
        share = 0.5 if step % 4 == 3 else (under / (under - over)).clip(1e-9, 1 - 1e-9)
        x = low + share * (high - low)
        miss = rising(x) - wanted[index]
        up = miss >= 0
        under = np.where(up, np.where(rose > 0, under / 2, under), miss)
        over = np.where(up, miss, np.where(rose < 0, over / 2, over))
        low, high, rose = np.where(up, low, x), np.where(up, x, high), np.where(up, 1.0, -1.0)
        hit = np.abs(miss) <= 1e-14 * np.abs(wanted[index])
        found[index] = np.where(hit, x, high)
        active = ~hit & (high - low > 4e-16 * np.abs(x)) & (under < over)
    return found.reshape(targets.shape)


def invert_whole(rising: Curve, targets: Floats, grid: Floats) -> Floats:
    """As `invert`, for a function that steps only at whole numbers. The `grid` holds whole numbers too."""
    # A sum such as 0.7 + 0.1 falls just short of its step.
    wanted = targets.ravel() - 1e-13 * np.minimum(np.abs(targets.ravel()), 1.002 - np.abs(targets.ravel()))
    above = np.searchsorted(np.maximum.accumulate(rising(grid)), wanted).clip(0, len(grid) - 1)
    low, high = grid[np.maximum(above - 1, 0)], grid[above]
    while (open_ := np.flatnonzero(high - low > np.maximum(1, 1e-15 * np.abs(high)))).size:
        middle = np.floor(low[open_] / 2 + high[open_] / 2)
        distinct, which = np.unique(middle, return_inverse=True)
        up = rising(distinct)[which] >= wanted[open_]
        high[open_[up]], low[open_[~up]] = middle[up], middle[~up]
    return high.reshape(targets.shape) + 0.0


def gauss_nodes(low: Floats, high: Floats, order: int = 8) -> tuple[Floats, Floats]:
    """Gauss-Legendre nodes and weights on each segment from `low` to `high`, along a new last axis."""
    nodes, weights = _legendre(order)
    half = (high - low)[..., None] / 2
    return low[..., None] + half * (1 + nodes), half * weights


@cache
def _legendre(order: int) -> tuple[Floats, Floats]:
    return np.polynomial.legendre.leggauss(order)


def derived(value: float) -> float:
    """A parameter converted to another convention, without the rounding noise of the conversion."""
    return float(f"{value:.15g}")
