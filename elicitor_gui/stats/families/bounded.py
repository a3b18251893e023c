"""Families between two limits."""

import math

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Continuous, Floats
from elicitor_gui.stats.families.declared import Declared


class Beta(Declared, Continuous):
    """The beta distribution, from 0 to 1.

    Parameters
    ----------
    alpha, beta
        Above zero. The mean is alpha / (alpha + beta).

    Examples
    --------
    >>> Beta(2, 8).mean()
    0.2

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """

    name = "beta"

    def __init__(self, alpha: float, beta: float) -> None:
        self.alpha, self.beta = self._declare("alpha", "beta", alpha=alpha, beta=beta)

    def support(self) -> tuple[float, float]:
        return 0.0, 1.0

    def _logpdf(self, x: Floats) -> Floats:
        kernel = special.xlogy(self.alpha - 1, x) + special.xlog1py(self.beta - 1, -x)
        return kernel - special.betaln(self.alpha, self.beta)

    def _cdf(self, x: Floats) -> Floats:
        return special.betainc(self.alpha, self.beta, x)

    def _sf(self, x: Floats) -> Floats:
        return special.betaincc(self.alpha, self.beta, x)

    def _ppf(self, p: Floats) -> Floats:
        return self._mended(special.betaincinv(self.alpha, self.beta, p), p, 0.0)

    def _isf(self, p: Floats) -> Floats:
        return self._mended(special.betainccinv(self.alpha, self.beta, p), p, 1.0)

    @staticmethod
    def _mended(x: Floats, p: Floats, limit: float) -> Floats:
        """SciPy's inverses give NaN at some levels below about 1e-100, where the limit is as good."""
        return np.where(np.isnan(x) & (p < 1e-30), limit, x)

    def mean(self) -> float:
        return self.alpha / (self.alpha + self.beta)

    def var(self) -> float:
        size = self.alpha + self.beta
        return self.alpha / size * self.beta / size / (size + 1)


class Uniform(Declared, Continuous):
    name = "uniform"

    def __init__(self, lower: float, upper: float) -> None:
        self.lower, self.upper = self._declare(lower=lower, upper=upper)
        self.width = self.upper - self.lower
        if not 0 < self.width < math.inf:
            raise InputError("A uniform distribution's lower limit must be below its upper limit.")

    def support(self) -> tuple[float, float]:
        return self.lower, self.upper

    def _logpdf(self, x: Floats) -> Floats:
        return 0 * x - math.log(self.width)

    def _cdf(self, x: Floats) -> Floats:
        return (x - self.lower) / self.width

    def _sf(self, x: Floats) -> Floats:
        return (self.upper - x) / self.width

    def _ppf(self, p: Floats) -> Floats:
        return self.lower + p * self.width

    def _isf(self, p: Floats) -> Floats:
        return self.upper - p * self.width

    def mean(self) -> float:
        return self.lower + self.width / 2

    def var(self) -> float:
        return self.width * self.width / 12
