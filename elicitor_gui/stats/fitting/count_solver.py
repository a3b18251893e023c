"""Least squares for one count family, in the log or log-odds of its mean and the log of its size."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families.counts import BetaBinomial, Binomial, Counted, NegativeBinomial, Poisson
from elicitor_gui.stats.fitting.count_points import CountChances

_LEAST_SIZE, _MOST_SIZE = math.log(0.01), math.log(10_000)
_FARTHEST_CENTRE = 32.0
_ORIGIN = 10.0
"""MINPACK's steps are relative to the parameters, so they are measured from here rather than from zero."""
_POOR = 0.02
"""A loss above which the search may have stopped at the wrong one of several optima."""


class CountShape(NamedTuple):
    size: int
    bounded: bool
    build: Callable[..., Counted]
    """From the number of trials, the linked mean and, if it has one, the log of the size."""


def _beta_binomial(n: float, odds: float, size: float) -> Counted:
    return BetaBinomial(n, math.exp(size) / (1 + math.exp(-odds)), math.exp(size) / (1 + math.exp(odds)))


POISSON = CountShape(1, False, lambda _, mean: Poisson(math.exp(mean)))
NEGATIVE_BINOMIAL = CountShape(
    2, False, lambda _, mean, size: NegativeBinomial(math.exp(mean), math.exp(size))
)
BINOMIAL = CountShape(1, True, lambda n, odds: Binomial(n, 1 / (1 + math.exp(-odds))))
BETA_BINOMIAL = CountShape(2, True, _beta_binomial)


class CountSearch:
    """The family describes the count less `shift`. Under a hurdle it is unshifted, and taken from 1 up."""

    def __init__(self, shape: CountShape, points: CountChances) -> None:
        self.shape, self.points, self.hurdle = shape, points, points.at_zero is not None
        self.shift = 0.0 if self.hurdle else points.lower
        self.n = points.upper - self.shift
        counts = points.criterion.counts - self.shift
        self._inside = (counts >= 0) & (counts < self.n)
        self._outside = (counts >= self.n).astype(float)
        self._counts = np.concatenate([counts[self._inside], [0.0] * self.hurdle])
        self._weights = points.criterion.weights[:, self._inside]
        self._aims = points.criterion.aims - points.criterion.weights @ self._outside
        self.best: list[float] = []
        self.loss = math.inf

    def solve(self) -> tuple[Counted, Floats]:
        """The family, and its distribution function at the criterion's counts."""
        mean, variance = self._moments()
        with np.errstate(all="ignore"):
            self._descend(self._start(mean, variance), math.sqrt(variance) / mean)
            if self.loss > _POOR:
                self._explore(variance)
            if self.shape.size > 1 and self.best and self.best[1] < _LEAST_SIZE:
                centre, self.loss = self.best[0], math.inf
                self._descend([centre], 1, _LEAST_SIZE)
        if not self.best or self.best[1:] > [_MOST_SIZE]:
            raise InputError("No fit was found.")
        family, chances = self.shape.build(self.n, *self.best), self._outside.copy()
        chances[self._inside] = self._chances(family)
        return family, chances

    def _explore(self, variance: float) -> None:
        """Start again from the most promising of the answers themselves."""
        places = self.points.places
        means = [self._inward(x - self.shift) for x in places[:: len(places) // 8 + 1]]
        starts = [self._start(mean, spread * variance) for mean in means for spread in (0.1, 1, 10)]
        loss = self.loss
        losses = {start: math.hypot(*self._residuals(start)) ** 2 for start in set(map(tuple, starts))}
        start = min(sorted(losses), key=losses.__getitem__)
        if losses[start] < 2 * loss:
            self._descend(start, 0.1)

    def _moments(self) -> tuple[float, float]:
        """Those of the straight line through the points' normal scores."""
        x = np.array(self.points.places) - self.shift
        z = special.ndtri([min(max(p, 0.005), 0.995) for p in self.points.probabilities])
        middle, score = float(x.sum()) / len(x), float(z.sum()) / len(z)
        slope = float((z - score) @ x / ((z - score) @ (z - score) + 1e-12))
        return self._inward(middle - slope * score), max(slope * slope, 0.01)

    def _inward(self, mean: float) -> float:
        return min(max(mean, 0.2), self.n - 0.2)

    def _start(self, mean: float, variance: float) -> list[float]:
        if self.shape.bounded:
            centre, ratio = mean / (self.n - mean), max(variance / (mean * (1 - mean / self.n)), 1.2)
            size = (self.n - ratio) / (ratio - 1)
        else:
            centre, size = mean, mean / max(variance / mean - 1, 0.2)
        return [math.log(centre), math.log(min(max(size, 0.2), 1e5))][: self.shape.size]

    def _chances(self, family: Counted) -> Floats:
        chances = family.at_most(self._counts)
        return (chances[:-1] - chances[-1]) / (1 - chances[-1]) if self.hurdle else chances

    def _residuals(self, at: Sequence[float]) -> Floats:
        at = [
            min(max(at[0], -_FARTHEST_CENTRE), _FARTHEST_CENTRE),
            *[min(max(size, _LEAST_SIZE - 3), _MOST_SIZE + 5) for size in at[1:]],
        ]
        criterion = self.points.criterion
        misses = self._weights.dot(self._chances(self.shape.build(self.n, *at))) - self._aims
        residuals = np.minimum(np.maximum(misses, criterion.least), criterion.most)
        if (loss := float(residuals.dot(residuals))) < self.loss:
            self.best, self.loss = at, loss
        return residuals if math.isfinite(loss) else np.full(len(misses), 1e3)

    def _descend(self, start: Sequence[float], spread: float, *fixed: float) -> None:
        """Levenberg-Marquardt. The mean moves in units of `spread`, so large counts are like small ones."""
        from scipy.optimize import leastsq

        units = min(spread, 1.0), 1.0

        tried: dict[tuple[float, ...], Floats] = {}

        def objective(position: Floats) -> Floats:
            if (at := tuple(position.tolist())) not in tried:
                moves = zip(start, units, at, strict=False)
                tried[at] = self._residuals([*[x + unit * (to - _ORIGIN) for x, unit, to in moves], *fixed])
            return tried[at].copy()

        leastsq(
            objective,
            [_ORIGIN] * len(start),
            full_output=True,
            ftol=1e-8,
            xtol=1e-8,
            maxfev=200,
            epsfcn=1e-14,
            factor=0.7 / _ORIGIN,
            diag=[1] * len(start),
        )
