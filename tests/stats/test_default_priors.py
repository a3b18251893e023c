"""Closed-form and numerical default priors, propriety, and the cautions."""

import math

import numpy as np
import pytest
from scipy import stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.progress import Cancelled
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.defaults.cautions import binomial_distance, james_stein_risk, posterior_by_design
from elicitor_gui.stats.defaults.curves import confined, curves
from elicitor_gui.stats.defaults.information import fisher_information
from elicitor_gui.stats.defaults.numerical import numerical_jeffreys, numerical_reference, spaced
from elicitor_gui.stats.defaults.random_effects import RandomEffects, random_effects
from elicitor_gui.stats.defaults.scipy_model import ScipyModel
from elicitor_gui.stats.improper import Improper
from elicitor_gui.stats.models import MODELS
from elicitor_gui.stats.models import rescaling as scales
from elicitor_gui.stats.models.named import default_prior, observe
from elicitor_gui.stats.models.normal import normal_reference_density
from elicitor_gui.stats.models.posterior import update
from elicitor_gui.stats.updating.sample import Sample
from tests.reference import cases, check

RECIPROCAL = scales.power("1/θ", -1.0)
OTHER_NAMES = {"log_uniform": "haldane"}


def summary(posterior):
    return {
        "family": posterior.family,
        **posterior.parameters,
        "mean": posterior.mean(),
        "interval95": posterior.interval(0.95),
    }


def posterior_of(rule, sample):
    labels = MODELS[sample.model].parts(sample) if sample.counts else ()
    return update(default_prior(OTHER_NAMES.get(rule, rule), sample.model, labels=labels), sample)


@cases("transformed_density")
def test_flatness_does_not_survive_a_change_of_scale(case):
    def compute(prior, transform, at):
        if transform == "inverse_logit":
            return {"density": scales.LOG_ODDS.slope(at)}
        density = np.ones_like if prior == "flat" else default_prior("jeffreys", "binomial").pdf
        return {
            "density": {"logit": scales.LOG_ODDS, "reciprocal": RECIPROCAL}[transform].density(density, at)
        }

    check(case, compute)


@cases("jeffreys_scalar", "jeffreys_normal")
def test_jeffreys_for_one_parameter(case):
    def compute(model, size, theta, theta_ref):
        prior = default_prior("jeffreys", model.removesuffix("_sd1"))
        return {"prior_ratio": prior.pdf(theta) / prior.pdf(theta_ref)}

    ratio = {"prior_ratio": case["expected"]["prior_ratio"]}
    check(case | {"expected": ratio}, compute)
    size, theta = case["input"]["size"], case["input"]["theta"]
    name, parameter, fixed, scale, repeats = {
        "binomial": ("binom", "p", {"n": size}, scales.unchanged(""), 1),
        "negative_binomial": ("nbinom", "p", {"n": size}, scales.unchanged(""), 1),
        "poisson": ("poisson", "mu", {}, scales.unchanged(""), size),
        "exponential": ("expon", "scale", {}, RECIPROCAL, size),
        "normal_mean_sd1": ("norm", "loc", {}, scales.unchanged(""), size),
        "normal_precision": ("norm", "scale", {}, scales.power("", -2.0), size),
        "normal_variance": ("norm", "scale", {}, scales.power("", 2.0), size),
        "normal_sd": ("norm", "scale", {}, scales.unchanged(""), size),
    }[case["input"]["model"]]
    information = repeats * fisher_information(ScipyModel(name, parameter, fixed, 0.5), theta, scale)
    assert information == pytest.approx(case["expected"]["information"], rel=1e-6)


