"""Flexible families that are defined by their quantile functions."""

import math
from abc import abstractmethod
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Continuous, Floats
from elicitor_gui.stats.families.declared import Declared, number_list
from elicitor_gui.stats.families.real_line import LOG_ROOT_2PI

MOST_TERMS = 5
_LOG_ODDS = np.r_[-750, -100, -40, -20:-8, -8:8:0.05, 8:21, 40, 100, 750]


class QuantileCurve(Declared, Continuous):
    """A curve on the real line. `Exp` and `Expit` give it limits."""

    def support(self) -> tuple[float, float]:
        return -math.inf, math.inf

    @abstractmethod
    def upper_tail_rate(self) -> float:
        """The r with which the upper tail falls like exp(-r x); infinite if it falls faster."""


class Metalog(QuantileCurve):
    """Keelin's (2016) metalog of two to five terms. With L = logit(p) and c = p - 1/2, the quantile is

    a1 + a2 L + a3 c L + a4 c + a5 c^2.
    """

    name = "metalog"

    def __init__(self, coefficients: ArrayLike) -> None:
        given = number_list(coefficients, "coefficients of a metalog").tolist()
        if not 2 <= len(given) <= MOST_TERMS:
            raise InputError(f"A metalog has 2 to {MOST_TERMS} coefficients, not {len(given)}.")
        self.own = {"coefficients": tuple(given)}
        self._a = given + [0.0] * (MOST_TERMS - len(given))
        if not (_slope_terms() @ self._a).min() > 0:
            raise InputError("These coefficients give a metalog whose quantiles do not rise.")

    @staticmethod
    def terms(p: ArrayLike) -> Floats:
        """What each coefficient multiplies: one row for each level."""
        log_odds, c = special.logit(np.asarray(p)), np.asarray(p) - 0.5
        return np.array([np.ones_like(c), log_odds, c * log_odds, c, c * c]).T

    def upper_tail_rate(self) -> float:
        return 1 / (self._a[1] + self._a[2] / 2)

    def _rise(self, log_odds: Floats) -> tuple[Floats, Floats]:
        """The quantile less the median, and its slope in the log-odds."""
        _, a2, a3, a4, a5 = self._a
        c = np.tanh(log_odds / 2) / 2
        scale, inner = a2 + a3 * c, a4 + a5 * c
        return scale * log_odds + inner * c, scale + (0.25 - c * c) * (a3 * log_odds + inner + a5 * c)

    @cached_property
    def _table(self) -> Floats:
        return self._rise(_LOG_ODDS)[0]

    def _log_odds(self, x: Floats) -> Floats:
        target = x - self._a[0]
        log_odds = np.interp(target, self._table, _LOG_ODDS)
        for _ in range(20):
            rise, slope = self._rise(log_odds)
            step = (rise - target) / slope
            log_odds = log_odds - step
            if not (np.abs(step) > 1e-8 * (1 + np.abs(log_odds))).any():
                break
        return log_odds

    def _logpdf(self, x: Floats) -> Floats:
        log_odds = self._log_odds(x)
        return special.log_expit(log_odds) + special.log_expit(-log_odds) - np.log(self._rise(log_odds)[1])

    def _cdf(self, x: Floats) -> Floats:
        return special.expit(self._log_odds(x))

    def _sf(self, x: Floats) -> Floats:
        return special.expit(-self._log_odds(x))

    def _ppf(self, p: Floats) -> Floats:
        return self._a[0] + self._rise(special.logit(p))[0]

    def _isf(self, p: Floats) -> Floats:
        return self._a[0] + self._rise(-special.logit(p))[0]


@cache
def _slope_terms() -> Floats:
    """The slope of each metalog term in the log-odds, on the grid where validity is checked."""
    c = np.tanh(_LOG_ODDS / 2) / 2
    dc = 0.25 - c * c
    return np.array([0 * c, 1 + 0 * c, c + dc * _LOG_ODDS, dc, 2 * c * dc]).T


