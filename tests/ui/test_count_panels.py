"""Counts and lumps, answered through the window as an expert would."""

import pytest
from PySide6.QtCore import Qt

import elicitor_gui as el
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.kinds.lump import otherwise
from elicitor_gui.study.methods import METHODS, form_method
from elicitor_gui.study.methods.count_quantiles import QuantilesOfCount
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.elicit.editors.answer import AnswerEditor
from tests.asked import example_question
from tests.ui import test_method_panels
from tests.ui.test_method_panels import keys, place, slide
from tests.ui.user_actions import choose, click, settle, type_in

interview = test_method_panels.interview
COUNT = Question(id="q", name="Outbreaks", kind="count", upper=10)
EFFECT = Question(id="q", name="Effect", lower=-10, upper=10, settings={"lump": "no_effect"})


def test_markers_snap_and_tie_and_can_be_pulled_apart(interview):
    it = interview(COUNT, "count_quantiles")
    line = it.panel.markers
    place(line, 0.2, 8.3, 1.8, 2, 2)
    assert (it.response.plausible, it.response.values) == ((0, 8), (2, 2, 2))
    slide(line, 2, 4.2)
    slide(line, 2, -0.4)
    assert it.response.values == (0, 2, 4)
    keys(line.handles[2], Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Right)
    assert it.response.values == (0, 4, 4)
    type_in(it.panel.fields[2], "2.5")
    assert "2.5 is not" in it.panel.fields[2].problem and it.response.values == (0, 4, 4)
    type_in(it.panel.fields[2], "2")
    choose(it.editor.details.family, "binomial")
    assert it.accept().family == "binomial"


def test_an_expert_whose_numbers_are_all_zero_can_finish(interview):
    it = interview(
        COUNT, "count_quantiles", QuantilesOfCount(probabilities=(0.25, 0.5, 0.75), values=(0, 0, 0))
    )
    assert (
        "How likely is exactly that count?" in it.panel.prompt.text()
        and not it.panel.on_limits["on_upper"].isVisible()
    )
    type_in(it.panel.on_limits["on_lower"], "90%")
    assert it.accept().pdf(0) == pytest.approx(0.9, abs=1e-4)


def test_chips_are_laid_out_on_counts_and_extended(interview):
    it = interview(COUNT.but(upper=None), "count_chips")
    type_in(it.panel.low, "1")
    type_in(it.panel.high, "3")
    for button in (it.panel.lower_bin, it.panel.higher_bin):
        click(button)
    assert not it.panel.lower_bin.isEnabled()
    click(it.panel.grid, it.panel.grid.point_at(4, 3))
    assert it.panel.grid.accessibleDescription() == "4: 3"
    assert it.accept().pdf(4) == 1


def test_an_expert_adds_the_chance_of_one_count(interview):
    it = interview(COUNT, "count_chances")
    type_in(it.panel.low, "0")
    type_in(it.panel.high, "0")
    click(it.panel.add)
    it.type(probability="40%")
    assert it.accept().pdf(0) == pytest.approx(0.4, abs=1e-4)


@pytest.mark.parametrize("name", [name for name, way in METHODS.items() if way.gives in ("value", "count")])
def test_every_panel_shows_its_own_part_of_an_answer_with_a_lump(interview, name):
    question = example_question(name).but(settings={"lump": "zero"})
    values = METHODS[name].example.values(question)
    if name in ("count_chips", "count_chances"):  # Neither chips on 0 nor "at least 1" is asked.
        values = values[1:]
    response = form_method(question).from_values(question, [0.25, *values])
    it = interview(question, name, response)
    assert it.panel.isVisible() and it.panel.response == response.rest
    assert it.panel.asked.prior.chance_of(0) == 0 and it.accept().chance_of(0) == pytest.approx(0.25)


def test_the_lump_is_asked_first_and_outlives_a_change_of_method(interview):
    it = interview(EFFECT, "quantiles")
    lump = it.editor.lump
    assert "chance of no effect" in lump.prompt.text() and not it.panel.isVisible()
    place(lump.sliders["lump_chance"], 0.3)
    assert lump.suppose.text() == "Suppose there is some effect." and it.panel.isVisible()
    place(it.panel.markers, -6, 8, 1, -1, 3)
    assert it.panel.asked.prior.cdf(3) == pytest.approx(0.75, abs=0.02)
    assert it.accept().cdf(3) == pytest.approx(0.3 + 0.7 * 0.75, abs=0.02)
    choose(it.editor.method_choice, "four_point")
    type_in(it.editor.panel.fields["lowest"], "-2")
    assert (it.response.lump_chance, it.response.rest.lowest, len(it.answer.attempts)) == (0.3, -2, 1)
    type_in(lump.fields["lump_chance"], "100%")
    assert not it.editor.panel.isVisible() and it.accept().support() == (0, 0)


@pytest.mark.parametrize("question", [EFFECT, COUNT.but(settings={"lump": "zero"})])
def test_the_consensus_is_asked_beside_a_pool_that_also_supposes_some(interview, qtbot, question):
    way = form_method(question)
    first, second = (way.from_values(question, [z, 1, 9, x, x - 1, x + 1]) for z, x in ((0.5, 3), (0.75, 6)))
    editor = AnswerEditor(interview(question, "", first).editor.session)
    qtbot.addWidget(editor)
    editor.show()
    pool = el.pool([first.prior(question), second.prior(question)])
    editor.turn_to(QuestionTopic(editor.session.study, question), GROUP, 1, {"Pool": pool})
    settle()
    type_in(editor.lump.fields["lump_chance"], "60%")
    parts = (one.rest.prior(otherwise(question)).cdf(4) for one in (first, second))
    assert editor.panel.asked.overlays["Pool"].cdf(4) == pytest.approx((2 * next(parts) + next(parts)) / 3)
    assert editor.session.study.answer("q", GROUP, 1).response.lump_chance == 0.6
