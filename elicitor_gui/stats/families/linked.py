"""Distributions whose logarithm or log-odds follows another distribution."""

import math

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Continuous, Distribution, Floats
from elicitor_gui.stats.families.curves import QuantileCurve
from elicitor_gui.stats.families.declared import Declared
from elicitor_gui.stats.families.real_line import Normal, StudentT
from elicitor_gui.stats.families.wrappers import Wrapper


class _Linked(Declared, Continuous):
    base: Distribution
    _link: np.ufunc
    _unlink: np.ufunc

    def _cdf(self, x: Floats) -> Floats:
        return self.base.cdf(self._link(x))

    def _sf(self, x: Floats) -> Floats:
        return self.base.sf(self._link(x))

    def _ppf(self, p: Floats) -> Floats:
        return self._unlink(self.base.ppf(p))

    def _isf(self, p: Floats) -> Floats:
        return self._unlink(self.base.isf(p))

    def corners(self) -> Floats:
        return self._unlink(self.base.corners())


class _OnLogs(_Linked):
    _link, _unlink = np.log, np.exp

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def _logpdf(self, x: Floats) -> Floats:
        logs = np.log(x)
        return np.where(x == 0, -np.inf, self.base.logpdf(logs) - logs)


class _OnLogOdds(_Linked):
    _link, _unlink = special.logit, special.expit

    def support(self) -> tuple[float, float]:
        return 0.0, 1.0

    def _logpdf(self, x: Floats) -> Floats:
        density = self.base.logpdf(special.logit(x)) - np.log(x) - np.log1p(-x)
        return np.where((x == 0) | (x == 1), -np.inf, density)


class LogNormal(_OnLogs):
    """A positive quantity whose natural log is normal.

    Parameters
    ----------
    meanlog, sdlog
        The mean and standard deviation of the log.

    Examples
    --------
    >>> LogNormal(0, 1).median()
    1.0

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """

    name = "lognormal"

    def __init__(self, meanlog: float, sdlog: float) -> None:
        self.meanlog, self.sdlog = self._declare("sdlog", meanlog=meanlog, sdlog=sdlog)
        self.base = Normal(meanlog, sdlog)

    def mean(self) -> float:
        with np.errstate(over="ignore"):
            return float(np.exp(self.meanlog + self.sdlog * self.sdlog / 2))

    def var(self) -> float:
        return self.mean() * self.mean() * float(special.expm1(self.sdlog * self.sdlog))


class LogT(_OnLogs):
    """The logarithm follows Student's t. It has no mean."""

    name = "log_t"

    def __init__(self, location: float, scale: float, df: float = 3) -> None:
        self.location, self.scale, self.df = self._declare(
            "scale", "df", location=location, scale=scale, df=df
        )
        self.base = StudentT(location, scale, df)

    def tail_powers(self) -> tuple[float, float]:
        return math.inf, 0


class LogitNormal(_OnLogOdds):
    name = "logit_normal"

    def __init__(self, location: float, scale: float) -> None:
        self.location, self.scale = self._declare("scale", location=location, scale=scale)
        self.base = Normal(location, scale)


class _LinkedCurve(Wrapper):
    def __init__(self, base: QuantileCurve) -> None:
        if not isinstance(base, QuantileCurve):
            raise InputError(f"Only a metalog or an exact curve can be put through {self.name}.")
        self._wrap(base)
        self._declare()
        self.curve = base

    def describe(self) -> str:
        return f"{self.name}({self.base.describe()})"


class Exp(_LinkedCurve, _OnLogs):
    """`exp(base)`: a metalog or exact curve above zero."""

    name = "exp"

    def tail_powers(self) -> tuple[float, float]:
        return math.inf, self.curve.upper_tail_rate()


class Expit(_LinkedCurve, _OnLogOdds):
    """`1 / (1 + exp(-base))`: a metalog or exact curve between 0 and 1."""

    name = "expit"
