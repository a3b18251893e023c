"""Dragging the sample size and a marker of the effect's prior, for each outcome."""

from importlib.resources import files

from PySide6.QtCore import QPointF

from elicitor_gui.loading import load
from elicitor_gui.study.decide.designs import read_design, save_design
from tests.benchmarks.timing import Ratio
from tests.benchmarks.window import drag_against_repaint, window_on
from tests.ui.user_actions import choose, settle

_DESIGNS = {
    "Normal, known sd": ("fall", {"sd": 14}),
    "Normal, uncertain sd": ("fall", {"sd": "sd"}),
    "Binary": ("or", {}),
    "Events": ("hr", {}),
    "Events from patients": ("hr", {"n": 500, "control_median": "sd", "accrual": 18, "follow_up": 12}),
}


def _wait(page):
    while page.task.busy:
        settle()


def run():
    with window_on(
        load(files("elicitor_gui.resources") / "examples" / "assurance.json"), "Assurance"
    ) as shown:
        window, page = shown
        for name, (question, options) in _DESIGNS.items():
            study = window.session.study
            window.session.apply(save_design(study, read_design(study, question, **options)))
            choose(page.editor.question, question)
            for what, markers, index in (("size", page.sizes, 0), ("marker", page.what_if.markers, 1)):
                _wait(page)
                start = markers.point_at(markers.markers[index].value)
                step, _, detail = drag_against_repaint(markers, start, start + QPointF(80, 0), repeats=100)
                yield Ratio(f"{name}, {what}: drag step / bare repaint", step, at_most=10, detail=detail)
        _wait(page)
