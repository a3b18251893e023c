"""A first look at a distribution on its line: how far it reaches, and the valleys between its peaks."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Distribution, Floats, finite_sorted
from elicitor_gui.stats.families.smooth import Line

VALLEY = 6.0
"""A valley lies this far, in log density, below the lower of the highest points on its two sides."""
_FAINTEST = 20_000
"""How far the log density is followed down a tail: 200 standard deviations of a normal."""
_SCORES = np.r_[-5:-2:1, -2:2.1:0.5, 3:6:1]


class Valley(NamedTuple):
    start: float
    floor: float
    end: float
    rim: float
    """The log density from which its depth is measured."""
    depth: float


class Survey:
    """Places are on the line that the distribution's limits give, and so are densities."""

    def __init__(self, distribution: Distribution) -> None:
        self.distribution, self.line = distribution, Line(*distribution.support())
        lower, upper = distribution.support()
        # Nearer a limit than this, a value has too few digits left.
        near = [max(1e-10 * abs(limit), 1e-280) if math.isfinite(limit) else 0 for limit in (lower, upper)]
        self._range = max(lower + near[0], -1e280), min(upper - near[1], 1e280)
        marks = distribution.landmarks()
        marks = self.places(marks[(lower < marks) & (marks < upper)])
        self.grid = np.interp(np.arange(0, len(marks) - 0.9, 0.25), np.arange(len(marks)), marks)
        self.heights = self.log_density(self.grid)

    def places(self, values: Floats) -> Floats:
        return finite_sorted(self.line.to_line(np.clip(values, *self._range)))

    def log_density(self, places: Floats) -> Floats:
        x = self.line.from_line(places.ravel())
        logs = self.distribution.logpdf(x) + self.line.log_stretch(x)
        return np.where(logs < np.inf, logs, -np.inf).reshape(places.shape)

    def below(self, places: Floats) -> Floats:
        return self.distribution.cdf(self.line.from_line(places.ravel())).reshape(places.shape)

    @cached_property
    def valleys(self) -> list[Valley]:
        rims = np.minimum(
            np.maximum.accumulate(self.heights), np.maximum.accumulate(self.heights[::-1])[::-1]
        )
        found = []
        for before, last in np.flatnonzero(np.diff(self.heights < rims - VALLEY)).reshape(-1, 2):
            places = np.linspace(self.grid[before], self.grid[last + 1], 1001)
            heights = self.log_density(places)
            floor, rim = np.median(places[heights == heights.min()]), rims[last]
            found.append(Valley(places[0], float(floor), places[-1], rim, rim - heights.min()))
        return found

    def outline(self) -> Floats:
        """A few places that span the bulk, the valleys and both tails."""
        bulk = np.interp(special.ndtr(_SCORES), self.below(self.grid), self.grid)
        reach = (np.ptp(bulk) or 1.0) * 0.1 * 2.0 ** np.arange(12)
        ends = self.places(np.array(self._range))[[0, -1]]
        tails = np.clip([self.grid[0] - reach, self.grid[-1] + reach], *ends)
        places = finite_sorted(bulk, self.grid[[0, -1]], tails, [valley[:3] for valley in self.valleys])
        seen = np.flatnonzero(self.log_density(places) > self.heights.max() - _FAINTEST)
        return places[seen[0] : seen[-1] + 1] if len(seen) > 1 else self.grid[[0, -1]]
