"""A judgement keeps the wording and evidence that its expert saw."""

import pytest

import elicitor_gui as el
from elicitor_gui.exchange.reading import read
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing
from elicitor_gui.study.checking import findings
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.pooling import consensus
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.rewording import settle_meaning
from elicitor_gui.study.structure.dependence import PairTopic
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.answer_files import questionnaire
from tests.exchange.samples import study_of
from tests.forms import filled
from tests.studies import answer, experts

OLD, NEW = "Partial response by 6 months?", "Complete response by 12 months?"
RATE = Question(id="rate", name="Rate", wording=OLD, evidence="A pilot saw 9 of 24.", lower=0)
COST = Question(id="cost", position=1, name="Cost", lower=0)


@pytest.fixture
def project(tmp_path):
    """Alder is silent, Birch has accepted, Cedar has declined, and the consensus is signed and chosen."""
    people, names = experts(3)
    said = [answering.accept(answer(RATE, one, (20, 30, 40)), RATE) for one in ("e1", GROUP)]
    study = Study.of([RATE, COST, *people, *said, answering.decline(Answer.blank(RATE, "e2"))], names)
    project = ProjectFile.create(tmp_path / "study.elicit", study)
    pair = PairTopic(project.study, RATE, COST)
    project.apply(pair.edit("Answer", answering.revise(pair.blank("e1", 1), stated=0.7)))
    project.apply(consensus.sign(project.study, RATE, ["e0", "e1", "e2"], True))
    project.apply(choose(project.study, RATE, Recipe(source="consensus")))
    return project


def change(project, **fields):
    project.apply(editing.change_question(project.study, project.study.questions[0], **fields))


def settle(project, changed):
    project.apply(settle_meaning(project.study, project.study.questions[0], changed))


def standing(study):
    rate, cost = study.questions
    answers = [QuestionTopic(study, rate).status_of(one, 1) for one in ("e1", "e2")]
    held = study_prior(study, rate)
    pair = PairTopic(study, rate, cost).status_of("e1", 1)
    return *answers, pair, consensus.tally(study, rate), bool(held and held.chosen)


STANDS = Status.ACCEPTED, Status.DECLINED, Status.ANSWERED, "Signed off by 3 of 3.", True
LAPSED = Status.REVIEW, Status.REVIEW, Status.REVIEW, "Signed off by 0 of 3.", False


@pytest.mark.parametrize(
    ("changed", "expected", "told"),
    [(True, LAPSED, "meaning has since changed"), (False, STANDS, "recorded as unchanged")],
)
def test_nothing_stands_under_new_words_unless_they_mean_the_same(
    qapp, project, tmp_path, changed, expected, told
):
    assert standing(project.study) == STANDS
    for typed in (NEW[:8], NEW):
        change(project, wording=typed)
    assert standing(project.study) == LAPSED
    settle(project, changed)
    study = ProjectFile.open(project.path).study
    assert standing(study) == expected and study.questions[0].former_meaning is None
    report = el.write_report(study, tmp_path / "report.html").read_text(encoding="utf-8")
    section = report.partition("As the experts saw it")[2].partition("Appendix")[0]
    assert NEW in report and OLD in section and told in section
    assert "put to Consensus, Expert Birch and Expert Cedar" in section


def test_a_later_typo_does_not_revive_answers_to_the_earlier_meaning(project):
    change(project, wording=NEW)
    settle(project, True)
    rate = project.study.questions[0]
    project.apply(project.study.edit("Answer", [answer(rate, "e0", (5, 10, 20), time="2026-01-01")]))
    change(project, wording=NEW.replace("12", "twelve"))
    settle(project, False)
    topic = QuestionTopic(project.study, project.study.questions[0])
    assert [topic.status_of(one, 1) for one in ("e0", "e1")] == [Status.ANSWERED, Status.REVIEW]
    assert [topic.get(one, 1).seen[0].wording for one in ("e0", "e1")] == [NEW, OLD]


def test_confirming_for_an_expert_keeps_what_they_saw_and_not_their_approval(project):
    change(project, wording=NEW)
    settle(project, True)
    project.apply(editing.confirm_answers(project.study, project.study.questions[0]))
    held = project.study.answer("rate", "e1", 1)
    assert standing(project.study)[0] is Status.ANSWERED and held.seen[0].wording == OLD and held.withdrawn


def test_answering_again_keeps_the_old_wording_with_the_old_answer(project):
    change(project, wording=NEW)
    rate = project.study.questions[0]
    again = answering.respond(
        project.study.answer("rate", "e1", 1), rate, answer(rate, "e1", (1, 2, 3)).response
    )
    assert (again.seen, again.attempts[0].seen[0].wording) == ((), OLD)


