import math

import numpy as np
import pytest
from scipy import stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.pooling import pool
from elicitor_gui.stats.regression.design import Design
from elicitor_gui.stats.regression.judging import CaseFit, regression_prior, residual_spread, supposed
from elicitor_gui.stats.regression.model import RegressionModel
from elicitor_gui.stats.regression.prior import NormalRegression
from tests.reference import cases, check

LEVELS = [0.05, 0.5, 0.95]
AGE = {"name": "age", "kind": "line", "reference": 40, "range": [40, 70]}
SITE = {"name": "site", "kind": "category", "reference": "B", "levels": ["A", "B"]}
DOSE = {"name": "dose", "kind": "curve", "scale": "log", "reference": 10, "knots": [1, 10, 100], "unit": "mg"}
LINE = {"link": "identity", "predictors": [AGE]}
ANSWERS = [{"values": [115, 120, 125]}, {"values": [125, 135, 145]}]
CROSSED = {"link": "log", "predictors": [SITE, DOSE], "interactions": [["site", "dose"]]}


def crossed(times=1.0):
    answers = [{"values": [times * n, times * n * 1.5, times * n * 2.5]} for n in range(1, 7)]
    return regression_prior(CROSSED, answers, gaps=[1.2 * times, 1.5 * times, 2 * times])


@cases("default_design")
def test_default_design(case):
    def compute(model):
        plan = Design(RegressionModel.read(model))
        assert list(plan.cases) == case["expected"]["cases"]
        return {"cases": plan.cases, "anchors": plan.anchors, "unasked_r": plan.unasked, "X": plan.matrix}

    check(case, compute)


@cases("regression")
def test_reference_priors(case):
    def compute(at=(), compare=(), **given):
        prior = regression_prior(**given)
        contrasts = [prior.compare(*pair) for pair in compare]
        return {
            **{name: getattr(prior, name) for name in ("m", "s", "r", "spread_ratio", "flagged")},
            "mean": prior.mean(),
            "covariance": prior.covariance(),
            "at_5_50_95": [prior.at(one).ppf(LEVELS) for one in at],
            "comparisons": [
                {"effect_5_50_95": one.effect.ppf(LEVELS), "p_first_higher": one.p_first_higher}
                for one in contrasts
            ],
        }

    check(case, compute)


@cases("regression_pool")
def test_reference_pools(case):
    def compute(method, weights, means, covariances, x):
        plan, pairs = Design(RegressionModel.read(LINE)), zip(means, covariances, strict=True)
        priors = [NormalRegression(plan, np.array(mu), np.linalg.cholesky(s)) for mu, s in pairs]
        pooled = pool(priors, weights, method)
        quantiles = pooled.linear(x).ppf(LEVELS)
        assert pooled.quantiles(np.array([x]), LEVELS)[:, 0] == pytest.approx(quantiles)
        return {"mean": pooled.mean(), "covariance": pooled.covariance(), "link_scale_5_50_95": quantiles}

    check(case, compute)


@cases("residual_spread")
def test_reference_spreads(case):
    def compute(link, gaps):
        sigma = residual_spread(link, gaps, (0.25, 0.5, 0.75))
        return {**sigma.parameters, "sigma": sigma.ppf([0.25, 0.5, 0.75])}

    check(case, compute)


def test_half_of_simulated_pairs_differ_by_less_than_the_stated_ratio():
    sigma = residual_spread("log", [1.5, 1.5**2, 1.5**4], (0.25, 0.5, 0.75)).median()
    pairs = stats.lognorm(sigma).rvs((2, 100_000), random_state=1)
    assert np.median(pairs.max(axis=0) / pairs.min(axis=0)) == pytest.approx(2.25, rel=0.01)


