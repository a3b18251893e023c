"""Posteriors, effective sample sizes, prior predictions and robust priors."""

import math

import numpy as np
import pytest
from scipy import integrate, stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.families import (
    Beta,
    Discrete,
    Gamma,
    InverseGamma,
    LogNormal,
    LogT,
    Mixture,
    Normal,
    Piecewise,
    Shifted,
    StudentT,
    Truncated,
    Uniform,
)
from elicitor_gui.stats.improper import Improper
from elicitor_gui.stats.models.named import observe
from elicitor_gui.stats.models.posterior import effective_sample_size, prior_predictive, update
from elicitor_gui.stats.population import InverseChi, NormalPopulation
from elicitor_gui.stats.shares import Dirichlet
from elicitor_gui.stats.updating.likelihoods import BetaShaped
from elicitor_gui.stats.updating.robust import robust
from elicitor_gui.stats.updating.single import NO_LIMITS
from elicitor_gui.stats.updating.sweep import Sweep

LEVELS = np.array([0.001, 0.025, 0.5, 0.975, 0.999])


def binomial(successes, trials):
    return observe("binomial", successes=successes, trials=trials)


def normal(mean, size):
    return observe("normal_mean", observations=size, sample_mean=mean, known_sd=1)


def poisson(events, exposure):
    return observe("poisson", events=events, exposure=exposure)


@pytest.mark.parametrize(
    ("prior", "sample", "exact"),
    [
        (Beta(2, 8), binomial(9, 12), stats.beta(11, 11)),
        (Beta(0.5, 0.5), binomial(0, 10), stats.beta(0.5, 10.5)),
        (Beta(0.05, 0.4), binomial(0, 0), stats.beta(0.05, 0.4)),
        (Beta(2, 8), binomial(312_345, 1e6), stats.beta(312_347, 687_663)),
        (Beta(0.5, 0.5), binomial(0, 1e6), stats.beta(0.5, 1e6 + 0.5)),
        (Beta(20, 2000), binomial(900, 1000), stats.beta(920, 2100)),
        (Beta(2e4, 2e6), binomial(999_000, 1e6), stats.beta(1.019e6, 2.001e6)),
        (Gamma(3, 2), poisson(11, 5), stats.gamma(14, scale=1 / 7)),
        (Gamma(3, 2e9), poisson(4e6, 1e6), stats.gamma(4e6 + 3, scale=1 / 2.001e9)),
        (Gamma(400, 400), poisson(5e4, 10), stats.gamma(50_400, scale=1 / 410)),
        (
            Gamma(2, 1),
            observe("exponential", events=1e6, total_time=3e6),
            stats.gamma(1e6 + 2, scale=1 / 3_000_001),
        ),
        (Normal(0, 1), normal(1000, 1), stats.norm(500, 0.5**0.5)),
        (Normal(2030, 1), normal(2080, 1e6), stats.norm(2080 - 50 / 1_000_001, 1_000_001**-0.5)),
        (InverseGamma(3, 4), observe("exponential_mean", [1, 5]), stats.invgamma(5, scale=10)),
        (InverseGamma(3, 4), observe("normal_variance", [1, 3], known_mean=0), stats.invgamma(4, scale=9)),
    ],
)
def test_closed_forms_and_quadrature_match_scipy(prior, sample, exact):
    # Truncating nowhere hides that the prior is conjugate.
    closed, numerical = update(prior, sample), update(Truncated(prior), sample)
    assert (closed.family, numerical.family) == (prior.family, "posterior")
    points = exact.ppf(LEVELS)
    for posterior in (closed, numerical):
        assert posterior.mean() == pytest.approx(exact.mean(), abs=1e-6 * exact.std())
        assert posterior.var() == pytest.approx(exact.var(), rel=1e-6)
        assert posterior.cdf(points) == pytest.approx(LEVELS, abs=1e-7)
        assert posterior.ppf(LEVELS) == pytest.approx(points, rel=1e-6)
        assert posterior.pdf(points) == pytest.approx(exact.pdf(points), rel=1e-6)


def test_a_density_that_is_infinite_at_an_upper_limit():
    posterior = update(Truncated(Beta(0.5, 0.5)), binomial(1e6, 1e6))
    exact = stats.beta(0.5, 1e6 + 0.5)
    assert 1 - posterior.mean() == pytest.approx(exact.mean(), rel=1e-6)
    assert posterior.sf(1 - exact.ppf(LEVELS[2:])) == pytest.approx(LEVELS[2:], abs=1e-6)


def test_huge_log_likelihoods_do_not_shift_the_mean():
    assert update(Truncated(Gamma(3, 2)), poisson(1e12, 1e9)).mean() == pytest.approx(1000, abs=1e-4)


