"""The logarithmic pool: a weighted geometric mean of densities, normalised numerically."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Distribution, Floats, finite_sorted
from elicitor_gui.stats.families.mixture import Weighted
from elicitor_gui.stats.quadrature import Integrated

NO_OVERLAP = "There is no log pool, because no value is possible under every answer."


class LogPool(Weighted, Integrated):
    name = "log_pool"

    def __init__(self, parts: Sequence[Distribution], weights: ArrayLike | None = None) -> None:
        super().__init__(parts, weights)
        if any(part.discrete for part in self.parts):
            raise Refusal("not_continuous", "The log pool needs continuous distributions.")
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
        return self._average(part.logpdf(x) for part in self.parts)

    def first_edges(self) -> Floats:
        marks = finite_sorted(*(part.ppf([1e-9, 0.01, 0.5, 0.99, 1 - 1e-9]) for part in self.parts))
        return finite_sorted(marks[:: len(marks) // 40 + 1], marks[-1:], self.corners())
