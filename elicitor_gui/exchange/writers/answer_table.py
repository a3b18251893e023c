"""Every answer with its prior, one a row, in the layout of a plain table so that import reads it back."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from elicitor_gui.exchange.cells.writing import Rows, csv_bytes, xlsx_bytes
from elicitor_gui.exchange.columns import PRIOR_COLUMNS, PRIOR_FOR, STUDY_PRIOR, Detail
from elicitor_gui.exchange.layouts.question_list import LIST_MARK
from elicitor_gui.exchange.writers import Output, Request
from elicitor_gui.exchange.writers.priors import assessed, parts_cell, prior_cells
from elicitor_gui.exchange.writers.study_json import expert_labels
from elicitor_gui.notes import Notes, by_question
from elicitor_gui.phrasing import exact_number
from elicitor_gui.stats.pool_parts import pool_parts
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.kinds import every_setting
from elicitor_gui.study.methods.probability import EventProbability
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.pooling.combining import StudyPrior, study_prior
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Basis, Question
from elicitor_gui.study.study import Study

Row = dict[str | float, Any]
"""Cells by heading; a quantile's by its level."""

_FIRST = ("round", "question", "expert", "status")
_ANSWER = ("probability", "plausible lower", "plausible upper", "unit", "method", "answer", *PRIOR_COLUMNS)
_QUESTION = (
    "pool parts",
    "source",
    "rationale",
    "answered at",
    "kind",
    "lower",
    "upper",
    "scale",
    "true value",
)
_LAST = (
    "common family",
    "share group",
    "conditional on",
    "wording",
    "wording seen",
    "evidence",
    "expert id",
    "record",
)
# These are always there, for scripts. Other columns appear only where the study has something for them.
_ALWAYS = {"unit", "method", "answer", *PRIOR_COLUMNS, "rationale"}


class _Tables(NamedTuple):
    """What one question adds."""

    question: str
    answers: list[Row]
    priors: list[Row]
    parts: list[Row]
    notes: Notes


def answer_rows(study: Study, request: Request) -> Rows:
    return _answer_sheet(_all_tables(study, request))


def write_csv(study: Study, request: Request) -> Output:
    tables = _all_tables(study, request)
    return Output(csv_bytes(_answer_sheet(tables)), notes=_notes(tables))


def write_xlsx(study: Study, request: Request) -> Output:
    tables = _all_tables(study, request, workbook=True)
    priors = [row for one in tables for row in one.priors]
    sheets = {
        "Answers": _answer_sheet(tables),
        "Study priors": _laid_out(priors, (PRIOR_FOR, "unit", "source", *PRIOR_COLUMNS, "rationale")),
    }
    if parts := [row for one in tables for row in one.parts]:
        sheets["Pool parts"] = _laid_out(parts, (PRIOR_FOR, "unit", "part", "weight", *PRIOR_COLUMNS))
    return Output(xlsx_bytes(sheets), notes=_notes(tables))


def _all_tables(study: Study, request: Request, workbook: bool = False) -> list[_Tables]:
    return request.for_each_question(study, partial(_tables, expert_labels(study), workbook))


def _tables(labels: Mapping[str, str], workbook: bool, study: Study, question: Question) -> _Tables:
    """Only a `workbook` has sheets for the study's priors, chosen or not."""
    held = study_prior(study, question) if workbook or study.get(Decision, question.id) else None
    priors, parts = [], []
    if held and workbook:
        about: Row = {PRIOR_FOR: question.name, "unit": question.unit}
        priors = [about | _study_prior(held)]
        parts = [
            about | {"part": number, "weight": weight} | prior_cells(part)
            for number, weight, part in pool_parts(held.prior)
        ]
    return _Tables(question.name, _rows(labels, study, question), priors, parts, held.notes if held else ())


def _notes(tables: list[_Tables]) -> Notes:
    return by_question((one.question, one.notes) for one in tables)


