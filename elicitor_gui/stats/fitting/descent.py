"""Least squares in which each measure costs nothing within a band of its own."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from elicitor_gui.stats.distribution import Floats

Measure = Callable[[Floats], tuple[Floats, Floats]]
"""From the unknowns to the measures, with a row of derivatives for each."""

_LONGEST_STEP = 2.0
_DAMPING = 0.01


class Tolerances(NamedTuple):
    """Outside `low` to `high`, a measure costs the square of its distance times that side's weight."""

    low: Floats
    high: Floats
    below: Floats
    above: Floats

    def outside(self, measures: Floats) -> tuple[Floats, Floats]:
        """Each measure's weight, and its signed distance from its band."""
        distances = measures - np.minimum(np.maximum(measures, self.low), self.high)
        return np.where(measures < self.low, self.below, self.above * (measures >= self.high)), distances

    def cost(self, measures: Floats) -> float:
        weights, distances = self.outside(measures)
        residuals = weights * distances
        return float(residuals @ residuals)


class Place(NamedTuple):
    unknowns: Floats
    measures: Floats
    derivatives: Floats


def descend(measure: Measure, bands: Tolerances, place: Place) -> Place:
    """Gauss and Newton's method, to about a thousandth of the cost.

    Each step is solved with the bands that it will leave and enter. MINPACK sees only those that are left
    already, and so takes several times as many steps.
    """
    cost = bands.cost(place.measures)
    for _ in range(30):
        step, promised = _step(bands, place)
        if not cost - promised > (negligible := 1e-3 * (min(cost, 30) + 0.1)):
            break
        step /= max(1, np.abs(step).max() / _LONGEST_STEP)
        for share in (1, 0.4, 0.12, 0.03):
            at = place.unknowns + share * step
            moved = Place(at, *measure(at))
            if (lower := bands.cost(moved.measures)) < cost:
                break
        else:
            break
        place, cost, gained = moved, lower, cost - lower
        if gained < negligible:
            break
    return place


def _step(bands: Tolerances, place: Place) -> tuple[Floats, float]:
    """The best step if the measures were linear, and the cost after it."""
    damping = _DAMPING * np.eye(len(place.unknowns))
    step, predicted = 0 * place.unknowns, place.measures
    weights, distances = bands.outside(predicted)
    residuals = weights * distances
    cost = residuals @ residuals
    for _ in range(8):
        rows = weights[:, None] * place.derivatives
        _, change, _ = lapack.dposv(rows.T @ rows + damping, -residuals @ rows - _DAMPING * step)
        moving, assumed = place.derivatives @ change, weights
        for share in (1, 0.3, 0.1, 0.02):
            weights, distances = bands.outside(predicted + share * moving)
            residuals = weights * distances
            if residuals @ residuals <= cost:
                break
        step, predicted, cost, before = (
            step + share * change,
            predicted + share * moving,
            residuals @ residuals,
            cost,
        )
        if share == 1 and (before - cost < 0.01 * cost or (weights == assumed).all()):
            break
    return step, float(cost)
