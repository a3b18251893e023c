"""The generated code, run in the real programs, gives our distributions."""

import re
from itertools import pairwise

import numpy as np
import pytest
from scipy import special, stats

from elicitor_gui.exchange.code import write_study
from elicitor_gui.stats.families import Piecewise
from tests.exchange.code import programs
from tests.exchange.code.cases import (
    IMPROPER,
    LEVELS,
    MARGINALS,
    OBSERVED,
    SINGLES,
    TIED,
    joint_proof_study,
    proof_study,
    study_of,
)

JOINT = """Inflow Outflow_rate Leakage Land_Forest Land_Farm Land_Town Wet_year Small_breach Large_breach
Net_flow Either_flow Formula By_land"""
SEVERAL = {name: d for name, d in MARGINALS.items() if name.removeprefix("is_") not in SINGLES}

# 9 successes in 12 trials; 7 events in 2 years; 5 normal observations; counts of 3, 5 and 12.
DATA = [4.0, 9.0, 11.0, 12.0, 19.0]
POSTERIORS = {
    "haldane": stats.beta(9, 3),
    "jeffreys": stats.gamma(7.5, loc=2, scale=1 / 2),
    "negative": stats.pearson3(-2 / 7**0.5, loc=-7 / 2, scale=7**0.5 / 2),  # Minus Gamma(7, rate 2).
    "level": stats.norm(4, 3),
    "both_mean": stats.t(4, np.mean(DATA), stats.sem(DATA)),
    "split_b": stats.beta(5, 15),
}
LIKELIHOODS = {
    "stan": f"""
        9 ~ binomial(12, haldane); 7 ~ poisson(2 * (jeffreys - 2)); 7 ~ poisson(-2 * negative);
        4 ~ normal(level, 3); {DATA} ~ normal(both_mean, both_sd); {{3, 5, 12}} ~ multinomial(split_shares);
    """,
    "pymc": f"""
    pm.Binomial("y1", 12, haldane, observed=9)
    pm.Poisson("y2", 2 * (jeffreys - 2), observed=7)
    pm.Poisson("y3", -2 * negative, observed=7)
    pm.Normal("y4", level, 3, observed=4)
    pm.Normal("y5", both_mean, both_sd, observed={DATA})
    pm.Multinomial("y6", 20, split_shares, observed=[3, 5, 12])
    """,
    "numpyro": f"""
    numpyro.sample("y1", dist.Binomial(12, haldane), obs=9)
    numpyro.sample("y2", dist.Poisson(2 * (jeffreys - 2)), obs=7)
    numpyro.sample("y3", dist.Poisson(-2 * negative), obs=7)
    numpyro.sample("y4", dist.Normal(level, 3), obs=4)
    numpyro.sample("y5", dist.Normal(both_mean, both_sd), obs=jnp.array({DATA}))
    numpyro.sample("y6", dist.Multinomial(20, split_shares), obs=jnp.array([3, 5, 12]))
    """,
}


OBSERVATION = {
    "stan": "{value} ~ normal({name}, {sd});",
    "pymc": 'pm.Normal("y_{name}", {name}, {sd}, observed={value})',
    "numpyro": 'numpyro.sample("y_{name}", dist.Normal({name}, {sd}), obs={value})',
}


def observation(prior):
    low, middle, high = prior.ppf([0.25, 0.5, 0.9]).tolist()
    return {"value": high, "sd": 2 * (middle - low)}


def likelihood(target):
    lines = [OBSERVATION[target].format(name=name, **observation(d)) for name, d in OBSERVED.items()]
    return LIKELIHOODS[target] + "\n    ".join(lines) + "\n"


def posteriors():
    """The conjugate ones, and each observed prior's slices of equal probability, reweighted."""
    found = dict(POSTERIORS)
    for name, prior in OBSERVED.items():
        edges, seen = prior.ppf(np.linspace(1e-12, 1 - 1e-12, 4001)), observation(prior)
        mass = np.cumsum(stats.norm.pdf((edges[1:] + edges[:-1]) / 2, seen["value"], seen["sd"]))
        found[name] = Piecewise(edges, np.r_[0, mass / mass[-1]])
    return found


def stated_errors(code):
    prose = " ".join(re.findall(r"(?:#|//) (.*)", code))
    return {
        name: float(error)
        for name, error in re.findall(r"Approximation: (\w+) is .*?ity: (\S+)\.(?: |$)", prose)
    }


