"""What survival would be if the risk of dying stayed as it was late in the trial (SHELF's scenario test)."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import Refusal
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import counted
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import LogNormal
from elicitor_gui.stats.numerics import Floats, invert
from elicitor_gui.stats.updating.mixtures import score_nodes

_LEVELS = np.array([0.025, 0.5, 0.975])
_FEW_DEATHS = 5


@dataclass(frozen=True)
class HazardWindow:
    """The deaths and the time at risk after `start`, up to and including `end`."""

    start: float
    end: float
    survival: float
    """The Kaplan-Meier estimate at `start`."""
    variance: float
    """Of its logarithm."""
    deaths: int
    exposure: float


class ConstantHazard:
    """Survival at `target` under the window's death `rate`: an `estimate`, and 95% and middle `quantiles`."""

    def __init__(self, window: HazardWindow, target: float) -> None:
        span = f"from {window.start:g} to {window.end:g}"
        if not 0 <= window.start < window.end:
            raise Refusal("invalid_window", f"The time {span} must start at 0 or later, and end after that.")
        if not target > window.start:
            raise Refusal("target_too_early", f"The target time must be later than {window.start:g}.")
        if not window.deaths:
            raise Refusal("no_events", f"Nobody died {span}, so that time gives no risk of dying.")
        self.window, self.target, self.rate = window, target, window.deaths / window.exposure
        self.estimate = float(self.curve(target))
        self.quantiles: Floats = np.exp(self._log_quantiles())
        few = f"The risk of dying {span} rests on only {counted(window.deaths, 'death')}."
        self.notes: Notes = (Note("few_events", few),) if window.deaths < _FEW_DEATHS else ()

    def curve(self, times: ArrayLike) -> Any:
        """The estimate at times from the window's start on."""
        return self.window.survival * np.exp(-self.rate * (np.asarray(times) - self.window.start))

    def outside(self, opinion: Distribution) -> tuple[float, float]:
        """The chances that an opinion of the share alive gives to less, and to more, than the interval."""
        return float(opinion.cdf(self.quantiles[0])), float(opinion.sf(self.quantiles[-1]))

    def _log_quantiles(self) -> Floats:
        window = self.window
        fall = LogNormal(math.log(self.rate * (self.target - window.start)), window.deaths**-0.5)
        centre, sd = math.log(window.survival), math.sqrt(window.variance)
        if not sd:
            return centre - fall.isf(_LEVELS)
        falls, weights = score_nodes(fall)

        def cdf(logs: Floats) -> Floats:
            at_start = np.minimum(logs[:, None] + falls, 0)
            return special.ndtr((at_start - centre) / sd) @ weights / special.ndtr(-centre / sd)

        return invert(cdf, _LEVELS, np.r_[centre - 9 * sd - falls[-1], centre - falls[::-10], 0])


def implied_hazard(shares: ArrayLike, target: float, since: float, alive_then: float) -> Any:
    """The steady death rate that leads from `alive_then` at the time `since` to each share at `target`.

    It is negative for a share that is higher than `alive_then`.
    """
    if not target > since:
        raise Refusal("target_too_early", f"The target time must be later than {since:g}.")
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.log(alive_then / np.asarray(shares, dtype=float)) / (target - since)
