"""A list of questions. The same columns may stand beside the answers in a plain table."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.headings import is_level, named_columns, refuse_repeats, squeezed
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.layouts.collector import Collector
from elicitor_gui.notes import Note
from elicitor_gui.phrasing import listed
from elicitor_gui.study.kinds import KINDS, USUAL_KIND, every_setting
from elicitor_gui.study.kinds.truth import OUTCOMES
from elicitor_gui.study.rules import require_within_limits

LIST_MARK = " | "

# Field: its headings, squeezed. An item id, as Anduryl writes it, turns `question` into the wording.
_HEADINGS = {
    "item": "itemid item questionid shortname",
    "question": "question questionname",
    "wording": "wording questiontext description",
    "kind": "kind",
    "unit": "unit units",
    "lower": "lower lowerlimit lowerbound",
    "upper": "upper upperlimit upperbound",
    "scale": "scale",
    "truth": "truevalue truth realization realisation outcome",
    "evidence": "evidence",
    "share_group": "sharegroup",
    "parent": "conditionalon",
}
SCALES = {"uni": "linear", "uniform": "linear", "lin": "linear", "linear": "linear", "log": "log"}
SCALES |= {"logarithmic": "log", "log10": "log", "ln": "log"}


def fields_by_heading() -> dict[str, str]:
    fields = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split()}
    return fields | {squeezed(field): field for field in every_setting()}


def header(sheet: Sheet) -> int | None:
    # A title that happens to read "Question" must not be taken for the header below it.
    found = {row: named_columns(cells, fields_by_heading()) for row, cells in sheet.head.items()}
    rows = [row for row, columns in found.items() if "question" in columns or "item" in columns]
    return max(rows, key=lambda row: len(found[row]), default=None)


def read(sheet: Sheet, header: int, collector: Collector) -> None:
    headings = sheet.head[header]
    columns = question_columns(sheet, header, fields_by_heading())
    if answered := [column for column, text in headings.items() if is_level(text) or text == "probability"]:
        sheet.complain(header, answered[0], "These look like answers, but no column is headed “expert”.")
        return
    sheet.numeric = [columns[field] for field in ("lower", "upper", "truth") if field in columns]
    rows = named_rows(sheet, header, columns, collector)
    read_questions(sheet, rows, columns, collector, events=rows if "outcome" in headings.values() else ())
    note_unread(sheet, header, columns.values(), collector)


def question_columns(sheet: Sheet, header: int, fields: Mapping[str, str]) -> dict[str, int]:
    headings = sheet.head[header]
    meanings = {column: fields[key] for column, text in headings.items() if (key := squeezed(text)) in fields}
    refuse_repeats(sheet, header, meanings)
    columns = named_columns(headings, fields)
    if "item" in columns:
        if "question" in columns:
            columns.setdefault("wording", columns["question"])
        columns["question"] = columns.pop("item")
    return columns


def named_rows(
    sheet: Sheet, header: int, columns: Mapping[str, int], collector: Collector
) -> dict[str, list[int]]:
    """The rows of each question."""
    rows: dict[str, list[int]] = {}
    heading = sheet.text(header, columns["question"]).casefold()
    for row in sheet.body(header):
        name = sheet.text(row, columns["question"])
        if name.casefold() == heading and _is_header(sheet, header, row, columns):
            if _headings(sheet, row) != _headings(sheet, header):
                message = "These headings differ from those above. Give each table its own sheet or file."
                sheet.complain(row, None, message)
                break
        elif name:
            if name not in rows:
                require_within_limits(questions=len(rows) + 1)
            rows.setdefault(name, []).append(row)
        elif len(sheet.filled(row)) == 1 and sheet.filled(row)[0] == min(sheet.head[header]):
            collector.notes.append(
                Note("remark_row", f"{sheet.where(row)}: taken for a remark, and left out.")
            )
        else:
            sheet.complain(row, columns["question"], "The question is missing.")
    return rows


def _is_header(sheet: Sheet, header: int, row: int, columns: Mapping[str, int]) -> bool:
    """Whether a second named column has its heading in this row, as the question's does."""
    return (
        sum(
            sheet.text(row, at).casefold() == sheet.text(header, at).casefold()
            for at in set(columns.values())
        )
        > 1
    )


