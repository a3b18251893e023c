"""What a question's scale means for its values, and how those values read."""

from typing import TYPE_CHECKING

from elicitor_gui.phrasing import (
    RARE,
    UNCOMMON,
    exact_frequency,
    frequency,
    is_recurring,
    percent,
    plain_number,
    stated_chance,
    with_unit,
)
from elicitor_gui.study.numbers import is_percent
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question


def on_logs(question: "Question") -> bool:
    """Whether its values are compared by ratio, in fits, bins and scores.

    The log-odds of a rare risk are its logarithm, so such a question is scored as other programs would.
    """
    return question.scale != "linear" and question.lower is not None and question.lower >= 0


def whole_of(question: "Question") -> float:
    """The value that means every case, 1 or 100, if it asks for a proportion. Otherwise 0."""
    whole = 100 if is_percent(question.unit) else 1
    counted = question.unit in ("", "%") or question.scale == "log_odds"
    counted = counted and not question.traits.values.whole
    return whole if counted and (question.lower, question.upper) == (0, whole) else 0


def reads_in_per_cent(question: "Question") -> bool:
    return question.in_per_cent or is_percent(question.unit) or _is_a_chance(question)


def is_rare(question: "Question", value: float) -> bool:
    """Whether a value is a proportion so small that it reads as a frequency."""
    return 0 < value < whole_of(question) * (UNCOMMON if question.scale == "log_odds" else RARE)


def typed_value(question: "Question", value: float) -> str:
    """A stated value for a field: unrounded, with no unit, and read again as the same number."""
    return stated_value(question, value, unit="")


def stated_value(question: "Question", value: float, unit: str | None = None) -> str:
    """A stated value, unrounded: ``12.5 mg``, ``1 in 20,000``."""
    share = value / whole if (whole := whole_of(question)) else 0
    if (is_rare(question, value) or is_recurring(share)) and (exact := exact_frequency(share)):
        return exact
    if _is_a_chance(question):
        return stated_chance(value)
    return with_unit(plain_number(value, 15), question.unit if unit is None else unit)


def reference_in_words(question: "Question") -> str:
    """``1 (no effect)``."""
    value = "" if question.reference is None else stated_value(question, question.reference)
    return f"{value} ({question.shown('reference_name')})" if value and question.reference_name else value


def reference_line(question: "Question") -> str:
    """For a form, which has no scale to draw it on."""
    said = reference_in_words(question)
    return said and tr("For comparison: {reference}.", reference=said)


def computed_value(
    question: "Question", value: float, spread: float | None = None, unit: str | None = None, digits: int = 3
) -> str:
    """A rounded value, with the digits that `spread` calls for, or a whole count. A table gives no `unit`."""
    if is_rare(question, value):
        return frequency(value / whole_of(question))
    if question.in_per_cent or _is_a_chance(question):
        return percent(value)
    if question.traits.values.whole and value % 1 == 0 and abs(value) < 1e15:
        return stated_value(question, value, unit)
    return with_unit(plain_number(value, digits, spread), question.unit if unit is None else unit)


def value_title(question: "Question", part: str = "") -> str:
    """For an axis: what is measured, and in what."""
    if (axis := question.traits.values.axis) and not part:
        return tr(axis)
    name, unit = part or question.shown(), question.shown_unit
    return f"{name} ({unit})" if unit and f"({unit})" not in name else name


def _is_a_chance(question: "Question") -> bool:
    """A risk from 0 to 1 is said in per cent where it is not rare, as its scale is labelled."""
    return question.scale == "log_odds" and not question.unit and whole_of(question) == 1