@cases("jeffreys_multivariate")
def test_jeffreys_for_several_parameters(case):
    given, wanted = case["input"], case["expected"]["prior_ratio"]
    if given["model"] == "multinomial":
        density = stats.dirichlet(default_prior("jeffreys", "multinomial").alpha).pdf
        assert density(given["theta"]) / density(given["theta_ref"]) == pytest.approx(wanted, rel=1e-9)
        return
    power = default_prior("jeffreys", "normal").variance_power
    scale = {one.label: one for one in scales.spread_scales(2)}[given["model"].removeprefix("normal_mean_")]
    here, there = scale.density(lambda variance: variance**power, [given["theta"][1], given["theta_ref"][1]])
    assert here / there == pytest.approx(wanted, rel=1e-9)
    # The square of the ratio is that of the determinants, which is 1/2 or 2 at the reference point.
    at_reference = 2 if scale.label == "sd" else 0.5
    assert (here / there) ** 2 * at_reference == pytest.approx(case["expected"]["determinant"], rel=1e-9)


@cases("reference_prior_normal")
def test_the_reference_prior_depends_on_the_parameter_of_interest(case):
    def compute(interest, theta, theta_ref):
        here, there = (normal_reference_density(interest, *point) for point in (theta, theta_ref))
        return {"prior_ratio": here / there}

    check(case, compute)


@cases("posterior_binomial")
def test_binomial_posteriors(case):
    check(case, lambda prior, x, n: summary(posterior_of(prior, observe("binomial", successes=x, trials=n))))


@cases("posterior_poisson", "posterior_exponential", "posterior_normal_one_unknown")
def test_posteriors_from_raw_data(case):
    model = case["method"].split("_")[1]
    check(
        case,
        lambda data, prior="jeffreys", **known: summary(posterior_of(prior, observe(model, data, **known))),
    )


@cases("posterior_normal")
def test_normal_posteriors(case):
    def compute(prior, data):
        posterior = posterior_of(prior, observe("normal", data))
        return posterior.parameters | {
            "mu_interval95": posterior.centre.interval(0.95),
            "predictive_interval95": posterior.individual.interval(0.95),
        }

    check(case, compute)


@cases("posterior_multinomial")
def test_multinomial_posteriors(case):
    def compute(counts):
        posterior = posterior_of("jeffreys", observe("multinomial", counts))
        return {"family": posterior.family, "alpha": posterior.alpha, "mean": posterior.mean()}

    check(case, compute)


@pytest.mark.parametrize(
    ("rule", "sample", "condition"),
    [
        ("haldane", observe("binomial", successes=0, trials=5), "at least one success"),
        ("haldane", observe("binomial", successes=5, trials=5), "at least one failure"),
        ("jeffreys", observe("negative_binomial", successes=0, trials=3), "at least one success"),
        ("reference", observe("normal", [0.1, 0.1, 0.1]), "not all equal"),
        ("reference", observe("normal_mean_alone", [0.1, 0.1, 0.1]), "not all equal"),
        ("jeffreys", observe("normal_sd", [0.1, 0.1, 0.1], known_mean=0.1), "differs from the known mean"),
        ("uniform", observe("normal_variance", [1, 2], known_mean=0), "more observations"),
        ("uniform", observe("exponential_mean", [3]), "more events"),
        ("uniform", observe("normal", [1, 2]), "at least 3 observations"),
        ("haldane", observe("multinomial", [3, 0, 1], labels="abc"), "b had none"),
    ],
)
def test_a_refusal_names_the_condition_that_failed(rule, sample, condition):
    with pytest.raises(Refusal, match=condition) as caught:
        posterior_of(rule, sample)
    assert caught.value.code == "improper_posterior"


def test_limits_can_make_a_posterior_exist():
    posterior = update(default_prior("haldane", "poisson"), observe("poisson", [0]), (1, 2))
    assert posterior.mean() == pytest.approx((math.exp(-1) - math.exp(-2)) / 0.1704834237, rel=1e-8)


@cases("random_effects_propriety")
def test_random_effects(case):
    check(case, lambda y, a, b: {"median_variance_ratio": random_effects(y, a, b).ppf(0.5), "proper": True})


def test_a_gibbs_sampler_would_not_notice():
    model = RandomEffects.of([[5.1, 4.8], [6.9, 7.4], [3.9, 4.4]], 0, 0)
    assert model.conditionals_are_proper()
    assert [condition.name for condition in model.conditions() if not condition.holds] == ["H1"]
    with pytest.raises(Refusal, match="all the values are equal"):
        random_effects([[0.1] * 3] * 4, -0.5, -4.5)


