"""Changes of scale. A density gains the factor |dθ/dφ|, so flat on one scale is not flat on another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, logit


@dataclass(frozen=True)
class Rescaling:
    """φ as a function of a model's own parameter θ."""

    label: str
    forward: Callable[[Any], Any]
    backward: Callable[[Any], Any]
    slope: Callable[[Any], Any]
    """|dφ/dθ| at θ, which is also the density in θ of the prior that is flat in φ."""

    def density(self, of_theta: Callable[[Any], Any], phi: Any) -> Any:
        """The density at `phi` of the prior whose density in θ is `of_theta`."""
        theta = self.backward(np.asarray(phi, dtype=float))
        return of_theta(theta) / self.slope(theta)


def unchanged(label: str) -> Rescaling:
    return Rescaling(label, np.positive, np.positive, np.ones_like)


def power(label: str, exponent: float) -> Rescaling:
    return Rescaling(
        label,
        lambda theta: theta**exponent,
        lambda phi: phi ** (1 / exponent),
        lambda theta: abs(exponent) * theta ** (exponent - 1),
    )


def logarithm(label: str) -> Rescaling:
    return Rescaling(label, np.log, np.exp, np.reciprocal)


LOG_ODDS = Rescaling("log-odds", logit, expit, lambda p: 1 / (p * (1 - p)))
PROBABILITY_SCALES = (unchanged("p"), LOG_ODDS)


def positive_scales(symbol: str) -> tuple[Rescaling, ...]:
    return unchanged(symbol), power(f"1/{symbol}", -1.0), logarithm(f"log {symbol}")


def spread_scales(own_power: float) -> tuple[Rescaling, ...]:
    """The scales of a normal spread, for a parameter that is the sd to `own_power`; its own comes first."""
    powers = {1.0: "sd", 2.0: "variance", -2.0: "precision"}
    own = powers.pop(own_power)
    others = (power(label, exponent / own_power) for exponent, label in powers.items())
    return unchanged(own), *others, logarithm(f"log {own}")
