"""Drag steps for shares, dependence and the training sliders, and joint draws as a study grows."""

from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.writers import Request
from elicitor_gui.study.methods.shares import ShareQuantiles
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.study import Study
from tests.benchmarks.timing import Ratio, medians
from tests.benchmarks.window import drag_against_repaint, window_on
from tests.joint_studies import joint_study, put
from tests.studies import answer, generated_study
from tests.trained import practised
from tests.ui.user_actions import settle


def _drag(name, line, start, end):
    settle()
    median, _, detail = drag_against_repaint(line, line.point_at(start), line.point_at(end), repeats=100)
    return Ratio(f"{name}: drag step / bare repaint", median, at_most=6, detail=detail)


def run():
    study = joint_study()
    five = Question(
        id="five", position=20, name="Five", kind="shares", settings={"categories": tuple("ABCDE")}
    )
    ranges = ShareQuantiles(
        values=[(0.1 + shift, 0.15 + shift, 0.22 + shift) for shift in (0.2, 0, 0.05, -0.05, -0.02)]
    )
    study = put(
        study, five, answer(five, "e0", ranges), Concordance(first="b", second="c", expert="e0", stated=0.8)
    )
    alone = study.get(Question, "large").but(id="alone", name="Alone", share_group="")
    study = put(study, alone, answer(alone, "e0", (20.01, 30.01, 40)))
    study = practised(practised(study, "base_rate"), "honesty")
    with window_on(Study.of(study.records(), study.names)) as (window, tab):
        tab.session.select("five")
        yield _drag("Ranges of five shares", tab.editor.panel.markers, 0.42, 0.6)
        tab.session.select("land")
        yield _drag("One split", tab.editor.panel.markers, 0.2, 0.4)
        steps = []
        for question in ("large", "alone"):
            tab.session.select(question)
            steps.append(_drag(question, tab.editor.panel.markers, 40, 60).value)
        yield Ratio(
            "A quantity: drag step in a group of shares / by itself", steps[0] / steps[1], at_most=1.3
        )
        tab.session.select("c")
        yield _drag("Dependence", tab.turn_to("Dependence").editor.chance.line, 0.2, 0.9)
        course = window.workspace.turn_to("Train").turn_to("Exercises")
        course.turn_to("base_rate")
        yield _drag("Base rates", course.page.picture.lines[0].line, 0.15, 0.8)
        course.turn_to("honesty")
        yield _drag("Scoring rules", course.page.picture.belief.line, 0.7, 0.2)

    small, large = (generated_study(5, questions, seed=questions) for questions in (20, 200))
    times = medians(
        *(lambda one=one: render(one, "draws", request=Request(draws=2000)) for one in (small, large)),
        repeats=3,
    )
    detail = f"{times[1]:.2f} s against {times[0]:.2f} s"
    yield Ratio("Joint draws: ten times the questions", times[1] / times[0], at_most=12, detail=detail)
