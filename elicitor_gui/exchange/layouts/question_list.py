"""The columns that describe questions, in a list of them or beside the answers."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.layouts.collector import Collector
from elicitor_gui.notes import Note
from elicitor_gui.phrasing import listed
from elicitor_gui.study.common_family import family_named
from elicitor_gui.study.kinds import KINDS, USUAL_KIND, every_setting
from elicitor_gui.study.kinds.lump import lump_of
from elicitor_gui.study.kinds.truth import OUTCOMES
from elicitor_gui.study.records.question import Question

LIST_MARK = " | "

_FIELDS = (
    "wording",
    "kind",
    "unit",
    "lower",
    "upper",
    "scale",
    "truth",
    "evidence",
    "share_group",
    "parent",
    "family",
)
_OWN_LIMITS = (
    'If those are the experts\' own, give --column "plausible lower=HEADING" '
    'and --column "plausible upper=HEADING".'
)
SCALES = {"uni": "linear", "uniform": "linear", "lin": "linear", "linear": "linear", "log": "log"}
SCALES |= {"logarithmic": "log", "log10": "log", "ln": "log"}
SCALES |= dict.fromkeys(("log_odds", "log-odds", "log odds", "logodds", "logit"), "log_odds")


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
        for field in (field for field in (*_FIELDS, *every_setting()) if field in columns):
            column = columns[field]
            for row in sorted({sheet.text(row, column): row for row in reversed(group)}.values()):
                with suppress(BadCell):
                    value = field_value(sheet, row, column, field, fields.get("unit") or collector.unit(name))
                    if value is not None and fields.setdefault(field, value) != value:
                        sheet.complain(
                            row,
                            column,
                            f"Another row of “{name}” says otherwise in this column.",
                            remedy=_OWN_LIMITS * (field in ("lower", "upper")),
                        )
        parents[name] = fields.pop("parent", None)
        if "kind" not in fields and (known := collector.known.get(name)):
            fields = _how_it_is_answered(known) | fields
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


def _how_it_is_answered(known: Question) -> dict[str, Any]:
    """A bare table's numbers cannot show that they are counts, or that a probability is a lump's."""
    if not (known.traits.values.whole or lump_of(known)):
        return {}
    return {"kind": known.kind, "lower": known.lower, "upper": known.upper, **dict(known.settings)}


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
    try:
        if text and (setting := every_setting().get(field)):
            return setting.value(text.split(LIST_MARK if LIST_MARK in text else LIST_MARK.strip()))
        if field == "family":
            return None if sheet.is_blank(row, column) else family_named(text)
    except InputError as error:
        raise sheet.complain(row, column, str(error)) from None
    return text or None
