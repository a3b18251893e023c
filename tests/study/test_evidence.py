"""Earlier studies, conjugate mixtures and comparisons before data, from files to exported code."""

import json
import math

import numpy as np
import pytest
from scipy import stats

from elicitor_gui.cli.main import main
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.code import TARGETS, write_prior
from elicitor_gui.exchange.earlier_reading import pasted_studies, read_studies
from elicitor_gui.stats.earlier.new_study import prior_from_studies
from elicitor_gui.stats.families import Beta, LogNormal, Normal, shifted
from elicitor_gui.stats.models.named import default_prior, observe
from elicitor_gui.stats.models.posterior import effective_sample_size, update
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.earlier.editing import change_studies
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.pooling.combining import result, study_prior
from elicitor_gui.study.priors import sensitivity_table
from elicitor_gui.study.priors.earlier import earlier_studies
from elicitor_gui.study.priors.observing import change_data, models_for
from elicitor_gui.study.priors.sensitivity import compare, comparisons
from elicitor_gui.study.priors.tau import tau_prior
from elicitor_gui.study.records.analysis import Observations
from elicitor_gui.study.records.decision import Decision, Recipe
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Question
from tests.joint_studies import put, with_formula
from tests.priors_studies import DOSE, HEIGHT, MIX, RATE, data, study_with
from tests.reference import DATA
from tests.studies import answer

RATIO = Question(id="hr", position=5, name="Hazard ratio", lower=0)
FALLS = Question(id="falls", position=6, name="Falls", unit="per year", lower=0)
SPREAD = Question(id="spread", position=7, name="Spread", kind="heterogeneity")
STUDY = study_with(
    RATIO,
    FALLS,
    SPREAD,
    answer(RATIO, "e0", (0.6, 0.75, 0.9)),
    answer(RATIO, "e1", (0.8, 0.9, 1.05)),
    answer(FALLS, "e0", (1, 2, 4)),
    answer(FALLS, "e1", (3, 4, 5)),
    answer(SPREAD, "e0", (2, 3, 5)),
)
COUNTS = "Study,Responders,N\nAsh,0,40\nElm,3,55\n"
LEVELS = [0.05, 0.5, 0.95]


def given(text, question=RATE, study=STUDY, **fields):
    read = read_studies(Source("studies.csv", text.encode()), question, Options())
    return study.after(change_studies(study, question, **read | fields))


def new(study, question=RATE):
    return earlier_studies(study, question).priors["New study"].ppf(LEVELS)


def with_prior(question, prior, *records):
    accepted = Accepted(spec=prior.spec())
    chosen = Decision(question=question.id, source="Given", basis=question.basis, accepted=accepted)
    return STUDY.after(STUDY.edit("", [chosen, *records]))


@pytest.mark.parametrize(
    "text",
    [
        COUNTS,
        "Placebo arms\n\nTrial;Year;Patients;Events\nAsh;2001;40;0\nElm;2009;55;3\nTotal;;95;3\n",
        "r\tn\n0\t40\n3\t55",
    ],
)
def test_counts_give_a_prior_in_per_cent(text):
    wanted = prior_from_studies(successes=[0, 3], trials=[40, 55])
    assert new(given(text)) == pytest.approx(100 * wanted.ppf(LEVELS))


@pytest.mark.parametrize(
    "text",
    [
        "Study,Estimate,SE\nA,0.5,0.2\nB,0.8,0.1",
        "Study,log(HR),SE(log HR)\nA,-0.6931,0.2\nB,-0.2231,0.1",
        "study,yi,vi\nA,-0.6931,0.04\nB,-0.2231,0.01",
        "Study;Events;N;HR;Lower 95% CI;Upper 95% CI\nA;9;90;0,5;0,3379;0,74\nB;7;70;0,8;0,6576;0,9732",
        "Study,HR (95% CI)\nA,0.5 (0.3379–0.74)\nB,0.8 [0.6576 to 0.9732]\nOverall,0.7 (0.5-0.9)",
    ],
)
def test_ratios_are_combined_on_the_log_scale_however_they_are_written(text):
    wanted = prior_from_studies(estimates=[0.5, 0.8], standard_errors=[0.2, 0.1], log=True)
    assert new(given(text, RATIO), RATIO) == pytest.approx(wanted.ppf(LEVELS), rel=1e-3)


def test_means_take_the_scale_of_tau_from_the_patients_sd():
    wanted = prior_from_studies(estimates=[100, 110], standard_errors=[2, 1], sd=10)
    found = new(given("Study,Mean,SD,n\nA,100,10,25\nB,110,10,100", DOSE), DOSE)
    assert found == pytest.approx(wanted.ppf(LEVELS))


