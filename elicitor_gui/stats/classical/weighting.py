"""The choices that define a decision maker."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import listed


@dataclass(frozen=True)
class Scheme:
    """A kind of weights."""

    title: str
    earned: bool = False
    """Whether weights come from the scores. Only then does a cut-off apply."""
    by_question: bool = False
    """Whether information counts question by question rather than as a mean."""
    given: bool = False
    """Whether the user supplies the weights."""


SCHEMES = {
    "equal": Scheme("Equal weights"),
    "global": Scheme("Global weights", earned=True),
    "item": Scheme("Item weights", earned=True, by_question=True),
    "user": Scheme("User weights", given=True),
}

Cutoff = float | Literal["best"]


@dataclass(frozen=True)
class Weighting:
    weights: str = "global"
    cutoff: Cutoff = "best"
    """Experts whose calibration is below it get no weight."""
    overshoot: float = 0.1
    """The share of its length by which each question's range is widened at each end."""
    power: float = 1.0
    """The share of the calibration questions that the calibration test counts."""
    user: tuple[float, ...] = ()
    """One weight for each expert, for user weights."""

    def __post_init__(self) -> None:
        if self.weights not in SCHEMES:
            raise InputError(f"Weights must be {listed(SCHEMES, 'or')}, not {self.weights!r}.")
        if self.cutoff != "best" and not _within(self.cutoff, 0, 1):
            raise InputError(f"The cut-off must be 'best' or a number from 0 to 1, not {self.cutoff!r}.")
        if not _within(self.overshoot, 0.001, 100):
            raise InputError(f"The overshoot must be from 0.001 to 100 (0.1 is 10%), not {self.overshoot!r}.")
        if not _within(self.power, 0, 1) or self.power == 0:
            raise InputError(f"The power must be above 0 and at most 1, not {self.power!r}.")
        if not all(_within(weight, 0, 1e100) for weight in self.user):
            raise InputError("User weights must be numbers, and none can be negative.")
        if self.scheme.given and not math.fsum(self.user) > 0:
            raise InputError("User weights need at least one expert with a weight above zero.")

    @property
    def scheme(self) -> Scheme:
        return SCHEMES[self.weights]

    def fixed(self, experts: int) -> NDArray[np.float64]:
        """The weights that owe nothing to scores: the user's, or else equal ones."""
        if self.scheme.given and len(self.user) != experts:
            raise InputError(f"Give one user weight for each of the {experts} experts.")
        return np.array(self.user, dtype=float) if self.scheme.given else np.ones(experts)


def _within(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and low <= float(value) <= high
