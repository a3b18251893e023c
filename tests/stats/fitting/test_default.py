"""The default prior says what the expert said, and nothing more."""

import itertools
import math
import random

import numpy as np
import pytest
from scipy import special, stats

import elicitor_gui as el
from elicitor_gui.errors import InputError
from tests.reference import real_data

QUARTILES, TAILS, FIVE = [0.25, 0.5, 0.75], [0.05, 0.5, 0.95], [0.05, 0.25, 0.5, 0.75, 0.95]
SWEEP = special.ndtr(np.linspace(-2.9, 2.9, 500))
ENDS = [0.005, 0.995]


def default(*arguments, **options):
    return el.fit(*arguments, **options).suggested.distribution


def dip(quantiles):
    """How far the density falls, as a share, below the lower of the highest points on its two sides."""
    density = np.diff(SWEEP) / np.maximum(np.diff(quantiles), 1e-300)
    rim = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
    return (1 - density / rim).max()


def worst_miss(prior, values, levels):
    p = np.array(levels)
    return (abs(prior.cdf(values) - p) / (0.1 * np.sqrt(p * (1 - p)))).max()


def generated(count, seed):
    """Uneven answers at usual levels, as (values, levels, lower, upper, plausible)."""
    rng = np.random.default_rng(seed)
    for levels in itertools.islice(
        itertools.cycle([QUARTILES, TAILS, FIVE, [0.1, 0.9], SWEEP[50::40]]), count
    ):
        gaps = np.diff(special.ndtri([1e-4, 2e-3, *levels, 1 - 2e-3, 1 - 1e-4]))
        lower, least, *values, most, upper = np.cumsum([0, *gaps * rng.lognormal(0, 0.6, len(gaps))])
        limits = (limit if rng.random() < 0.5 else None for limit in (lower, upper))
        yield (
            np.array(values),
            np.array(levels),
            *limits,
            (least, most) if rng.random() < 0.5 else (None, None),
        )


@pytest.mark.parametrize("levels", [QUARTILES, TAILS, FIVE])
@pytest.mark.parametrize(
    ("family", "oracle", "options"),
    [
        ("normal", stats.norm(-3, 2), {}),
        ("gamma", stats.gamma(2.5, 1), {"lower": 1}),
        ("gamma", stats.gamma(0.6), {"lower": 0}),
        ("lognormal", stats.lognorm(0.6), {"lower": 0}),
        ("lognormal", stats.lognorm(3), {"log_scale": True}),
        ("beta", stats.beta(2, 7, 0, 100), {"lower": 0, "upper": 100}),
    ],
)
def test_a_familiar_family_that_fits_is_the_default(family, oracle, options, levels):
    found = el.fit(oracle.ppf(levels), levels, **options).suggested
    assert found.family == family
    assert found.distribution.ppf(ENDS) == pytest.approx(oracle.ppf(ENDS), rel=1e-4)


def test_two_points_on_a_log_scale_give_the_lognormal():
    found = el.fit([3, 3000], [0.05, 0.95], log_scale=True).suggested
    assert (found.family, round(found.distribution.median(), 2)) == ("lognormal", 94.87)


@pytest.mark.parametrize(
    ("values", "levels", "limits"),
    [
        ([25, 40, 60, 70, 80], FIVE, ()),
        ([25, 40, 60, 70, 80], FIVE, (0, 100)),
        ([10, 20, 30, 40, 50], FIVE, (0,)),
        ([20, 25, 60], QUARTILES, ()),
        ([1, 2, 100], TAILS, (0,)),
    ],
)
def test_one_peak_and_no_corners(values, levels, limits):
    prior = default(values, levels, *limits)
    assert worst_miss(prior, values, levels) <= 1
    assert dip(prior.ppf(SWEEP)) < 1e-3
    # At a corner the slope would change as much over a short step as over a long one.
    coarse, fine = (
        abs(np.diff(prior.logpdf(prior.ppf(special.ndtr(np.arange(-2.5, 2.5, step)))), 2)).max() / step
        for step in (0.01, 0.001)
    )
    assert fine < 0.15 * coarse


def test_points_that_force_two_peaks_get_them():
    values = [0, 1, 10, 19, 20]
    prior = default(values, FIVE)
    assert worst_miss(prior, values, FIVE) <= 1
    assert dip(prior.ppf(SWEEP)) > 0.5
    assert prior.ppf(SWEEP) == pytest.approx(20 - prior.ppf(SWEEP)[::-1], abs=0.01)


def test_a_small_move_of_one_quartile_is_no_leap_to_heavy_tails():
    one, other = (default([-0.7, -0.4, last], QUARTILES).ppf([1e-6, *ENDS]) for last in (-0.11, -0.10))
    assert one == pytest.approx(other, abs=0.05)


@pytest.mark.parametrize(
    "options", [{}, {"lower": 0}, {"lower": 0, "upper": 100}, {"log_scale": True}], ids=str
)
@pytest.mark.parametrize("levels", [QUARTILES, TAILS])
def test_the_tails_follow_a_drag_of_the_median_without_a_jump(levels, options):
    fits = [el.fit([20, x, 50], levels, **options).suggested for x in np.arange(26, 42, 0.1)]
    ends = np.array([found.distribution.ppf(ENDS) for found in fits])
    ends = np.log(ends) if options.get("log_scale") else ends
    assert len({found.family for found in fits}) > 1
    assert (abs(np.diff(ends, axis=0)) / np.diff(ends[1:])).max() < 0.07


