"""What is wrong with the files being imported, all of it at once, and the doubts that a person can settle."""

import re
import shlex
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted

if TYPE_CHECKING:
    from elicitor_gui.exchange.mapping.choices import TableMapping

MAX_PROBLEMS = 1000

Doubt = Literal["decimal", "q_columns", "hidden", "blank_formulas", "drafts", "round", "encoding"]
_REMEDIES: dict[Doubt, str] = {
    "decimal": "Or give --decimal point or comma.",
    "q_columns": "Or give --q-columns quartiles or percentiles.",
    "hidden": "Give --hidden skip or --hidden read.",
    "blank_formulas": "Or give --blank-formulas to take those cells as empty.",
    "drafts": "Or give --drafts to import such answers as drafts, which do not count.",
    "round": "Rename it like round_2, or read one round at a time with --fill round=N.",
    "encoding": "Give another --encoding, such as utf-8, cp1252 or mac-roman.",
}


@dataclass(frozen=True)
class Options:
    """What the files cannot say for themselves.

    Examples
    --------
    >>> Options(decimal="comma", hidden="skip").decimal
    'comma'

    References
    ----------
    The manual: Importing (importing.md).
    """

    decimal: Literal["point", "comma"] | None = None
    """The decimal mark, for numbers such as 1,500."""
    q_columns: Literal["quartiles", "percentiles"] | None = None
    """Whether a column headed Q1 is the lower quartile or the 1% quantile."""
    round: int | None = None
    """The round of answers whose file names none."""
    confidence: float | None = None
    """How sure experts were of an interval that was given without a confidence."""
    question: str = ""
    """The name of the question in a SHELF table, which does not hold one."""
    per_cent_limits: bool = True
    """Whether a new question in per cent gets limits of 0 and 100, if it has none and keeps to them."""
    non_negative: bool = False
    """Whether any other new question with no limits and no negative value gets a lower limit of 0."""
    encoding: str | None = None
    """Of text files, by its name in Python."""
    hidden: Literal["read", "skip"] | None = None
    """What to do with a workbook's hidden sheets, rows and columns."""
    blank_formulas: bool = False
    """Whether a formula with no stored value is taken as an empty cell."""
    drafts: bool = False
    """Whether an answer that is out of order or beyond a limit is kept as a draft."""
    code_names: Literal["same", "different"] | None = None
    """Whether experts who have only code names are those who have them in the project or an earlier file."""
    mappings: "tuple[TableMapping, ...]" = ()
    """Corrections to the roles that are guessed for tables' columns."""


@dataclass(frozen=True)
class Problem:
    where: str
    message: str
    doubt: Doubt | None = None
    """The field of `Options` that would settle it."""
    remedy: str = ""
    """A sentence with the command's options that would settle it."""
    role: str = ""
    """The role that no column has."""

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class Unreadable(InputError):
    def __init__(self, problems: list[Problem]) -> None:
        count = counted(len(problems), "problem")
        heading = f"The first {count}" if len(problems) >= MAX_PROBLEMS else count
        lines = [f"{heading}; nothing was imported.", *map(str, problems)]
        remedies = dict.fromkeys(_REMEDIES[one.doubt] if one.doubt else one.remedy for one in problems)
        text = "\n  ".join(lines) if len(problems) > 1 else lines[1]
        super().__init__("\n".join([text, *list(filter(None, remedies))[:12]]))
        self.problems = problems


class Problems(list[Problem]):
    def add(self, where: str, message: str, doubt: Doubt | None = None, remedy: str = "") -> None:
        self.append(Problem(where, message, doubt, remedy))
        if len(self) >= MAX_PROBLEMS:
            self.raise_if_any()

    def raise_if_any(self) -> None:
        if self:
            raise Unreadable(list(dict.fromkeys(self))[:MAX_PROBLEMS])


def option(name: str, left: str, right: str) -> str:
    """``--column low=Least``, quoted so that it can be pasted into a shell."""
    word = f"{left}={right}"
    if re.fullmatch(r"[\w=@%.:/+-]+", word):
        return f"--{name} {word}"
    return f"--{name} " + (shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"')
