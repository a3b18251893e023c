"""The share of one arm's patients who are alive at one time, usually beyond the end of a trial."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from pydantic import model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.study.durations import TIME_UNITS, TimeUnit, duration
from elicitor_gui.study.kinds.kind import IN_UNITS, Kind
from elicitor_gui.study.kinds.quantity import ONE_VALUE, QUANTITY
from elicitor_gui.study.kinds.settings import KindSettings, Setting
from elicitor_gui.study.kinds.truth import NUMBER
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.study.record import Line
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question


class SurvivalSettings(KindSettings):
    typed = (
        Setting("arm", "Arm", "Such as standard care"),
        Setting("target_time", "Alive at", "The time asked about", read=parse_number),
        Setting("time_unit", "Unit of time", choices=tuple((unit, unit) for unit in TIME_UNITS)),
        Setting("earlier_time", "Of those alive at", "Blank for all patients", read=parse_number),
    )

    arm: Line | None = None
    target_time: float | None = None
    time_unit: TimeUnit = "months"
    earlier_time: float | None = None
    """If it is given, the answer is a share of those who are alive then."""

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if any(time is not None and time <= 0 for time in (self.target_time, self.earlier_time)):
            raise InputError("A time must be above 0.")
        if self.target_time and self.earlier_time and self.earlier_time >= self.target_time:
            times = f"{self.said(self.target_time)}, must be later than {self.said(self.earlier_time)}"
            raise InputError(f"The time asked about, {times}.")
        return self

    @property
    def fixed(self) -> Mapping[str, Any]:
        return {"unit": "%", "lower": 0.0, "upper": 100.0}

    @property
    def problem(self) -> str:
        return "Fill in “Alive at”, the time asked about." * (self.target_time is None)

    def said(self, time: float) -> str:
        return duration(time, self.time_unit)

    def wording(self, question: "Question") -> str:
        if self.target_time is None:
            return ""
        time = self.said(self.target_time)
        if self.earlier_time is None:
            asked = tr("Of all such patients, what share will be alive at {time}?", time=time)
        else:
            asked = tr(
                "Of those who are alive at {earlier}, what share will still be alive at {time}?",
                earlier=self.said(self.earlier_time),
                time=time,
            )
        if not self.arm:
            return asked
        return " ".join([tr("Think of patients like those in the arm “{arm}”.", arm=self.arm), asked])


def survival_settings(question: "Question") -> SurvivalSettings | None:
    """None for a question of any other kind."""
    return question.settings if isinstance(question.settings, SurvivalSettings) else None


SURVIVAL = Kind(
    title="Survival beyond a trial",
    about=ONE_VALUE,
    asked=True,
    one_value=True,
    pairable=True,
    rows=("method", "levels", "truth"),
    values=IN_UNITS,
    pooling=QUANTITY.pooling,
    truth=NUMBER,
    settings=SurvivalSettings,
    example={"arm": "Standard care", "target_time": 60},
)
