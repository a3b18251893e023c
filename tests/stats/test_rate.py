import numpy as np
import pytest
from scipy import stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.elicitation.rate import count_cdf, count_quantiles, gamma_from_counts

LEVELS = [0.1, 0.5, 0.9]


def counts_of(shape, rate, exposure):
    return stats.nbinom(shape, rate / (rate + exposure))


def test_round_trip_recovers_the_rate_from_large_counts():
    generator = np.random.default_rng(1)
    for _ in range(40):
        shape, exposure = np.exp(generator.uniform([0, -5], [4, 9]))
        rate = shape * exposure / 10 ** generator.uniform(4, 7)
        prior = gamma_from_counts(counts_of(shape, rate, exposure).ppf(LEVELS), LEVELS, exposure)
        assert (prior.shape, prior.rate) == pytest.approx((shape, rate), rel=0.01)


@pytest.mark.parametrize("levels", [LEVELS, [0.25, 0.5, 0.75], [0.05, 0.95]])
def test_small_counts_come_back_as_the_same_whole_numbers(levels):
    generator, fitted = np.random.default_rng(2), 0
    for _ in range(100):
        shape, mean = np.exp(generator.uniform([-1, 0], [2.5, 4]))
        stated = counts_of(shape, shape / mean, 1).ppf(levels)
        try:
            prior = gamma_from_counts(stated, levels)
        except Refusal as refusal:
            assert refusal.code in ("too_few_events", "sharper_than_poisson")
            continue
        fitted += 1
        assert counts_of(prior.shape, prior.rate, 1).ppf(levels).tolist() == stated.tolist()
        assert count_quantiles(prior, 1, levels).tolist() == stated.tolist()
    assert fitted > 35


def test_count_chances():
    prior, counts = gamma_from_counts([4, 10, 20], LEVELS, 50), [-1, 0, 3, 3.5, 40]
    assert count_cdf(prior, 20, counts) == pytest.approx(counts_of(prior.shape, prior.rate, 20).cdf(counts))


@pytest.mark.parametrize("mean", [2, 7.3, 40, 1e4])
def test_what_a_known_rate_would_give_is_refused_with_a_bound_that_works(mean):
    low, high = stats.poisson.ppf([0.1, 0.9], mean)
    low = max(low, 1)
    with pytest.raises(Refusal, match="Raise the highest count") as caught:
        gamma_from_counts([low, high], [0.1, 0.9])
    least = caught.value.bounds["high_min"]
    assert gamma_from_counts([low, least], [0.1, 0.9]).shape < 100 * mean**1.5
    with pytest.raises(Refusal):
        gamma_from_counts([low, least - 1], [0.1, 0.9])


@pytest.mark.parametrize("counts", [(10, 11, 60), (10, 58, 60), (1, 10, 1000), (0, 29, 30)])
def test_a_lopsided_middle_is_refused_with_a_range_that_works(counts):
    with pytest.raises(Refusal, match=f"Move the answer of {counts[1]} to") as caught:
        gamma_from_counts(counts, LEVELS)
    for middle in caught.value.bounds.values():
        prior = gamma_from_counts([counts[0], middle, counts[2]], LEVELS)
        assert counts_of(prior.shape, prior.rate, 1).cdf(middle) >= 0.45


@pytest.mark.parametrize(
    ("counts", "exposure", "message"),
    [
        ([0, 0, 3], 1, "longer or larger exposure"),
        ([5, 3, 20], 1, "Move 3 up to 5"),
        ([1.5, 3, 20], 1, "whole numbers"),
        ([1, np.nan, 20], 1, "whole numbers"),
        ([1, 5, 20], 0, "exposure"),
        ([1, 5], 1, "one probability for each"),
    ],
)
def test_bad_input_names_its_cause(counts, exposure, message):
    with pytest.raises(InputError, match=message):
        gamma_from_counts(counts, LEVELS, exposure)
