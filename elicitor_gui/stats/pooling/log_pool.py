"""The logarithmic pool: a weighted geometric mean of densities, normalised numerically."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Distribution, Floats, finite_sorted, whole_runs
from elicitor_gui.stats.families.mixture import Weighted
from elicitor_gui.stats.families.rounded import Histogram, RoundedCurve
from elicitor_gui.stats.quadrature import Integrated

NO_OVERLAP = "There is no log pool, because no value is possible under every answer."
_UNLIKE = "The log pool needs distributions that are all continuous, or all of counts."


class LogPool(Weighted, Integrated):
    name = "log_pool"

    def __init__(self, parts: Sequence[Distribution], weights: ArrayLike | None = None) -> None:
        super().__init__(parts, weights)
        if any(part.has_atoms for part in self.parts):
            raise Refusal("not_continuous", _UNLIKE)
        lows, highs = zip(*(part.support() for part in self.parts), strict=True)
        self.lower, self.upper = max(lows), min(highs)
        try:
            overlap = self.lower < self.upper and self.quadrature
        except Refusal:
            overlap = False
        if not overlap:
            raise Refusal("no_overlap", NO_OVERLAP)

    def support(self) -> tuple[float, float]:
        return self.lower, self.upper

    def corners(self) -> Floats:
        return super().corners().clip(self.lower, self.upper)

    def tail_powers(self) -> tuple[float, float]:
        left, right = self.weights @ np.array([part.tail_powers() for part in self.parts])
        return float(left), float(right)

    def log_kernel(self, x: Floats) -> Floats:
        return self._average(self._all.each("logpdf", x))

    def first_edges(self) -> Floats:
        marks = finite_sorted(*self._all.each("ppf", [1e-9, 0.01, 0.5, 0.99, 1 - 1e-9]))
        return finite_sorted(marks[:: len(marks) // 40 + 1], marks[-1:], self.corners())


class CountLogPool(Weighted, RoundedCurve):
    """The weighted geometric mean of each count's chances, normalised. It is worked out as a histogram."""

    name = "count_log_pool"

    def __init__(self, parts: Sequence[Distribution], weights: ArrayLike | None = None) -> None:
        super().__init__(parts, weights)
        if not all(part.whole_numbers for part in self.parts):
            raise Refusal("not_continuous", _UNLIKE)
        lows, highs = zip(*(part.support() for part in self.parts), strict=True)
        first = max(*lows, min(part.ppf(1e-15) for part in self.parts))
        last = min(*highs, max(part.isf(1e-15) for part in self.parts))
        if first > last:
            raise Refusal("no_overlap", NO_OVERLAP)
        # The second pass looks more closely at where the first found the pool to lie.
        for _ in range(2):
            edges = np.r_[first - 1, whole_runs(first, last)] + 0.5
            middles = np.round((edges[:-1] + edges[1:]) / 2)
            logs = self._average(part.logpdf(middles) for part in self.parts) + np.log(np.diff(edges))
            if logs.max() == -np.inf:
                raise Refusal("no_overlap", NO_OVERLAP)
            held = np.flatnonzero(logs > logs.max() - 60)
            first, last = edges[max(held[0] - 1, 0)] + 0.5, edges[min(held[-1] + 2, len(logs))] - 0.5
        self._table = Histogram(edges, np.exp(logs - logs.max()))
        self.base = self._table.base

    @property
    def family(self) -> str:
        return LogPool.name

    def lumps(self) -> dict[float, float]:
        return {at: chance for part in self.parts for at in part.lumps() if (chance := float(self.pdf(at)))}

    def _logpmf(self, k: Floats) -> Floats:
        return self._table.logpdf(k)

    def mean(self) -> float:
        return self._table.mean()

    def var(self) -> float:
        return self._table.var()
