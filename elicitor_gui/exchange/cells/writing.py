"""Rows as CSV or XLSX, in which text stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.limits import MAX_ROWS
from elicitor_gui.exchange.cells.sheet import FORMULA

Rows = Sequence[Sequence[Any]]
"""The first row is the header. A cell is text, a number or None."""

LONGEST_CELL = 32_767
_MOST_COLUMNS = 16_384


def csv_text(rows: Iterable[Sequence[Any]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue()


def csv_bytes(rows: Iterable[Sequence[Any]]) -> bytes:
    text = csv_text(rows)
    # Without the byte-order mark, Excel garbles whatever is not ASCII.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _csv_cell(cell: Any) -> Any:
    if isinstance(cell, str):
        return f"'{cell}" if FORMULA.match(cell) else cell
    return repr(float(cell)).removesuffix(".0") if isinstance(cell, float) else cell


def xlsx_bytes(sheets: Mapping[str, Rows]) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, rows in sheets.items():
            if len(rows) > MAX_ROWS or len(rows[0]) > _MOST_COLUMNS:
                raise InputError("This is more than a spreadsheet can hold. Export it as CSV or JSON.")
            sheet = book.add_worksheet(name)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, float | int):
                        sheet.write_number(row, column, cell)
                    elif cell and len(cell) > LONGEST_CELL:
                        raise InputError(
                            f"A cell holds {LONGEST_CELL:,} characters, and “{rows[0][column]}” "
                            f"in row {row + 1} of {name} has more. Export it as CSV or JSON."
                        )
                    elif cell and cell.startswith("<r>") and cell.endswith("</r>"):
                        # XlsxWriter would copy this into the file as markup.
                        sheet.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:])
                    elif cell:
                        sheet.write_string(row, column, cell, None if row else bold)
            for column in range(len(rows[0])):
                width = max(len(one) if isinstance(one := cells[column], str) else 8 for cells in rows[:200])
                sheet.set_column(column, column, min(width + 4, 40))
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
    return data.getvalue()
