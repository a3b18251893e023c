"""Equality, `mode`, `logcdf`, `expect` and `to_scipy`, over every family in the catalogue."""

import math
import pickle

import numpy as np
import pytest
from scipy import special, stats

from elicitor_gui.errors import InputError
from elicitor_gui.stats import families as f
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.conversion import as_distribution
from elicitor_gui.stats.families.triangular import Triangular
from elicitor_gui.stats.lumps import with_lump
from elicitor_gui.stats.pooling import pool
from tests.exchange.code.cases import IMPROPER, SEVERAL, SINGLES

every = pytest.mark.parametrize("d", SINGLES.values(), ids=SINGLES)
LEVELS = np.array([0.001, 0.11, 0.37, 0.52, 0.83, 0.999])
LUMPED = with_lump(f.Gamma(3, 2), 0.4)


def test_priors_are_equal_just_when_they_are_written_down_alike():
    priors = list((SINGLES | SEVERAL | IMPROPER).values())
    for prior in priors:
        again = build(prior.spec())
        assert again == prior and hash(again) == hash(prior)
        assert [other == prior for other in priors] == [other.spec() == prior.spec() for other in priors]
    assert f.Normal(0, 1) == f.Normal(-0.0, 1.0) != f.Normal(0, 1 + 1e-15)
    assert f.Normal(0, 1) != "Normal(mean 0, sd 1)"


def test_what_cannot_be_stored_can_still_be_compared():
    first, second = (as_distribution(stats.gumbel_r(at)) for at in (0, 1))
    assert len({first, second, first, pool([first, second])}) == 3


@every
def test_no_value_is_likelier_than_the_mode(d):
    x, mode = d.ppf(np.linspace(0.0005, 0.9995, 1000)), d.mode()
    if d.has_atoms:
        assert d.chance_of(mode) >= d.chance_of(x).max() * (1 - 1e-12)
    else:
        assert d.pdf(mode) >= d.pdf(x).max() * (1 - 1e-9)


@pytest.mark.parametrize(
    ("d", "mode"),
    [
        (f.Normal(0, 1), 0),
        (f.Normal(1e9 + 0.5, 1e-3), 1e9 + 0.5),
        (f.Gamma(3, 2), 1),
        (f.Gamma(0.5, 2), 0),
        (f.Beta(3, 7), 0.25),
        (f.Beta(2, 0.5), 1),
        (f.LogNormal(0, 3), pytest.approx(math.exp(-9), rel=1e-6)),
        (f.Uniform(2, 6), 4),
        (Triangular(0, 1 / 3, 1), pytest.approx(1 / 3, rel=1e-12)),
        (f.Truncated(f.Normal(0, 1), 2), 2),
        (f.Poisson(3.7), 3),
        (f.NegativeBinomial(100_001, 2), 50_000),
        (f.Mixture([f.Normal(0, 1), f.Normal(50, 0.01)], [0.95, 0.05]), 50),
        (LUMPED, 0),
    ],
    ids=str,
)
def test_known_modes(d, mode):
    assert d.mode() == mode


@every
def test_logcdf_is_the_log_of_the_cdf(d):
    x = np.r_[d.ppf(LEVELS), -np.inf, np.inf, np.nan]
    assert np.exp(d.logcdf(x[:-1])) == pytest.approx(d.cdf(x[:-1]), abs=1e-9)
    assert d.logcdf(x.reshape(3, 3)).shape == (3, 3) and isinstance(d.logcdf(x[0]), float)


@pytest.mark.parametrize(
    ("d", "x", "expected"),
    [
        *((f.Normal(0, 1), x, stats.norm.logcdf(x)) for x in (-1e6, -40, -8, 9, 30)),
        (f.Normal(100, 1), 0, stats.norm.logcdf(-100)),
        (f.LogNormal(0, 1), 1e-30, stats.lognorm(1).logcdf(1e-30)),
        (f.Logistic(0, 1), -2000, -2000),
        (f.Gamma(2, 1), 1e-200, 2 * math.log(1e-200) - math.log(2)),
        (f.Beta(500, 1), 0.01, 500 * math.log(0.01)),
        (f.Mirrored(f.Exponential(1), 0), -1000, -1000),
        (f.Poisson(2000), 0, -2000),
        (f.Poisson(1e5), 80_000.5, special.logsumexp(stats.poisson(1e5).logpmf(np.arange(80_001)))),
        (f.Poisson(3), -1, -math.inf),
        (f.Mixture([f.Normal(0, 1), f.Normal(1, 1)]), -50, stats.norm.logcdf(-50) - math.log(2)),
    ],
    ids=str,
)
def test_logcdf_far_into_the_tails(d, x, expected):
    assert d.logcdf(x) == pytest.approx(expected, rel=1e-9, abs=0)


