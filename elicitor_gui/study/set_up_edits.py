"""Changing how a question is put to every expert."""

from typing import Any

from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def set_up(study: Study, question: Question, method: str, **fields: Any) -> Edit:
    """Change part of a method's set-up; None is its default. A question with no chosen method takes this."""
    held = question.set_up.of(method)
    defaults, options = type(held)(), held.options(question)
    record = held.but(
        **{name: getattr(defaults, name) if value is None else value for name, value in fields.items()}
    )
    for name, value in fields.items():
        if options[name].is_value and value is not None:
            question.require_within_limits(value)
    record.check(question)
    changed = question.but(set_up=question.set_up.but(**{method: record}), method=question.method or method)
    return study.edit(f"Set up “{question.name}”", [changed])


def ask_by(study: Study, question: Question, method: str) -> Edit:
    return study.edit(f"Choose how to ask “{question.name}”", [question.but(method=method)])
