from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.dependence import (
    PairCloud,
    chance_above_given_high,
    copula_draws,
    correlation_matrix,
    is_valid,
    linked_sets,
    nearest_valid,
    valid_range,
)
from elicitor_gui.stats.families import Beta, Gamma, Mixture, Normal

CLASH = {("a", "b"): 0.9, ("b", "c"): 0.9, ("a", "c"): 0.3}


@pytest.mark.parametrize("stated", [0.1, 0.5, 0.8])
def test_draws_keep_the_concordance_and_any_marginals(stated):
    pooled = Mixture([Normal(0, 1), Normal(6, 1)], [3, 1])
    x, y = copula_draws([pooled, Gamma(2, 3)], correlation_matrix({(0, 1): stated}), 10_000, 4).T
    assert np.mean((x > np.median(x)) == (y > np.median(y))) == pytest.approx(stated, abs=0.015)
    assert stats.kstest(x, lambda t: 0.75 * stats.norm.cdf(t) + 0.25 * stats.norm.cdf(t, 6)).pvalue > 0.001
    assert stats.kstest(y, stats.gamma(2, scale=1 / 3).cdf).pvalue > 0.001


def test_a_pair_not_asked_about_gets_only_what_a_chain_passes_on():
    matrix = correlation_matrix({("a", "b"): 2 / 3, ("b", "c"): 0.25})
    assert matrix[0] == pytest.approx([1, 0.5, -0.5 * np.sqrt(0.5)])


@settings(max_examples=30)
@given(st.integers(3, 7), st.integers(0, 10_000))
def test_any_part_of_a_valid_matrix_is_completed(size, seed):
    rng = np.random.default_rng(seed)
    true = np.corrcoef(rng.normal(size=(size, size + 3)))
    asked = [pair for pair in combinations(range(size), 2) if rng.random() < 0.7] or [(0, 1)]
    matrix = correlation_matrix({pair: 0.5 + np.arcsin(true[pair]) / np.pi for pair in asked}, range(size))
    precision = np.linalg.inv(matrix)
    for pair in combinations(range(size), 2):
        assert (matrix[pair] - true[pair] if pair in asked else precision[pair]) == pytest.approx(0, abs=1e-4)


def test_answers_that_clash_are_refused_with_the_nearest():
    with pytest.raises(Refusal) as caught:
        correlation_matrix(CLASH)
    # Disagreements obey the triangle inequality: 0.7 <= 0.1 + 0.1 fails by 0.5, shared among the three.
    assert list(caught.value.bounds["nearest"].values()) == pytest.approx([0.733, 0.733, 0.467], abs=0.01)


@settings(max_examples=25)
@given(st.lists(st.none() | st.integers(1, 99), min_size=10, max_size=10))
def test_the_nearest_answers_are_valid_and_stay_put(per_cents):
    stated = {pair: c / 100 for pair, c in zip(combinations(range(5), 2), per_cents, strict=True) if c}
    nearest = nearest_valid(stated)
    assert np.all(np.linalg.eigvalsh(correlation_matrix(nearest)) > 0)
    assert nearest_valid(nearest) == nearest


def test_a_loop_can_clash_with_no_triangle_in_it():
    assert not is_valid({(0, 1): 0.9, (1, 2): 0.9, (2, 3): 0.9, (0, 3): 0.65})
    assert is_valid({(0, 1): 0.9, (1, 2): 0.9, (2, 3): 0.9, (0, 3): 0.75})


def test_the_range_left_for_a_pair_follows_the_triangle_inequality():
    assert valid_range({("a", "b"): 0.9, ("b", "c"): 0.7}, ("a", "c")) == (0.61, 0.79)
    assert valid_range({("a", "b"): 0.9}, ("a", "c")) == (0.01, 0.99)
    assert valid_range(CLASH, ("a", "d")) is None


def test_sets_join_through_a_later_pair():
    sets = linked_sets({(0, 1): 0.6, (2, 3): 0.6, (4, 5): 0.6, (1, 2): 0.6})
    assert sorted(map(len, sets)) == [1, 3]


def test_the_cloud_shows_the_stated_share_on_the_same_side():
    x, y, same = PairCloud(Normal(0, 1), Beta(2, 2)).points(0.8)
    assert np.mean((x > 0) == (y > 0.5)) == pytest.approx(0.8, abs=0.01) == same.mean()


def test_the_chance_given_a_high_value_matches_the_bivariate_normal():
    both = stats.multivariate_normal(cov=[[1, 0.5], [0.5, 1]]).cdf([stats.norm.ppf(0.1), 0])
    assert chance_above_given_high(2 / 3, 0.1) == pytest.approx(both / 0.1, abs=1e-3)


@pytest.mark.parametrize(
    "stated", [{(0, 1): 1.0}, {(0, 0): 0.6}, {(0, 1): 0.6, (1, 0): 0.7}, {(n, n + 1): 0.6 for n in range(40)}]
)
def test_bad_concordances_are_refused(stated):
    with pytest.raises(InputError):
        correlation_matrix(stated)
