import numpy as np
import pytest
from scipy import stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats import families as f
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.fitting import fit
from elicitor_gui.stats.pooling import METHODS, LogPool, pool, summarise

LEVELS = np.array([0.001, 0.05, 0.5, 0.9, 0.999])
seeds = pytest.mark.parametrize("seed", range(8))


def agrees(pooled, oracle):
    x = oracle.ppf(LEVELS)
    assert pooled.cdf(x) == pytest.approx(LEVELS, rel=1e-6)
    assert pooled.ppf(LEVELS) == pytest.approx(x, rel=1e-6)
    assert pooled.pdf(x) == pytest.approx(oracle.pdf(x), rel=1e-6)
    assert (pooled.mean(), pooled.var()) == pytest.approx((oracle.mean(), oracle.var()), rel=1e-6)


@seeds
def test_pools_of_normals_match_the_closed_forms(seed):
    rng = np.random.default_rng(seed)
    means, sds, w = rng.normal(0, 30, 4), rng.lognormal(0, 1, 4), rng.dirichlet(np.ones(4))
    parts = list(map(f.Normal, means, sds))
    precision = np.sum(w / sds**2)
    expected = stats.norm(np.sum(w * means / sds**2) / precision, precision**-0.5)
    agrees(pool(parts, w * 7, "log"), expected)
    agrees(LogPool(parts, w), expected)
    agrees(pool(parts, w, "quantile"), stats.norm(w @ means, w @ sds))
    linear = pool(parts, w)
    assert stats.norm(means, sds).cdf(linear.ppf(LEVELS)[:, None]) @ w == pytest.approx(LEVELS)
    assert linear.var() == pytest.approx(w @ (sds**2 + means**2) - (w @ means) ** 2)


@seeds
def test_log_pools_of_betas_and_gammas_have_the_weighted_parameters(seed):
    rng = np.random.default_rng(seed)
    a, b, w = rng.lognormal(1, 1, 3), 1 + rng.lognormal(1, 1, 3), rng.dirichlet(np.ones(3))
    for family, expected in (f.Beta, stats.beta(w @ a, w @ b)), (f.Gamma, stats.gamma(w @ a, 0, 1 / (w @ b))):
        parts = list(map(family, a, b))
        agrees(pool(parts, w, "log"), expected)
        agrees(LogPool(parts, w), expected)


def test_log_pool_keeps_a_variance_that_lies_far_in_the_tail():
    agrees(LogPool([f.LogNormal(0, 2.5), f.LogNormal(4, 2.5)]), stats.lognorm(2.5, scale=np.exp(2)))


def test_log_pool_lives_where_the_supports_overlap():
    agrees(pool([f.Uniform(0, 3), f.Uniform(1, 9)], method="log"), stats.uniform(1, 2))
    gapped = f.Piecewise([0, 1, 5, 6], [0, 0.5, 0.5, 1])
    for other in f.Uniform(7, 9), f.Uniform(2, 4):
        with pytest.raises(Refusal, match="no value is possible"):
            pool([gapped, other], method="log")


@pytest.mark.parametrize("method", METHODS)
def test_a_zero_weight_equals_absence(method):
    first, second, absent = f.Gamma(2, 1), f.Normal(3, 1), f.Uniform(-9, -8)
    assert pool([first, absent], [1, 0], method) is first
    assert (
        pool([first, absent, second], [1, 0, 3], method).spec()
        == pool([first, second], [1, 3], method).spec()
    )


def test_event_probabilities():
    assert pool([f.Probability(0.1), 0.4], [2, 1]).p == pytest.approx(0.2)
    assert pool([0.1, 0.5], method="log").p == pytest.approx(0.25)  # Odds of 1/9 and 1 give 1/3.
    with pytest.raises(Refusal, match="0% and another is 100%"):
        pool([0, 1], method="log")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([],), "one or more"),
        (([0.1, 0.2], [1]), "Give 2 weights"),
        (([0.1, 0.2], [1, -1]), "negative"),
        (([0.1, 0.2], [0, 0]), "above zero"),
        (([0.1, 0.2], None, "median"), "no pool called"),
        (([0.1, f.Normal(0, 1)],), "cannot be pooled"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        pool(*arguments)


def test_summary_recovers_a_family_and_states_its_error():
    recovered = summarise(LogPool([f.Gamma(2, 1), f.Gamma(6, 3)]))
    assert recovered.distribution.parameters == pytest.approx({"shape": 4, "rate": 2}, rel=1e-5)
    split = pool([f.Normal(0, 1), f.Normal(8, 1)])
    summary, x = summarise(split), np.linspace(-10, 20, 5000)
    assert summary.error == pytest.approx(np.abs(split.cdf(x) - summary.distribution.cdf(x)).max(), abs=1e-3)


def test_scipy_distributions_and_fits_are_pooled_like_our_own():
    fitted = fit(stats.norm(3, 2).ppf([0.2, 0.9]), [0.2, 0.9])["normal"]
    agrees(pool([stats.norm(0, 2), fitted], iter([2, 1]), "log"), stats.norm(1, 2))
    agrees(pool([stats.gamma(2), stats.gamma(4)], method="log"), stats.gamma(3))
    agrees(pool([stats.gumbel_r(0, 1), stats.gumbel_r(4, 3)], method="quantile"), stats.gumbel_r(2, 2))
    agrees(pool([stats.t(5, 0), stats.t(5, 2)], method="quantile"), stats.t(5, 1))
    agrees(pool([stats.expon(), f.Exponential(1)]), stats.expon())
    assert pool([stats.cauchy(), fitted], method="quantile").var() == np.inf
    assert pool([stats.poisson(2), stats.binom(4, 0.5)]).pdf(0) == pytest.approx((np.exp(-2) + 1 / 16) / 2)


@pytest.mark.parametrize("part", [stats.gamma, stats.norm(0, -1), stats.norm([0, 1]), stats.planck(1e-9)])
def test_unusable_scipy_distributions_are_refused(part):
    with pytest.raises(InputError, match=r"one valid value|at most 100,000"):
        pool([part, f.Normal(0, 1)])


def test_a_pool_of_scipy_distributions_can_be_stored():
    stored = build(pool([stats.norm(), stats.gumbel_r(1)]).spec())
    assert stored.cdf(0.7) == pytest.approx((stats.norm.cdf(0.7) + stats.gumbel_r.cdf(-0.3)) / 2, abs=1e-4)


def test_quantile_pools_with_point_masses():
    agrees(pool([f.Discrete([4], [1]), f.Normal(0, 2)], method="quantile"), stats.norm(2, 1))
    steps = pool([f.Discrete([1, 2], [1, 1]), f.Discrete([2, 5], [1, 3])], method="quantile")
    assert steps.pdf([1.5, 3, 3.5]) == pytest.approx([0.25, 0.25, 0.5])
