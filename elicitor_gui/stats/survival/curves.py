"""Six survival models, each written so that it passes through a given survival at the target time.

Time `x` is in units of the target time. `h` is -log(survival) there, and `k` is the shape.
`place(h, k)` gives the model's other parameter, `a`. All arguments broadcast.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.numerics import Floats, gauss_nodes


class SurvivalModel(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    flexsurv: ClassVar[str]
    """The name of the distribution in R's flexsurv, whose parameters `usual` gives."""
    reach: ClassVar[float] = 8
    """The largest score of a shape that is considered; 0 if the model has no shape."""

    def shape(self, score: Floats) -> Floats:
        """The shape at a standard normal score of its prior."""
        return np.exp(score)

    def place(self, h: Floats, k: Floats) -> Floats:
        return h

    @abstractmethod
    def log_survival(self, a: Floats, k: Floats, x: Floats) -> Floats: ...

    @abstractmethod
    def log_density(self, a: Floats, k: Floats, x: Floats) -> Floats: ...

    @abstractmethod
    def mean(self, a: Floats, k: Floats) -> Floats: ...

    @abstractmethod
    def usual(self, a: Floats, k: Floats, target: float) -> dict[str, Floats]: ...


class WeibullSurvival(SurvivalModel):
    name, title, flexsurv = "weibull", "Weibull", "weibull"

    def log_survival(self, a: Floats, k: Floats, x: Floats) -> Floats:
        return -a * np.exp(k * np.log(x))

    def log_density(self, a: Floats, k: Floats, x: Floats) -> Floats:
        return np.log(a * k) + (k - 1) * np.log(x) + self.log_survival(a, k, x)

    def mean(self, a: Floats, k: Floats) -> Floats:
        return np.exp(special.gammaln(1 + 1 / k) - np.log(a) / k)

    def usual(self, a: Floats, k: Floats, target: float) -> dict[str, Floats]:
        return {"shape": k, "scale": target * a ** (-1 / k)}


class ExponentialSurvival(WeibullSurvival):
    name, title, flexsurv, reach = "exponential", "Exponential", "exp", 0

    def usual(self, a: Floats, k: Floats, target: float) -> dict[str, Floats]:
        return {"rate": a / target}


class GompertzSurvival(SurvivalModel):
    """`a` is the hazard at time 0."""

    name, title, flexsurv, reach = "gompertz", "Gompertz", "gompertz", 120

    def shape(self, score: Floats) -> Floats:
        return 5 * score

    def place(self, h: Floats, k: Floats) -> Floats:
        return h / special.exprel(k)

    def log_survival(self, a: Floats, k: Floats, x: Floats) -> Floats:
        k = np.where(k == 0, 1e-100, k)
        return -a / k * np.expm1(k * x)

    def log_density(self, a: Floats, k: Floats, x: Floats) -> Floats:
        return np.log(a) + k * x + self.log_survival(a, k, x)

    def mean(self, a: Floats, k: Floats) -> Floats:
        c = a / np.abs(k)
        near_exponential = (1 - 1 / c + 2 / c**2) / a
        return np.select([k < 0, c > 500], [np.inf, near_exponential], np.exp(c) * special.exp1(c) / k)

    def usual(self, a: Floats, k: Floats, target: float) -> dict[str, Floats]:
        return {"shape": k / target, "rate": a / target}


class LogNormalSurvival(SurvivalModel):
    """`a` is the normal score of survival at the target."""

    name, title, flexsurv = "lognormal", "Log-normal", "lnorm"

    def place(self, h: Floats, k: Floats) -> Floats:
        return special.ndtri_exp(-h)

    def log_survival(self, a: Floats, k: Floats, x: Floats) -> Floats:
        return special.log_ndtr(a - k * np.log(x))

    def log_density(self, a: Floats, k: Floats, x: Floats) -> Floats:
        return np.log(k / np.sqrt(2 * np.pi)) - np.log(x) - (a - k * np.log(x)) ** 2 / 2

    def mean(self, a: Floats, k: Floats) -> Floats:
        return np.exp(a / k + 0.5 / k**2)

    def usual(self, a: Floats, k: Floats, target: float) -> dict[str, Floats]:
        return {"meanlog": np.log(target) + a / k, "sdlog": 1 / k}