@cases("posterior_by_design")
def test_the_stopping_rule_changes_the_posterior(case):
    def compute(**given):
        posterior = posterior_by_design(**given)
        return summary(posterior) | {"p_above_half": posterior.sf(0.5)}

    check(case, compute)


@cases("binomial_distance")
def test_distances(case):
    check(case, lambda **given: vars(found := binomial_distance(**given)) | {"kl_1_to_2": found.kl})


@cases("james_stein_risk")
def test_james_stein(case):
    def compute(**given):
        risks = james_stein_risk(**given)
        return {
            "risk_x": risks.flat,
            "risk_james_stein": risks.james_stein,
            "risk_positive_part": risks.positive_part,
        }

    check(case, compute)


def trigamma(x):
    return np.array([sum(1 / (value + np.arange(1e5)) ** 2) + 1 / (value + 1e5 - 0.5) for value in x])


@pytest.mark.parametrize(
    ("name", "parameter", "fixed", "values", "information"),
    [
        ("bernoulli", "p", {}, [1e-6, 0.3, 0.999], lambda p: 1 / (p * (1 - p))),
        ("geom", "p", {}, [0.01, 0.5, 0.9], lambda p: 1 / (p * p * (1 - p))),
        ("poisson", "mu", {}, [1e-3, 4, 1e5], lambda mu: 1 / mu),
        ("norm", "loc", {"scale": 1e-3}, [-5, 0, 2030], np.ones_like),
        ("cauchy", "scale", {}, [1e-9, 1, 1e15], lambda scale: scale**-2),
        ("laplace", "loc", {}, [-1, 0, 3], np.ones_like),
        ("weibull_min", "c", {}, [0.3, 1, 20], lambda c: c**-2),
        ("gamma", "a", {}, [0.1, 2, 300], trigamma),
        ("beta", "b", {"a": 1}, [0.4, 1, 9], lambda b: b**-2),
        ("triang", "c", {}, [0.05, 0.5, 0.8], lambda c: 1 / (c * (1 - c))),
    ],
)
def test_numerical_jeffreys_matches_the_closed_form(name, parameter, fixed, values, information):
    curve = numerical_jeffreys(name, parameter, values, fixed)
    wanted = np.sqrt(information(np.array(values, dtype=float)))
    assert curve.method == "jeffreys"
    assert curve.ratios == pytest.approx(wanted / wanted[1], rel=1e-4)


@pytest.mark.parametrize(
    ("model", "scale"),
    [
        (ScipyModel("binom", "p", {"n": 7}, 0.5), scales.LOG_ODDS),
        (ScipyModel("t", "df", {}, 1), RECIPROCAL),
        (ScipyModel("gamma", "a", {}, 1), scales.logarithm("")),
    ],
)
def test_numerical_jeffreys_is_invariant(model, scale):
    for theta in (0.3, 0.5, 0.9):
        carried = math.sqrt(fisher_information(model, theta)) / scale.slope(theta)
        assert math.sqrt(fisher_information(model, scale.forward(theta), scale)) == pytest.approx(
            carried, rel=1e-5
        )


@pytest.mark.parametrize("name", [name for name, model in MODELS.items() if model.expected(0.5)])
def test_jeffreys_rule_gives_the_same_prior_on_every_scale(name):
    for scale in MODELS[name].scales:
        drawn = curves(MODELS[name], scale)
        assert drawn.rederived == pytest.approx(drawn.priors["jeffreys"][::20], rel=2e-3)
        assert [np.ptp(heights) < 1e-12 for heights in drawn.flat.values()] == [
            other is scale for other in MODELS[name].scales
        ]


@pytest.mark.parametrize(
    ("name", "parameter", "fixed", "power"),
    [("uniform", "scale", {}, -1), ("expon", "loc", {}, 0), ("pareto", "scale", {"b": 2}, -1)],
)
def test_a_moving_support_gets_the_reference_prior(name, parameter, fixed, power):
    curve = numerical_jeffreys(name, parameter, [0.5, 1, 4], fixed, k=30, m=40)
    assert curve.method == "reference"
    assert "support depends" in curve.note
    assert curve.ratios == pytest.approx(curve.values**power, rel=0.01)


