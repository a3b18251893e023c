"""The likelihood of a trial's rows, at a cost that does not grow with their number."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.curves import SurvivalModel
from elicitor_gui.stats.survival.rows import checked_rows, checked_time

SHAPES = 25
"""How many shapes are tried at once."""
_MOST_TIMES = 20
_IMPOSSIBLE = -1e30
_ACROSS = np.linspace(0, 1, SHAPES)


class TrialLikelihood:
    def __init__(self, times: ArrayLike, events: ArrayLike, target: float) -> None:
        when, died = checked_rows(times, events)
        self.target = checked_time(target, "target")
        self.patients, self.deaths, self.death_times = len(when), int(died.sum()), len(np.unique(when[died]))
        self.exposure = float(when.sum())
        self._died, self._censored = (_condensed(when[rows] / target) for rows in (died, ~died))

    @np.errstate(all="ignore")
    def __call__(self, model: SurvivalModel, h: Floats, scores: Floats) -> Floats:
        """The log-likelihood at each cumulative hazard at the target, and score of the shape."""
        k = model.shape(scores if model.reach else scores[..., :1])
        a, k = model.place(h, k)[..., None], k[..., None]
        total = model.log_density(a, k, self._died[0]) @ self._died[1]
        total = total + model.log_survival(a, k, self._censored[0]) @ self._censored[1]
        total = np.where(np.isfinite(total), total - self.deaths * np.log(self.target), _IMPOSSIBLE)
        return np.broadcast_to(total, np.broadcast(h, scores).shape)


def shape_window(height: Callable[[Floats, Floats], Floats], h: Floats, reach: float, drop: float) -> Floats:
    """For each `h`, the lowest and highest score at which `height(h, score)` is within `drop` of its top."""
    window, active = np.tile([-reach, reach], (len(h), 1)).astype(float), np.arange(len(h))
    while len(active):
        low, high = window[active].T
        scores = low[:, None] + (high - low)[:, None] * _ACROSS
        heights = height(h[active, None], scores)
        kept = heights >= heights.max(axis=1, keepdims=True) - drop
        first, last = kept.argmax(axis=1) - 1, SHAPES - kept[:, ::-1].argmax(axis=1)
        window[active] = np.take_along_axis(scores, np.c_[first, last].clip(0, SHAPES - 1), axis=1)
        active = active[(last - first < 0.6 * SHAPES) & (high - low > 1e-9)]
    return window


def _condensed(x: Floats) -> tuple[Floats, Floats]:
    """A few times, with weights, over which a smooth function of log time has the same sum as over `x`.

    They are the Gauss rule of the rows themselves, from the Lanczos recurrence (Golub and Welsch 1969).
    """
    logs, counts = np.unique(np.log(x).round(12), return_counts=True)
    if len(logs) <= _MOST_TIMES:
        return np.exp(logs), counts.astype(float)
    basis = np.zeros((_MOST_TIMES, len(logs)))
    basis[0] = np.sqrt(counts / len(x))
    for row in range(1, _MOST_TIMES):
        following = logs * basis[row - 1]
        for _ in range(2):  # Once leaves rounding errors that grow.
            following -= basis @ following @ basis
        basis[row] = following / np.linalg.norm(following)
    nodes, vectors = np.linalg.eigh(basis * logs @ basis.T)
    return np.exp(nodes), len(x) * vectors[0] ** 2
