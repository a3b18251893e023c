"""What every command shares: numbers in, and a table or one JSON document out."""

import argparse
import json
import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, warnings_in
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.study.numbers import parse_number, parse_probability


def number(text: str) -> float:
    """An argparse type that reads numbers as the window does."""
    try:
        return parse_number(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def probability(text: str) -> float:
    """An argparse type for ``0.2``, ``20%``, ``1/3`` or ``1 in 5``."""
    try:
        return parse_probability(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def print_json(document: Mapping[str, Any]) -> None:
    """Print strict JSON: infinity is the string ``"inf"``, and an undefined number is null."""
    print(json.dumps(_plain(document), indent=2, allow_nan=False))


def noted(notes: Iterable[Note]) -> dict[str, Any]:
    """The entries of a JSON document that hold a result's notes."""
    notes = list(notes)
    return {"notes": notes, "note_codes": [note.code for note in notes]}


def warn(notes: Iterable[Note]) -> None:
    """For notes that are not in what the command prints."""
    sys.stdout.flush()
    for note in warnings_in(notes):
        print(note, file=sys.stderr)


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip())


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return rounded_number(value, 5).replace("\u202f", "")
    return "" if value is None else " ".join(str(value).split())


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value
