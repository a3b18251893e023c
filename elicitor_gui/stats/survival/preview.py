"""Every model's median curve, quickly enough to follow a drag."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.grid import EDGES, MIDDLES, SurvivalGrid, lattice, log_masses

_STRATA = 13
_POINTS = 144
_CENTRAL = slice(_POINTS // 2 - 8, _POINTS // 2 + 8)


@dataclass(frozen=True)
class MedianCurve:
    survival: Floats
    """The pointwise median at the preview's times."""
    restricted_mean: float
    """Its posterior mean."""


class CurvePreview:
    """Holds equally likely curves for each cell, so that an opinion has only to choose among them."""

    def __init__(self, grids: Iterable[SurvivalGrid], times: ArrayLike, horizon: float) -> None:
        grids = list(grids)
        self.times, self.horizon = np.asarray(times, dtype=float), horizon
        self._names = [grid.model.name for grid in grids]
        odds, levels = np.repeat(MIDDLES, _STRATA), np.tile(lattice(_STRATA)[0], len(MIDDLES))
        curves = [grid.curves(odds, levels) for grid in grids]
        self._survival = np.array([one.survival(self.times) for one in curves], dtype=np.float32)
        means = np.array([one.restricted_mean(horizon) for one in curves])
        self._means = means.reshape(len(grids), -1, _STRATA).mean(axis=2)
        self._log_marginals = np.array([grid.log_marginal(MIDDLES) for grid in grids])
        self._levels, of_shape = lattice(_POINTS)
        self._strata = (of_shape * _STRATA).astype(int)

    def __call__(self, opinion: Distribution, seen: bool) -> dict[str, MedianCurve]:
        """By model, for an opinion of the share alive at the target."""
        weights = special.softmax(log_masses(opinion, EDGES) + self._log_marginals * (not seen), axis=1)
        cells = np.array([np.searchsorted(row, self._levels) for row in weights.cumsum(axis=1)])
        chosen = self._survival[np.arange(len(cells))[:, None], cells * _STRATA + self._strata]
        # The mean of the central few glides, where the one in the middle would jump from cell to cell.
        medians = np.sort(chosen, axis=1)[:, _CENTRAL].mean(axis=1, dtype=float)
        means = np.sum(weights * self._means, axis=1).tolist()
        return dict(zip(self._names, map(MedianCurve, medians, means), strict=True))
