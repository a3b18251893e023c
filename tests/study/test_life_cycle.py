"""Answers, concordances and verdicts go through rounds, locks, files and Results alike."""

import pytest

import elicitor_gui as el
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.writing import xlsx_bytes
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.editing import remove
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.listing import Listing, Query, outcome, search
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.pooling.combining import beliefs_of
from elicitor_gui.study.pooling.expert_priors import expert_priors, set_weights
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.rules import checked
from elicitor_gui.study.structure.dependence import PairTopic, concordances
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.agenda import agenda, stopped_at
from elicitor_gui.study.workshop.answer_files import questionnaire
from elicitor_gui.study.workshop.progress_grid import ProgressGrid
from tests.forms import form_rows
from tests.joint_studies import joint_study, normal, put
from tests.planted import erased
from tests.studies import answer

STUDY = joint_study()
A, B, C, NET = (STUDY.get(Question, id) for id in ("a", "b", "c", "net"))
each_sort = pytest.mark.parametrize("id", ["a", "a/b", "net"], ids=["answer", "concordance", "verdict"])


def topic(study, id):
    return next(one for one in agenda(study) if one.id == id)


def changed(study, id, change, round=1, expert="e0"):
    held = topic(study, id)
    return checked(study, held.edit("Change", change(held.held(expert, round))))


def accepted(study, id, round=1):
    return changed(study, id, topic(study, id).accepted, round)


def next_round(study):
    return checked(study, rounds.open_next(study))


def sd(study, expert, round):
    return el.derived_prior(study, NET, expert, round).prior.std()


@each_sort
def test_a_locked_round_refuses_a_change_but_not_the_group_or_a_rationale(id):
    study = accepted(STUDY, id)
    study = checked(study, rounds.lock(study, 1))
    with pytest.raises(InputError, match="Round 1 is locked"):
        changed(study, id, answering.decline)
    study = changed(study, id, lambda one: answering.explain(one, "Same cause"))
    assert topic(study, id).standing("e0").rationale == "Same cause"
    assert topic(changed(study, id, answering.decline, expert=GROUP), id).standing(GROUP).declined


@each_sort
def test_an_earlier_round_stands_until_the_expert_finishes_or_declines(id):
    study = next_round(accepted(STUDY, id))
    first = topic(study, id).standing("e0")
    begun = changed(study, id, lambda one: answering.explain(one, "Thinking"), round=2)
    assert (first.round, topic(begun, id).standing("e0")) == (1, first)
    kept = topic(changed(study, id, lambda one: answering.keep(first, one), round=2), id)
    assert (kept.standing("e0").round, kept.status_of("e0", 2)) == (2, Status.ACCEPTED)
    declined = topic(changed(study, id, answering.decline, round=2), id)
    assert (declined.counting(), declined.counting(1)) == ([], [first])


@each_sort
def test_an_answer_file_carries_it_out_and_back(id, tmp_path):
    study = next_round(accepted(STUDY, id))
    write_answer_file(tmp_path / "e0.elicit", questionnaire(study, study.experts[0], 2))
    file = ProjectFile.open(tmp_path / "e0.elicit")
    asked = topic(file.study, id)
    file.apply(
        asked.edit(
            "Keep", answering.keep(asked.standing("e0"), answering.explain(asked.held("e0", 2), "Yes"))
        )
    )
    merged = merge(study, {"file": file.study})
    back = topic(checked(study, merged.edit), id)
    assert (merged.conflicts, back.status_of("e0", 2), back.get("e0", 2).rationale) == (
        (),
        Status.ACCEPTED,
        "Yes",
    )
    assert not merge(back.study, {"file": file.study}).edit.changes
    (late,) = merge(checked(study, rounds.lock(study, 2)), {"file": file.study}).unsettled
    assert late.title == "Round 2 is locked, and the file has 1 new answer for it"


def test_a_form_asks_a_pair_and_leaves_out_what_is_derived(tmp_path):
    study = next_round(STUDY)
    rows = form_rows(study)
    text = " ".join(str(cell) for row in rows for cell in row[1:])
    assert "Do “Inflow” and “Outflow rate” move together?" in text and "Net flow" not in text
    assert "Your answer in round 1: 66.7% that both are on the same side" in text
    (cell,) = [row for row in rows if row[0] == "value stated"]

    def sent(number):
        cell[2] = number
        (tmp_path / "form.xlsx").write_bytes(xlsx_bytes({"Answers": rows}))
        return el.load(tmp_path / "form.xlsx")

    merged = merge(study, {"form": sent(80)})
    assert (merged.conflicts, merged.outcome) == ((), "Added 1 concordance.")
    assert [concordances(beliefs_of(merged.result, "e0", at))["a", "b"] for at in (1, 2)] == [2 / 3, 0.8]
    with pytest.raises(InputError, match="at most 99%"):
        sent(100)


@each_sort
def test_another_expert_is_asked_it_and_shown_nothing_of_it(id):
    study = changed(accepted(STUDY, id), id, lambda one: answering.explain(one, "A secret"))
    view = questionnaire(study, study.experts[1], 1)
    assert topic(view, id).judgements() == []
    assert "secret" not in repr(list(view.records()))
    assert topic(erased(study, "e0"), "a").judgements() == []


@each_sort
def test_it_has_progress_and_a_row_in_results(id):
    study, grid = accepted(STUDY, id), ProgressGrid()
    grid.follow(study, 1)
    row = [one.id for one in grid.topics].index(id)
    assert [grid.mark(row, column) for column in (0, 1)] == [Status.ACCEPTED, Status.NOT_ASKED]
    (entry,) = search(study, Query(state="accepted"))
    assert (entry.topic.id, Listing(study)[Listing(study).row_of(entry)].judgement) == (id, entry.judgement)
    assert outcome(entry).prior.mean() == pytest.approx({"a": 100, "a/b": 2 / 3, "net": 40}[id], rel=0.01)


