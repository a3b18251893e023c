"""A chance of exactly zero, and a distribution for the value otherwise."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.distribution import Distribution, Floats, at_levels, finite_sorted
from elicitor_gui.stats.families.declared import Declared, number_list
from elicitor_gui.stats.families.mixture import Mixture
from elicitor_gui.stats.families.tabulated import Discrete
from elicitor_gui.stats.families.wrappers import Truncated, Wrapper
from elicitor_gui.stats.spec import Parameters
from elicitor_gui.translation import tr


class Lumped(Declared):
    """Exactly `at` with chance `at_zero`, and otherwise a draw from `base`, which may lie on both sides."""

    name = "lump"

    def __init__(self, base: Distribution, at_zero: float, at: float = 0) -> None:
        self.at_zero, self.at = self._declare(at_zero=at_zero, at=at)
        if not self.at:
            del self.own["at"]
        if not isinstance(base, Distribution) or not 0 < self.at_zero < 1:
            raise InputError("A lump needs a distribution of one quantity, and a chance between 0 and 1.")
        self.base, self.parts = base, (base,)
        self.otherwise = self._otherwise(base)
        self.discrete, self.whole_numbers = base.discrete, base.whole_numbers and self.at.is_integer()

    def _otherwise(self, base: Distribution) -> Distribution:
        return base

    @property
    def family(self) -> str:
        return self.base.family

    @property
    def parameters(self) -> Parameters:
        return self.base.parameters | self.own

    def describe(self) -> str:
        return tr(
            "{value} with chance {chance}, otherwise {family}",
            value=exact_number(self.at),
            chance=percent(self.at_zero),
            family=self.base.describe(),
        )

    def support(self) -> tuple[float, float]:
        low, high = self.otherwise.support()
        return min(low, self.at), max(high, self.at)

    def lumps(self) -> dict[float, float]:
        found = {x: (1 - self.at_zero) * chance for x, chance in self.otherwise.lumps().items()}
        return found | {self.at: self.at_zero + found.get(self.at, 0)}

    def pdf(self, x: ArrayLike) -> Any:
        return self._mixed(self.otherwise.pdf(x), (np.asarray(x) == self.at) & self.discrete)

    def logpdf(self, x: ArrayLike) -> Any:
        logs = math.log1p(-self.at_zero) + self.otherwise.logpdf(x)
        lump = np.where((np.asarray(x) == self.at) & self.discrete, math.log(self.at_zero), -np.inf)
        return np.logaddexp(logs, lump)

    def cdf(self, x: ArrayLike) -> Any:
        return self._mixed(self.otherwise.cdf(x), np.asarray(x) >= self.at)

    def sf(self, x: ArrayLike) -> Any:
        return self._mixed(self.otherwise.sf(x), np.asarray(x) < self.at)

    def _mixed(self, otherwise: Any, zero: Any) -> Any:
        return (1 - self.at_zero) * otherwise + self.at_zero * zero

    def _ppf(self, p: Floats) -> Floats:
        return self._around_zero(p, self.otherwise.ppf, float(self.otherwise.chance_below(self.at)))

    def _isf(self, p: Floats) -> Floats:
        return self._around_zero(p, self.otherwise.isf, float(self.otherwise.sf(self.at)))

    def _around_zero(self, p: Floats, quantile: Any, share_before: float) -> Floats:
        rest = 1 - self.at_zero
        before = rest * share_before
        x = quantile(np.clip(np.where(p < before, p, p - self.at_zero) / rest, 0, 1))
        return np.where((p >= before) & (p <= (before + self.at_zero) * (1 + 1e-14)), self.at, x)

    def isf(self, p: ArrayLike) -> Any:
        return at_levels(self._isf, p, *self.support()[::-1])

    def mean(self) -> float:
        return (1 - self.at_zero) * self.otherwise.mean() + self.at_zero * self.at

    def var(self) -> float:
        if not math.isfinite(gap := self.otherwise.mean() - self.at):
            return math.inf
        return (1 - self.at_zero) * (self.otherwise.var() + self.at_zero * gap * gap)

    def tail_powers(self) -> tuple[float, float]:
        return self.otherwise.tail_powers()

    def corners(self) -> Floats:
        return finite_sorted([self.at], self.otherwise.corners(), self.otherwise.support())


class Hurdle(Lumped):
    """Zero with chance `at_zero`, and otherwise the count `base`, given that it is at least 1."""

    name = "hurdle"

    def _otherwise(self, base: Distribution) -> Distribution:
        if self.at or not base.whole_numbers:
            raise InputError("A hurdle needs a distribution of counts.")
        return Truncated(base, lower=1)

    def describe(self) -> str:
        return tr(
            "0 with chance {chance}, otherwise {family} from 1 up",
            chance=percent(self.at_zero),
            family=self.base.describe(),
        )

    @property
    def extra_zero(self) -> float | None:
        """The extra zero of the zero-inflated family that equals this, or None if it has too few zeros."""
        extra = (self.at_zero - float(self.base.cdf(0))) / float(self.base.sf(0))
        return extra if extra >= 0 else None


def without_lump(distribution: Distribution) -> Distribution | None:
    """What is left once its lump is ruled out, of a pool too. None if nothing is."""
    if distribution.discrete and not np.ptp(distribution.support()):
        return None
    if not distribution.lumps():
        return distribution
    if isinstance(distribution, Lumped):
        return distribution.otherwise
    if distribution.whole_numbers and distribution.support()[0] == 0:
        return Truncated(distribution, lower=1)
    if isinstance(distribution, Mixture):
        pairs = zip(distribution.parts, distribution.weights, strict=True)
        kept = [
            (rest, w * (1 - sum(part.lumps().values()))) for part, w in pairs if (rest := without_lump(part))
        ]
        return Mixture([rest for rest, _ in kept], [weight for _, weight in kept]) if kept else None
    if isinstance(distribution, Wrapper) and (rest := without_lump(distribution.base)):
        wrap: Any = type(distribution)
        return wrap(rest, **distribution.own)
    return distribution


def checked_lump(at_zero: float) -> float:
    (chance,) = number_list([at_zero], "chances of zero").tolist()
    if not 0 <= chance <= 1:
        raise Refusal(
            "bad_input",
            tr("A probability must lie between 0 and 1, not {value}.", value=exact_number(chance)),
        )
    return chance


def with_lump(distribution: Distribution, at_zero: float, at: float = 0) -> Distribution:
    """See `stats.lumps.with_lump`."""
    at_zero = checked_lump(at_zero)
    if at_zero == 1:
        return Discrete([at], [1])
    if at:
        return Lumped(distribution, at_zero, at) if at_zero else distribution
    if (
        isinstance(distribution, Truncated)
        and distribution.whole_numbers
        and distribution.own == {"lower": 1}
    ):
        distribution = distribution.base if distribution.base.support()[0] == 0 else distribution
    if distribution.whole_numbers and distribution.support()[0] == 0:
        return Hurdle(distribution, at_zero) if at_zero else Truncated(distribution, lower=1)
    return Lumped(distribution, at_zero) if at_zero else distribution
