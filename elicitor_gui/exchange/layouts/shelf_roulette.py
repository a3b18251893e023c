"""SHELF's chips for one question: experts as rows, and bins such as ``(-10--7.5]`` as columns."""

import re
from contextlib import suppress

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.gathering import Gathering
from elicitor_gui.exchange.layouts.question_list import note_unread
from elicitor_gui.exchange.table import BadCell, Table
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.numbers import parse_number

_EDGE = r"[-−]?[\d.,]{1,30}(?:e[+-]?\d{1,3})?"
_BIN = re.compile(rf"[(\[] ?({_EDGE}) ?[-–] ?({_EDGE}) ?[\])]")


def header(table: Table) -> int | None:
    return next((row for row, cells in table.head.items() if any(map(_BIN.fullmatch, cells.values()))), None)


def read(table: Table, header: int, gathering: Gathering) -> None:
    bins = _bins(table, header)
    rows = list(table.body(header))
    name = gathering.question_name(table.title)
    question = gathering.question(table.where(), name, method="roulette")
    if not bins or question is None:
        return
    table.numeric = bins
    edges = [min(bins.values())[0], *(high for _, high in bins.values())]
    side = min({column for row in rows for column in table.filled(row)} - bins.keys(), default=0)
    note_unread(table, header, [side, *bins], gathering)
    for row in rows:
        if side in bins or not table.text(row, side):
            table.complain(row, side, "The expert is missing.")
            continue
        with suppress(BadCell):
            chips = [count or 0 for count in table.numbers(row, bins)]
            wrong = [column for column, count in zip(bins, chips, strict=True) if count < 0 or count % 1]
            for column in wrong:
                table.complain(row, column, "A number of chips is a whole number, and not negative.")
            if any(chips) and not wrong:
                response = table.made(row, Roulette, edges=edges, chips=chips)
                gathering.answer(table.where(row), question, table.text(row, side), response=response)


def _bins(table: Table, header: int) -> dict[int, tuple[float, float]]:
    """Each column's bin, in increasing order; none if they do not join up."""
    cells = table.head[header]
    bins = {}
    for column in (column for column, text in cells.items() if text[0] in "([" or text[-1] == "]"):
        try:
            match = _BIN.fullmatch(cells[column]) or ("", "", "")
            # R writes these without thousands marks, so a comma is a decimal one.
            bins[column] = parse_number(match[1].replace(",", ".")), parse_number(match[2].replace(",", "."))
        except InputError:
            table.complain(header, column, f"“{table.text(header, column)}” is not a bin, such as (0-10].")
            return {}
    bins = dict(sorted(bins.items(), key=lambda item: item[1]))
    end = None
    for column, (low, high) in bins.items():
        if low >= high or end not in (None, low):
            table.complain(header, column, "Each bin must begin where the one before it ends.")
            return {}
        end = high
    return bins
