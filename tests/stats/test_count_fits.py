import numpy as np
import pytest
from scipy import optimize, stats

import elicitor_gui as el
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.fitting.counts import fit_count, fit_count_chances, fit_count_chips
from tests.reference import cases, check

QUARTILES = [0.25, 0.5, 0.75]


@cases("count_fit")
def test_quantile_cases(case):
    def compute(values, levels, **limits):
        fits = fit_count(values, levels, **limits)
        rows = {
            found.family: {
                "parameters": found.parameters,
                "loss": found.loss,
                "quantiles": found.asked.ppf(levels),
                "reproduces": found.reproduces,
                "close": found.close,
                "pmf_0_to_3": found.distribution.pdf(range(4)),
                "extra_zero": getattr(found.distribution, "extra_zero", None),
            }
            for found in fits
        }
        return {
            "fits": rows,
            "suggested": fits.suggested.family,
            "rounded_points": fits.points.places,
            "rounded_quantiles": rows["rounded"]["quantiles"],
        }

    check(case, compute)


@cases("count_roulette")
def test_roulette_cases(case):
    def compute(first, chips, **limits):
        fits = fit_count_chips([first - 0.5 + at for at in range(len(chips) + 1)], chips, **limits)
        return {
            "counts": fits.points.values,
            "cumulative": fits.points.probabilities,
            "fits": {f.family: {"parameters": f.parameters, "sse": f.sse, "close": f.close} for f in fits},
            "suggested": fits.suggested.family,
        }

    check(case, compute)


@cases("count_pool")
def test_pool_cases(case):
    def compute(method, weights, parts):
        d = el.pool([build(part) for part in parts], weights, method)
        return {"pmf_0_to_3": d.pdf(range(4)), "mean": d.mean(), "quartiles": d.ppf(QUARTILES)}

    check(case, compute)


@cases("lump")
def test_lump_cases(case):
    def compute(p_zero, otherwise, x, levels):
        d = build(el.with_lump(build(otherwise), at_zero=p_zero).spec())
        return {"cdf": d.cdf(x), "quantiles": d.ppf(levels), "mean": d.mean(), "variance": d.var()}

    check(case, compute)


@pytest.mark.parametrize(
    ("values", "limits", "family"),
    [
        ([2_000_000, 3_000_000, 4_300_000], {}, "negative_binomial"),
        ([2_000_000, 3_000_000, 4_200_000], {"upper": 10_000_000}, "beta_binomial"),
        ([999_326, 1_000_000, 1_000_674], {}, "poisson"),
        ([999_999, 1_000_000, 1_000_000], {}, "rounded"),
        ([12, 14, 15], {"lower": 10}, "poisson"),
        ([19, 20, 20], {"upper": 20}, "binomial"),
        ([0, 5, 10], {"upper": 10}, "rounded"),
        ([7, 7, 7], {}, "rounded"),
        ([1, 1, 2], {"p_zero": 0.9}, "poisson"),
    ],
)
def test_hard_answers_are_given_back(values, limits, family):
    found = fit_count(values, QUARTILES, **limits).suggested
    assert (found.family, found.close) == (family, True)
    assert found.asked.ppf(QUARTILES) == pytest.approx(values, rel=0.02)
    assert build(found.distribution.spec()).cdf(values).tolist() == found.distribution.cdf(values).tolist()


def test_stated_chances_are_fitted_by_least_squares():
    counts, chances = [0, 2, 5], [0.1, 0.5, 0.97]
    best = optimize.minimize_scalar(lambda m: np.sum((stats.poisson.cdf(counts, m) - chances) ** 2), (1, 4))
    fits = fit_count_chances(counts, chances)
    assert fits["poisson"].parameters == {"mean": pytest.approx(best.x, rel=1e-4)}
    assert fits["rounded"].distribution.cdf(counts) == pytest.approx(chances)


def test_chips_that_no_family_follows_are_a_histogram():
    two_peaks = fit_count_chips([-0.5, 4.5, 9.5, 14.5], [5, 0, 5]).suggested
    assert two_peaks.family == "histogram"
    assert two_peaks.distribution.pdf([0, 7, 14, 15]) == pytest.approx([0.1, 0, 0.1, 0])
    assert two_peaks.distribution.ppf([0.5, 0.51]).tolist() == [4, 10]
    assert fit_count_chips([-0.5, 0.5, 1.5], [9, 0]).suggested.distribution.support() == (0, 0)


@pytest.mark.parametrize(
    ("values", "limits", "words"),
    [
        ([3, 2, 4], {}, "must rise"),
        ([1, 2, 11], {"upper": 10}, "above the upper limit"),
        ([0, 2, 4], {"p_zero": 0.3}, "at least one"),
        ([2, 3, 4], {"p_zero": 0.3, "lower": 2}, "lower limit of 0"),
        ([2, 3, 4], {"p_zero": 30}, "between 0 and 1"),
        ([2, 3, 4], {"upper": 7.5}, "7.5 is not a whole number"),
        ([0, 10, 10], {"upper": 10}, "on a limit"),
    ],
)
def test_refusals_name_the_cause(values, limits, words):
    with pytest.raises(el.Refusal, match=words):
        fit_count(values, QUARTILES, **limits)
