"""Adaptive quadrature of a density that is known only by its logarithm, up to a constant.

The range is mapped to the whole line and cut into segments, each holding a Chebyshev series. They are split
until the series' last terms vanish. Every round evaluates all new segments in one vectorised call.
"""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import ArrayLike

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Continuous, Floats, at_levels, elementwise
from elicitor_gui.stats.unbounding import Unbounding

_ORDER = 16
# The end nodes sit just inside the segment: they find a peak that hides next door, but no jump on the edge.
_NODES = -np.cos(np.pi * np.arange(_ORDER + 1) / _ORDER) * (1 - 1e-9)
_TO_SERIES = np.linalg.inv(chebyshev.chebvander(_NODES, _ORDER)).T
_TO_INTEGRAL = chebyshev.chebint(np.eye(_ORDER + 1), lbnd=-1, axis=1)
_WEIGHTS = _TO_SERIES @ _TO_INTEGRAL.sum(axis=1)
_TO_RUNNING = _TO_SERIES @ _TO_INTEGRAL @ chebyshev.chebvander(_NODES, _ORDER + 1).T
_DEGREES = np.arange(_ORDER + 2)
_SPLITS = np.linspace(0, 1, 5)
_OUTWARDS = np.array([1.0, 3, 9, 27, 81])
_MAX_SEGMENTS = 4000
_MAX_ROUNDS = 40
_FAR = 1e100


