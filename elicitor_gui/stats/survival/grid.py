"""What a trial says under one model, for every survival at the target. No opinion enters it."""

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.curves import SurvivalCurves, SurvivalModel
from elicitor_gui.stats.survival.likelihood import SHAPES, TrialLikelihood, shape_window

EDGES = np.linspace(-12, 12, 481)
"""Of the cells, in the log-odds of survival at the target."""
MIDDLES = (EDGES[1:] + EDGES[:-1]) / 2
_WIDTH = EDGES[1] - EDGES[0]
_DROP = 12


class SurvivalGrid:
    """In each cell: the shapes that the data allow, their chances, and the likelihood averaged over them."""

    def __init__(self, likelihood: TrialLikelihood, model: SurvivalModel) -> None:
        self.likelihood, self.model = likelihood, model
        h, coarse = -special.log_expit(MIDDLES), np.r_[0 : len(MIDDLES) : 10, -1]
        found = shape_window(self._height, h[coarse], model.reach, _DROP)
        self._window = np.column_stack([np.interp(MIDDLES, MIDDLES[coarse], end) for end in found.T])
        heights = self._height(h[:, None], self._scores())
        missed = heights[:, [0, -1]].max(axis=1) > heights.max(axis=1) - _DROP / 2
        if model.reach and missed.any():
            self._window[missed] = shape_window(self._height, h[missed], model.reach, _DROP)
            heights[missed] = self._height(h[missed, None], self._scores()[missed])
        chances = np.exp(heights - heights.max(axis=1, keepdims=True))
        spacing = np.ptp(self._window, axis=1) if model.reach else 1
        self._log_marginal = heights.max(axis=1) + np.log(chances.sum(axis=1) * spacing)
        # Draws spread each node's chance evenly around it. Sharpening undoes the variance that this adds.
        chances = (chances - np.diff(chances, 2, prepend=0, append=0) / 24).clip(1e-12)
        self._cumulative = np.r_[0, np.cumsum(chances / chances.sum(axis=1, keepdims=True))]

    def log_marginal(self, odds: Floats) -> Floats:
        """At any log-odds, by a parabola through the three nearest cells."""
        cell = _cell(odds).clip(1, len(MIDDLES) - 2)
        before, here, after = (self._log_marginal[cell + step] for step in (-1, 0, 1))
        u = (odds - MIDDLES[cell]) / _WIDTH
        return here + u * (after - before) / 2 + u * u * (after - 2 * here + before) / 2

    def curves(self, odds: Floats, levels: Floats) -> SurvivalCurves:
        """The curves with these log-odds at the target, and shapes at these levels given that."""
        cell = _cell(odds)
        across = np.interp(cell + levels, self._cumulative, np.arange(len(self._cumulative)) / SHAPES) - cell
        low, high = (np.interp(odds, MIDDLES, end) for end in self._window.T)
        shapes = self.model.shape(low + across * (high - low))
        return SurvivalCurves(self.model, self.likelihood.target, special.expit(odds), shapes)

    def _scores(self) -> Floats:
        return self._window[:, :1] + np.diff(self._window) * (np.arange(SHAPES) + 0.5) / SHAPES

    def _height(self, h: Floats, scores: Floats) -> Floats:
        return self.likelihood(self.model, h, scores) - scores**2 / 2


def log_masses(opinion: Distribution, edges: Floats) -> Floats:
    """The opinion's chance of each cell. The end cells take the tails."""
    shares = special.expit(edges)
    masses = np.diff(np.r_[0, opinion.cdf(shares[1:-1]), 1])
    # Far out, where data in conflict can put all the weight, only the density is accurate.
    faint = np.flatnonzero(masses < 1e-10)
    middles = special.expit((edges[faint] + edges[faint + 1]) / 2)
    with np.errstate(all="ignore"):
        logs = np.log(masses)
        logs[faint] = opinion.logpdf(middles) + np.log(shares[faint + 1] - shares[faint])
    return np.nan_to_num(logs, nan=-np.inf, neginf=-np.inf)


def lattice(size: int) -> tuple[Floats, Floats]:
    """Pairs of levels that cover the unit square evenly."""
    steps = np.arange(size) + 0.5
    return steps / size, steps * (np.sqrt(5) - 1) / 2 % 1


def _cell(odds: Floats) -> np.ndarray:
    return np.searchsorted(EDGES[1:-1], odds)
