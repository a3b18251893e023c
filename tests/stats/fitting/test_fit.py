import json
import math

import numpy as np
import pytest
from scipy import optimize, stats

from elicitor_gui.errors import InputError
from elicitor_gui.stats.fitting import FAMILIES, compare, fit, normal_from_quantiles, overflows
from tests.reference import DATA, cases, check

SHELF = json.loads((DATA / "fit_cases.json").read_text(encoding="utf-8"))
QUARTILES, TAILS = [0.25, 0.5, 0.75], [0.05, 0.5, 0.95]


def fit_case(case, factor=1.0, shift=0.0):
    lower, upper = (None if x is None else x * factor + shift for x in (case["lower"], case["upper"]))
    return fit([x * factor + shift for x in case["values"]], case["probabilities"], lower, upper)


def test_no_family_is_worse_than_shelf_or_leaves_its_limits():
    for case in SHELF:
        fits = fit_case(case)
        for family, sse in case["shelf_sse"].items():
            assert fits[family].sse <= sse * 1.01 + 1e-7, (family, case)
        for found in fits:
            misses = found.distribution.cdf(case["values"]) - case["probabilities"]
            assert found.sse == pytest.approx(np.sum(misses**2), rel=1e-6, abs=1e-12)
            low, high = found.distribution.support()
            assert fits.points.lower <= low < high <= fits.points.upper


@pytest.mark.parametrize(("factor", "relative_shift"), [(1e-9, 0), (1e6, 0), (1.8, 32)])
def test_changing_units_changes_nothing(factor, relative_shift):
    for case in SHELF:
        shift = relative_shift * abs(case["values"][0])
        first, second = fit_case(case), fit_case(case, factor, shift)
        assert first.suggested.family == second.suggested.family
        for one, other in zip(first, second, strict=True):
            x = one.distribution.ppf([0.02, 0.4, 0.98])
            assert other.distribution.cdf(x * factor + shift) == pytest.approx([0.02, 0.4, 0.98], abs=1e-4)


def test_among_named_families_the_plainest_close_one_is_suggested():
    named = [name for name in FAMILIES if name != "smooth"]
    for case in SHELF:
        fits = fit(case["values"], case["probabilities"], case["lower"], case["upper"], named)
        eligible = [
            found
            for found in fits
            if found.close and found.family not in ("exact", "log_t", "mirror_log_t")
            if math.isfinite(found.distribution.var())
        ]
        best = min(eligible, key=lambda one: (one.truncated, one.size > 2, round(one.sse, 10)), default=None)
        assert fits.suggested.family == (best.family if best else "exact")


@pytest.mark.parametrize(
    ("family", "values", "levels", "upper", "parameters"),
    [
        ("gamma", [2, 2e7], [0.05, 0.95], None, {"shape": "0.19094"}),
        ("beta", [1e-8, 0.1], [0.05, 0.95], 1, {"alpha": "0.190", "beta": "9.82"}),
        ("inverse_gamma", [3, 12], [0.01, 0.99], None, {"shape": "11.8303", "scale": "63.7881"}),
        ("half_normal", [0.6744898, 1.959964], [0.5, 0.95], None, {"scale": "1.00000"}),
    ],
)
def test_two_points_give_the_one_member_that_passes_through_both(family, values, levels, upper, parameters):
    found = fit(values, levels, 0, upper)[family]
    assert found.sse < 1e-12
    for name, text in parameters.items():
        assert f"{found.parameters[name]:.{len(text.partition('.')[2])}f}" == text


def test_gamma_and_beta_are_recovered_however_many_decades_they_span():
    rng = np.random.default_rng(1)
    for levels in [QUARTILES, TAILS, [0.01, 0.99], [0.05, *QUARTILES, 0.95]] * 25:
        a, b = np.exp(rng.uniform([-2.5, -1], [1, 8]))
        for family, oracle, upper in (
            ("gamma", stats.gamma(a), None),
            ("inverse_gamma", stats.invgamma(a), None),
            ("beta", stats.beta(a, b), 1),
        ):
            assert fit(oracle.ppf(levels), levels, 0, upper)[family].sse < 1e-10, (family, a, b, levels)


def test_truncated_families_are_fitted_as_truncated():
    oracle = stats.truncnorm(-0.5, 2, 30, 20)
    found = fit(oracle.ppf(QUARTILES), QUARTILES, 20, 70)["normal"]
    assert found.parameters == pytest.approx({"mean": 30, "sd": 20, "lower": 20, "upper": 70})


def test_a_runaway_truncation_stays_finite_and_inside_the_limits():
    fits = fit([25, 50, 75], QUARTILES, 23, 100)
    assert [found.family for found in fits] == list(FAMILIES)
    assert fits.suggested.close
    for found in fits:
        assert found.distribution.ppf(0.1) >= 23
        assert not found.truncated or found.distribution.mass > 1e-8


