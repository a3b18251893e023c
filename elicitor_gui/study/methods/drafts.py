"""Responses with parts still missing."""

from collections.abc import Callable, Iterable

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import exact_number, listed, percent
from elicitor_gui.translation import tr


def unfinished(labels: Iterable[str]) -> Refusal:
    """The refusal of a draft that lacks the entries with these labels."""
    quoted = (tr("“{label}”", label=label) for label in labels)
    return Refusal("unfinished", tr("Still to give: {entries}.", entries=listed(quoted)))


def shown(value: float | None, write: Callable[[float], str] = exact_number) -> str:
    return "?" if value is None else write(value)


def shown_percent(value: float | None) -> str:
    return shown(value, lambda share: percent(share, 6))
