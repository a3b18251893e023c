"""Ranking inputs as they grow in number, and a drag step in an order of quantities."""

from functools import partial

from elicitor_gui.study.decide.inputs import rank_inputs, value_of_learning
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from tests.benchmarks.timing import Ratio, medians
from tests.benchmarks.window import drag_against_repaint, window_on
from tests.joint_studies import put, with_formula
from tests.studies import answer, experts, generated_study
from tests.ui.user_actions import settle


def _summed(count):
    study = generated_study(5, count * 5 // 4, calibration=0)
    names = [f"[{one.name}]" for one in study.questions if one.traits.one_value]
    study = put(study, Question(id="total", position=count * 2, name="Total", kind="derived"))
    return with_formula(study, " + ".join(names), "total")


def run():
    studies = [_summed(count) for count in (4, 40)]
    works = {
        "Ranking": lambda study: rank_inputs(study, "Total"),
        "The value of learning": lambda study: value_of_learning(
            study, {"Go": "Total", "Stay": "1.1 * Total - 90"}
        ),
    }
    for name, work in works.items():
        few, many = medians(*(partial(work, study) for study in studies), repeats=3)
        yield Ratio(
            f"{name}: ten times the inputs",
            many / few,
            at_most=12,
            detail=f"{many:.2f} s against {few:.2f} s",
        )

    asked = [Question(id=f"q{at}", position=at, name=f"Q{at}", lower=0, upper=100) for at in range(3)]
    given = [answer(one, "e0", [value - 22 * at for value in (62, 71, 79)]) for at, one in enumerate(asked)]
    order = Order(questions=[one.id for one in asked])
    with window_on(Study.of([*experts(1)[0], *asked, *given, order])) as (window, tab):
        window.session.select("q1")
        settle()
        markers = tab.editor.panel.markers
        step, _, detail = drag_against_repaint(markers, markers.point_at(57), markers.point_at(72))
        yield Ratio("A quantity in an order: drag step / bare repaint", step, at_most=8, detail=detail)