class Exact(QuantileCurve):
    """A smooth rising curve through every point, with normal tails.

    The value is a rational quadratic spline in the normal score z of the level, which can be inverted in
    closed form. Between knots i and i + 1, with u the share of the way along z, secant s and slopes d,

        x = x_i + (x_i+1 - x_i) (s u^2 + d_i u (1 - u)) / (s + (d_i + d_i+1 - 2 s) u (1 - u)).

    Beyond the end knots it is straight, except that with a `taper` c a rise r above the last becomes
    log(1 + c r) / c. That gives exp(c x) the normal tail. `scores`, `knots` and `slopes` hold z, x and d.
    """

    name = "exact"

    def __init__(self, knots: ArrayLike, probabilities: ArrayLike, taper: float = 0) -> None:
        self.knots = number_list(knots, "knots of an exact curve")
        levels = number_list(probabilities, "probabilities of an exact curve")
        self.own = {"knots": tuple(self.knots.tolist()), "probabilities": tuple(levels.tolist())}
        self.taper = float(taper)
        self.own |= {"taper": self.taper} if taper else {}
        if not 0 <= self.taper <= 1:
            raise InputError("The taper of an exact curve must be from 0 to 1.")
        if len(levels) != len(self.knots) or len(levels) < 2 or not 0 < levels[0] <= levels[-1] < 1:
            raise InputError("An exact curve needs two or more knots, each with a level between 0 and 1.")
        rises, gains = self.knots[1:] - self.knots[:-1], levels[1:] - levels[:-1]
        if rises.min() <= 0 or gains.min() < 0:
            raise InputError("The knots and probabilities of an exact curve must rise together.")
        self.scores = special.ndtri(levels)
        # A stretch with no probability keeps a trace of it, so that the curve can still be inverted.
        self.scores[1:] += 1e-10 * np.cumsum(gains < 1e-12)
        self._secants = secants = rises / (self.scores[1:] - self.scores[:-1])
        # Without the cap, two nearly equal probabilities at one end would fling that tail far out.
        cap = 3 * rises.sum() / max(self.scores[-1] - self.scores[0], 1)
        inner = 2 / (1 / secants[:-1] + 1 / secants[1:])
        self.slopes = np.concatenate([[min(secants[0], cap)], inner, [min(secants[-1], cap)]])

    def upper_tail_rate(self) -> float:
        return math.inf

    def corners(self) -> Floats:
        return self.knots

    def _piece(self, at: Floats, along: Floats) -> tuple[Any, ...]:
        """Index, share of the way along, overshoot past an end, secant, first slope and bend."""
        inside = np.minimum(np.maximum(at, along[0]), along[-1])
        i = np.searchsorted(along[1:-1], inside, side="right")
        secant, first = self._secants[i], self.slopes[i]
        share = (inside - along[i]) / (along[i + 1] - along[i])
        return i, share, at - inside, secant, first, first + self.slopes[i + 1] - 2 * secant

    def _value(self, z: Floats) -> Floats:
        i, u, beyond, secant, first, bend = self._piece(z, self.scores)
        share = u * (secant * u + first * (1 - u)) / (secant + bend * u * (1 - u))
        tail = beyond * np.where(beyond < 0, self.slopes[0], self.slopes[-1])
        if self.taper:
            tail = np.minimum(tail, 0) + np.log1p(self.taper * np.maximum(tail, 0)) / self.taper
        return self.knots[i] * (1 - share) + self.knots[i + 1] * share + tail

    def _score(self, x: Floats) -> tuple[Floats, Floats]:
        """The normal score of `x`, and the curve's slope there."""
        i, v, beyond, secant, first, _ = self._piece(x, self.knots)
        last = self.slopes[i + 1]
        # The odds w = u / (1 - u) solve s (1 - v) w^2 + b w - s v = 0; take the form that does not cancel.
        b = first * (1 - v) - last * v
        root = np.abs(b) + np.sqrt(b * b + 4 * secant * secant * v * (1 - v))
        u = np.where(b > 0, 2 * secant * v / (2 * secant * v + root), root / (root + 2 * secant * (1 - v)))
        both = u * (1 - u)
        slope = (last * u * u + 2 * secant * both + first * (1 - u) ** 2) / (
            1 + ((first + last) / secant - 2) * both
        ) ** 2
        score = self.scores[i] * (1 - u) + self.scores[i + 1] * u
        if not self.taper:
            return score + beyond / slope, slope
        growth = np.expm1(np.minimum(self.taper * np.maximum(beyond, 0), 300))
        return score + (np.minimum(beyond, 0) + growth / self.taper) / slope, slope / (1 + growth)

    def _logpdf(self, x: Floats) -> Floats:
        z, slope = self._score(x)
        return -z * z / 2 - LOG_ROOT_2PI - np.log(slope)

    def _cdf(self, x: Floats) -> Floats:
        return special.ndtr(self._score(x)[0])

    def _sf(self, x: Floats) -> Floats:
        return special.ndtr(-self._score(x)[0])

    def _ppf(self, p: Floats) -> Floats:
        return self._value(special.ndtri(p))

    def _isf(self, p: Floats) -> Floats:
        return self._value(-special.ndtri(p))
