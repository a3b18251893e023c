"""True values, as they are checked, typed and worded."""

from typing import TYPE_CHECKING

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number
from elicitor_gui.study.numbers import parse_number

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

OUTCOMES = {"yes": 1.0, "y": 1.0, "true": 1.0, "1": 1.0, "no": 0.0, "n": 0.0, "false": 0.0, "0": 0.0}


class Truth:
    def check(self, question: "Question", value: float) -> None:
        if not question.allows(value):
            low = question.lower is not None and value < question.lower
            side, limit = ("below the lower", question.lower) if low else ("above the upper", question.upper)
            raise InputError(
                f"The true value {exact_number(value)} is {side} limit, {question.stated(limit or 0)}."
            )

    def read(self, question: "Question", text: str) -> float:
        return parse_number(text, unit=question.unit)

    def typed(self, value: float) -> str:
        return exact_number(value)

    def unit(self, question: "Question") -> str:
        return question.unit

    def stated(self, question: "Question", value: float) -> str:
        return question.stated(value)


class _Outcome(Truth):
    def check(self, question: "Question", value: float) -> None:
        if value not in (0, 1):
            raise InputError("An event either happened (1) or did not (0).")

    def read(self, question: "Question", text: str) -> float:
        if text.casefold() not in OUTCOMES:
            raise InputError(f"Did it happen? Answer yes or no, not “{text}”.")
        return OUTCOMES[text.casefold()]

    def typed(self, value: float) -> str:
        return "Yes" if value else "No"

    def unit(self, question: "Question") -> str:
        return "yes or no"

    def stated(self, question: "Question", value: float) -> str:
        return "It happened" if value else "It did not happen"


NUMBER = Truth()
"""Answers are scored by their quantiles, and by Cooke's classical model."""
OUTCOME = _Outcome()
"""Answers are scored as forecasts."""