def test_the_sd_of_normal_data():
    sample = observe("normal_sd", [1, 3, -2], known_mean=0)
    exact = np.sqrt(stats.invgamma(3.5, scale=(4 * 1.5**2 + 14) / 2).ppf(LEVELS))
    for prior in (InverseChi(4, 1.5), Truncated(InverseChi(4, 1.5))):
        assert update(prior, sample).ppf(LEVELS) == pytest.approx(exact, rel=1e-7)


@pytest.mark.parametrize(
    "prior",
    [
        LogT(0, 0.3, 3),
        Piecewise([0, 1, 2, 3, 9], [0, 0.2, 0.2, 0.9, 1]),
        Normal(1, 2),
        Mixture([Gamma(40, 40), LogNormal(1.5, 0.1), Uniform(-3, -1)], [3, 1, 1]),
    ],
)
def test_other_priors_match_plain_integration(prior):
    def integral(power):
        def integrand(mu):
            return mu**power * prior.pdf(mu) * stats.poisson.pmf(7, 3 * mu)

        return integrate.quad(integrand, 0, 30, points=[1, 2, 3, 4.5, 9], epsabs=0, epsrel=1e-9)[0]

    posterior = build(update(prior, poisson(7, 3)).spec().model_dump(mode="json"))
    assert posterior.mean() == pytest.approx(integral(1) / integral(0), rel=1e-7)


def test_a_pool_of_conjugate_priors_keeps_both_far_modes():
    posterior = update(Mixture([Normal(-100, 1), Normal(100, 1)], [1, 3]), normal(0, 1))
    assert posterior.weights == pytest.approx([0.25, 0.75])
    assert [part.mean() for part in posterior.parts] == pytest.approx([-50, 50])


def test_tied_quantiles_keep_their_point_mass():
    posterior = update(Piecewise([0, 0.5, 0.5, 1], [0, 0.25, 0.75, 1]), binomial(2, 2))
    at_half, elsewhere = 0.5 * 0.25, 0.5 / 3
    assert posterior.cdf(0.5) - posterior.cdf(0.5 - 1e-12) == pytest.approx(at_half / (at_half + elsewhere))


def test_a_sweep_is_good_to_about_three_digits():
    shapes = [(2, 8), (0.5, 0.5), (30, 300)]
    likelihoods = [BetaShaped(0.6 * size, 0.4 * size) for size in (2, 25, 250, 2500)]
    sweep = Sweep([Beta(*pair) for pair in shapes], likelihoods, NO_LIMITS)
    for size in (5, 100, 2000):
        for (a, b), quick in zip(shapes, sweep.posteriors(BetaShaped(0.6 * size, 0.4 * size)), strict=True):
            exact = stats.beta(a + 0.6 * size, b + 0.4 * size)
            assert (quick.mean(), *quick.interval(0.95)) == pytest.approx(
                (exact.mean(), *exact.interval(0.95)), abs=1e-3
            )


def test_percentages():
    sample = observe("binomial", successes=9, trials=12, whole=100)
    assert update(Shifted(Beta(2, 8), 0, 100), sample).describe() == "100 × Beta(alpha 11, beta 11)"
    assert effective_sample_size(Shifted(Beta(2, 8), 0, 100), sample).value == 10


def test_an_unknown_sd_gives_the_classical_t_interval():
    data = [4.1, 5.2, 6.0, 4.4]
    posterior = update(Improper(), observe("normal_mean_alone", data))
    assert posterior.interval(0.95) == pytest.approx(tuple(stats.ttest_1samp(data, 0).confidence_interval()))


def test_moments_that_do_not_exist_are_not_reported():
    posterior = update(Improper(0), observe("normal_mean_alone", [4, 6]))
    assert (posterior.mean(), posterior.var()) == (math.inf, math.inf)


def test_a_population_matches_its_update_from_raw_data():
    prior, data = NormalPopulation(100, 2, 5, 20), [125, 140, 200, 90]
    assert update(prior, observe("normal", data)).parameters == pytest.approx(prior.update(data).parameters)


def test_priors_that_cannot_meet_the_data_are_refused():
    for prior, sample in ((Uniform(2, 3), binomial(1, 2)), (Discrete([0], [1]), binomial(1, 2))):
        with pytest.raises(Refusal, match="rules out"):
            update(prior, sample)
    with pytest.raises(Refusal, match="grows without limit"):
        update(Uniform(0, 1), observe("normal_sd", [2, 2], known_mean=2))
    with pytest.raises(InputError, match="single quantity"):
        update(Dirichlet([1, 1]), binomial(1, 2))


