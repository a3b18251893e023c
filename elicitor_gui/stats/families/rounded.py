"""Counts made from a continuous curve, by rounding it to the nearest whole number."""

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families.counts import Counted
from elicitor_gui.stats.families.declared import Declared, number_list, shares
from elicitor_gui.stats.families.tabulated import Piecewise
from elicitor_gui.translation import tr


class RoundedCurve(Counted):
    """F(k) = C(k + 1/2), where C is the distribution function of `base`."""

    base: Distribution

    def support(self) -> tuple[float, float]:
        low, high = self.base.support()
        return float(np.floor(low + 0.5)), float(np.ceil(high - 0.5)) + 0.0

    def _logpmf(self, k: Floats) -> Floats:
        below, above = self.at_most(k - 1), self._above(k - 1)
        return np.log(np.where(below < 0.5, self.at_most(k) - below, above - self._above(k)).clip(0))

    def at_most(self, k: Floats) -> Floats:
        return self.base.cdf(k + 0.5)

    def _above(self, k: Floats) -> Floats:
        return self.base.sf(k + 0.5)

    def _ppf(self, p: Floats) -> Floats:
        return _nearest(self.base.ppf(p * (1 - 1e-13)))

    def _isf(self, p: Floats) -> Floats:
        return _nearest(self.base.isf(np.minimum(p * (1 + 1e-13), 1)))

    def tail_powers(self) -> tuple[float, float]:
        return self.base.tail_powers()


class Rounded(Declared, RoundedCurve):
    name = "rounded"

    def __init__(self, base: Distribution) -> None:
        if not isinstance(base, Distribution) or base.has_atoms:
            raise InputError("Only a continuous distribution of one quantity can be rounded.")
        self.base, self.parts, self.own = base, (base,), {}

    def describe(self) -> str:
        if self.base.family == "exact":
            return tr("Smooth curve through the points, rounded to whole numbers")
        return tr("{family}, rounded to whole numbers", family=self.base.describe())


class Histogram(Declared, RoundedCurve):
    """Bins with `edges` at halves. Each shares its probability `p` equally among its whole numbers."""

    name = "histogram"

    def __init__(self, edges: ArrayLike, p: ArrayLike) -> None:
        ends = number_list(edges, "edges")
        chances = shares(p, len(ends) - 1, "probabilities")
        if (ends % 1 != 0.5).any() or (np.diff(ends) <= 0).any():
            raise InputError("The edges of a histogram of counts must rise, and lie midway between counts.")
        running = np.cumsum([0, *chances])
        self.base = Piecewise(ends, running / running[-1])
        self.own = {"edges": tuple(ends.tolist()), "p": tuple(chances.tolist())}
        self._widths, self._chances = np.diff(ends), chances

    def describe(self) -> str:
        low, high = (f"{end:.0f}" for end in self.support())
        return tr("Histogram of counts from {low} to {high}", low=low, high=high)

    def _logpmf(self, k: Floats) -> Floats:
        return np.log(self._chances / self._widths)[np.searchsorted(self.own["edges"], k) - 1]

    def mean(self) -> float:
        return self.base.mean()

    def var(self) -> float:
        return max(self.base.var() - 1 / 12, 0)


def _nearest(x: Floats) -> Floats:
    """A half goes down, even when rounding has put it a hair above."""
    return np.ceil(x - 0.5 - 1e-11) + 0.0
