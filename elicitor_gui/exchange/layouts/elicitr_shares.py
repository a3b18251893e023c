"""The elicitr package's shares: a row for each expert, option and category. Each option is one question."""

from contextlib import suppress

from elicitor_gui.exchange import headings
from elicitor_gui.exchange.gathering import Gathering
from elicitor_gui.exchange.layouts.elicitr import EXPERT_HEADINGS, confidence
from elicitor_gui.exchange.layouts.question_list import note_unread
from elicitor_gui.exchange.table import BadCell, Table
from elicitor_gui.study.methods.shares import Shares
from elicitor_gui.study.records.question import Question

_FIELDS = EXPERT_HEADINGS | {field: field for field in ("option", "category", "confidence", "estimate")}


def header(table: Table) -> int | None:
    return next(
        (row for row, cells in table.head.items() if len(headings.named_columns(cells, _FIELDS)) == 5), None
    )


def read(table: Table, header: int, gathering: Gathering) -> None:
    columns = headings.named_columns(table.head[header], _FIELDS)
    table.numeric = columns["confidence"], columns["estimate"]
    options: dict[str, dict[str, dict[str, int]]] = {}
    for row in table.body(header):
        names = {field: table.text(row, columns[field]) for field in ("option", "expert", "category")}
        if blank := next((field for field, name in names.items() if not name), None):
            table.complain(row, columns[blank], f"The {blank} is missing.")
            continue
        rows = options.setdefault(names["option"], {}).setdefault(names["expert"], {})
        if (first := rows.setdefault(names["category"], row)) != row:
            table.complain(row, columns["category"], f"This expert's share is already in row {first + 1}.")
    for option, experts in options.items():
        # Every topic has the same options, and is told apart only by the name of its file or sheet.
        name = f"{gathering.question_name(table.title)}: {option}"
        categories = tuple(dict.fromkeys(category for rows in experts.values() for category in rows))
        if name in gathering.known and set(categories) == set(gathering.known[name].parts):
            categories = gathering.known[name].parts
        question = gathering.question(
            table.where(), name, kind="shares", settings={"categories": categories}, method="shares"
        )
        for expert, rows in experts.items() if question else ():
            with suppress(BadCell):
                _answer(table, columns, gathering, gathering.questions[name], expert, rows)
    note_unread(table, header, columns.values(), gathering)


def _answer(
    table: Table,
    columns: dict[str, int],
    gathering: Gathering,
    question: Question,
    expert: str,
    rows: dict[str, int],
) -> None:
    estimates: dict[str, float | None] = {}
    stated = set()
    for category, row in rows.items():
        with suppress(BadCell):
            stated.add(confidence(table, row, columns["confidence"]))
            estimates[category] = table.number(row, columns["estimate"])
    first = min(rows.values())
    if len(estimates) < len(rows):
        return
    if len(stated := stated - {None}) > 1:
        raise table.complain(first, columns["confidence"], "The confidence differs among this option's rows.")
    shares = [estimates.get(category) for category in question.parts]
    if sum(share or 0 for share in shares) > 2:  # They are in per cent.
        shares = [share and float(f"{share / 100:.15g}") for share in shares]
    response = table.made(first, Shares, estimates=shares, confidence=next(iter(stated), None))
    draft = None in shares or not response.confidence
    gathering.answer(
        table.where(first), question, expert, headings.named_round(table), draft, response=response
    )
