"""Responses with parts still missing."""

from collections.abc import Callable, Iterable

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import exact_number, listed, percent
from elicitor_gui.translation import tr


class Unfinished(Refusal):
    """A draft that lacks some entries. They are named only when it is read, which a drag never does."""

    def __init__(self, labels: Callable[[], Iterable[str]]) -> None:
        self.code, self.bounds, self._labels = "unfinished", {}, labels

    def __str__(self) -> str:
        quoted = (tr("“{label}”", label=label) for label in self._labels())
        return tr("Still to give: {entries}.", entries=listed(quoted))

    reason = property(__str__)


def shown(value: float | None, write: Callable[[float], str] = exact_number) -> str:
    return "?" if value is None else write(value)


def shown_percent(value: float | None) -> str:
    return shown(value, lambda share: percent(share, 6))
