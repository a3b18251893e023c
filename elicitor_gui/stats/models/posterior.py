"""Any prior, with any model's data."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, overload

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.conversion import DistributionLike, HoldsDistribution, HoldsFits, as_prior
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import Discrete, Mixture, Piecewise
from elicitor_gui.stats.families.lump import without_lump
from elicitor_gui.stats.improper import ImproperPrior
from elicitor_gui.stats.models import Model, model_named
from elicitor_gui.stats.models.model import EffectiveSize, OneParameter
from elicitor_gui.stats.spec import Spec
from elicitor_gui.stats.updating.numerical import NumericalPosterior
from elicitor_gui.stats.updating.predictive import Predictive, mixed
from elicitor_gui.stats.updating.robust import JointMixture, mixture
from elicitor_gui.stats.updating.sample import Sample
from elicitor_gui.stats.updating.single import NO_LIMITS, Limits, Updated, atoms_apart, ruled_out
from elicitor_gui.stats.updating.worth import whole_of

MOST_CUT = 0.25


@overload
def update(
    prior: Distribution | HoldsDistribution | HoldsFits, sample: Sample, limits: Limits = NO_LIMITS
) -> Distribution: ...
@overload
def update(prior: DistributionLike, sample: Sample, limits: Limits = NO_LIMITS) -> Prior: ...
def update(prior: DistributionLike, sample: Sample, limits: Limits = NO_LIMITS) -> Prior:
    """The posterior: in closed form for a conjugate prior or a mixture of them, and otherwise by quadrature.

    A posterior that does not exist is refused, with the condition that failed.

    Parameters
    ----------
    prior
        Of the model's parameter. One for a proportion whose limits are 0 and 100 is in per cent.
    sample
        The data, from `observe`.
    limits
        They restrict a single parameter further than its prior does.

    Returns
    -------
    Prior

    Examples
    --------
    >>> update(Beta(3, 7), observe("binomial", successes=9, trials=12))
    Beta(alpha 12, beta 10)

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    prior = as_prior(prior)
    _checked_model(sample)
    return _updated(prior, _in_units_of(prior, sample, limits), limits).posterior


def stored_posterior(spec: Spec, parts: Sequence[Prior]) -> NumericalPosterior:
    """Updating again repeats every check on the stored numbers."""
    numbers: dict[str, Any] = dict(spec.parameters)
    limits = numbers.pop("lower", -np.inf), numbers.pop("upper", np.inf)
    (prior,), (model,) = parts, spec.labels
    posterior = update(prior, Sample(model=model, **numbers), limits)
    if not isinstance(posterior, NumericalPosterior):
        raise InputError("A stored numerical posterior has a prior that does not need one.")
    return posterior


def effective_sample_size(
    prior: DistributionLike, sample: Sample, part: str | None = None
) -> EffectiveSize | None:
    """How much data of one kind the prior is worth.

    Parameters
    ----------
    prior
        Of the model's parameter.
    sample
        Data of that kind, from `observe`.
    part
        The label of one of the marginals, for a prior with several.

    Returns
    -------
    EffectiveSize | None
        None if that is undefined, as for an improper prior.

    Examples
    --------
    >>> effective_sample_size(Beta(3, 7), observe("binomial", successes=9, trials=12)).value
    10.0

    References
    ----------
    Neuenschwander, Weber, Schmidli and O'Hagan (2020).
    """
    prior = as_prior(prior)
    model = _checked_model(sample)
    return model.effective_size(prior, _in_units_of(prior, sample), _part(model, sample, part))


