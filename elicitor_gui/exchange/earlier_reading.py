"""Earlier studies from a table with one study a row."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options, Problems, Unreadable
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.tables import FoundTable, tables_in
from elicitor_gui.phrasing import a_few
from elicitor_gui.study.earlier.measures import is_named_as_log, measure_of
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.study.records.earlier import MOST_ROWS, EarlierStudy, MeasureName
from elicitor_gui.study.records.question import Question

_RATIO = r"(hr|or|rr|irr|(hazard|odds|risk|rate)?ratio|relativerisk)"
_CI = r"(95)?(ci|cl|conf|confidence)?(interval|limit|bound)?(95)?"
# Headings, as their letters and digits alone. The first role that matches is taken.
_ROLES = {
    "name": r"(study|trial)(name|id)?|name|authors?(year)?|studlab|label|reference",
    "successes": r"(n|no|number)?(of)?(successes|responders|responses|events?|cases|deaths)|r|x|xi",
    "trials": r"(n|no|number)?(of)?(trials|patients|subjects|participants|total)|n|ni|totaln|(sample)?size",
    "ratio": _RATIO + _CI,
    "log": rf"(log|ln)({_RATIO}|rate|estimate)|yi|te",
    "estimate": r"(estimate|est|y|mean|effect(size)?|md|(mean)?(difference|change)|proportion|rate)" + _CI,
    "standard_error": rf"y?(se|sem|sei|sete|stderr(or)?|standarderror)(of)?(the)?(log|ln)?{_RATIO}?",
    "variance": r"vi|var|variance",
    "sd": r"sd|sdi|standarddeviation",
    "low": rf"{_CI}(lower|low|lo|lcl|lci|ll|lb){_CI}|25",
    "high": rf"{_CI}(upper|high|hi|ucl|uci|ul|ub){_CI}|975",
    "interval": r"(95)?(ci|confidenceinterval|interval)(95)?",
}
_ESTIMATES = ("ratio", "log", "estimate")
_SUMMARY = re.compile(r"(grand |sub-?)?total|overall|pooled|summary|(random|fixed|common)[ -]effect", re.I)
_NUMBER = r"([+\-−]?\d+(?:[.,]\d+)?)\s*%?"
_RANGE = rf"[(\[]?\s*{_NUMBER}\s*(?:to|[-–—;]|,\s)\s*{_NUMBER}\s*[)\]]?"
_WITH_RANGE = re.compile(rf"{_NUMBER}\s*(?=[(\[]){_RANGE}")


def read_studies(source: Source, question: Question, options: Options) -> dict[str, Any]:
    """The fields for `change_studies`, from the one table that has a study's headings."""
    tables = tables_in(source)
    found = [(one, row) for one in tables if (row := _header(one.top, question)) is not None]
    if len(found) > 1:
        names = a_few([f"“{one.top.name}”" for one, _ in found])
        raise InputError(f"{source.name} has studies on several sheets: {names}. Keep one.")
    if not found:
        raise InputError(
            f"{source.name} has no headings that were recognised. Put one study in each row, under Study, "
            "Successes and Trials; or Study, Estimate and SE; or Study, Estimate, Lower and Upper."
        )
    return _read(*found[0], question, options)


def pasted_studies(text: str, question: Question, headings: Sequence[str]) -> dict[str, Any]:
    """Cells that were copied without their headings are taken to lie under these, names perhaps aside."""
    first = text.strip("\r\n").partition("\n")[0].rstrip("\r").split("\t")
    if len(first) > 1 and re.match(r"\s*[+\-−]?[\d.]", first[1]):
        nameless = re.fullmatch(r"[+\-−\d.,% ]+", first[0]) and len(first) == 2
        text = "\t".join(headings[bool(nameless) :][: len(first)]) + "\n" + text
    return read_studies(Source("The pasted text", text.encode(), encoding="utf-8"), question, Options())


def _roles(headings: dict[int, str], question: Question) -> dict[str, list[int]]:
    roles: dict[str, list[int]] = {}
    for at, heading in headings.items():
        whole, bare = (re.sub(r"[\W_]", "", one) for one in (heading, re.sub(r"\(.*\)", "", heading)))
        known = (role for key in (whole, bare) for role, words in _ROLES.items() if re.fullmatch(words, key))
        if role := next(known, "estimate" if heading == question.name.casefold() else ""):
            roles.setdefault(role, []).append(at)
    return roles


def _header(top: Sheet, question: Question) -> int | None:
    for row, headings in top.head.items():
        roles = _roles(headings, question).keys()
        if roles >= {"successes", "trials"} or (len(headings) > 1 and roles & set(_ESTIMATES)):
            return row
    return None


