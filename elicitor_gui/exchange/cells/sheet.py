"""One sheet of cells, read as text and numbers. A cell that cannot be read is reported by its position."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain, islice
from pathlib import Path, PurePath
from typing import Any, TypeVar

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, require
from elicitor_gui.exchange.cells.marks import Marks
from elicitor_gui.exchange.cells.problems import Doubt, Options, Problems
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.phrasing import exact_number
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.numbers import AmbiguousNumber, DecimalMark, parse_number
from elicitor_gui.study.record import Record

R = TypeVar("R", bound=Record)

SEPARATORS = "\t;,|"
HEAD_ROWS = 200
"""How far down a header is looked for."""

FORMULA = re.compile(r"'*\s*[=+\-@]")
"""Text that a spreadsheet would run. In CSV it is written after an apostrophe, which reading drops."""

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—"}
_NO_LIMIT = re.compile(r"[+\-−]?\s*(inf|infinity|∞)", re.IGNORECASE)
_INVISIBLE = str.maketrans({"\xa0": " ", "\u200b": "", "\ufeff": "", "\u200e": "", "\u200f": ""})
_END = "\0"


class BadCell(Exception):
    """Abandons a row whose problem has been recorded."""


@dataclass(eq=False)
class Sheet:
    file: str
    rows: list[list[Any]]
    name: str = ""
    separator: str = ""
    """Empty in a workbook."""
    options: Options = field(default_factory=Options)
    problems: Problems = field(default_factory=Problems)
    progress: Progress = unwatched
    folder: Path | None = None
    numeric: Collection[int] = ()
    """The columns that hold numbers, whose cells are clues to the decimal mark. A layout sets it."""
    alike: Collection[int] = ()
    """Those of them in which a row's numbers are of one size, if not all."""
    person: Callable[[int, int], Hashable] = lambda row, column: None
    """Who wrote a cell. A layout that holds several people's numbers sets it."""

    @property
    def title(self) -> str:
        """The sheet's name, unless that is the default one; or else the file's."""
        named = self.name and not re.fullmatch(
            r"(sheet|tabelle|feuil+e?|hoja|foglio|blad) ?\d*", self.name, re.I
        )
        return self.name if named else PurePath(self.file).stem

    def where(self, row: int | None = None, column: int | None = None) -> str:
        parts = [self.file, f"sheet “{self.name}”" if self.name else ""]
        parts += [
            "" if row is None else f"row {row + 1}",
            "" if column is None else f"column {letters(column)}",
        ]
        return ", ".join(filter(None, parts))

    def complain(
        self, row: int, column: int | None, message: str, doubt: Doubt | None = None, remedy: str = ""
    ) -> BadCell:
        self.problems.add(self.where(row, column), message, doubt, remedy)
        return BadCell()

    @cached_property
    def head(self) -> dict[int, dict[int, str]]:
        """The first rows' filled cells, as headings: in lower case, with single spaces."""
        sizes = accumulate(map(len, self.rows[:HEAD_ROWS]))
        rows = {row: self.filled(row) for row, size in enumerate(sizes) if size < 10 * MAX_COLUMNS}
        return {
            row: {column: " ".join(self.text(row, column).casefold().split()) for column in columns}
            for row, columns in rows.items()
            if columns
        }

    def filled(self, row: int) -> list[int]:
        return [at for at, cell in enumerate(self.rows[row]) if not isinstance(cell, str) or cell.strip()]

    def body(self, header: int) -> Iterator[int]:
        """The rows under a header, without empty rows, repeats of the header and a pasted code fence."""
        headed = self.head[header]
        for row in range(header + 1, len(self.rows)):
            if row % 1000 == 0:
                self.progress(row / len(self.rows))
            if (filled := self.filled(row)) and self.rows[row] not in (self.rows[header], ["```"]):
                if self.separator and filled[-1] >= max(len(self.rows[header]), max(headed) + 1):
                    hint = " If a number or text holds a comma, put it in quotes." * (self.separator == ",")
                    self.complain(row, filled[-1], f"This row has more cells than the header.{hint}")
                else:
                    yield row

    def cell(self, row: int, column: int | None) -> Any:
        cells = self.rows[row]
        return cells[column] if column is not None and column < len(cells) else ""

    def text(self, row: int, column: int | None) -> str:
        cell = self.cell(row, column)
        if not isinstance(cell, str):
            return exact_number(cell) if isinstance(cell, float) else str(getattr(cell, "value", cell))
        text = (
            cell.strip()
            if cell.isascii()
            else unicodedata.normalize("NFC", cell).translate(_INVISIBLE).strip()
        )
        return text[1:] if self.separator and text.startswith("'") and FORMULA.match(text) else text

    def is_blank(self, row: int, column: int | None) -> bool:
        return self.text(row, column).casefold() in MISSING

    def number(self, row: int, column: int | None, unit: str = "") -> float | None:
        """None for a blank. A bad cell is recorded, and raises `BadCell`."""
        cell = self.cell(row, column)
        if cell == "":
            return None
        if type(cell) in (float, int) and abs(cell) < float("inf"):
            return float(cell)
        return self.parsed(row, column, lambda text, mark: parse_number(text, mark, unit))

    def numbers(self, row: int, columns: Collection[int | None], unit: str = "") -> list[float | None]:
        """Like `number`, but every bad cell is recorded before the row is abandoned."""
        values: list[float | None] = []
        for column in columns:
            try:
                values.append(self.number(row, column, unit))
            except BadCell:
                continue
        if len(values) < len(columns):
            raise BadCell
        return values

    def limit(self, row: int, column: int | None, unit: str = "") -> float | None:
        return None if _NO_LIMIT.fullmatch(self.text(row, column)) else self.number(row, column, unit)

    def parsed(
        self, row: int, column: int | None, parse: Callable[[str, DecimalMark], float]
    ) -> float | None:
        text = self.text(row, column)
        if text.casefold() in MISSING:
            return None
        try:
            try:
                return parse(text, "?" if isinstance(self.cell(row, column), str) else ".")
            except AmbiguousNumber:
                return parse(text, self.decimal(row, column or 0))
        except AmbiguousNumber as error:
            raise self.complain(
                row, column, str(error), None if "“on”" in str(error) else "decimal"
            ) from None
        except InputError as error:
            raise self.complain(row, column, str(error), remedy=self.unless_blank(text)) from None

    def unless_blank(self, text: str) -> str:
        """How to say that a word stands for no answer, in layouts where one can."""
        return ""

    def made(self, row: int, kind: type[R], /, **fields: Any) -> R:
        try:
            return kind.make(**fields)
        except InputError as error:
            raise self.complain(row, None, str(error)) from None

    def decimal(self, row: int, column: int) -> DecimalMark:
        if self.options.decimal:
            return "." if self.options.decimal == "point" else ","
        person = self.person(row, column)
        beside = (self.cell(row, at) for at in self.alike or self.numeric if self.person(row, at) == person)
        return self._marks.mark(self.text(row, column), person, beside)

    @cached_property
    def _marks(self) -> Marks:
        cells = (
            (self.person(row, at), cells[at])
            for row, cells in enumerate(self.rows)
            for at in self.numeric
            if at < len(cells) and isinstance(cells[at], str)
        )
        return Marks.of(cells, self.separator == ",")


