"""A frozen `scipy.stats` distribution as one of ours. Without a family of ours, it is stored as a curve."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats import families as ours
from elicitor_gui.stats.distribution import Distribution, Floats, Prior, at_levels
from elicitor_gui.stats.families.smooth import Line
from elicitor_gui.stats.families.triangular import Triangular
from elicitor_gui.stats.families.wrappers import between, shifted
from elicitor_gui.stats.spec import Parameters, Spec

MOST_VALUES = 100_000
_LEVELS = special.ndtr(np.linspace(-6, 6, 97))

# By SciPy's name: from its location, scale and shapes.
_PLACED: dict[str, Callable[..., Distribution]] = {
    "norm": ours.Normal,
    "t": lambda at, scale, df: ours.StudentT(at, scale, df) if df < math.inf else ours.Normal(at, scale),
    "cauchy": lambda at, scale: ours.StudentT(at, scale, 1),
    "logistic": ours.Logistic,
    "skewnorm": ours.SkewNormal,
    "uniform": lambda at, scale: ours.Uniform(at, at + scale),
    "triang": lambda at, scale, peak: Triangular(at, at + peak * scale, at + scale),
    "beta": lambda at, scale, a, b: shifted(ours.Beta(a, b), at, scale),
    "halfcauchy": lambda at, scale: ours.Truncated(ours.StudentT(at, scale, 1), at),
    "truncnorm": lambda at, scale, *ends: ours.Truncated(
        ours.Normal(at, scale), *(at + scale * end if math.isfinite(end) else None for end in ends)
    ),
}
# The same for those that start at zero, without the location.
_FROM_ZERO: dict[str, Callable[..., Distribution]] = {
    "gamma": lambda scale, shape: ours.Gamma(shape, 1 / scale),
    "erlang": lambda scale, shape: ours.Gamma(shape, 1 / scale),
    "chi2": lambda scale, df: ours.Gamma(df / 2, 0.5 / scale),
    "expon": lambda scale: ours.Exponential(1 / scale),
    "lognorm": lambda scale, sd: ours.LogNormal(math.log(scale), sd),
    "weibull_min": lambda scale, shape: ours.Weibull(shape, scale),
    "invgamma": lambda scale, shape: ours.InverseGamma(shape, scale),
    "halfnorm": ours.HalfNormal,
}
_COUNTS: dict[str, Callable[..., Distribution]] = {
    "poisson": ours.Poisson,
    "binom": ours.Binomial,
    "bernoulli": lambda p: ours.Binomial(1, p),
    "betabinom": ours.BetaBinomial,
    "nbinom": lambda size, p: ours.NegativeBinomial(size * (1 - p) / p, size),
}


def adopted(frozen: Any) -> Distribution:
    """A discrete one becomes a table of its values, less the last 1e-15 of an endless tail."""
    try:
        valid = np.ndim(median := frozen.median()) == 0 and math.isfinite(median)
    except (TypeError, AttributeError):
        valid = False
    if not valid:
        raise InputError("A scipy.stats distribution needs one valid value for each of its parameters.")
    with suppress(InputError):  # Ours may refuse an extreme that SciPy allows, such as a chance of 0.
        if native := _native(frozen):
            return native
    if not hasattr(frozen, "pmf"):
        return Frozen(frozen)
    first, last = frozen.ppf(1e-15), frozen.isf(1e-15)
    values = np.arange(first, min(last + 1, first + MOST_VALUES))
    if not math.isclose((chances := frozen.pmf(values)).sum(), 1):
        raise InputError(
            f"A discrete distribution must lie on at most {MOST_VALUES:,} whole numbers in a row."
        )
    return ours.Discrete(values, chances)


def _arguments(frozen: Any) -> dict[str, float]:
    """The shapes in SciPy's order, then `loc` and `scale`."""
    shapes = (getattr(frozen, "dist", frozen).shapes or "").replace(",", " ").split()
    names = [*shapes, "loc", "scale"]
    given = dict(zip(names, getattr(frozen, "args", ()), strict=False)) | getattr(frozen, "kwds", {})
    return {name: float(given.get(name, name == "scale")) for name in names}


