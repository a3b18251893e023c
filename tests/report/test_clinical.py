"""What the record and the check say of trials, counts, lumps and regressions."""

import pytest

import elicitor_gui as el
from elicitor_gui.errors import InputError
from elicitor_gui.report.content import Plots
from elicitor_gui.report.sections import miniatures
from elicitor_gui.sending import addressees
from elicitor_gui.study.checking import findings
from elicitor_gui.study.editing import change_question
from elicitor_gui.study.levels import QUARTILES
from elicitor_gui.study.methods.count_chips import ChipsOnCounts
from elicitor_gui.study.methods.count_quantiles import QuantilesOfCount
from elicitor_gui.study.methods.lump import LumpAndRest
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.survival.editing import add_trial, choose_window
from elicitor_gui.study.values import computed_value
from tests.extrapolated import CONTROL, arm, put, two_arms
from tests.reference import TRIALS
from tests.regressions import DOSE, DOSE_ANSWER, given, panel_on, regression
from tests.report.test_content import rows, sections, text

COUNT = Question(id="q", name="Cases", kind="count")
OR_NONE = COUNT.but(settings={"lump": "zero"})


def codes(study):
    return {one.code for one in findings(study)}


def timed(study):
    judgements = [*study.answers_to("control"), *study.every(Concordance)]
    return put(study, *(one.but(time="2026-01-05T10:00:00+00:00") for one in judgements))


def test_a_later_cut_of_the_trial_does_not_pass_for_the_one_that_was_judged():
    study, (times, events) = timed(two_arms()), TRIALS["control"].values()

    def cut(study, events):
        other = arm("Treated", *(column[1:] for column in TRIALS["treated"].values()))
        return study.after(add_trial(study, study.questions[0], arm("Control", times, events), [other]))

    later = cut(study, [1] * len(events))
    assert "earlier_trial" in codes(later) - codes(study)
    assert f"saw had {len(times)} patients and {sum(events)} deaths" in text(sections(later)[CONTROL])
    assert len(next(iter(later.every(Concordance))).seen) == 2
    assert not cut(later, events).answers_to("control")[0].seen
    assert "earlier_trial" not in codes(study.after(choose_window(study, study.questions[0], 12)))


def test_showing_the_trial_after_a_blind_answer_is_on_record():
    study = timed(two_arms(seen=False))
    question = study.questions[0]
    shown = study.after(change_question(study, question, trial=question.trial.but(results_seen=True)))
    assert "earlier_trial" in codes(shown)
    assert "They were shown no curve of the trial." in text(sections(shown)[CONTROL])


@pytest.mark.parametrize(("highest", "flagged"), [(10, True), (500, False)])
def test_plausible_limits_are_those_of_the_rest_beside_a_lump(highest, flagged):
    rest = QuantilesOfCount(
        probabilities=QUARTILES, values=(2, 4, 9), plausible_lower=1, plausible_upper=highest
    )
    study = panel_on(OR_NONE, LumpAndRest(lump_chance=0.9, rest=rest))
    assert ("beyond_plausible" in codes(study)) is flagged
    assert ("the plausible limit of" in text(sections(study)["Cases"])) is flagged


def test_chips_on_counts_are_labelled_by_their_counts(monkeypatch):
    drawn = []
    monkeypatch.setattr(miniatures, "TileFigure", lambda caption, tiles, columns: drawn.extend(tiles))
    rest = ChipsOnCounts(edges=(0.5, 1.5, 2.5, 3.5), chips=(5, 3, 1))
    study = panel_on(OR_NONE, LumpAndRest(lump_chance=0.3, rest=rest))
    (plots,) = miniatures.chips(study, OR_NONE, study.answers_to("q"), "")
    assert isinstance(plots, Plots) and list(plots.make())
    places, labels = zip(*sorted(drawn[0][1]), strict=True)
    assert (places, labels) == (pytest.approx([1 / 6, 1 / 2, 5 / 6]), ("1", "2", "3"))


def test_a_regression_is_stated_case_by_case():
    study = panel_on(DOSE, DOSE_ANSWER, given(DOSE, (10, 20, 30)))
    stated = [list(row.values()) for row in rows(sections(study)["Response"], "As stated")]
    assert stated == [
        ["Dose 10 mg", "Expert Alder", "5", "10", "19", ""],
        ["Dose 10 mg", "Expert Birch", "10", "20", "30", ""],
        ["Dose 100 mg", "Expert Alder", "30", "45", "60", "60, supposing 30 for Dose 10 mg"],
        ["Dose 100 mg", "Expert Birch", "?", "?", "?", ""],
    ]


def test_a_large_count_keeps_its_digits_and_its_mean_does_not():
    assert computed_value(COUNT, 123456.0) == "123\u202f456"
    assert computed_value(COUNT, 123456.7) == "123\u202f500"


def test_a_refused_pool_says_where_the_lump_is():
    ratio = el.with_lump(el.LogNormal(0, 1), 0.3, at=1)
    with pytest.raises(el.Refusal, match="a lump at 1"):
        el.pool([ratio, ratio], method="log")


@pytest.mark.parametrize(
    ("question", "cause"),
    [(regression("any"), "Add a predictor"), (Question(id="q", name="Outcome", kind="survival"), "Alive at")],
)
def test_an_unfinished_question_is_not_sent(question, cause):
    with pytest.raises(InputError, match=f"“Outcome” is unfinished.*{cause}"):
        addressees(panel_on(question), 1)
