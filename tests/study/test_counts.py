"""Counts and lumps, from a question's settings to what other programs are given."""

import re

import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.reading import read
from elicitor_gui.stats.families import between
from elicitor_gui.study import set_up_edits
from elicitor_gui.study.editing import change_question
from elicitor_gui.study.judging.answers import prior_of, problem, status
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.kinds.lump import otherwise
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.methods import METHODS, form_method, methods_for
from elicitor_gui.study.methods.count_chances import ChancesOfCounts, parse_counts
from elicitor_gui.study.methods.count_chips import ChipsOnCounts, count_edges
from elicitor_gui.study.methods.count_quantiles import QuantilesOfCount
from elicitor_gui.study.methods.lump import LumpAndRest
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.ranges import Statement
from elicitor_gui.study.methods.read_back import unasked_statements
from elicitor_gui.study.records.question import Question
from tests.asked import example_question
from tests.browser import study_with
from tests.studies import answer

COUNT = Question(id="q", name="Outbreaks", kind="count")
HURDLE = COUNT.but(settings={"lump": "zero"})
EFFECT = Question(id="q", name="Effect", can_be_negative=True, settings={"lump": "no_effect"})
LEVELS = 0.25, 0.5, 0.75


def quartiles(*values, **fields):
    return QuantilesOfCount(probabilities=LEVELS, values=values, **fields)


def lumped(chance, *values):
    return LumpAndRest(lump_chance=chance, rest=Quantiles(probabilities=LEVELS, values=values))


def chances(*rows):
    return ChancesOfCounts(statements=[Statement(low=a, high=b, probability=p) for a, b, p in rows])


def answered(question, *responses):
    study = study_with(question)
    return study.after(study.edit("", [answer(question, f"e{at}", one) for at, one in enumerate(responses)]))


def imported(study, text, known=True):
    studies = read([Source("table.csv", text.encode())], into=study if known else None).studies
    merged = merge(study, studies)
    assert merged.conflicts == ()
    return merged.result


@pytest.mark.parametrize(
    ("question", "fields", "message"),
    [
        (COUNT, {"upper": 7.5}, "upper limit is a whole number"),
        (COUNT, {"truth": 0.5}, "true value is a whole number"),
        (COUNT, {"lower": -1}, "lower limit is a whole number from 0"),
        (HURDLE, {"lower": 2}, "limits that allow 0"),
        (HURDLE, {"upper": 1}, "Make it an event"),
        (EFFECT, {"reference": 1}, "a ratio of 1"),
    ],
)
def test_fields_that_a_count_or_a_lump_cannot_have(question, fields, message):
    with pytest.raises(InputError, match=message):
        question.but(**fields)


@pytest.mark.parametrize("values", [(2, 4, 5), (0, 0, 1), (99, 100, 100), (0, 3, 40), (7, 7, 7)])
def test_quantiles_come_back_and_are_read_back_in_whole_numbers(values):
    prior = (response := quartiles(*values)).prior(COUNT)
    assert prior.ppf(LEVELS).tolist() == list(values) and response.misfit(COUNT, prior) == 0
    statements, warnings = response.feedback(COUNT, prior)
    assert statements and not warnings and not re.search(r"\d\.\d+\b(?!%)", " ".join(statements))


def test_an_interval_is_read_back_with_its_true_chance():
    prior = (response := quartiles(2, 4, 5)).prior(COUNT)
    middle = response.feedback(COUNT, prior).statements[1]
    low, high, said = map(int, re.findall(r"\d+", middle))
    assert said == round(100 * stats.poisson(prior.mean()).pmf(range(low, high + 1)).sum()) != 33


def test_a_fraction_is_named_and_kept():
    assert problem(COUNT, quartiles(1, 2.5, 4)) == "A count is a whole number, and 2.5 is not."


