import math

import numpy as np
import pytest
from scipy import optimize, stats

from elicitor_gui.errors import InputError
from elicitor_gui.stats.scoring.forecasts import score_forecasts
from elicitor_gui.stats.scoring.quantities import coverage, crps, quantile_loss


@pytest.mark.parametrize(
    ("count", "digits"), [(1, 1), (40, 1), (500, 9), (60_000, 0), (60_000, 2), (60_000, 9)]
)
def test_scores_match_their_definitions(count, digits):
    random = np.random.default_rng(count + digits)
    p = random.random(count).round(digits)
    y = random.random(count) < p**2
    _, group, sizes = np.unique(p, return_inverse=True, return_counts=True)
    frequencies = np.bincount(group, y) / sizes
    recalibrated = optimize.isotonic_regression(frequencies, weights=sizes).x[group]
    stated, best, base = (np.mean((forecast - y) ** 2) for forecast in (p, recalibrated, y.mean()))

    scores = score_forecasts(p, y)
    assert (scores.count, scores.brier_loss, scores.brier_score) == pytest.approx((count, stated, 1 - stated))
    assert (scores.miscalibration, scores.discrimination, scores.uncertainty) == pytest.approx(
        (stated - best, base - best, base)
    )
    assert scores.calibration == pytest.approx(np.mean((frequencies[group] - p) ** 2))
    assert scores.log_score == pytest.approx(np.log(np.where(y, p, 1 - p)).mean())
    assert scores.groups.counts.tolist() == sizes.tolist()


def test_certain_and_wrong():
    scores = score_forecasts([1, 0.5, -0.0, 0], [0, 1, 0, 0])
    assert (scores.log_score, scores.test.statistic, scores.test.p_value) == (-math.inf, math.inf, 0)
    assert scores.groups.stated.tolist() == [0, 0.5, 1]


def test_certain_and_right():
    scores = score_forecasts([1, 0], [True, False])
    assert (scores.brier_loss, scores.log_score, scores.test.p_value) == (0, 0, 1)


@pytest.mark.parametrize(
    ("probabilities", "outcomes", "cause"),
    [
        ([], [], "no forecasts"),
        ([0.5], [1, 0], "one outcome for each"),
        ([60], [1], "between 0 and 1"),
        ([math.nan], [1], "between 0 and 1"),
        ([0.5], [2], "must be 1"),
        ([0.5], [None], "must be 1"),
        ([0.5], ["yes"], "must be 1"),
        (["likely"], [1], "numbers"),
    ],
)
def test_bad_input_names_its_cause(probabilities, outcomes, cause):
    with pytest.raises(InputError, match=cause):
        score_forecasts(probabilities, outcomes)


def test_many_distinct_forecasts_get_a_reproducible_simulation():
    random = np.random.default_rng(3)
    p = random.uniform(0.05, 0.95, 300)
    y = random.random(300) < 0.5
    first, second = score_forecasts(p, y).test, score_forecasts(p, y).test
    assert first == second
    assert first.method == "Monte Carlo"
    assert 0 < first.p_value < 0.001


def test_the_band_of_a_grouped_curve_is_binomial():
    curve = score_forecasts([0.6] * 25 + [0.9] * 10, [1] * 15 + [0] * 10 + [1] * 10).curve
    assert not curve.isotonic
    assert curve.observed.tolist() == [0.6, 1]
    for band, level in ((curve.low, 0.05), (curve.high, 0.95)):
        assert band == pytest.approx(stats.binom.ppf(level, [25, 10], [0.6, 0.9]) / [25, 10])


@pytest.mark.parametrize("count", [200, 20_000])
def test_the_isotonic_band_holds_an_honest_curve_and_not_a_biased_one(count):
    random = np.random.default_rng(1)
    p = random.random(count)
    inside = []
    for chance in (p, p**4):
        curve = score_forecasts(p, random.random(count) < chance).curve
        assert curve.isotonic
        inside.append(np.mean((curve.low <= curve.observed) & (curve.observed <= curve.high)))
    assert inside[0] > 0.7 > 0.3 > inside[1]


def test_crps_of_a_normal_has_its_closed_form():
    z = 0.8
    exact = 3 * (z * (2 * stats.norm.cdf(z) - 1) + 2 * stats.norm.pdf(z) - 1 / math.sqrt(math.pi))
    assert crps(stats.norm(10, 3).ppf, 10 + 3 * z) == pytest.approx(exact, rel=1e-4)


def test_quantile_loss_and_coverage():
    assert quantile_loss([0.05, 0.5, 0.95], [10, 20, 30], 25) == pytest.approx([0.75, 2.5, 0.25])
    assert coverage([0, 0, 0, 0], [1, 1, 1, 1], [0, 0.5, 1, 2]) == 0.75


def test_any_ordered_iterable_serves():
    assert score_forecasts(iter([0.5, 1]), {"a": False, "b": True}.values()).brier_loss == 0.125
