"""Every kind of prior that can be stored, and the way back from a `Spec` to the prior."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from pydantic import ValidationError

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.spec import Spec

MOST_LEVELS = 10

# Spec family: its class within `elicitor_gui.stats`, imported on first use.
CATALOGUE = {
    "normal": "families:Normal",
    "student_t": "families:StudentT",
    "skew_normal": "families:SkewNormal",
    "logistic": "families:Logistic",
    "exponential": "families:Exponential",
    "gamma": "families:Gamma",
    "lognormal": "families:LogNormal",
    "log_t": "families:LogT",
    "weibull": "families:Weibull",
    "inverse_gamma": "families:InverseGamma",
    "half_normal": "families:HalfNormal",
    "beta": "families:Beta",
    "logit_normal": "families:LogitNormal",
    "smooth": "families:Smooth",
    "metalog": "families:Metalog",
    "exact": "families:Exact",
    "uniform": "families:Uniform",
    "piecewise": "families:Piecewise",
    "discrete": "families:Discrete",
    "probability": "families:Probability",
    "shifted": "families:Shifted",
    "mirrored": "families:Mirrored",
    "truncated": "families:Truncated",
    "exp": "families:Exp",
    "expit": "families:Expit",
    "mixture": "families:Mixture",
    "log_pool": "pooling:LogPool",
    "quantile_pool": "pooling:QuantilePool",
    "dirichlet": "shares:Dirichlet",
    "normal_population": "population:NormalPopulation",
    "inverse_chi": "population:InverseChi",
    "improper": "improper:Improper",
    "improper_population": "improper:ImproperPopulation",
    "improper_shares": "improper:ImproperShares",
    "posterior": "updating.numerical:NumericalPosterior",
    "joint_mixture": "updating.robust:JointMixture",
    "maximum_entropy": "maxent.density:MaximumEntropy",
    "geometric": "maxent.counts:Geometric",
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
    kind: type[Prior] = resolve_name(f"elicitor_gui.stats.{CATALOGUE[spec.family]}")
    try:
        return kind.from_spec(spec, parts)
    except InputError:
        raise
    except (TypeError, ValueError, LookupError, ArithmeticError) as error:
        raise InputError(f"A stored {spec.family} prior has the wrong parameters or parts.") from error
