"""Maximum entropy."""

import math
from itertools import pairwise

import numpy as np
import pytest
from scipy import integrate, optimize, special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.maxent import maximum_entropy
from elicitor_gui.stats.models.named import observe
from elicitor_gui.stats.models.posterior import update
from tests.reference import cases, check

QUARTILES = [(20, 0.25), (30, 0.5), (50, 0.75)]


@cases("maxent_finite", "maxent_real_line", "maxent_half_line", "maxent_interval", "maxent_base_measure")
def test_reference_cases(case):
    def compute(cdf=(), **given):
        found = maximum_entropy(quantiles=cdf, **given, **({"lower": 0} if "half" in case["method"] else {}))
        return {
            "lambda": found.multipliers,
            "entropy": found.entropy,
            "p": found.distribution.parameters.get("p"),
            "piece_density": found.distribution.pdf([1, 2.5, 4, 7]),
        }

    check(case, compute)


@cases("maxent_counts")
def test_counts(case):
    def compute(start, mean, observed_binomial_half=0):
        found = maximum_entropy(whole_numbers=True, lower=start, mean=mean)
        seen = observe("binomial_size", number_seen=observed_binomial_half, chance_seen=0.5)
        return {
            "ratio": found.distribution.ratio,
            "lambda": found.multipliers,
            "first_three": found.distribution.pdf(start + np.arange(3)),
            "entropy": found.entropy,
            "posterior_mean": update(found.distribution, seen).mean(),
        }

    check(case, compute)


@pytest.mark.parametrize(
    ("known", "described"),
    [
        ({"mean": 3, "sd": 2}, "Normal(mean 3, sd 2)"),
        ({"lower": 5, "mean": 15}, "5 + Exponential(rate 0.1)"),
        ({"lower": 0, "mean": 10, "sd": 10}, "Exponential(rate 0.1)"),
        ({"upper": 5, "mean": 3}, "5 - Exponential(rate 0.5)"),
        ({"lower": 2, "upper": 4}, "Uniform(lower 2, upper 4)"),
        ({"lower": 2, "upper": 4, "mean": 3}, "Uniform(lower 2, upper 4)"),
        ({"lower": 0, "upper": 1, "mean": 0.3}, "Exponential(rate 2.67) truncated to [0, 1]"),
        ({"base": "jeffreys_poisson", "mean": 4}, "Gamma(shape 0.5, rate 0.125)"),
        ({"base": "jeffreys_binomial", "upper": 100}, "100 × Beta(alpha 0.5, beta 0.5)"),
    ],
)
def test_a_standard_family_is_returned_as_one(known, described):
    assert maximum_entropy(**known).distribution.describe() == described


@pytest.mark.parametrize(
    "known",
    [
        {"lower": 0, "upper": 1, "mean": 0.3, "sd": 0.45},
        {"lower": 0, "mean": 10, "sd": 9.99},
        {"lower": 0, "mean": 40, "sd": 25, "quantiles": QUARTILES},
        {"mean": 35, "sd": 300, "quantiles": QUARTILES},
        {"upper": 80, "mean": 10, "quantiles": QUARTILES},
        {"lower": 0, "upper": 100, "mean": 40, "quantiles": [(20, 0.4), (30, 0.4), (90, 1)]},
        {"lower": 2000, "upper": 2100, "mean": 2030, "sd": 0.5, "quantiles": [(2030, 0.4)]},
        {"lower": 0, "upper": 6000, "mean": 0.233, "quantiles": [(5.13, 0.9646)]},
        {"base": "jeffreys_binomial", "mean": 0.2, "sd": 0.1},
        {"base": "jeffreys_scale", "lower": 1, "mean": 50},
        {"base": "jeffreys_poisson", "mean": 4, "sd": 5},
    ],
)
def test_the_constraints_hold_by_independent_integration(known):
    prior = build(maximum_entropy(**known).distribution.spec().model_dump(mode="json"))
    edges = np.unique([*prior.support(), *prior.ppf([1e-9, 0.01, 0.5, 0.99, 1 - 1e-9]), *prior.corners()])

    def average(function, until=math.inf):
        pairs = pairwise(edges)
        return sum(
            integrate.quad(lambda x: function(x) * prior.pdf(x), a, b)[0] for a, b in pairs if b <= until
        )

    assert average(lambda x: x) == pytest.approx(known["mean"], rel=1e-6)
    if "sd" in known:
        assert average(lambda x: (x - known["mean"]) ** 2) == pytest.approx(known["sd"] ** 2, rel=1e-6)
    for value, level in known.get("quantiles", ()):
        assert average(lambda x: 1, value) == pytest.approx(level, abs=1e-7)


