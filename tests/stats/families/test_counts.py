"""Counts and lumps, through everything that takes a distribution."""

import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.stats import families as f
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.fitting.simulated import distribution_of
from elicitor_gui.stats.scoring.quantities import crps, pit, within_steps

K = np.arange(-60.0, 400)
LEVELS = np.array([1e-6, 0.013, 0.21, 0.52, 0.83, 0.997])
POISSON, NEGATIVE = stats.poisson(4).pmf(K), stats.nbinom(2, 0.25).pmf(K)
SOME = NEGATIVE * (K > 0) / (1 - 0.25**2)
COUNTS = {
    "poisson": (f.Poisson(4), POISSON),
    "negative_binomial": (f.NegativeBinomial(6, 2), NEGATIVE),
    "binomial": (f.Binomial(30, 0.2), stats.binom(30, 0.2).pmf(K)),
    "beta_binomial": (f.BetaBinomial(30, 0.6, 2), stats.betabinom(30, 0.6, 2).pmf(K)),
    "rounded": (f.Rounded(f.Normal(3, 4)), stats.norm(3, 4).cdf(K + 0.5) - stats.norm(3, 4).cdf(K - 0.5)),
    "histogram": (f.Histogram([0.5, 1.5, 5.5], [1, 1]), (K == 1) / 2 + ((K > 1) & (K < 6)) / 8),
    "shifted": (f.Shifted(f.Poisson(4), 10), stats.poisson(4, loc=10).pmf(K)),
    "mirrored": (f.Mirrored(f.Poisson(4), 10), stats.poisson(4).pmf(10 - K)),
    "truncated": (f.Truncated(f.Poisson(4), 2, 6.5), POISSON * (K >= 2) * (K <= 6)),
    "hurdle": (el.with_lump(f.NegativeBinomial(6, 2), 0.4), 0.4 * (K == 0) + 0.6 * SOME),
    "linear": (el.pool([f.Poisson(4), f.NegativeBinomial(6, 2)], [1, 3]), POISSON + 3 * NEGATIVE),
    "log": (el.pool([f.Poisson(4), f.NegativeBinomial(6, 2)], [1, 3], "log"), POISSON**0.25 * NEGATIVE**0.75),
}
EFFECT = el.with_lump(f.Normal(1, 2), 0.4)


@pytest.mark.parametrize("name", COUNTS)
def test_a_count_agrees_with_its_table_of_chances(name):
    made, table = COUNTS[name]
    d, table = build(made.spec()), table / table.sum()
    running, mean = table.cumsum(), table @ K
    assert d.whole_numbers
    assert d.pdf(K) == pytest.approx(table, abs=1e-12)
    assert d.pdf(2.5) == 0
    assert d.cdf(K) == pytest.approx(running, abs=1e-12)
    assert d.sf(K + 0.5) == pytest.approx(1 - running, abs=1e-12)
    assert d.ppf(LEVELS).tolist() == d.isf(1 - LEVELS).tolist() == K[running.searchsorted(LEVELS)].tolist()
    assert (d.mean(), d.var()) == pytest.approx((mean, table @ (K - mean) ** 2))
    assert d.chance_within(2, 5) == pytest.approx(table[(K >= 2) & (K <= 5)].sum())
    likely = K[table > 1e-4]
    assert d.ppf(d.cdf(likely)).tolist() == likely.tolist()
    for draws in d.rvs(500, 1), el.copula_draws([d, EFFECT], [[1, 0.5], [0.5, 1]], 500, 1)[:, 0]:
        assert (d.pdf(draws) > 0).all()


@pytest.mark.parametrize("shapes", [(0.3, 0.5), (2, 30), (4000, 5000)])
def test_a_beta_binomial_of_many_trials_needs_no_table(shapes):
    k = np.array([0, 1, 40, 3000, 22_200, 49_999])
    table = stats.betabinom(50_000, *shapes).pmf(np.arange(50_001)).cumsum()
    assert f.BetaBinomial(50_000, *shapes).cdf(k) == pytest.approx(table[k], abs=1e-8)


def test_counts_in_the_millions_pool():
    parts = [f.NegativeBinomial(3e6, 4), f.NegativeBinomial(6e6, 8)]
    # So large a count is all but a gamma, and these two share their rate.
    assert el.pool(parts, method="log").ppf(LEVELS) == pytest.approx(
        stats.gamma(6, scale=750_000).ppf(LEVELS), rel=1e-3
    )
    linear = el.pool(parts)
    found = linear.ppf(LEVELS)
    assert ((linear.cdf(found - 1) < LEVELS) & (linear.cdf(found) >= LEVELS)).all()


