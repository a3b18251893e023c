"""Priors with infinite total mass. They can be updated and stored, but have no quantiles and no draws."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.spec import Parameters, Spec


class ImproperPrior(Prior):
    def marginals(self) -> dict[str, Distribution]:
        return {}

    def __repr__(self) -> str:
        return self.describe()


@dataclass(frozen=True, repr=False)
class Improper(ImproperPrior):
    """A density proportional to (x - lower)^lower_power (upper - x)^upper_power."""

    lower: float = -math.inf
    upper: float = math.inf
    lower_power: float = 0.0
    upper_power: float = 0.0

    def __post_init__(self) -> None:
        if not self.lower < self.upper:
            raise InputError("An improper prior's lower limit must be below its upper limit.")
        if (self.lower_power and math.isinf(self.lower)) or (self.upper_power and math.isinf(self.upper)):
            raise InputError("An improper prior can have a power only at a finite limit.")

    def support(self) -> tuple[float, float]:
        return self.lower, self.upper

    def logpdf(self, x: ArrayLike) -> Any:
        """The log density, up to a constant."""
        x = np.asarray(x, dtype=float)
        logs = xlogy(self.lower_power, x - self.lower) + xlogy(self.upper_power, self.upper - x)
        return np.where((x < self.lower) | (x > self.upper), -np.inf, logs)[()]

    def pdf(self, x: ArrayLike) -> Any:
        return np.exp(self.logpdf(x))

    @property
    def parameters(self) -> Parameters:
        """With those of the beta or gamma that it is a limit of: Haldane's prior is Beta(0, 0)."""
        stored = self.spec().parameters
        if math.isinf(self.lower):
            return stored
        if math.isinf(self.upper):
            return {"shape": self.lower_power + 1.0, "rate": 0.0, **stored}
        return {"alpha": self.lower_power + 1.0, "beta": self.upper_power + 1.0, **stored}

    def spec(self) -> Spec:
        parameters: Parameters = {}
        if math.isfinite(self.lower):
            parameters |= {"lower": self.lower, "lower_power": self.lower_power}
        if math.isfinite(self.upper):
            parameters |= {"upper": self.upper, "upper_power": self.upper_power}
        return Spec(family="improper", parameters=parameters)

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        return cls(**single_numbers(spec, optional=("lower", "upper", "lower_power", "upper_power")))

    def formula(self, symbol: str = "x") -> str:
        """Such as ``p^(-1) (1 - p)^(-1/2)``."""
        sign = "-" if self.lower > 0 else "+"
        above = f"({symbol} {sign} {exact_number(abs(self.lower))})" if self.lower else symbol
        below = f"({exact_number(self.upper)} - {symbol})"
        factors = ((above, self.lower_power), (below, self.upper_power))
        return " ".join(raised(base, exponent) for base, exponent in factors if exponent) or "1"

    def describe(self) -> str:
        limits = ", ".join(exact_number(limit).replace("inf", "∞") for limit in self.support())
        return f"Improper: density ∝ {self.formula()} on ({limits})"


@dataclass(frozen=True, repr=False)
class ImproperPopulation(ImproperPrior):
    """For a normal mean and variance: a density proportional to variance^variance_power."""

    variance_power: float

    def spec(self) -> Spec:
        return Spec(family="improper_population", parameters={"variance_power": self.variance_power})

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        return cls(**single_numbers(spec, required=("variance_power",)))

    def describe(self) -> str:
        return f"Improper: density ∝ {raised('variance', self.variance_power)} in (mean, variance)"


@dataclass(frozen=True, repr=False)
class ImproperShares(ImproperPrior):
    """Haldane's prior for shares of a whole: the Dirichlet with every parameter zero."""

    labels: tuple[str, ...]

    def __post_init__(self) -> None:
        if len(set(self.labels)) != len(self.labels) or len(self.labels) < 2:
            raise InputError("Shares of a whole need at least two parts, with different names.")

    @property
    def parameters(self) -> Parameters:
        return {"alpha": (0.0,) * len(self.labels)}

    def spec(self) -> Spec:
        return Spec(family="improper_shares", labels=self.labels)

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        return cls(spec.labels)

    def describe(self) -> str:
        return f"Improper: density ∝ 1/(product of the {len(self.labels)} shares)"


def raised(base: str, exponent: float) -> str:
    """`base` to a power, written as a fraction where it is a simple one."""
    if exponent in (0, 1):
        return base if exponent else "1"
    simple = (4 * float(exponent)).is_integer()
    return f"{base}^({Fraction(exponent) if simple else exact_number(exponent)})"


def single_numbers(
    spec: Spec, required: Sequence[str] = (), optional: Sequence[str] = ()
) -> dict[str, float]:
    """A stored prior's parameters, checked to be single numbers with the expected names."""
    numbers = {name: value for name, value in spec.parameters.items() if isinstance(value, float)}
    if len(numbers) < len(spec.parameters) or not set(required) <= set(numbers) <= {*required, *optional}:
        raise InputError(f"The stored '{spec.family}' prior has the wrong parameters.")
    return numbers
