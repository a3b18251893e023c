"""What the facilitator chooses for one way of asking."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.study.methods.entries import Entry, Measure
from elicitor_gui.study.record import Record

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

Value = Annotated[float, Field(ge=-1e100, le=1e100)]
LEFT_OPEN = "Each expert's own"
"""The hint of an option that the expert is asked for unless the facilitator sets it."""


class Notation(NamedTuple):
    """How an option that is no single number is written on one line."""

    parse: Callable[[str, str], Any]
    """Takes the text and the question's unit."""
    spell: Callable[[Any], str]


@dataclass(frozen=True, eq=False)
class Option:
    """Annotates a field of a `MethodSetUp`. It is a number, unless it has `choices` or a `notation`."""

    label: str
    measure: Measure = "value"
    bounds: tuple[float, float] | None = None
    hint: str = ""
    """What leaving it empty means, or an example."""
    advice: str = ""
    """What to say of a value out of bounds, if naming them will not do."""
    factor: float = 1
    choices: Mapping[Any, str] | None = None
    notation: Notation | None = None

    @property
    def is_value(self) -> bool:
        """Whether it is a value of the question's quantity, which the hard limits must allow."""
        return self.measure == "value" and not (self.choices or self.notation)

    def entry(self, field: str, unit: str = "") -> Entry:
        """How the number is typed, for a question in `unit`."""
        if self.measure == "proportion":
            return Entry.proportion(field, self.label, "")
        if self.measure == "chance":
            return Entry.chance(field, self.label, "")
        return Entry(field, self.label, "", self.measure, unit * self.is_value, factor=self.factor)


class MethodSetUp(Record):
    """Each field has a default and an `Option`. What is None is left to each expert.

    It has no room for a judgement. A new answer takes a copy of what it needs, and keeps that.
    """

    @model_validator(mode="after")
    def _is_within_bounds(self) -> Self:
        for name, option in self._declared().items():
            value = getattr(self, name)
            if option.bounds and value is not None and not option.bounds[0] <= value <= option.bounds[1]:
                low, high = map(option.entry(name).stated, option.bounds)
                raise InputError(option.advice or f"Use from {low} to {high}.")
        return self

    @classmethod
    def options(cls, question: "Question") -> dict[str, Option]:
        """By field. Override where a label depends on the question."""
        return cls._declared()

    def check(self, question: "Question") -> None:
        """Raise `InputError` if the question cannot be asked so. It runs when the set-up is changed."""

    @classmethod
    def _declared(cls) -> dict[str, Option]:
        fields = cls.model_fields.items()
        return {name: note for name, field in fields for note in field.metadata if isinstance(note, Option)}
