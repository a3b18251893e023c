import math

import numpy as np
import pytest
from scipy import stats

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.assurance.planning import assurance
from elicitor_gui.stats.families import Beta, Gamma, LogNormal, Normal, shifted, with_lump
from elicitor_gui.stats.families.lump import without_lump
from elicitor_gui.stats.improper import Improper
from elicitor_gui.stats.pooling import pool
from tests.reference import cases, check

FAMILIES = {"normal": Normal, "gamma": Gamma, "beta": Beta, "lognormal": LogNormal}


def prior(given):
    numbers = [value for name, value in given.items() if name not in ("family", "shift")]
    made = FAMILIES[given["family"]](*numbers)
    return shifted(made, given["shift"]) if "shift" in given else made


def outputs(found):
    return vars(found) | {"assurance": found.value, "expected_events": found.events}


def of_case(n_control=None, n_treated=None, treated_share=0.5, **given):
    given = {name: prior(value) if isinstance(value, dict) else value for name, value in given.items()}
    if "hazard_ratio" in given:
        given |= {"effect": given.pop("hazard_ratio"), "outcome": "survival"}
    given["allocation"] = treated_share / (1 - treated_share)
    if isinstance(n_control, list):
        sizes = [{"n": arms} for arms in zip(n_control, n_treated, strict=True)]
    elif "events" in given:
        sizes = [{"events": count} for count in given.pop("events")]
    else:
        return outputs(assurance(n=(n_control, n_treated), **given))
    rows = [outputs(assurance(**given, **size)) for size in sizes]
    return {key: [row[key] for row in rows] for key in rows[0]} | {"ceiling": rows[0]["ceiling"]}


@cases("assurance_normal", "assurance_t", "assurance_binary", "assurance_survival")
def test_reference_cases(case):
    check(case, of_case)


@cases("assurance_pool")
def test_a_pool_keeps_its_experts_lumps(case):
    def compute(weights, sd, n_control, n_treated, experts):
        priors = [with_lump(prior(one["effect"]), one["no_effect"]) for one in experts]
        pooled = pool(priors, weights, "linear")
        *each, whole = (assurance(one, n=(n_control, n_treated), sd=sd) for one in (*priors, pooled))
        return outputs(whole) | {
            "by_expert": [one.value for one in each],
            "no_effect": whole.trial.lump.chance,
            "effect_weights": without_lump(pooled).weights,
        }

    check(case, compute)


@cases("sample_size")
def test_the_least_size(case):
    def compute(effect, **given):
        found = assurance(prior(effect), **given)
        return outputs(found) | {"n_per_arm": found.n[0], "one_fewer": found.curve([found.n[0] - 1])[0]}

    check(case, compute)


@pytest.mark.parametrize("margin", [-2, 0, 1])
def test_a_margin_in_either_direction_against_the_closed_form(margin):
    se, z = 8 * math.sqrt(1 / 150 + 1 / 75), stats.norm.isf(0.025)
    passing = stats.norm.cdf((3 - margin - z * se) / math.hypot(se, 2))
    expected = 0.4 * stats.norm.cdf(-margin / se - z) + 0.6 * passing
    ceiling = 0.6 * stats.norm.sf(margin, 3, 2) + 0.4 * {-2: 1, 0: 0.025, 1: 0}[margin]
    design = {"n": (150, 75), "sd": 8, "margin": margin}
    for found in (
        assurance(Normal(3, 2), no_effect=0.4, **design),
        assurance(with_lump(Normal(-3, 2), 0.4), better="lower", **design),
    ):
        assert (found.value, found.ceiling) == pytest.approx((expected, ceiling), abs=5e-4)


def exact_power(control, treated, n0, n1):
    x0, x1 = np.ogrid[: n0 + 1, : n1 + 1]
    q = (x0 + x1) / (n0 + n1)
    wins = x1 / n1 - x0 / n0 > stats.norm.isf(0.025) * np.sqrt(q * (1 - q) * (1 / n0 + 1 / n1))
    return np.sum(wins * stats.binom.pmf(x0, n0, control) * stats.binom.pmf(x1, n1, treated))