def _native(frozen: Any) -> Distribution | None:
    family = getattr(frozen, "dist", frozen)
    # Somebody's own subclass may carry any name.
    if not type(family).__module__.startswith("scipy.stats."):
        return None
    *shapes, at, scale = _arguments(frozen).values()
    if family.name in _PLACED:
        return _PLACED[family.name](at, scale, *shapes)
    if family.name in _FROM_ZERO:
        return shifted(_FROM_ZERO[family.name](scale, *shapes), at, 1)
    return _COUNTS[family.name](*shapes) if family.name in _COUNTS and at == 0 else None


class Frozen(Distribution):
    name = "scipy"
    """No target knows it, so model code holds a curve through its quantiles."""

    def __init__(self, frozen: Any) -> None:
        self.frozen = frozen
        self._support = tuple(map(float, frozen.support()))

    @property
    def family(self) -> str:
        return f"scipy.stats.{getattr(self.frozen, 'dist', self.frozen).name}"

    @property
    def parameters(self) -> Parameters:
        return {**_arguments(self.frozen)}

    def spec(self) -> Spec:
        """A smooth curve through its quantiles, within its limits."""
        lower, upper = self.support()
        with np.errstate(all="ignore"):
            places = Line(lower, upper).to_line(self.ppf(_LEVELS))
        knots, kept = np.unique(places, return_index=True)
        knots, levels = knots[np.isfinite(knots)], _LEVELS[kept][np.isfinite(knots)]
        if math.isfinite(upper - lower):
            return between(ours.Expit(ours.Exact(knots, levels)), lower, upper).spec()
        if math.isfinite(upper):
            return shifted(ours.Exp(ours.Exact(-knots[::-1], 1 - levels[::-1])), upper, -1).spec()
        curve = ours.Exact(knots, levels)
        return (shifted(ours.Exp(curve), lower) if math.isfinite(lower) else curve).spec()

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        raise InputError("A scipy.stats distribution is stored as a curve, and never under its own name.")

    def describe(self) -> str:
        return f"{self.family}({', '.join(f'{name}={value:g}' for name, value in self.parameters.items())})"

    def support(self) -> tuple[float, float]:
        return self._support[0], self._support[1]

    def _call(self, method: str, x: ArrayLike) -> Any:
        # Pools search far into the tails, where some of SciPy's formulas overflow harmlessly.
        with np.errstate(all="ignore"):
            return getattr(self.frozen, method)(x)

    def pdf(self, x: ArrayLike) -> Any:
        return self._call("pdf", x)

    def logpdf(self, x: ArrayLike) -> Any:
        return self._call("logpdf", x)

    def cdf(self, x: ArrayLike) -> Any:
        return self._call("cdf", x)

    def sf(self, x: ArrayLike) -> Any:
        return self._call("sf", x)

    def _ppf(self, p: Floats) -> Floats:
        return _mended(self._call("ppf", p), p - 0.5)

    def _isf(self, p: Floats) -> Floats:
        return _mended(self._call("isf", p), 0.5 - p)

    def isf(self, p: ArrayLike) -> Any:
        return at_levels(self._isf, p, *self.support()[::-1])

    def mean(self) -> float:
        return float(self.frozen.mean())

    def var(self) -> float:
        return variance if math.isfinite(variance := float(self.frozen.var())) else math.inf

    def tail_powers(self) -> tuple[float, float]:
        power = 1 if not math.isfinite(self.mean()) else 2 if self.var() == math.inf else math.inf
        left, right = (power if math.isinf(end) else math.inf for end in self._support)
        return left, right


def _mended(quantiles: Floats, side: Floats) -> Floats:
    """In the farthest tails, SciPy can give NaN or the wrong infinity."""
    return np.where(np.isfinite(quantiles), quantiles, np.copysign(np.inf, side))
