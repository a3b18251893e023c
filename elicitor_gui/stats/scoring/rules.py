"""Scoring rules as rewards (higher is better), and what each pays an honest forecaster."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.scoring.reasoning import require_probabilities
from elicitor_gui.translation import translatable


@dataclass(frozen=True)
class Rule:
    """A reward for forecasting an event."""

    title: str
    reward: Callable[[Floats], Floats]
    """The reward, from the probability that was given to what happened."""
    proper: bool = True
    """Whether stating one's belief is the only way to the greatest expected reward."""

    def expected(self, belief: float, report: ArrayLike) -> Any:
        """The reward to expect for stating `report` (one or many) while believing `belief`."""
        stated = np.asarray(report, dtype=float)
        require_probabilities(belief, stated.min(), stated.max())
        # An outcome believed impossible costs nothing, even where its reward is minus infinity.
        outcomes = ((belief, stated), (1 - belief, 1 - stated))
        return sum(chance * self.reward(given) for chance, given in outcomes if chance > 0)

    def best_report(self, belief: float) -> float:
        require_probabilities(belief)
        return belief if self.proper or belief == 0.5 else float(belief > 0.5)


RULES = {
    "linear": Rule(translatable("Linear"), lambda given: given, proper=False),
    "brier": Rule(translatable("Brier"), lambda given: 1 - (1 - given) ** 2),
    "log": Rule(translatable("Logarithmic"), lambda given: special.xlogy(1, given)),
    "spherical": Rule(translatable("Spherical"), lambda given: given / np.hypot(given, 1 - given)),
}


@dataclass(frozen=True)
class QuantileRule:
    """A reward for estimating a quantity: minus `under` for each unit too low, `over` for each too high."""

    under: float
    over: float

    def __post_init__(self) -> None:
        if not (0 < self.under < math.inf and 0 < self.over < math.inf):
            raise Refusal("bad_input", "Both penalties must be positive, or there is no finite best report.")

    @property
    def level(self) -> float:
        """The quantile that it pays best to report."""
        return self.under / (self.under + self.over)

    def expected(self, mean: float, sd: float, report: ArrayLike) -> Any:
        """The reward to expect for `report` (one or many) while believing Normal(mean, sd)."""
        z = (np.asarray(report, dtype=float) - mean) / sd
        density = np.exp(-z * z / 2) / math.sqrt(2 * math.pi)
        return -sd * (self.under + self.over) * (density + z * (special.ndtr(z) - self.level))

    def best_report(self, mean: float, sd: float) -> float:
        return mean + sd * float(special.ndtri(self.level))
