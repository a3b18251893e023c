"""One suite over every family and wrapper, against scipy.stats where it has them, else quadrature."""

import math

import numpy as np
import pytest
from scipy import integrate, special, stats

from elicitor_gui.stats import families as f
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.fitting import FAMILIES
from elicitor_gui.stats.pooling import LogPool, QuantilePool
from elicitor_gui.stats.spec import Spec

ORACLES = [
    (f.Normal(3, 2), stats.norm(3, 2)),
    (f.StudentT(-1, 2, 3), stats.t(3, -1, 2)),
    (f.SkewNormal(1, 2, 4), stats.skewnorm(4, 1, 2)),
    (f.SkewNormal(1, 2, -0.7), stats.skewnorm(-0.7, 1, 2)),
    (f.Logistic(5, 0.3), stats.logistic(5, 0.3)),
    (f.Exponential(0.2), stats.expon(scale=5)),
    (f.Gamma(3.84, 3.28), stats.gamma(3.84, scale=1 / 3.28)),
    (f.Gamma(0.4, 1e-9), stats.gamma(0.4, scale=1e9)),
    (f.Gamma(2e4, 10), stats.gamma(2e4, scale=0.1)),
    (f.LogNormal(-20, 1.5), stats.lognorm(1.5, scale=math.exp(-20))),
    (f.Weibull(1.7, 40), stats.weibull_min(1.7, scale=40)),
    (f.InverseGamma(4.5, 30), stats.invgamma(4.5, scale=30)),
    (f.HalfNormal(7), stats.halfnorm(scale=7)),
    (f.Smooth(3, [2] * 27), stats.norm(3, 2)),
    (f.Smooth(5, [0.5] * 27, lower=1), stats.lognorm(0.5, 1, 4)),
    (f.Smooth(30, [0.8] * 27, 20, 70), stats.johnsonsb(math.log(4) / 0.8, 1 / 0.8, 20, 50)),
    (f.Beta(2, 8), stats.beta(2, 8)),
    (f.LogitNormal(-1, 0.8), stats.johnsonsb(1 / 0.8, 1 / 0.8)),
    (f.Uniform(10, 20), stats.uniform(10, 10)),
    (f.between(f.Beta(0.7, 3), 23, 100), stats.beta(0.7, 3, 23, 77)),
    (f.Shifted(f.Gamma(2, 4), 0.5), stats.gamma(2, 0.5, 0.25)),
    (f.Mirrored(f.Weibull(2, 3), 7), stats.weibull_max(2, 7, 3)),
    (f.Truncated(f.Normal(0, 1), -1, 2), stats.truncnorm(-1, 2)),
    (f.Truncated(f.Normal(0, 1), 12), stats.truncnorm(12, np.inf)),
    (f.Truncated(f.Normal(0, 1), None, -12), stats.truncnorm(-np.inf, -12)),
    (f.Metalog([2, 3]), stats.logistic(2, 3)),
    (f.Exp(f.Metalog([0, 0.25])), stats.fisk(4)),
    (f.Exact([1, 3, 5], special.ndtr([-1, 0, 1])), stats.norm(3, 2)),
    (f.Piecewise([1, 10, 100], [0, 0.5, 1], log=True), stats.loguniform(1, 100)),
    (f.Piecewise([0, 1, 3], [0, 0.6, 1]), stats.rv_histogram(([6, 4], [0, 1, 3]), density=False)),
]
TRIO = [f.Gamma(2, 1), f.SkewNormal(1, 2, 5), f.LogNormal(1, 0.5)]
OTHERS = [
    f.LogT(1, 0.4),
    f.Truncated(f.Gamma(1e7, 1e7), None, 1 - 1.5e-3),
    f.Truncated(f.LogT(1, 0.4), None, 50),
    f.Truncated(f.StudentT(1, 2), 0),
    f.Mirrored(f.Gamma(3, 2), 10),
    f.Mirrored(f.LogNormal(0, 0.5), 10),
    f.Mirrored(f.LogT(0, 0.2), 10),
    f.Smooth(3, np.exp(np.sin(np.arange(27) / 3))),
    f.Smooth(3, np.exp(np.sin(np.arange(27) / 4) - 2), upper=9),
    f.Metalog([1, 2, 1.5, 0.7, -0.4]),
    f.Expit(f.Metalog([0.3, 0.5, -0.4])),
    f.Exact([50, 70, 75, 120, 150], [0.1, 0.5, 0.6, 0.7, 0.8]),
    f.Shifted(f.Exp(f.Exact([0, 1, 1.2], [0.05, 0.5, 0.95])), 5, -1),
    f.Exp(f.Exact([0, 1, 3], [0.05, 0.5, 0.9], taper=1)),
    f.Exact([0, 1, 3], [0.05, 0.5, 0.9], taper=0.1),
    f.Mixture(TRIO, [1, 2, 3]),
    LogPool(TRIO, [1, 2, 3]),
    QuantilePool([f.Gamma(2, 1), f.Normal(1, 2)], [1, 2]),
]
EVERY = [ours for ours, _ in ORACLES] + OTHERS
LEVELS = np.array([1e-4, 0.01, 0.2, 0.5, 0.77, 0.99, 0.9999])
every = pytest.mark.parametrize("d", EVERY, ids=repr)


