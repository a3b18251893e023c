"""The prior for a new study, against reference cases and brute-force integration."""

import pickle

import numpy as np
import pytest
from scipy import special, stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.earlier.new_study import prior_from_studies
from elicitor_gui.stats.families import Discrete, Gamma, HalfNormal, Normal
from elicitor_gui.stats.improper import Improper
from tests.reference import cases, check

LEVELS = np.array([0.025, 0.5, 0.975])


@cases("map_normal", "map_binomial")
def test_reference_cases(case):
    def compute(tau_prior, mean_prior, **data):
        mean = Normal(mean_prior["mean"], mean_prior["sd"])
        prior = prior_from_studies(**data, tau_prior=HalfNormal(tau_prior["scale"]), mean_prior=mean)
        return {
            "mean": prior.mean(),
            "sd": prior.std(),
            "quantiles": prior.ppf(LEVELS),
            "tau_quantiles": prior.tau.ppf(LEVELS),
        }

    check(case, compute)


def _on_a_grid(successes, trials, values):
    """The new study's distribution function, from each likelihood's mass in fine cells of log-odds."""
    taus, means = np.arange(0.0125, 5, 0.025), np.arange(-13, 9, 0.04)
    cells = np.arange(-30, 20, 0.04)
    pairs, counts = np.unique(np.c_[successes, trials], axis=0, return_counts=True)
    fine = special.expit(cells[:, None, None] + np.linspace(-0.018, 0.018, 10)[:, None])
    likelihoods = stats.binom.pmf(pairs[:, 0], pairs[:, 1], fine).mean(axis=1)
    apart = np.rint((cells - means[:, None]) / 0.04).astype(int) + 2000
    logs = np.array(
        [
            np.log(
                np.diff(special.ndtr((np.arange(-2000, 2002) - 0.5) * 0.04 / tau))[apart] @ likelihoods
                + 1e-300
            )
            @ counts
            for tau in taus
        ]
    )
    weights = special.softmax(logs - taus[:, None] ** 2 / 2 - means**2 / 8)
    return [(weights * special.ndtr((x - means) / taus[:, None])).sum() for x in special.logit(values)]


_RANDOM = np.random.default_rng(1)


@pytest.mark.parametrize(
    ("successes", "trials"),
    [
        ([7], [20]),
        ([0, 0, 0], [40, 55, 300]),
        ([25, 30], [25, 30]),
        ([0] * 200, [50] * 200),
        (_RANDOM.binomial(30, special.expit(_RANDOM.normal(-1, 0.7, 200))), [30] * 200),
    ],
    ids=["one", "zeros", "all", "many zeros", "many"],
)
def test_hard_counts_agree_with_a_grid(successes, trials):
    prior = prior_from_studies(successes=successes, trials=trials)
    assert _on_a_grid(successes, trials, prior.ppf(LEVELS)) == pytest.approx(LEVELS, abs=0.003)


def test_huge_trials_give_their_log_odds_exactly():
    shares, taus = np.array([0.2, 0.3, 0.5]), np.arange(0.001, 7, 0.002)[:, None]
    means, logits = np.arange(-10, 10, 0.02), special.logit(shares)
    logs = sum(stats.norm.logpdf(one, means, taus) for one in logits) - taus**2 / 2 - means**2 / 8
    prior = prior_from_studies(successes=np.round(shares * 1e10), trials=[1e10] * 3)
    reached = [
        (special.softmax(logs) * stats.norm.cdf(x, means, taus)).sum()
        for x in special.logit(prior.ppf(LEVELS))
    ]
    assert reached == pytest.approx(LEVELS, abs=5e-4)


def test_a_fixed_tau_gives_the_normal_of_the_textbook():
    prior = prior_from_studies(estimates=[1, 3], standard_errors=[3, 3], tau_prior=Discrete([4], [1]))
    assert prior.ppf(LEVELS) == pytest.approx(stats.norm(2, (25 / 2 + 16) ** 0.5).ppf(LEVELS))


def test_one_estimate_leaves_any_prior_for_tau_as_it_was():
    for tau in (stats.halfcauchy(scale=2), stats.uniform(1, 2), stats.lognorm(1)):
        prior = prior_from_studies(estimates=[5], standard_errors=[1], tau_prior=tau)
        assert prior.tau.ppf(LEVELS) == pytest.approx(tau.ppf(LEVELS), rel=0.005)
        assert prior.median() == pytest.approx(5)


def test_ratios_are_modelled_by_their_logs_and_units_play_no_part():
    logs = prior_from_studies(estimates=np.log([0.7, 0.9]), standard_errors=[0.2, 0.1], sd=1)
    ratios = prior_from_studies(estimates=[0.7, 0.9], standard_errors=[0.2, 0.1], log=True)
    assert ratios.ppf(LEVELS) == pytest.approx(np.exp(logs.ppf(LEVELS)))
    small, large = (prior_from_studies(estimates=[k, 3 * k], standard_errors=[k, k]) for k in (1e-9, 1e9))
    assert small.ppf(LEVELS) * 1e18 == pytest.approx(large.ppf(LEVELS))
    assert "tau_guessed" in [note.code for note in small.notes]


def test_few_studies_come_with_half_and_twice_the_scale_and_are_stored_whole():
    data = {"successes": [0, 3], "trials": [40, 55]}
    prior = prior_from_studies(**data)
    twice = prior_from_studies(**data, tau_prior=HalfNormal(2))
    assert prior.sensitivity[2].ppf(LEVELS) == pytest.approx(twice.ppf(LEVELS))
    assert not prior_from_studies(successes=[3] * 5, trials=[9] * 5).sensitivity
    assert len(prior.spec().model_dump_json()) < 3000
    for copy in (build(prior.spec()), pickle.loads(pickle.dumps(prior))):
        assert copy.ppf(LEVELS).tolist() == prior.ppf(LEVELS).tolist()


def test_studies_far_apart_for_the_prior_on_tau_are_flagged():
    prior = prior_from_studies(estimates=[0, 300, 100], standard_errors=[1, 1, 1], sd=2)
    assert "tau_conflict" in [note.code for note in prior.notes]


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"successes": [5], "trials": [4]}, "impossible_counts"),
        ({"successes": [0.5], "trials": [4]}, "impossible_counts"),
        ({"successes": [0], "trials": [4], "mean_prior": Improper()}, "improper_posterior"),
        ({"successes": [1], "trials": [4], "tau_prior": Improper(0, np.inf)}, "improper_prior"),
        ({"successes": [1], "trials": [4], "tau_prior": Normal(0, 1)}, "wrong_support"),
        ({"estimates": [1], "standard_errors": [0]}, "bad_input"),
    ],
)
def test_refusals(given, code):
    with pytest.raises(Refusal) as caught:
        prior_from_studies(**given)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"successes": [1]}, "successes and trials"),
        ({"successes": [1], "trials": [4, 5]}, "1 successes but 2 trials"),
        ({"successes": [1] * 501, "trials": [4] * 501}, "1 to 500"),
        ({"successes": [1], "trials": [4], "mean_prior": Gamma(2, 1)}, "must be normal"),
        ({"estimates": [-0.3], "standard_errors": [1], "log": True}, "above 0"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(InputError, match=words):
        prior_from_studies(**given)
