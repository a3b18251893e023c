"""The edit to a question's earlier studies."""

from collections.abc import Sequence
from typing import Any

from elicitor_gui.study.earlier.predicting import needs_review, studies_of, study_lines
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records.earlier import EarlierStudy
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def change_studies(study: Study, question: Question, reviewed: bool = False, **fields: Any) -> Edit:
    """`fields` are those of `EarlierStudies`. Rows need review until they are replaced, or `reviewed`."""
    given = studies_of(study, question)
    waiting = needs_review(question, given) and not reviewed and "rows" not in fields
    changed = given.but(**fields, basis=given.basis if waiting else question.basis)
    if changed.rows and not waiting:
        study_lines(question, changed)
    return study.edit(f"Change the earlier studies for “{question.name}”", [changed])


def joined(held: Sequence[EarlierStudy], more: Sequence[EarlierStudy]) -> list[EarlierStudy]:
    """A study that comes again, by name or else by its numbers, replaces the one held."""
    again = {one.name or one for one in more}
    return [*(one for one in held if (one.name or one) not in again), *more]
