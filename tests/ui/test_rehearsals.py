"""The practice questions that come with the kinds of question in a study."""

import pytest

from elicitor_gui.exchange.page.practice import practice_question
from elicitor_gui.store.log import read_study
from elicitor_gui.study.methods import form_method
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.practice import completed, progress_table, titles
from elicitor_gui.study.training.rehearsals import REHEARSALS
from tests.studies import experts
from tests.ui.user_actions import click, settle, visible_text

ASKED = {
    "survival": ({"kind": "survival", "settings": {"target_time": 60}}, (2, 45, 18, 12, 25)),
    "regression": ({"kind": "regression"}, None),
    "heterogeneity": ({"kind": "heterogeneity"}, (1.1, 9, 2.5, 1.8, 4)),
    "lump": ({"lower": 0, "settings": {"lump": "zero"}}, (0.4, 0.5, 60, 6, 3, 12)),
    "count": ({"kind": "count"}, None),
    "centre_and_range": ({"method": "centre_and_range"}, None),
    "three_point": ({"method": "three_point"}, None),
    "order": ({}, (2, 45, 18, 12, 25)),
}


def study_for(name):
    people, names = experts(2)
    order = [Question(id="b", name="B", position=1), Order(questions=("a", "b"))] * (name == "order")
    return Study.of([Question.make(id="a", name="A", **ASKED[name][0]), *order, *people], names)


def answer(editor, values):
    question = editor.held()[0].question
    way = form_method(question)
    editor.commit(way.from_values(question, values or way.example.values(question)))


@pytest.mark.parametrize("name", REHEARSALS)
def test_each_is_answered_in_the_real_editor_and_only_its_date_is_kept(opened, tmp_path, name):
    view = opened(study_for(name), "Train").turn_to("Exercises")
    assert set(titles(view.session.study)) & set(REHEARSALS) == {name}
    view.turn_to(name)
    settle()
    answer(view.page.editor, ASKED[name][1])
    click(view.page.editor.footer.accept)
    assert "1 of 12 exercises done" in visible_text(view)
    stored = read_study(tmp_path / "study.elicit")
    assert list(completed(stored, "e0")) == [REHEARSALS[name].title] and stored.answers == []
    assert sorted(row[-1] == "–" for row in progress_table(stored)[1:]) == [False, True]


def test_the_order_is_practised_with_its_warning(opened):
    view = opened(study_for("order"), "Train").turn_to("Exercises")
    view.turn_to("order")
    settle()
    answer(view.page.editor, (40, 95, 70, 60, 80))
    assert "Kept until February" in view.page.editor.warnings.text()


@pytest.mark.parametrize("name", sorted(set(REHEARSALS) - {"order"}))
def test_a_page_practises_the_controls_of_its_first_question(name):
    study = study_for(name)
    real, made_up = study.questions[0], practice_question(study, study.questions[0])
    assert (made_up.kind, form_method(made_up)) == (real.kind, form_method(real))
