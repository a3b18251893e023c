"""The figures that go with each part of a score sheet, with their captions, for the report."""

from collections.abc import Iterator
from functools import cache, singledispatch
from itertools import islice

from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.scoring.calibration import MOST_BANDS, CalibrationFigure
from elicitor_gui.plots.scoring.hits import HitFigure
from elicitor_gui.plots.scoring.robustness import CrossValidationFigure, LeaveOutFigure
from elicitor_gui.plots.scoring.weights import WeightFigure
from elicitor_gui.study.scoring.score_sheet import (
    CrossValidationPart,
    EventPart,
    LeaveOutPart,
    Part,
    QuantityPart,
    WeightPart,
)

Captioned = Iterator[tuple[str, Figure]]


@singledispatch
def figures_of(part: Part) -> Captioned:
    """Each figure is made only when it is asked for, and may be drawn on again for the next."""
    return iter(())


@figures_of.register
def _events(part: EventPart) -> Captioned:
    curves = ((name, scores.curve) for name, scores in part.scores.items())
    figure = cache(CalibrationFigure)
    while some := dict(islice(curves, MOST_BANDS)):
        figure().show_curves(some, confidence=part.by_confidence)
        yield "Calibration curves, with the bands that chance allows.", figure()


@figures_of.register
def _quantities(part: QuantityPart) -> Captioned:
    figure = cache(HitFigure)
    for name, scores in part.scores.items():
        figure().show_scores(scores)
        yield f"{name}: intervals against the true values.", figure()


@figures_of.register
def _weights(part: WeightPart) -> Captioned:
    figure = WeightFigure()
    figure.show_model(part.model)
    yield "The experts and the decision maker.", figure


@figures_of.register
def _left_out(part: LeaveOutPart) -> Captioned:
    figure = LeaveOutFigure()
    figure.show_results(part.results, part.equal)
    yield f"{part.title}: the decision maker's combined score.", figure


@figures_of.register
def _cross_validated(part: CrossValidationPart) -> Captioned:
    figure = CrossValidationFigure()
    figure.show_result(part.result)
    yield "Mean combined scores on the questions that were not used to set the weights.", figure
