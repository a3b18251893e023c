"""Every kind of prior that can be stored, and the way back from a `Spec` to the prior."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from elicitor_gui.errors import InputError
from elicitor_gui.stats import families, improper, pooling, population, shares
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.families.logarithm import Log
from elicitor_gui.stats.families.triangular import Triangular
from elicitor_gui.stats.spec import Spec

MOST_LEVELS = 10


def _posterior(spec: Spec, parts: Sequence[Prior]) -> Prior:
    from elicitor_gui.stats.models.posterior import stored_posterior

    return stored_posterior(spec, parts)


def _joint_mixture(spec: Spec, parts: Sequence[Prior]) -> Prior:
    from elicitor_gui.stats.updating.robust import JointMixture

    return JointMixture.from_spec(spec, parts)


def _maximum_entropy(spec: Spec, parts: Sequence[Prior]) -> Prior:
    from elicitor_gui.stats.maxent.density import MaximumEntropy

    return MaximumEntropy.from_spec(spec, parts)


def _geometric(spec: Spec, parts: Sequence[Prior]) -> Prior:
    from elicitor_gui.stats.maxent.counts import Geometric

    return Geometric.from_spec(spec, parts)


def _regression(spec: Spec, parts: Sequence[Prior]) -> Prior:
    from elicitor_gui.stats.regression.prior import NormalRegression, RegressionMixture

    return (NormalRegression if spec.family == "regression" else RegressionMixture).from_spec(spec, parts)


# Each takes an untrusted spec, and its parts already built. The last few are rare, and slow to import.
CATALOGUE: dict[str, Callable[[Spec, Sequence[Prior]], Prior]] = {
    "normal": families.Normal.from_spec,
    "student_t": families.StudentT.from_spec,
    "skew_normal": families.SkewNormal.from_spec,
    "logistic": families.Logistic.from_spec,
    "exponential": families.Exponential.from_spec,
    "gamma": families.Gamma.from_spec,
    "lognormal": families.LogNormal.from_spec,
    "log_t": families.LogT.from_spec,
    "weibull": families.Weibull.from_spec,
    "inverse_gamma": families.InverseGamma.from_spec,
    "half_normal": families.HalfNormal.from_spec,
    "beta": families.Beta.from_spec,
    "logit_normal": families.LogitNormal.from_spec,
    "smooth": families.Smooth.from_spec,
    "metalog": families.Metalog.from_spec,
    "exact": families.Exact.from_spec,
    "uniform": families.Uniform.from_spec,
    "triangular": Triangular.from_spec,
    "piecewise": families.Piecewise.from_spec,
    "discrete": families.Discrete.from_spec,
    "poisson": families.Poisson.from_spec,
    "negative_binomial": families.NegativeBinomial.from_spec,
    "binomial": families.Binomial.from_spec,
    "beta_binomial": families.BetaBinomial.from_spec,
    "rounded": families.Rounded.from_spec,
    "histogram": families.Histogram.from_spec,
    "lump": families.Lumped.from_spec,
    "hurdle": families.Hurdle.from_spec,
    "probability": families.Probability.from_spec,
    "shifted": families.Shifted.from_spec,
    "mirrored": families.Mirrored.from_spec,
    "truncated": families.Truncated.from_spec,
    "exp": families.Exp.from_spec,
    "log": Log.from_spec,
    "expit": families.Expit.from_spec,
    "mixture": families.Mixture.from_spec,
    "log_pool": pooling.LogPool.from_spec,
    "count_log_pool": pooling.CountLogPool.from_spec,
    "quantile_pool": pooling.QuantilePool.from_spec,
    "dirichlet": shares.Dirichlet.from_spec,
    "normal_population": population.NormalPopulation.from_spec,
    "inverse_chi": population.InverseChi.from_spec,
    "improper": improper.Improper.from_spec,
    "improper_population": improper.ImproperPopulation.from_spec,
    "improper_shares": improper.ImproperShares.from_spec,
    "regression": _regression,
    "regression_mixture": _regression,
    "posterior": _posterior,
    "joint_mixture": _joint_mixture,
    "maximum_entropy": _maximum_entropy,
    "geometric": _geometric,
}


def build(spec: Spec | Mapping[str, Any]) -> Prior:
    """The prior that `spec` describes. The spec is untrusted: a bad one raises `InputError`."""
    try:
        return _build(Spec.model_validate(spec), MOST_LEVELS)
    except ValidationError as error:
        raise InputError(f"A stored prior cannot be read: {error.errors()[0]['msg']}.") from None


def _build(spec: Spec, levels: int) -> Prior:
    if spec.family not in CATALOGUE:
        raise InputError(f"A stored prior is of an unknown family, {spec.family[:40]!r}.")
    if levels == 0:
        raise InputError(f"A stored prior is nested more than {MOST_LEVELS} deep.")
    parts = [_build(part, levels - 1) for part in spec.parts]
    try:
        return CATALOGUE[spec.family](spec, parts)
    except InputError:
        raise
    except (TypeError, ValueError, LookupError, ArithmeticError) as error:
        raise InputError(f"A stored {spec.family} prior has the wrong parameters or parts.") from error