@cases("reference_prior_numeric")
def test_numerical_reference_priors(case):
    def compute(model, theta, theta_ref, k, m):
        curve = numerical_reference(model, theta, relative_to=theta_ref, k=k, m=m)
        assert curve.exact == pytest.approx(case["expected"]["prior_ratio"])
        return {"prior_ratio": curve.ratios}

    check(case, compute)


@cases("reference_prior_bernoulli_exact")
def test_the_band_covers_the_exact_value_at_finite_k(case):
    given = case["input"]
    curve = numerical_reference("bernoulli", given["theta"], relative_to=0.5, k=given["k"], m=20_000)
    assert (np.abs(np.log(curve.ratios / case["expected"]["prior_ratio"])) < 3 * curve.errors).all()
    assert (curve.errors < 0.01).all()


def test_a_scipy_model_gives_the_same_reference_prior_as_jeffreys():
    curve = numerical_reference("poisson", [1, 4, 9], "mu", k=60, m=200)
    assert (np.abs(np.log(curve.ratios / [2, 1, 2 / 3])) <= 3 * curve.errors + 0.01).all()


def test_a_divergent_integral_is_refused():
    with pytest.raises(Refusal, match="Raise the sample size"):
        numerical_reference("t", [1, 2], "df", k=5, m=10)
    assert numerical_reference("t", [1, 2], "df", k=50, m=20, start_power=-2).ratios[0] > 1.5


def test_progress_rises_and_can_cancel():
    seen = []

    def watch(fraction):
        seen.append(fraction)
        if fraction > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        numerical_reference("triangular", [0.2, 0.4, 0.6], k=500, m=200, progress=watch)
    assert seen == sorted(seen)
    assert len(seen) > 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("nonsense", "a", [1]), "no distribution called"),
        (("gamma", "shape", [1]), "It has a, loc and scale"),
        (("gamma", "scale", [1]), "Give a value for a"),
        (("gamma", "a", [-1, 1]), "above 0"),
        (("binom", "n", [3, 5], {"p": 0.5}), "whole numbers"),
        (("norm", "loc", [math.nan]), "finite"),
    ],
)
def test_bad_models_are_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        numerical_jeffreys(*arguments)


def test_a_numerical_prior_can_be_kept_on_its_range():
    prior = numerical_jeffreys("expon", "scale", np.linspace(1, 4, 20)).restricted()
    assert prior.median() == pytest.approx(2, rel=1e-4)


def test_every_default_prior_is_stored_and_rebuilt():
    for model in MODELS.values():
        for row in model.defaults(Sample(model=model.name)):
            assert build(row.prior.spec().model_dump(mode="json")).spec() == row.prior.spec()


def test_priors_are_confined_to_limits():
    assert confined(Improper(), (0, 4)).family == "uniform"
    assert confined(Improper(), (0, math.inf)) == Improper(0)
    assert build(confined(Improper(0, math.inf, -1), (1, 100)).spec()).median() == pytest.approx(10)
    with pytest.raises(Refusal, match="cannot be cut"):
        confined(Improper(0, math.inf, -1), (1, math.inf))


@pytest.mark.parametrize("ends", [(0.001, 0.999), (0.01, 0.99), (1e-6, 0.3), (0.2, 0.9999)])
def test_a_saved_prior_keeps_its_shape_near_a_pole(ends):
    prior = numerical_jeffreys("bernoulli", "p", spaced(*ends)).restricted()
    levels = np.array([0.05, 0.25, 0.5, 0.75, 0.95])
    low, high = stats.arcsine.cdf(ends)
    assert prior.support() == ends
    assert prior.cdf(stats.arcsine.ppf(low + levels * (high - low))) == pytest.approx(levels, abs=5e-4)


def test_a_curve_with_too_few_points_for_its_shape_is_not_saved():
    curve = numerical_reference("uniform_theta_theta2", spaced(1.0001, 10), k=50, m=50)
    with pytest.raises(InputError, match="more points"):
        curve.restricted()
