"""Given data, every chain of every sampler finds the posterior that quadrature gives."""

import numpy as np
import pytest
from scipy import special, stats

import elicitor_gui as el
from elicitor_gui.stats import families as f
from elicitor_gui.stats.shares import Dirichlet
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Derivation, Reference, Scenario
from tests.exchange.code import chains, programs
from tests.exchange.code.cases import decided, study_of

QUARTILES, TAILS = [0.25, 0.5, 0.75], [0.05, 0.5, 0.95]


def default_pool(answers, levels, *limits, weights=None):
    return el.pool([el.fit(values, levels, *limits).suggested for values in answers], weights)


def scenarios(parts, chances):
    """`chances` is an event's probability, or a Dirichlet whose last two shares are "otherwise"."""
    shares = isinstance(chances, Dirichlet)
    kind = {"kind": "shares", "settings": {"categories": chances.labels}} if shares else {"kind": "event"}
    named = [Reference(question="chance", part=label) for label in (chances.labels[:-2] if shares else [""])]
    branches = [
        Scenario(chance=chance, value=Reference(question=f"if{at}"))
        for at, chance in enumerate([*named, None])
    ]
    return study_of(
        {f"if{at}": part for at, part in enumerate(parts)},
        *decided("chance", chances, **kind),
        Question(id="x", name="x", kind="derived", position=200),
        Derivation(question="x", scenarios=tuple(branches)),
    )


BETAS = default_pool([(0.18, 0.2, 0.22), (0.58, 0.6, 0.62)], QUARTILES, 0, 1)
APART = default_pool([(8, 10, 12.5), (30, 38, 48)], TAILS)
FIVE = [(2, 3, 4), (3, 5, 9), (20, 24, 26), (22, 30, 45), (90, 100, 115)]
THREE = [f.Normal(0, 1), f.Normal(12, 1), f.Gamma(100, 3)]

# The prior of x; what is written, if not that; and observations that are weak and strong, between and beyond.
CASES = {
    "two betas": (BETAS, None, [(0.41, 0.0155), (0.4, 0.2), (0.36, 0.03), (0.22, 0.01), (0.9, 0.005)]),
    "two apart": (APART, None, [(24, 15), (20, 0.5), (18, 3), (-5, 0.3), (90, 20)]),
    "three overlapping": (
        default_pool([(20, 30, 50), (25, 40, 55), (10, 18, 30)], QUARTILES, 0),
        None,
        [(35, 20), (24, 0.5), (400, 5)],
    ),
    "five": (
        default_pool(FIVE, TAILS, 0, weights=[3, 1, 2, 2, 1]),
        None,
        [(50, 60), (14, 4), (14, 0.3), (72, 8), (75, 1), (200, 2), (0.5, 0.2)],
    ),
    "twenty-four sd apart": (
        f.Mixture([f.Normal(-12, 1), f.Normal(12, 1)], [3, 2]),
        None,
        [(0, 24), (0, 3), (4, 1), (0, 0.05), (60, 0.3)],
    ),
    "robust": (el.robust(f.Beta(30, 70)), None, [(0.45, 0.05), (0.8, 0.01)]),
    "lump": (
        f.Mixture([f.Discrete([0], [1]), f.Normal(5, 1.5)], [2, 3]),
        None,
        [(2, 3), (1.5, 0.5), (6, 0.3)],
    ),
    "discrete": (f.Discrete(range(12), stats.poisson(3).pmf(range(12))), None, [(6, 3), (9.5, 0.3)]),
    "scenarios of an event": (
        f.Mixture(THREE[:2], [0.3, 0.7]),
        scenarios(THREE[:2], f.Probability(0.3)),
        [(5, 6), (6, 1.5), (5, 0.2), (-1, 0.3)],
    ),
    "scenarios of shares": (
        f.Mixture(THREE, [2, 3, 5]),
        scenarios(THREE, Dirichlet([2, 3, 4, 1], "abcd")),
        [(15, 15), (20, 4), (3, 0.3)],
    ),
}


each_sampler = pytest.mark.parametrize("sampler", ["jags", "stan", "pymc", "numpyro"])


def distances(draws, prior, value, sd):
    """For each chain, the largest difference between its distribution function and the posterior's."""
    (lower, upper), lumps = prior.support(), prior.corners()
    lumps = lumps[prior.cdf(lumps) - prior.cdf(lumps - 1e-9) > 1e-6]
    low, high = prior.interval(1 - 1e-9)
    edges = np.linspace(max(min(low, value - 9 * sd), lower), min(max(high, value + 9 * sd), upper), 40_001)
    x = np.r_[(edges[1:] + edges[:-1]) / 2, lumps]
    logs = prior.logpdf(x) + stats.norm.logpdf(value, x, sd)
    logs[: len(edges) - 1] += np.log(np.diff(edges)) - (np.inf if prior.discrete else 0)
    logs[len(edges) - 1 :] = np.log(prior.cdf(lumps) - prior.cdf(lumps - 1e-9)) + stats.norm.logpdf(
        value, lumps, sd
    )
    at = edges[::20] + 1e-6 * np.ptp(edges)
    order = x.argsort()
    true = np.r_[0, special.softmax(logs[order]).cumsum()][x[order].searchsorted(at)]
    return [abs(np.sort(chain).searchsorted(at) / len(chain) - true).max() for chain in draws]