def assert_quantiles(found, code, expected=MARGINALS):
    """Equal to ours, or as far off in probability as the code itself says."""
    errors, wrong = stated_errors(code), {}
    for name, d in expected.items():
        if name in errors:
            assert errors[name] <= 1.1e-4
            low, high = d.ppf(np.add(LEVELS, [[-errors[name]], [errors[name]]]))
            agrees = np.all((low - 1e-12 <= found[name]) & (found[name] <= high + 1e-12))
        else:
            agrees = np.allclose(found[name], d.ppf(LEVELS), rtol=1e-8, atol=0)
        if not agrees:
            wrong[name] = found[name], d.ppf(LEVELS)
    assert not wrong


def assert_draws(draws, expected, worth):
    """Within 4.5 standard errors of `worth` independent draws, and never outside the support."""
    levels, wrong = np.array(LEVELS), {}
    slack = 4.5 * np.sqrt(levels * (1 - levels) / worth)
    for name, d in expected.items():
        values, ours = draws[name][:, None], d.ppf(levels)
        rounding = 1e-5 * np.abs(ours)  # JAGS prints six digits.
        below, up_to = (values < ours - rounding).mean(axis=0), (values <= ours + rounding).mean(axis=0)
        lower, upper = d.support()
        inside = lower - 1e-5 * abs(lower) <= values.min() and values.max() <= upper + 1e-5 * abs(upper)
        if not (inside and np.all(below <= levels + slack) and np.all(up_to >= levels - slack)):
            wrong[name] = up_to.round(3), values.min(), values.max()
    assert not wrong


def assert_joint(draws, worth):
    """What the marginals cannot show: dependence, sums, formulas and scenarios."""
    inflow, outflow, leakage, forest, farm, town, wet, small, large, net, either, formula, by_land = (
        draws[name] for name in JOINT.split()
    )
    slack, close = 4.5 * 0.5 / worth**0.5, {"rtol": 2e-5, "atol": 2e-3}
    assert_draws(draws, {"Inflow": stats.norm(100, 10), "Land_Farm": stats.beta(3, 7), **SEVERAL}, worth)
    assert np.mean((inflow > 100) == (outflow > 60)) == pytest.approx(2 / 3, abs=slack)
    assert np.mean((inflow > 100) == (leakage > 5)) == pytest.approx(1 / 2, abs=slack)
    np.testing.assert_allclose([forest + farm + town, (small + large) / 100, wet / 0.3], 1, rtol=2e-5)
    np.testing.assert_allclose(net, inflow - outflow, **close)
    expected = (
        -((leakage - 9) ** 2) / 6
        - (1 - np.log10(inflow))
        + np.sqrt(abs(leakage)) * np.exp(0.5)
        + np.minimum(np.log(inflow), leakage) / np.maximum(2, special.logit(farm) + 3)
        + special.expit(5 - leakage)
        - 2**-town
    )
    np.testing.assert_allclose(formula, expected, **close)
    assert np.all((either == inflow) | (either == outflow))
    assert np.mean(either == inflow) == pytest.approx(0.3, abs=slack)
    assert [np.mean(by_land == one) for one in (inflow, outflow, leakage)] == pytest.approx(
        [0.2, 0.3, 0.5], abs=slack
    )
    # Given that it is forest, the share of forest is Beta(3, 8) rather than Beta(2, 8).
    assert forest[by_land == inflow].mean() == pytest.approx(3 / 11, abs=slack * 0.6)
    mean, sd, member = (draws[f"is_population_{part}"] for part in ("mean", "sd", "individual"))
    standard = {"mean": (mean - 100) / sd * 3**0.5, "member": (member - mean) / sd}
    assert_draws(standard, dict.fromkeys(standard, stats.norm()), worth)
    np.testing.assert_allclose(draws["is_robust_a"] + draws["is_robust_b"], 1, rtol=2e-5)


def assert_everything(draws, worth):
    assert_draws(draws, MARGINALS | TIED, worth)
    assert_joint(draws, worth)
    for first, second in list(pairwise(TIED))[::2]:
        a, b = (draws[name] > np.median(draws[name]) for name in (first, second))
        assert np.mean(a == b) == pytest.approx(0.7, abs=4.5 * 0.5 / worth**0.5), (first, second)


