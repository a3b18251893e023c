import html

import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.exchange.formats import render
from elicitor_gui.study.editing import change_question, confirm_answers, fields_for_settings
from elicitor_gui.study.kinds import regression_notation as notation
from elicitor_gui.study.methods.cases import CaseQuantiles
from elicitor_gui.study.workshop.revealing import revealed
from tests.regressions import (
    AGE,
    DOSE,
    DOSE_ANSWER,
    KNOTS,
    PRESSURE,
    PRESSURE_ANSWER,
    SITE,
    given,
    panel_on,
    regression,
)


def feedback(question, response):
    return response.feedback(question, response.prior(question))


def test_a_new_question_is_a_dose_response_in_per_cent():
    prior = DOSE_ANSWER.prior(DOSE)
    assert (DOSE.unit, DOSE.parts) == ("%", ("Dose 10 mg", "Dose 100 mg", "intercept", "slope of Dose"))
    assert prior.mean() == pytest.approx([-2.19722, 0.862174], rel=1e-5)
    assert prior.at({"Dose": 30}).ppf([0.05, 0.95]) == pytest.approx([6.1094, 55.780], rel=1e-4)
    assert feedback(DOSE, DOSE_ANSWER).statements == (
        "Dose 30 mg: there is a 9 in 10 chance that the truth is between 6.1% and 56%.",
        "The chance that Dose 100 mg gives more than Dose 10 mg is 98%.",
    )


def test_another_outcome_is_not_left_in_per_cent():
    other = DOSE.but(**fields_for_settings(DOSE, measured="positive"))
    assert (other.unit, other.upper, other.parts[-1]) == ("", None, "sigma")


def test_experts_are_shown_no_coefficient():
    (row,) = revealed(panel_on(PRESSURE, PRESSURE_ANSWER), PRESSURE, 1)
    assert list(row.now) == ["Age 40 years", "Age 70 years"]


@pytest.mark.parametrize(
    ("response", "code", "words"),
    [
        (
            DOSE_ANSWER.with_values({"then.1": 90}),
            "dependence_too_strong",
            "Dose 100 mg: Keep the new middle",
        ),
        (DOSE_ANSWER.with_values({"values.0.0": 0}), "outside_link", "above 0 and below 100"),
        (DOSE_ANSWER.with_values({"values.1.0": None}), "unfinished", "“Dose 100 mg”"),
        (DOSE_ANSWER.with_values({"suppose.1": None}), "unfinished", "value that you supposed"),
        (given(DOSE, (5, 5, 9), (None,) * 3), "not_increasing", "Dose 10 mg: The values must rise"),
    ],
)
def test_a_draft_names_its_case(response, code, words):
    with pytest.raises(Refusal, match=words) as caught:
        response.prior(DOSE)
    assert caught.value.code == code


def test_flags():
    checked = regression("any", AGE, upper=140, extra_cases=[[("Age", "55")]])
    rows = (115, 120, 125), (130, 135, 140), (105, 110, 115)
    *missed, _, limit, pinched, _ = feedback(checked, given(checked, *rows, gaps=(8, 12, 18))).warnings
    assert "Age 55 years: the curve's middle, 122, is far" in missed[-1]
    assert "passing the limit of 140" in limit
    assert "narrower between" in pinched


def test_a_lopsided_case_is_said_to_be_missed():
    question = regression("any", AGE)
    even, lopsided = (
        given(question, (115, 120, 125), (130, middle, 140), gaps=(8, 12, 18)) for middle in (135, 139.5)
    )
    assert even.misfit(question, even.prior(question)) == pytest.approx(0, abs=1e-6)
    prior = lopsided.prior(question)
    gap = abs(stats.norm.cdf([130, 139.5, 140], prior.m[1], prior.s[1]) - [0.25, 0.5, 0.75]).max()
    assert lopsided.misfit(question, prior) == pytest.approx(gap) and gap > 0.1
    assert (
        feedback(question, lopsided).warnings[0].startswith("Age 70 years: the curve cannot be as lopsided")
    )
    assert "case_lopsided" in [one.code for one in prior.notes]
    assert "lopsided" not in " ".join(feedback(question, even).warnings)


