"""Survival questions: their curve, their later times, and what their answers imply."""

import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.errors import InputError
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.editing import change_question
from elicitor_gui.study.joint.draws import joint_draws
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.methods.response import Feedback
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_rows import TrialRows
from elicitor_gui.study.structure.dependence import pair_topics
from elicitor_gui.study.survival import editing
from elicitor_gui.study.survival.implications import with_implications
from elicitor_gui.study.survival.models import preview_of
from elicitor_gui.study.survival.practice import practice_survival_question
from elicitor_gui.study.survival.trial import curve_of, patients_of
from elicitor_gui.study.workshop.answer_files import questionnaire
from elicitor_gui.ui.examples import examples
from tests.extrapolated import arm, beta, put, two_arms, with_later_time
from tests.reference import TRIALS, cases, check
from tests.studies import answer


def read_back(question, a, b):
    return with_implications(Feedback(), question, beta(a, b).prior(question))


def changed(study, question, **fields):
    return study.after(change_question(study, question, **fields))


def test_the_curve_is_the_kaplan_meier_estimate_at_its_times():
    curve, (times, events) = curve_of(two_arms().questions[0]), map(np.array, TRIALS["control"].values())
    estimate = stats.ecdf(stats.CensoredData.right_censored(times, events == 0)).sf
    np.testing.assert_allclose(curve.survival, estimate.evaluate(curve.times), atol=5e-5)
    np.testing.assert_allclose(
        curve.upper[6],
        estimate.confidence_interval(method="log-log").high.evaluate(curve.times[6]),
        atol=5e-5,
    )
    assert curve.at_risk[:6] == (len(times), 80, 58, 45, 25, 8)


@pytest.mark.parametrize(
    ("times", "events"), [([3.0], [1]), ([1e-9, 2e-9], [1, 0]), ([5e8, 7e9], [0, 1]), ([1, 2, 3], [1, 1, 1])]
)
def test_any_rows_with_a_death_give_a_curve_and_a_read_back(times, events):
    study = two_arms()
    question = study.after(editing.add_trial(study, study.questions[0], arm("", times, events))).questions[0]
    assert curve_of(question).patients == len(times) and curve_of(question).times[-1] <= max(times)
    assert "nan" not in " ".join(read_back(question, 2, 8).statements)


def test_only_a_change_of_meaning_sends_answers_for_review():
    study = two_arms()
    question = study.questions[0]

    def status(study):
        return QuestionTopic(study, study.questions[0]).status_of("e0", 1)

    for edit in (
        editing.add_trial(study, question, arm("Control", [1, 2, 30], [1, 1, 0])),
        editing.choose_window(study, question, 6),
        editing.remove_trial(study, question),
        change_question(study, question, trial=question.trial.but(population=90, results_seen=False)),
    ):
        assert edit.changes and status(study.after(edit)) is status(study)
    for field, value in (
        ("target_time", 120),
        ("arm", "Placebo"),
        ("time_unit", "years"),
        ("earlier_time", 12),
    ):
        assert (
            status(changed(study, question, settings=question.settings.but(**{field: value})))
            is Status.REVIEW
        )


def test_another_unit_of_time_rescales_the_trial():
    study = two_arms()
    months = study.questions[0]
    after = changed(study, months, settings=months.settings.but(time_unit="years", target_time=5))
    years = after.questions[0]
    assert curve_of(years).ticks[:3] == (0, 0.5, 1)
    np.testing.assert_allclose(12 * patients_of(after, years).times, patients_of(study, months).times)
    assert read_back(years, 6, 34).statements[2] == read_back(months, 6, 34).statements[2]


@cases("survival_chain")
def test_a_later_time_is_the_product(case):
    def compute(first, conditional):
        study = two_arms(control=(first["a"], first["b"]))
        study = with_later_time(study, share=(conditional["a"], conditional["b"]))
        product = study_prior(study, "Control at 120 months").prior
        return {"mean": product.mean() / 100, "quantiles": product.ppf([0.025, 0.5, 0.975]) / 100}

    check(case, compute)


def test_no_draw_rises_along_a_chain_of_times():
    study = with_later_time(two_arms())
    edit, last = editing.ask_later_time(study, study.questions[2], 180)
    assert "Of those who are alive at 120 months, what share will still be alive at 180 months?" in last.text
    columns = joint_draws(put(study.after(edit), answer(last, "e0", beta(9, 1)))).columns
    at_60, at_120, at_180 = (columns[f"Control at {time} months"] for time in (60, 120, 180))
    assert np.all((at_60 >= at_120) & (at_120 >= at_180))
    np.testing.assert_allclose(at_180, at_120 * columns[last.name] / 100)


def test_a_later_time_must_be_later_and_follow_on():
    study = with_later_time(two_arms())
    first, _, later, _ = study.questions
    with pytest.raises(InputError, match="48 months, must be later than 60 months"):
        editing.ask_later_time(study, first, 48)
    assert editing.broken_link(study, later) == ""
    moved = changed(study, first, settings=first.settings.but(target_time=130))
    assert "their product means nothing" in editing.broken_link(moved, later)


def test_names_the_product_and_the_next_time_follow_a_change_of_time():
    study = with_later_time(two_arms())
    for at, time in ((0, 48), (2, 96)):
        question = study.questions[at]
        study = changed(study, question, settings=question.settings.but(target_time=time))
    first, _, later, product = study.questions
    assert (first.name, later.name) == ("Control at 48 months", "Control from 48 to 96 months")
    assert product.name == "Control at 96 months" and product.text.endswith("alive at 96 months?")
    assert editing.broken_link(study, later) == ""


