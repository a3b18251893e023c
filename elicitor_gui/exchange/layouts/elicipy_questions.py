"""Elicipy's questionnaire.csv: calibration and target questions, groups of shares, and the event tree."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from elicitor_gui.disk.locks import read_file
from elicitor_gui.exchange.cells.headings import squeezed
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.layouts.collector import Collector
from elicitor_gui.exchange.layouts.question_list import field_value
from elicitor_gui.study.records.question import Image
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.rules import LARGEST_IMAGE

_FIELDS = {"minval": "lower", "maxval": "upper", "scale": "scale", "realization": "truth"}
_LEVELS = (0.05, 0.5, 0.95)
_ENDINGS = {
    "en": "eng", "fr": "fra fre", "de": "deu ger", "es": "esp spa", "it": "ita", "pt": "por", "nl": "nld dut",
    "el": "ell gre", "is": "isl ice", "id": "ind", "ja": "jpn jap", "zh": "zho chi", "ru": "rus", "tr": "tur",
}  # fmt: skip
_LANGUAGES = {ending: code for code, endings in _ENDINGS.items() for ending in (code, *endings.split())}
"""By the end of a heading such as ``LONG Q_FRA``."""


def header(sheet: Sheet) -> int | None:
    rows = (
        row
        for row, cells in sheet.head.items()
        if {"shortq", "questtype"} <= set(map(squeezed, cells.values()))
    )
    return next(rows, None)


def read(sheet: Sheet, header: int, collector: Collector) -> None:
    columns = {squeezed(text): column for column, text in sheet.head[header].items()}
    sheet.numeric = [columns[key] for key in ("minval", "maxval", "realization", "sum50") if key in columns]
    wordings = {
        key.removeprefix("longq"): columns[key]
        for key in sorted(columns, key=lambda key: "eng" not in key)
        if key.startswith("longq")
    }
    others = {_LANGUAGES[key]: column for key, column in wordings.items() if key in _LANGUAGES}
    own = _LANGUAGES.get(next(iter(wordings), ""), "en")
    others.pop(own, None)
    if own != "en":
        collector.records.append(Settings(language=own))
    # Calibration and target questions are numbered separately.
    numbered: dict[tuple[str, float | None], str] = {}
    parents: dict[int, tuple[str, tuple[str, float]]] = {}
    for row in sheet.body(header):
        with suppress(BadCell):
            name, unit, kind = (sheet.text(row, columns.get(key)) for key in ("shortq", "units", "questtype"))
            if name in collector.questions:
                raise sheet.complain(row, columns["shortq"], f"Another question is already called “{name}”.")
            index, first, last, parent = sheet.numbers(
                row, [columns.get(key) for key in ("idx", "idxmin", "idxmax", "parent")]
            )
            fields: dict[str, Any] = {
                field: field_value(sheet, row, columns.get(key), field, unit)
                for key, field in _FIELDS.items()
            }
            kind = kind.casefold()
            if kind != "seed":
                fields["truth"] = None
            if first and last and 0 < first < last:
                fields["share_group"] = f"{kind.capitalize()} questions {first:g} to {last:g}"
            fields["wording"] = next(
                filter(None, (sheet.text(row, column) for column in wordings.values())), ""
            )
            fields["translations"] = [
                {"language": code, "wording": sheet.text(row, column)} for code, column in others.items()
            ]
            fields["images"] = _images(sheet.folder, sheet.text(row, columns.get("image")), collector)
            if collector.question(sheet.where(row), name, unit=unit, levels=_LEVELS, **fields):
                numbered[kind, index] = name
                if parent and parent > 0:
                    parents[row] = name, (kind, parent)
    for row, (name, key) in parents.items():
        if key in numbered:
            collector.question(sheet.where(row), name, parent=collector.questions[numbered[key]].id)
        else:
            sheet.complain(row, columns["parent"], f"No question has the number {key[1]:g}.")


def _images(folder: Path | None, name: str, collector: Collector) -> tuple[Image, ...]:
    """Only a picture in the study's own images folder is taken, whatever path the cell gives."""
    if folder is None or not name.lower().endswith((".png", ".jpg", ".jpeg")):
        return ()
    path = folder / "images" / Path(name).name
    try:
        if path.is_symlink() or not path.is_file() or path.stat().st_size > LARGEST_IMAGE:
            return ()
        data = read_file(path)
    except (OSError, ValueError):
        return ()
    collector.attachments[key := hashlib.sha256(data).hexdigest()] = data
    return (Image(attachment=key),)
