"""Least squares in probability for one parametric family, truncated where the limits require it."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from operator import sub

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.fitting.points import Points
from elicitor_gui.stats.fitting.shapes import Shape
from elicitor_gui.stats.fitting.supports import Support

LEAST_MASS = 1e-3
"""A truncated optimum can run off to infinity. Keeping less of the family than this is penalised."""
_NO_MASS = 1e-8
MOST_TRIALS = 120
_ORIGIN = 10.0
"""MINPACK's steps are relative to the parameters, so they are measured from here rather than from zero."""


def solve(shape: Shape, support: Support, points: Points) -> tuple[Distribution, list[float]]:
    """The fitted family before any truncation, and the fitted probability below each of the values."""
    low, high = support.cuts(points)[:: support.direction]
    values = [*points.values[:: support.direction], *(cut for cut in (low, high) if cut is not None)]
    line, origin, unit = support.frame(values, points)
    # Where the optimum is a flat valley, the last bit of the input decides where the search stops.
    # Rounding gives it the very same input in every unit, unless values lie too near each other for that.
    if not any(0 < abs(t - other) < 1e-4 * abs(t) for t, other in pairwise(sorted(line))):
        line = [float(f"{t:.9e}") for t in line]
    levels = support.turned(points.probabilities)
    search = _Search(shape, line, levels, low is not None, high is not None)
    search.run()
    centre, spread, *lean = search.best
    centre, spread = origin + unit * centre, unit * spread
    if spread < 1e-11 * (abs(centre) + unit):
        raise InputError("The fit is narrower than floating-point numbers can describe.")
    family = shape.build(centre, spread, *lean)
    fitted = [level + miss for level, miss in zip(levels, search.misses, strict=False)]
    return support.place(family, points.lower, points.upper), support.turned(fitted)


class _Finished(Exception):
    """Ends MINPACK's search, whose own limit on trials raises a warning."""


class _Search:
    """Remembers the best parameters that have been tried, and their misses."""

    def __init__(
        self, shape: Shape, line: list[float], levels: list[float], cut_low: bool, cut_high: bool
    ) -> None:
        """`line` holds a linked value for each level, then each limit at which the family is cut."""
        self.shape, self.line, self.levels = shape, line, levels
        self.cut_low, self.cut_high, self.truncated = cut_low, cut_high, cut_low or cut_high
        self.best: tuple[float, ...] = ()
        self.misses: list[float] = []
        self.distance = math.inf

    def run(self) -> None:
        """Lopsided points have several optima, so a poor fit is tried again from elsewhere."""
        lines = self._lines()
        overall = next(lines, None)
        if overall is None:
            raise InputError("No fit was found.")
        leaning = self.shape.size > 2
        self.descend(*overall)
        if self.shape.through and overall[1] > 1 and self._stalled():
            (t, p), *_, (last_t, last_p) = self._usable()
            with suppress(ValueError, ArithmeticError):
                self.descend(*self.shape.through((t, last_t), (p, last_p)), stride=0.05)
        if leaning and not self.truncated and self.distance > 0.03:
            for lean in (-1.45, 1.45):
                self.descend(*overall, lean, stride=0.1)
        if self.distance > (0.2 if self.truncated else 0.045):
            self._explore([(*line, 0.0) if leaning else line for line in lines])
        if not self.best:
            raise InputError("No fit was found.")

    def _stalled(self) -> bool:
        """Whether a point lies so far out in the best curve's tail that it no longer pulls."""
        pairs = zip(self.levels, self.misses, strict=False)
        return not self.best or any(miss < -0.9 * p or miss > 0.9 * (1 - p) for p, miss in pairs)

    def _explore(self, starts: list[tuple[float, ...]]) -> None:
        """Descend from each promising start that is unlike everywhere the search has been."""
        visited = [self.best] if self.best else []

        def is_new(start: tuple[float, ...]) -> bool:
            return all(abs(start[0] - at[0]) > at[1] or not 0.7 < start[1] / at[1] < 1.4 for at in visited)

        for distance, start in sorted((math.hypot(*self.attempt(at)), at) for at in starts):
            if start == self.best or (distance < 2 * self.distance and is_new(start)):
                self.descend(*start)
                visited += [start, self.best or start]

    def attempt(self, parameters: tuple[float, ...]) -> list[float]:
        """Fitted less stated probabilities, and then the penalty for running away."""
        try:
            fitted = self.shape.cdf(self.line, *parameters)
            if self.truncated:
                top = fitted.pop() if self.cut_high else 1.0
                bottom = fitted.pop() if self.cut_low else 0.0
                if (mass := top - bottom) < _NO_MASS:
                    raise ArithmeticError
                misses = [(p - bottom) / mass - q for p, q in zip(fitted, self.levels, strict=True)]
                misses.append(1e-3 * math.log(LEAST_MASS / mass) ** 2 if mass < LEAST_MASS else 0.0)
            else:
                misses = [*map(sub, fitted, self.levels), 0.0]
        except (ArithmeticError, ValueError):
            return [2.0] * (len(self.levels) + 1)
        if (distance := math.hypot(*misses)) < self.distance:
            self.best, self.misses, self.distance = parameters, misses, distance
        return misses

    def descend(self, centre: float, spread: float, lean: float = 0.0, stride: float = 0.7) -> None:
        """Levenberg-Marquardt, in steps measured by the starting spread so that units play no part."""
        from scipy.optimize import leastsq

        size, attempt = self.shape.size, self.attempt
        tried: dict[tuple[float, ...], list[float]] = {}

        def objective(position: Floats) -> list[float]:
            at = tuple(position.tolist())
            if at not in tried:
                if len(tried) > MOST_TRIALS or self.distance < 1e-10:
                    raise _Finished
                moved = centre + spread * (at[0] - _ORIGIN)
                widened = spread * math.exp(at[1] - _ORIGIN) if size > 1 else 1.0
                tried[at] = attempt(
                    (moved, widened, lean + at[2] - _ORIGIN) if size > 2 else (moved, widened)
                )
            return tried[at]

        gain = 1e-4 if self.truncated else 1e-8
        with suppress(_Finished):
            leastsq(
                objective,
                [_ORIGIN] * size,
                ftol=gain,
                xtol=1e-10,
                gtol=1e-12,
                epsfcn=1e-14,
                factor=stride / _ORIGIN,
                diag=[1] * size,
            )

    def _usable(self) -> list[tuple[float, float]]:
        return [(t, p) for t, p in zip(self.line, self.levels, strict=False) if math.isfinite(t)]

    def _lines(self) -> Iterator[tuple[float, float]]:
        """Centre and spread through the outermost points, then through neighbouring ones."""
        usable = self._usable()
        chosen = [*usable[: -1 : len(usable) // 10 + 1], usable[-1]]
        scored = [(t, self.shape.score(p)) for t, p in chosen]
        if self.shape.size == 1:
            yield from ((t - z, 1.0) for t, z in [scored[len(scored) // 2], *scored])
            return
        for (t, z), (next_t, next_z) in [(scored[0], scored[-1]), *pairwise(scored)]:
            if next_t > t and next_z > z:
                spread = (next_t - t) / (next_z - z)
                yield t - spread * z, spread
