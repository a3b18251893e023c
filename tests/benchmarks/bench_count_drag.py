"""One drag step of each way of asking about a count, and of a lump, against a bare repaint."""

from elicitor_gui.study.methods import form_method
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from tests.benchmarks.bench_methods import drag
from tests.benchmarks.timing import Ratio
from tests.benchmarks.window import window_on
from tests.studies import answer, experts

COUNT = Question(id="q", name="Outbreaks", kind="count")
CHIPS = COUNT.but(method="count_chips", upper=9)
CHANCES = COUNT.but(
    method="count_chances", set_up={"count_chances": {"ranges": [(1, None), (3, None), (7, None)]}}
)
HURDLE = COUNT.but(settings={"lump": "zero"})
EFFECT = Question(id="q", name="Effect", can_be_negative=True, settings={"lump": "no_effect"})


def markers(editor):
    return editor.panel.markers


# A question, its answer, the widget that is dragged, and the arguments of its `point_at` at each end.
DRAGS = {
    "Quantiles of a count": (COUNT, (0, 30, 7, 4, 11), markers, [11], [17]),
    "Quantiles of a count out of 40": (COUNT.but(upper=40), (0, 30, 7, 4, 11), markers, [11], [17]),
    "Chips on counts": (CHIPS, (1, 2, 4, 5, 4, 2, 1, 1, 0, 0), lambda it: it.panel.grid, [4, 8], [4, 2]),
    "Chances of counts": (CHANCES, (0.9, 0.5, 0.1), lambda it: it.panel.sliders["probability"], [0.9], [0.6]),
    "A count past a hurdle": (HURDLE, (0.4, 1, 30, 7, 4, 11), markers, [11], [17]),
    "A quantity beside a lump": (EFFECT, (0.4, -5, 12, 3, 1, 5), markers, [5], [6]),
    "The chance of a lump": (
        EFFECT,
        (0.4, -5, 12, 3, 1, 5),
        lambda it: it.lump.sliders["lump_chance"],
        [0.4],
        [0.7],
    ),
}


def run():
    people, names = experts(1)
    for title, (question, values, dragged, start, end) in DRAGS.items():
        given = answer(question, "e0", form_method(question).from_values(question, values))
        with window_on(Study.of([Settings(), question, *people, given], names)) as (_, tab):
            widget = dragged(tab.editor)
            median, _, detail = drag(widget, widget.point_at(*start), widget.point_at(*end))
        yield Ratio(f"{title}: drag step / bare repaint", median, at_most=8, detail=detail)
