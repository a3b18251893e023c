# The public names. lazy-loader reads this file at run time.
# isort: skip_file

from .errors import ElicitorError as ElicitorError, InputError as InputError, Refusal as Refusal
from .exchange.cells.problems import Options as Options
from .exchange.code import write_prior as write_prior, write_study as write_study
from .exchange.formats import export as export
from .library.frames import to_frame as to_frame
from .library.project import Project as Project
from .loading import load as load
from .notes import ElicitorWarning as ElicitorWarning
from .report.formats import write_report as write_report
from .stats.conversion import as_distribution as as_distribution
from .stats.assurance.planning import assurance as assurance
from .stats.defaults.cautions import (
    binomial_distance as binomial_distance,
    james_stein_risk as james_stein_risk,
    posterior_by_design as posterior_by_design,
)
from .stats.defaults.numerical import (
    numerical_jeffreys as numerical_jeffreys,
    numerical_reference as numerical_reference,
)
from .stats.defaults.random_effects import random_effects as random_effects
from .stats.dependence import (
    copula_draws as copula_draws,
    correlation_matrix as correlation_matrix,
    nearest_valid as nearest_valid,
)
from .stats.earlier.new_study import prior_from_studies as prior_from_studies
from .stats.elicitation.beta_binomial import (
    beta_chaloner_duncan as beta_chaloner_duncan,
    beta_chaloner_duncan_edge as beta_chaloner_duncan_edge,
    neighbour_ratios as neighbour_ratios,
)
from .stats.elicitation.beta_priors import (
    beta_centre_and_quantile as beta_centre_and_quantile,
    beta_equivalent_sample as beta_equivalent_sample,
    beta_fox as beta_fox,
    beta_future_sample as beta_future_sample,
    beta_two_quantiles as beta_two_quantiles,
)
from .stats.elicitation.bisection import bisection_points as bisection_points
from .stats.fitting.centre_and_range import centre_and_range as centre_and_range
from .stats.elicitation.four_point import four_point_points as four_point_points
from .stats.elicitation.probability import (
    indifference_bracket as indifference_bracket,
    probability_at as probability_at,
)
from .stats.elicitation.ranges import range_points as range_points
from .stats.elicitation.rate import gamma_from_counts as gamma_from_counts
from .stats.elicitation.roulette import roulette_points as roulette_points
from .stats.elicitation.three_point import three_point as three_point
from .stats.families import (
    Beta as Beta,
    BetaBinomial as BetaBinomial,
    Binomial as Binomial,
    Gamma as Gamma,
    LogNormal as LogNormal,
    NegativeBinomial as NegativeBinomial,
    Normal as Normal,
    Poisson as Poisson,
    StudentT as StudentT,
)
from .stats.fitting import fit as fit, normal_from_quantiles as normal_from_quantiles
from .stats.heterogeneity import heterogeneity_bands as heterogeneity_bands, tau_from_ratio as tau_from_ratio
from .stats.fitting.counts import fit_count as fit_count
from .stats.inputs.information import information_value as information_value
from .stats.inputs.variance import variance_shares as variance_shares
from .stats.lumps import with_lump as with_lump
from .stats.maxent import maximum_entropy as maximum_entropy
from .stats.models.named import default_prior as default_prior, observe as observe
from .stats.models.normal import normal_reference_density as normal_reference_density
from .stats.models.posterior import (
    effective_sample_size as effective_sample_size,
    prior_predictive as prior_predictive,
    update as update,
)
from .stats.pooling import pool as pool, summarise as summarise
from .stats.population import NormalPopulation as NormalPopulation, normal_population as normal_population
from .stats.regression.judging import regression_prior as regression_prior
from .stats.regression.prior import RegressionPrior as RegressionPrior
from .stats.scoring.forecasts import score_forecasts as score_forecasts
from .stats.scoring.grouped import Groups as Groups
from .stats.scoring.significance import (
    calibration_test as calibration_test,
    pit_ks as pit_ks,
    quantile_calibration as quantile_calibration,
)
from .stats.shares import (
    Dirichlet as Dirichlet,
    dirichlet_from_marginals as dirichlet_from_marginals,
    dirichlet_from_quantiles as dirichlet_from_quantiles,
    pool_shares as pool_shares,
)
from .stats.survival.kaplan_meier import kaplan_meier as kaplan_meier
from .stats.survival.posterior import survival_posterior as survival_posterior
from .stats.updating.robust import robust as robust
from .stats.updating.worth import conjugate_mixture as conjugate_mixture, elir as elir
from .study.decide.assurance import study_assurance as study_assurance
from .study.decide.inputs import rank_inputs as rank_inputs, value_of_learning as value_of_learning
from .study.joint.draws import joint_draws as joint_draws
from .study.joint.implied import derived_prior as derived_prior, violations as violations
from .study.judging.answers import prior_of as prior_of
from .study.pooling.combining import study_prior as study_prior
from .study.priors.earlier import earlier_studies as earlier_studies
from .study.priors.sensitivity import comparisons as comparisons
from .study.priors.tau import tau_prior as tau_prior
from .study.scoring.robustness import cross_validate as cross_validate, leave_out as leave_out
from .study.scoring.scores import event_scores as event_scores, quantity_scores as quantity_scores
from .study.scoring.weights import classical_model as classical_model, decision_maker as decision_maker
from .exchange.code import ModelCode as ModelCode
from .exchange.read_notes import LoadedStudy as LoadedStudy
from .notes import Note as Note
from .notes import NotedDict as NotedDict
from .notes import NotedList as NotedList
from .stats.assurance.trial import Assurance as Assurance
from .stats.defaults.cautions import Distances as Distances
from .stats.defaults.cautions import Risks as Risks
from .stats.defaults.numerical import PriorCurve as PriorCurve
from .stats.distribution import Distribution as Distribution
from .stats.distribution import Prior as Prior
from .stats.fitting.counts import CountFits as CountFits
from .stats.fitting.fits import Fit as Fit
from .stats.fitting.fits import Fits as Fits
from .stats.inputs.information import InformationValue as InformationValue
from .stats.inputs.variance import VarianceShares as VarianceShares
from .stats.maxent.solution import Solution as Solution
from .stats.models.model import EffectiveSize as EffectiveSize
from .stats.pooling.summary import Summary as Summary
from .stats.quadrature import Quadrature as Quadrature
from .stats.regression.judging import ElicitedRegression as ElicitedRegression
from .stats.scoring.forecasts import ForecastScores as ForecastScores
from .stats.scoring.significance import CalibrationTest as CalibrationTest
from .stats.scoring.significance import KolmogorovSmirnov as KolmogorovSmirnov
from .stats.scoring.significance import QuantileCalibration as QuantileCalibration
from .stats.shares import SharesFit as SharesFit
from .stats.survival.kaplan_meier import KaplanMeier as KaplanMeier
from .stats.survival.posterior import SurvivalPosterior as SurvivalPosterior
from .stats.updating.mixtures import ConjugateMixture as ConjugateMixture
from .stats.updating.predictive import Predictive as Predictive
from .stats.updating.sample import Sample as Sample
from .study.joint.draws import Draws as Draws
from .study.pooling.combining import StudyPrior as StudyPrior
from .study.priors.sensitivity import Comparison as Comparison
from .study.scoring.robustness import CrossValidation as CrossValidation
from .study.scoring.robustness import LeftOut as LeftOut
from .study.scoring.scores import QuantityScores as QuantityScores
from .study.scoring.weights import ClassicalModel as ClassicalModel
from .study.scoring.weights import DecisionMaker as DecisionMaker
from .study.structure.coherence import Violation as Violation
from .study.structure.derived import DerivedPrior as DerivedPrior
from .study.study import Study as Study

__version__: str