@pytest.mark.parametrize("expert", ["e0", None])
def test_a_new_concordance_or_answer_leaves_a_locked_round_where_it_was(expert):
    # Concordances of 2/3 and 1/6 are correlations of 1/2 and -√3/2.
    study = changed(next_round(STUDY), "a/b", lambda one: answering.revise(one, stated=1 / 6), round=2)
    assert [sd(study, expert, 1), sd(study, expert, 2)] == pytest.approx(
        [75**0.5, (125 + 50 * 3**0.5) ** 0.5], 0.02
    )
    study = put(study, answer(A, "e0", normal(100, 30), round=2))
    assert sd(study, expert, 1) == pytest.approx(75**0.5, 0.02)


def test_priors_and_weights_chosen_in_a_later_round_leave_the_earlier_one_too():
    def means(study):
        return [beliefs_of(study, round=at).prior(question).mean() for question in (A, B) for at in (1, 2)]

    study = put(STUDY, answer(A, "e1", normal(120, 10)), answer(B, "e1", normal(80, 5)))
    study = next_round(checked(study, choose(study, A, Recipe(source="expert", expert="e0"))))
    assert means(study) == pytest.approx([100, 100, 70, 70])
    study = checked(study, choose(study, A, Recipe(source="linear")))
    study = checked(study, set_weights(study, B, {"e0": 3, "e1": 1}))
    assert means(study) == pytest.approx([100, 110, 70, 65])


@pytest.mark.parametrize(("id", "reworded"), [("a", A), ("a/b", B), ("net", NET)])
def test_a_question_that_was_reworded_while_the_file_was_out_goes_to_a_person(id, reworded):
    study = next_round(accepted(STUDY, id))
    file = Study().after(Study().edit("Make", questionnaire(study, study.experts[0], 2).records()))
    file = changed(file, id, lambda one: answering.keep(topic(file, id).standing("e0"), one), round=2)
    study = put(study, reworded.but(wording="In winter?"))
    (conflict,) = merge(study, {"file": file}).unsettled
    assert conflict.title == f"“{reworded.name}” is different in the file"
    assert topic(merge(study, {"file": file}, {conflict.key: "skip"}).result, id).get("e0", 2) is None


def test_a_derived_question_that_is_brought_back_has_its_formula():
    file = accepted(
        Study().after(Study().edit("Make", questionnaire(STUDY, STUDY.experts[0], 1).records())), "net"
    )
    merged = merge(checked(STUDY, remove(STUDY, NET)), {"file": file}, prefer="theirs").result
    assert topic(merged, "net").status_of("e0", 1) is Status.ACCEPTED


def test_a_verdict_is_not_relabelled_with_its_question():
    verdict = topic(put(accepted(STUDY, "net"), NET.but(unit="l/s")), "net")
    assert verdict.status_of("e0", 1) is Status.REVIEW
    assert verdict.said(verdict.get("e0", 1)).startswith("About 40 m³/s")


def test_nothing_rests_on_a_declined_answer():
    study = changed(STUDY, "b", answering.decline)
    assert concordances(beliefs_of(study)) == concordances(beliefs_of(study, "e0")) == {}
    with pytest.raises(InputError, match="“Outflow rate” was declined"):
        el.derived_prior(study, NET, "e0")


def test_a_consensus_on_dependence_gives_way_to_newer_answers():
    study = next_round(put(STUDY, Concordance(first="a", second="b", expert=GROUP, stated=0.2)))
    assert concordances(beliefs_of(study)) == {("a", "b"): 0.2}
    study = changed(study, "a/b", lambda one: answering.revise(one, stated=0.9), round=2)
    assert [concordances(beliefs_of(study, round=at))["a", "b"] for at in (1, 2)] == [0.2, 0.9]


def test_a_verdict_lapses_in_the_round_in_which_its_inputs_change():
    study = put(next_round(accepted(STUDY, "net")), answer(A, "e0", normal(101, 10), round=2))
    assert [bool(topic(study, "net").standing("e0", at)) for at in (1, 2)] == [True, False]


def test_an_expert_who_declines_a_derived_result_is_not_shown_as_holding_it():
    assert [one.expert for one in expert_priors(STUDY, NET)] == ["e0"]
    assert expert_priors(changed(STUDY, "net", answering.decline), NET) == []


def test_pairs_come_after_the_questions_and_before_what_is_derived():
    study = checked(STUDY, PairTopic(STUDY, C, B).ask_everyone(True))
    assert [one.id for one in agenda(study)][-5:] == ["large", "a/b", "b/c", "net", "mix"]
    assert stopped_at(study, "e0", 1).id == "b/c"
    assert len(agenda(checked(study, topic(study, "b/c").ask_everyone(False)))) == len(agenda(STUDY))


def test_two_versions_of_a_concordance_go_to_a_person_and_are_never_mixed():
    ours = accepted(STUDY, "a/b")
    theirs = changed(STUDY, "a/b", lambda one: answering.revise(one, stated=0.9))
    (conflict,) = merge(Study.of(ours.records()), {"file": Study.of(theirs.records())}).unsettled
    assert "66.7%" in conflict.options["ours"] and "90%" in conflict.options["theirs"]
    taken = topic(merge(ours, {"file": Study.of(theirs.records())}, prefer="theirs").result, "a/b").get(
        "e0", 1
    )
    assert (taken.stated, taken.accepted) == (0.9, None)
