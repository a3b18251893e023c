"""Families above zero."""

import math
from typing import Any

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Continuous, Floats
from elicitor_gui.stats.families.declared import Declared
from elicitor_gui.stats.families.real_line import LOG_ROOT_2PI

VAST_SHAPE = 2e5
"""Above this, SciPy's incomplete gamma function fails in the lower tail, while the normal approximation to
the cube root (Wilson and Hilferty) is right to 1e-7."""


class Gamma(Declared, Continuous):
    """The gamma distribution, from 0 up.

    Parameters
    ----------
    shape, rate
        Above zero. The mean is shape / rate; SciPy's scale is 1 / rate.

    Examples
    --------
    >>> Gamma(3, 2).mean()
    1.5

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """

    name = "gamma"

    def __init__(self, shape: float, rate: float) -> None:
        self.shape, self.rate = self._declare("shape", "rate", shape=shape, rate=rate)
        self._vast = self.shape > VAST_SHAPE

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def _logpdf(self, x: Floats) -> Floats:
        y, power = self.rate * x, self.shape - 1
        if power < 1e4:
            return special.xlogy(power, y) - y + (math.log(self.rate) - special.gammaln(self.shape))
        # For large shapes those terms cancel; Stirling's series about the mode keeps the digits.
        constant = math.log(self.rate) - LOG_ROOT_2PI - math.log(power) / 2 - 1 / (12 * power)
        return power * (np.log(y / power) - (y / power - 1)) + constant

    def _cdf(self, x: Floats) -> Any:
        return special.ndtr(self._score(x)) if self._vast else special.gammainc(self.shape, self.rate * x)

    def _sf(self, x: Floats) -> Any:
        return special.ndtr(-self._score(x)) if self._vast else special.gammaincc(self.shape, self.rate * x)

    def _ppf(self, p: Floats) -> Any:
        return self._value(special.ndtri(p)) if self._vast else special.gammaincinv(self.shape, p) / self.rate

    def _isf(self, p: Floats) -> Any:
        return (
            self._value(-special.ndtri(p)) if self._vast else special.gammainccinv(self.shape, p) / self.rate
        )

    def _score(self, x: Floats) -> Floats:
        return (np.cbrt(x / self.mean()) - 1 + 1 / (9 * self.shape)) * 3 * math.sqrt(self.shape)

    def _value(self, z: Floats) -> Floats:
        return self.mean() * (1 - 1 / (9 * self.shape) + z / (3 * math.sqrt(self.shape))) ** 3

    def mean(self) -> float:
        return self.shape / self.rate

    def var(self) -> float:
        return self.shape / self.rate / self.rate


class Weibull(Declared, Continuous):
    name = "weibull"

    def __init__(self, shape: float, scale: float) -> None:
        self.shape, self.scale = self._declare("shape", "scale", shape=shape, scale=scale)

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def _logpdf(self, x: Floats) -> Floats:
        y = x / self.scale
        return math.log(self.shape) - math.log(self.scale) + special.xlogy(self.shape - 1, y) - y**self.shape

    def _cdf(self, x: Floats) -> Floats:
        return -np.expm1(-((x / self.scale) ** self.shape))

    def _sf(self, x: Floats) -> Floats:
        return np.exp(-((x / self.scale) ** self.shape))

    def _ppf(self, p: Floats) -> Floats:
        return self.scale * (-np.log1p(-p)) ** (1 / self.shape)

    def _isf(self, p: Floats) -> Floats:
        return self.scale * (-np.log(p)) ** (1 / self.shape)

    def mean(self) -> float:
        return self.scale * float(special.gamma(1 + 1 / self.shape))

    def var(self) -> float:
        if self.shape > 1e3:  # The closed form cancels.
            return super().var()
        excess = special.gammaln(1 + 2 / self.shape) - 2 * special.gammaln(1 + 1 / self.shape)
        return self.mean() * self.mean() * float(special.expm1(excess))


class Exponential(Weibull):
    name = "exponential"

    def __init__(self, rate: float) -> None:
        (self.rate,) = self._declare("rate", rate=rate)
        self.shape, self.scale = 1.0, 1 / self.rate


class InverseGamma(Declared, Continuous):
    """The reciprocal of Gamma(shape, rate = `scale`)."""

    name = "inverse_gamma"

    def __init__(self, shape: float, scale: float) -> None:
        self.shape, self.scale = self._declare("shape", "scale", shape=shape, scale=scale)

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def _logpdf(self, x: Floats) -> Any:
        y = np.minimum(self.scale / x, 1e300)
        return (self.shape + 1) * np.log(y) - y - math.log(self.scale) - special.gammaln(self.shape)

    def _cdf(self, x: Floats) -> Any:
        return special.gammaincc(self.shape, self.scale / x)

    def _sf(self, x: Floats) -> Any:
        return special.gammainc(self.shape, self.scale / x)

    def _ppf(self, p: Floats) -> Any:
        return self.scale / special.gammainccinv(self.shape, p)

    def _isf(self, p: Floats) -> Any:
        return self.scale / special.gammaincinv(self.shape, p)

    def tail_powers(self) -> tuple[float, float]:
        return math.inf, self.shape

    def mean(self) -> float:
        return self.scale / (self.shape - 1) if self.shape > 1 else math.inf

    def var(self) -> float:
        return self.mean() ** 2 / (self.shape - 2) if self.shape > 2 else math.inf


class HalfNormal(Declared, Continuous):
    """The size of a normal variable with mean 0 and standard deviation `scale`."""

    name = "half_normal"

    def __init__(self, scale: float) -> None:
        (self.scale,) = self._declare("scale", scale=scale)
        self._unit = self.scale * math.sqrt(2)

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def _logpdf(self, x: Floats) -> Floats:
        return -((x / self._unit) ** 2) - (LOG_ROOT_2PI + math.log(self.scale / 2))

    def _cdf(self, x: Floats) -> Floats:
        return special.erf(x / self._unit)

    def _sf(self, x: Floats) -> Floats:
        return special.erfc(x / self._unit)

    def _ppf(self, p: Floats) -> Floats:
        return self._unit * special.erfinv(p)

    def _isf(self, p: Floats) -> Floats:
        return self._unit * special.erfcinv(p)

    def mean(self) -> float:
        return self._unit / math.sqrt(math.pi)

    def var(self) -> float:
        return self.scale * self.scale * (1 - 2 / math.pi)