def prior_predictive(prior: DistributionLike, sample: Sample, part: str | None = None) -> Predictive:
    """What the prior expects of a sample of this size, with the `p_value` of a check for conflict.

    Parameters
    ----------
    prior
        Of the model's parameter.
    sample
        The data, from `observe`.
    part
        The label of one of the marginals, for a prior with several.

    Returns
    -------
    Predictive

    Examples
    --------
    >>> round(prior_predictive(Beta(3, 7), observe("binomial", successes=9, trials=12)).p_value, 2)
    0.05

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    prior = as_prior(prior)
    model = _checked_model(sample)
    if isinstance(prior, ImproperPrior):
        raise Refusal(
            "improper_prior", "An improper prior predicts nothing, so it cannot conflict with data."
        )
    if not model.planned_size(sample):
        raise Refusal("no_data", "A prediction needs a sample of at least one.")
    return _predicted(prior, _in_units_of(prior, sample), _part(model, sample, part))


def _checked_model(sample: Sample) -> Model:
    model = model_named(sample.model)
    model.check(sample)
    return model


def _in_units_of(prior: Prior, sample: Sample, limits: Limits = NO_LIMITS) -> Sample:
    """A prior for a proportion that lies well above the whole is in other units, unless `limits` cut it."""
    model = model_named(sample.model)
    if not (isinstance(model, OneParameter) and isinstance(prior, Distribution)):
        return sample
    if limits[1] <= model.domain(sample)[1]:
        return sample
    whole = whole_of(prior) if sample.whole == 1 else sample.whole
    if (cut := float(prior.sf(whole))) > MOST_CUT:
        raise Refusal(
            "wrong_support",
            f"The {model.name} model rules out values above {exact_number(whole)}, but {percent(cut, 2)} of "
            "the prior lies there. If it is in per cent, give it limits of 0 and 100.",
        )
    return sample.model_copy(update={"whole": float(whole)})


def _part(model: Model, sample: Sample, part: str | None) -> str:
    parts = model.parts(sample)
    if part is not None and part not in parts:
        raise InputError(f"The {model.name} model has no part called '{part}'.")
    return parts[0] if part is None else part


def _components(prior: Prior) -> list[tuple[float, Prior]]:
    """The weighted parts of a mixture, or a lump and the rest; nothing for any other prior."""
    if isinstance(prior, Mixture | JointMixture):
        return list(zip(prior.weights.tolist(), prior.parts, strict=True))
    if (
        isinstance(prior, Distribution)
        and not prior.discrete
        and prior.lumps()
        and (rest := without_lump(prior))
    ):
        values, chances = prior.atoms()
        return [(float(chances.sum()), Discrete(values, chances)), (float(1 - chances.sum()), rest)]
    return list(atoms_apart(prior)) if isinstance(prior, Piecewise) else []


# Remembered, so that a pool reuses what was worked out for each of its experts.
@lru_cache(maxsize=128)
def _updated(prior: Prior, sample: Sample, limits: Limits) -> Updated:
    if not (components := _components(prior)):
        return model_named(sample.model).update(prior, sample, limits)
    posteriors, logs = [], []
    for weight, part in components:
        try:
            posterior, log_evidence = _updated(part, sample, limits)
        except Refusal as refusal:
            if refusal.code not in ("ruled_out", "no_mass"):
                raise
        else:
            posteriors.append(posterior)
            logs.append(np.log(weight) + log_evidence)
    if not posteriors:
        raise ruled_out()
    total = float(np.logaddexp.reduce(logs))
    return Updated(mixture(posteriors, np.exp(np.array(logs) - total)), total)


@lru_cache(maxsize=128)
def _predicted(prior: Prior, sample: Sample, part: str) -> Predictive:
    model = model_named(sample.model)
    if not (components := _components(prior)):
        return model.predictive(prior, sample, part)
    shares = [(weight * share_allowed(one, sample), one) for weight, one in components]
    if not any(share for share, _ in shares):
        raise ruled_out()
    return mixed([(share, _predicted(one, sample, part)) for share, one in shares if share])


def share_allowed(prior: Prior, sample: Sample) -> float:
    """The prior's probability of values that the model's parameter can take."""
    model = model_named(sample.model)
    if not (isinstance(model, OneParameter) and isinstance(prior, Distribution)):
        return 1.0
    lower, upper = model.domain(sample)
    return float(prior.cdf(upper) - prior.cdf(np.nextafter(lower, -np.inf)))
