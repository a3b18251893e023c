"""A change of variable from any range to the whole line, where densities are smooth and fade at both ends."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import expit


@dataclass(frozen=True)
class Unbounding:
    """Log-odds between two limits, the log of the distance from one, or asinh about `centre` with none.

    The limits may be arrays, if all of one side's are finite or all infinite.
    """

    lower: Any
    upper: Any
    centre: float = 0.0
    scale: float = 1.0

    @cached_property
    def limited(self) -> tuple[bool, bool]:
        return bool(np.isfinite(self.lower).all()), bool(np.isfinite(self.upper).all())

    def to_line(self, x: Any) -> Any:
        below, above = self.limited
        if not (below or above):
            return np.arcsinh((x - self.centre) / self.scale)
        return (np.log(x - self.lower) if below else 0) - (np.log(self.upper - x) if above else 0)

    def from_line(self, u: Any) -> Any:
        below, above = self.limited
        if below and above:
            # Measuring from the nearer limit keeps the digits that a limit of zero allows.
            gap = (self.upper - self.lower) * expit(-np.abs(u))
            return np.where(u < 0, self.lower + gap, self.upper - gap)
        if below or above:
            return self.lower + np.exp(u) if below else self.upper - np.exp(-u)
        return self.centre + self.scale * np.sinh(u)

    def log_stretch(self, x: Any) -> Any:
        """The log of dx/du at `x`."""
        below, above = self.limited
        if below and above:
            return np.log((x - self.lower) / (self.upper - self.lower) * (self.upper - x))
        if below or above:
            return np.log(x - self.lower if below else self.upper - x)
        return np.log(np.hypot(x - self.centre, self.scale))
