import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.families import Beta
from elicitor_gui.stats.shares import (
    Dirichlet,
    dirichlet_from_estimates,
    dirichlet_from_marginals,
    dirichlet_from_quantiles,
    pool_shares,
)


def test_marginals_are_betas_that_can_be_stored():
    prior = build(Dirichlet([2, 3, 5], "abc").spec())
    marginals = {label: build(share.spec()).parameters for label, share in prior.marginals().items()}
    assert marginals == {
        "a": {"alpha": 2, "beta": 8},
        "b": {"alpha": 3, "beta": 7},
        "c": {"alpha": 5, "beta": 5},
    }


def test_draws_add_up_and_have_the_right_covariance():
    draws = Dirichlet([2, 3, 5]).rvs(50_000, 1)
    assert draws.sum(axis=1) == pytest.approx(1)
    assert np.cov(draws.T) == pytest.approx(stats.dirichlet([2, 3, 5]).cov(), abs=4e-4)


@settings(max_examples=25)
@given(st.lists(st.floats(0.4, 200), min_size=2, max_size=5), st.booleans())
def test_the_quartiles_of_a_dirichlet_give_it_back(alpha, cautious):
    levels = [0.25, 0.5, 0.75]
    rows = [stats.beta(a, sum(alpha) - a).ppf(levels).tolist() for a in alpha]
    assert dirichlet_from_quantiles(rows, levels, cautious=cautious).dirichlet.alpha == pytest.approx(
        alpha, 1e-3
    )


def test_shares_that_disagree_are_rescaled_and_given_one_size():
    # Means 0.5 and 0.75, sizes 3 and 8, variances 1/16 and 1/48.
    shares = [Beta(1.5, 1.5), Beta(6, 2)]
    fit = dirichlet_from_marginals(shares)
    assert fit.total == pytest.approx(1.25)
    assert fit.dirichlet.mean() == pytest.approx([0.4, 0.6])
    assert fit.dirichlet.size == pytest.approx(((4 / 16 + 9 / 48) / (2 / 16 + 3 / 48)) ** 2 - 1)
    assert dirichlet_from_marginals(shares, cautious=True).dirichlet.size == pytest.approx(3)


@pytest.mark.parametrize("shares", [(70.1, 29.8, 0.1), (33, 33, 33), (0, 100, 0)])
def test_shares_that_make_a_whole_are_accepted(shares):
    prior = dirichlet_from_estimates(np.array(shares) / 100, 50)
    assert prior.size == pytest.approx(50)
    assert prior.mean() == pytest.approx(np.array(shares) / 100, abs=0.004)


@pytest.mark.parametrize(("shares", "advice"), [((0.5, 0.3), "Add 20%"), ((0.7, 0.45), "Take away 15%")])
def test_shares_that_miss_the_whole_say_by_how_much(shares, advice):
    with pytest.raises(Refusal, match=advice):
        dirichlet_from_estimates(shares, 10)


def test_the_log_pool_averages_parameters_and_the_linear_pool_keeps_disagreement():
    priors = [Dirichlet([20, 5, 5]), Dirichlet([5, 5, 20])]
    assert pool_shares(priors, [2, 1], "log").alpha == pytest.approx([15, 5, 10])
    assert pool_shares(priors, [1, 0]).alpha == pytest.approx([20, 5, 5])
    linear = pool_shares(priors)
    assert linear.mean() == pytest.approx([5 / 12, 2 / 12, 5 / 12])
    assert linear.size < 10


@pytest.mark.parametrize(("alpha", "labels"), [((1,), ()), ((1, 0), ()), (2.0, ()), ((1, 2), ("a", "a"))])
def test_a_bad_stored_dirichlet_is_refused(alpha, labels):
    with pytest.raises(InputError):
        build({"family": "dirichlet", "parameters": {"alpha": alpha}, "labels": labels})