def test_scipy():
    code, scope = write_study(proof_study(), "scipy"), {}
    exec(code, scope)
    assert_quantiles({name: scope[name].ppf(LEVELS) for name in MARGINALS}, code)
    assert_everything(scope["draw_priors"](4000, seed=1), 4000)
    for name, d in MARGINALS.items():
        x = d.ppf([0.11, 0.93])
        np.testing.assert_allclose(scope[name].cdf(x), d.cdf(x), atol=1.1e-4, err_msg=name)
        if d.whole_numbers:
            np.testing.assert_allclose(scope[name].pmf(x), d.pdf(x), atol=1e-6, err_msg=name)
        elif not d.discrete:
            x = x[d.chance_of(x) == 0]
            np.testing.assert_allclose(scope[name].pdf(x), d.pdf(x), rtol=0.1, err_msg=name)


def test_r(tmp_path):
    programs.require("Rscript")
    code = write_study(proof_study(), "r")
    quantiles, draws = programs.in_r(tmp_path, code, MARGINALS, LEVELS, 4000)
    assert_quantiles(quantiles, code)
    assert_everything(draws, 4000)


def test_r_has_each_density_and_distribution_function(tmp_path):
    programs.require("Rscript")
    singles = {f"is_{name}": d for name, d in SINGLES.items()}
    at = {name: [*d.ppf([0.11, 0.93]).tolist(), -1e12, 1e12] for name, d in singles.items()}
    calls = {prefix + name: f"{prefix}{name}(c{tuple(at[name])})" for name in singles for prefix in "dp"}
    found = programs.r_values(tmp_path, write_study(study_of(singles), "r"), calls)
    for name, d in singles.items():
        np.testing.assert_allclose(found[f"p{name}"], d.cdf(at[name]), atol=1.1e-4, err_msg=name)
        np.testing.assert_allclose(found[f"d{name}"], d.pdf(at[name]), rtol=0.02, atol=1e-15, err_msg=name)


def test_jags(tmp_path):
    programs.require("jags")
    names = [*MARGINALS, *TIED, *JOINT.split()]
    assert_everything(programs.in_jags(tmp_path, write_study(proof_study(), "jags"), names, 6000), 6000)


def test_jags_with_data(tmp_path):
    programs.require("jags")
    seen = {name: observation(d) for name, d in OBSERVED.items()}
    data = "".join(f"y_{name} <- {one['value']}\n" for name, one in seen.items())
    lines = "".join(f"y_{name} ~ dnorm({name}, {one['sd'] ** -2})\n" for name, one in seen.items())
    model = write_study(study_of(OBSERVED), "jags").removesuffix("}\n") + lines + "}\n"
    draws = programs.in_jags(tmp_path, f"data {{\n{data}}}\n{model}", OBSERVED, 10_000)
    assert_draws(draws, {name: d for name, d in posteriors().items() if name in OBSERVED}, 2500)


def test_excel(tmp_path):
    programs.require("soffice")
    singles = {f"is_{name}": d for name, d in SINGLES.items()}
    code = write_study(study_of(singles), "excel")
    sheets = {f"at{index}": code.replace("=RAND()", str(level)) for index, level in enumerate(LEVELS)}
    joint = programs.across(write_study(joint_proof_study(), "excel"), 800)
    *at_levels, draws = programs.in_libreoffice(tmp_path, sheets | {"joint": joint}).values()
    assert_quantiles(
        {name: np.concatenate([at[name] for at in at_levels]) for name in singles}, code, singles
    )
    assert_joint(draws, 800)
    assert not [name for name, cells in draws.items() if name.startswith("#") and len(cells)]


@pytest.mark.parametrize("target", ["pymc", "numpyro"])
def test_python_samplers(tmp_path, target):
    assert_everything(programs.in_python(tmp_path, target, write_study(proof_study(), target), 4000), 2000)


@pytest.mark.parametrize("target", ["pymc", "numpyro"])
def test_data_give_the_known_posteriors(tmp_path, target):
    code = write_study(study_of(IMPROPER | OBSERVED), target) + likelihood(target)
    assert_draws(programs.in_python(tmp_path, target, code, 2000), posteriors(), 600)


def test_stan(tmp_path):
    code = write_study(proof_study(observed=True), "stan").removesuffix("}\n") + likelihood("stan") + "}\n"
    draws = programs.in_stan(tmp_path, code, 4000)
    assert_everything(draws, 2000)
    assert_draws(draws, posteriors(), 2000)
