"""The numbers that an expert is asked for, wherever they are asked."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import plain_number, stated_chance, with_unit
from elicitor_gui.study.values import stated_value
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.methods.response import Response
    from elicitor_gui.study.records.question import Question

Measure = Literal["value", "proportion", "chance", "count", "amount"]
"""A value of the quantity; such a value held from 0 to 1; a probability; a whole number; a size above 0."""

MOST_CASES = 10**9
Band = tuple[float, float]


class EntryCondition(NamedTuple):
    """That another entry holds one of some values, or that it does not."""

    field: str
    among: tuple[float, ...]
    is_so: bool = True


@dataclass(frozen=True)
class Entry:
    """One number of an answer. Its bounds, like its values, are as the response holds them."""

    field: str
    """Where the response holds it: ``mode``, ``values.1`` or ``samples.0.after``."""
    label: str
    prompt: str
    """The question that gets it, in whole sentences, with no word of clicking or typing."""
    measure: Measure
    unit: str = ""
    lower: float | None = None
    upper: float | None = None
    factor: float = 1
    """People read and write what is held times this, in `unit`."""
    above: str = ""
    """The field of the entry that this one must not be below."""
    optional: bool = False
    reach: Band | None = None
    """For a count or an amount, the stretch to offer a line over. The response must take all of it."""
    wording: Callable[[float], str] | None = dataclasses.field(default=None, compare=False)
    """How a value of the quantity is said."""
    whole: bool = False
    """Whether it is a value of a quantity that is counted."""
    only_if: tuple[EntryCondition, ...] = ()
    """It is asked while all of these are true. A form, which cannot hide it, relies on the prompts."""

    @classmethod
    def value(cls, field: str, label: str, prompt: str, question: "Question", **more: Any) -> Self:
        more |= {"wording": partial(stated_value, question), "whole": question.traits.values.whole}
        return cls(field, label, prompt, "value", question.unit, question.lower, question.upper, **more)

    @classmethod
    def proportion(cls, field: str, label: str, prompt: str, **more: Any) -> Self:
        return cls(field, label, prompt, "proportion", "%", 0, 1, 100, **more)

    @classmethod
    def chance(cls, field: str, label: str, prompt: str, lower: float = 0, **more: Any) -> Self:
        return cls(field, label, prompt, "chance", "%", lower, 1, 100, **more)

    @classmethod
    def count(cls, field: str, label: str, prompt: str, upper: int = MOST_CASES, **more: Any) -> Self:
        return cls(field, label, prompt, "count", "", 0, upper, **more)

    @classmethod
    def amount(cls, field: str, label: str, prompt: str, unit: str = "", **more: Any) -> Self:
        return cls(field, label, prompt, "amount", unit, 0, **more)

    def applies(self, response: "Response") -> bool:
        return all((response.value_of(one.field) in one.among) == one.is_so for one in self.only_if)

    def shown(self, value: float) -> float:
        """The number that people write for a value that is held."""
        return value if self.factor == 1 else float(f"{value * self.factor:.15g}")

    def held(self, number: float) -> float:
        """The value to hold for a number that someone wrote."""
        if self.measure == "count" and float(number).is_integer():
            return int(number)
        return number if self.factor == 1 else float(f"{number / self.factor:.15g}")

    def stated(self, value: float) -> str:
        if self.measure in ("proportion", "chance"):
            return stated_chance(value)
        return (
            self.wording(value) if self.wording else with_unit(plain_number(self.shown(value), 15), self.unit)
        )

    def check(self, value: float) -> None:
        """Raise `InputError` if this entry cannot take the value, whatever the others hold."""
        if self.measure == "count" and not (0 <= value <= MOST_CASES and float(value).is_integer()):
            raise InputError(tr("Give a whole number, from 0 to a billion."))
        if self.whole:
            require_whole(value)
        if self.measure == "amount" and value <= 0:
            raise InputError(tr("Give a number above 0."))
        if self.lower is not None and value < self.lower:
            raise InputError(tr("Must be at least {limit}.", limit=self.stated(self.lower)))
        if self.upper is not None and value > self.upper:
            raise InputError(tr("Must be at most {limit}.", limit=self.stated(self.upper)))
        if value and not 1e-100 <= abs(value) <= 1e100:
            raise InputError(tr("Sizes from 1e-100 to 1e100 can be used."))


class JudgedRange(NamedTuple):
    """The stretch of the quantity whose chance a response asks for."""

    low: float
    high: float
    caption: str
    allowed: Band | None = None
    """The chances that have a solution, if some have none."""


def require_whole(value: float) -> None:
    if not float(value).is_integer():
        raise InputError(tr("A count is a whole number, and {value} is not.", value=plain_number(value, 15)))


def rising(entries: Iterable[Entry]) -> list[Entry]:
    """The same entries, each to be no lower than the one before it."""
    chain: list[Entry] = []
    for entry in entries:
        chain.append(replace(entry, above=chain[-1].field) if chain else entry)
    return chain


def in_rising_order(entries: Sequence[Entry]) -> list[Entry]:
    below = {entry.field: entry.above for entry in entries}

    def height(field: str) -> int:
        return 1 + height(below[field]) if field in below else 0

    return sorted(entries, key=lambda entry: height(entry.field))


def next_entry(entries: Iterable[Entry], response: "Response") -> Entry | None:
    """The first that is empty. Optional ones are not demanded of an answer that was begun without them."""
    given = [
        (entry, response.value_of(entry.field) is not None) for entry in entries if entry.applies(response)
    ]
    begun = any(held and not entry.optional for entry, held in given)
    return next((entry for entry, held in given if not (held or (begun and entry.optional))), None)