@pytest.mark.parametrize(
    ("upper", "values", "given", "below"),
    [
        (None, (0, 0, 0), {"on_lower": 0.9}, {0: 0.9}),
        (None, (0, 0, 0), {"on_lower": 1}, {0: 1}),
        (5, (5, 5, 5), {"on_upper": 0.8}, {4: 0.2}),
        (5, (0, 0, 5), {"on_lower": 0.6, "on_upper": 0.3}, {0: 0.6, 4: 0.7}),
        (1, (0, 0, 1), {"on_lower": 0.6}, {0: 0.6}),
    ],
)
def test_answers_all_on_limits_are_finished_by_the_chances_of_those(upper, values, given, below):
    question = COUNT.but(upper=upper)
    assert "Still to give: “Chance of exactly" in problem(question, quartiles(*values))
    prior = quartiles(*values, **given).prior(question)
    assert prior.cdf([*below]) == pytest.approx([*below.values()], abs=0.01)
    assert "Raise that chance" in problem(question, quartiles(*values, **dict.fromkeys(given, 0.1)))


def test_chips_are_on_single_counts_up_to_sixty():
    assert len(count_edges(0, 59)) == 61
    assert count_edges(0, 60)[:2] == [-0.5, 1.5] and count_edges(0, 1000)[-3:] == [979.5, 999.5, 1000.5]
    response = ChipsOnCounts.from_values(question := COUNT.but(upper=4), (1, 4, 6, 4, 1))
    assert response.prior(question).pdf(range(5)) == pytest.approx(
        stats.binom(4, 0.5).pmf(range(5)), abs=1e-4
    )
    assert response.describe(question) == "Chips on 0: 1; 1: 4; 2: 6; 3: 4; 4: 1"


def test_stated_chances_include_both_ends():
    truth = stats.poisson(3)
    response = chances((1, None, truth.sf(0)), (1, 2, truth.pmf([1, 2]).sum()), (None, 5, truth.cdf(5)))
    assert response.prior(COUNT).mean() == pytest.approx(3, rel=1e-4)
    assert parse_counts("0; 1-4; 5 or more; more than 9; fewer than 3; at most 2", "") == (
        (0, 0), (1, 4), (5, None), (10, None), (None, 2), (None, 2)
    )  # fmt: skip
    assert "For “At least 5” your earlier answers allow 0% to 30%" in problem(
        COUNT, chances((2, None, 0.3), (5, None, 0.4))
    )
    assert "Add a count that you are unsure of" in problem(COUNT, chances((2, None, 1), (9, None, 1)))
    assert "chance of at least 2." in problem(COUNT, chances((2, 4, 0.3)))
    with pytest.raises(InputError, match=r"2\.5 is not"):
        set_up_edits.set_up(study_with(COUNT), COUNT, "count_chances", ranges=((2.5, None),))


def test_the_questions_family_is_fitted_to_counts():
    assert quartiles(1, 3, 8).prior(COUNT.but(family="poisson")).family == "poisson"


@pytest.mark.parametrize("name", [name for name, way in METHODS.items() if way.gives == "value"])
def test_every_method_for_a_quantity_follows_a_lump(name):
    plain = example_question(name)
    question, values = plain.but(settings={"lump": "zero"}), METHODS[name].example.values(plain)
    assert methods_for(question) == methods_for(plain)
    first, *rest = form_method(question).entries_for(question)
    assert first.prompt.startswith("What is the chance of none at all?")
    assert all(one.prompt.startswith("Suppose there is some.") for one in rest)
    response = form_method(question).from_values(question, [0.3, *values])
    alone, prior = METHODS[name].from_values(plain, values).prior(plain), response.prior(question)
    assert prior.cdf(alone.ppf(LEVELS)) == pytest.approx([0.3 + 0.7 * p for p in LEVELS])
    assert response.feedback(question, prior).statements[0] == "You give a chance of 30% to none at all."
    assert (response.points(question), response.quantiles, response.histogram) == (((), ()), {}, None)


