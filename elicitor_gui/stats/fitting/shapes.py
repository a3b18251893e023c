"""Each parametric family as the solver sees it: a curve with a centre and a spread on the linked scale.

The formulas work on plain floats, because a fit has so few points that numpy's overhead would dominate.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import erfc, exp, expm1, log, sqrt, tanh

from scipy.special import cython_special as scalar
from scipy.special import erfinv

from elicitor_gui.stats import families
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families.positive import VAST_SHAPE

ROOT_2 = sqrt(2)
MOST_SLANT = 50.0

Pair = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    cdf: Callable[..., list[float]]
    """From linked values, centre, spread and any further parameter, to probabilities."""
    score: Callable[[float], float]
    """Roughly how many spreads above the centre a level lies. Starting points are lines in it."""
    build: Callable[..., Distribution]
    """From centre, spread and any further parameter, to the family on its standard support."""
    size: int = 2
    """How many parameters are fitted. With one, the spread is 1."""
    through: Callable[[Pair, Pair], Pair] | None = None
    """From two linked values and their levels to the exact centre and spread, for a family whose wide
    members are too skewed for a line in `score` to come near."""


def _normal_cdf(line: list[float], centre: float, spread: float) -> list[float]:
    spread *= ROOT_2
    return [0.5 * erfc((centre - t) / spread) for t in line]


def _logistic_cdf(line: list[float], centre: float, spread: float) -> list[float]:
    return [0.5 + 0.5 * tanh(0.5 * (t - centre) / spread) for t in line]


def _t_cdf(df: float, line: list[float], centre: float, spread: float) -> list[float]:
    return [scalar.stdtr(df, (t - centre) / spread) for t in line]


def _weibull_cdf(line: list[float], centre: float, spread: float) -> list[float]:
    return [-expm1(-exp(z)) if (z := (t - centre) / spread) < 9 else 1.0 for t in line]


def _weibull_score(p: float) -> float:
    return log(-math.log1p(-p))


def _shape_for(precision: float) -> float:
    """About the gamma shape whose logarithm has this precision."""
    return precision / 2 + sqrt(precision * (precision / 4 + 1))


def gamma_parameters(centre: float, spread: float) -> tuple[float, float]:
    """The shape and rate that give the logarithm this mean and about this standard deviation."""
    shape = _shape_for(1 / (spread * spread))
    return shape, exp(scalar.psi(shape)) * exp(-centre)


def _gamma_cdf(line: list[float], centre: float, spread: float) -> list[float]:
    shape, rate = gamma_parameters(centre, spread)
    if shape > VAST_SHAPE:
        roots = [expm1((t - centre - 0.5 / shape) / 3) for t in line]
        return _normal_cdf(roots, -1 / (9 * shape), 1 / (3 * sqrt(shape)))
    return [scalar.gammainc(shape, rate * exp(t)) for t in line]


def _gamma_through(line: Pair, levels: Pair) -> Pair:
    from scipy.optimize import brentq

    def quantiles(log_spread: float) -> list[float]:
        shape, rate = gamma_parameters(0, exp(log_spread))
        return [log(max(scalar.gammaincinv(shape, p), 1e-300) / rate) for p in levels]

    log_spread = brentq(lambda at: math.dist(*zip(quantiles(at))) - (line[1] - line[0]), -5, 5)
    return line[1] - quantiles(log_spread)[1], exp(log_spread)


def _inverse_gamma_through(line: Pair, levels: Pair) -> Pair:
    centre, spread = _gamma_through((-line[1], -line[0]), (1 - levels[1], 1 - levels[0]))
    return -centre, spread


def _inverse_gamma_cdf(line: list[float], centre: float, spread: float) -> list[float]:
    return [1 - p for p in _gamma_cdf([-t for t in line], -centre, spread)]


def _half_normal_cdf(line: list[float], centre: float, _: float) -> list[float]:
    return [math.erf(exp(min(t - centre, 9)) / ROOT_2) for t in line]


def beta_parameters(centre: float, spread: float) -> tuple[float, float]:
    """Shapes that give the log-odds about this mean and standard deviation."""
    odds, precision = exp(centre), 1 / (spread * spread)
    return _shape_for((1 + odds) * precision), _shape_for((1 + 1 / odds) * precision)


def _beta_cdf(line: list[float], centre: float, spread: float) -> list[float]:
    alpha, beta = beta_parameters(centre, spread)
    return [scalar.betainc(alpha, beta, 1 / (1 + exp(-t))) for t in line]


def _beta_through(line: Pair, levels: Pair) -> Pair:
    from elicitor_gui.stats.elicitation.beta_priors import beta_two_quantiles

    found = beta_two_quantiles([scalar.expit(t) for t in line], levels)
    first, second = (shape * shape / (shape + 1) for shape in (found.alpha, found.beta))
    return log(first / second), sqrt(1 / first + 1 / second)


def _skew_parameters(centre: float, spread: float, lean: float) -> tuple[float, float, float]:
    """Location, scale and slant from the mean, the standard deviation and a measure of skewness.

    In the usual parameters a slant near zero only moves the curve, which stalls a solver.
    """
    largest = sqrt(2 / math.pi) * MOST_SLANT / math.hypot(1, MOST_SLANT)
    offset = largest * math.cbrt(math.sin(lean))
    scale = spread / sqrt(1 - offset * offset)
    return centre - scale * offset, scale, offset / sqrt(2 / math.pi - offset * offset)


def _skew_cdf(line: list[float], centre: float, spread: float, lean: float) -> list[float]:
    location, scale, slant = _skew_parameters(centre, spread, lean)
    return [0.5 * erfc(-(z := (t - location) / scale) / ROOT_2) - 2 * scalar.owens_t(z, slant) for t in line]


NORMAL = Shape(_normal_cdf, scalar.ndtri, families.Normal)
LOGNORMAL = Shape(_normal_cdf, scalar.ndtri, families.LogNormal)
LOGIT_NORMAL = Shape(_normal_cdf, scalar.ndtri, families.LogitNormal)
LOGISTIC = Shape(_logistic_cdf, scalar.logit, families.Logistic)
SKEW_NORMAL = Shape(_skew_cdf, scalar.ndtri, lambda *at: families.SkewNormal(*_skew_parameters(*at)), size=3)
EXPONENTIAL = Shape(
    _weibull_cdf, _weibull_score, lambda centre, _: families.Exponential(exp(-centre)), size=1
)
WEIBULL = Shape(
    _weibull_cdf, _weibull_score, lambda centre, spread: families.Weibull(1 / spread, exp(centre))
)
GAMMA = Shape(_gamma_cdf, scalar.ndtri, lambda *at: families.Gamma(*gamma_parameters(*at)), 2, _gamma_through)
INVERSE_GAMMA = Shape(
    _inverse_gamma_cdf,
    scalar.ndtri,
    lambda centre, spread: families.InverseGamma(*gamma_parameters(-centre, spread)),
    through=_inverse_gamma_through,
)
HALF_NORMAL = Shape(
    _half_normal_cdf,
    lambda p: log(ROOT_2 * erfinv(p)),
    lambda centre, _: families.HalfNormal(exp(centre)),
    size=1,
)
BETA = Shape(_beta_cdf, scalar.ndtri, lambda *at: families.Beta(*beta_parameters(*at)), 2, _beta_through)


def student_t(df: float) -> Shape:
    return Shape(partial(_t_cdf, df), partial(scalar.stdtrit, df), partial(families.StudentT, df=df))


def log_t(df: float) -> Shape:
    return Shape(partial(_t_cdf, df), partial(scalar.stdtrit, df), partial(families.LogT, df=df))
