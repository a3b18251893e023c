"""A choice between options, each valued by a formula."""

from typing import Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.study.record import Line, Record, Stored, new_id
from elicitor_gui.study.records.relation import MOST_INPUTS, Derivation, Reference

MOST_OPTIONS = 20


class Alternative(Record):
    name: Line
    formula: str = ""
    """With `inputs`, as in a `Derivation`; empty until it is written."""
    inputs: tuple[Reference, ...] = Field(default=(), max_length=MOST_INPUTS)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if not self.name:
            raise InputError("An option needs a name.")
        if self.formula:
            self.derivation()
        return self

    def derivation(self) -> Derivation:
        return Derivation.make(question="", formula=self.formula, inputs=self.inputs)


class Alternatives(Stored):
    """No question owns it: when one is removed, the formulas that use it say so."""

    table = "choices"

    id: str = Field(default_factory=new_id)
    name: Line
    unit: Line = ""
    options: tuple[Alternative, ...] = Field(default=(), max_length=MOST_OPTIONS)

    @model_validator(mode="after")
    def _is_named(self) -> Self:
        if not self.name:
            raise InputError("A choice needs a name.")
        if len({one.name for one in self.options}) < len(self.options):
            raise InputError("Each option needs a name of its own.")
        return self

    @property
    def key(self) -> str:
        return self.id
