"""Observations that are typed, pasted, or read from one column of a file."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options, Unreadable
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet, text_rows
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.cells.workbook import is_workbook, sheets
from elicitor_gui.progress import Progress
from elicitor_gui.study.numbers import DecimalMark, decimal_clue, parse_number

_BETWEEN = re.compile(r"[,;]?[ \t\r\n]+|;|,$")
# Numbers with one reading in every locale, which need none of the parser's care. Three decimals have two.
_PLAIN = re.compile(r"-?[0-9]{1,15}(\.([0-9]{1,2}|[0-9]{4,20}))?")
_NUMERAL = re.compile(r"[+\-−(]?[\d.,][^a-df-z]*", re.IGNORECASE)
_SUMMARY = re.compile(r"\s*(grand |sub-?)?(totals?|sum|mean|average)\s*:?\s*", re.IGNORECASE)
_TOP = 50
_LONG_LIST = re.compile(r",[^,]*,|\.[^,]*,[^,]*\.")

Reader = Callable[[str, Options, Progress], list[float]]


def typed_words(text: str) -> list[str]:
    """The items of a list. A comma separates them before a space, or where it cannot be a decimal mark."""
    words = [word for word in _BETWEEN.split(text.strip()) if word]
    return [
        part for word in words for part in (word.split(",") if _LONG_LIST.search(word) else [word]) if part
    ]


def typed_numbers(text: str, unit: str = "") -> tuple[float, ...]:
    """A heading on a line of its own, as comes with a pasted column, is passed over."""
    first, _, rest = text.strip().partition("\n")
    words = typed_words(rest if rest and _is_heading(first) else text)
    decimal: DecimalMark = "," if "," in map(decimal_clue, words) else None
    return tuple(parse_number(word, decimal if "." not in word else None, unit) for word in words)


@dataclass(frozen=True)
class DataColumn:
    title: str
    heading: str
    read: Reader
    """Given the question's unit. Empty cells and rows of totals are passed over; other text is refused."""


def data_columns(source: Source) -> list[DataColumn]:
    """Every column, of every sheet, that holds a number near its top."""
    if is_workbook(source):
        tables = [Sheet(source.name, rows, name) for name, rows in sheets(source)]
    else:
        separator = _separator(source.text)
        tables = [Sheet(source.name, text_rows(source, separator), separator=separator)]
    found = [column for sheet in tables for column in _columns(sheet, len(tables) > 1)]
    if not found:
        raise InputError(f"{source.name} has no column of numbers.")
    return found


def _separator(text: str) -> str:
    """A comma that could be the decimal mark of a single column is taken as that."""
    lines = [line for line in text[:20_000].splitlines()[:_TOP] if line.strip()]
    for mark in "\t;":
        if 2 * sum(mark in line for line in lines) >= len(lines):
            return mark
    commas = sum("," in line and not re.fullmatch(r"\s*[+-]?[\d.]+,\d+\s*%?\s*", line) for line in lines)
    return "," if 2 * commas >= len(lines) else "\t"


def _is_heading(text: str) -> bool:
    return bool(re.match(r"\s*[^\W\d]", text))


def _columns(sheet: Sheet, name_sheet: bool) -> list[DataColumn]:
    top = [row for row in range(min(len(sheet.rows), _TOP)) if sheet.filled(row)]
    numeric = {
        row: [at for at in sheet.filled(row) if _NUMERAL.fullmatch(sheet.text(row, at))] for row in top
    }
    # Titles and notes come above the first row that is all text and as wide as any.
    widest = max((len(sheet.filled(row)) for row in top), default=0)
    header = next((row for row in top if len(sheet.filled(row)) == widest), None)
    if header is None or not all(_is_heading(sheet.text(header, at)) for at in sheet.filled(header)):
        header = top[0] if top and not numeric[top[0]] else None
    first = 0 if header is None else header + 1
    columns = []
    for column in sorted({at for row in top if row >= first for at in numeric[row]}):
        heading = "" if header is None else sheet.text(header, column)
        title = f"{sheet.name}: " * name_sheet + (heading or f"column {column + 1}")
        columns.append(DataColumn(title, heading, _reader(sheet, column, first)))
    return columns


def _reader(whole: Sheet, column: int, first: int) -> Reader:
    def read(unit: str, options: Options, progress: Progress) -> list[float]:
        sheet = Sheet(whole.file, whole.rows, whole.name, whole.separator, options, numeric=(column,))
        values = []
        for row in range(first, len(sheet.rows)):
            if not row % 2000:
                progress(row / len(sheet.rows))
            if column and _SUMMARY.fullmatch(str(sheet.cell(row, 0))):
                continue
            cell = sheet.cell(row, column)
            try:
                plain = isinstance(cell, str) and _PLAIN.fullmatch(cell)
                value = float(cell) if plain else sheet.number(row, column, unit)
            except BadCell:
                raise Unreadable(sheet.problems) from None
            if value is not None:
                values.append(value)
        return values

    return read