@every
def test_expectations_agree_with_the_moments_and_the_cdf(d):
    at = d.ppf(0.37)
    assert d.expect(lambda x: x <= at) == pytest.approx(d.cdf(at), abs=1e-8)
    assert d.expect(lambda x: 1, ub=at) == pytest.approx(d.cdf(at), abs=1e-8)
    if math.isfinite(d.var()):
        assert d.expect(lambda x: x) == pytest.approx(d.mean(), rel=1e-5, abs=1e-6 * d.std())


@pytest.mark.parametrize("options", [{}, {"lb": 1, "ub": 4}, {"lb": 2, "conditional": True}], ids=str)
@pytest.mark.parametrize(
    ("d", "theirs"),
    [(f.Gamma(3, 2), stats.gamma(3, scale=0.5)), (f.Poisson(3), stats.poisson(3))],
    ids=["gamma", "poisson"],
)
def test_expectations_agree_with_scipy(d, theirs, options):
    assert d.expect(math.sqrt, **options) == pytest.approx(theirs.expect(np.sqrt, **options), rel=1e-7)


def test_expectations_at_poles_lumps_and_heavy_tails():
    assert f.Gamma(0.1, 1).expect(math.log) == pytest.approx(special.digamma(0.1))
    assert f.LogNormal(0, 3).expect(lambda x: x**2) == pytest.approx(math.exp(18))
    assert LUMPED.expect(lambda x: math.exp(-x)) == pytest.approx(0.4 + 0.6 * (2 / 3) ** 3)
    assert f.StudentT(0, 1, 2).expect(lambda x: x**2) == math.inf
    assert f.Normal(0, 1).expect(lb=10, conditional=True) == pytest.approx(stats.truncnorm(10, np.inf).mean())
    for d in (f.Beta(2, 3), f.Binomial(1, 0.5)):
        with pytest.raises(InputError, match="no chance"):
            d.expect(lb=2, conditional=True)


@every
def test_scipy_gives_the_same_numbers(d):
    theirs, x = pickle.loads(pickle.dumps(d.to_scipy())), d.ppf(LEVELS)
    assert theirs.ppf(LEVELS) == pytest.approx(x, rel=1e-7)
    assert theirs.cdf(x) == pytest.approx(d.cdf(x), abs=1e-9)
    assert (theirs.pmf if d.discrete else theirs.pdf)(x) == pytest.approx(d.pdf(x), rel=1e-6)
    if math.isfinite(d.var()):
        assert (theirs.mean(), theirs.var()) == pytest.approx((d.mean(), d.var()), rel=1e-6, abs=1e-12)
    assert np.mean(theirs.rvs(1000, random_state=1) <= x[2]) == pytest.approx(d.cdf(x[2]), abs=0.06)


def test_scipy_gets_its_own_family_where_it_has_one():
    theirs = f.Shifted(f.Gamma(3, 2), 5).to_scipy()
    assert (theirs.dist.name, theirs.kwds) == ("gamma", {"a": 3, "scale": 0.5, "loc": 5})
    assert f.Truncated(f.Normal(0, 1), 0).to_scipy().dist.name == "truncnorm"


def test_other_distributions_work_in_scipy_and_come_back_whole():
    counts = pool([f.Poisson(2), f.Poisson(6)])
    assert counts.to_scipy().expect(lambda k: k * (k - 1)) == pytest.approx(20)
    assert counts.to_scipy().expect(lb=1, ub=1) == pytest.approx(math.exp(-2) + 3 * math.exp(-6))
    assert LUMPED.to_scipy().moment(3) == pytest.approx(0.6 * 3 * 4 * 5 / 8)
    assert LUMPED.to_scipy().expect(lambda x: x == 0) == pytest.approx(0.4)
    assert as_distribution(LUMPED.to_scipy()) == LUMPED
