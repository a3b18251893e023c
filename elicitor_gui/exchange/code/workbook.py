"""The Excel target's rows as a workbook with live formulas."""

import io
from collections.abc import Collection, Sequence

import xlsxwriter

from elicitor_gui.exchange.code.names import comment_lines

SHEET = "Priors"
_USAGE = (
    "F9 draws again. If the cells are empty, enable editing. A bold row is a quantity, and any formula can "
    "use the name beside it. For a quantile, type its probability in the shaded cell above. Workings are "
    "folded."
)


def workbook(header: Sequence[str], lines: Sequence[str], quantities: Collection[str]) -> bytes:
    """The formulas in `lines` count on the rows that `header` takes, so its replacement takes as many."""
    data, taken = io.BytesIO(), set()
    with xlsxwriter.Workbook(data, {"in_memory": True, "use_future_functions": True}) as book:
        sheet = book.add_worksheet(SHEET)
        muted, bold = book.add_format({"font_color": "#666666"}), book.add_format({"bold": True})
        shaded = book.add_format({"bg_color": "#FFF2CC"})
        sheet.set_column(0, 0, min(max(len(line.partition("\t")[0]) for line in lines) + 2, 40))
        sheet.set_column(1, 1, 14)
        for row, line in enumerate([header[0], *comment_lines(_USAGE, "#")][: len(header)]):
            sheet.write_string(row, 0, line)
        for row, line in enumerate(lines, len(header)):
            name, *cells = line.split("\t")
            style = bold if name in quantities else muted if cells else None
            if name:
                sheet.write_string(row, 0, name, style)
            if cells and cells[0].startswith("="):
                # With no stored result, every program works it out on opening.
                sheet.write_formula(row, 1, cells[0], shaded if cells[0] == "=RAND()" else style, "")
            else:
                sheet.write_row(row, 1, map(float, cells), style)
            if style is muted and cells != ["=RAND()"]:
                sheet.set_row(row, options={"level": 1, "hidden": True})
            if name in quantities:
                # Alone, a name such as OR2 would be a cell; and a workbook's names ignore case.
                label = f"prior_{name}"
                while label.lower() in taken:
                    label += "_"
                taken.add(label.lower())
                book.define_name(label, f"={SHEET}!$B${row + 1}")
                sheet.write_string(row, 2, label, muted)
    return data.getvalue()
