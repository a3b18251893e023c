"""A filled answer form. Its hidden column says whose it is, and holds each question as it was asked."""

from contextlib import suppress
from typing import TypeVar

from pydantic import ValidationError

from elicitor_gui.errors import InputError
from elicitor_gui.exchange import form_entries as form
from elicitor_gui.exchange.form_entries import ANSWER_COLUMN, KEY_COLUMN
from elicitor_gui.exchange.gathering import Gathering
from elicitor_gui.exchange.table import BadCell, Table
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.record import Record, now
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.results import problem

R = TypeVar("R", bound=Record)
Rows = dict[str, int]
"""The rows of the opening, or of one question, by their keys."""

_RECORD = "record"


def header(table: Table) -> int | None:
    return next((row for row, cells in table.head.items() if cells.get(KEY_COLUMN) == form.MARK), None)


def read(table: Table, header: int, gathering: Gathering) -> None:
    table.numeric = [ANSWER_COLUMN]
    opening, *blocks = _blocks(table, header) or [{_RECORD: header}]
    with suppress(BadCell):
        addressee = _record(table, opening, form.Addressee)
        consented = _ticked(table, opening.get(form.CONSENT))
        if form.CONSENT in opening and not consented:
            gathering.notes.append(f"{table.file}: {addressee.code} has not agreed to the consent text.")
        gathering.records.append(Settings(id=addressee.study))
        gathering.expert(
            table.where(), addressee.code, id=addressee.expert, consented=now() if consented else None
        )
        for rows in blocks:
            with suppress(BadCell):
                _answer(table, rows, addressee, gathering)
        if blocks and not gathering.questions:
            # An empty form must not hold up the others in its folder, and a study needs a question.
            gathering.notes.append(f"{table.file}: no question has been answered.")
            question = _record(table, blocks[0], Question)
            gathering.questions[question.name] = question


def _blocks(table: Table, header: int) -> list[Rows]:
    blocks: list[Rows] = []
    for row in range(header + 1, len(table.rows)):
        key = table.text(row, KEY_COLUMN)
        if key.startswith("{"):
            blocks.append({_RECORD: row})
        elif key and blocks and blocks[-1].setdefault(key, row) != row:
            table.complain(row, None, "This row appears twice, or its question's heading was deleted.")
    return blocks


def _record(table: Table, rows: Rows, kind: type[R]) -> R:
    try:
        return kind.model_validate_json(table.text(rows[_RECORD], KEY_COLUMN))
    except ValidationError:
        raise table.complain(rows[_RECORD], KEY_COLUMN, "The form's hidden column is damaged.") from None


def _ticked(table: Table, row: int | None) -> bool:
    word = "" if row is None else table.text(row, ANSWER_COLUMN).casefold()
    if row is not None and word not in ("yes", "no", ""):
        raise table.complain(row, ANSWER_COLUMN, "This cell takes Yes or No.")
    return word == "yes"


def _answer(table: Table, rows: Rows, addressee: form.Addressee, gathering: Gathering) -> None:
    question = _record(table, rows, Question)
    response = _response(table, rows, question)
    declined = _ticked(table, rows.get(form.DECLINE))
    rationale = table.text(rows[form.RATIONALE], ANSWER_COLUMN) if form.RATIONALE in rows else ""
    if response is None and not declined and not rationale:
        return
    if response is not None and declined:
        raise table.complain(
            rows[form.DECLINE], ANSWER_COLUMN, "This question is both answered and declined."
        )
    gathering.questions[question.name] = question
    gathering.answer(
        table.where(rows[_RECORD]),
        question,
        addressee.code,
        addressee.round,
        draft=response is not None and bool(problem(question, response)),
        response=response,
        declined=declined,
        rationale=rationale,
        time=now(),
    )


def _response(table: Table, rows: Rows, question: Question) -> Response | None:
    entries, make = form.form_for(question)
    values = []
    for index, entry in enumerate(entries):
        row = rows.get(f"value {index}")
        values.append(None if row is None else table.number(row, ANSWER_COLUMN, entry.unit))
    try:
        return make(values) if any(value is not None for value in values) else None
    except InputError:
        message = f"A percentage for “{question.name}” is not between 0 and 100."
        raise table.complain(rows[_RECORD], None, message) from None