@pytest.mark.parametrize("case", CASES)
@each_sampler
def test_every_chain_finds_the_posterior(sampler, case, tmp_path):
    prior, study, observations = CASES[case]
    code = el.write_study(study, sampler) if study else el.write_prior(prior, sampler)
    draws = getattr(chains, sampler)(tmp_path, code, observations)
    found = {
        one: np.round(distances(each, prior, *one), 3) for one, each in zip(observations, draws, strict=True)
    }
    assert max(map(max, found.values())) < 0.15, found


@each_sampler
def test_data_in_a_gap_leave_the_other_variables_free_to_move(sampler, tmp_path):
    code = el.write_study(study_of({"x": BETAS, "other": f.Normal(0, 1)}), sampler)
    (draws,) = getattr(chains, sampler)(tmp_path, code, [(0.41, 0.0155)], "other")
    assert max(stats.kstest(chain, "norm").statistic for chain in draws) < 0.15


@pytest.mark.parametrize(
    ("prior", "observation"),
    [
        (f.Mixture([f.Normal(-20, 1), f.Normal(20, 1)]), (0, 1)),
        (CASES["five"][0], (0.2, 0.02)),
        (CASES["lump"][0], (14, 0.2)),
    ],
    ids=["balanced across forty sd", "thousands of sd from the start", "far from a lump"],
)
@each_sampler
def test_where_a_chain_may_fail_the_chains_disagree(sampler, prior, observation, tmp_path):
    (draws,) = getattr(chains, sampler)(tmp_path, el.write_prior(prior, sampler), [observation])
    halves = special.ndtri((stats.rankdata(draws) - 0.5) / draws.size).reshape(2 * len(draws), -1)
    r_hat = np.sqrt(1 + halves.mean(axis=1).var(ddof=1) / halves.var(axis=1).mean())
    assert max(distances(draws, prior, *observation)) < 0.15 or r_hat > 1.05


@pytest.mark.parametrize(
    ("prior", "data", "likelihood", "mean", "below"),
    [
        (BETAS, 410, "dbin(x, 1000)", 0.419, (0.4, 0.41)),
        (APART, 24, "dnorm(x, 1 / 225)", None, (20, 0.51)),
    ],
)
def test_two_posteriors_worked_out_elsewhere(prior, data, likelihood, mean, below, tmp_path):
    model = el.write_prior(prior, "jags").removesuffix("}\n") + f"y ~ {likelihood}\n}}\n"
    draws = programs.in_jags(tmp_path, f"data {{\ny <- {data}\n}}\n{model}", ["x"], 20_000, warm_up=1000)["x"]
    assert mean is None or draws.mean() == pytest.approx(mean, abs=0.003)
    assert np.mean(draws < below[0]) == pytest.approx(below[1], abs=0.03)


def test_each_of_many_scenarios_needs_at_most_two_choices():
    study = scenarios([f.Normal(5 * at, 1) for at in range(8)], Dirichlet(range(1, 10), "abcdefghi"))
    assert max(line.count("pt.switch") for line in el.write_study(study, "pymc").splitlines()) == 2


def test_scenarios_that_are_drawn_first_keep_their_joint_prior(tmp_path):
    code = el.write_study(CASES["scenarios of shares"][1], "jags")
    draws = programs.in_jags(tmp_path, code, ["x", "if0", "if1", "if2", "chance_a", "chance_d"], 20_000)
    taken = [draws["x"] == draws[f"if{at}"] for at in range(3)]
    assert np.mean(taken, axis=1) == pytest.approx([0.2, 0.3, 0.5], abs=0.015)
    oracles = stats.norm(0, 1), stats.norm(12, 1), stats.gamma(100, scale=1 / 3), stats.beta(2, 8)
    for name, oracle in zip(("if0", "if1", "if2", "chance_a"), oracles, strict=True):
        assert stats.kstest(draws[name], oracle.cdf).statistic < 0.015
    # Given its scenario, a share is as if it had been observed once; "otherwise" is c or d, by 4 to 1.
    assert draws["chance_a"][taken[0]].mean() == pytest.approx(3 / 11, abs=0.01)
    assert draws["chance_d"][taken[2]].mean() == pytest.approx(1.2 / 11, abs=0.005)
