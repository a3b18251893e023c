"""The most likely value of any distribution, found by narrowing a grid."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from elicitor_gui.stats.numerics import Floats

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution

_STEPS = np.linspace(0, 1, 33)
_NARROWINGS = 14


def mode_of(distribution: "Distribution") -> float:
    if not distribution.discrete and (lumps := distribution.lumps()):
        return max(lumps, key=lumps.__getitem__)
    middle = distribution.median()
    if distribution.discrete and not distribution.whole_numbers:
        values, chances = distribution.atoms()
        return float(values[_highest(values, chances, middle)])

    def heights(x: Floats) -> Floats:
        with np.errstate(all="ignore"):
            logs = distribution.logpdf(x)
        return np.where(np.isnan(logs), -np.inf, logs)

    x = distribution.atoms()[0] if distribution.discrete else distribution.landmarks()
    for _ in range(_NARROWINGS):
        x = np.r_[middle, x, (x[:-1, None] + np.diff(x)[:, None] * _STEPS[:-1]).ravel()]
        x = np.unique(x.round() if distribution.discrete else x)
        at = _highest(x, heights(x), middle)
        best, x = x[at], x[max(at - 1, 0) : at + 2]
    # A smooth peak is level over its last eight digits or so. Give the shortest number on it.
    shorter = np.array([float(f"{best:.{digits}g}") for digits in range(1, 18)])
    return float(shorter[np.argmax(_level(heights(shorter)) & (abs(shorter - best) <= 1e-6 * abs(best)))])


def _level(heights: Floats) -> NDArray[np.bool_]:
    """Which are the greatest, but for rounding."""
    return np.isclose(heights, heights.max(), rtol=1e-14, atol=1e-14)


def _highest(x: Floats, heights: Floats, middle: float) -> int:
    return int(np.argmin(np.where(_level(heights), abs(x - middle), np.inf)))
