"""Responses with parts still missing."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import exact_number, listed, percent

Part = TypeVar("Part")


def given(parts: Mapping[str, Part | None]) -> list[Part]:
    """The values of these named parts, or a `Refusal` that lists the ones still missing."""
    if missing := [name for name, value in parts.items() if value is None]:
        raise Refusal("unfinished", f"Still to give: {listed(missing)}.")
    return [value for value in parts.values() if value is not None]


def shown(value: float | None, write: Callable[[float], str] = exact_number) -> str:
    return "?" if value is None else write(value)


def shown_percent(value: float | None) -> str:
    return shown(value, lambda share: percent(share, 6))