def _read(table: FoundTable, header: int, question: Question, options: Options) -> dict[str, Any]:
    roles, measure = _roles(table.top.head[header], question), measure_of(question)
    given = next((role for role in _ESTIMATES if role in roles), "")
    counted = roles.keys() >= {"successes", "trials"} and (measure == "proportion" or not given)
    unused = (
        {"successes", *_ESTIMATES} - {given}
        if not counted
        else roles.keys() - {"name", "successes", "trials"}
    )
    roles = {role: places for role, places in roles.items() if role not in unused}
    at = {role: places[0] for role, places in roles.items()}
    if "name" not in at and 0 not in at.values():
        at["name"] = 0
    numeric = [place for role, place in at.items() if role != "name"]
    sheet = replace(table.top, rows=table.rows, options=options, problems=Problems(), numeric=numeric)
    # Ratios stay ratios unless the question is about their logarithm.
    of_logs = is_named_as_log(question.name) or (question.lower or 0) < 0
    measure = "ratio" if given == "ratio" and not of_logs else measure
    rows: dict[object, EarlierStudy] = {}
    with suppress(Unreadable):
        table.unseen.settle(sheet, header, at.values())
        _check_headings(sheet, header, roles)
        sheet.problems.raise_if_any()
        for row in sheet.body(header):
            name = " ".join(sheet.text(row, at.get("name")).split())[:200]
            if _SUMMARY.match(name) or _is_note(sheet, row):
                continue
            if len(rows) == MOST_ROWS:
                raise InputError(f"{sheet.where()} has more than {MOST_ROWS} studies.")
            with suppress(BadCell):
                if name in rows:
                    raise sheet.complain(
                        row, at["name"], f"“{name}” is here twice. Keep one arm of each study."
                    )
                fields = (
                    _counts(sheet, row, at)
                    if counted
                    else _estimate(sheet, row, at, given, question, measure)
                )
                rows[name or row] = sheet.made(row, EarlierStudy, name=name, **fields)
    if sheet.problems:
        raise Unreadable(sheet.problems)
    if not rows:
        raise InputError(f"{sheet.where()} has no studies under its headings.")
    return {"rows": tuple(rows.values())} | ({"measure": measure} if measure != measure_of(question) else {})


def _check_headings(sheet: Sheet, header: int, roles: dict[str, list[int]]) -> None:
    for role, places in roles.items():
        if len(places) > 1 and role != "name":
            sheet.complain(
                header, places[1], "This column repeats another. Keep those of one arm, or one effect."
            )
        if re.search(r"\b(?!95)\d\d ?%", sheet.text(header, places[0])) and role not in ("low", "high"):
            sheet.complain(header, places[0], "Only 95% intervals can be read.")


def _is_note(sheet: Sheet, row: int) -> bool:
    filled = sheet.filled(row)
    return len(filled) == 1 and len(sheet.text(row, filled[0]).split()) > 2


def _counts(sheet: Sheet, row: int, at: dict[str, int]) -> dict[str, Any]:
    return {role: sheet.number(row, at[role]) for role in ("successes", "trials")}


def _estimate(
    sheet: Sheet, row: int, at: dict[str, int], given: str, question: Question, measure: MeasureName
) -> dict[str, Any]:
    def number(role: str) -> float | None:
        return sheet.number(row, at.get(role), "" if role in ("trials", "log") else question.unit)

    def numbers(role: str, pattern: re.Pattern[str] | str) -> list[float | None]:
        found = re.fullmatch(pattern, sheet.text(row, at.get(role)))
        mark: Any = found and ("," if "," in "".join(found.groups()) else ".")
        return [parse_number(text, mark) for text in found.groups()] if found else []

    estimate, *ends = numbers(given, _WITH_RANGE) or [number(given)]
    ends = ends or numbers("interval", _RANGE) or [number("low"), number("high")]
    error, variance, sd, size = map(number, ("standard_error", "variance", "sd", "trials"))
    if error is None and variance and variance > 0:
        error = math.sqrt(variance)
    if error is None and sd and size and size > 0:
        error = sd / math.sqrt(size)
    values = [one for one in (estimate, *ends) if one is not None]
    if estimate is None:
        raise sheet.complain(row, at[given], "The estimate is missing.")
    try:
        if given == "log" and measure in ("ratio", "positive"):
            values = [*map(math.exp, values)]
            error = error * values[0] if error and measure == "positive" else error
        elif given == "ratio" and measure == "mean":
            values = [*map(math.log, values)]
    except (OverflowError, ValueError):
        raise sheet.complain(row, at[given], "This cannot be a ratio, or the logarithm of one.") from None
    interval = values[1:] if len(values) == 3 else None
    # Beside a ratio, some programs print the ratio's own standard error, so an interval is the surer guide.
    error = None if interval and measure != "mean" else error
    return {"estimate": values[0], "standard_error": error, "interval": interval, "trials": size}
