"""Conjugate mixtures, and what a prior is worth."""

import numpy as np
import pytest
from scipy import integrate, stats

import elicitor_gui as el
from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats import families as f
from tests.reference import cases, check

FAMILIES = {
    "beta": f.Beta,
    "gamma": f.Gamma,
    "normal": f.Normal,
    "lognormal": f.LogNormal,
    "logit_normal": f.LogitNormal,
}


def built(family, weights=None, parts=(), **parameters):
    if family == "mixture":
        return f.Mixture([built(**part) for part in parts], weights)
    return FAMILIES[family](*parameters.values())


@cases("elir")
def test_elir(case):
    check(case, lambda prior, sd=None: {"ess": el.elir(built(**prior), sd)})


@cases("conjugate_mixture")
def test_conjugate_mixture(case):
    if "refusal" in (expected := case["expected"]):
        check(case, lambda prior, kind: el.conjugate_mixture(built(**prior), kind))
        return
    prior = built(**case["input"]["prior"])
    found = el.conjugate_mixture(prior, case["input"]["kind"])
    divergence, _ = integrate.quad(
        lambda x: prior.pdf(x) * (prior.logpdf(x) - found.logpdf(x)), *prior.interval(1 - 1e-10), limit=200
    )
    assert (len(found.parts), found.close) == (expected["components"], expected["close"])
    assert divergence <= expected["kl_at_most"]


@pytest.mark.parametrize("whole", [1, 100])
def test_a_robust_prior_is_worth_most_of_what_it_was(whole):
    prior = el.robust(f.between(f.Beta(30, 70), 0, whole))
    worth = el.effective_sample_size(prior, el.observe("binomial", successes=3, trials=10))
    assert (round(worth.value), worth.exact, round(el.elir(prior))) == (68, True, 68)


def test_a_conjugate_mixture_passes_unchanged_and_one_in_per_cent_stays_so():
    nested = f.Mixture([f.Mixture([f.Gamma(2, 3), f.Exponential(4)]), f.Gamma(5, 1)], [4, 1])
    found = el.conjugate_mixture(nested, "gamma")
    assert (found.error, found.weights.tolist()) == (0, [0.4, 0.4, 0.2])
    in_per_cent = el.conjugate_mixture(f.between(f.LogitNormal(-1, 0.5), 0, 100), "beta")
    assert in_per_cent.median() == pytest.approx(100 / (1 + np.e), rel=0.01)


@pytest.mark.parametrize("unit", [1e-9, 1, 1e12])
def test_the_fit_does_not_depend_on_units(unit):
    found = el.conjugate_mixture(stats.logistic(2030 * unit, unit), "normal")
    assert (len(found.parts), found.close) == (2, True)
    assert found.std() == pytest.approx(unit * np.pi / 3**0.5, rel=1e-3)


def test_a_mixture_that_is_not_close_says_so_and_gives_its_mass_beyond_a_limit():
    found = el.conjugate_mixture(f.Exponential(1), "normal")
    assert (len(found.parts), found.close) == (4, False)
    assert found.beyond_limits == pytest.approx(found.cdf(0))
    assert found.beyond_limits > 0.005


@pytest.mark.parametrize(
    ("prior", "kind", "code"),
    [
        (f.Normal(1, 1), "gamma", "wrong_support"),
        (f.LogT(0, 1), "gamma", "no_moments"),
        (f.StudentT(0, 1, 2), "normal", "no_moments"),
        (f.Mixture([f.Discrete([0], [1]), f.Normal(0, 1)]), "normal", "lump"),
    ],
)
def test_priors_that_have_no_such_mixture(prior, kind, code):
    with pytest.raises(Refusal) as caught:
        el.conjugate_mixture(prior, kind)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: el.elir(f.Normal(0, 1)), "give sd"),
        (lambda: el.elir(f.LogNormal(0, 1)), "conjugate_mixture makes one"),
        (lambda: el.conjugate_mixture(f.Normal(0, 1), "student"), "Choose from: beta"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_prior_in_per_cent_is_updated_in_per_cent():
    prior = el.fit([22, 30, 38], [0.25, 0.5, 0.75], 0, 100).suggested.distribution
    data = el.observe("binomial", successes=3, trials=10)
    assert el.update(prior, data).mean() == pytest.approx(30.4, abs=0.05)
    assert el.prior_predictive(prior, data).p_value > 0.9


@pytest.mark.parametrize(
    ("prior", "data"),
    [
        (f.Normal(30, 10), el.observe("binomial", successes=3, trials=10)),
        (f.LogNormal(-0.2, 0.6), el.observe("binomial", successes=3, trials=10)),
    ],
)
def test_a_prior_that_the_model_would_cut_down_is_refused_unless_limits_ask_for_it(prior, data):
    with pytest.raises(Refusal, match="of the prior lies there"):
        el.update(prior, data)
    assert 0 < el.update(prior, data, (0, 1)).mean() < 1


@pytest.mark.parametrize("df", [1, 3])
def test_a_moment_that_the_data_make_finite_is_finite_under_any_prior(df):
    def integral(power, events):
        def height(t):
            return stats.t.pdf(t, df) * np.exp((power - events) * t - 2 * np.exp(-t))

        return integrate.quad(height, -10, 10)[0] + integrate.quad(height, 10, np.inf)[0]

    one, two = (
        el.update(f.LogT(0, 1, df), el.observe("exponential_mean", events=n, total_time=2)) for n in (1, 2)
    )
    assert (one.mean(), one.var()) == (pytest.approx(integral(1, 1) / integral(0, 1)), np.inf)
    assert two.var() + two.mean() ** 2 == pytest.approx(integral(2, 2) / integral(0, 2))