def test_the_other_arm_is_paired_and_has_no_trial_of_this_one():
    study = two_arms()
    edit, other = editing.ask_other_arm(study, study.questions[0], "Low dose")
    study = study.after(edit)
    assert (other.name, curve_of(other), study.get(TrialRows, other.id)) == (
        "Low dose at 60 months",
        None,
        None,
    )
    assert (study.questions[0], other) in [one.questions for one in pair_topics(study)]


def test_the_read_back_compares_the_hazard_with_the_trial_s():
    """After 12 months there are 10 deaths in 150 months at risk, and a quarter are alive at the end."""
    study = two_arms()
    rows = arm("Control", [3] * 20 + [15] * 10 + [24] * 10, [1] * 30 + [0] * 10)
    question = study.after(editing.add_trial(study, study.questions[0], rows)).questions[0]
    implied, scenario, chances = read_back(question, 125, 875).statements
    assert (
        "from 24 months to 60 months, those still alive die at about 21% a year" in implied
    )  # 0.5 ** (1 / 3)
    assert "from 12 months to 24 months, they died at 55% a year" in scenario  # exp(-12 * 10 / 150)
    assert chances.endswith("What would lower the risk?")


def test_answers_above_the_trial_or_the_population_are_flagged():
    question = two_arms().questions[0]
    assert read_back(question, 6, 34).warnings == ()
    assert [one.code for one in read_back(question, 20, 20).warnings] == ["above_trial"]
    frail = question.but(trial=question.trial.but(population=20))
    assert (
        f"a chance of {stats.beta.sf(0.2, 6, 34):.0%} to more than 20%" in read_back(frail, 6, 34).warnings[0]
    )


@pytest.mark.parametrize("seen", [True, False])
@pytest.mark.parametrize(
    ("quartiles", "codes"),
    [((10, 14, 19), []), ((70, 75, 80), ["above_trial"]), ((0.08, 0.13, 0.2), ["under_one_percent"])],
)
def test_the_studys_prior_says_when_it_cannot_be_right(quartiles, codes, seen):
    study = two_arms(seen=seen)
    question = study.questions[0]
    study = put(study, *(answer(question, one.id, quartiles) for one in study.experts))
    assert [one.code for one in study_prior(study, question).notes if one.warns] == codes


def test_curves_say_when_the_opinion_is_above_the_trial_and_take_one_time():
    with pytest.warns(el.ElicitorWarning, match="when the trial ended"):
        curves = el.survival_posterior(np.arange(1, 41), [1] * 36 + [0] * 4, el.Beta(30, 10), 60)
    with pytest.raises(InputError, match="band"):
        curves.survival([12, 24])


@pytest.mark.parametrize(
    ("name", "wording", "lead"),
    [("Usual care", "Alive?", True), ("Usual care", "Alive on usual care?", False), ("A", "A share?", True)],
)
def test_the_expert_is_told_the_arm_whatever_the_wording(name, wording, lead):
    question = Question(name="Q", kind="survival", wording=wording, settings={"arm": name, "target_time": 60})
    assert question.text == f"Think of patients like those in the arm “{name}”. " * lead + wording
    assert question.but(wording=question.text).text == question.text
    assert question.text_in("fr").startswith("Pensez") == lead


def test_another_arm_is_asked_straight_after_the_first():
    study = two_arms()
    first, last = study.questions
    edit, other = editing.ask_other_arm(study, first)
    assert [one.id for one in study.after(edit).questions] == [first.id, other.id, last.id]


def test_a_wide_answer_is_not_asked_what_would_change_the_risk():
    assert read_back(two_arms().questions[0], 1, 7).statements[2].endswith("to more.")


def test_nothing_of_unseen_results_is_read_back():
    said = read_back(two_arms(seen=False).questions[0], 20, 20)
    assert said.warnings == () and len(said.statements) == 1 and "from 0 months" in said.statements[0]


def test_other_kinds_are_read_back_as_they_were():
    assert read_back(Question(name="Share", unit="%", lower=0, upper=100), 6, 34) == Feedback()


def test_the_example_has_its_rows_and_the_practice_question_its_curve():
    study = el.load(examples()["Survival beyond a cancer trial"])
    assert [preview_of(study, one) is not None for one in study.questions] == [True, True, False, False]
    assert len(read_back(practice_survival_question(), 6, 34).statements) == 3


@pytest.mark.parametrize("seen", [True, False])
def test_an_answer_file_merges_after_a_new_cut_of_the_trial(tmp_path, seen):
    study = two_arms(seen=seen)
    write_answer_file(path := tmp_path / "e1.elicit", questionnaire(study, study.experts[1], 1))
    file, question = ProjectFile.open(path), study.questions[0]
    file.apply(file.study.edit("Answer", [answer(question, "e1", beta(2, 8))]))
    study = study.after(editing.add_trial(study, question, arm("Control", [1, 2, 30], [1, 1, 0])))
    merged = merge(study, {path.name: el.load(path)})
    assert merged.conflicts == () and merged.result.questions == study.questions
    assert QuestionTopic(merged.result, study.questions[0]).status_of("e1", 1).usable
