"""The expected value of any function, integrated over the normal score so that every scale is alike."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from elicitor_gui.stats.numerics import Floats

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution

_FARTHEST = 36
_EDGES = np.r_[-_FARTHEST:-8:2, -8:8:0.25, 8 : _FARTHEST + 1 : 2]
# Lobatto's rule includes the ends of a segment, so no step in the function can hide beside one.
_NODES = (1 + np.array([-1, -math.sqrt(3 / 7), 0, math.sqrt(3 / 7), 1])) / 2
_WEIGHTS = np.array([9, 49, 64, 49, 9]) / 180
_MOST_HALVINGS = 45
_MOST_SEGMENTS = 5000


def expectation(
    distribution: "Distribution", function: Callable[[float], float], low: float, high: float
) -> tuple[float, float]:
    """The part of E[function(X)] that comes from `low` to `high`, ends included, and that range's chance."""
    each = np.vectorize(lambda x: function(np.float64(x)), otypes=[float])
    if distribution.discrete:
        values, chances = distribution.atoms()
        kept = (low <= values) & (values <= high) & (chances > 0)
        return float(each(values[kept]) @ chances[kept]), float(chances[kept].sum())
    first = _score(distribution.chance_below(low), distribution.sf(low) + distribution.chance_of(low))
    last = _score(distribution.cdf(high), distribution.sf(high))
    if first >= last:
        return 0.0, 0.0
    # A quantile can round onto a limit that is never reached, where a function such as log has no value.
    lower, upper = (
        end if end in distribution.lumps() else math.nextafter(end, inwards)
        for end, inwards in zip(distribution.support(), (math.inf, -math.inf), strict=True)
    )

    def integrand(z: Floats) -> Floats:
        x = distribution.at_score(z.ravel()).reshape(z.shape).clip(max(low, lower), min(high, upper))
        terms = each(x) * _bell(z)
        return np.where(np.isnan(terms) & (abs(z) > 8), 0, terms)

    edges = np.unique(_EDGES.clip(first, last))
    with np.errstate(all="ignore"):
        total, ends = _integral(integrand, edges), edges[abs(edges) == _FARTHEST]
        endless = [term * math.inf for term in integrand(ends) if abs(term) > 1e-6 * max(abs(total), 1e-200)]
        return float(sum(endless, total)), _integral(_bell, edges)


def _bell(z: Floats) -> Floats:
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)


def _score(below: float, above: float) -> float:
    return float(np.clip(special.ndtri(below) if below < 0.5 else -special.ndtri(above), *_EDGES[[0, -1]]))


def _integral(integrand: Callable[[Floats], Floats], edges: Floats) -> float:
    def rule(starts: Floats, widths: Floats) -> Floats:
        return integrand(starts[:, None] + widths[:, None] * _NODES) @ _WEIGHTS * widths

    starts, widths, total = edges[:-1], np.diff(edges), 0.0
    rough = rule(starts, widths)
    tolerance = 1e-12 * abs(rough).sum()
    for _ in range(_MOST_HALVINGS):
        if not 0 < len(rough) < _MOST_SEGMENTS:
            break
        starts, widths = np.r_[starts, starts + widths / 2], np.tile(widths / 2, 2)
        halves = rule(starts, widths)
        unsettled = np.tile(abs(halves.reshape(2, -1).sum(0) - rough) > tolerance, 2)
        total += halves[~unsettled].sum()
        starts, widths, rough = starts[unsettled], widths[unsettled], halves[unsettled]
    return float(total + rough.sum())