class LogLogisticSurvival(SurvivalModel):
    """`a` is the log-odds of survival at the target."""

    name, title, flexsurv = "log_logistic", "Log-logistic", "llogis"

    def place(self, h: Floats, k: Floats) -> Floats:
        return -h - np.log(-np.expm1(-h))

    def log_survival(self, a: Floats, k: Floats, x: Floats) -> Floats:
        odds = a - k * np.log(x)
        # Several times faster than `log_expit`, and the same to rounding.
        return np.minimum(odds, 0) - np.log(1 + np.exp(-np.abs(odds)))

    def log_density(self, a: Floats, k: Floats, x: Floats) -> Floats:
        return np.log(k) - a + (k - 1) * np.log(x) + 2 * self.log_survival(a, k, x)

    def mean(self, a: Floats, k: Floats) -> Floats:
        return np.where(k > 1, np.exp(a / k) / np.sinc(1 / k), np.inf)

    def usual(self, a: Floats, k: Floats, target: float) -> dict[str, Floats]:
        return {"shape": k, "scale": target * np.exp(a / k)}


class GammaSurvival(SurvivalModel):
    """`a` is the logarithm of the rate, which at small shapes is too near zero to hold as it is."""

    name, title, flexsurv = "gamma", "Gamma", "gamma"

    def place(self, h: Floats, k: Floats) -> Floats:
        small = (np.log(-np.expm1(-h)) + special.gammaln(k + 1)) / k
        return np.where(small < -40, small, np.log(special.gammainccinv(k, np.exp(-h))))

    def log_survival(self, a: Floats, k: Floats, x: Floats) -> Floats:
        logs = a + np.log(x)
        k, near_zero, z = np.broadcast_arrays(k, k * logs - special.gammaln(k + 1), np.exp(logs))
        # SciPy's upper tail is many times slower than its lower one, so it is kept for where it is needed.
        alive = 1 - np.where(logs < -40, np.exp(near_zero), special.gammainc(k, z))
        far = (alive < 1e-4) & (logs >= -40)
        alive[far] = special.gammaincc(k[far], z[far])
        return np.log(alive)

    def log_density(self, a: Floats, k: Floats, x: Floats) -> Floats:
        return k * a - special.gammaln(k) + (k - 1) * np.log(x) - np.exp(a) * x

    def mean(self, a: Floats, k: Floats) -> Floats:
        return k * np.exp(-a)

    def usual(self, a: Floats, k: Floats, target: float) -> dict[str, Floats]:
        return {"shape": k, "rate": np.exp(a) / target}


SURVIVAL_MODELS: dict[str, SurvivalModel] = {
    model.name: model
    for model in (
        ExponentialSurvival(),
        WeibullSurvival(),
        GompertzSurvival(),
        LogNormalSurvival(),
        LogLogisticSurvival(),
        GammaSurvival(),
    )
}


def survival_model(name: str) -> SurvivalModel:
    if name not in SURVIVAL_MODELS:
        raise InputError(f"There is no survival model {name!r}. Choose from {', '.join(SURVIVAL_MODELS)}.")
    return SURVIVAL_MODELS[name]


class SurvivalCurves:
    """Curves of one model, each through its share at `target`. Every result has a row for each curve."""

    @np.errstate(all="ignore")
    def __init__(self, model: SurvivalModel, target: float, shares: ArrayLike, shapes: ArrayLike) -> None:
        self.model, self.target = model, target
        self.shares, self.shapes = np.atleast_1d(shares).astype(float), np.atleast_1d(shapes).astype(float)
        self._places = model.place(-np.log(self.shares), self.shapes)

    @np.errstate(all="ignore")
    def log_survival(self, times: ArrayLike) -> Floats:
        x = np.atleast_1d(times) / self.target
        return self.model.log_survival(self._places[:, None], self.shapes[:, None], x)

    def survival(self, times: ArrayLike) -> Floats:
        return np.exp(self.log_survival(times))

    @np.errstate(invalid="ignore")
    def dying(self, times: ArrayLike) -> Floats:
        """For those alive at each time, the chance of dying by the next."""
        return np.nan_to_num(-np.expm1(np.diff(self.log_survival(times))), nan=1).clip(0, 1)

    def restricted_mean(self, horizon: float) -> Floats:
        roots, weights = gauss_nodes(np.zeros(()), np.sqrt(np.asarray(horizon, dtype=float)), 32)
        return self.survival(roots**2) @ (2 * roots * weights)

    @np.errstate(all="ignore")
    def mean(self) -> Floats:
        return self.target * self.model.mean(self._places, self.shapes)

    @np.errstate(all="ignore")
    def parameters(self) -> dict[str, Floats]:
        """The model's usual parameters, as R's flexsurv names them."""
        return self.model.usual(self._places, self.shapes, self.target)
