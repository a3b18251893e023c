"""A facilitator's own training content: quiz questions as a table, or any of the exercises as JSON."""

from contextlib import suppress

from pydantic import ValidationError

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells import workbook
from elicitor_gui.exchange.cells.problems import Problems
from elicitor_gui.exchange.cells.sheet import SEPARATORS, BadCell, Sheet, text_head, text_rows
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.phrasing import listed
from elicitor_gui.study.record import explain
from elicitor_gui.study.records.training import Content, Interval, QuizStatement
from elicitor_gui.study.training.exercises import EXERCISES

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def read_content(source: Source) -> Content:
    is_json = not workbook.is_workbook(source) and source.text.lstrip().startswith("{")
    content = _from_json(source) if is_json else _from_tables(source)
    if unknown := [name for name in content.lessons if name not in EXERCISES]:
        raise InputError(f"{source.name}: “{unknown[0][:40]}” is not one of {listed(EXERCISES, 'or')}.")
    if content == Content():
        raise InputError(f"{source.name} holds no training content.")
    return content


def content_json(content: Content) -> bytes:
    return content.model_dump_json(indent=2, exclude_defaults=True).encode()


def _from_json(source: Source) -> Content:
    try:
        return Content.model_validate_json(source.text)
    except ValidationError as error:
        raise InputError(f"{source.name}: {explain(error)}") from None


def _from_tables(source: Source) -> Content:
    if workbook.is_workbook(source):
        tables = [Sheet(source.name, rows, sheet) for sheet, rows in workbook.sheets(source)]
    else:
        separators = [one for one in SEPARATORS if _header(text_head(source, one)) is not None]
        tables = [Sheet(source.name, text_rows(source, one), separator=one) for one in separators[:1]]
    headed = [(sheet, header) for sheet in tables if (header := _header(sheet)) is not None]
    if not headed:
        raise InputError(
            f"{source.name}: A table of quiz questions needs the columns “question” and “answer”."
        )
    problems, items = Problems(), []
    for sheet, header in headed:
        columns = {heading: column for column, heading in sheet.head[header].items()}
        sheet.problems, sheet.numeric = problems, [columns["answer"]]
        for row in sheet.body(header):
            with suppress(BadCell):
                items.append(_item(sheet, row, columns))
    problems.raise_if_any()
    return Content.make(
        statements=[item for item in items if isinstance(item, QuizStatement)],
        intervals=[item for item in items if isinstance(item, Interval)],
    )


def _header(sheet: Sheet) -> int | None:
    return next(
        (row for row, cells in sheet.head.items() if {"question", "answer"} <= {*cells.values()}), None
    )


def _item(sheet: Sheet, row: int, columns: dict[str, int]) -> QuizStatement | Interval:
    text, answer, unit, note = (
        sheet.text(row, columns.get(name)) for name in ("question", "answer", "unit", "note")
    )
    if answer.casefold() in _TRUTHS:
        return sheet.made(row, QuizStatement, text=text, truth=_TRUTHS[answer.casefold()], note=note)
    if (truth := sheet.number(row, columns["answer"], unit)) is None:
        raise sheet.complain(row, columns["answer"], "Give the answer: true, false or a number.")
    return sheet.made(row, Interval, text=text, unit=unit, truth=truth, note=note)