def test_a_pool_keeps_its_lump_and_only_the_linear_pool_takes_one():
    parts = [EFFECT, f.Normal(1, 2), el.with_lump(f.Normal(9, 1), 1)]
    pooled, rest = el.pool(parts), 1.6 / 3
    below = rest * stats.norm(1, 2).cdf(0)
    assert pooled.lumps() == {0: pytest.approx(1.4 / 3)}
    assert pooled.ppf([below + 1e-9, 0.4, below + 1.4 / 3 - 1e-9]).tolist() == [0, 0, 0]
    assert pooled.isf(0.6) == 0
    assert pooled.ppf(0.9) == pytest.approx(stats.norm(1, 2).isf(0.1 / rest))
    assert pooled.pdf(0) == pytest.approx(rest * stats.norm(1, 2).pdf(0))
    for method in "log", "quantile":
        with pytest.raises(el.Refusal, match="Use the linear pool"):
            el.pool(parts[:2], method=method)
    with pytest.raises(el.Refusal, match="no quantile pool of counts"):
        el.pool([f.Poisson(2), f.Poisson(8)], method="quantile")


def test_wrappers_carry_a_lump():
    turned, cut = f.Shifted(EFFECT, 0.7, -0.1), f.Truncated(EFFECT, lower=0)
    under = 0.6 * stats.norm(1, 2).cdf(0)
    assert (turned.lumps(), turned.median()) == ({0.7: 0.4}, 0.7)
    assert (turned.cdf(0.7), turned.sf(0.7)) == pytest.approx((1 - under, under))
    assert cut.cdf([-1e-9, 0]) == pytest.approx([0, 0.4 / (1 - under)])
    assert cut.ppf(0.3) == 0
    assert cut.mean() == pytest.approx(0.6 * stats.norm(1, 2).expect(lb=0) / (1 - under))
    ratio = build(el.with_lump(f.LogNormal(0, 1), 0.3, at=1).spec())
    assert (ratio.median(), ratio.mean()) == (1, pytest.approx(0.3 + 0.7 * np.exp(0.5)))


def test_a_summary_is_of_the_same_sort():
    assert el.summarise(el.pool([f.Poisson(4), f.Poisson(4.01)])).family == "poisson"
    assert el.summarise(el.pool([f.Binomial(20, 0.3), f.Binomial(20, 0.5)])).family == "beta_binomial"
    hurdles = el.pool([el.with_lump(f.NegativeBinomial(6, 2), z) for z in (0.2, 0.6)])
    assert el.summarise(hurdles).distribution.parameters == pytest.approx(
        {"mean": 6, "size": 2, "at_zero": 0.4}, rel=1e-4
    )
    assert el.summarise(el.pool([EFFECT, f.Normal(1, 2)])).distribution.parameters == pytest.approx(
        {"mean": 1, "sd": 2, "at_zero": 0.2}, rel=1e-4
    )


def test_a_robust_version_is_of_the_same_sort():
    count, bounded = el.robust(f.Poisson(2)), el.robust(f.Binomial(9, 0.1))
    assert count.whole_numbers
    assert count.sf(20) > 0.01
    assert bounded.pdf(9) == pytest.approx(0.02)
    assert el.robust(el.with_lump(f.Gamma(2, 1), 0.9)).lumps() == {0: pytest.approx(0.82)}


@pytest.mark.parametrize("shift", [0, 3])
def test_data_weigh_a_lump_by_its_bayes_factor(shift):
    sample = el.observe("normal_mean", [1.5 + shift], known_sd=1)
    none, some = 0.4 * stats.norm.pdf(1.5), 0.6 * stats.norm(1, 5**0.5).pdf(1.5)
    posterior = el.update(f.shifted(EFFECT, shift), sample)
    assert posterior.chance_of(shift) == pytest.approx(none / (none + some))


def test_data_update_a_count():
    posterior = el.update(f.Poisson(4), el.observe("normal_mean", [7], known_sd=1))
    table = POISSON * stats.norm.pdf(7 - K)
    assert posterior.pdf(K) == pytest.approx(table / table.sum(), abs=1e-12)


def test_draws_keep_whole_numbers_and_lumps():
    generator = np.random.default_rng(1)
    some = generator.random(40_000) > 0.3
    few, many = (distribution_of(1.0 * generator.poisson(mean, 40_000), None, None) for mean in (3, 5000))
    assert few.cdf(range(8)) == pytest.approx(stats.poisson(3).cdf(range(8)), abs=0.01)
    assert many.whole_numbers
    assert many.ppf([0.05, 0.95]) == pytest.approx(stats.poisson(5000).ppf([0.05, 0.95]), abs=3)
    for draws in generator.gamma(2, 50, 40_000), 1.0 + generator.negative_binomial(2, 0.02, 40_000):
        found = distribution_of(some * draws, None, None)
        assert (found.support()[0], found.chance_of(0)) == (0, pytest.approx(1 - some.mean()))
        assert found.mean() == pytest.approx(np.mean(some * draws), rel=0.01)


def test_scores_share_out_a_tie():
    count, levels = f.Poisson(0.5), [0.05, 0.5, 0.95]
    assert pit(count, 0) == pytest.approx(np.exp(-0.5) / 2)
    assert (within_steps(count, levels, [0, 0, 2]) < 0).tolist() == [True, False, False]
    assert (within_steps(EFFECT, [0.25, 0.5], [0, 0]) < 0).tolist() == [True, False]
    exact = np.sum((stats.poisson(0.5).cdf(K) - (K >= 2)) ** 2)
    assert crps(count.ppf, 2) == pytest.approx(exact, abs=1e-3)
