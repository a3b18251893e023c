"""Predictors, interactions and cases as they are written in a table's cell or typed into a field."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number
from elicitor_gui.stats.regression.predictor import Predictor, Value
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.study.record import explain

Changes = tuple[tuple[str, Value], ...]
"""A case: each predictor that it names, with its value."""

LISTS = {"line": "range", "curve": "knots", "category": "levels"}
"""The field that holds the values of each kind of predictor."""
_REFERENCE, _INSTEAD = "reference", " instead of "
_BETWEEN_NUMBERS = re.compile(r"\s*;\s*|,\s+|\s+to\s+|(?<=\d)\s*–\s*|(?<=\d)-|\s+-\s+")


def revised(predictor: Predictor, **fields: Any) -> Predictor:
    try:
        return Predictor(**{**dict(predictor), **fields})
    except ValidationError as error:
        raise InputError(explain(error)) from None


def with_text(predictor: Predictor, field: str, text: str) -> Predictor:
    """With one field as it was typed. `values` is its range, knots or levels."""
    text, unit = text.strip(), predictor.unit
    if field == "reference":
        value = parse_number(text, unit=unit) if text and predictor.numeric else text or None
        return revised(predictor, reference=value)
    if field != "values":
        return revised(predictor, **{field: text})
    if not predictor.numeric:
        line = " ".join(text.split())
        cells = next(csv.reader([line], delimiter=";" if ";" in text else ",", skipinitialspace=True), [])
        return revised(predictor, levels=[cell for cell in cells if cell.strip()])
    words = _BETWEEN_NUMBERS.split(text.rstrip(",;"))
    numbers = {parse_number(one, unit=unit) for one in (words if words[1:] else text.split(",")) if one}
    return revised(predictor, **{LISTS[predictor.kind]: sorted(numbers)})


def text_of(predictor: Predictor, field: str) -> str:
    if field != "values":
        return _spelt(getattr(predictor, field))
    if predictor.numeric:
        between = " to " if len(predictor.range) == 2 else ", "
        return between.join(map(exact_number, getattr(predictor, LISTS[predictor.kind])))
    return ", ".join(map(_quoted, predictor.levels))


def as_kind(predictor: Predictor, kind: str, scale: str) -> Predictor:
    """Its values go along, as far as the other kind can hold them."""
    bare = revised(Predictor(), name=predictor.name, kind=kind)
    held = getattr(predictor, LISTS[predictor.kind])
    if not bare.numeric:
        reference = _spelt(predictor.reference) or None
        return revised(bare, reference=reference, levels=[*map(_spelt, held)])
    if not predictor.numeric:
        return revised(bare, scale=scale)
    values = {LISTS[kind]: (held[0], held[-1]) if kind == "line" and len(held) > 2 else held}
    return revised(bare, scale=scale, unit=predictor.unit, reference=predictor.reference, **values)


def write_predictor(predictor: Predictor) -> str:
    """``Dose; line; log scale; unit mg; reference 10; range 10 to 100``."""
    named = {"unit": "unit", "reference": "reference", LISTS[predictor.kind]: "values"}
    given = (f"{word} {text}" for word, field in named.items() if (text := text_of(predictor, field)))
    return "; ".join([predictor.name, predictor.kind, *["log scale"] * (predictor.scale == "log"), *given])


def read_predictor(text: str) -> Predictor:
    name, *parts = (part.strip() for part in text.split(";"))
    said = {word.casefold(): rest for word, _, rest in (part.partition(" ") for part in parts if part)}
    kinds = [kind for kind, values in LISTS.items() if kind in said or values in said]
    if len(kinds) != 1 or said.keys() - {*LISTS, *LISTS.values(), "unit", "reference", "log", "linear"}:
        raise InputError(
            f"“{text[:60]}” is not a predictor. Write one like “Dose; line; log scale; unit mg; "
            "reference 10; range 10 to 100”. A curve has knots, and a category has levels."
        )
    scale = "log" if "log" in said else "linear"
    found = revised(Predictor(), name=name, kind=kinds[0], scale=scale, unit=said.get("unit", ""))
    found = with_text(found, "reference", said.get("reference", ""))
    return with_text(found, "values", said.get(LISTS[found.kind], ""))


def write_interaction(pair: Iterable[str]) -> str:
    return " × ".join(pair)


def read_interaction(text: str) -> tuple[str, ...]:
    names = text.split("×") if "×" in text else re.split(r"\s[xX]\s|[*:]", text)
    if len(names) != 2:
        raise InputError(f"“{text[:60]}” is not an interaction. Write two predictors, like “Arm × Month”.")
    return tuple(name.strip() for name in names)


def write_case(case: Changes) -> str:
    """``Dose = 80; Site = A``."""
    return "; ".join(f"{name} = {_spelt(value)}" for name, value in case) or _REFERENCE


def read_case(text: str) -> Changes:
    """Values stay text here: only its predictor says which is a number."""
    if text.strip().casefold() == _REFERENCE:
        return ()
    parts = [part.partition("=") for part in text.split(";") if part.strip()]
    if not all(name.strip() and value.strip() for name, _, value in parts):
        raise InputError(f"“{text[:60]}” is not a case. Write one like “Dose = 80; Site = A”.")
    return tuple((name.strip(), value.strip()) for name, _, value in parts)


def with_numbers(case: Changes, predictors: Iterable[Predictor]) -> Changes:
    """Text that is no number stays, and the model then says what is wrong with it."""
    units = {one.name: one.unit for one in predictors if one.numeric}

    def read(name: str, value: Value) -> Value:
        with suppress(InputError):
            if name in units and isinstance(value, str):
                return parse_number(value, unit=units[name])
        return value

    return tuple((name, read(name, value)) for name, value in case)


def write_replacement(pair: tuple[Changes, Changes]) -> str:
    return _INSTEAD.join(map(write_case, pair))


def read_replacement(text: str) -> tuple[Changes, Changes]:
    new, found, old = text.partition(_INSTEAD)
    if not found:
        raise InputError(f"“{text[:60]}” replaces no case. Write one like “Dose = 80{_INSTEAD}Dose = 100”.")
    return read_case(new), read_case(old)


def _spelt(value: Value | None) -> str:
    return exact_number(value) if isinstance(value, float) else value or ""


def _quoted(level: str) -> str:
    csv.writer(cell := io.StringIO(), lineterminator="").writerow([level])
    return cell.getvalue()
