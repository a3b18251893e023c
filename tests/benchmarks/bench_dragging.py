"""One step of a drag (mouse event, refit of the default prior, tables, repaint) against a bare repaint."""

import random

from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from tests.benchmarks.timing import Ratio
from tests.benchmarks.window import drag_against_repaint, window_on
from tests.studies import answer, experts
from tests.ui.user_actions import settle

FIVE = (0.05, 0.25, 0.5, 0.75, 0.95)


def run():
    def shaken(*values):
        return [round(value + random.uniform(-2, 2), 1) for value in values]

    people, _ = experts(1)
    cases = [
        (Question(name="no limits", position=0), shaken(20, 34, 52), {}),
        (Question(name="a lower limit", position=1, lower=0), shaken(20, 34, 52), {}),
        (Question(name="two limits", position=2, lower=0, upper=100), shaken(20, 34, 52), {}),
        (
            Question(name="five levels", position=3, lower=0, upper=100),
            shaken(9, 20, 34, 52, 78),
            {"levels": FIVE},
        ),
    ]
    cases.append((Question(name="plausible limits", position=4, lower=0, upper=100), shaken(20, 34, 52), {}))
    event = Question(name="event", position=5, kind="event")
    answers = [answer(question, "e0", values, **options) for question, values, options in cases]
    answers[-1] = answers[-1].but(response=answers[-1].response.but(plausible_lower=5, plausible_upper=80))
    study = Study.of([*people, *(case[0] for case in cases), event, *answers, answer(event, "e0", 0.2)])
    with window_on(study) as (window, tab):
        for question, values, _ in cases:
            window.session.select(question.id)
            settle()
            markers, median = tab.editor.panel.markers, values[len(values) // 2]
            ends = markers.point_at(median), markers.point_at(median + 12)
            yield from _ratios(f"Median, {question.name}", drag_against_repaint(markers, *ends, 400))
        window.session.select(event.id)
        settle()
        line, wheel = tab.editor.panel.line.markers, tab.editor.panel.wheel
        yield from _ratios(
            "Chance on the scale", drag_against_repaint(line, line.point_at(0.2), line.point_at(0.8))
        )
        yield from _ratios(
            "Wheel", drag_against_repaint(wheel, wheel.point_at(0.2, 0.3), wheel.point_at(0.6, 0.3))
        )


def _ratios(name, measured):
    median, slowest, detail = measured
    yield Ratio(f"{name}: median step", median, at_most=6, detail=detail)
    yield Ratio(f"{name}: 99th percentile", slowest, at_most=10)
