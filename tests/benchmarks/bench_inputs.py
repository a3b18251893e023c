"""Ranking inputs as they grow in number."""

from functools import partial

from elicitor_gui.study.decide.inputs import rank_inputs, value_of_learning
from elicitor_gui.study.records.question import Question
from tests.benchmarks.timing import Ratio, afresh, medians
from tests.joint_studies import put, with_formula
from tests.studies import generated_study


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
        few, many = medians(*(partial(afresh, work, study) for study in studies), repeats=3)
        yield Ratio(
            f"{name}: ten times the inputs",
            many / few,
            at_most=12,
            detail=f"{many:.2f} s against {few:.2f} s",
        )
