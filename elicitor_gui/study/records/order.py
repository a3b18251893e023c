"""Quantities that rise or fall in order."""

from typing import Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.study.record import Stored

LONGEST_ORDER = 50


class Order(Stored):
    """It holds for every expert. No question owns it: when one is removed, the rest stay in order."""

    table = "orders"

    questions: tuple[str, ...] = Field(max_length=LONGEST_ORDER)
    falls: bool = True
    """Whether each is at most the one before, rather than at least."""
    capped: bool = False
    """Whether the facilitator accepts curves that cross only beyond their quartiles."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if len(set(self.questions)) < max(len(self.questions), 2):
            raise InputError("Choose two or more different quantities.")
        return self

    @property
    def key(self) -> str:
        return "/".join(self.questions if self.falls else self.questions[::-1])
