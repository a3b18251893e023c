"""The family that the default prior takes when no familiar one fits: a normal variable, smoothly bent."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.stats.distribution import Continuous, Floats
from elicitor_gui.stats.families.declared import Declared, number_list
from elicitor_gui.stats.families.real_line import LOG_ROOT_2PI
from elicitor_gui.stats.unbounding import Unbounding
from elicitor_gui.translation import tr

STEP = 0.25
CENTRES = STEP * np.arange(-13, 14)
"""The normal scores about which the slopes apply. Stored priors depend on these, so they never change."""
KNOTS = np.r_[CENTRES - STEP / 2, CENTRES[-1] + STEP / 2]
_STARTS = np.r_[KNOTS[0], KNOTS]
"""The score from which each piece is measured. The first and last pieces are the straight tails."""


def _pieces() -> Floats:
    """By power, piece and slope: what that slope adds to that coefficient, measured from the median."""
    own, middle = np.eye(len(CENTRES)), len(CENTRES) // 2
    before, after = np.vstack([own[:1], own[:-1]]), np.vstack([own[1:], own[-1:]])
    bends = np.array(
        [(before + own) / 2, (own - before) / (2 * STEP), (before - 2 * own + after) / (6 * STEP**2)]
    )
    starts = np.cumsum([0 * own[0], *(STEP * (before + 4 * own + after) / 6)], axis=0)
    starts -= starts[middle] + (STEP / 2) ** np.arange(1, 4) @ bends[:, middle]
    pieces = np.zeros((4, len(_STARTS), len(CENTRES)))
    pieces[0], pieces[1:, 1:-1], pieces[1, [0, -1]] = np.vstack([starts[:1], starts]), bends, own[[0, -1]]
    return pieces


_PIECES = _pieces()


def rises_at(z: Floats) -> Floats:
    """A row for each score: what each slope adds to the spline there, beyond its median."""
    piece = np.searchsorted(KNOTS, z)
    return np.einsum("pn,pnk->nk", (z - _STARTS[piece]) ** np.arange(4)[:, None], _PIECES[:, piece])


_FINE = np.linspace(KNOTS[0], KNOTS[-1], 8 * len(CENTRES) + 1)
_FINE_RISES = rises_at(_FINE)


def _cubic(u: Floats, start: Floats, first: Floats, second: Floats, third: Floats) -> tuple[Floats, Floats]:
    """Its value and its slope."""
    bend = u * third
    return start + u * (first + u * (second + bend)), first + u * (2 * second + 3 * bend)


class Line(Unbounding):
    """The line on which a smooth curve is drawn. With no limits, that is the value itself."""

    @cached_property
    def limited(self) -> tuple[bool, bool]:
        return math.isfinite(self.lower), math.isfinite(self.upper)

    def to_line(self, x: Any) -> Any:
        return super().to_line(x) if any(self.limited) else x

    def from_line(self, u: Any) -> Any:
        return super().from_line(u) if any(self.limited) else u

    def log_stretch(self, x: Any) -> Any:
        return super().log_stretch(x) if any(self.limited) else 0.0


class Smooth(Declared, Continuous):
    """On its `line`, the value is a rising cubic spline in the normal score z of its level.

    The spline's slope in z is the quadratic B-spline whose coefficients, at `CENTRES`, are `slopes`, and is
    constant beyond them. So the density has no corners. Equal slopes give the normal, lognormal or
    logit-normal distribution.
    """

    name = "smooth"

    def __init__(
        self, median: float, slopes: ArrayLike, lower: float | None = None, upper: float | None = None
    ) -> None:
        self.slopes = number_list(slopes, "slopes of a smooth curve")
        if len(self.slopes) != len(CENTRES) or not self.slopes.min() > 0:
            raise InputError(f"A smooth curve needs {len(CENTRES)} slopes, each above zero.")
        limits = {name: limit for name, limit in (("lower", lower), ("upper", upper)) if limit is not None}
        self._median, *_ = self._declare(median=median, **limits)
        self.own["slopes"] = tuple(self.slopes.tolist())
        self.line = Line(float(limits.get("lower", -math.inf)), float(limits.get("upper", math.inf)))
        if not self.line.lower < self._median < self.line.upper:
            raise InputError("The median of a smooth curve must lie between its limits.")
        self.middle = float(self.line.to_line(self._median))
        self._coefficients = _PIECES @ self.slopes
        """By power and piece: the spline less its `middle`, as a cubic in the score less `_STARTS`."""

    def describe(self) -> str:
        low, high = self.interval(0.9)
        first, middle, last = (rounded_number(x, spread=high - low) for x in (low, self._median, high))
        return tr("Smooth(5% {low}, median {median}, 95% {high})", low=first, median=middle, high=last)

    def support(self) -> tuple[float, float]:
        return self.line.lower, self.line.upper

    def spline(self, z: Floats) -> tuple[Floats, Floats]:
        """The spline less its middle, and its slope."""
        piece = KNOTS.searchsorted(z)
        return _cubic(z - _STARTS[piece], *self._cubics(piece))

    def _cubics(self, piece: Any) -> Floats:
        return self._coefficients.take(piece, axis=1)

    def _guess(self, rise: Floats) -> Floats:
        """Roughly the score at which the spline has risen so far, and always in the right piece."""
        return np.interp(rise, self._fine, _FINE, KNOTS[0] - 1, KNOTS[-1] + 1)

    @cached_property
    def _fine(self) -> Floats:
        return _FINE_RISES @ self.slopes

    def _score(self, x: Floats, last_step: float = 1e-7) -> tuple[Floats, Floats]:
        """The normal score of `x`, by Newton's method, and the spline's slope there.

        The score's error is about the square of the `last_step`, and the slope's is about that step itself.
        """
        wanted = np.minimum(np.maximum(self.line.to_line(x) - self.middle, -1e150), 1e150)
        z = self._guess(wanted)
        piece = KNOTS.searchsorted(z)
        origin, cubics = _STARTS[piece], self._cubics(piece)
        for _ in range(30):
            rise, slope = _cubic(z - origin, *cubics)
            step = (rise - wanted) / slope
            z = z - step
            if not (np.abs(step) > last_step * (1 + np.abs(z))).any():
                break
        return z, slope

    def _logpdf(self, x: Floats) -> Floats:
        z, slope = self._score(x, 1e-9)
        density = -z * z / 2 - LOG_ROOT_2PI - np.log(slope) - self.line.log_stretch(x)
        return np.where((x == self.line.lower) | (x == self.line.upper), -np.inf, density)

    def _cdf(self, x: Floats) -> Floats:
        return special.ndtr(self._score(x)[0])

    def _sf(self, x: Floats) -> Floats:
        return special.ndtr(-self._score(x)[0])

    def median(self) -> float:
        return self._median

    def at_score(self, z: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return self.line.from_line(self.middle + self.spline(np.minimum(np.maximum(z, -40), 40))[0])

    def _ppf(self, p: Floats) -> Floats:
        return self.line.from_line(self.middle + self.spline(special.ndtri(p))[0])

    def _isf(self, p: Floats) -> Floats:
        return self.line.from_line(self.middle + self.spline(-special.ndtri(p))[0])