def test_lopsided_points_reach_the_best_of_several_optima():
    values = np.array([1, 2, 1000])
    through_two = optimize.brentq(lambda sd: stats.norm(2, sd).cdf(1) - 0.05, 0.1, 10)
    best = np.sum((stats.norm(2, through_two).cdf(values) - TAILS) ** 2)
    assert fit(values, TAILS)["normal"].sse <= best * 1.001


@pytest.mark.parametrize(
    ("values", "levels"),
    [
        (np.log([0.01, 13, 26]), [0.1, 0.5, 0.9]),
        ([3, 4, 5, 10, 2500], [0.05, *QUARTILES, 0.95]),
        ([2.2, 2.3, 2.4, 3.7, 99, 155, 157], [0.01, 0.1, *QUARTILES, 0.9, 0.99]),
    ],
)
def test_no_point_of_a_grid_fits_better(values, levels):
    sds = np.geomspace(0.01, 1000, 80)[:, None, None, None]
    means = np.array(values)[:, None, None] + sds * np.linspace(-2, 2, 41)[:, None]
    best = np.sum((stats.norm.cdf(values, means, sds) - levels) ** 2, axis=-1).min()
    assert fit(values, levels)["normal"].sse <= best * 1.001


@pytest.mark.parametrize("unit", [1e-9, 1, 1e3, 1e12, 1e15])
def test_rounding_does_not_choose_the_metalog_of_evenly_spaced_points(unit):
    values, levels = np.array([15, 18, 20, 23, 26, 28, 31]), [0.1, 0.25, 0.35, 0.5, 0.65, 0.75, 0.9]
    slope = stats.linregress(stats.logistic.ppf(levels), values).slope
    d = fit(values * unit, levels)["metalog"].distribution
    assert d.ppf(0.999) / unit == pytest.approx(stats.logistic(23, slope).ppf(0.999))


@pytest.mark.parametrize(("values", "levels"), [([1, 2, 100], QUARTILES), ([0, 0, 5], TAILS)])
def test_the_open_tail_of_exact_stays_near_the_answer(values, levels):
    above = fit(values, levels, lower=0)["exact"].distribution
    below = fit(-np.array(values[::-1]), levels, upper=0)["exact"].distribution
    assert above.std() < 3 * values[-1]
    assert (below.mean(), below.std()) == pytest.approx((-above.mean(), above.std()))
    tail = above.isf(stats.norm.sf([2, 3, 4, 5]))
    assert np.diff(tail) == pytest.approx(tail[1] - tail[0])


@pytest.mark.parametrize("log_scale", [False, True])
@pytest.mark.parametrize("values", [[1e-9, 1, 1e9], [1, 2, 1e8], [1e-9, 1e-8, 1e15]])
def test_a_variance_never_overflows_however_many_decades_the_points_span(values, log_scale):
    fits = fit(values, QUARTILES, 0, log_scale=log_scale)
    assert math.isfinite(fits.suggested.distribution.var())
    assert math.isfinite(fits["exact"].distribution.var())


def test_any_ordered_iterable_serves_but_a_set_or_dict_does_not():
    stated = dict(zip(QUARTILES, [20, 30, 40], strict=True))
    assert fit(stated.values(), iter(stated))["normal"].parameters["mean"] == pytest.approx(30)
    for levels in stated, set(stated):
        with pytest.raises(InputError, match="list of numbers"):
            fit(stated.values(), levels)


def test_probabilities_of_0_and_1_are_limits():
    fits = fit([0, 25, 50, 75, 100], [0, 0.5, 0.6, 0.8, 1], 0, 100)
    assert not fits.skipped
    assert fit([10, 15, 20], [0, 0.3, 1], 0, 100).suggested.distribution.support() == (10, 20)
    assert fit([10, 20], [0, 1]).suggested.distribution.cdf(12.5) == 0.25


def test_exact_passes_through_every_point_and_a_metalog_that_misses_says_so():
    values, levels = [50, 70, 75, 120, 150], [0.1, 0.5, 0.6, 0.7, 0.8]
    fits = fit(values, levels)
    assert fits["exact"].distribution.ppf(levels) == pytest.approx(values)
    assert any(note.startswith("misses") for note in fits["metalog"].notes)
    assert fits.best_parametric.sse == min(found.sse for found in fits if found.family != "exact")


def test_efsa_table():
    """EFSA Journal 2020;18(4):6088, Table 5."""
    gamma = fit([1, 1.5, 2], [0.1, 0.45, 0.75], lower=0.5)["gamma"]
    assert gamma.distribution.describe() == "0.5 + Gamma(shape 3.84, rate 3.28)"
    (above,) = overflows(gamma.distribution, None, 3)
    assert (round(above.mass, 3), above.flagged) == (0.031, True)


