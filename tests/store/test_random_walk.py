"""Edits, undo, redo, merge and reopen in a seeded random order, against plain dicts and two lists."""

import copy
import random

import pytest

from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing, roster
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.methods.probability import EventProbability
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from tests.studies import answer


def seen(study):
    """Question names in order, experts' names in order, and each pair's probability."""
    names = {one.id: one.name for one in study.questions} | {
        one.id: study.real_name(one) for one in study.experts
    }
    answers = {(names[one.question], names[one.expert]): one.response.probability for one in study.answers}
    assert len(answers) == sum(isinstance(record, Answer) for record in study.records())
    return [names[one.id] for one in study.questions], [names[one.id] for one in study.experts], answers


def add_question(study, model, chance, fresh):
    model[0].append(fresh)
    return editing.add_question(study, Question(name=fresh, kind="event"))


def add_expert(study, model, chance, fresh):
    model[1].append(fresh)
    return roster.add_expert(study, fresh)


def respond(study, model, chance, fresh):
    q, e, p = chance.randrange(len(model[0])), chance.randrange(len(model[1])), chance.random()
    model[2][model[0][q], model[1][e]] = p
    question, expert = study.questions[q], study.experts[e]
    earlier = study.answer(question.id, expert.id, 1) or Answer.blank(question, expert.id)
    return QuestionTopic(study, question).edit(
        "Answer", answering.respond(earlier, question, EventProbability(probability=p))
    )


def remove(study, model, chance, fresh):
    side = chance.randrange(2)
    at = chance.randrange(len(model[side]))
    name = model[side].pop(at)
    for pair in [pair for pair in model[2] if name in pair]:
        del model[2][pair]
    return editing.remove(study, (study.questions, study.experts)[side][at])


def move(study, model, chance, fresh):
    start, end = chance.sample(range(len(model[0])), 2)
    model[0].insert(end, model[0].pop(start))
    return editing.move(study, study.questions, study.questions[start], end)


def bring_in(study, model, chance, fresh):
    name, p = chance.choice(model[1]), chance.random()
    model[0].append(fresh)
    model[2][fresh, name] = p
    question, expert = Question(name=fresh, kind="event"), Expert(code="Incoming", name_id=fresh)
    incoming = Study.of([question, expert, answer(question, expert.id, p)], {fresh: name})
    return merge(study, {"file": incoming}).edit


@pytest.mark.parametrize("seed", range(3))
def test_the_project_follows_a_simple_model(tmp_path, seed):
    chance, project = random.Random(seed), ProjectFile.create(tmp_path / "walk.elicit")
    model, past, future = ([], [], {}), [], []
    edits = [add_question, add_expert, respond, respond, respond, remove, move, bring_in]
    for step in range(200):
        action = chance.choice([*edits, "undo", "undo", "undo", "redo", "redo", "reopen"])
        if action == "reopen":
            project = ProjectFile.open(project.path)
        elif action in ("undo", "redo"):
            getattr(project, action)()
            source, target = (past, future) if action == "undo" else (future, past)
            if source:
                target.append(model)
                model = source.pop()
        else:
            action = add_question if len(model[0]) < 2 else add_expert if not model[1] else action
            past, future, model = [*past, model], [], copy.deepcopy(model)
            project.apply(action(project.study, model, chance, f"Name {step}"))
        assert seen(project.study) == model, (step, action)
        assert (len(project.done), len(project.undone)) == (len(past), len(future))
