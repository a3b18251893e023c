"""SHELF's chips for one question: experts as rows, and bins such as ``(-10--7.5]`` as columns."""

import re
from contextlib import suppress

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.layouts.collector import Collector
from elicitor_gui.exchange.layouts.question_list import note_unread
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.numbers import parse_number

_EDGE = r"[-−]?[\d.,]{1,30}(?:e[+-]?\d{1,3})?"
_BIN = re.compile(rf"[(\[] ?({_EDGE}) ?[-–] ?({_EDGE}) ?[\])]")


def header(sheet: Sheet) -> int | None:
    return next((row for row, cells in sheet.head.items() if any(map(_BIN.fullmatch, cells.values()))), None)


def read(sheet: Sheet, header: int, collector: Collector) -> None:
    bins = _bins(sheet, header)
    rows = list(sheet.body(header))
    name = collector.question_name(sheet.title)
    question = collector.question(sheet.where(), name, method="roulette")
    if not bins or question is None:
        return
    sheet.numeric = bins
    edges = [min(bins.values())[0], *(high for _, high in bins.values())]
    side = min({column for row in rows for column in sheet.filled(row)} - bins.keys(), default=0)
    note_unread(sheet, header, [side, *bins], collector)
    for row in rows:
        if side in bins or not sheet.text(row, side):
            sheet.complain(row, side, "The expert is missing.")
            continue
        with suppress(BadCell):
            chips = [count or 0 for count in sheet.numbers(row, bins)]
            wrong = [column for column, count in zip(bins, chips, strict=True) if count < 0 or count % 1]
            for column in wrong:
                sheet.complain(row, column, "A number of chips is a whole number, and not negative.")
            if any(chips) and not wrong:
                response = sheet.made(row, Roulette, edges=edges, chips=chips)
                collector.answer(sheet.where(row), question, sheet.text(row, side), response=response)


def _bins(sheet: Sheet, header: int) -> dict[int, tuple[float, float]]:
    """Each column's bin, in increasing order; none if they do not join up."""
    cells = sheet.head[header]
    bins = {}
    for column in (column for column, text in cells.items() if text[0] in "([" or text[-1] == "]"):
        try:
            match = _BIN.fullmatch(cells[column]) or ("", "", "")
            # R writes these without thousands marks, so a comma is a decimal one.
            bins[column] = parse_number(match[1].replace(",", ".")), parse_number(match[2].replace(",", "."))
        except InputError:
            sheet.complain(header, column, f"“{sheet.text(header, column)}” is not a bin, such as (0-10].")
            return {}
    bins = dict(sorted(bins.items(), key=lambda item: item[1]))
    end = None
    for column, (low, high) in bins.items():
        if low >= high or end not in (None, low):
            sheet.complain(header, column, "Each bin must begin where the one before it ends.")
            return {}
        end = high
    return bins
