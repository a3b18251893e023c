import numpy as np
import pytest
from scipy import stats

from elicitor_gui.errors import InputError
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.population import InverseChi, NormalPopulation, normal_population
from elicitor_gui.stats.spec import Spec
from tests.reference import cases, check


@cases("nix_elicit")
def test_elicit_reference(case):
    check(case, lambda q1, q2, q3, q4: normal_population(q1, q2, q3, q4).parameters)


@cases("nix_implied_answers")
def test_implied_answers_reference(case):
    names = ["q1", "q2", "q3", "q4"]
    check(case, lambda **given: dict(zip(names, NormalPopulation(**given).implied_answers(), strict=True)))


@cases("nix_update")
def test_update_reference(case):
    def compute(data, **given):
        after = NormalPopulation(**given).update(data)
        return {
            **after.parameters,
            "mu_interval95": after.centre.interval(0.95),
            "predictive_interval95": after.individual.interval(0.95),
        }

    check(case, compute)


def test_round_trip_in_any_units():
    generator = np.random.default_rng(1)
    for _ in range(60):
        k, r = np.exp(generator.uniform([-3, -1], [5, 5]))
        s = 10 ** generator.uniform(-9, 15)
        m = s * generator.normal(0, 20)
        answers = stats.t.ppf([0.5, 0.75, 0.875], r, m, s * np.sqrt(1 + 1 / k))
        prior = normal_population(*answers, np.sqrt(2) * s * stats.t.ppf(0.75, r))
        assert prior.parameters == pytest.approx({"m": m, "k": k, "r": r, "s": s}, rel=1e-6, abs=0)


def test_joint_draws_reproduce_the_four_answers():
    prior = normal_population(100, 125, 145, 30)
    individual, mean, sd = prior.rvs(100_000, 1).T
    other = np.random.default_rng(2).normal(mean, sd)
    assert np.quantile(individual, [0.5, 0.75, 0.875]) == pytest.approx([100, 125, 145], rel=0.01)
    assert np.median(abs(individual - other)) == pytest.approx(30, rel=0.02)
    assert stats.kstest(mean, prior.centre.cdf).pvalue > 0.001
    assert np.array_equal(prior.rvs(5, 3), prior.rvs(5, 3))


@pytest.mark.parametrize("r", [0.8, 1.5, 4.5, 300])
def test_spread_is_the_root_of_an_inverse_gamma(r):
    spread, variance = InverseChi(r, 3), stats.invgamma(r / 2, scale=r * 9 / 2)
    levels = np.array([0.001, 0.3, 0.99])
    x = np.sqrt(variance.ppf(levels))
    assert spread.ppf(levels) == pytest.approx(x)
    assert spread.isf(1 - levels) == pytest.approx(x)
    assert spread.cdf(x) == pytest.approx(levels)
    assert spread.pdf(x) == pytest.approx(2 * x * variance.pdf(x**2))
    assert spread.pdf([-1, 0, np.inf]).tolist() == [0, 0, 0]
    if r > 2:
        assert spread.mean() == pytest.approx(variance.expect(np.sqrt), rel=1e-5)
        assert spread.var() + spread.mean() ** 2 == pytest.approx(variance.mean())
    else:
        assert spread.var() == np.inf


def test_stored_populations_are_rebuilt_or_refused():
    prior = normal_population(100, 120, 140, 20)
    assert build(Spec.model_validate_json(prior.spec().model_dump_json())) == prior
    assert prior.individual.var() == np.inf
    for parameters in ({"m": 0}, {**prior.parameters, "k": -1}, {**prior.parameters, "s": (1, 2)}):
        with pytest.raises(InputError):
            build(Spec(family="normal_population", parameters=parameters))


@pytest.mark.parametrize("answers", [(0, 1, 1e9, 1), (0, 1, 2, 1e-200), (0, 1, np.inf, 1), (np.nan, 1, 2, 1)])
def test_extreme_answers_raise_our_own_error(answers):
    with pytest.raises(InputError):
        normal_population(*answers)
