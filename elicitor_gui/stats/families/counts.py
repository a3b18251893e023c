"""Families on the whole numbers."""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution, Floats, at_levels, elementwise
from elicitor_gui.stats.families.declared import Declared

_MOST_SUMMED = 3000
_STEPS = np.arange(-4, 4.01, 0.125)


class Counted(Distribution):
    """A distribution on whole numbers, given by formulas that need to hold only for those in its support."""

    discrete = True
    whole_numbers = True

    @abstractmethod
    def _logpmf(self, k: Floats) -> Floats: ...

    @abstractmethod
    def at_most(self, k: Floats) -> Floats:
        """`cdf` without its checks: for whole numbers from the least possible to one below the greatest."""

    @abstractmethod
    def _above(self, k: Floats) -> Floats: ...

    @elementwise
    def logpdf(self, x: ArrayLike) -> Any:
        x, (lower, upper) = np.asarray(x, dtype=float), self.support()
        possible = (x >= lower) & (x <= upper) & (x == np.floor(x)) & np.isfinite(x)
        logs = np.full(x.shape, -np.inf)
        with np.errstate(all="ignore"):
            logs[possible] = self._logpmf(x[possible])
        return logs[()]

    @elementwise
    def pdf(self, x: ArrayLike) -> Any:
        return np.exp(self.logpdf(x))

    @elementwise
    def cdf(self, x: ArrayLike) -> Any:
        return self._within(self.at_most, x, 0.0, 1.0)

    @elementwise
    def sf(self, x: ArrayLike) -> Any:
        return self._within(self._above, x, 1.0, 0.0)

    @elementwise
    def isf(self, p: ArrayLike) -> Any:
        return at_levels(self._isf, p, *self.support()[::-1])

    def _within(self, formula: Callable[[Floats], Floats], x: ArrayLike, below: float, above: float) -> Any:
        k, (lower, upper) = np.floor(np.asarray(x, dtype=float)), self.support()
        chances = np.where(k >= upper, above, np.where(np.isnan(k), np.nan, below))
        inside = (k >= lower) & (k < upper) & np.isfinite(k)
        with np.errstate(all="ignore"):
            chances[inside] = formula(k[inside])
        return chances[()]


class Poisson(Declared, Counted):
    """The number of events that happen independently at a known rate.

    Parameters
    ----------
    mean
        Above zero. It is also the variance.

    Examples
    --------
    >>> Poisson(3.8).ppf([0.25, 0.5, 0.75]).tolist()
    [2.0, 4.0, 5.0]

    References
    ----------
    Johnson, Kemp and Kotz (2005), Univariate Discrete Distributions.
    """

    name = "poisson"

    def __init__(self, mean: float) -> None:
        (self.mu,) = self._declare("mean", mean=mean)

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def _logpmf(self, k: Floats) -> Floats:
        return special.xlogy(k, self.mu) - self.mu - special.gammaln(k + 1)

    def at_most(self, k: Floats) -> Floats:
        return special.gammaincc(k + 1, self.mu).astype(float)

    def _above(self, k: Floats) -> Floats:
        return special.gammainc(k + 1, self.mu).astype(float)

    def mean(self) -> float:
        return self.mu

    def var(self) -> float:
        return self.mu


class NegativeBinomial(Declared, Counted):
    """A Poisson count whose rate is uncertain, with a gamma distribution.

    Parameters
    ----------
    mean
        Above zero.
    size
        The gamma's shape. The variance is ``mean + mean**2 / size``.

    Examples
    --------
    >>> NegativeBinomial(mean=6, size=2).var()
    24.0

    References
    ----------
    Johnson, Kemp and Kotz (2005), Univariate Discrete Distributions.
    """

    name = "negative_binomial"

    def __init__(self, mean: float, size: float) -> None:
        self.mu, self.size = self._declare("mean", "size", mean=mean, size=size)

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def _logpmf(self, k: Floats) -> Floats:
        ways = -special.betaln(self.size, k + 1) - np.log(k + self.size)
        return ways - self.size * math.log1p(self.mu / self.size) - k * math.log1p(self.size / self.mu)

    def at_most(self, k: Floats) -> Floats:
        return special.betainc(self.size, k + 1, self.size / (self.size + self.mu))

    def _above(self, k: Floats) -> Floats:
        # The complement keeps more digits of a vast mean, but is several times slower.
        if self.mu > 1e7 * self.size:
            return special.betaincc(self.size, k + 1, self.size / (self.size + self.mu))
        return special.betainc(k + 1, self.size, self.mu / (self.size + self.mu))

    def mean(self) -> float:
        return self.mu

    def var(self) -> float:
        return self.mu + self.mu * self.mu / self.size