def _headings(sheet: Sheet, row: int) -> dict[int, str]:
    return {column: sheet.text(row, column).casefold() for column in sheet.filled(row)}


def note_unread(sheet: Sheet, header: int, used: Iterable[int], collector: Collector) -> None:
    if unread := sorted(sheet.head[header].keys() - set(used)):
        headings = listed(f"“{sheet.text(header, column)[:40]}”" for column in unread[:12])
        collector.notes.append(
            Note("unknown_heading", f"{sheet.where()}: not read, as the heading is not known: {headings}.")
        )


def read_questions(
    sheet: Sheet,
    rows: Mapping[str, list[int]],
    columns: Mapping[str, int],
    collector: Collector,
    events: Container[str] = (),
) -> None:
    """What each question's rows say about it. They may repeat it or leave it blank, but not disagree."""
    parents = {}
    for name, group in rows.items():
        fields: dict[str, Any] = {}
        for field in (
            field for field in (*_HEADINGS, *every_setting()) if field in columns and field != "question"
        ):
            column = columns[field]
            for row in sorted({sheet.text(row, column): row for row in reversed(group)}.values()):
                with suppress(BadCell):
                    value = field_value(sheet, row, column, field, fields.get("unit") or collector.unit(name))
                    if value is not None and fields.setdefault(field, value) != value:
                        sheet.complain(row, column, f"Another row of “{name}” says otherwise in this column.")
        parents[name] = fields.pop("parent", None)
        if name in events:
            fields.setdefault("kind", "event")
        fields, unused = with_settings(fields)
        if unused:
            collector.notes.append(
                Note(
                    "unused_setting",
                    f"{sheet.where()}: “{name}” is of a kind that has no {listed(unused, 'or')}.",
                )
            )
        collector.question(sheet.where(group[0]), name, **fields)
    for name, parent in parents.items():
        if parent in collector.questions and name in collector.questions:
            collector.question(sheet.where(rows[name][0]), name, parent=collector.questions[parent].id)
        elif parent:
            collector.notes.append(
                Note(
                    "missing_parent",
                    f"{sheet.where()}: “{name}” is conditional on “{parent}”, which is not here.",
                )
            )


def with_settings(fields: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The fields with their kind's settings gathered into one, and the names of other kinds' settings."""
    own = [one.field for one in KINDS[fields.get("kind", USUAL_KIND)].settings.typed if one.field in fields]
    common = {field: value for field, value in fields.items() if field not in every_setting()}
    settings = {"settings": {field: fields[field] for field in own}} if own else {}
    return common | settings, [field for field in fields if field not in (*common, *own)]


def field_value(sheet: Sheet, row: int, column: int | None, field: str, unit: str) -> Any:
    text = sheet.text(row, column)
    if field in ("lower", "upper"):
        return sheet.limit(row, column, unit)
    if field == "truth":
        return OUTCOMES[text.casefold()] if text.casefold() in OUTCOMES else sheet.number(row, column, unit)
    if field in ("scale", "kind"):
        words: Mapping[str, str] = SCALES if field == "scale" else {kind: kind for kind in KINDS}
        if not sheet.is_blank(row, column) and text.casefold() not in words:
            raise sheet.complain(
                row, column, f"“{text}” is not {listed(dict.fromkeys(words.values()), 'or')}."
            )
        return words.get(text.casefold())
    if text and (setting := every_setting().get(field)):
        try:
            return setting.value(text.split(LIST_MARK))
        except InputError as error:
            raise sheet.complain(row, column, str(error)) from None
    return text or None
