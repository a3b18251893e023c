"""What the generated code says, without running it in other programs."""

import ast
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.exchange.code import TARGETS, write_prior, write_study
from elicitor_gui.exchange.code.names import Names, comment_lines, identifier
from elicitor_gui.exchange.code.quantile_table import MOST_ROWS, tabulate
from elicitor_gui.exchange.code.tables import survey_of
from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.writers import Request
from elicitor_gui.progress import Cancelled
from elicitor_gui.stats import families as f
from elicitor_gui.stats.catalogue import CATALOGUE
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.records.decision import Decision, Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from tests.exchange.code.cases import IMPROPER, SEVERAL, SINGLES, study_of
from tests.exchange.code.regressions import PRIORS
from tests.joint_studies import joint_study, with_formula
from tests.studies import answer, small_study


def prose(code):
    return " ".join(re.findall(r"(?:#|//) (.*)", code))


def test_the_proofs_cover_the_whole_catalogue():
    def families(spec):
        return {spec.family}.union(*map(families, spec.parts))

    priors = [*(SINGLES | SEVERAL | IMPROPER).values(), PRIORS["normal pool"]]
    assert set(CATALOGUE) <= set().union(*(families(prior.spec()) for prior in priors))


@pytest.mark.parametrize(
    ("target", "prior", "line"),
    [
        ("jags", f.Normal(10, 5), "  x ~ dnorm(10.0, 0.04)"),
        ("jags", f.Truncated(f.Normal(10, 5), lower=0), "  x ~ dnorm(10.0, 0.04) T(0.0, )"),
        ("jags", f.Shifted(f.Gamma(3.84, 3.28), 0.5), "  x <- 0.5 + x_base"),
        ("jags", f.Shifted(f.LogitNormal(0, 1), 5, 20), "  x <- 5.0 + 20.0 * ilogit(x_base)"),
        ("stan", f.Shifted(f.LogitNormal(0, 1), 5, 20), "  real x = 5.0 + 20.0 * inv_logit(x_base);"),
        ("r", f.Gamma(3, 4), "qx <- function(p) qgamma(p, shape=3.0, rate=4.0)"),
        (
            "r",
            f.Shifted(f.Beta(2, 3), 5, 10),
            "dx <- function(x) dbeta((x - 5.0) / 10.0, shape1=2.0, shape2=3.0) / 10.0",
        ),
        ("scipy", f.Shifted(f.Gamma(3, 4), 2), "x = stats.gamma(a=3.0, loc=2.0, scale=0.25)"),
        ("stan", f.Truncated(f.Gamma(3, 4), upper=2), "  real<lower=0.0, upper=2.0> x;"),
        ("pymc", f.Beta(2, 8), '    x = pm.Beta("x", alpha=2.0, beta=8.0)'),
        ("excel", f.Gamma(3, 4), "x\t=GAMMA.INV(B{row},3.0,0.25)"),
    ],
)
def test_a_family_that_the_target_has_is_written_as_itself(target, prior, line):
    lines = write_prior(prior, target).splitlines()
    assert line.format(row=len(lines) - 1) in lines
    assert "Approximation" not in "".join(lines)


def test_excel_never_rounds_the_degrees_of_freedom():
    assert "T.INV" not in write_prior(f.StudentT(0, 1, 2.5), "excel")


class Unheard(Distribution):
    """A family that the writers know nothing of."""

    name = "unheard"
    pdf, cdf = staticmethod(stats.gumbel_r.pdf), staticmethod(stats.gumbel_r.cdf)
    spec = from_spec = None

    def support(self):
        return -np.inf, np.inf

    def describe(self):
        return "Gumbel"


@pytest.mark.parametrize("target", [key for key, one in TARGETS.items() if one.general])
def test_a_new_family_becomes_a_table_that_states_its_error(target):
    assert "Largest error in a cumulative probability" in prose(write_prior(Unheard(), target))


@pytest.mark.parametrize(
    "d",
    [
        Unheard(),
        f.StudentT(1e9, 1e-3, 0.7),
        f.LogT(0, 3, 1),
        f.Mirrored(f.Gamma(0.05, 1)),
        f.Mixture([f.Normal(0, 1e-4), f.Normal(50, 1), f.LogNormal(9, 5)]),
        f.Mixture([f.Uniform(k, k + 0.1) for k in range(60)]),
        f.Mixture([f.Discrete([1, 2], [1, 1]), f.Beta(0.3, 0.4)]),
        f.Truncated(f.SkewNormal(0, 1, 30), 5, 9),
    ],
    ids=repr,
)
def test_a_table_is_as_good_as_it_says(d):
    table, levels = tabulate(survey_of(d)), np.random.default_rng(0).random(20_000)
    x, error = table.at(special.ndtri(levels)), table.error(d)
    below, above = (d.cdf(x * (1 + side * 1e-14 * np.sign(x))) for side in (-1, 1))
    assert np.maximum(below - levels, levels - above).max() <= error
    assert error < 2e-3 and len(table.scores) <= MOST_ROWS
    assert np.all(np.diff(table.scores) > 0)
    assert d.support()[0] <= x.min() and x.max() <= d.support()[1]