def test_the_jeffreys_base_agrees_with_bessel_functions():
    (slope,) = maximum_entropy(base="jeffreys_binomial", mean=0.97).multipliers
    assert 0.5 + special.i1e(slope / 2) / special.i0e(slope / 2) / 2 == pytest.approx(0.97, rel=1e-8)


@pytest.mark.parametrize("unit", [1e-9, 1e15])
def test_units_do_not_matter(unit):
    def solved(unit):
        quantiles = [(value * unit, level) for value, level in QUARTILES]
        return maximum_entropy(lower=0, mean=40 * unit, sd=25 * unit, quantiles=quantiles).distribution

    assert solved(unit).ppf([0.1, 0.9]) / unit == pytest.approx(solved(1).ppf([0.1, 0.9]), rel=1e-7)


@pytest.mark.parametrize(
    ("known", "p"),
    [({"mean": 6}, [0, 0, 0, 0, 0, 1]), ({"mean": 4.5, "sd": 0.5}, [0, 0, 0, 0.5, 0.5, 0]),
     ({"mean": 3.5, "sd": 2.5}, [0.5, 0, 0, 0, 0, 0.5]), ({"mean": 2, "sd": 0}, [0, 1, 0, 0, 0, 0])],
)  # fmt: skip
def test_on_the_boundary_some_probabilities_are_zero(known, p):
    found = maximum_entropy(support=range(1, 7), **known)
    assert found.distribution.probabilities == pytest.approx(p, abs=1e-9)
    assert found.multipliers is None


def test_feasibility_on_a_finite_set_agrees_with_linear_programming():
    rng = np.random.default_rng(6)
    for _ in range(60):
        values = np.sort(rng.normal(size=7))
        mean, sd, cut, level = rng.normal(0, 0.4), rng.uniform(0, 1.3), rng.normal(0, 0.5), rng.random()
        rows = [values**0, values, (values - mean) ** 2, values <= cut]
        feasible = optimize.linprog(0 * values, A_eq=rows, b_eq=[1, mean, sd**2, level]).success
        try:
            prior = maximum_entropy(support=values, mean=mean, sd=sd, quantiles=[(cut, level)]).distribution
        except Refusal as refusal:
            assert (refusal.code, feasible) == ("infeasible", False)
        else:
            assert np.array(rows) @ prior.probabilities == pytest.approx([1, mean, sd**2, level], abs=1e-8)


def test_counts_with_more_than_a_mean():
    prior = maximum_entropy(whole_numbers=True, mean=12, sd=5, quantiles=[(8, 0.3)]).distribution
    assert (prior.mean(), prior.std(), prior.cdf(8)) == pytest.approx((12, 5, 0.3))


@pytest.mark.parametrize(
    ("known", "code", "advice"),
    [
        ({"mean": 3}, "no_maximum", "Add an sd"),
        ({"sd": 3}, "no_maximum", "Add a mean"),
        ({"lower": 0}, "no_maximum", "Add a mean"),
        ({"lower": 0, "mean": 2, "sd": 3}, "no_maximum", "Add an upper limit"),
        ({"whole_numbers": True, "mean": 2, "sd": 3}, "no_maximum", "Add an upper limit"),
        ({"base": "jeffreys_scale", "mean": 2}, "no_maximum", "Add a lower limit"),
        ({"lower": 0, "mean": 20, "quantiles": QUARTILES}, "infeasible", "above 25"),
        ({"lower": 25, "upper": 99, "quantiles": QUARTILES}, "infeasible", "widen the range"),
        ({"lower": 0, "upper": 9, "quantiles": [(1, 0.6), (2, 0.5)]}, "infeasible", "rise together"),
        ({"lower": 0, "upper": 9, "mean": 3, "sd": 0}, "infeasible", "sd must be strictly between"),
        ({"lower": 0, "upper": 9, "sd": 1}, "needs_mean", "Add the mean"),
    ],
)
def test_each_refusal_says_what_to_do(known, code, advice):
    with pytest.raises(Refusal, match=advice) as caught:
        maximum_entropy(**known)
    assert caught.value.code == code


@pytest.mark.parametrize(
    "known",
    [{"mean": math.nan}, {"support": [1, 1]}, {"lower": 2, "upper": 1}, {"whole_numbers": True, "upper": 1e9},
     {"support": [1, 2], "base": "jeffreys_poisson"}, {"lower": -1, "mean": 1, "base": "jeffreys_poisson"}],
)  # fmt: skip
def test_bad_input(known):
    with pytest.raises(InputError):
        maximum_entropy(**known)


def test_a_stored_density_that_does_not_fade_is_refused():
    spec = maximum_entropy(lower=0, mean=10, quantiles=[(5, 0.5)]).distribution.spec().model_dump()
    spec["parameters"]["slopes"] = (1.0,)
    with pytest.raises(InputError, match="not a distribution"):
        build(spec)
