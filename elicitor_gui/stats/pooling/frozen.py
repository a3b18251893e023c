"""A frozen `scipy.stats` distribution as a part of a pool. It can be computed with, but not stored."""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution, Floats, Prior, at_levels
from elicitor_gui.stats.families import Discrete
from elicitor_gui.stats.spec import Spec

MOST_VALUES = 100_000
_NOT_STORED = "A scipy.stats distribution cannot be stored or exported. Summarise the pool by a family first."


def adopted(frozen: Any) -> Distribution:
    """A discrete one becomes a table of its values, less the last 1e-15 of an endless tail."""
    try:
        valid = np.ndim(median := frozen.median()) == 0 and math.isfinite(median)
    except (TypeError, AttributeError):
        valid = False
    if not valid:
        raise InputError("A scipy.stats distribution needs one valid value for each of its parameters.")
    if not hasattr(frozen, "pmf"):
        return Frozen(frozen)
    first, last = frozen.ppf(1e-15), frozen.isf(1e-15)
    values = np.arange(first, min(last + 1, first + MOST_VALUES))
    if not math.isclose((chances := frozen.pmf(values)).sum(), 1):
        raise InputError(
            f"A discrete distribution must lie on at most {MOST_VALUES:,} whole numbers in a row."
        )
    return Discrete(values, chances)


class Frozen(Distribution):
    def __init__(self, frozen: Any) -> None:
        self.frozen = frozen
        self._support = tuple(map(float, frozen.support()))

    def spec(self) -> Spec:
        raise InputError(_NOT_STORED)

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        raise InputError(_NOT_STORED)

    def describe(self) -> str:
        return f"scipy.stats.{getattr(self.frozen, 'dist', self.frozen).name}"

    def support(self) -> tuple[float, float]:
        return self._support[0], self._support[1]

    def _call(self, method: str, x: ArrayLike) -> Any:
        # Pools search far into the tails, where some of SciPy's formulas overflow harmlessly.
        with np.errstate(all="ignore"):
            return getattr(self.frozen, method)(x)

    def pdf(self, x: ArrayLike) -> Any:
        return self._call("pdf", x)

    def logpdf(self, x: ArrayLike) -> Any:
        return self._call("logpdf", x)

    def cdf(self, x: ArrayLike) -> Any:
        return self._call("cdf", x)

    def sf(self, x: ArrayLike) -> Any:
        return self._call("sf", x)

    def _ppf(self, p: Floats) -> Floats:
        return _mended(self._call("ppf", p), p - 0.5)

    def _isf(self, p: Floats) -> Floats:
        return _mended(self._call("isf", p), 0.5 - p)

    def isf(self, p: ArrayLike) -> Any:
        return at_levels(self._isf, p, *self.support()[::-1])

    def mean(self) -> float:
        return float(self.frozen.mean())

    def var(self) -> float:
        return variance if math.isfinite(variance := float(self.frozen.var())) else math.inf

    def tail_powers(self) -> tuple[float, float]:
        power = 1 if not math.isfinite(self.mean()) else 2 if self.var() == math.inf else math.inf
        left, right = (power if math.isinf(end) else math.inf for end in self._support)
        return left, right


def _mended(quantiles: Floats, side: Floats) -> Floats:
    """In the farthest tails, SciPy can give NaN or the wrong infinity."""
    return np.where(np.isfinite(quantiles), quantiles, np.copysign(np.inf, side))