def test_the_suite_covers_every_fitted_family():
    assert set(FAMILIES) <= {d.family for d in EVERY}


@pytest.mark.parametrize(("d", "oracle"), ORACLES, ids=[repr(d) for d, _ in ORACLES])
def test_agrees_with_scipy(d, oracle):
    x = oracle.ppf(LEVELS)
    for name in ("pdf", "cdf", "sf"):
        assert getattr(d, name)(x) == pytest.approx(getattr(oracle, name)(x), rel=1e-7, abs=0), name
    assert d.ppf(LEVELS) == pytest.approx(x, rel=1e-7, abs=0)
    assert (d.mean(), d.var()) == pytest.approx((oracle.mean(), oracle.var()), rel=1e-6, abs=0)
    assert d.support() == pytest.approx(oracle.support())


@every
def test_density_quantiles_and_tails_agree(d):
    x = d.ppf(LEVELS)
    assert d.cdf(x) == pytest.approx(LEVELS, rel=1e-7)
    assert d.sf(d.isf(LEVELS)) == pytest.approx(LEVELS, rel=1e-7)
    grid = d.ppf(np.linspace(0.1, 0.9, 2001))
    assert np.trapezoid(d.pdf(grid), grid) == pytest.approx(0.8, abs=1e-3)


@pytest.mark.parametrize("d", [d for d in OTHERS if min(d.tail_powers()) > 2], ids=repr)
def test_moments_agree_with_quadrature_of_the_density(d):
    edges = np.unique([*d.support(), *d.ppf([0.01, 0.5, 0.99]), *d.corners()])

    def expect(term):
        return integrate.tanhsinh(
            lambda x: term(x) * d.pdf(x), edges[:-1], edges[1:], maxlevel=5
        ).integral.sum()

    assert d.mean() == pytest.approx(expect(lambda x: x), rel=1e-6)
    assert d.var() == pytest.approx(expect(lambda x: (x.clip(-1e100, 1e100) - d.mean()) ** 2), rel=1e-5)


@every
def test_edges_shapes_and_draws(d):
    lower, upper = d.support()
    assert d.cdf([lower - 1, upper + 1]).tolist() == [0, 1]
    assert d.pdf([lower - 1, upper + 1]).tolist() == [0, 0]
    assert d.ppf([0, 1]).tolist() == [lower, upper]
    assert np.isnan(d.ppf([-0.1, 1.1])).all()
    middle = d.ppf(0.4)
    assert all(isinstance(one, float) for one in (middle, d.cdf(middle), d.pdf(middle), d.rvs()))
    assert d.cdf(d.ppf(np.full((2, 3), 0.4))).shape == (2, 3)
    draws = d.rvs(400, random_state=1)
    assert stats.kstest(draws, d.cdf).pvalue > 1e-3
    assert (draws == d.rvs(400, random_state=1)).all()


