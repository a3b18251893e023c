import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.elicitation import beta_binomial, beta_priors
from tests.reference import cases, check


def shapes(seed, least, most=300, count=60):
    return np.exp(np.random.default_rng(seed).uniform(np.log(least), np.log(most), (count, 2))).tolist()


def close(prior, alpha, beta, rel=1e-6):
    return (prior.alpha, prior.beta) == pytest.approx((alpha, beta), rel=rel)


@cases("beta_fox")
def test_fox_reference(case):
    def compute(mode, K, r):
        interval = beta_priors.fox_interval(mode, K)
        clipped = interval != (mode * (1 - K), mode * (1 + K))
        return {**beta_priors.beta_fox(mode, K, r).parameters, "interval": interval, "clipped": clipped}

    check(case, compute)


@cases("beta_binomial_ratios")
def test_ratios_reference(case):
    def compute(n, x, alpha, beta):
        return dict(zip("cd", beta_binomial.neighbour_ratios(n, x, alpha, beta), strict=True))

    check(case, compute)


@cases("beta_chaloner_duncan")
def test_chaloner_duncan_reference(case):
    def compute(n, mode, c, d):
        prior = beta_binomial.beta_chaloner_duncan(n, mode, c, d)
        return {**prior.parameters, "cd_min": beta_binomial.least_product(n, mode)}

    check(case, compute)


@cases("beta_chaloner_duncan_edge")
def test_chaloner_duncan_edge_reference(case):
    check(case, lambda n, mode, d1, d2: beta_binomial.beta_chaloner_duncan_edge(n, mode, d1, d2).parameters)


@cases("beta_equivalent_sample")
def test_equivalent_sample_reference(case):
    check(case, lambda **given: beta_priors.beta_equivalent_sample(**given).parameters)


@cases("beta_future_sample")
def test_future_sample_reference(case):
    def compute(mean_before, x, n, mean_after):
        prior = beta_priors.beta_future_sample(mean_before, [(x, n, mean_after)])
        return {**prior.parameters, "size": beta_priors.future_sample_size(mean_before, x, n, mean_after)}

    check(case, compute)


@cases("beta_two_quantiles")
def test_two_quantiles_reference(case):
    check(case, lambda levels, values: beta_priors.beta_two_quantiles(values, levels).parameters)


@cases("beta_centre_and_quantile")
def test_centre_and_quantile_reference(case):
    def compute(centre, centre_is, level, value):
        found = beta_priors.beta_centre_and_quantile(centre, value, level, centre_is)
        return {"solutions": [prior.parameters for prior in found]}

    check(case, compute)


def test_fox_round_trip():
    for alpha, beta in shapes(1, 1.05):
        truth, mode = stats.beta(alpha, beta), (alpha - 1) / (alpha + beta - 2)
        k = min(truth.std() / mode, 0.9)
        assert close(
            beta_priors.beta_fox(mode, k, truth.cdf(mode * (1 + k)) - truth.cdf(mode * (1 - k))), alpha, beta
        )


def test_chaloner_duncan_round_trip_at_every_kind_of_mode():
    modes = set()
    for trials, (alpha, beta) in zip([2, 5, 12, 30] * 40, shapes(2, 0.3, 60, 160), strict=True):
        chances = stats.betabinom.pmf(np.arange(trials + 1), trials, alpha, beta)
        assert beta_binomial.count_probabilities(trials, alpha, beta) == pytest.approx(chances, rel=1e-9)
        mode = int(chances.argmax())
        if 0 < mode < trials:
            prior = beta_binomial.beta_chaloner_duncan(
                trials, mode, *chances[[mode - 1, mode + 1]] / chances[mode]
            )
        else:
            top, near, far = chances[:: -1 if mode else 1][:3]
            prior = beta_binomial.beta_chaloner_duncan_edge(trials, mode, near / top, far / near)
        modes.add((mode == 0, mode == trials))
        assert close(prior, alpha, beta)
    assert len(modes) == 3


def test_imagined_samples_round_trip():
    for alpha, beta in shapes(3, 1.05):
        size = alpha + beta
        assert close(beta_priors.beta_equivalent_sample(alpha / size, size), alpha, beta)
        assert close(
            beta_priors.beta_equivalent_sample((alpha - 1) / (size - 2), size - 2, "mode"), alpha, beta
        )
        samples = [(x, n, stats.beta.mean(alpha + x, beta + n - x)) for x, n in [(0, 10), (17, 25)]]
        assert close(beta_priors.beta_future_sample(alpha / size, samples), alpha, beta)


