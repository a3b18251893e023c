"""Units of time, and a time in words."""

from typing import Literal, NamedTuple

from elicitor_gui.phrasing import plain_number
from elicitor_gui.translation import tr, translatable

TimeUnit = Literal["months", "years", "weeks", "days"]


class _Unit(NamedTuple):
    days: float
    title: str
    one: str
    many: str


TIME_UNITS: dict[TimeUnit, _Unit] = {
    "months": _Unit(
        365.25 / 12, translatable("Months"), translatable("1 month"), translatable("{time} months")
    ),
    "years": _Unit(365.25, translatable("Years"), translatable("1 year"), translatable("{time} years")),
    "weeks": _Unit(7, translatable("Weeks"), translatable("1 week"), translatable("{time} weeks")),
    "days": _Unit(1, translatable("Days"), translatable("1 day"), translatable("{time} days")),
}


def converted(time: float, unit: TimeUnit, wanted: TimeUnit) -> float:
    """Rounded, so that 18 months is exactly 1.5 years and a death on a tick stays on it."""
    return time if unit == wanted else float(f"{time * TIME_UNITS[unit].days / TIME_UNITS[wanted].days:.12g}")


def duration(time: float, unit: TimeUnit) -> str:
    words = TIME_UNITS[unit]
    message = words.one if time == 1 else words.many
    return tr(message, time=plain_number(time, 6))
