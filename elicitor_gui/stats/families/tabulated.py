"""Distributions given by a table: a piecewise-linear distribution function, or single values."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import chance, percent, rounded_number
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families.declared import Declared, number_list, shares
from elicitor_gui.translation import tr


class Piecewise(Declared):
    """Uniform between neighbouring values, or uniform in their logarithms.

    `probabilities` are cumulative, from 0 to 1. Equal values hold their probability as a point mass.
    """

    name = "piecewise"

    def __init__(self, values: ArrayLike, probabilities: ArrayLike, log: bool = False) -> None:
        x, p = number_list(values, "values"), number_list(probabilities, "probabilities")
        if len(x) != len(p) or len(x) < 2 or abs(p[0]) > 1e-9 or abs(p[-1] - 1) > 1e-9:
            raise InputError("A piecewise distribution needs a probability for each value, from 0 to 1.")
        p = p.clip(0, 1)
        p[0], p[-1] = 0, 1
        if (x[1:] < x[:-1]).any() or (p[1:] < p[:-1]).any():
            raise InputError("The values and probabilities of a piecewise distribution cannot fall.")
        if log and x[0] <= 0:
            raise InputError("Values on a log scale must be above zero.")
        self.own = {"values": tuple(x.tolist()), "probabilities": tuple(p.tolist())}
        self.own |= {"log": 1.0} if log else {}
        used = slice(np.searchsorted(p, 0, side="right") - 1, np.searchsorted(p, 1) + 1)
        self.values, self.probabilities, self.log = x[used], p[used], bool(log)
        self._knots = self._scaled(self.values)

    def _scaled(self, x: ArrayLike) -> Floats:
        x = np.asarray(x, dtype=float)
        if not self.log:
            return x
        with np.errstate(divide="ignore"):
            return np.log(np.maximum(x, 0))

    def support(self) -> tuple[float, float]:
        return float(self.values[0]), float(self.values[-1])

    def corners(self) -> Floats:
        return self.values

    def pdf(self, x: ArrayLike) -> Any:
        x = np.asarray(x, dtype=float)
        widths = np.diff(self._knots)
        heights = np.diff(self.probabilities) / np.where(widths > 0, widths, np.inf)
        piece = np.searchsorted(self.values[1:-1], x, side="right")
        density = heights[piece] / (np.maximum(x, self.values[0]) if self.log else 1)
        return np.where((x < self.values[0]) | (x > self.values[-1]), 0.0, density)[()]

    def cdf(self, x: ArrayLike) -> Any:
        return np.interp(self._scaled(x), self._knots, self.probabilities)

    def _ppf(self, p: Floats) -> Floats:
        # Interpolating backwards gives the least value of a flat stretch.
        knot = np.interp(-p, -self.probabilities[::-1], self._knots[::-1])
        return np.exp(knot) if self.log else knot

    def mean(self) -> float:
        return float(np.diff(self.probabilities) @ self._piece_moments()[0])

    def var(self) -> float:
        means, variances = self._piece_moments()
        return float(np.diff(self.probabilities) @ (variances + (means - self.mean()) ** 2))

    def _piece_moments(self) -> tuple[Floats, Floats]:
        start, widths = self.values[:-1], np.diff(self._knots)
        if not self.log:
            return start + widths / 2, widths**2 / 12
        means, half = start * special.exprel(widths), np.maximum(widths / 2, 1e-300)
        return means, means**2 * np.where(half < 1e-4, half**2 / 3, half / np.tanh(half) - 1)


class Discrete(Declared):
    """Probabilities `p` of the single values in `support`."""

    name = "discrete"
    discrete = True

    def __init__(self, support: ArrayLike, p: ArrayLike) -> None:
        values = number_list(support, "possible values")
        chances, order = shares(p, len(values), "probabilities"), np.argsort(values)
        self.values, self.probabilities = values[order], chances[order]
        if (np.diff(self.values) == 0).any():
            raise InputError("Each possible value can be listed only once.")
        self.own = {"support": tuple(values.tolist()), "p": tuple(chances.tolist())}
        self.whole_numbers = bool((values % 1 == 0).all())
        self._cumulative = np.concatenate([[0], np.cumsum(self.probabilities[:-1]).clip(0, 1), [1]])

    def support(self) -> tuple[float, float]:
        return float(self.values[0]), float(self.values[-1])

    def corners(self) -> Floats:
        return self.values

    def describe(self) -> str:
        if len(self.values) < 10:
            return super().describe()
        low, high = map(rounded_number, self.support())
        return tr("A table of chances for values from {low} to {high}", low=low, high=high)

    def lumps(self) -> dict[float, float]:
        """Certainty of none at all is a lump too."""
        return {0.0: 1.0} if self.whole_numbers and self.support() == (0, 0) else {}

    def atoms(self) -> tuple[Floats, Floats]:
        return self.values, self.probabilities

    def pdf(self, x: ArrayLike) -> Any:
        nearest = np.searchsorted(self.values[:-1], np.asarray(x, dtype=float))
        return np.where(self.values[nearest] == x, self.probabilities[nearest], 0.0)[()]

    def cdf(self, x: ArrayLike) -> Any:
        return self._cumulative[np.searchsorted(self.values, np.asarray(x, dtype=float), side="right")]

    def _ppf(self, p: Floats) -> Floats:
        steps = self._cumulative[1:-1] * (1 + 1e-14)  # Sums such as 0.7 + 0.1 fall just short.
        return self.values[np.searchsorted(steps, p)]

    def mean(self) -> float:
        return float(self.probabilities @ self.values)

    def var(self) -> float:
        return float(self.probabilities @ (self.values - self.mean()) ** 2)


class Probability(Discrete):
    """An event's probability: a point mass at `p`, with the range that the expert gave, if any."""

    name = "probability"

    def __init__(self, p: float, low: float | None = None, high: float | None = None) -> None:
        super().__init__([p], [1])
        self.whole_numbers = False
        given = {"p": p, "low": low, "high": high}
        self._declare(**{name: value for name, value in given.items() if value is not None})
        self.p, self.low, self.high = float(p), low, high
        if not 0 <= (p if low is None else low) <= p <= (p if high is None else high) <= 1:
            raise InputError(tr("A probability must lie between 0 and 1, and within its own range."))

    def describe(self) -> str:
        if self.low is None or self.high is None or math.isclose(self.low, self.high):
            return tr("Probability {chance}", chance=percent(self.p))
        middle, low, high = map(percent, (self.p, self.low, self.high))
        return tr("Probability {chance} (from {low} to {high})", chance=middle, low=low, high=high)

    def describe_with_frequency(self) -> str:
        return f"{self.describe()}, or {chance(self.p)}"
