"""Spreadsheet forms, blank and filled in."""

import re

from elicitor_gui.exchange.cells import workbook
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.cells.writing import xlsx_bytes
from elicitor_gui.exchange.forms.writing import form_bytes
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.answer_files import questionnaire
from tests.studies import small_study


def study_of(question):
    study = small_study(answered=False)
    return Study.of([study.settings, *study.experts, question], study.names)


def blank_form(study):
    return form_bytes(questionnaire(study, study.experts[0], study.last_round))


def form_rows(study):
    ((_, rows),) = workbook.sheets(Source("form.xlsx", blank_form(study)))
    return rows


def filled(study, *typed):
    """The form with `typed` in its answer cells, from the top."""
    rows = form_rows(study)
    cells = [row for row in rows if re.fullmatch(r"consent|value \S+|rationale|decline", row[0])]
    for row, value in zip(cells, typed, strict=False):
        row[2] = value
    return Source("form.xlsx", xlsx_bytes({"Answers": rows}))
