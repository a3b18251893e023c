"""The elicitr package's IDEA estimates: a row for each expert, and one to four columns for each question."""

import re
from contextlib import suppress

from elicitor_gui.exchange.cells import headings
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.layouts import per_cent
from elicitor_gui.exchange.layouts.collector import Collector
from elicitor_gui.exchange.layouts.question_list import note_unread
from elicitor_gui.notes import Note
from elicitor_gui.phrasing import listed
from elicitor_gui.study.methods.four_point import FourPoint

_PARTS = {"min": "lowest", "max": "highest", "best": "best"}
_HEADING = re.compile(r"(.+)[_ ](min|max|best|conf)", re.IGNORECASE)
EXPERT_HEADINGS = dict.fromkeys(("name", "id", "expert"), "expert")


def header(sheet: Sheet) -> int | None:
    for row, cells in sheet.head.items():
        named = headings.named_columns(cells, EXPERT_HEADINGS)
        if named and any(text.endswith(("_best", " best")) for text in cells.values()):
            return row
    return None


def read(sheet: Sheet, header: int, collector: Collector) -> None:
    side = headings.named_columns(sheet.head[header], EXPERT_HEADINGS)["expert"]
    matches = {column: _HEADING.fullmatch(sheet.text(header, column)) for column in sheet.head[header]}
    meanings = {column: (match[1], match[2].lower()) for column, match in matches.items() if match}
    headings.refuse_repeats(sheet, header, meanings)
    asked: dict[str, dict[str, int]] = {}
    for column, (name, part) in meanings.items():
        asked.setdefault(name, {})[part] = column
        collector.question(sheet.where(header, column), name, method="four_point")
    sheet.numeric = meanings
    round = headings.named_round(sheet) or sheet.place
    stated: dict[str, dict[tuple[int, int], float]] = {}
    for row in sheet.body(header):
        if not (expert := sheet.text(row, side)):
            sheet.complain(row, side, "The expert is missing.")
            continue
        if not collector.expert(sheet.where(row, side), expert):
            continue
        for name, columns in asked.items():
            with suppress(BadCell):
                response = _response(sheet, row, columns, collector.unit(name))
                if response and name in collector.questions:
                    parts = response.lowest, response.best, response.highest
                    stated.setdefault(name, {}).update(
                        ((row, columns[part]), value)
                        for part, field in _PARTS.items()
                        if (value := getattr(response, field)) is not None
                    )
                    draft = None in (*parts, response.confidence)
                    collector.answer(
                        sheet.where(row), collector.questions[name], expert, round, draft, response=response
                    )
    for name, cells in stated.items():
        per_cent.refuse_mixed(sheet, collector, name, cells)
    note_unread(sheet, header, [side, *meanings], collector)
    if unsure := [f"“{name}”" for name, parts in asked.items() if "min" in parts and "conf" not in parts]:
        collector.asks.add("confidence")
        if sheet.options.confidence is None:
            collector.notes.append(
                Note(
                    "no_confidence",
                    f"{sheet.where()}: without a confidence, {listed(unsure)} can give no prior.",
                )
            )


def _response(sheet: Sheet, row: int, columns: dict[str, int], unit: str) -> FourPoint | None:
    values = dict(
        zip(_PARTS.values(), sheet.numbers(row, [columns.get(part) for part in _PARTS], unit), strict=True)
    )
    given = [value for part in ("lowest", "best", "highest") if (value := values[part]) is not None]
    if given != sorted(given):
        raise sheet.complain(
            row, columns.get("best"), "The best estimate must lie from the minimum to the maximum."
        )
    stated = confidence(sheet, row, columns.get("conf"))
    if stated is None and len(given) == 3:
        stated = sheet.options.confidence
    return sheet.made(row, FourPoint, confidence=stated, **values) if given else None


def confidence(sheet: Sheet, row: int, column: int | None) -> float | None:
    """A confidence in per cent, as a probability."""
    percentage = sheet.number(row, column, "%")
    if percentage is not None and 0 < percentage < 1:
        readings = f"{percentage:g}% or {100 * percentage:g}%"
        raise sheet.complain(row, column, f"This could mean {readings}. Confidence is written in per cent.")
    if percentage is not None and not 0 <= percentage <= 100:
        raise sheet.complain(row, column, "A confidence lies between 0% and 100%.")
    return None if percentage is None else float(f"{percentage / 100:.15g}")
