"""One drag step on a regression's curve, against a bare repaint."""

from functools import lru_cache

from elicitor_gui.stats.regression import judging
from tests.benchmarks.timing import Ratio
from tests.benchmarks.window import drag_against_repaint, window_on
from tests.regressions import (
    AGE,
    DOSE,
    DOSE_ANSWER,
    KNOTS,
    PRESSURE,
    PRESSURE_ANSWER,
    SITE,
    given,
    panel_on,
    regression,
)
from tests.ui.user_actions import settle

LARGEST = regression(
    "positive",
    {**KNOTS, "knots": range(0, 90, 10)},
    SITE,
    AGE,
    interactions=[("Site", "Dose"), ("Site", "Age")],
    extra_cases=[[("Dose", 15)], [("Age", 55)]],
)
LARGEST_ANSWER = given(LARGEST, *((n + 10, n + 20, n + 35) for n in range(32)), gaps=(1.2, 1.5, 2))
# The step, the line that is dragged, and the values at each end of the drag.
DRAGS = {
    "a dose-response": (DOSE, DOSE_ANSWER, 1, "markers", 60, 75),
    "a conditional middle value": (DOSE, DOSE_ANSWER, 2, "markers", 60, 45),
    "the residual spread": (PRESSURE, PRESSURE_ANSWER, 3, "gaps", 18, 25),
    "a regression with 30 coefficients": (LARGEST, LARGEST_ANSWER, 0, "markers", 35, 60),
}


def run():
    for name, (question, response, step, line, start, end) in DRAGS.items():
        with window_on(panel_on(question, response)) as (_, tab):
            tab.editor.panel.turn_to(step)
            settle()
            widget, moves = getattr(tab.editor.panel, line), []
            widget.moved.connect(lambda *_, moves=moves: moves.append(1))
            # The drag retraces its path, so only as many fits are remembered as the answer holds.
            judging._normal, whole = (
                lru_cache(len(response.values) + 2)(judging._normal.__wrapped__),
                judging._normal,
            )
            median, _, detail = drag_against_repaint(widget, widget.point_at(start), widget.point_at(end))
            judging._normal = whole
            assert len(moves) > 150, f"only {len(moves)} steps moved anything"
        yield Ratio(f"{name}: drag step / bare repaint", median, at_most=8, detail=detail)
