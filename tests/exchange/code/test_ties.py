"""Counts and lumps in copulas and formulas, and quantities in order, in every program."""

from functools import cache

import numpy as np
import pytest
from scipy import special, stats

from elicitor_gui.exchange.code import write_study
from elicitor_gui.stats import families as f
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.structure.references import read_formula
from elicitor_gui.study.study import Study
from tests.exchange.code import programs
from tests.exchange.code.cases import COUNTS, LUMPS, study_of
from tests.exchange.code.test_proofs import assert_draws
from tests.joint_studies import joint_study

TIED = {name: (COUNTS | LUMPS)[name] for name in ("poisson", "wide_count", "hurdle", "lump_within")}
# The tails of the second and the third cross, so that the cap has work to do.
ORDERED = {"early": f.Normal(60, 5), "later": f.Normal(40, 4), "last": f.Normal(30, 8)}
NAMES = [*TIED, *ORDERED, "total", "other"]
PAIRS = [("poisson", "wide_count"), ("hurdle", "lump_within"), ("other", "later")]


@cache
def tied_study():
    total = Question(id="total", name="total", kind="derived", position=300)
    pairs = [Concordance(first=first, second=second, expert="e0", stated=0.8) for first, second in PAIRS]
    order = Order(questions=tuple(ORDERED), falls=True)
    base = study_of(
        TIED | ORDERED | {"other": f.Normal(0, 1)}, joint_study().experts[0], total, order, *pairs
    )
    return Study.of([*base.records(), read_formula(base, total, "poisson / 2 + hurdle * lump_within")])


def in_scipy(folder, code):
    exec(code, scope := {})
    return scope["draw_priors"](4000, seed=1)


def in_excel(folder, code):
    # Each column is a draw, so the rows of numbers stay where they are.
    return programs.in_libreoffice(folder, {"draws": programs.across(code, 1000)})["draws"]


RUNS = {
    "scipy": in_scipy,
    "r": lambda folder, code: programs.in_r(folder, code, ["poisson", "other"], (0.1, 0.5), 4000)[1],
    "excel": in_excel,
    "jags": lambda folder, code: programs.in_jags(folder, code, NAMES, 4000),
    "stan": lambda folder, code: programs.in_stan(folder, code, 4000),
    "pymc": lambda folder, code: programs.in_python(folder, "pymc", code, 4000),
    "numpyro": lambda folder, code: programs.in_python(folder, "numpyro", code, 4000),
}


@pytest.mark.parametrize("target", RUNS)
def test_ties_hold(tmp_path, target):
    draws = RUNS[target](tmp_path, write_study(tied_study(), target))
    count, wide, hurdle, lump, early, later, last, total, other = (draws[name] for name in NAMES)
    assert_draws(draws, TIED | {"early": stats.norm(60, 5), "later": stats.norm(40, 4)}, len(count) * 0.7)
    assert all(np.all(one == one.round()) for one in (count, wide, hurdle))
    assert np.mean(lump == 0) == pytest.approx(0.4, abs=0.05)
    np.testing.assert_allclose(total, count / 2 + hurdle * lump, rtol=2e-5, atol=1e-4)

    rho, z = np.sin(np.pi * 0.3), (early - 60) / 5
    both = stats.multivariate_normal(cov=[[1, rho], [rho, 1]])
    assert np.mean((count <= 3) & (wide <= 200)) == pytest.approx(
        both.cdf(special.ndtri([stats.poisson(3.8).cdf(3), stats.nbinom(0.6, 0.6 / 400.6).cdf(200)])),
        abs=0.05,
    )
    np.testing.assert_allclose([later, last], [40 + 4 * z, np.minimum(30 + 8 * z, 40 + 4 * z)], atol=1e-3)
    assert np.any(last == later) and np.corrcoef(other, early)[0, 1] == pytest.approx(rho, abs=0.05)
