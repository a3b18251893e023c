"""True values, as they are typed and shown."""

from collections.abc import Iterable

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted, exact_number
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

OUTCOMES = {"yes": 1.0, "y": 1.0, "true": 1.0, "1": 1.0, "no": 0.0, "n": 0.0, "false": 0.0, "0": 0.0}


def scorable(study: Study) -> list[Question]:
    """The questions whose answers can be scored against a true value."""
    return [question for question in study.questions if question.kind in ("event", "quantity")]


def truth_text(question: Question) -> str:
    if question.truth is None:
        return ""
    return ("Yes" if question.truth else "No") if question.kind == "event" else exact_number(question.truth)


def set_truths(study: Study, typed: Iterable[tuple[Question, str]]) -> Edit:
    """Enter several true values, or none if any is refused. Empty text clears one."""
    changed = []
    for question, text in typed:
        if text.strip() == truth_text(question):
            continue
        try:
            changed.append(question.but(truth=_parsed(question, text.strip())))
        except InputError as error:
            raise InputError(f"{question.name}: {error}") from None
    what = (
        f"the true value of “{changed[0].name}”" if len(changed) == 1 else counted(len(changed), "true value")
    )
    return study.edit(f"Change {what}", changed)


def _parsed(question: Question, text: str) -> float | None:
    if not text:
        return None
    if question.kind != "event":
        return parse_number(text, unit=question.unit)
    if text.casefold() not in OUTCOMES:
        raise InputError(f"Did it happen? Answer yes or no, not “{text}”.")
    return OUTCOMES[text.casefold()]
