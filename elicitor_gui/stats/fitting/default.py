"""The default prior: the familiar family for the limits while that fits well, and otherwise a smooth curve.

The smooth curve is bent from the familiar one, and begins where that stops. So the default never jumps.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families.smooth import KNOTS, Line, Smooth
from elicitor_gui.stats.fitting import bending, shapes
from elicitor_gui.stats.fitting.points import Points

WELL = 0.35
"""A familiar family fits well if no miss is more than this share of its tolerance."""
FARTHEST_MEAN = 1.5
"""How many times the stated range a mean may lie from the median, unless the scale is logarithmic."""
_FORGOTTEN = 2.0
"""From this many tolerances, the smooth curve inherits nothing of the familiar one's misses."""
_LEVELS = np.array(special.ndtr(KNOTS))

Misses = Callable[[str], Floats | None]
"""A family's misses at `Points.checks`, in tolerances; None if it has no fit."""


class Familiar(NamedTuple):
    family: str | None
    """None between the gamma and the lognormal, or if the family has no fit."""
    misses: Floats
    places: Callable[[], Floats]
    """Roughly its quantiles at the smooth curve's knots, on that curve's line."""
    view: bending.JudgingScale


def familiar(points: Points, misses: Misses) -> Familiar:
    """Normal, gamma or lognormal, or beta, by the limits. On a log scale, the normal curve on the line."""
    line = Line(points.lower, points.upper)
    if points.log_scale or not any(line.limited):
        name = "logit_normal" if all(line.limited) else "lognormal" if points.log_scale else "normal"
        return _one(name, points, misses, lambda: KNOTS, bending.AS_IT_IS)
    # The outer points give a shape that moves smoothly, where least squares could leap between optima.
    low, high = (float(line.to_line(points.parted[end])) for end in (0, -1))
    first, last = (float(special.ndtri(points.probabilities[end])) for end in (0, -1))
    spread = max((high - low) / (last - first), 1e-100)
    centre = (high + low - spread * (last + first)) / 2
    if all(line.limited):
        return _one("beta", points, misses, lambda: _beta_places(centre, spread), bending.FROM_LOG_ODDS)
    return _one_limit(points, misses, centre, spread)


def _one(
    name: str, points: Points, misses: Misses, places: Callable[[], Floats], view: bending.JudgingScale
) -> Familiar:
    found = misses(name)
    if found is None:
        return Familiar(None, np.zeros(len(points.checks[0])), places, view)
    return Familiar(name, found, places, view)


def _one_limit(points: Points, misses: Misses, centre: float, spread: float) -> Familiar:
    """The nearer of gamma and lognormal. Their tails differ, so midway between them it is a blend."""
    side = 1 if math.isfinite(points.lower) else -1
    names = ("gamma", "lognormal") if side > 0 else ("mirror_gamma", "mirror_lognormal")
    view = bending.FROM_LOG if side > 0 else bending.FROM_MIRRORED_LOG
    gamma, lognormal = map(misses, names)

    def places(share: float) -> Floats:
        return side * ((1 - share) * _gamma_places(spread) + share * spread * KNOTS)[::side]

    if gamma is None or lognormal is None:
        return _one(names[0], points, misses, lambda: places(0), view)
    apart = (lognormal - gamma)[: len(points.values)]
    share = _ramp(float(-gamma[: len(apart)] @ apart / (apart @ apart + 1e-9)), 0.18, 0.82)
    if spread < 0.1:  # So narrow that the two are alike.
        share = round(share)
    excess = math.exp(min(side * centre + spread**2 / 2, 700)) - math.exp(side * centre)
    share *= _ramp(excess / points.range, FARTHEST_MEAN, FARTHEST_MEAN / 2)
    name = names[int(share)] if share in (0, 1) else None
    return Familiar(name, gamma + share * (lognormal - gamma), lambda: places(share), view)


def _gamma_places(spread: float) -> Floats:
    shape, _ = shapes.gamma_parameters(0, min(max(spread, 0.003), 10))
    return np.log(special.gammaincinv(shape, _LEVELS))


def _beta_places(centre: float, spread: float) -> Floats:
    alpha, beta = (
        min(max(one, 0.1), 1e6) for one in shapes.beta_parameters(min(max(centre, -200), 200), spread)
    )
    # Each quantile is measured from its nearer end, which keeps its digits.
    low = int(_LEVELS.searchsorted(special.betainc(alpha, beta, 0.5)))
    below, above = (
        special.betaincinv(alpha, beta, _LEVELS[:low]),
        special.betaincinv(beta, alpha, _LEVELS[::-1][low:]),
    )
    return np.concatenate([special.logit(below), -special.logit(above)])


def _ramp(x: float, start: float, end: float) -> float:
    return min(max((x - start) / (end - start), 0.0), 1.0)


def fit_smooth(points: Points, misses: Misses) -> Smooth:
    """The least bent curve that is close, with one peak if that can be."""
    line, unbent = Line(points.lower, points.upper), familiar(points, misses)
    _, levels, tolerances, sides = points.checks
    worst = max(np.abs(unbent.misses).max(), WELL)
    aims = levels + unbent.misses * tolerances * WELL / worst * _ramp(worst, _FORGOTTEN, WELL)
    scores = special.ndtri(np.minimum(np.maximum(aims, levels / 2), (1 + levels) / 2))
    # Far out, the tolerance in probability takes in the whole tail.
    below = np.minimum(scores - special.ndtri(np.maximum(levels - tolerances, 0)), 0.4)
    above = np.minimum(special.ndtri(np.minimum(levels + tolerances, 1)) - scores, 0.4)
    below[sides < 0], above[sides > 0] = math.inf, math.inf
    places = line.to_line(np.array([*points.parted, *points.checks.values[len(points.values) :]]))
    if not all(a < b for a, b in pairwise(places[: len(points.values)].tolist())):
        raise InputError("The values are too near each other for their limits.")
    whole = points.upper - points.lower if all(line.limited) else 1
    reach = None if points.log_scale else FARTHEST_MEAN * points.range / whole
    targets = bending.Targets(places, scores, below, above, len(points.values))
    with np.errstate(all="ignore"):
        middle, slopes = bending.bend(targets, unbent.places(), unbent.view, reach)
    limits = (limit if math.isfinite(limit) else None for limit in (points.lower, points.upper))
    return Smooth(float(line.from_line(middle)), slopes, *limits)
