"""How an analyst carries a survival question beyond its trial."""

from typing import Literal

from pydantic import Field

from elicitor_gui.study.durations import TimeUnit, converted, duration
from elicitor_gui.study.record import Record
from elicitor_gui.study.records.analysis import ForQuestion


class TimeSpan(Record):
    length: float = Field(gt=0)
    unit: TimeUnit

    def in_unit(self, unit: TimeUnit) -> float:
        return converted(self.length, self.unit, unit)

    @property
    def said(self) -> str:
        return duration(self.length, self.unit)


class SurvivalChoices(ForQuestion):
    """Whatever is None follows the default."""

    table = "survival_choices"

    model: Literal["exponential", "weibull", "gompertz", "lognormal", "log_logistic", "gamma"] | None = None
    horizon: TimeSpan | None = None
    cycle: TimeSpan | None = None