@pytest.mark.parametrize(
    ("text", "question", "words"),
    [
        ("Study,r,n\nA,50,40", RATE, "row 2: There cannot be more"),
        ("Study,Arm,r,n\nA,drug,9,40\nA,placebo,4,40", RATE, "here twice"),
        ("Study,Events,Total,Events,Total\nA,9,40,4,40", RATE, "repeats another"),
        ("Study,HR (90% CI)\nA,0.5 (0.3-0.7)", RATIO, "Only 95%"),
        ("Study,HR,SE\nA,-0.3,0.1", RATIO, "above 0"),
        ("Study,Estimate,SE\nA,130,4", RATE, "between 0 and 100"),
        (COUNTS, DOSE, "These are proportions"),
        ("a,b\n1,2", RATE, "no headings"),
    ],
)
def test_tables_that_would_mislead_are_refused(text, question, words):
    with pytest.raises(InputError, match=words):
        given(text, question)


def test_pasted_cells_need_no_headings():
    for text in ("Ash\t0\t40\r\nElm\t3\t55\r\n", "0\t40\n3\t55"):
        rows = pasted_studies(text, RATE, ["Study", "Successes", "Trials"])["rows"]
        assert [(one.successes, one.trials) for one in rows] == [(0, 40), (3, 55)]


def test_a_mixture_with_the_experts_goes_out_of_date_with_any_of_its_inputs():
    study = given(COUNTS, heterogeneity=SPREAD.id)
    alone = prior_from_studies(successes=[0, 3], trials=[40, 55], tau_prior=tau_prior(study, SPREAD))
    experts = study_prior(study, RATE).prior
    study = study.after(choose(study, RATE, Recipe(source="linear", studies=0.3)))
    held = study_prior(study, RATE)
    assert held.prior.cdf(10) == pytest.approx(0.7 * experts.cdf(10) + 0.3 * alone.cdf(0.1))
    assert not held.stale
    for changed in (
        given(COUNTS + "Oak,9,30", study=study),
        study.after(study.edit("", [answer(SPREAD, "e1", (5, 9, 20))])),
    ):
        assert "earlier studies" in study_prior(changed, RATE).stale
        assert study_prior(changed, RATE).prior.spec() == held.prior.spec()


def test_estimates_wait_for_review_after_a_change_of_unit():
    study, grams = given("Study,Mean,SE\nA,100,2", DOSE), DOSE.but(unit="g")
    study = study.after(study.edit("", [grams]))
    with pytest.raises(InputError, match="unit has changed"):
        new(study, grams)
    assert new(study.after(change_studies(study, grams, reviewed=True)), grams)[1] == pytest.approx(
        100, abs=0.01
    )


@pytest.mark.parametrize("target", TARGETS)
def test_the_studies_prior_is_written_for_every_target(target):
    prior = result(given(COUNTS), RATE, Recipe(source="studies")).prior
    assert "response" in write_prior(prior, target, "response")


@pytest.mark.parametrize(
    ("question", "family"), [(RATE, "beta"), (FALLS, "gamma"), (DOSE, "lognormal"), (RATIO, "lognormal")]
)
def test_a_robust_conjugate_mixture_is_the_fit_and_one_more_part(question, family):
    pool, plain, hedged = (
        result(STUDY, question, Recipe(source="linear", **fields))
        for fields in ({}, {"conjugate": True}, {"conjugate": True, "vague": 0.2})
    )
    assert plain.prior.cdf(pool.prior.ppf(LEVELS)) == pytest.approx(LEVELS, abs=0.015)
    assert {part.family for part in hedged.prior.parts} == {family}
    assert hedged.prior.weights == pytest.approx([*(0.8 * plain.prior.weights), 0.2])
    assert "out by at most" in hedged.notes[0]


def test_rbest_gets_a_ratio_as_normals_for_its_log():
    assert "ratio_log <- mixnorm(\n  c(1.0, -0.5, 0.25)" in write_prior(
        LogNormal(-0.5, 0.25), "rbest", "ratio"
    )


def test_before_data_a_prior_has_a_worth_and_a_prediction():
    study = with_prior(RATE, shifted(Beta(6, 14), 0, 100), data(RATE, "binomial", trials=40))
    (found,) = comparisons(study, RATE)
    first = found.outcomes[0]
    assert found.planned and first.worth.value == pytest.approx(20)
    assert first.predictive.interval == tuple(stats.betabinom(40, 6, 14).ppf([0.025, 0.975]))
    large = found.resized(5000).outcomes[0].predictive.interval
    assert large == pytest.approx(stats.betabinom(5000, 6, 14).ppf([0.025, 0.975]), rel=0.01)
    assert not {"conflict", "no_posterior"} & {note.code for note in found.notes}