@pytest.mark.parametrize(
    ("prior", "sample", "size"),
    [
        (Beta(2, 8), binomial(1, 2), 10),
        (Gamma(3, 2), poisson(1, 1), 2),
        (Gamma(3, 2), observe("exponential", [1]), 3),
        (InverseGamma(3, 2), observe("exponential_mean", [1]), 3),
        (Normal(0, 0.5), normal(0, 1), 4),
        (InverseChi(7, 2), observe("normal_sd", [1], known_mean=0), 7),
    ],
)
def test_effective_sample_size(prior, sample, size):
    exact, matched = effective_sample_size(prior, sample), effective_sample_size(Truncated(prior), sample)
    assert (exact.value, exact.exact) == (pytest.approx(size), True)
    assert (matched.value, matched.exact) == (pytest.approx(size, rel=1e-5), False)


def test_effective_sample_size_of_joint_and_unmatched_priors():
    assert effective_sample_size(Dirichlet([2, 3, 5]), observe("multinomial", [1, 1, 1])).value == 10
    assert effective_sample_size(NormalPopulation(0, 2, 5, 1), observe("normal", [1, 2])).value == 2
    assert effective_sample_size(StudentT(0, 1, 2), normal(0, 1)) is None
    assert effective_sample_size(Improper(), normal(0, 1)) is None


@pytest.mark.parametrize(
    ("prior", "sample", "exact"),
    [
        (Beta(2, 8), binomial(9, 12), stats.betabinom(12, 2, 8)),
        (Beta(2, 8), binomial(3000, 10_000), stats.betabinom(10_000, 2, 8)),
        (Beta(6, 4), observe("negative_binomial", successes=3, trials=9), stats.betanbinom(3, 6, 4)),
        (Gamma(3, 2), poisson(0, 5), stats.nbinom(3, 2 / 7)),
        (Gamma(3, 2), observe("exponential", [1, 2]), stats.betaprime(2, 3, scale=1)),
        (Normal(0, 2), normal(5, 4), stats.norm(0, 4.25**0.5)),
        (Dirichlet([2, 3, 5]), observe("multinomial", [9, 1, 2]), stats.betabinom(12, 2, 8)),
        (NormalPopulation(0, 2, 5, 1), observe("normal", [1, 2]), stats.t(5)),
    ],
)
def test_the_prior_predictive_and_its_conflict_check(prior, sample, exact):
    predictive = prior_predictive(prior, sample)
    seen = predictive.observed
    tail = min(exact.cdf(seen), exact.sf(seen - predictive.whole_numbers))
    assert predictive.p_value == pytest.approx(2 * tail, rel=1e-6)
    assert predictive.conflict == (2 * tail < 0.05)
    edges, chances = predictive.histogram()
    assert chances == pytest.approx(np.diff(exact.cdf(edges)), abs=3e-3)
    assert edges[0] <= seen <= edges[-1]
    assert chances.sum() > 0.985


def test_an_improper_prior_predicts_nothing():
    with pytest.raises(Refusal, match="predicts nothing"):
        prior_predictive(Improper(), normal(0, 1))


def test_a_robust_prior_gives_way_only_in_a_conflict():
    prior = robust(Beta(20, 80), 0.2)
    for successes in (8, 32):
        odds = np.array([0.8 * stats.betabinom(40, 20, 80).pmf(successes), 0.2 / 41])
        assert update(prior, binomial(successes, 40)).weights == pytest.approx(odds / odds.sum())
    assert update(prior, binomial(32, 40)).mean() == pytest.approx(33 / 42, abs=1e-4)


def test_robust_joint_priors():
    counts = [9, 1, 2]
    posterior = update(build(robust(Dirichlet([2, 3, 5]), 0.5).spec()), observe("multinomial", counts))
    odds = np.array([stats.dirichlet_multinomial(alpha, 12).pmf(counts) for alpha in ([2, 3, 5], [1, 1, 1])])
    assert posterior.weights == pytest.approx(odds / odds.sum())
    assert posterior.rvs(4000, 1).mean(axis=0) == pytest.approx(
        [share.mean() for share in posterior.marginals().values()], abs=0.01
    )
    prior = robust(NormalPopulation(0, 2, 5, 1), 0.5)
    odds = np.array([part.individual.pdf(4.0) for part in prior.parts])
    assert update(prior, observe("normal", [4])).weights == pytest.approx(odds / odds.sum())


@pytest.mark.parametrize("prior", [Gamma(30, 10), Normal(3, 1), Shifted(Gamma(30, 10), 9, -1)])
def test_the_vague_part_is_wider_and_keeps_to_the_limits(prior):
    vague = robust(prior).parts[1]
    assert vague.support() == prior.support()
    assert vague.median() == pytest.approx(prior.median())
    assert vague.std() > 3 * prior.std()
