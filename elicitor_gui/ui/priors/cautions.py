"""Three small pictures of how default priors can mislead."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number, percent, rounded_number
from elicitor_gui.plots.priors.defaults import CautionFigure
from elicitor_gui.plots.scale import Scale
from elicitor_gui.stats.defaults.cautions import (
    DESIGNS,
    binomial_distance,
    james_stein_risk,
    posterior_by_design,
)
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, column, row
from elicitor_gui.ui.widgets.fields import NumberField
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale

_STEP = 0.01


class DialRange(NamedTuple):
    name: str
    least: int
    greatest: int
    start: int


class Dial:
    """A whole number that can be dragged or typed."""

    def __init__(self, setting: DialRange, action: Callable[[], None]) -> None:
        self._setting, self._action, self.value = setting, action, setting.start
        self.field, self.scale = NumberField(setting.name, self._type), MarkerScale(setting.name, margin=16)
        self.field.setFixedWidth(120)
        self.scale.moved.connect(lambda _, value: self._move(value))
        self.layout = column(
            row(Label(setting.name, "muted", False), STRETCH, self.field), self.scale, spacing=0
        )
        self._draw(setting.start)

    def _type(self, value: float | None) -> None:
        if value is None or value not in range(self._setting.least, self._setting.greatest + 1):
            raise InputError(f"{self._setting.least} to {self._setting.greatest}, whole.")
        self._move(value)

    def _move(self, value: float) -> None:
        self.value = round(value)
        # The marker keeps its fraction, so that the arrow keys' small steps add up.
        self._draw(value)
        self._action()

    def _draw(self, value: float) -> None:
        self.field.show_value(self.value)
        marker = Marker(self._setting.name, value, exact_number(self.value))
        _, least, greatest, _ = self._setting
        self.scale.draw(
            Scale(least, greatest), [marker], ticks=[(end, str(end)) for end in (least, greatest)]
        )


class Caution(Card):
    def __init__(self, title: str, lesson: str, draw: Callable[..., str], *settings: DialRange) -> None:
        """`draw` takes the figure and the settings' values, and returns what the picture shows."""
        self.figure, self.finding, self._draw = CautionFigure(title), Label(), draw
        self.dials = [Dial(setting, self._update) for setting in settings]
        explanation = Label(lesson, "small")
        explanation.setMinimumHeight(52)
        self.finding.setMinimumHeight(56)
        dials = (dial.layout for dial in self.dials)
        super().__init__(
            Label(title, "heading"), explanation, (self.figure, 1), self.finding, *dials, spacing=4
        )
        self._update()

    def _update(self) -> None:
        self.finding.setText(self._draw(self.figure, *(dial.value for dial in self.dials)))


def _stopping(figure: CautionFigure, successes: int, failures: int) -> str:
    x = np.linspace(0.001, 0.999, 250)
    densities, chances = {}, []
    for design, (label, *_) in DESIGNS.items():
        try:
            posterior = posterior_by_design(design, successes, failures)
        except Refusal:
            chances.append(f"no posterior ({label.lower()}, which needs one)")
        else:
            densities[label] = posterior.pdf(x)
            chances.append(f"{percent(posterior.sf(0.5))} ({label.lower()})")
    figure.draw_posteriors(densities, x)
    return f"P(p > 50%): {', '.join(chances)}."


def _steps(figure: CautionFigure, start: int, trials: int) -> str:
    p = start / 100
    here, middle = (binomial_distance(trials, first, first + _STEP) for first in (p, 0.5))
    figure.draw_binomials(here, p, p + _STEP)
    return (
        f"Kullback-Leibler {rounded_number(here.kl)}: {rounded_number(here.kl / middle.kl)} times that "
        f"from 50% to 51%. Total variation {rounded_number(here.total_variation)}, Hellinger "
        f"{rounded_number(here.hellinger)}, Fisher-Rao {rounded_number(here.fisher_rao)}."
    )


def _shrinkage(figure: CautionFigure, means: int, distance: int) -> str:
    norms = np.linspace(0, 15, 61)
    figure.draw_risks(norms, james_stein_risk(means, norms), distance)
    there = james_stein_risk(means, distance)
    return (
        f"Here the error is {means} with the flat prior, {rounded_number(there.james_stein[0])} with "
        f"James-Stein and {rounded_number(there.positive_part[0])} with its positive part."
    )


class CautionsPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stopping = Caution(
            "The stopping rule matters",
            "The same results give the same likelihood however the trials were stopped. But Jeffreys' prior "
            "depends on the rule, and so does its posterior.",
            _stopping,
            DialRange("Successes", 0, 30, 9),
            DialRange("Failures", 0, 30, 3),
        )
        self.steps = Caution(
            "Equal steps are not equal",
            "One percentage point changes the data far more near 0% or 100% than near 50%. A flat prior "
            "ignores this; Jeffreys' prior follows it.",
            _steps,
            DialRange("Lower p, in %", 1, 98, 1),
            DialRange("Trials", 1, 400, 100),
        )
        self.shrinkage = Caution(
            "A flat prior can be beaten",
            "With three or more normal means, shrinking them all towards one point lowers the total error, "
            "whatever the truth. Single means can still get worse.",
            _shrinkage,
            DialRange("Number of means", 3, 50, 10),
            DialRange("Distance", 0, 15, 2),
        )
        self.setLayout(row((self.stopping, 1), (self.steps, 1), (self.shrinkage, 1)))
