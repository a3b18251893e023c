"""A table of results, the same in the window, on the command line and in the report."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from elicitor_gui.phrasing import rounded_number

Cell = str | int | float | None


class Column(NamedTuple):
    title: str
    better: str = ""
    """Which way is better, where that has a meaning."""

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.better})" if self.better else self.title


@dataclass(frozen=True)
class ResultTable:
    """Numbers are unrounded, and NaN or None where there is none. `cell_text` words them."""

    title: str
    columns: tuple[Column, ...]
    rows: Sequence[tuple[Cell, ...]]
    notes: tuple[str, ...] = ()
    """What is said under it: how to read it, and the notes of its result."""

    def grid(self) -> list[list[Cell]]:
        """The headings and unrounded rows for a spreadsheet, which has no infinity or NaN."""
        rows = (
            [cell_text(cell) if isinstance(cell, float) and not math.isfinite(cell) else cell for cell in row]
            for row in self.rows
        )
        return [[column.heading for column in self.columns], *rows]


def cell_text(cell: Cell) -> str:
    if isinstance(cell, float):
        return "" if math.isnan(cell) else rounded_number(cell, 4)
    return "" if cell is None else str(cell)