def test_samples_that_disagree_give_the_geometric_mean_size():
    # 20 of 20 moves 1/2 to 5/6 with a size of 10, and to 2/3 with a size of 40.
    assert close(beta_priors.beta_future_sample(0.5, [(20, 20, 5 / 6), (20, 20, 2 / 3)]), 10, 10)


def test_two_quantiles_round_trip():
    for alpha, beta in shapes(4, 0.3, 1e5, 30):
        values = stats.beta.ppf([0.1, 0.7], alpha, beta)
        assert close(beta_priors.beta_two_quantiles(values, [0.1, 0.7]), alpha, beta, 1e-5)


@pytest.mark.parametrize("centre_is", ["mean", "mode"])
def test_centre_and_quantile_round_trip(centre_is):
    offset = centre_is == "mode"
    for level, (alpha, beta) in zip([0.05, 0.25, 0.75, 0.95] * 15, shapes(5, 1.05), strict=True):
        centre, value = (alpha - offset) / (alpha + beta - 2 * offset), stats.beta.ppf(level, alpha, beta)
        found = beta_priors.beta_centre_and_quantile(centre, value, level, centre_is)
        assert any(close(prior, alpha, beta, 1e-5) for prior in found)
        for prior in found:
            assert stats.beta.cdf(value, prior.alpha, prior.beta) == pytest.approx(level)


def test_two_solutions_are_found_right_up_to_the_stated_bound():
    with pytest.raises(Refusal, match="Move the chance of being below 5%") as caught:
        beta_priors.beta_centre_and_quantile(0.1, 0.05, 0.25)
    weights = np.geomspace(1, 100, 20001)
    most = stats.beta.cdf(0.05, 1 + 0.1 * weights, 1 + 0.9 * weights).max()
    assert caught.value.bounds["level_max"] == pytest.approx(most)
    assert len(beta_priors.beta_centre_and_quantile(0.1, 0.05, most - 1e-7)) == 2


def test_answers_on_the_binomial_bound_are_refused_not_made_huge():
    with pytest.raises(Refusal, match=r"Raise the chance of 5 from 80% to between 84\.2% and 100%"):
        beta_binomial.beta_chaloner_duncan(20, 6, 0.8, 0.95)
    with pytest.raises(Refusal):
        beta_binomial.beta_chaloner_duncan(20, 6, 0.8, 1)
    with pytest.raises(Refusal):
        beta_priors.beta_fox(0.3, 0.5, 0.3)


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), -1])
def test_unusable_numbers_raise_our_own_error(bad):
    for function, arguments in [
        (beta_priors.beta_fox, [0.3, 0.5, 0.8]),
        (beta_priors.beta_equivalent_sample, [0.3, 20]),
        (beta_priors.beta_centre_and_quantile, [0.2, 0.45, 0.95]),
        (beta_priors.future_sample_size, [0.3, 12, 20, 0.42]),
        (beta_binomial.beta_chaloner_duncan, [20, 6, 0.9, 0.95]),
        (beta_binomial.beta_chaloner_duncan_edge, [20, 0, 0.5, 0.55]),
    ]:
        for index in range(len(arguments)):
            with pytest.raises(InputError):
                function(*arguments[:index], bad, *arguments[index + 1 :])


@pytest.mark.parametrize(
    ("stated", "shapes"), [((1, 0.96, 0.05), (73.3853, 1)), ((0, 0.1, 0.9), (1, 21.8543))]
)
def test_the_likeliest_value_can_be_none_or_all(stated, shapes):
    (found,) = el.beta_centre_and_quantile(*stated)
    assert (found.alpha, found.beta) == pytest.approx(shapes, abs=1e-4)
    with pytest.raises(Refusal, match="above 0% and below 100%"):
        el.beta_centre_and_quantile(*stated, "mean")


def test_the_other_methods_take_a_likeliest_value_on_a_limit():
    assert el.beta_equivalent_sample(0, 10, "mode").parameters == {"alpha": 1, "beta": 11}
    assert el.beta_fox(1, 0.04, 0.95).alpha == pytest.approx(73.3853, abs=1e-4)
    with pytest.raises(Refusal, match="Ask in another way"):
        el.beta_fox(0, 0.5, 0.9)
