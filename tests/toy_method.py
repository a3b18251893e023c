"""A way of asking that is not in the table, written as the manual says."""

from typing import Annotated, Literal

from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.methods.options import MethodSetUp, Option
from elicitor_gui.study.methods.points import PointsResponse
from elicitor_gui.study.methods.response import Example
from elicitor_gui.translation import tr


class IntervalSetUp(MethodSetUp):
    sure: Annotated[float, Option("Chance of the interval", "chance", (0.5, 0.99))] = 0.9


class Interval(PointsResponse):
    title = "One interval"
    set_up_record = IntervalSetUp
    example = Example((20, 50), unit="mg", lower=0)

    method: Literal["interval"] = "interval"
    sure: float = 0.9
    low: float | None = None
    high: float | None = None

    def entries(self, question):
        return [
            Entry.value("low", tr("Low"), tr("How low could it be?"), question),
            Entry.value("high", tr("High"), tr("How high could it be?"), question, above="low"),
        ]

    def points(self, question):
        return tuple(self.required(question, "low", "high")), ((1 - self.sure) / 2, (1 + self.sure) / 2)

    def given_values(self):
        return self.low, self.high