def test_new_evidence_asks_nothing_but_the_old_is_kept_until_it_returns(project):
    change(project, evidence="A trial saw 90 of 200.", wording=OLD.upper())
    assert standing(project.study) == STANDS
    assert project.study.answer("rate", "e1", 1).seen[0].evidence == RATE.evidence
    change(project, evidence=RATE.evidence, wording=OLD)
    assert project.study.answer("rate", "e1", 1).seen == ()


def test_wording_typed_in_for_imported_answers_is_no_rewording():
    study = study_of("expert,question,25%,50%,75%\nA,Rate,1,2,3")
    edit = editing.change_question(study, study.questions[0], wording=OLD, evidence="A pilot.")
    assert [change.record.table for change in edit.changes] == ["questions"] and not edit.changes[
        0
    ].after.meaning


@pytest.fixture(params=["answer file", "form"])
def sent(request, project, tmp_path):
    """What Alder sends back, having been asked before any change."""
    if request.param == "form":
        return read([filled(project.study, None, None, 8, 7, 9)], into=project.study).studies
    write_answer_file(tmp_path / "a.elicit", questionnaire(project.study, project.study.roster[0], 1))
    file = ProjectFile.open(tmp_path / "a.elicit")
    file.apply(file.study.edit("Answer", [answer(RATE, "e0", (7, 8, 9), time="2026-01-01")]))
    return {"a.elicit": file.study}


@pytest.mark.parametrize("changed", [None, False, True])
def test_a_returned_answer_keeps_what_was_sent(project, sent, changed):
    if changed is not None:
        change(project, wording=NEW, evidence="A trial saw 90 of 200.")
        settle(project, changed)
    assert len(merge(project.study, sent).conflicts) == bool(changed)
    project.apply(merge(project.study, sent, prefer="ours").edit)
    rate, held = project.study.questions[0], project.study.answer("rate", "e0", 1)
    assert QuestionTopic(project.study, rate).status(held) is (Status.REVIEW if changed else Status.ANSWERED)
    assert [(one.wording, one.evidence) for one in held.seen] == [(OLD, RATE.evidence)] * (
        changed is not None
    )
    assert not merge(project.study, sent, prefer="ours").edit.changes


@pytest.mark.parametrize(("side", "wording", "review"), [("ours", OLD, "e0"), ("theirs", NEW, "e1")])
def test_of_two_wordings_in_two_files_the_losers_answers_need_review(project, side, wording, review):
    table = study_of(f"expert,question,wording,25%,50%,75%\nPanellist 1,Rate,{NEW},1,2,3")
    study = merge(project.study, {"table": table}, prefer=side).result
    topic = QuestionTopic(study, study.questions[0])
    assert topic.wording == wording and topic.get(review, 1).seen[0].wording != wording
    assert [one for one in ("e0", "e1") if topic.status_of(one, 1) is Status.REVIEW] == [review]


def test_a_table_without_wording_answers_the_question_as_it_stands(project):
    change(project, wording=NEW)
    settle(project, True)
    merged = merge(project.study, {"table": study_of("expert,question,25%,50%,75%\nPanellist 1,Rate,1,2,3")})
    assert not merged.conflicts
    assert QuestionTopic(merged.result, merged.result.questions[0]).status_of("e0", 1) is Status.ANSWERED


def test_a_rewording_that_nobody_was_asked_about_goes_to_a_person(tmp_path):
    people, names = experts(1)
    project = ProjectFile.create(tmp_path / "study.elicit", Study.of([RATE, *people], names))
    form = read([filled(project.study, None, None, 8, 7, 9)]).studies
    change(project, wording=NEW)
    assert project.study.questions[0].former_meaning is None
    assert [one.title for one in merge(project.study, form).unsettled] == ["“Rate” is different in the file"]


def test_a_rewording_made_in_format_1_is_found_in_the_history(qapp, project, tmp_path):
    project.apply(project.study.edit("Edit question", [RATE.but(wording=NEW)]))
    project.apply(project.study.edit("Answer", [answer(RATE, "e0", (5, 10, 20), time="2026-01-01")]))
    assert [one.experts for one in findings(project.study) if one.code == "earlier_wording"] == [("e1",)]
    report = el.write_report(project.study, tmp_path / "report.html").read_text(encoding="utf-8")
    section = report.partition("As the experts saw it")[2].partition("Appendix")[0]
    assert (
        OLD in section
        and "Expert Birch and Expert Cedar. Whether it meant the same is not on record" in section
    )
