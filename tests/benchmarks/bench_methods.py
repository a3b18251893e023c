"""One drag step of each way of asking, against a bare repaint."""

from itertools import count

from elicitor_gui.study.methods import centre_and_quantile, counts, points, rate
from elicitor_gui.study.methods.centre_and_quantile import CentreAndQuantile
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from tests.asked import FINISHED, PER_CENT, SHARE
from tests.benchmarks.timing import Ratio
from tests.benchmarks.window import against_repaint, window_on
from tests.studies import answer, experts
from tests.ui.user_actions import move, press, release

# The widget that is dragged, and the arguments of its `point_at` at each end of the drag.
DRAGS = {
    "tertiles": ("markers", [3], [2.4]),
    "bisection": ("values", [280], [340]),
    "roulette": ("grid", [4, 8], [4, 2]),
    "ranges": ("probability", [0.1], [0.4]),
    "four_point": ("values", [47], [56]),
    "centre_and_range": ("values", [14], [18]),
    "three_point": ("values", [14], [22]),
    "fox": ("probability", [0.8], [0.4]),
    "chaloner_duncan": ("bars", [5, 0.9], [5, 1]),
    "equivalent_sample": ("values", [0.3], [0.7]),
    "future_sample": ("values", [0.42], [0.57]),
    "centre_and_quantile": ("values", [0.05], [0.09]),
    "rate": ("counts", [20], [23]),
    "population": ("values", [145], [170]),
}
REPEATS = 100
HARDER = [
    (PER_CENT, Roulette(edges=range(0, 101, 10), chips=(0, 1, 2, 4, 5, 4, 2, 1, 1, 0))),
    (SHARE, CentreAndQuantile(centre=0.1, value=0.05, probability=0.08)),
]


def drag(widget, start, end):
    """Every step moves the answer, and is solved afresh rather than remembered from the last pass."""
    steps, moves = count(), []
    widget.moved.connect(lambda *_: moves.append(1))

    def step():
        for remembered in (points._fits, counts._fits, rate._gamma, centre_and_quantile._solutions):
            remembered.cache_clear()
        if (taken := next(steps)) == 0:
            press(widget, start)
        move(widget, start + (end - start) * (1, 2, 3, 2, 1, 0)[taken % 6] / 3)

    result = against_repaint(step, REPEATS)
    release(widget, start)
    assert len(moves) >= REPEATS, f"only {len(moves)} steps moved anything"
    return result


def run():
    people, names = experts(1)
    cases = {response.method: (question, response) for question, response in [*reversed(FINISHED), *HARDER]}
    for method, (name, start, end) in DRAGS.items():
        question, response = cases[method]
        study = Study.of([Settings(), question, *people, answer(question, "e0", response)], names)
        with window_on(study) as (_, tab):
            panel = tab.editor.panel
            widget = getattr(panel, name, None) or panel.sliders[name]
            median, _, detail = drag(widget, widget.point_at(*start), widget.point_at(*end))
        yield Ratio(f"{response.title}: drag step / bare repaint", median, at_most=6, detail=detail)