@pytest.mark.parametrize(
    ("scale", "effect"),
    [
        ("odds_ratio", 3 / 8),
        ("log_odds_ratio", math.log(3 / 8)),
        ("risk_ratio", 0.5),
        ("log_risk_ratio", math.log(0.5)),
        ("risk_difference", -0.2),
        ("risk_difference_percent", -20),
        ("treated_rate", 0.2),
        ("treated_rate_percent", 20),
    ],
)
def test_every_binary_scale_gives_the_exact_power(scale, effect):
    found = assurance(effect, scale=scale, control=0.4, n=(30, 70), better="lower")
    assert (found.value, found.ceiling) == pytest.approx((exact_power(0.6, 0.8, 30, 70), 1))


def test_the_least_size_is_the_first_tooth_of_the_saw():
    first = next(n for n in range(2, 200) if exact_power(0.3, 0.6, n, n) >= 0.7)
    assert assurance(0.6, scale="treated_rate", control=0.3, target=0.7).n == (first, first)


def test_the_approximation_is_labelled_and_close():
    design = {"effect": LogNormal(0.3, 0.2), "outcome": "binary", "control": Beta(10, 30)}
    exact, rough = assurance(n=500, **design), assurance(n=501, **design)
    assert (exact.approximate, rough.approximate, rough.notes[0].code) == (False, True, "approximate")
    assert rough.value == pytest.approx(exact.value, abs=0.003)


def test_two_rates_with_a_concordance_against_simulated_trials():
    rng, r = np.random.default_rng(1), math.sin(math.pi * 0.3)
    levels = stats.norm.cdf(rng.multivariate_normal([0, 0], [[1, r], [r, 1]], 100_000)).T
    control, treated = stats.beta.ppf(levels[0], 6, 14), stats.beta.ppf(levels[1], 8, 12)
    x0, x1 = rng.binomial(150, control) / 150, rng.binomial(150, treated) / 150
    wins = x1 - x0 > 1.959964 * np.sqrt((x0 + x1) * (1 - (x0 + x1) / 2) / 150)
    found = assurance(Beta(8, 12), scale="treated_rate", control=Beta(6, 14), concordance=0.8, n=150)
    assert (found.value, found.ceiling) == pytest.approx((wins.mean(), np.mean(treated > control)), abs=0.005)


def test_a_ratio_that_favours_harm_is_questioned():
    assert assurance(LogNormal(-0.5, 0.2), "binary", 80, control=0.3).notes[0].code == "favours_harm"


@pytest.mark.parametrize("n", [2, 10**5, 10**12])
def test_the_t_test_holds_at_extremes(n):
    found = assurance(Normal(1, 50), n=n, sd=LogNormal(-3, 2))
    assert found.value == pytest.approx(found.ceiling, abs=0.02)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"effect": Improper()}, "improper"),
        ({"n": (1, 50)}, "at least two"),
        ({"n": 20.5}, "whole number"),
        ({"alpha": 0.5}, "alpha"),
        ({"sd": 0}, "standard deviation is 0 or less"),
        ({"sd": None}, "Give the standard deviation"),
        ({"sd": math.nan}, "finite"),
        ({"no_effect": 40}, "between 0 and 1"),
        ({"effect": with_lump(Normal(0, 1), 0.2), "no_effect": 0.2}, "its own"),
        ({"effect": with_lump(LogNormal(0, 1), 0.2, at=1)}, "is a ratio"),
        ({"outcome": "binary"}, "`sd` is not for"),
        ({"scale": "risk_difference", "sd": None, "control": 0.3, "margin": -0.1}, "margin"),
        ({"scale": "log_odds_ratio", "sd": None, "control": 30}, "outside 0 to 1"),
        ({"outcome": "survival", "sd": None, "n": None, "events": 99}, "hazard ratio is 0 or less"),
    ],
)
def test_refusals(given, said):
    with pytest.raises(Refusal, match=said):
        assurance(**{"effect": Normal(0, 1), "n": 50, "sd": 1} | given)
