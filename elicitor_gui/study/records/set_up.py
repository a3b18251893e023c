"""The facilitator's choices for the ways of asking one question."""

from typing import Any, Self

from pydantic import model_serializer, model_validator

from elicitor_gui.study.methods import method
from elicitor_gui.study.methods.options import MethodSetUp
from elicitor_gui.study.record import Record


class SetUp(Record):
    """Each method's own record. It is written, and made, as ``{"fox": {"k": 0.25}}``."""

    records: tuple[tuple[str, MethodSetUp], ...] = ()
    """In order of name, and none that is all defaults, so that set-ups which ask alike are equal."""

    @model_validator(mode="before")
    @classmethod
    def _parsed(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        made = ((name, method(name).set_up_record.model_validate(data[name])) for name in sorted(data))
        return {"records": tuple((name, record) for name, record in made if record != type(record)())}

    @model_serializer
    def _written(self) -> dict[str, Any]:
        return {name: record.model_dump() for name, record in self.records}

    def of(self, name: str) -> MethodSetUp:
        return dict(self.records).get(name) or method(name).set_up_record()

    def but(self, **records: Any) -> Self:
        """A copy with these methods' records replaced."""
        return self.make(**dict(self.records) | records)