@pytest.mark.parametrize("method", ["linear", "log"])
def test_draws_follow_the_marginals_and_survive_storage(method):
    pooled = pool([crossed(), crossed(2)], [1, 3], method)
    again = build(pooled.spec().model_dump(mode="json"))
    draws = again.rvs(20_000, 1)
    assert again.spec() == pooled.spec()
    assert np.cov(draws[:, 6:12].T) == pytest.approx(pooled.covariance(), abs=0.06)
    for column, marginal in zip(draws.T, pooled.marginals().values(), strict=True):
        assert stats.kstest(column, marginal.cdf).statistic < 0.015


def test_a_mixture_takes_coefficients_and_sigma_from_the_same_expert():
    far = [{"values": [1115, 1120, 1125]}] * 2
    both = [
        regression_prior(LINE, ANSWERS, gaps=[1, 1.1, 1.2]),
        regression_prior(LINE, far, gaps=[90, 95, 99]),
    ]
    draws = pool(both).rvs(500, 1)
    assert ((draws[:, 2] > 600) == (draws[:, -1] > 20)).all()


def test_pools_need_the_same_columns_but_not_the_same_cases():
    first = regression_prior(LINE, ANSWERS)
    other = regression_prior(LINE, ANSWERS, design={"cases": [{}, {"age": 55}]})
    assert pool([first, other]).mean() == pytest.approx([120, 0.75])
    with pytest.raises(InputError, match="same columns"):
        pool([first, regression_prior({**LINE, "predictors": [{**AGE, "reference": 50}]}, ANSWERS)])
    with pytest.raises(Refusal, match="no quantile pool"):
        pool([first, other], method="quantile")


def test_a_replaced_case_is_anchored_on_the_reference():
    model = RegressionModel.read({"link": "log", "predictors": [{**DOSE, "knots": [10, 30, 100, 300]}]})
    plan = Design(model, [{}, {"dose": 20}, {"dose": 100}, {"dose": 300}])
    assert plan.anchors == (None, 0, 0, 2)
    assert plan.unasked == (None, 0, 0, pytest.approx(0.5 ** (math.log(3) / math.log(30))))


@pytest.mark.parametrize("unit", [1e-40, 1e40])
def test_units_play_no_part(unit):
    age = {**AGE, "reference": 40 * unit, "range": [40 * unit, 70 * unit]}
    extra = [{"values": [120, 127.5, 135], "case": {"age": 55 * unit}}]
    prior = regression_prior({**LINE, "predictors": [age]}, ANSWERS, extra=extra)
    assert pool([prior, prior], method="log").mean() * [1, unit] == pytest.approx([120, 0.5])


def test_a_supposed_value_is_round_but_never_the_middle():
    model = RegressionModel.read(LINE)
    assert [supposed(model, fit) for fit in (CaseFit(120, 7.413), CaseFit(2030, 2))] == [130, 2033]


@pytest.mark.parametrize(
    ("predictors", "cause"),
    [
        ([{**AGE, "range": [40]}], "needs a range"),
        ([{**AGE, "reference": None}], "needs a reference"),
        ([{**DOSE, "knots": [0, 10]}], "placebo"),
        ([{**DOSE, "knots": [10]}], "apart from its reference"),
        ([{**DOSE, "knots": list(range(1, 40))}], "at most 30"),
        ([{**SITE, "reference": "C"}], "among its levels"),
        ([{**AGE, "kind": "spline"}], "kind cannot be read"),
        ([AGE, AGE], "name of its own"),
    ],
)
def test_a_bad_model_names_its_fault(predictors, cause):
    with pytest.raises(InputError, match=cause):
        regression_prior({**LINE, "predictors": predictors}, ANSWERS)


def test_bad_answers_and_cases_are_refused():
    with pytest.raises(Refusal, match="must rise"):
        regression_prior(LINE, [{"values": [1, 1, 2]}] * 2)
    with pytest.raises(InputError, match="age 40; age 70"):
        regression_prior(LINE, ANSWERS[:1])
    with pytest.raises(Refusal, match="beyond the end knots"):
        crossed().at({"dose": 101})
    with pytest.raises(InputError, match="no predictor called “Dose”"):
        crossed().at({"Dose": 5})