def test_the_default_is_close_tame_and_the_same_when_turned_round():
    for values, levels, lower, upper, plausible in generated(150, seed=3):
        found = el.fit(values, levels, lower, upper, plausible=plausible).suggested
        prior = found.distribution
        assert found.family != "exact"
        assert worst_miss(prior, values, levels) <= 1
        assert plausible[0] is None or max(prior.cdf(plausible[0]), prior.sf(plausible[1])) <= 0.02
        assert math.isfinite(prior.var())
        assert abs(prior.mean() - prior.median()) <= 2 * np.ptp(values)
        a, b, c, d = (x and 1 - x for x in (upper, None if lower is None else 1e-300, *plausible[::-1]))
        turned = default(1 - values[::-1], 1 - levels[::-1], a, b, plausible=(c, d))
        assert turned.sf(1 - prior.ppf([*ENDS, 0.3])) == pytest.approx([*ENDS, 0.3], abs=1e-3)


@pytest.mark.parametrize("upper", [None, 1])
@pytest.mark.parametrize("values", [[0.37, 0.55, 0.74], [1e-6, 1e-3, 0.01]])
def test_on_a_log_scale_reciprocal_answers_give_reciprocal_priors(values, upper):
    prior = default(values, QUARTILES, None, upper, log_scale=True)
    turned = default(1 / np.array(values[::-1]), QUARTILES, upper, log_scale=True)
    assert turned.ppf(SWEEP) == pytest.approx(1 / prior.ppf(SWEEP)[::-1], rel=1e-4)


@pytest.mark.parametrize("levels", [QUARTILES, TAILS])
@pytest.mark.parametrize("limits", [(), (0,), (0, 1e9)])
def test_the_mean_does_not_run_away(levels, limits):
    values = [0.001, 1, 1000]
    prior = default(values, levels, *limits)
    assert worst_miss(prior, values, levels) <= 1
    assert prior.mean() < 2000


@pytest.mark.parametrize("limits", [(), (0,), (0, 100)])
def test_plausible_limits_bound_the_tails(limits):
    prior = default([30, 40, 50], QUARTILES, *limits, plausible=(20, 60))
    assert max(prior.cdf(20), prior.sf(60)) <= 0.02
    assert worst_miss(prior, [30, 40, 50], QUARTILES) <= 1
    top = prior.pdf(np.linspace(26, 54, 30))
    assert top.min() > 0.85 * top.max()


@pytest.mark.parametrize(("values", "plausible"), [([1, 8.95, 9], (0.1, 20)), ([58, 59, 87], (49, 88))])
@pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
def test_a_curve_that_only_just_misses_is_kept_over_one_that_ignores_the_limits(values, plausible):
    prior = default(values, QUARTILES, plausible=plausible)
    assert max(prior.cdf(plausible[0]), prior.sf(plausible[1])) < 0.04
    assert worst_miss(prior, values, QUARTILES) < 2


@pytest.mark.parametrize("plausible", [(-200, 500), (None, 500), (35, 45), (30, None)])
def test_plausible_limits_that_are_far_out_or_contradict_the_points_move_nothing(plausible):
    assert (
        default([30, 40, 50], QUARTILES, plausible=plausible).spec()
        == default([30, 40, 50], QUARTILES).spec()
    )


def test_a_named_family_ignores_plausible_limits_and_is_then_not_close():
    normal = el.fit([30, 40, 50], QUARTILES, plausible=(20, 60))["normal"]
    assert normal.parameters == pytest.approx({"mean": 40, "sd": 10 / stats.norm.ppf(0.75)})
    assert not normal.close


@pytest.mark.parametrize(("plausible", "cause"), [(20, "pair"), ((1, 2, 3), "pair"), (("low", 9), "numbers")])
def test_bad_plausible_limits_are_named(plausible, cause):
    with pytest.raises(InputError, match=cause):
        el.fit([30, 40, 50], QUARTILES, plausible=plausible)


@pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
def test_real_answers():
    stated = [
        (np.array(values), np.array(answer.response.probabilities), question.scale == "log")
        for path in sorted(real_data("excalibur").glob("*.[dD][tT][tT]"))
        for study in [el.load(path)]
        for question in study.questions
        for answer in study.answers_to(question.id)
        if None not in (values := answer.response.values) and np.diff(values).min() > 0
    ]
    humped = {3: [], 5: []}
    for at, (values, levels, log) in enumerate(random.Random(5).sample(stated, 600)):
        prior = default(values, levels, 0 if at % 2 and values[0] > 0 else None, log_scale=log)
        assert worst_miss(prior, values, levels) <= 1
        assert log or abs(prior.mean() - prior.median()) <= 2 * np.ptp(values)
        humped.get(len(values), []).append(dip(np.log(prior.ppf(SWEEP)) if log else prior.ppf(SWEEP)) > 0.2)
    assert np.mean(humped[3]) <= 0.02
    assert np.mean(humped[5]) <= 0.15
