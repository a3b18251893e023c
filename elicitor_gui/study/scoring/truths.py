"""True values, as they are typed and shown."""

from collections.abc import Iterable

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def scorable(study: Study) -> list[Question]:
    """The questions whose answers can be scored against a true value."""
    return [question for question in study.questions if question.traits.truth]


def truth_text(question: Question) -> str:
    truth = question.traits.truth
    return "" if truth is None or question.truth is None else truth.typed(question.truth)


def set_truths(study: Study, typed: Iterable[tuple[Question, str]]) -> Edit:
    """Enter several true values, or none if any is refused. Empty text clears one."""
    changed = []
    for question, text in typed:
        truth, text = question.traits.truth, text.strip()
        if truth is None or text == truth_text(question):
            continue
        try:
            changed.append(question.but(truth=truth.read(question, text) if text else None))
        except InputError as error:
            raise InputError(f"{question.name}: {error}") from None
    what = (
        f"the true value of “{changed[0].name}”" if len(changed) == 1 else counted(len(changed), "true value")
    )
    return study.edit(f"Change {what}", changed)
