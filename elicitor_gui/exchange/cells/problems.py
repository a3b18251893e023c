"""What is wrong with the files being imported, all of it at once, and the doubts that a person can settle."""

from dataclasses import dataclass
from typing import Literal

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted

MAX_PROBLEMS = 1000

Doubt = Literal["decimal", "q_columns"]


@dataclass(frozen=True)
class Options:
    """What the files cannot say for themselves."""

    decimal: Literal["point", "comma"] | None = None
    """The decimal mark, for numbers such as 1,500."""
    q_columns: Literal["quartiles", "percentiles"] | None = None
    """Whether a column headed Q1 is the lower quartile or the 1% quantile."""
    round: int | None = None
    """The round of answers whose file names none."""
    confidence: float | None = None
    """How sure experts were of an elicitr interval that was given without a confidence."""
    question: str = ""
    """The name of the question in a SHELF table, which does not hold one."""
    per_cent_limits: bool = True
    """Whether a new question in per cent gets limits of 0 and 100, if it has none and keeps to them."""
    non_negative: bool = False
    """Whether any other new question with no limits and no negative value gets a lower limit of 0."""


@dataclass(frozen=True)
class Problem:
    where: str
    message: str
    doubt: Doubt | None = None
    """The field of `Options` that would settle it."""

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class Unreadable(InputError):
    def __init__(self, problems: list[Problem]) -> None:
        count = counted(len(problems), "problem")
        heading = f"The first {count}" if len(problems) >= MAX_PROBLEMS else count
        lines = [f"{heading}; nothing was imported.", *map(str, problems)]
        super().__init__("\n  ".join(lines) if len(problems) > 1 else lines[1])
        self.problems = problems


class Problems(list[Problem]):
    def add(self, where: str, message: str, doubt: Doubt | None = None) -> None:
        self.append(Problem(where, message, doubt))
        if len(self) >= MAX_PROBLEMS:
            self.raise_if_any()

    def raise_if_any(self) -> None:
        if self:
            raise Unreadable(list(dict.fromkeys(self)))
