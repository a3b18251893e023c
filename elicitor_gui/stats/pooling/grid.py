"""Distributions tabulated once, so that any pool of them can be drawn again at once when a weight moves."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Distribution, Floats, finite_sorted
from elicitor_gui.stats.families import Mixture, Piecewise

_SCORES = np.r_[-8:-4:0.5, -4:4:0.04, 4:8.1:0.5]
_OWN_VALUES, _EVERY_COUNT = 1200, 4000


class PoolGrid:
    """Each method takes rows of weights that sum to 1, and gives each pool's distribution function at `x`.

    The results are good to about 0.001 in probability: enough to draw, never what is stored or exported.
    """

    def __init__(self, parts: Sequence[Distribution], include: Floats) -> None:
        """`x` holds the values in `include`, and enough of each part's own quantiles to follow it."""
        self.parts = parts
        self.whole_numbers = all(part.whole_numbers for part in parts)
        self._lumps = finite_sorted([at for part in parts for at in part.lumps()])
        self.quantiles = np.array([part.at_score(_SCORES) for part in parts]).clip(-1e150, 1e150)
        every = max(1, self.quantiles.size // _OWN_VALUES) | 1
        ends = [part.support() for part in parts]
        own = finite_sorted(self.quantiles.ravel()[::every], self.quantiles[:, [0, -1]], ends)
        if self.whole_numbers:
            own = np.r_[own[0] - 1 : min(own[0] + _EVERY_COUNT, own[-1]), own]
        self._tabulate(finite_sorted(include, own, self._lumps, np.nextafter(self._lumps, -np.inf)))
        # The log pool can be narrow, and lie where no part has much mass of its own.
        rough = self.log(np.full((1, len(parts)), 1 / len(parts)))
        # So can the quantile pool, when one part is far from the rest.
        middle = self.values_at(rough, special.ndtr(_SCORES[::2])), self.quantiles.mean(axis=0)[::2]
        self._tabulate(finite_sorted(self.x, *middle))

    def places(self, values: Floats) -> Floats:
        """What stands for these values in `x`."""
        return np.floor(values) if self.whole_numbers else values

    def _tabulate(self, x: Floats) -> None:
        x = np.unique(self.places(x))
        self.x, self.cdfs = x, np.array([part.cdf(x) for part in self.parts])
        middles, masses = x[:-1] / 2 + x[1:] / 2, np.diff(self.cdfs)
        middles = np.ceil(middles) if self.whole_numbers else middles
        logs = np.log(masses.clip(1e-9))
        # A difference is exact however sharp the density, but in the far tails it has no digits left.
        for part, row, faint in zip(self.parts, logs, masses < 1e-9, strict=True):
            row[faint] = part.logpdf(middles[faint]) + np.log(np.diff(x)[faint])
        # A finite stand-in for log 0 lets a weight of zero cancel it.
        self._log_masses = np.nan_to_num(logs, nan=-1e300, posinf=-1e300, neginf=-1e300).clip(-1e300)

    def linear(self, weights: Floats) -> Floats:
        return weights @ self.cdfs

    def log(self, weights: Floats) -> Floats:
        """A row is NaN where the supports do not overlap."""
        logs = weights @ self._log_masses
        peaks = logs.max(axis=1, keepdims=True)
        running = np.cumsum(np.exp((logs - peaks).clip(-700)), axis=1)
        cdfs = np.hstack([np.zeros_like(peaks), running / running[:, -1:]])
        return np.where(peaks > -1e200, cdfs, np.nan)

    def quantile(self, weights: Floats) -> Floats:
        scores = np.array([np.interp(self.x, row, _SCORES) for row in weights @ self.quantiles])
        return special.ndtr(scores + 0 * weights[:, :1])

    def values_at(self, cdfs: Floats, levels: Sequence[float] | Floats) -> Floats:
        """The quantiles of each row."""
        values = np.array([np.interp(levels, row, self.x) for row in cdfs])
        if self.whole_numbers:
            values = np.ceil(values - 1e-9) + 0.0
        for at in self._lumps:
            values[values == np.nextafter(at, -np.inf)] = at
        return np.where(np.isnan(cdfs[:, -1:]), np.nan, values)


OnGrid = Callable[[PoolGrid, Floats], Floats]


def sketch(pooled: Distribution) -> Distribution:
    """A stand-in that is quick to draw again and again, however many parts the pool has."""
    scores = np.r_[-5:5.001:0.025]
    if not isinstance(pooled, Mixture):
        return Piecewise(np.maximum.accumulate(pooled.at_score(scores)), [0, *special.ndtr(scores[1:-1]), 1])
    # Inverting a mixture is slow. Its parts' quantiles show roughly where its own lie, and that is enough.
    rough = finite_sorted(*(part.at_score(scores[::10]) for part in pooled.parts))
    x = finite_sorted(np.interp(scores, special.ndtri(pooled.cdf(rough).clip(1e-15, 1 - 1e-15)), rough))
    return Piecewise(x, [0, *np.maximum.accumulate(pooled.cdf(x[1:-1])), 1])


def leaving_each_out(weights: Floats, count: int | None = None) -> Floats:
    """The weights, and then a row without each of the first `count` parts. A row with no weight is NaN."""
    rows = np.vstack([weights, weights * (1 - np.eye(len(weights))[:count])])
    totals = rows.sum(axis=1, keepdims=True)
    return rows / np.where(totals > 0, totals, np.nan)