class Quadrature:
    """The integral of `exp(log_density)` from `lower` to `upper`, and the distribution that it normalises.

    `landmarks` are places near which the density has its mass, or a jump. With `enclosed`, an endless range
    is followed no farther than the outermost landmark.

    Examples
    --------
    >>> round(float(random_effects([[5.1, 4.8, 5.6], [6.9, 7.4], [3.9, 4.4]]).cdf(10)), 2)
    0.17

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """

    def __init__(
        self,
        log_density: Callable[[Floats], Any],
        lower: float,
        upper: float,
        landmarks: ArrayLike,
        tolerance: float = 1e-10,
        enclosed: bool = False,
    ) -> None:
        marks = np.unique(np.asarray(landmarks, dtype=float))
        marks = marks[(marks > lower) & (marks < upper)]
        if not marks.size:
            marks = np.atleast_1d(Unbounding(lower, upper).from_line(0.0))
        centre = float(marks[marks.size // 2])
        scale = float(np.median(np.abs(marks - centre))) or abs(centre) or 1.0
        self._line = Unbounding(lower, upper, centre, scale)
        self._log_density = log_density
        with np.errstate(all="ignore"):
            self._find_ends(scale)
            edges = self._line.to_line(np.clip(marks, *self._reach))
            self._refine(np.unique(self._extended(edges, enclosed)), tolerance)

    def _find_ends(self, scale: float) -> None:
        """Floating point cannot come nearer to a limit than `_reach`. A power law carries on from there."""
        lower, upper = self._line.lower, self._line.upper
        gaps = [min(max(1e-12 * abs(end), scale / _FAR), (upper - lower) / 1e3) for end in (lower, upper)]
        self._reach = np.where(
            self._line.limited, [lower + gaps[0], upper - gaps[1]], [-_FAR * scale, _FAR * scale]
        )
        self._slopes = np.zeros(2)
        probes = self._line.from_line(self._line.to_line(self._reach)[:, None] + [[0, 1], [0, -1]])
        probes = self._line.to_line(probes)
        slopes = (np.diff(self._log_heights(probes)) / np.diff(probes))[:, 0]
        fading = slopes * [1, -1]
        self._slopes = np.where(self._line.limited & (fading > 1e-9) & (fading < 20), slopes, 0.0)

    def _extended(self, edges: Floats, enclosed: bool) -> Floats:
        first, last = np.where(
            enclosed & ~np.array(self._line.limited), edges[[0, -1]], self._line.to_line(self._reach)
        )
        inner = np.concatenate([edges[0] - _OUTWARDS, edges, edges[-1] + _OUTWARDS])
        beyond = [
            end - 30 / slope for end, slope in zip((first, last), self._slopes, strict=True) if slope != 0
        ]
        return np.concatenate([np.clip(inner, first, last), [first, last], beyond])

    def _log_heights(self, u: Floats) -> Floats:
        x = np.clip(self._line.from_line(u), *self._reach)
        heights = self._log_density(x.ravel()).reshape(x.shape) + self._line.log_stretch(x)
        if self._slopes.any():
            nearer_lower = x - self._line.lower < self._line.upper - x
            heights += np.where(nearer_lower, *self._slopes) * (u - self._line.to_line(x))
        return np.where(heights < np.inf, heights, -np.inf)

    def _refine(self, edges: Floats, tolerance: float) -> None:
        starts, widths = edges[:-1], np.diff(edges)
        logs = self._log_heights(_nodes(starts, widths))
        for round_number in range(_MAX_ROUNDS + 1):
            top = logs.max(initial=-np.inf)
            if top == -np.inf:
                raise Refusal("no_mass", "The density is zero wherever it can be computed.")
            heights = np.exp(logs - top)
            masses = heights @ _WEIGHTS * widths / 2
            errors = np.abs(heights @ _TO_SERIES[:, -2:]).sum(axis=1) * widths
            # Large logarithms carry rounding noise, which no amount of splitting removes.
            rough = errors > tolerance * masses.sum() + min(1e-15 * abs(top), 1e-3) * masses
            if not rough.any() or starts.size > _MAX_SEGMENTS or round_number == _MAX_ROUNDS:
                break
            cuts = starts[rough, None] + widths[rough, None] * _SPLITS
            new_starts, new_widths = cuts[:, :-1].ravel(), np.diff(cuts).ravel()
            starts = np.concatenate([starts[~rough], new_starts])
            widths = np.concatenate([widths[~rough], new_widths])
            logs = np.concatenate([logs[~rough], self._log_heights(_nodes(new_starts, new_widths))])
        order = np.argsort(starts)
        total = masses.sum()
        self.log_total = float(top + math.log(total))
        self._starts, self._widths = starts[order], widths[order]
        self._logs = logs[order] - top - math.log(total)
        self._heights = heights[order] * (self._widths / 2 / total)[:, None]
        self._before = np.concatenate([[0.0], np.cumsum(masses[order] / total)])

    @cached_property
    def nodes(self) -> Floats:
        """Increasing values at which a smooth function can be averaged with `weights`."""
        with np.errstate(over="ignore"):
            return np.clip(self._line.from_line(_nodes(self._starts, self._widths)), *self._reach).ravel()

    @cached_property
    def weights(self) -> Floats:
        return (self._heights * _WEIGHTS).ravel()

    @cached_property
    def log_weights(self) -> Floats:
        """The logs of `weights`, exact where the weights themselves underflow."""
        with np.errstate(divide="ignore"):
            return (self._logs + np.log(_WEIGHTS * self._widths[:, None] / 2)).ravel()

    def moment(self, order: int, about: float = 0.0, finite: bool = False) -> float:
        """Infinite or NaN when the integrand has not died away at the farthest nodes, unless it is known to
        be `finite`. What lies beyond them is then left out."""
        with np.errstate(all="ignore"):
            offsets = self.nodes - about
            terms = np.sign(offsets) ** order * np.exp(order * np.log(np.abs(offsets)) + self.log_weights)
            ends = terms[[0, -1]]
            endless = ~np.array(self._line.limited) & (np.abs(ends) > 1e-9 * np.abs(terms).sum())
            return float((ends[endless] * np.inf).sum() if endless.any() and not finite else terms.sum())

    @elementwise
    def cdf(self, x: ArrayLike) -> Any:
        with np.errstate(all="ignore"):
            u = self._line.to_line(np.clip(np.asarray(x, dtype=float), self._line.lower, self._line.upper))
            segment = np.clip(np.searchsorted(self._starts, u) - 1, 0, None)
            position = np.clip(2 * (u - self._starts[segment]) / self._widths[segment] - 1, -1, 1)
        within = (self._series[segment] @ _TO_INTEGRAL * _chebyshev(position)).sum(axis=-1)
        return np.clip(self._before[segment] + within, 0, 1)[()]

    @elementwise
    def ppf(self, p: ArrayLike) -> Any:
        return at_levels(self._quantiles, p, self._line.lower, self._line.upper)

    def _quantiles(self, p: Floats) -> Floats:
        running, places = self._table
        place = np.interp(p, running, places)
        segment = np.minimum(place.astype(int), self._starts.size - 1)
        position = 2 * (place - segment) - 1
        series = self._series[segment]
        integral, wanted = series @ _TO_INTEGRAL, p - self._before[segment]
        for _ in range(4):
            terms = _chebyshev(position)
            step = ((integral * terms).sum(axis=-1) - wanted) / (series * terms[..., :-1]).sum(axis=-1)
            position = np.clip(position - np.where(np.abs(step) < 0.2, step, 0), -1, 1)
        return self._line.from_line(self._starts[segment] + self._widths[segment] * (position + 1) / 2)

    @cached_property
    def _series(self) -> Floats:
        return self._heights @ _TO_SERIES

    @cached_property
    def _table(self) -> tuple[Floats, Floats]:
        """The distribution function at the nodes, and their places: segment number plus fraction."""
        running = np.maximum.accumulate((self._before[:-1, None] + self._heights @ _TO_RUNNING).ravel())
        return running, (np.arange(self._starts.size)[:, None] + (_NODES + 1) / 2).ravel()


class Integrated(Continuous):
    """A continuous distribution whose density is known up to a constant."""

    @abstractmethod
    def log_kernel(self, x: Floats) -> Any:
        """The log density plus any constant, inside the support."""

    @abstractmethod
    def first_edges(self) -> Floats:
        """Roughly where the mass is, and exactly where the density jumps."""

    @cached_property
    def quadrature(self) -> Quadrature:
        return Quadrature(self.log_kernel, *self.support(), self.first_edges())

    def _logpdf(self, x: Floats) -> Floats:
        logs = self.log_kernel(x) - self.quadrature.log_total
        return np.where(np.isnan(logs), -np.inf, logs)

    def _cdf(self, x: Floats) -> Floats:
        return self.quadrature.cdf(x)

    def _sf(self, x: Floats) -> Floats:
        return 1 - self.quadrature.cdf(x)

    def _ppf(self, p: Floats) -> Floats:
        return self.quadrature.ppf(p)

    def _isf(self, p: Floats) -> Floats:
        return self.quadrature.ppf(1 - np.maximum(p, 1e-15))

    def mean(self) -> float:
        return self._moment(1, 0.0)

    def var(self) -> float:
        mean = self.mean()
        return self._moment(2, mean) if math.isfinite(mean) else math.inf

    def _moment(self, order: int, about: float) -> float:
        return self.quadrature.moment(order, about)


def _nodes(starts: Floats, widths: Floats) -> Floats:
    return starts[:, None] + widths[:, None] * (_NODES + 1) / 2


def _chebyshev(position: Floats) -> Floats:
    return np.cos(np.arccos(position)[..., None] * _DEGREES)
