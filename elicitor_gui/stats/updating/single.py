"""The posterior for one parameter: first whether it exists, then in closed form or by quadrature."""

import math
from typing import NamedTuple

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number
from elicitor_gui.stats.distribution import Distribution, Floats, Prior
from elicitor_gui.stats.families import Discrete, Piecewise
from elicitor_gui.stats.improper import Improper
from elicitor_gui.stats.updating.likelihoods import Likelihood
from elicitor_gui.stats.updating.numerical import NumericalPosterior
from elicitor_gui.stats.updating.sample import Sample

Limits = tuple[float, float]
NO_LIMITS = (-math.inf, math.inf)
_MOST_VALUES = 2_000_000


class Updated(NamedTuple):
    posterior: Prior
    log_evidence: float
    """The log probability of the data under the prior, up to a constant that all priors share."""


def improper_posterior(condition: str) -> Refusal:
    return Refusal("improper_posterior", f"The posterior does not exist: this prior needs {condition}.")


def ruled_out() -> Refusal:
    return Refusal(
        "ruled_out", "The posterior does not exist: the prior rules out every value that the data allow."
    )


def overlap(*ranges: Limits) -> Limits:
    lows, highs = zip(*ranges, strict=True)
    return max(lows), min(highs)


def update_single(
    prior: Prior, sample: Sample, likelihood: Likelihood, limits: Limits, needs: tuple[str, str]
) -> Updated:
    """`needs` says what the data must hold for the likelihood to fade at each end of its domain."""
    if not isinstance(prior, Distribution | Improper):
        raise InputError(f"This model needs a prior for a single quantity, not a {prior.family} prior.")
    shared = overlap(prior.support(), likelihood.domain)
    lower, upper = overlap(shared, limits)
    if isinstance(prior, Distribution) and prior.discrete:
        return _on_values(prior, likelihood, lower, upper)
    if not lower < upper:
        raise ruled_out()
    if isinstance(prior, Improper):
        _require_finite_mass(prior, likelihood, (lower, upper), needs)
    if (lower, upper) == shared and (closed := likelihood.conjugate(prior)) is not None:
        # Bayes' theorem holds at every value, so any one value gives the evidence.
        at = np.array([closed.median()])
        with np.errstate(all="ignore"):
            return Updated(closed, float((prior.logpdf(at) + likelihood.log(at) - closed.logpdf(at))[0]))
    for end, edge, power, need in zip(
        (lower, upper), likelihood.domain, likelihood.end_powers, needs, strict=True
    ):
        if end == edge and power < 0 and not isinstance(prior, Improper):
            raise Refusal("improper_posterior", f"The likelihood grows without limit. The data need {need}.")
    posterior = NumericalPosterior(prior, sample, likelihood, (lower, upper))
    return Updated(posterior, posterior.quadrature.log_total)


def _require_finite_mass(
    prior: Improper, likelihood: Likelihood, limits: Limits, needs: tuple[str, str]
) -> None:
    powers = prior.lower_power, prior.upper_power
    for side, end in enumerate(limits):
        fading = likelihood.end_powers[side] if end == likelihood.domain[side] else 0
        if math.isinf(end):
            finite = sum(powers) - fading < -1
        else:
            finite = fading + (powers[side] if end == prior.support()[side] else 0) > -1
        if not finite:
            if end != likelihood.domain[side]:
                raise improper_posterior(f"data that rule out values near {exact_number(end)}")
            raise improper_posterior(needs[side])


def _on_values(prior: Distribution, likelihood: Likelihood, lower: float, upper: float) -> Updated:
    values = possible_values(prior, likelihood)
    values = values[(values >= lower) & (values <= upper)]
    with np.errstate(all="ignore"):
        logs = np.nan_to_num(prior.logpdf(values) + likelihood.log(values), nan=-np.inf, neginf=-np.inf)
    if (top := logs.max(initial=-np.inf)) == -np.inf:
        raise ruled_out()
    heights = np.exp(logs - top)
    kept = heights > (0 if isinstance(prior, Discrete) else 1e-18)
    return Updated(Discrete(values[kept], heights[kept]), float(top + np.log(heights.sum())))


def possible_values(prior: Distribution, likelihood: Likelihood) -> Floats:
    """A discrete prior's values; of endless counts, as many as it or the data make matter."""
    if isinstance(prior, Discrete) or not prior.whole_numbers:
        return prior.atoms()[0]
    with np.errstate(all="ignore"):
        ends = [prior.ppf(1e-15), prior.isf(1e-15), *likelihood.spread(np.array([1e-15, 1 - 1e-15]))]
    first, last = overlap(prior.support(), (np.floor(np.nanmin(ends)), np.ceil(np.nanmax(ends))))
    if not last - first < _MOST_VALUES:
        raise InputError(f"More than {_MOST_VALUES} counts would matter. Use a continuous prior.")
    return np.arange(first, last + 1)


def atoms_apart(prior: Piecewise) -> list[tuple[float, Distribution]]:
    """The point masses that tied quantiles make, and the rest, with their shares; nothing without ties."""
    steps, tied = np.diff(prior.probabilities), np.diff(prior.values) == 0
    parts: list[tuple[float, Distribution]] = []
    if (share := float(steps[tied].sum())) > 0:
        values, which = np.unique(prior.values[1:][tied], return_inverse=True)
        parts.append((share, Discrete(values, np.bincount(which, steps[tied]))))
        if (running := np.cumsum([0, *(steps * ~tied)]))[-1] > 0:
            parts.append((running[-1], Piecewise(prior.values, running / running[-1], prior.log)))
    return parts
