"""A mode or a mean with a range, and least, likeliest and most."""

import math

import numpy as np
import pytest
from scipy import integrate, stats

import elicitor_gui as el
from elicitor_gui.stats.catalogue import build

LEVELS = np.array([1e-9, 0.01, 0.3, 0.5, 0.9, 1 - 1e-6])


@pytest.mark.parametrize(
    ("said", "shapes"),
    [
        ((1, 0.96, 1, 0.95), (73.3853, 1)),
        ((0, 0, 0.1, 0.9), (1, 21.8543)),
        ((0.7, 0.3, 0.8, 0.9), (16.5053, 7.6451)),
    ],
)
def test_a_mode_between_limits_gives_the_known_beta(said, shapes):
    beta = el.centre_and_range(*said, lower=0, upper=1)
    assert (beta.alpha, beta.beta) == pytest.approx(shapes, abs=1e-4)


@pytest.mark.parametrize(("said", "shapes"), [((1, 0.96, 0.05), (73.3853, 1)), ((0, 0.1, 0.9), (1, 21.8543))])
def test_a_mode_on_a_limit_with_one_chance(said, shapes):
    (beta,) = el.beta_centre_and_quantile(*said)
    assert (beta.alpha, beta.beta) == pytest.approx(shapes, abs=1e-4)


def test_a_mode_on_the_only_limit_gives_an_exponential():
    found = el.centre_and_range(5, 5, 15, 0.9, lower=5, log_scale=True)
    np.testing.assert_allclose(found.ppf(LEVELS), stats.expon(5, 10 / math.log(10)).ppf(LEVELS))


def test_with_no_limits_an_even_range_is_normal_and_a_lopsided_one_has_equal_tails():
    assert el.centre_and_range(0.2, 0.1, 0.3, 0.9).parameters == pytest.approx({"mean": 0.2, "sd": 0.0607957})
    for low, high in ((10, 30), (-2, 18)):
        found = stats.skewnorm(*np.roll([*el.centre_and_range(14, low, high, 0.9).parameters.values()], 1))
        assert found.cdf([low, high]) == pytest.approx([0.05, 0.95], abs=1e-4)


@pytest.mark.parametrize("centre_is", ["mode", "mean"])
@pytest.mark.parametrize("limited", [(0, 0), (1, 0), (0, 1), (1, 1)])
def test_what_was_said_comes_back_at_any_scale_and_skew(centre_is, limited):
    generator, solved = np.random.default_rng(3), 0
    for _ in range(40):
        unit = 10 ** generator.uniform(-9, 12)
        gaps = 10 ** generator.uniform([-1, -1, -1, -1], [3, 0.5, 0.5, 3])
        lower, low, centre, high, upper = unit * (generator.choice([0, -50, 2030]) + np.r_[0, gaps.cumsum()])
        limits = (lower if limited[0] else None, upper if limited[1] else None)
        chance, on_logs = (
            generator.uniform(0.5, 0.999),
            bool(limited[0] and lower >= 0 and generator.integers(2)),
        )
        try:
            found = el.centre_and_range(centre, low, high, chance, centre_is, *limits, log_scale=on_logs)
        except el.Refusal as refusal:
            assert chance <= refusal.bounds["r_min"]
            chance = (1 + refusal.bounds["r_min"]) / 2
            found = el.centre_and_range(centre, low, high, chance, centre_is, *limits, log_scale=on_logs)
        else:
            solved += 1
        inside = integrate.quad(found.pdf, low, high, points=[centre], epsabs=1e-7)[0]
        assert inside == pytest.approx(chance, abs=1e-5)
        assert found.support() == pytest.approx(np.where(limited, (lower, upper), (-math.inf, math.inf)))
        step = 1e-3 * min(centre - low, high - centre)
        if centre_is == "mean":
            assert found.mean() == pytest.approx(centre, abs=step)
        else:
            assert np.argmax(found.logpdf([centre - step, centre, centre + step])) == 1
    assert solved >= 30


def test_turning_the_question_round_turns_the_answer_round():
    for limits, turned in (((0, None), (None, 0)), ((None, None), (None, None)), ((0, 50), (-50, 0))):
        one = el.centre_and_range(14, 8, 30, 0.9, "mode", *limits)
        other = el.centre_and_range(-14, -30, -8, 0.9, "mode", *turned)
        np.testing.assert_allclose(one.ppf(LEVELS[1:-1]), -other.isf(LEVELS[1:-1]), rtol=1e-7)


@pytest.mark.parametrize(
    ("said", "code", "advice"),
    [
        ((0.5, 0.1, 0.9, 0.6), "probability_out_of_range", "above 80%"),
        ((0.5, 0.1, 0.9, 1), "probability_out_of_range", "below 100%"),
        ((0.5, 0, 1, 0.9), "interval_covers_everything", "Narrow it"),
        ((0.95, 0.1, 0.9, 0.9), "not_increasing", "between 0.1 and 0.9"),
        ((0.1, 0.1, 0.9, 0.9), "not_increasing", "both sides of 0.1"),
        ((0, 0, 0.9, 0.9, "mean"), "not_increasing", "both sides of 0"),
        ((0.5, 0.5 - 1e-12, 0.9, 0.9), "no_solution", "Widen the range"),
        ((0.5, 0.1, 1.2, 0.9), "outside_limits", "above the upper limit"),
    ],
)
def test_what_cannot_be_met_is_refused_with_what_to_move(said, code, advice):
    with pytest.raises(el.Refusal, match=advice) as caught:
        el.centre_and_range(*said, lower=0, upper=1)
    assert caught.value.code == code


def test_pert():
    found = el.three_point(10, 14, 30)
    np.testing.assert_allclose(found.ppf(LEVELS), stats.beta(1.8, 4.2, 10, 20).ppf(LEVELS))


@pytest.mark.parametrize("likeliest", [10, 14, 30])
def test_triangular_agrees_with_scipy(likeliest):
    found = build(el.three_point(10, likeliest, 30, "triangular").spec())
    known, x = stats.triang((likeliest - 10) / 20, 10, 20), np.linspace(8, 32, 25)
    for name, at in (("pdf", x), ("cdf", x), ("sf", x), ("ppf", LEVELS), ("isf", LEVELS)):
        np.testing.assert_allclose(getattr(found, name)(at), getattr(known, name)(at), atol=1e-9)
    assert (found.mean(), found.var()) == pytest.approx(known.stats())


@pytest.mark.parametrize(
    "said", [(10, 10, 10), (10, 31, 30), (30, 14, 10), (10, math.nan, 30), (1, 2, 3, "beta")]
)
def test_three_points_that_make_no_curve_are_refused(said):
    with pytest.raises(el.InputError):
        el.three_point(*said)