def test_cases_that_do_not_identify_the_model_are_kept_and_named():
    question = regression("any", AGE, SITE, replaced_cases=[([("Age", 55)], [("Site", "A")])])
    assert "do not identify the model" in question.settings.problem
    assert "effect of Site A" in question.settings.problem
    assert CaseQuantiles.entries_for(question) == []
    with pytest.raises(Refusal, match="until its predictors are complete"):
        PRESSURE_ANSWER.prior(question)


def test_cases_and_interactions_follow_a_predictor():
    more = {"interactions": [("Age", "Site")], "extra_cases": [[("Age", 55)], [("Site", "A")]]}
    settings = regression("any", AGE, SITE, **more).settings
    renamed = settings.with_predictor(0, notation.revised(settings.predictors[0], name="Years"))
    assert (renamed.interactions, renamed.extra_cases[0]) == ((("Years", "Site"),), (("Years", 55),))
    without = settings.with_predictor(0, None)
    assert (without.interactions, without.extra_cases) == ((), ((("Site", "A"),),))


def test_confirmed_values_stay_with_their_cases_when_a_knot_is_added():
    question = regression("proportion", KNOTS)
    rows = (5, 10, 15), (20, 30, 40), (30, 40, 50)
    study = panel_on(question, given(question, *rows, suppose=(None, 20, 50), then=(None, 40, 50)))
    finer = regression("proportion", {**KNOTS, "name": "Amount", "knots": (0, 25, 50, 100)}).settings
    study = study.after(change_question(study, question, settings=finer))
    response = study.after(confirm_answers(study, study.questions[0])).answer("q", "e0", 1).response
    assert response.values == (rows[0], (None,) * 3, *rows[1:])
    assert (response.suppose, response.then) == ((None, None, None, 50),) * 2


@pytest.mark.parametrize(
    ("text", "values"),
    [("10 to 100", (10, 100)), ("10-100", (10, 100)), ("-5, 1e-3", (-5, 0.001)), ("0,5; 2", (0.5, 2))],
)
def test_ranges_as_people_type_them(text, values):
    assert notation.read_predictor(f"Dose; range {text.replace(';', ' to')}").range == values
    assert notation.with_text(DOSE.settings.predictors[0], "values", text).range == values


@pytest.mark.parametrize("text", ["Dose", "Dose; line; knots 1, 2", "Dose; line; shape 3", "Dose; range few"])
def test_a_bad_predictor_is_refused(text):
    with pytest.raises(InputError):
        notation.read_predictor(text)


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_settings_go_out_to_a_table_and_come_back(tmp_path, format):
    cases = {
        "replaced_cases": [([("Dose", 80.5)], [("Dose", 100)])],
        "extra_cases": [[("Site", "C, far")], []],
    }
    question = regression("varying_count", SITE, KNOTS, AGE, interactions=[("Site", "Age")], **cases)
    rows = [(n, n + 1, n + 3) for n in range(1, 11)]
    study = panel_on(question, response := given(question, *rows, gaps=(1.2, 1.5, 2)))
    (path := tmp_path / f"answers.{format}").write_bytes(render(study, format).data)
    back = el.load(path)
    assert back.questions[0].basis == question.basis
    assert back.answers_to(back.questions[0].id)[0].response == response


def test_the_report_tells_judged_dependence_from_assumed(tmp_path, qapp):
    asked = PRESSURE_ANSWER.with_values({"suppose.1": 130, "then.1": 145})
    study = panel_on(PRESSURE, asked, PRESSURE_ANSWER)
    text = html.unescape(el.write_report(study, tmp_path / "report.html").read_text("utf-8"))
    wanted = "Expert Alder: 0.50", "0 for Expert Birch", "Age - 40", "Outcome against Age", "Kadane, J. B."
    assert [words for words in wanted if words not in text] == []


def test_a_case_is_said_back_with_the_chance_of_its_range():
    assert DOSE_ANSWER.in_words(DOSE).startswith("Dose 10 mg: About 10%; 5% to 19% with a chance of 1 in 2")
