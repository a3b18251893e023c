"""The shapes that a likelihood in one parameter takes, and the priors that are conjugate to each."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from scipy import special

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Distribution, Floats, Prior
from elicitor_gui.stats.families import (
    Beta,
    Exponential,
    Gamma,
    InverseGamma,
    LogNormal,
    Normal,
    Shifted,
    StudentT,
    Uniform,
    shifted,
)
from elicitor_gui.stats.improper import Improper
from elicitor_gui.stats.population import InverseChi
from elicitor_gui.stats.updating.mixtures import (
    Betas,
    Conjugate,
    ConjugateMixture,
    Gammas,
    Normals,
    leaves,
    nearest_mixture,
)


class Likelihood(ABC):
    family: ClassVar[Conjugate | None] = None
    """The one whose mixtures measure what a prior is worth."""

    @property
    @abstractmethod
    def domain(self) -> tuple[float, float]: ...

    @property
    @abstractmethod
    def end_powers(self) -> tuple[float, float]:
        """How fast it fades towards each end of the domain: like the distance to a finite end, or like 1/|θ|,
        to this power. Infinite if faster than any power, and negative if it grows."""

    @abstractmethod
    def log(self, theta: Floats) -> Any:
        """Up to a constant, within the domain."""

    @abstractmethod
    def spread(self, levels: Floats) -> Floats:
        """Roughly its quantiles, were it a density. Not finite where it has no peak."""

    def conjugate(self, prior: Prior) -> Distribution | None:
        """The posterior in closed form, if there is one. It must be known to exist."""
        return None

    def exact_mixture(self, prior: Distribution) -> ConjugateMixture | None:
        """The prior in the `family`, if it is a mixture of such priors."""
        weights, parts = zip(*leaves(prior), strict=True)
        members = [member for part in parts if (member := self._member(part))]
        return ConjugateMixture(members, weights) if len(members) == len(parts) else None

    def mixture(self, prior: Distribution) -> ConjugateMixture | None:
        """The prior as a mixture in the `family`, exactly or nearly. None if there is no such family."""
        if (exact := self.exact_mixture(prior)) or self.family is None:
            return exact
        if min(prior.tail_powers()) <= self._moments_needed:
            lacking = "mean" if min(prior.tail_powers()) <= 1 else "finite variance"
            raise Refusal("no_moments", f"This prior has no {lacking}, and so no conjugate mixture.")
        return nearest_mixture(prior, self.family, self._standard)

    def prior_for(self, member: Distribution) -> Distribution:
        """The prior that a member of the `family` stands for."""
        return member

    @property
    def _moments_needed(self) -> float:
        return -1

    def _member(self, prior: Distribution) -> Distribution | None:
        return None

    def _standard(self, theta: Floats) -> Any:
        """What the `family` describes."""
        return theta


@dataclass(frozen=True)
class BetaShaped(Likelihood):
    """p^successes (1 - p)^failures, where p = θ / whole."""

    successes: float
    failures: float
    whole: float = 1

    family = Betas()

    @property
    def domain(self) -> tuple[float, float]:
        return 0.0, self.whole

    @property
    def end_powers(self) -> tuple[float, float]:
        return self.successes, self.failures

    def log(self, theta: Floats) -> Any:
        p = theta / self.whole
        return special.xlogy(self.successes, p) + special.xlog1py(self.failures, -p)

    def spread(self, levels: Floats) -> Floats:
        return self.whole * special.betaincinv(self.successes + 1, self.failures + 1, levels)

    def _shapes(self, prior: Prior) -> tuple[float, float] | None:
        if not isinstance(prior, Improper | Distribution) or prior.support() != self.domain:
            return None
        if isinstance(prior, Improper):
            return prior.lower_power + 1, prior.upper_power + 1
        base = prior.base if isinstance(prior, Shifted) and prior.stretch > 0 else prior
        return (
            (base.alpha, base.beta)
            if isinstance(base, Beta)
            else (1, 1)
            if isinstance(base, Uniform)
            else None
        )

    def conjugate(self, prior: Prior) -> Distribution | None:
        if (shapes := self._shapes(prior)) is None:
            return None
        return shifted(Beta(shapes[0] + self.successes, shapes[1] + self.failures), 0, self.whole)

    def prior_for(self, member: Distribution) -> Distribution:
        return shifted(member, 0, self.whole)

    def _member(self, prior: Distribution) -> Distribution | None:
        return Beta(*shapes) if (shapes := self._shapes(prior)) else None

    def _standard(self, theta: Floats) -> Any:
        return theta / self.whole


# For each power of θ that can have a gamma distribution: θ's distribution, from that gamma's shape and rate.
_FROM_GAMMA: dict[float, Callable[[float, float], Distribution]] = {
    1: Gamma,
    -1: InverseGamma,
    -2: lambda shape, rate: InverseChi(2 * shape, math.sqrt(rate / shape)),
}
# And the way back: the power, the shape and the rate.
_TO_GAMMA: dict[type, Callable[[Any], tuple[float, float, float]]] = {
    Gamma: lambda prior: (1, prior.shape, prior.rate),
    Exponential: lambda prior: (1, 1, prior.rate),
    InverseGamma: lambda prior: (-1, prior.shape, prior.scale),
    InverseChi: lambda prior: (-2, prior.r / 2, prior.r * prior.s**2 / 2),
}


@dataclass(frozen=True)
class GammaShaped(Likelihood):
    """τ^count exp(-rate τ), where τ = θ^power."""

    count: float
    rate: float
    power: float = 1

    family = Gammas()

    @property
    def domain(self) -> tuple[float, float]:
        return 0.0, math.inf

    @property
    def end_powers(self) -> tuple[float, float]:
        slow = self.count * abs(self.power)
        fast = math.inf if self.rate else -slow
        return (slow, fast) if self.power > 0 else (fast, slow)

    def log(self, theta: Floats) -> Any:
        return special.xlogy(self.count * self.power, theta) - self.rate * theta**self.power

    def spread(self, levels: Floats) -> Floats:
        return (special.gammaincinv(self.count + 1, levels) / (self.rate or math.nan)) ** (1 / self.power)

    def _shapes(self, prior: Prior) -> tuple[float, float] | None:
        if isinstance(prior, Improper) and prior.support() == self.domain:
            return (prior.lower_power + 1) / self.power, 0
        if type(prior) in _TO_GAMMA:
            power, shape, rate = _TO_GAMMA[type(prior)](prior)
            return (shape, rate) if power == self.power else None
        return None

    def conjugate(self, prior: Prior) -> Distribution | None:
        if (shapes := self._shapes(prior)) is None:
            return None
        return _FROM_GAMMA[self.power](shapes[0] + self.count, shapes[1] + self.rate)

    @property
    def _moments_needed(self) -> float:
        return self.power

    def _member(self, prior: Distribution) -> Distribution | None:
        return Gamma(*shapes) if (shapes := self._shapes(prior)) else None

    def _standard(self, theta: Floats) -> Any:
        return theta**self.power


class _OfMean(Likelihood):
    family = Normals()

    @property
    def domain(self) -> tuple[float, float]:
        return -math.inf, math.inf

    @property
    def _moments_needed(self) -> float:
        return 2

    def _member(self, prior: Distribution) -> Distribution | None:
        return prior if isinstance(prior, Normal) else None


@dataclass(frozen=True)
class NormalShaped(_OfMean):
    """exp(-precision (θ - centre)² / 2)."""

    centre: float
    precision: float

    @property
    def end_powers(self) -> tuple[float, float]:
        return (math.inf, math.inf) if self.precision else (0, 0)

    def log(self, theta: Floats) -> Any:
        return -self.precision / 2 * (theta - self.centre) ** 2

    def spread(self, levels: Floats) -> Floats:
        return self.centre + special.ndtri(levels) / math.sqrt(self.precision or math.nan)

    def conjugate(self, prior: Prior) -> Distribution | None:
        if prior == Improper():
            return Normal(self.centre, self.precision**-0.5)
        if not isinstance(prior, Normal):
            return None
        precision = self.precision + 1 / prior.var()
        return Normal(
            prior.mean() + (self.centre - prior.mean()) * self.precision / precision, precision**-0.5
        )


class LogNormalShaped(NormalShaped):
    """The same in log θ."""

    @property
    def domain(self) -> tuple[float, float]:
        return 0.0, math.inf

    def log(self, theta: Floats) -> Any:
        return super().log(np.log(theta))

    def spread(self, levels: Floats) -> Floats:
        return np.exp(super().spread(levels))

    def conjugate(self, prior: Prior) -> Distribution | None:
        of_logs = Improper() if prior == Improper(0, math.inf, -1) else self._member(prior)
        posterior = of_logs and super().conjugate(of_logs)
        return self.prior_for(posterior) if posterior else None

    def prior_for(self, member: Distribution) -> Distribution:
        return LogNormal(member.mean(), member.std())

    @property
    def _moments_needed(self) -> float:
        return -1

    def _member(self, prior: Prior) -> Distribution | None:
        return prior.base if isinstance(prior, LogNormal) else None

    def _standard(self, theta: Floats) -> Any:
        return np.log(theta.clip(1e-300, 1e300))


@dataclass(frozen=True)
class StudentShaped(_OfMean):
    """The likelihood of a normal mean, with the unknown sd integrated out under its reference prior."""

    centre: float
    error: float
    df: float

    @property
    def end_powers(self) -> tuple[float, float]:
        return self.df + 1, self.df + 1

    def log(self, theta: Floats) -> Any:
        return -(self.df + 1) / 2 * np.log1p(((theta - self.centre) / self.error) ** 2 / self.df)

    def spread(self, levels: Floats) -> Floats:
        return self.centre + self.error * special.stdtrit(self.df, levels)

    def conjugate(self, prior: Prior) -> Distribution | None:
        return StudentT(self.centre, self.error, self.df) if prior == Improper() else None


@dataclass(frozen=True)
class TrialsShaped(Likelihood):
    """The chance that θ trials, each succeeding with `chance`, give `seen` successes."""

    seen: float
    chance: float

    @property
    def domain(self) -> tuple[float, float]:
        return self.seen, math.inf

    @property
    def end_powers(self) -> tuple[float, float]:
        return 0, math.inf

    def log(self, theta: Floats) -> Any:
        ways = -np.log1p(theta) - special.betaln(theta - self.seen + 1, self.seen + 1)
        return ways + theta * math.log1p(-self.chance)

    def spread(self, levels: Floats) -> Floats:
        middle = (self.seen + 1) * (1 - self.chance) / self.chance
        return self.seen + special.gammaincinv(middle * self.chance, levels) / self.chance