def text_head(source: Source, separator: str, most: int = HEAD_ROWS) -> Sheet:
    """The top of a text file, enough to look for a header under this separator."""
    rows: list[list[str]] = []
    try:
        rows.extend(islice(_reader(source.text[:1_000_000], separator), most))
    except csv.Error:
        rows.append([])  # Reported with its row if this separator turns out to be the right one.
    return Sheet(source.name, rows[: -1 if rows[-1:] == [[_END]] else None], separator=separator)


def text_rows(source: Source, separator: str) -> list[list[str]]:
    require(source.text.count(separator), MAX_CELLS, "cells", source.name)
    rows: list[list[str]] = []
    try:
        rows.extend(islice(_reader(source.text, separator), MAX_ROWS + 2))
    except csv.Error:
        raise InputError(
            f"{source.name}, row {len(rows) + 1}: A cell is too long, or a quotation mark is never closed."
        ) from None
    require(len(rows) - 1, MAX_ROWS, "rows", source.name)
    width = max(map(len, rows))
    require(width, MAX_COLUMNS, "columns", source.name)
    require(width * (len(rows) - 1), MAX_CELLS, "cells", source.name)
    if rows.pop() != [_END]:
        raise InputError(f"{source.name}, row {len(rows) + 1}: A quotation mark is opened and never closed.")
    return rows


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    # An unclosed quotation mark swallows the rest of the file; then the closing row goes missing too.
    return csv.reader(
        chain(io.StringIO(text, newline=""), [_END]), delimiter=separator, skipinitialspace=True
    )


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)