@every
def test_is_rebuilt_exactly_from_its_stored_text(d):
    again = build(Spec.model_validate_json(d.spec().model_dump_json()))
    assert again.spec() == d.spec()
    assert (again.ppf(LEVELS) == d.ppf(LEVELS)).all()


@pytest.mark.parametrize(
    ("d", "oracle", "x"),
    [
        (f.Normal(0, 1), stats.norm(), 1000),
        (f.Logistic(0, 1), stats.logistic(), -2000),
        (f.Metalog([0, 1]), stats.logistic(), 2000),
        (f.Gamma(3, 1), stats.gamma(3), 1e5),
        (f.Beta(900, 900), stats.beta(900, 900), 1e-3),
        (f.Mixture([f.Normal(0, 1), f.Normal(0, 1)]), stats.norm(), 1000),
        (f.Truncated(f.Normal(0, 1), 0), stats.halfnorm(), 1000),
    ],
)
def test_log_density_survives_where_the_density_underflows(d, oracle, x):
    assert d.logpdf(x) == pytest.approx(oracle.logpdf(x), rel=1e-9)


def test_the_light_tail_of_a_skew_normal_keeps_its_digits():
    d = f.SkewNormal(0, 1, 5)
    exact = integrate.quad(stats.skewnorm(5).pdf, -4, -2, epsabs=0)[0]
    assert d.cdf(-2) == pytest.approx(exact, rel=1e-7, abs=0)
    assert d.ppf(exact) == pytest.approx(-2)


def test_moments_that_barely_exist_include_the_farthest_tail():
    assert f.Exp(f.Metalog([0, 1 / 2.002])).var() == pytest.approx(stats.fisk(2.002).var(), rel=1e-4)
    assert f.Exp(f.Metalog([0, 1 / 1.002])).mean() == pytest.approx(stats.fisk(1.002).mean(), rel=1e-4)


def test_moments_that_do_not_exist_are_not_invented():
    assert f.LogT(0, 0.01).mean() == f.LogT(0, 0.01).var() == math.inf
    assert f.Mirrored(f.LogT(0, 1)).mean() == -math.inf
    assert f.Truncated(f.StudentT(0, 1, 2), 0).var() == math.inf
    assert f.Exp(f.Metalog([0, 0.6])).var() == math.inf
    assert f.Mixture([f.Normal(0, 1), f.LogT(0, 1)]).var() == math.inf


def test_piecewise_holds_ties_as_point_masses_and_skips_empty_stretches():
    d = f.Piecewise([0, 1, 2, 2, 3, 4, 5], [0, 0, 0.25, 0.75, 0.75, 1, 1])
    assert d.support() == (1, 4)
    assert d.cdf([1.5, 2, 2.5]).tolist() == [0.125, 0.75, 0.75]
    assert d.ppf([0.3, 0.75, 0.875]).tolist() == [2, 2, 3.5]
    assert d.mean() == 0.25 * 1.5 + 0.5 * 2 + 0.25 * 3.5


def test_discrete_agrees_with_scipy():
    oracle = stats.binom(5, 0.3)
    d = f.Discrete(range(5, -1, -1), oracle.pmf(range(5, -1, -1)))
    x = [-1, 0, 2, 2.5, 5, 6]
    assert d.pdf(x) == pytest.approx(oracle.pmf(x))
    assert d.cdf(x) == pytest.approx(oracle.cdf(x))
    assert (d.ppf(LEVELS) == oracle.ppf(LEVELS)).all()
    assert (d.mean(), d.var()) == pytest.approx((1.5, 1.05))
    assert f.Mixture([d, d]).ppf([0.1, 0.5, 0.9]) == pytest.approx([0, 1, 3], abs=1e-12)


def test_a_probability_is_a_point_mass_that_keeps_its_range():
    d = build(f.Probability(0.2, 0.1, 0.4).spec())
    assert (d.family, d.parameters) == ("probability", {"p": 0.2, "low": 0.1, "high": 0.4})
    assert (d.mean(), d.var(), d.median()) == (0.2, 0, 0.2)
