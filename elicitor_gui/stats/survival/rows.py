"""The rows of one arm of a trial: how long each patient was followed, and whether they died then."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.families.declared import as_floats
from elicitor_gui.stats.numerics import Floats

Flags = NDArray[np.bool_]


def checked_rows(times: ArrayLike, events: ArrayLike) -> tuple[Floats, Flags]:
    """The times, and which of them are deaths. There may be no rows."""
    when, codes = _column(times, "time", "invalid_time"), _column(events, "event code", "invalid_event")
    if len(when) != len(codes):
        reason = f"Each patient needs a time and an event code, but there are {len(when)} and {len(codes)}."
        raise Refusal("unequal_lengths", reason)
    for code, values, wrong, problem in (
        ("invalid_time", when, np.isnan(when), "has no time."),
        ("invalid_time", when, (when <= 0) | np.isinf(when), "has the time {:g}. Times must be above zero."),
        ("invalid_event", codes, np.isnan(codes), "has no event code."),
        (
            "invalid_event",
            codes,
            (codes != 0) & (codes != 1),
            "has the event code {:g}. Use 1 for a death and 0 for a patient who was alive when last seen.",
        ),
    ):
        if wrong.any():
            row = int(wrong.argmax())
            raise Refusal(code, f"Row {row + 1} {problem.format(values[row])}", row=row + 1)
    return when, codes == 1


def checked_time(time: float, name: str) -> float:
    if np.ndim(time):
        raise Refusal("invalid_time", f"Give one {name}. For quantiles at several times, use `band`.")
    if not 0 < time < np.inf:
        raise Refusal("invalid_time", f"The {name} must be a time above zero, not {time:g}.")
    return float(time)


def _column(values: ArrayLike, name: str, code: str) -> Floats:
    try:
        column = as_floats(values)
    except (TypeError, ValueError):
        raise Refusal(code, f"Every {name} must be a number, and not text, a date or a duration.") from None
    if column.ndim != 1:
        raise Refusal(code, f"Give a list with one {name} for each patient.")
    return column