@pytest.mark.parametrize(
    ("pool", "parts", "span"),
    [
        (
            f.Mixture([f.Beta(36, 145), f.Beta(164, 109)]),
            [stats.beta(36, 145), stats.beta(164, 109)],
            (0.01, 0.95),
        ),
        (f.Mixture([f.Normal(0, 1), f.Normal(20, 3)]), [stats.norm(0, 1), stats.norm(20, 3)], (-60, 200)),
        (
            f.Mixture([f.Gamma(30, 3), f.LogNormal(3.5, 0.1)]),
            [stats.gamma(30, 0, 1 / 3), stats.lognorm(0.1, 0, np.exp(3.5))],
            (0.5, 300),
        ),
    ],
)
def test_a_table_has_the_right_density_between_the_experts_and_far_beyond_them(pool, parts, span):
    table = tabulate(survey_of(pool))
    z = (table.scores[1:-2] + np.diff(table.scores[1:-1]) * np.array([[0.2], [0.7]])).ravel()
    step = np.tile(np.diff(table.scores[1:-1]), 2) * 1e-3
    x, slope = table.at(z), (table.at(z + step) - table.at(z - step)) / (2 * step)
    kept = (span[0] < x) & (x < span[1])
    true = np.logaddexp(*(part.logpdf(x[kept]) for part in parts)) - np.log(2)
    assert x.min() < span[0] and x.max() > span[1]
    assert stats.norm.logpdf(z[kept]) - np.log(slope[kept]) == pytest.approx(true, abs=0.02, rel=1e-3)


@pytest.mark.parametrize("rest", [f.Gamma(3, 1), f.Normal(2, 1), f.Mirrored(f.Gamma(0.5, 1))], ids=repr)
def test_a_lump_keeps_its_value_and_its_chance(rest):
    scope = {}
    exec(write_prior(f.Mixture([f.Discrete([0], [1]), rest], [0.3, 0.7]), "scipy"), scope)
    x = scope["x"].ppf(np.arange(0.0005, 1, 0.001))
    assert np.mean(abs(x) < (1e-12 if rest.family == "normal" else 1e-323)) == pytest.approx(0.3, abs=0.001)


@given(st.lists(st.text() | st.sampled_from(["a", "a_2", "A b", "a-b", "for", "9"])))
def test_identifiers_are_valid_and_distinct(wanted):
    names = Names(["for"])
    given = [names.claim(words) for words in wanted]
    assert len({*given, "for"}) == len(wanted) + 1
    assert all(re.fullmatch(r"[A-Za-z](_?[A-Za-z0-9])*", name) for name in given)


def test_identifiers_stay_readable():
    assert [*map(identifier, ["Δ café", "5-year risk", "风险"])] == ["Delta_cafe", "x_5_year_risk", "x"]
    assert identifier("Größe Łódź søer Œuvre") == "Grosse_Lodz_soer_OEuvre"


@given(st.text())
def test_no_text_leaves_its_comment(words):
    text = "\n".join(comment_lines(words, "#"))
    assert all(line.startswith("# ") and "\t" not in line for line in text.splitlines())
    assert not ast.parse(text).body


def test_awkward_names_do_not_disturb_the_code():
    names = ["stats", "np", "range", "lambda", "n", "draws", "a", "a quantile", "a z", "A", "a!"]
    priors = {name: f.Shifted(SINGLES["exact"], at) for at, name in enumerate(names, start=1)}
    scope = {}
    exec(write_study(study_of(priors), "scipy"), scope)
    drawn = scope["draw_priors"](1, seed=0)
    assert len(drawn) == len(names)
    assert scope["a_2"].ppf(0.6) == pytest.approx(75 + 11)
    assert "qnorm_2 <- " in write_prior(f.Normal(0, 1), "r", "norm")
    assert "pmax_2 <- " in write_prior(f.Normal(0, 1), "r", "max")


@pytest.mark.parametrize("target", ["scipy", "r", "jags", "excel"])
def test_an_improper_prior_is_refused_or_named_as_left_out(target):
    with pytest.raises(Refusal, match="cannot hold an improper prior"):
        write_prior(IMPROPER["haldane"], target)
    output = render(study_of({"rate": IMPROPER["haldane"], "dose": f.Normal(0, 1)}), target)
    assert "“rate” is left out" in output.notes[0]
    assert output.notes[0].count("“rate”") == 1
    assert output.notes[0] in prose(output.data.decode())


def test_each_prior_says_where_it_came_from_and_whether_it_is_out_of_date():
    study = small_study()
    dose = study.get(Question, "dose")
    assert "Source: Linear pool (by default; none was chosen)" in prose(write_study(study, "stan"))
    study = study.after(choose(study, dose, Recipe(source="log")))
    study = study.after(study.edit("Revise", [answer(dose, "e0", (1, 2, 3))]))
    output = render(study, "stan", request=Request(("Dose",)))
    assert "have changed since" in output.notes[0]
    assert "Source: Log" in prose(output.data.decode())
    assert b"Flood" not in output.data


def test_real_names_stay_out():
    study = study_of({"dose": f.Normal(0, 1)}, *small_study().experts)
    told = study.get(Decision, "dose").but(how="As Panellist 2 proposed.")
    code = write_study(Study.of([*study.records(), told], small_study().names), "r")
    assert "As [name] proposed." in prose(code)


def test_one_derived_question_brings_all_that_it_rests_on():
    code = render(joint_study(), "jags", request=Request(("Net flow",))).data.decode()
    assert "Gaussian copula joins Inflow and Outflow_rate" in code
    assert "Leakage" not in code


def test_a_formula_with_no_value_is_flagged():
    assert "has no value" in render(with_formula(joint_study(), "log(Inflow - 100)"), "r").notes[0]


def test_refusals_and_cancelling():
    def cancel(_):
        raise Cancelled

    with pytest.raises(InputError, match="Choose from: scipy"):
        write_prior(f.Normal(0, 1), "bugs")
    with pytest.raises(Refusal, match="no prior to write yet"):
        write_study(small_study(answered=False), "pymc")
    with pytest.raises(Cancelled):
        write_study(small_study(), "r", cancel)


def test_the_table_of_targets_loads_no_numerical_library():
    check = "import sys, elicitor_gui.exchange.code; sys.exit('numpy' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check]) == 0
