"""Default priors as curves on a chosen scale, and confined to a question's limits."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Distribution, Floats, Prior
from elicitor_gui.stats.families import Truncated, Uniform
from elicitor_gui.stats.improper import Improper
from elicitor_gui.stats.maxent.density import MaximumEntropy, has_finite_mass
from elicitor_gui.stats.maxent.tilting import Tilt
from elicitor_gui.stats.models import Model
from elicitor_gui.stats.models.rescaling import Rescaling
from elicitor_gui.stats.updating.sample import Sample
from elicitor_gui.stats.updating.single import Limits, overlap

_POINTS = 241


@dataclass(frozen=True)
class DefaultCurves:
    """Densities on one scale. Improper priors have no natural height, so they share one point."""

    values: Floats
    priors: dict[str, Floats]
    """By rule."""
    flat: dict[str, Floats]
    """By the scale on which each is flat."""
    rederived: Floats | None
    """Jeffreys' rule applied afresh on this scale, at every twentieth value; for one parameter only."""


def curves(model: Model, scale: Rescaling) -> DefaultCurves:
    ends = np.sort(scale.forward(np.array(model.window)))
    middle = 0.5 if model.window[1] < 1 else 1.0
    if scale is not model.scales[0] and ends[0] > 0:
        ends = np.array(model.window)
    values = np.linspace(ends[0], ends[1], _POINTS)
    rows = {row.rule: row.curve for row in model.defaults(Sample(model=model.name))}
    anchor = float(scale.forward(np.float64(middle)))
    height = (
        float(scale.density(rows["jeffreys"].pdf, anchor))
        if isinstance(rows["jeffreys"], Distribution)
        else 1
    )

    def through_anchor(density: Callable[[Any], Any]) -> Floats:
        return scale.density(density, values) * height / scale.density(density, anchor)

    priors = {
        rule: through_anchor(prior.pdf) if isinstance(prior, Improper) else scale.density(prior.pdf, values)
        for rule, prior in rows.items()
    }
    flat = {other.label: through_anchor(other.slope) for other in model.scales}
    return DefaultCurves(
        values, priors, flat, _rederived(model, scale, np.append(values[::20], anchor), height)
    )


def _rederived(model: Model, scale: Rescaling, points: Floats, height: float) -> Floats | None:
    """The log likelihood of the expected data curves down at the rate of the information."""
    roots = []
    for at in points:
        if (sample := model.expected(float(scale.backward(at)))) is None:
            return None
        steps = at + 1e-4 * max(abs(at), 0.1) * np.array([-1.0, 0, 1])
        logs = model.likelihood(sample).log(scale.backward(steps))
        roots.append(math.sqrt(-np.diff(logs, 2)[0]) / (steps[1] - steps[0]))
    return height * np.array(roots[:-1]) / roots[-1]


def confined(prior: Prior, limits: Limits) -> Prior:
    """The same shape with no mass beyond `limits`, which can make an improper prior proper."""
    if not isinstance(prior, Distribution | Improper):
        return prior
    lower, upper = overlap(prior.support(), limits)
    if (lower, upper) == prior.support():
        return prior
    if not lower < upper:
        raise Refusal("outside_limits", "This prior lies wholly outside the question's limits.")
    if isinstance(prior, Distribution):
        if prior.discrete:
            raise Refusal("outside_limits", "This prior allows values outside the question's limits.")
        return Truncated(prior, *(end if math.isfinite(end) else None for end in (lower, upper)))
    if math.isfinite(upper - lower) and has_finite_mass(prior, lower, upper):
        if not (prior.lower_power or prior.upper_power):
            return Uniform(lower, upper)
        level = Tilt((lower + upper) / 2, (upper - lower) / 8, np.empty(0), np.zeros(1))
        return MaximumEntropy(prior, (lower, upper), np.empty(0), level)
    if (prior.lower_power and lower > prior.lower) or (prior.upper_power and upper < prior.upper):
        raise Refusal(
            "outside_limits",
            "This improper prior cannot be cut to the question's limits. Give the question two limits inside "
            "the prior's range, or choose another prior.",
        )
    return Improper(lower, upper, prior.lower_power, prior.upper_power)
