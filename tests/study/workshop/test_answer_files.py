import shutil
from datetime import UTC, datetime, timedelta
from itertools import count, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elicitor_gui.errors import InputError
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.round import Assignment, Receipt
from elicitor_gui.study.records.training import Practice
from elicitor_gui.study.rules import checked
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.answer_files import questionnaire
from tests.planted import NOT_FOR_ALDER, OLD_IMAGE, TRUTH, found, planted_project
from tests.studies import answer, small_study

A, B, C = (1, 2, 3), (4, 5, 6), (7, 8, 9)
_seconds = count()


def with_history(content):
    return Study().after(Study().edit("Create", content.records(), names=content.names))


def sent(study, index=0):
    return with_history(questionnaire(study, study.experts[index], study.last_round))


def say(study, stated, question=0, expert=None, **fields):
    """`stated` of None takes an answer back."""
    time = (datetime(2027, 1, 1, tzinfo=UTC) + timedelta(seconds=next(_seconds))).isoformat()
    given = answer(
        study.questions[question],
        expert or study.experts[0].id,
        stated,
        study.last_round,
        time=time,
        **fields,
    )
    return study.after(study.edit("Answer", [given]))


def take(study, *files, **options):
    merged = merge(study, {f"file {at}": file for at, file in enumerate(files)}, **options)
    assert not merged.unsettled, merged.dispute
    return checked(study, merged.edit)


def values(study, expert="e0"):
    held = study.answer("dose", expert, study.last_round)
    return held and held.response and held.response.values


@pytest.fixture
def study():
    return with_history(small_study(answered=False))


def test_the_file_holds_nothing_of_anyone_else(tmp_path):
    project = planted_project(tmp_path / "study.elicit")
    study = project.study
    secrets = [*NOT_FOR_ALDER, study.settings.pin, OLD_IMAGE.decode()]
    assert found(secrets, project.path.read_bytes()) == secrets

    file = ProjectFile.create(tmp_path / "alder.elicit", questionnaire(study, study.experts[0], 2))

    assert found(secrets, file.path.read_bytes()) == []
    reopened = read_study(file.path)
    assert len(reopened.history) == 1
    assert reopened.get(Assignment) == Assignment(expert="e0", round=2)
    assert reopened.settings.consent == "Your answers will be published."
    assert reopened.questions[0].evidence == "A trial led by [name] found little."
    assert QuestionTopic(reopened, reopened.questions[0]).standing("e0", 2, earlier=True).response.values == (
        20,
        30,
        50,
    )


def test_a_file_on_disk_comes_back_with_consent_and_training_and_changes_nothing_else(tmp_path):
    before = planted_project(tmp_path / "study.elicit").study
    file = ProjectFile.create(tmp_path / "alder.elicit", questionnaire(before, before.experts[0], 2))
    dose, expert = file.study.questions[0], file.study.experts[0]
    file.apply(file.study.edit("Agree", [expert.but(consented="2027-01-01T10:00")]))
    file.apply(file.study.edit("Practise", [Practice(expert="e0", exercise="anchoring")]))
    file.apply(file.study.edit("Answer", [answer(dose, "e0", A, round=2, time="2027-01-01T10:01")]))
    shutil.copy(file.path, tmp_path / "older.elicit")
    file.apply(file.study.edit("Answer", [answer(dose, "e0", B, round=2, time="2027-01-01T10:02")]))

    after = take(take(before, read_study(file.path)), read_study(tmp_path / "older.elicit"))

    assert values(after) == B
    assert after.experts[0] == before.experts[0].but(consented="2027-01-01T10:00")
    assert after.questions == before.questions and after.questions[0].truth == float(TRUTH)
    assert after.settings == before.settings and after.is_locked(1)
    assert {type(one) for one in after.records() if not before.current(one)} == {Answer, Practice, Receipt}


@given(st.lists(st.sampled_from([A, B, C, None]), min_size=1, max_size=5), st.booleans(), st.data())
def test_the_newest_copy_wins_in_any_order_any_number_of_times(revisions, at_once, data):
    study = with_history(small_study(answered=False))
    copies = [sent(study)]
    for stated in revisions:
        copies.append(say(copies[-1], stated))
    arrivals = data.draw(st.permutations(copies + data.draw(st.lists(st.sampled_from(copies), max_size=3))))
    for batch in [arrivals] if at_once else [[one] for one in arrivals]:
        study = take(study, *batch)
    assert values(study) == revisions[-1]
    assert not merge(study, {str(at): one for at, one in enumerate(copies)}).edit.changes


def test_many_experts_merge_in_any_order(study):
    files = [say(sent(study, index), stated) for index, stated in enumerate((A, B, C))]
    for order in permutations(files):
        assert [values(take(study, *order), f"e{index}") for index in range(3)] == [A, B, C]


def test_two_copies_that_went_their_own_ways_both_count(study):
    start = say(sent(study), A)
    for order in permutations([say(start, B), say(start, 0.3, question=1)]):
        merged = take(take(study, order[0]), order[1])
        assert (values(merged), merged.answer("flood", "e0", 1).response.probability) == (B, 0.3)


@pytest.mark.parametrize("elsewhere", ["on the laptop", "in another copy"])
def test_two_different_answers_are_left_to_the_facilitator(study, elsewhere):
    file = sent(study)
    study = say(study, A) if elsewhere == "on the laptop" else take(study, say(file, A))
    (conflict,) = merge(study, {"file": say(file, B)}).unsettled
    assert "has two answers to “Dose”" in conflict.title


def test_a_changed_question_is_left_to_the_facilitator_only_if_it_was_answered(study):
    file = sent(study)
    study = study.after(study.edit("Change", [study.questions[0].but(unit="g")]))
    assert take(study, say(file, 0.3, question=1)).questions[0].unit == "g"
    (conflict,) = merge(study, {"file": say(file, A)}).unsettled
    assert "“Dose” is different" in conflict.title


def test_a_removed_question_does_not_slip_back(study):
    file = sent(study)
    study = study.after(editing.remove(study, study.questions[0]))
    assert len(take(study, say(file, 0.3, question=1)).questions) == 1
    assert len(merge(study, {"file": say(file, A)}).unsettled) == 1


def test_answers_left_out_of_a_locked_round_can_be_taken_later(study):
    file = say(say(sent(study), A), B)
    study = take(study.after(rounds.lock(study, 1)), file, prefer="ours")
    assert values(study) is None
    assert values(take(study.after(rounds.lock(study, 1, False)), file)) == B


def test_a_file_brings_back_only_its_own_experts_answers_in_its_own_round(study):
    study = say(study, A)
    study = study.after(rounds.open_next(study))
    file = say(sent(study), B, expert="e1")
    file = file.after(file.edit("Alter", [answer(file.questions[0], "e0", C, round=1)]))
    assert not merge(study, {"file": file}).edit.changes


def test_importing_into_an_empty_project_does_not_make_it_an_answer_file(study):
    merged = take(Study(), say(sent(study), A))
    assert values(merged) == A and merged.get(Assignment) is None


def test_a_study_without_questions_has_no_questionnaire(study):
    with pytest.raises(InputError, match="no questions"):
        questionnaire(Study.of(study.experts), study.experts[0], 1)
