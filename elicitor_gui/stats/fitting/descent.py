"""Least squares in which each measure costs nothing within a band of its own."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import blas, lapack

from elicitor_gui.stats.distribution import Floats

Measure = Callable[[Floats], tuple[Floats, Floats]]
"""From the unknowns to the measures, with a row of derivatives for each."""

_LONGEST_STEP = 2.0
_DAMPING = 0.01


class _Judged(NamedTuple):
    weights: Floats
    residuals: Floats
    cost: float


class Tolerances(NamedTuple):
    """Outside `low` to `high`, a measure costs the square of its distance times that side's weight."""

    low: Floats
    high: Floats
    below: Floats
    above: Floats

    def judge(self, measures: Floats) -> _Judged:
        weights = self.above * (measures >= self.high)
        np.putmask(weights, measures < self.low, self.below)
        residuals = weights * (measures - np.minimum(np.maximum(measures, self.low), self.high))
        return _Judged(weights, residuals, float(residuals.dot(residuals)))

    def cost(self, measures: Floats) -> float:
        return self.judge(measures).cost


class Place(NamedTuple):
    unknowns: Floats
    measures: Floats
    derivatives: Floats


def descend(measure: Measure, bands: Tolerances, place: Place) -> Place:
    """Gauss and Newton's method, to about a thousandth of the cost.

    Each step is solved with the bands that it will leave and enter. MINPACK sees only those that are left
    already, and so takes several times as many steps.
    """
    judged = bands.judge(place.measures)
    damping = np.asfortranarray(_DAMPING * np.eye(len(place.unknowns)))
    for _ in range(30):
        cost = judged.cost
        step, promised = _step(bands, place, judged, damping)
        if not cost - promised > (negligible := 1e-3 * (min(cost, 30) + 0.1)):
            break
        if (length := max(map(abs, step.tolist()))) > _LONGEST_STEP:
            step /= length / _LONGEST_STEP
        for share in (1, 0.4, 0.12, 0.03):
            at = place.unknowns + (step if share == 1 else share * step)
            moved = Place(at, *measure(at))
            if (judged := bands.judge(moved.measures)).cost < cost:
                break
        else:
            break
        place = moved
        if cost - judged.cost < negligible:
            break
    return place


def _step(bands: Tolerances, place: Place, judged: _Judged, damping: Floats) -> tuple[Floats, float]:
    """The best step if the measures were linear, and the cost after it."""
    step, predicted, derivatives = np.zeros(len(damping)), place.measures, place.derivatives
    for _ in range(8):
        weights, residuals, before = judged
        rows = (derivatives * weights[:, None]).T
        pull = blas.dgemv(-1, rows, residuals, -_DAMPING, step)
        _, change, _ = lapack.dposv(blas.dsyrk(1, rows, 1, damping, 0, 1), pull, 1, 1, 1)
        moving = derivatives.dot(change)
        for share in (1, 0.3, 0.1, 0.02):
            reached = predicted + (moving if share == 1 else share * moving)
            if (judged := bands.judge(reached)).cost <= before:
                break
        step, predicted = blas.daxpy(change, step, a=share), reached
        if share == 1 and (
            before - judged.cost < 0.01 * judged.cost or judged.weights.tobytes() == weights.tobytes()
        ):
            break
    return step, judged.cost
