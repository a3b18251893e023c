"""SHELF's quantiles for one question: experts as columns, and rows from L through the levels to U."""

from contextlib import suppress

from elicitor_gui.exchange.cells import headings
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.layouts import per_cent
from elicitor_gui.exchange.layouts.collector import Collector, asked_levels, flaw
from elicitor_gui.study.methods.quantiles import Quantiles

# Here Q1 is always a quartile. SHELF has labelled the upper tertile both T2 and T3.
_LABELS = {"q1": "25%", "m": "50%", "q2": "50%", "q3": "75%"}
_LABELS |= {"t1": "lower tertile", "t2": "upper tertile", "t3": "upper tertile"}


def header(sheet: Sheet) -> int | None:
    corner = _corner(sheet)
    return corner and max((row for row in sheet.head if row < corner[0]), default=None)


def _corner(sheet: Sheet) -> tuple[int, int] | None:
    """The first row and the column of the labels, which are known by their L and U."""
    places = {
        (text, column): row
        for row, cells in reversed(sheet.head.items())
        for column, text in cells.items()
        if text in ("l", "u")
    }
    columns = [column for text, column in places if text == "l" and ("u", column) in places]
    return min(((min(places["l", one], places["u", one]), one) for one in columns), default=None)


def read(sheet: Sheet, header: int, collector: Collector) -> None:
    top, side = _corner(sheet) or (0, 0)
    # R's write.table leaves out the empty corner, which moves the names one cell to the left.
    shift = int(len(sheet.rows[header]) == max(sheet.head[top]) and side in sheet.head[header])
    experts = {at + shift: sheet.text(header, at) for at in sheet.head[header] if at + shift != side}
    headings.refuse_repeats(sheet, header, {column - shift: name for column, name in experts.items()})
    sheet.numeric = [side, *experts]
    limits, labelled = {}, {}
    for row in range(header + 1, len(sheet.rows)):
        label, filled = sheet.text(row, side).casefold(), sheet.filled(row)
        if stray := set(filled) - {side, *experts}:
            sheet.complain(row, min(stray), "No expert's name stands above this cell.")
        elif label in ("l", "u") and label not in limits:
            limits[label] = row
        elif headings.is_level(label := _LABELS.get(label, label)):
            labelled[row, side] = label
        elif len(filled) > 1:
            sheet.complain(row, side, "Expected L, a level such as 0.25, Q1, M or T1, or U.")
    found = sorted(zip(headings.levels(sheet, labelled), (row for row, _ in labelled), strict=True))
    levels, rows = [level for level, _ in found], [row for _, row in found]
    if not levels or len(set(levels)) < len(levels) or len(limits) < 2:
        sheet.complain(header, None, "Each level needs one row, between the rows L and U.")
        return
    name = collector.question_name(sheet.title)
    if (question := collector.question(sheet.where(), name, levels=asked_levels(levels))) is None:
        return
    unit = collector.unit(name)
    stated: dict[tuple[int, int], float] = {}
    for column, expert in experts.items():
        collector.expert(sheet.where(header, column), expert)
        cells: dict[int, float | None] = {}
        for row in (*rows, *limits.values()):
            with suppress(BadCell):
                cells[row] = (sheet.number if row in rows else sheet.limit)(row, column, unit)
        stated |= {(row, column): value for row, value in cells.items() if value is not None}
        values = [cells.get(row) for row in rows]
        if wrong := flaw(question, levels, values):
            sheet.complain(rows[wrong[0]], column, wrong[1])
        elif any(value is not None for value in values):
            draft = None in values
            plausible = {"plausible_lower": cells.get(limits["l"]), "plausible_upper": cells.get(limits["u"])}
            with suppress(BadCell):
                response = sheet.made(header, Quantiles, probabilities=levels, values=values, **plausible)
                collector.answer(sheet.where(column=column), question, expert, draft=draft, response=response)
    per_cent.refuse_mixed(sheet, collector, name, stated)
