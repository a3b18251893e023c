"""Many priors updated at once on one fixed grid: good to about three digits, and quick enough for a drag."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from elicitor_gui.stats.distribution import Distribution, Floats, finite_sorted
from elicitor_gui.stats.families import Piecewise
from elicitor_gui.stats.spec import Spec
from elicitor_gui.stats.updating.likelihoods import Likelihood
from elicitor_gui.stats.updating.single import Limits, overlap

_LEVELS = ndtr(np.linspace(-5, 5, 21)).astype(float)
_CELLS = 1500


class Sweep:
    def __init__(
        self, priors: Sequence[Distribution], likelihoods: Sequence[Likelihood], limits: Limits
    ) -> None:
        """The grid is fine wherever a prior, or one of these likelihoods, has its bulk."""
        with np.errstate(all="ignore"):
            own = finite_sorted((), *(prior.ppf(_LEVELS) for prior in priors[:40]))
            bulks = (likelihood.spread(_LEVELS) for likelihood in likelihoods)
            marks = finite_sorted(own[:: own.size // 80 + 1], own[-1:], *bulks)
            marks = np.unique(marks.clip(*overlap(limits, likelihoods[0].domain)))
            steps = np.linspace(0, marks.size - 1, (marks.size - 1) * (_CELLS // marks.size) + 1)
            self._edges = np.interp(steps, np.arange(marks.size), marks)
            self._middles = (self._edges[1:] + self._edges[:-1]) / 2
            self._logs = np.array([self._log_masses(prior) for prior in priors]).reshape(len(priors), -1)

    def _log_masses(self, prior: Distribution) -> Floats:
        """Differences of the distribution function catch poles and jumps, but lose the far tails."""
        masses = np.diff(prior.cdf(self._edges))
        return np.where(
            masses > 1e-9, np.log(masses), prior.logpdf(self._middles) + np.log(np.diff(self._edges))
        )

    def posteriors(self, likelihood: Likelihood) -> list[Distribution | None]:
        """None where the grid holds none of a posterior."""
        with np.errstate(all="ignore"):
            logs = self._logs + likelihood.log(self._middles)
            # Holding negligible cells above underflow keeps the arithmetic fast.
            masses = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -60))
            masses /= masses.sum(axis=1, keepdims=True)
        running = np.pad(masses.cumsum(axis=1), [(0, 0), (1, 0)])
        pairs = zip(running, (masses @ self._middles).tolist(), strict=True)
        return [_Gridded(self._edges, cdf, mean) if cdf[-1] > 0 else None for cdf, mean in pairs]


class _Gridded(Distribution):
    """A `Piecewise` without its checks, which would cost more than the whole sweep."""

    # Comparing by value would run those checks.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(self, edges: Floats, running: Floats, mean: float) -> None:
        self._edges, self._running, self._mean = edges, running, mean

    def support(self) -> tuple[float, float]:
        return float(self._edges[0]), float(self._edges[-1])

    def cdf(self, x: ArrayLike) -> Any:
        return np.interp(np.asarray(x, dtype=float), self._edges, self._running)

    def ppf(self, p: ArrayLike) -> Any:
        return np.interp(np.asarray(p, dtype=float), self._running, self._edges)

    def mean(self) -> float:
        return self._mean

    def pdf(self, x: ArrayLike) -> Any:
        return Piecewise(self._edges, self._running).pdf(x)

    def describe(self) -> str:
        return "Preview of a posterior"

    def spec(self) -> Spec:
        return Piecewise(self._edges, self._running).spec()