def test_a_result_with_a_lump_is_read_back_with_true_chances():
    assert unasked_statements(el.with_lump(between(el.Beta(1, 1), 0, 10), 0.5), Question(name="Loss")) == (
        "The chance that “Loss” is exactly 0 is 50%.",
        "The chance that “Loss” is above 9 is 5%.",
    )


def test_a_count_with_a_lump_is_a_hurdle():
    prior = LumpAndRest(lump_chance=0.4, rest=quartiles(2, 4, 7)).prior(HURDLE)
    assert prior.pdf(range(4)) == pytest.approx([0.4, 0.102469, 0.091144, 0.077538], rel=5e-3)
    assert ChipsOnCounts.blank(otherwise(HURDLE.but(upper=3))).bins == [(1, 1), (2, 2), (3, 3)]


def test_no_effect_of_a_ratio_is_at_one_and_certainty_skips_the_rest():
    ratio = Question(name="Ratio", lower=0, scale="log", settings={"lump": "no_effect_ratio"})
    assert lumped(0.4, 0.6, 0.8, 1.1).prior(ratio).chance_of(1) == pytest.approx(0.4)
    certain = lumped(1, None, None, None)
    assert certain.prior(ratio).support() == (1, 1) and certain.describe(ratio) == "Chance of no effect: 100%"
    assert problem(ratio, lumped(None, 1, 2, 3)) == "Still to give: “Chance of no effect”."


def test_conditional_quantiles_are_not_passed_off_as_the_whole_priors():
    question = EFFECT.but(lower=0, truth=15)
    study = answered(question, lumped(0.6, 10, 20, 30), lumped(0.1, 10, 20, 30))
    rows = [line.split(",") for line in render(study, "shelf").data.decode().splitlines()]
    assert next(float(row[1]) for row in rows if row[0] == "M") == 0
    assert el.quantity_scores(study)["e0"].answers[0].quantiles[1] == pytest.approx(0, abs=0.1)
    assert "50%" not in render(study, "csv").data.decode().splitlines()[0].replace("prior 50%", "")


def test_an_answer_given_before_the_lump_is_not_reinterpreted():
    study = answered(COUNT, quartiles(2, 4, 5))
    study = study.after(change_question(study, COUNT, settings={"lump": "zero"}))
    assert status(study.questions[0], study.answers[0]) is Status.REVIEW
    assert prior_of(study.questions[0], study.answers[0]).cdf(0) < 0.05


@pytest.mark.parametrize("known", [True, False])
def test_a_table_of_quantiles_gives_counts(known):
    study = imported(study_with(COUNT), "question,expert,25%,50%,75%\nOutbreaks,Panellist 1,0,0,1\n", known)
    assert study.questions == (COUNT.but(levels=LEVELS),) and study.answers[0].response == quartiles(0, 0, 1)
    assert status(COUNT, study.answers[0]) is Status.ANSWERED


def test_a_table_gives_a_lump_its_chance_and_names_what_is_wrong():
    head, study = "question,expert,probability,25%,50%,75%\nOutbreaks,Panellist 1,", study_with(HURDLE)
    (given,) = imported(study, f"{head}70%,1,3,6").answers
    assert (given.response, given.basis) == (
        LumpAndRest(lump_chance=0.7, rest=quartiles(1, 3, 6)),
        HURDLE.basis,
    )
    for cells, message in ((",1,3,6", "column headed “probability”"), ("70%,1,2.5,6", r"2\.5 is not")):
        with pytest.raises(InputError, match=message):
            imported(study, head + cells)


def test_a_table_can_name_the_kind_and_the_lump():
    table = "question,kind,lump,expert,probability,25%,50%,75%\nA,count,,X,,2,3,5\nB,count,zero,X,70%,1,3,6\n"
    study = imported(study_with(), table)
    zeros = [prior_of(one, study.answers_to(one.id)[0]).pdf(0) for one in study.questions]
    assert zeros == [pytest.approx(0.03, abs=0.01), pytest.approx(0.7)]
