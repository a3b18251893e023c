"""The triangular family."""

import math

import numpy as np

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Continuous, Floats
from elicitor_gui.stats.families.declared import Declared


class Triangular(Declared, Continuous):
    """The density rises in a straight line from `lower` to `mode`, and falls in another to `upper`."""

    name = "triangular"

    def __init__(self, lower: float, mode: float, upper: float) -> None:
        self.lower, self.peak, self.upper = self._declare(lower=lower, mode=mode, upper=upper)
        self.width = self.upper - self.lower
        if not (0 < self.width < math.inf and self.lower <= self.peak <= self.upper):
            raise InputError(
                "A triangular distribution needs limits that differ, with its mode between them."
            )
        self._rise, self._fall = (self.peak - self.lower) / self.width, (self.upper - self.peak) / self.width

    def support(self) -> tuple[float, float]:
        return self.lower, self.upper

    def corners(self) -> Floats:
        return np.array([self.lower, self.peak, self.upper])

    def _from_ends(self, x: Floats) -> tuple[Floats, Floats]:
        return (x - self.lower) / self.width, (self.upper - x) / self.width

    def _logpdf(self, x: Floats) -> Floats:
        left, right = self._from_ends(x)
        # `fmin` passes over the 0 / 0 of a mode that is on a limit.
        return np.log(2 * np.fmin(left / self._rise, right / self._fall)) - math.log(self.width)

    def _cdf(self, x: Floats) -> Floats:
        return _tail(*self._from_ends(x), self._rise, self._fall)

    def _sf(self, x: Floats) -> Floats:
        return _tail(*self._from_ends(x)[::-1], self._fall, self._rise)

    def _ppf(self, p: Floats) -> Floats:
        return self.lower + self.width * _reach(p, self._rise, self._fall)

    def _isf(self, p: Floats) -> Floats:
        return self.upper - self.width * _reach(p, self._fall, self._rise)

    def mean(self) -> float:
        return self.lower + self.width * (1 + self._rise) / 3

    def var(self) -> float:
        return self.width * self.width * (1 - self._rise * self._fall) / 18


def _tail(near: Floats, far: Floats, before: float, after: float) -> Floats:
    """The probability between one end and a value. Distances, and the two sides, are shares of the width."""
    return np.where(near < before, near * near / before, before + (near - before) * (1 + far / after)).clip(
        0, 1
    )


def _reach(p: Floats, before: float, after: float) -> Floats:
    """How far from one end the probability `p` is reached."""
    beyond = (before + p * after) / (1 + np.sqrt((1 - p) * after))
    return np.where(p < before, np.sqrt(p * before), beyond)
