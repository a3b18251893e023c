"""The settings that only one kind of question has."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, NamedTuple

from elicitor_gui.phrasing import exact_number
from elicitor_gui.study.record import Record


class Setting(NamedTuple):
    """A field of the settings, as it is typed into the editor or a table's column."""

    field: str
    label: str
    hint: str = ""
    many: bool = False
    read: Callable[[str], Any] = str

    def value(self, texts: Iterable[str]) -> Any:
        values = tuple(self.read(text.strip()) for text in texts if text.strip())
        return values if self.many else next(iter(values), None)

    def texts(self, settings: "KindSettings") -> list[str]:
        value = getattr(settings, self.field)
        values = value if self.many else () if value is None else (value,)
        return [exact_number(one) if isinstance(one, float) else str(one) for one in values]


class KindSettings(Record):
    """They give an answer's numbers their meaning, so a change sends earlier answers for review."""

    typed: ClassVar[tuple[Setting, ...]] = ()

    @property
    def parts(self) -> tuple[str, ...]:
        """The labels of a prior's marginals."""
        return ("",)
