"""Families on the whole real line."""

import math
from functools import cache, cached_property
from typing import Any

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Continuous, Floats
from elicitor_gui.stats.families.declared import Declared

LOG_ROOT_2PI = math.log(2 * math.pi) / 2


class LocationScale(Declared, Continuous):
    location: float
    scale: float

    def support(self) -> tuple[float, float]:
        return -math.inf, math.inf

    def _score(self, x: Floats) -> Floats:
        return (x - self.location) / self.scale


class Normal(LocationScale):
    """The normal distribution.

    Parameters
    ----------
    mean, sd
        Its mean and standard deviation.

    Examples
    --------
    >>> round(Normal(10, 2).interval(0.95)[1], 2)
    13.92

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """

    name = "normal"

    def __init__(self, mean: float, sd: float) -> None:
        self.location, self.scale = self._declare("sd", mean=mean, sd=sd)

    def _logpdf(self, x: Floats) -> Floats:
        return -(self._score(x) ** 2) / 2 - (LOG_ROOT_2PI + math.log(self.scale))

    def _cdf(self, x: Floats) -> Floats:
        return special.ndtr(self._score(x))

    def _sf(self, x: Floats) -> Floats:
        return special.ndtr(-self._score(x))

    def _ppf(self, p: Floats) -> Floats:
        return self.location + self.scale * special.ndtri(p)

    def _isf(self, p: Floats) -> Floats:
        return self.location - self.scale * special.ndtri(p)

    def mean(self) -> float:
        return self.location

    def var(self) -> float:
        return self.scale * self.scale


class StudentT(LocationScale):
    """Student's t distribution, moved and scaled.

    Parameters
    ----------
    location, scale
        Its centre and its scale, which is less than its standard deviation.
    df
        The degrees of freedom. The fewer, the heavier the tails.

    Examples
    --------
    >>> StudentT(0, 2, df=4).var()
    8.0

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """

    name = "student_t"

    def __init__(self, location: float, scale: float, df: float = 3) -> None:
        self.location, self.scale, self.df = self._declare(
            "scale", "df", location=location, scale=scale, df=df
        )

    def _logpdf(self, x: Floats) -> Floats:
        constant = special.betaln(0.5, self.df / 2) + math.log(self.df) / 2 + math.log(self.scale)
        return -(self.df + 1) / 2 * np.log1p(self._score(x) ** 2 / self.df) - constant

    def _cdf(self, x: Floats) -> Any:
        return special.stdtr(self.df, self._score(x))

    def _sf(self, x: Floats) -> Any:
        return special.stdtr(self.df, -self._score(x))

    def _ppf(self, p: Floats) -> Floats:
        return self.location + self.scale * self._standard_quantile(p)

    def _isf(self, p: Floats) -> Floats:
        return self.location - self.scale * self._standard_quantile(p)

    def _standard_quantile(self, p: Floats) -> Floats:
        # Where stdtrit overflows in the far left tail, it returns infinity with the wrong sign.
        return np.copysign(special.stdtrit(self.df, p), p - 0.5)

    def tail_powers(self) -> tuple[float, float]:
        return self.df, self.df

    def mean(self) -> float:
        return self.location if self.df > 1 else math.nan

    def var(self) -> float:
        return self.scale * self.scale * self.df / (self.df - 2) if self.df > 2 else math.inf


class Logistic(LocationScale):
    name = "logistic"

    def __init__(self, location: float, scale: float) -> None:
        self.location, self.scale = self._declare("scale", location=location, scale=scale)

    def _logpdf(self, x: Floats) -> Floats:
        distance = np.abs(self._score(x))
        return -distance - 2 * np.log1p(np.exp(-distance)) - math.log(self.scale)

    def _cdf(self, x: Floats) -> Floats:
        return special.expit(self._score(x))

    def _sf(self, x: Floats) -> Floats:
        return special.expit(-self._score(x))

    def _ppf(self, p: Floats) -> Floats:
        return self.location + self.scale * special.logit(p)

    def _isf(self, p: Floats) -> Floats:
        return self.location - self.scale * special.logit(p)

    def mean(self) -> float:
        return self.location

    def var(self) -> float:
        return self.scale * self.scale * math.pi**2 / 3


class SkewNormal(LocationScale):
    """Azzalini's skew normal, with density 2 phi(z) Phi(slant z) / scale."""

    name = "skew_normal"

    def __init__(self, location: float, scale: float, slant: float) -> None:
        self.location, self.scale, self.slant = self._declare(
            "scale", location=location, scale=scale, slant=slant
        )

    def _logpdf(self, x: Floats) -> Floats:
        return _skew_logpdf(self._score(x), self.slant) - math.log(self.scale)

    def _cdf(self, x: Floats) -> Floats:
        return _skew_cdf(self._score(x), self.slant)

    def _sf(self, x: Floats) -> Floats:
        return _skew_cdf(-self._score(x), -self.slant)

    def _ppf(self, p: Floats) -> Floats:
        return self.location + self.scale * _skew_quantile(p, self.slant)

    def _isf(self, p: Floats) -> Floats:
        return self.location - self.scale * _skew_quantile(p, -self.slant)

    def mean(self) -> float:
        return self.location + self.scale * self._standard_mean

    def var(self) -> float:
        return self.scale * self.scale * (1 - self._standard_mean**2)

    @cached_property
    def _standard_mean(self) -> float:
        return math.sqrt(2 / math.pi) * self.slant / math.hypot(1, self.slant)


def _skew_logpdf(z: Floats, slant: float | Floats) -> Floats:
    return math.log(2) - LOG_ROOT_2PI - z * z / 2 + special.log_ndtr(slant * z)


def _skew_cdf(z: Floats, slant: float | Floats) -> Floats:
    p = np.asarray(special.ndtr(z) - 2 * special.owens_t(z, slant))
    # In the light tail that difference cancels, so integrate the nearly exponential density instead.
    light = (slant * z < -3) & (z < 0)
    if light.any():
        start, lean = z[light, None], np.broadcast_to(slant, z.shape)[light, None]
        decay = -start * (1 + lean * lean)
        nodes, weights = _laguerre()
        p[light] = np.exp(_skew_logpdf(start - nodes / decay, lean) + nodes) / decay @ weights
    return p.clip(0, 1)


def _skew_quantile(p: Floats, slant: float) -> Floats:
    """Newton's method on the log of the nearer tail, which is concave, so it converges from any start."""
    side = np.where(p > 0.5, -1.0, 1.0)
    tail, lean = np.minimum(p, 1 - p), side * slant
    light = special.ndtri(tail) / np.hypot(1, lean) + tail * (1 - 1 / np.hypot(1, lean))
    z = np.asarray(np.where(lean > 0, light, special.ndtri(tail / (1 - np.arctan(lean) * 2 / math.pi))))
    for _ in range(60):
        log_cdf = np.log(_skew_cdf(z, lean).clip(5e-324))
        miss = log_cdf - np.log(tail)
        z = np.asarray(z - miss * np.exp(log_cdf - _skew_logpdf(z, lean)))
        if (np.abs(miss) < 1e-7).all():
            break
    return side * z


@cache
def _laguerre() -> tuple[Floats, Floats]:
    return np.polynomial.laguerre.laggauss(20)
