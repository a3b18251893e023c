"""Each model fitted to the trial alone, and how far an opinion is from that."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.curves import SurvivalModel
from elicitor_gui.stats.survival.likelihood import TrialLikelihood, shape_window

CONFLICT = 3.84
"""The 95% point of chi-squared with one degree of freedom."""


@dataclass(frozen=True)
class OpinionGap:
    level: float
    """The chance that the opinion gives to survival below the fitted one."""
    gap: float
    """Twice the fall in profile log-likelihood from the fit to the opinion's central 95% interval."""

    @property
    def conflict(self) -> bool:
        return self.gap > CONFLICT


class TrialFit:
    """The maximum-likelihood `share` alive at the target, and `shape`."""

    def __init__(self, likelihood: TrialLikelihood, model: SurvivalModel) -> None:
        from scipy import optimize

        if likelihood.death_times < 2:
            raise Refusal("too_few_events", "A fit to the data alone needs deaths at two different times.")
        self.model, self._height = model, partial(likelihood, model)

        def loss(point: Floats) -> float:
            log_h, score = point.clip([-700, -model.reach], [700, model.reach])[:, None]
            return -self._height(np.exp(log_h), score).item()

        best = np.array([math.log(likelihood.deaths * likelihood.target / likelihood.exposure), 0])
        if model.reach:
            options = {"initial_simplex": best + 0.2 * np.eye(3, 2), "xatol": 1e-6, "maxfev": 2000}
            best = optimize.minimize(loss, best, method="Nelder-Mead", options=options).x  # type: ignore
        self.share, self.log_likelihood = math.exp(-math.exp(min(best[0], 700))), -loss(best)
        self.shape = float(model.shape(best[1].clip(-model.reach, model.reach))) if model.reach else None
        self.aic = 2 * (2 if model.reach else 1) - 2 * self.log_likelihood

    def against(self, opinion: Distribution) -> OpinionGap:
        level = float(opinion.cdf(self.share))
        nearest = np.clip([self.share], *opinion.interval(0.95))
        if nearest[0] == self.share:
            return OpinionGap(level, 0)
        h = -np.log(nearest.clip(1e-300, 1 - 1e-16))
        score = shape_window(self._height, h, self.model.reach, drop=1e-6).mean(axis=1)
        return OpinionGap(level, max(0, 2 * (self.log_likelihood - self._height(h, score).item())))
