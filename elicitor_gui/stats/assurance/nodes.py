"""The fixed values of the uncertain inputs at which power is averaged. No trial is simulated."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri

from elicitor_gui.stats.distribution import Distribution, Floats

_QUANTILES, _BITS = 1000, 12
_FEW = 512


class Nodes(NamedTuple):
    effect: Floats
    other: Floats
    """The standard deviation, or the control arm's rate or median."""
    weights: Floats
    no_effect: NDArray[np.bool_]
    """True at those that stand for the lump, whose `effect` means nothing."""


def is_known(value: Distribution) -> bool:
    low, high = value.support()
    return low == high


def even_levels(count: int = _QUANTILES) -> Floats:
    return (np.arange(count) + 0.5) / count


@cache
def _sobol() -> Floats:
    """Sobol's first two coordinates, with Owen's scrambling. Any first power of two of them is even too."""
    index, generator = np.arange(2**_BITS), np.random.default_rng(0)
    cells, direction = np.zeros((2, 2**_BITS), int), 1 << (_BITS - 1)
    for bit in range(_BITS):
        cells ^= np.outer([1 << (_BITS - 1 - bit), direction], index >> bit & 1)
        direction ^= direction >> 1
    for bit in range(_BITS):
        flips = generator.integers(2, size=cells.shape)
        cells ^= np.take_along_axis(flips, cells >> (bit + 1), axis=1) << bit
    return (cells + 0.5) / 2**_BITS


class Lump(NamedTuple):
    chance: float
    own: bool
    """Whether the effect's distribution holds it already."""
    below: float | None
    """The chance of a value under it. None if it has no place among the values."""

    def around(self, levels: Floats) -> Floats:
        """From levels given that there is an effect, to those of the whole prior."""
        if self.below is None:
            return levels
        scaled = levels * (1 - self.chance)
        return (scaled + self.chance * (scaled > self.below)).clip(1e-16, 1 - 1e-16)


def nodes_of(effect: Distribution, lump: Lump, other: Distribution, correlation: float, few: bool) -> Nodes:
    """`few` is for a curve that follows the mouse."""
    uncertain = 2 - is_known(effect) - is_known(other)
    if uncertain == 2:
        first, second = _sobol()[:, : _FEW if few else None]
    else:
        first = second = even_levels(1 if not uncertain else _FEW if few else _QUANTILES)
    whole, count = lump.around(first), len(first)
    values = effect.ppf(whole if lump.own else first)
    lumped = 0 if not lump.chance else 1 if is_known(other) else count // 4 if uncertain == 2 else count
    within = first[:lumped] if lump.below is None else lump.below + lump.chance * first[:lumped]
    levels = np.r_[second, second[:lumped]]
    if correlation and uncertain == 2:
        scores = ndtri(np.r_[whole, within].clip(1e-16, 1 - 1e-16))
        levels = ndtr(correlation * scores + np.sqrt(1 - correlation**2) * ndtri(levels))
    weights = np.repeat([(1 - lump.chance) / count, lump.chance / max(lumped, 1)], [count, lumped])
    no_effect = np.arange(count + lumped) >= count
    return Nodes(np.r_[values, values[:lumped]], other.ppf(levels), weights, no_effect)
