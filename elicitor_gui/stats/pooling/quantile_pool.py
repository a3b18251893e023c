"""The quantile pool: each quantile is the weighted mean of the experts' quantiles."""

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Continuous, Floats, finite_sorted
from elicitor_gui.stats.families.mixture import Weighted
from elicitor_gui.stats.numerics import invert

_SCORES = np.r_[-37, -35:-8:3, -8:-4:0.5, -4:4:0.1, 4:8:0.5, 8:38:3, 37]


class QuantilePool(Weighted, Continuous):
    name = "quantile_pool"

    def support(self) -> tuple[float, float]:
        lows, highs = zip(*(part.support() for part in self.parts), strict=True)
        # Rounding in the mean must not carry it past a limit that the parts share.
        return max(self._average(lows), min(lows)), min(self._average(highs), max(highs))

    def _ppf(self, p: Floats) -> Floats:
        return self._average(self._all.each("ppf", p))

    def _isf(self, p: Floats) -> Floats:
        return self._average(self._all.each("isf", p))

    def _score(self, x: Floats) -> Floats:
        return invert(lambda z: self._average(part.at_score(z) for part in self.parts), x, _SCORES)

    def _cdf(self, x: Floats) -> Floats:
        return special.ndtr(self._score(x))

    def _sf(self, x: Floats) -> Floats:
        return special.ndtr(-self._score(x))

    def _logpdf(self, x: Floats) -> Floats:
        z = self._score(x)
        slope = self._average(0 if part.discrete else 1 / part.pdf(part.at_score(z)) for part in self.parts)
        return np.where(np.abs(z) < _SCORES[-1], -np.log(slope), -np.inf)

    def corners(self) -> Floats:
        return self.ppf(finite_sorted(*(part.cdf(part.corners()) for part in self.parts)))

    def mean(self) -> float:
        return self._average(float(part.mean()) for part in self.parts)
