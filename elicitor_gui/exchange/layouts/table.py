"""Every layout, in the order in which they are tried: files before tables.

A table that has none of them is read by the roles of its columns, in `mapping`.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from elicitor_gui.exchange.cells.sheet import Sheet
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.layouts import (
    anduryl,
    elicipy_answers,
    elicipy_questions,
    elicitr_shares,
    excalibur,
    form,
    reply,
    shelf_quantiles,
    shelf_roulette,
    steer,
    study_json,
    trial_rows,
)
from elicitor_gui.exchange.layouts.collector import Collector
from elicitor_gui.exchange.layouts.trial_columns import trial_header
from elicitor_gui.study.study import Study


class FileLayout(NamedTuple):
    title: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source, Collector], Study]


class TableLayout(NamedTuple):
    title: str
    header: Callable[[Sheet], int | None]
    """The row of the sheet's header, if it has this layout."""
    read: Callable[[Sheet, int, Collector], None]
    has_answers: bool = True
    person: Callable[[int, int], Hashable] = lambda row, column: row
    """Who wrote a cell."""
    hides: bool = False
    """Whether it is Elicitor's own, with hidden cells by design."""
    gives_way: bool = False
    """Whether its marks are so slight that a table with columns for expert and question could have them."""


FILE_LAYOUTS = (
    FileLayout("Anduryl project", anduryl.recognises, anduryl.read),
    FileLayout("Elicitor JSON", study_json.recognises, study_json.read),
    FileLayout("EXCALIBUR study", excalibur.recognises, excalibur.read),
    # It has this title, and not one of its own, because it is read and merged as one.
    FileLayout("answer file", reply.recognises, reply.read),
)
TABLE_LAYOUTS = (
    TableLayout("Elicitor answer form", form.header, form.read, person=lambda *_: None, hides=True),
    TableLayout(
        "Elicipy questionnaire",
        elicipy_questions.header,
        elicipy_questions.read,
        has_answers=False,
        person=lambda *_: None,
    ),
    TableLayout("Elicipy answers", elicipy_answers.header, elicipy_answers.read),
    TableLayout("STEER answers", steer.header, steer.read),
    TableLayout("elicitr shares", elicitr_shares.header, elicitr_shares.read),
    TableLayout("a trial's patients", trial_header, trial_rows.refuse),
    TableLayout("SHELF roulette", shelf_roulette.header, shelf_roulette.read, gives_way=True),
    TableLayout(
        "SHELF quantiles",
        shelf_quantiles.header,
        shelf_quantiles.read,
        person=lambda _, column: column,
        gives_way=True,
    ),
)
