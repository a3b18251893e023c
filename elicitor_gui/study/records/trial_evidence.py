"""What a question holds of a trial. Unlike the trial's rows, this is shown to experts and exported."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.study.durations import TimeUnit, converted
from elicitor_gui.study.record import Record

Share = Annotated[float, Field(ge=0, le=1)]
Times = Annotated[tuple[Annotated[float, Field(ge=0)], ...], Field(min_length=1, max_length=200)]


class LateWindow(Record):
    """The last stretch of follow-up, whose hazard the constant-hazard scenario carries on."""

    start: float = Field(ge=0)
    end: float = Field(gt=0)
    deaths: int = Field(gt=0)
    exposure: float = Field(gt=0)
    survival: float = Field(gt=0, le=1)
    """At the start."""
    variance: float = Field(ge=0)
    """Of its logarithm."""


class TrialCurve(Record):
    """A Kaplan-Meier curve, read off at round times so that no patient's own time shows."""

    unit: TimeUnit
    deaths: int = Field(gt=0)
    times: Times
    survival: tuple[Share, ...]
    lower: tuple[Share, ...]
    upper: tuple[Share, ...]
    """The 95% band, which closes on the curve where that is 0 or 1."""
    ticks: Times
    at_risk: tuple[int, ...]
    last_upper: Share | None = None
    """The top of the band at the last follow-up, if it has one."""
    window: LateWindow | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        lengths = {len(one) for one in (self.times, self.survival, self.lower, self.upper)}
        if len(lengths) > 1 or len(self.ticks) != len(self.at_risk):
            raise InputError("A trial's curve needs one value for each of its times.")
        return self

    @property
    def patients(self) -> int:
        return self.at_risk[0]

    def in_unit(self, unit: TimeUnit) -> Self:
        if unit == self.unit:
            return self
        window = self.window and self.window.but(
            **{
                field: converted(getattr(self.window, field), self.unit, unit)
                for field in ("start", "end", "exposure")
            }
        )
        times, ticks = ([converted(t, self.unit, unit) for t in held] for held in (self.times, self.ticks))
        return self.but(unit=unit, times=times, ticks=ticks, window=window)


class TrialCut(Record):
    """Enough of a curve to tell it from that of another cut of the data."""

    patients: int
    deaths: int
    last_survival: Share


class TrialEvidence(Record):
    """None of it changes what an answer means, so a change sends no answer for review."""

    curve: TrialCurve | None = None
    results_seen: bool = True
    """If not, the curve is kept from the experts, and the models join the trial to their opinion."""
    population: float | None = Field(default=None, gt=0, le=100)
    """The per cent of the general population who would be alive at the time asked about."""

    @property
    def for_experts(self) -> Self:
        return self if self.results_seen else self.but(curve=None)

    @property
    def as_shown(self) -> TrialCut | None:
        if (curve := self.curve) is None or not self.results_seen:
            return None
        last = round(curve.survival[-1], 6)
        return TrialCut(patients=curve.patients, deaths=curve.deaths, last_survival=last)


NO_TRIAL = TrialEvidence.model_construct()