def _answer_sheet(tables: list[_Tables]) -> Rows:
    rows = [row for one in tables for row in one.answers]
    used = {heading for row in rows for heading, cell in row.items() if cell not in (None, "")} | _ALWAYS
    levels = sorted(heading for heading in used if isinstance(heading, float))
    return _laid_out(
        rows,
        [*_FIRST, *levels, *(one for one in (*_ANSWER, *_QUESTION, *every_setting(), *_LAST) if one in used)],
    )


def _laid_out(rows: list[Any], headings: Sequence[str | float]) -> Rows:
    header = [one if isinstance(one, str) else f"{exact_number(100 * one)}%" for one in headings]
    return [header, *([*map(row.get, headings)] for row in rows)]


def _rows(labels: Mapping[str, str], study: Study, question: Question) -> list[Row]:
    about = _about(study, question)
    rows: list[Row] = [
        (about | _basis(answer.basis) if state is Status.REVIEW else about)
        | {"round": answer.round, "expert": labels[answer.expert], "status": state.value}
        | {"expert id": answer.expert * (answer.expert != GROUP)}
        | _answer(question, answer)
        | (prior_cells(prior) if prior else {})
        for answer, state, prior in assessed(study, question)
    ]
    if study.get(Decision, question.id) and (held := study_prior(study, question)):
        rows.append(
            about | {"status": STUDY_PRIOR, "pool parts": parts_cell(held.prior)} | _study_prior(held)
        )
    current = [row for row in rows if row["status"] != Status.REVIEW]
    if not current:
        rows += (current := [about | {"status": "question"}])
    current[0]["evidence"] = question.evidence
    return rows


def _about(study: Study, question: Question) -> Row:
    parent = study.get(Question, question.parent or "")
    return _basis(question.basis) | {
        "question": question.name,
        "scale": question.scale,
        "true value": question.truth,
        "common family": question.family,
        "share group": question.share_group,
        "conditional on": parent and parent.name,
        "wording": question.wording,
    }


def _basis(basis: Basis) -> Row:
    limits: Row = {"kind": basis.kind, "unit": basis.unit, "lower": basis.lower, "upper": basis.upper}
    return limits | {one.field: LIST_MARK.join(one.texts(basis.settings)) for one in basis.settings.typed}


def _study_prior(held: StudyPrior) -> dict[Any, Any]:
    remark = (
        f" (out of date: {held.stale})" if held.stale else "" if held.chosen else " (default, not chosen)"
    )
    account = " ".join([held.how, *(note for note in held.notes if note != held.stale)])
    return {"source": held.source + remark, "rationale": account} | prior_cells(held.prior)


def _answer(question: Question, answer: Answer) -> Row:
    row: Row = {"rationale": answer.rationale, "answered at": answer.time}
    row["wording seen"] = next((one.wording for one in answer.seen if one.wording != question.text), None)
    if (response := answer.response) is None:
        return row
    cells, whole = _cells(response)
    if answer.accepted or not whole:
        row["record"] = Detail(response=response, accepted=answer.accepted).model_dump_json()
    return row | cells | {"method": response.method, "answer": response.describe(question.on(answer.basis))}


def _cells(response: Response) -> tuple[Row, bool]:
    """The response's numbers by column, and whether they are all there is to it."""
    if (chance := response.chance) is not None:
        return {"probability": chance}, response == EventProbability(probability=chance) and _is_short(chance)
    if not (stated := response.quantiles):
        return {}, False
    low, high = response.plausible
    cells: Row = {float(f"{level:.15g}"): value for level, value in stated.items()}
    plain = Quantiles(
        probabilities=(*stated,), values=(*stated.values(),), plausible_lower=low, plausible_upper=high
    )
    numbers = *stated.values(), *stated, *(one for one in (low, high) if one is not None)
    whole = response == plain and len(cells) == len(stated) > 1 and all(map(_is_short, numbers))
    return cells | {"plausible lower": low, "plausible upper": high}, whole


def _is_short(value: float | None) -> bool:
    """Whether a spreadsheet, with its fifteen digits, keeps the value exactly."""
    return value is not None and float(f"{value:.15g}") == value