def test_a_prior_that_no_longer_fits_its_question_is_named_before_there_are_data():
    study = read_study(DATA / "format-1.elicit")
    found = compare(study, study.questions_by_name["Prior 18"]).settle()
    assert "does not fit the question's present kind" in " ".join(found.notes)


def test_a_planned_mean_needs_its_sd():
    assert "sample sd" in compare(STUDY, DOSE).notes[0]
    study = with_prior(DOSE, Normal(100, 4), data(DOSE, "normal_mean", known_sd=12))
    first = compare(study, DOSE, planned=16).outcomes[0]
    assert first.worth.value == pytest.approx(9)
    assert first.predictive.interval == pytest.approx(stats.norm(100, 5).interval(0.95), abs=0.01)
    assert compare(STUDY, MIX).outcomes[0].predictive and compare(STUDY, HEIGHT).planned


@pytest.mark.parametrize("model", [one.name for one in models_for(DOSE)])
def test_every_model_has_something_to_say_before_data(model):
    table = sensitivity_table.table(compare(STUDY.after(change_data(STUDY, DOSE, model=model)), DOSE))
    assert table.notes[0].startswith("No data yet.")
    assert table.rows[0][1] == pytest.approx(study_prior(STUDY, DOSE).prior.mean())


def test_a_derived_quantity_is_compared_too():
    total = Question(id="total", position=9, name="Total", kind="derived")
    study = with_formula(put(STUDY, total), "2 * Falls", "total")
    wanted = 2 * study_prior(study, FALLS).prior.median()
    assert compare(study, total).outcomes[0].posterior.median() == pytest.approx(wanted, rel=0.03)


def test_an_estimate_updates_on_its_own_scale_or_that_of_logs():
    posterior = update(Normal(0, 3), observe("estimate", estimate=5, standard_error=4))
    assert (posterior.mean(), posterior.std()) == pytest.approx((1.8, 2.4))
    ratio = observe("log_estimate", estimate=math.exp(0.5), standard_error=0.4)
    assert update(LogNormal(0, 0.3), ratio).parameters == pytest.approx({"meanlog": 0.18, "sdlog": 0.24})
    assert update(default_prior("jeffreys", "log_estimate"), ratio).median() == pytest.approx(math.exp(0.5))
    assert effective_sample_size(LogNormal(0, 0.2), ratio).value == pytest.approx(4)
    x = np.linspace(0.001, 0.999, 999)
    weights = stats.beta.pdf(x, 5, 3) * stats.norm.pdf(0.5, np.log(x), 0.4)
    assert update(Beta(5, 3), ratio).mean() == pytest.approx(np.average(x, weights=weights), abs=1e-4)


def test_the_commands(tmp_path, capsys):
    path, table = tmp_path / "study.elicit", tmp_path / "arms.csv"
    ProjectFile.create(path, with_prior(RATIO, LogNormal(0, 0.3)))
    table.write_text(COUNTS)

    def run(command, *words):
        assert main([command, str(path), *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    shown = run("studies", str(table), "--question", RATE.name)
    assert shown == run("studies", "--question", RATE.name)
    assert shown["studies"][0]["high"] == pytest.approx(100 * (1 - 0.025 ** (1 / 40)))
    words = (
        "--question",
        RATIO.name,
        "--estimate",
        str(math.exp(0.5)),
        "--standard-error",
        "0.4",
        "--below",
        "1",
    )
    assert run("compare", *words)["rows"][0]["P(< 1)"] == pytest.approx(stats.norm.cdf(-0.18 / 0.24))
    assert read_study(path).get(Observations, RATIO.id) is None
    assert run("compare", *words, "--save") == run("compare", "--question", RATIO.name)


@pytest.mark.parametrize(
    ("quartiles", "vague", "family"),
    [((100, 200, 400), None, "lognormal"), ((7, 8, 9.5), 0.2, "lognormal"), ((119, 120, 121), 0.2, "normal")],
)
def test_the_usual_mixture_of_a_positive_quantity_stays_positive(quartiles, vague, family):
    cost = Question(id="cost", position=9, name="Cost", unit="euros", lower=0)
    study = study_with(cost, answer(cost, "e0", quartiles))
    prior = result(study, cost, Recipe(source="linear", conjugate=True, vague=vague)).prior
    assert {part.family for part in getattr(prior, "parts", ()) or [prior]} == {family}
    assert prior.cdf(0) < 1e-3


def test_differences_between_studies_have_no_conjugate_mixture():
    with pytest.raises(InputError, match="no prior for tau"):
        result(STUDY, SPREAD, Recipe(source="linear", conjugate=True))