def test_four_point_interval_keeps_its_confidence():
    d = fit([40, 50, 60], [0.1, 0.5, 0.9]).suggested.distribution
    assert d.cdf(60) - d.cdf(40) == pytest.approx(0.8)
    assert compare(d, [40], [0.1])[0].fitted_value == pytest.approx(40)


def test_tiny_units_give_the_same_shapes():
    tiny, large = fit([1.4e-4, 1.8e-4, 2.2e-4], QUARTILES, 0, 1e-3), fit([140, 180, 220], QUARTILES, 0, 1000)
    assert [one.sse for one in tiny] == pytest.approx([one.sse for one in large], abs=1e-9)
    assert tiny["beta"].parameters["alpha"] == pytest.approx(large["beta"].parameters["alpha"])


@pytest.mark.parametrize(
    ("values", "levels", "limits", "log_scale"),
    [
        ([1, 2, 3], [0.1, 0.5, 0.9], (0, None), False),
        ([5890, 5900, 5900], TAILS, (None, None), False),
        ([7, 7, 7], TAILS, (0, None), False),
        ([0, 3, 10], TAILS, (0, None), False),
        ([0, 100, 100], TAILS, (0, 100), False),
        ([1e-12, 1e-11, 0.1], TAILS, (None, None), True),
        ([1e-9, 1e-9, 1e3], TAILS, (0, None), True),
        ([2029, 2030, 2032], QUARTILES, (0, None), False),
        ([1e15, 2e15, 7e15], QUARTILES, (None, 1e16), False),
        ([5], [0.3], (0, None), False),
    ],
)
def test_awkward_real_answers_get_a_prior_near_their_points(values, levels, limits, log_scale):
    fits = fit(values, levels, *limits, log_scale=log_scale)
    assert math.isfinite(fits.suggested.distribution.var())
    tolerance = {"rel": 1e-3, "abs": 0} if log_scale else {"abs": 1.1e-3 * max(np.ptp(values), 7)}
    assert fits["exact"].distribution.ppf(levels) == pytest.approx(values, **tolerance)


def test_equal_probabilities_leave_a_stretch_empty_without_flinging_a_tail_out():
    d = fit([1, 2, 3], [0.2, 0.7, 0.7])["exact"].distribution
    assert d.cdf([1, 2, 2.5, 3]) == pytest.approx([0.2, 0.7, 0.7, 0.7])
    assert d.ppf(0.99) < 20


def test_log_scale_interpolates_between_decades():
    assert fit([1e-6, 1e6], [0.1, 0.9], log_scale=True)["exact"].distribution.median() == pytest.approx(1)


def test_the_order_of_the_points_and_of_the_families_plays_no_part():
    first, second = fit([20, 30, 50], QUARTILES, 0, 99), fit([50, 20, 30], [0.75, 0.25, 0.5], 0, 99)
    backwards = [second[family].parameters for family in reversed(FAMILIES)]
    assert [one.parameters for one in first] == backwards[::-1]


def test_families_left_out_give_their_reason():
    fits = fit([1, 2], [0.25, 0.75], lower=0)
    assert fits.skipped["skew_normal"] == "needs 3 distinct points inside the limits"
    assert "beta" not in fits
    with pytest.raises(InputError, match="Beta family needs an upper limit"):
        fits["beta"]


def test_log_t_is_offered_but_never_suggested_unless_chosen():
    values = np.exp(stats.t(5).ppf([0.01, 0.25, 0.5, 0.75, 0.99]))
    fits = fit(values, [0.01, 0.25, 0.5, 0.75, 0.99], lower=0, df=5)
    assert fits["log_t"].parameters == pytest.approx({"location": 0, "scale": 1, "df": 5}, abs=1e-6)
    assert "has no mean" in fits["log_t"].notes
    assert fits.suggested.family != "log_t"
    assert fit([1, 2, 30], QUARTILES, 0, families=["log_t"]).suggested.family == "log_t"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([30, 20, 50], QUARTILES), "20 at 50% is below 30 at 25%"),
        (([20, 30, 50], QUARTILES, 25), "20 is below the lower limit, 25"),
        (([20, 30, 50], QUARTILES, 60, 10), "lower limit, 60, must be below"),
        (([20, 30], QUARTILES), "one probability for each value"),
        (([20, 30, 50], [25, 50, 75]), "between 0 and 1, not 25"),
        (([20, "many", 50], QUARTILES), "numbers"),
        (([20, math.nan, 50], QUARTILES), "finite"),
        (([20], [0.5]), "at least two"),
        (([1, 2, 1e200], QUARTILES), "beyond the sizes"),
        (([1, 2, 3], QUARTILES, 0, 9, ["gama"]), "no family called 'gama'"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        fit(*arguments)


@cases("normal_from_quantiles")
def test_normal_from_quantiles(case):
    check(case, lambda **given: normal_from_quantiles(**given).parameters)
