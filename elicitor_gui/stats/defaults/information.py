"""Fisher information by numerical differentiation and integration.

It is taken as the variance of the score, which stays right where the density has a corner and the formula
with second derivatives does not.
"""

import math
from collections.abc import Callable

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.defaults.scipy_model import ScipyModel
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.models.rescaling import Rescaling, unchanged
from elicitor_gui.stats.quadrature import Quadrature

_LEVELS = np.array([1e-10, 1e-6, 1e-3, 0.03, 0.2, 0.45])
_MAX_TERMS = 2**21
_OWN_SCALE = unchanged("θ")


def fisher_information(
    model: ScipyModel,
    at: float,
    scale: Rescaling = _OWN_SCALE,
    change: float = 1e-5,
    tick: Callable[[], None] = lambda: None,
) -> float:
    """The information in one observation about the parameter, measured on `scale`, at the value `at` there.

    The finite difference moves the log density by about `change`. `tick` is called often, and may raise.
    """
    theta = float(scale.backward(at))

    def score(x: Floats, step: float) -> Floats:
        tick()
        before, after = (model.log_density(x, scale.backward(at + shift)) for shift in (-step, step))
        with np.errstate(all="ignore"):
            slopes = (after - before) / ((at + step) - (at - step))
        return np.where(np.isfinite(slopes), slopes, 0.0)

    middle = model.call("ppf", theta, [0.2, 0.45, 0.8])
    room = min(theta - model.domain[0], model.domain[1] - theta) * float(scale.slope(theta))
    step = change * min(room, abs(at) or 1.0)
    for _ in range(2):
        steepest = float(np.abs(score(middle, step)).max())
        step = min(change / steepest if steepest else math.inf, 10 * change * room, 1e6 * step)
        step = max(step, 4 * math.ulp(at))

    def log_terms(x: Floats) -> Floats:
        with np.errstate(divide="ignore"):
            return model.log_density(x, theta) + 2 * np.log(np.abs(score(x, step)))

    lower, upper = map(float, model.call("support", theta))
    if model.discrete:
        return _sum_outwards(log_terms, middle[1], lower, upper)
    landmarks = np.concatenate([model.call("ppf", theta, _LEVELS), model.call("isf", theta, _LEVELS)])
    return math.exp(Quadrature(log_terms, lower, upper, landmarks, 1e-8, enclosed=True).log_total)


def _sum_outwards(log_terms: Callable[[Floats], Floats], median: float, lower: float, upper: float) -> float:
    """Sum over the whole numbers, in ever wider rings about the median."""
    total, inner, outer = float(np.exp(log_terms(np.array([median]))).sum()), 0, 64
    while True:
        offsets = np.arange(inner + 1, outer + 1)
        values = np.concatenate([median - offsets, median + offsets], dtype=float)
        ring = float(np.exp(log_terms(values[(values >= lower) & (values <= upper)])).sum())
        total += ring
        if ring <= (1e-9 if outer < _MAX_TERMS else 1e-4) * total:
            return total
        if outer >= _MAX_TERMS:
            raise Refusal("too_spread", "The distribution spreads over too many counts to be summed.")
        inner, outer = outer, 2 * outer
