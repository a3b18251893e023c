"""A filled answer form. Its hidden column says whose it is, and holds each question as it was asked."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from elicitor_gui.errors import InputError
from elicitor_gui.exchange import form_format_1
from elicitor_gui.exchange import form_keys as form
from elicitor_gui.exchange.form_keys import ANSWER_COLUMN, KEY_COLUMN
from elicitor_gui.exchange.gathering import Gathering
from elicitor_gui.exchange.table import BadCell, Table
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.migrations import FORMAT_VERSION, Json, upgraded_record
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
        if addressee.format > FORMAT_VERSION:
            raise table.complain(opening[_RECORD], None, "This form is from a newer version of Elicitor.")
        consented = _ticked(table, opening.get(form.CONSENT), addressee)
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
            question = _asked(table, blocks[0], addressee.format)[0].question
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


def _record(table: Table, rows: Rows, kind: type[R], upgraded: Callable[[Json], Json] = dict) -> R:
    try:
        stored = json.loads(table.text(rows[_RECORD], KEY_COLUMN))
        return kind.model_validate_json(json.dumps(upgraded(stored)))
    except (ValueError, RecursionError):
        raise table.complain(rows[_RECORD], KEY_COLUMN, "The form's hidden column is damaged.") from None


def _asked(table: Table, rows: Rows, version: int) -> tuple[form.AskedQuestion, Rows]:
    def question(stored: Json) -> Json:
        return upgraded_record(version, Question.table, stored)

    def block(stored: Json) -> Json:
        return stored | {"question": question(stored.get("question", {}))}

    if version == 1:
        return form_format_1.as_asked(_record(table, rows, Question, question), rows)
    return _record(table, rows, form.AskedQuestion, block), rows


def _ticked(table: Table, row: int | None, addressee: form.Addressee) -> bool:
    word = "" if row is None else table.text(row, ANSWER_COLUMN).casefold()
    ticked = word in ("yes", addressee.yes.casefold())
    if row is not None and not ticked and word not in ("no", addressee.no.casefold(), ""):
        raise table.complain(row, ANSWER_COLUMN, f"This cell takes {addressee.yes} or {addressee.no}.")
    return ticked and bool(word)


def _answer(table: Table, rows: Rows, addressee: form.Addressee, gathering: Gathering) -> None:
    asked, rows = _asked(table, rows, addressee.format)
    question, response = asked.question, _response(table, rows, asked, gathering)
    declined = _ticked(table, rows.get(form.DECLINE), addressee)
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


def _response(table: Table, rows: Rows, asked: form.AskedQuestion, gathering: Gathering) -> Response | None:
    given: dict[Entry, tuple[int, float]] = {}
    for entry in asked.blank.entries(asked.question):
        row = rows.get(form.entry_key(entry.field))
        if row is not None and (number := table.number(row, ANSWER_COLUMN, entry.unit)) is not None:
            given[entry] = row, entry.held(number)
    if not given:
        return None
    try:
        response = asked.blank.with_values({entry.field: value for entry, (_, value) in given.items()})
    except InputError as refused:
        for entry, (row, value) in given.items():
            try:
                entry.check(value)
            except InputError as error:
                raise table.complain(row, ANSWER_COLUMN, str(error)) from None
        raise table.complain(rows[_RECORD], None, str(refused)) from None
    for entry, (row, value) in given.items():
        if value and response.value_of(entry.field) is None:
            gathering.notes.append(
                f"{table.where(row)}: left out, since it rests on an answer that is missing."
            )
    return response
