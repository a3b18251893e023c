"""Elicitor's Python API. Importing it loads no Qt, and each name is loaded on first use."""

from os import PathLike
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from elicitor_gui.version import __version__ as __version__

if TYPE_CHECKING:
    from elicitor_gui.exchange.cells.problems import Options
    from elicitor_gui.study.study import Study

# Each module, and the public names that it holds.
_PUBLIC = {
    "errors": ("ElicitorError", "InputError", "Refusal"),
    "stats.fitting": ("fit", "normal_from_quantiles"),
    "stats.families": ("Beta", "Gamma", "LogNormal", "Normal", "StudentT"),
    "stats.shares": ("Dirichlet", "dirichlet_from_quantiles", "dirichlet_from_marginals", "pool_shares"),
    "stats.dependence": ("correlation_matrix", "nearest_valid", "copula_draws"),
    "stats.scoring.grouped": ("Groups",),
    "stats.scoring.significance": ("calibration_test", "quantile_calibration", "pit_ks"),
    "study.judging.answers": ("prior_of",),
    "study.joint.draws": ("joint_draws",),
    "study.joint.implied": ("derived_prior", "violations"),
    "exchange.code": ("write_prior", "write_study"),
    "stats.pooling": ("pool", "summarise"),
    "stats.elicitation.beta_priors": (
        "beta_centre_and_quantile",
        "beta_equivalent_sample",
        "beta_fox",
        "beta_future_sample",
        "beta_two_quantiles",
    ),
    "stats.elicitation.beta_binomial": (
        "beta_chaloner_duncan",
        "beta_chaloner_duncan_edge",
        "neighbour_ratios",
    ),
    "stats.elicitation.rate": ("gamma_from_counts",),
    "stats.population": ("NormalPopulation", "normal_population"),
    "stats.elicitation.probability": ("probability_at", "indifference_bracket"),
    "stats.elicitation.bisection": ("bisection_points",),
    "stats.elicitation.four_point": ("four_point_points",),
    "stats.elicitation.ranges": ("range_points",),
    "stats.elicitation.roulette": ("roulette_points",),
    "stats.scoring.forecasts": ("score_forecasts",),
    "stats.models.named": ("default_prior", "observe"),
    "stats.models.normal": ("normal_reference_density",),
    "stats.defaults.numerical": ("numerical_jeffreys", "numerical_reference"),
    "stats.defaults.random_effects": ("random_effects",),
    "stats.defaults.cautions": ("binomial_distance", "james_stein_risk", "posterior_by_design"),
    "stats.maxent": ("maximum_entropy",),
    "stats.models.posterior": ("update", "effective_sample_size", "prior_predictive"),
    "stats.updating.worth": ("conjugate_mixture", "elir"),
    "stats.updating.robust": ("robust",),
    "study.priors.sensitivity": ("comparisons",),
    "exchange.cells.problems": ("Options",),
    "study.scoring.weights": ("classical_model", "decision_maker"),
    "study.scoring.robustness": ("leave_out", "cross_validate"),
    "study.scoring.scores": ("event_scores", "quantity_scores"),
    "study.pooling.combining": ("study_prior",),
    "exchange.formats": ("export",),
    "report.formats": ("write_report",),
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names}

__all__ = ["load", *sorted(_HOMES)]


def load(path: str | PathLike[str], options: "Options | None" = None) -> "Study":
    """The study in a project, or in any file or folder that ``elicitor import`` reads. Nothing is written."""
    from elicitor_gui.exchange.reading import load as read
    from elicitor_gui.store.log import read_study

    return read(path, options, read_project=read_study)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"{__name__}.{_HOMES[name]}:{name}")


def __dir__() -> list[str]:
    return __all__