class Binomial(Declared, Counted):
    """The number of successes in independent trials with a known chance.

    Parameters
    ----------
    n
        The number of trials.
    p
        The chance of success in each, strictly between 0 and 1.

    Examples
    --------
    >>> Binomial(n=20, p=0.3).median()
    6.0

    References
    ----------
    Johnson, Kemp and Kotz (2005), Univariate Discrete Distributions.
    """

    name = "binomial"

    def __init__(self, n: float, p: float) -> None:
        self.n, self.p = self._declare("n", "p", n=n, p=p)
        if not self.n.is_integer() or self.p >= 1:
            raise InputError("A binomial distribution needs a whole number of trials, and p below 1.")

    def support(self) -> tuple[float, float]:
        return 0.0, self.n

    def _logpmf(self, k: Floats) -> Floats:
        return _log_ways(self.n, k) + k * math.log(self.p) + (self.n - k) * math.log1p(-self.p)

    def at_most(self, k: Floats) -> Floats:
        # The complement keeps more digits of very many trials, but is several times slower.
        if self.n <= _MOST_SUMMED:
            return special.betainc(self.n - k, k + 1, 1 - self.p).astype(float)
        return special.betaincc(k + 1, self.n - k, self.p).astype(float)

    def _above(self, k: Floats) -> Floats:
        return special.betainc(k + 1, self.n - k, self.p).astype(float)

    def mean(self) -> float:
        return self.n * self.p

    def var(self) -> float:
        return self.n * self.p * (1 - self.p)


class BetaBinomial(Declared, Counted):
    """A binomial count whose chance of success is uncertain, with a beta distribution.

    Parameters
    ----------
    n
        The number of trials.
    alpha, beta
        The beta's parameters, both above zero.

    Examples
    --------
    >>> BetaBinomial(n=20, alpha=2, beta=3).mean()
    8.0

    References
    ----------
    Johnson, Kemp and Kotz (2005), Univariate Discrete Distributions.
    """

    name = "beta_binomial"

    def __init__(self, n: float, alpha: float, beta: float) -> None:
        self.n, self.alpha, self.beta = self._declare("n", "alpha", "beta", n=n, alpha=alpha, beta=beta)
        if not self.n.is_integer():
            raise InputError("A beta-binomial distribution needs a whole number of trials.")

    def support(self) -> tuple[float, float]:
        return 0.0, self.n

    def _logpmf(self, k: Floats) -> Floats:
        after = special.betaln(k + self.alpha, self.n - k + self.beta)
        return _log_ways(self.n, k) + after - special.betaln(self.alpha, self.beta)

    @cached_property
    def _chances(self) -> Floats:
        """Of every count, from the ratios of neighbours."""
        k, logs = np.arange(self.n), np.zeros(int(self.n) + 1)
        ratios = (self.n - k) * (k + self.alpha) / ((k + 1) * (self.n - 1 - k + self.beta))
        np.log(ratios).cumsum(out=logs[1:])
        heights = np.exp(logs - logs.max())
        return heights / heights.sum()

    def at_most(self, k: Floats) -> Floats:
        if self.n > _MOST_SUMMED:
            return _beta_below_beta(self.alpha, self.beta, k + 1, self.n - k)
        return np.minimum(self._chances.cumsum()[k.astype(int)], 1)

    def _above(self, k: Floats) -> Floats:
        if self.n > _MOST_SUMMED:
            return _beta_below_beta(k + 1, self.n - k, self.alpha, self.beta)
        return np.minimum(self._chances[::-1].cumsum()[(self.n - 1 - k).astype(int)], 1)

    def mean(self) -> float:
        return self.n * self.alpha / (self.alpha + self.beta)

    def var(self) -> float:
        size = self.alpha + self.beta
        return self.mean() * self.beta / size * (size + self.n) / (size + 1)


def _log_ways(n: float, k: Floats) -> Floats:
    return -special.betaln(k + 1, n - k + 1) - math.log1p(n)


def _beta_below_beta(*shapes: float | Floats) -> Floats:
    """P(Beta(a, b) < Beta(c, d)), by the trapezium rule over the log-odds of the narrower one.

    At most k of n trials succeed when their chance is below the (k + 1)th of n uniform draws.
    """
    a, b, c, d = (shape[:, None] for shape in np.broadcast_arrays(*shapes))
    # The first is below the second just when 1 - second is below 1 - first.
    a, b, c, d = np.where(1 / a + 1 / b < 1 / c + 1 / d, (d, c, b, a), (a, b, c, d))
    odds = np.log(c / d) + 1.3 * np.sqrt(1 / c + 1 / d) * np.sinh(_STEPS)
    logs = c * special.log_expit(odds) + d * special.log_expit(-odds)
    weights = np.cosh(_STEPS) * np.exp(logs - logs.max(axis=1, keepdims=True))
    high = odds > 0
    tails = special.betainc(np.where(high, b, a), np.where(high, a, b), special.expit(-np.abs(odds)))
    return np.average(np.where(high, 1 - tails, tails), axis=1, weights=weights)
