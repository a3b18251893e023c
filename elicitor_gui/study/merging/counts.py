"""Other programs' files have no counts, so they bring the answers to ours as those to a quantity."""

from contextlib import suppress

from elicitor_gui.errors import InputError
from elicitor_gui.study.methods import recast
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question


def as_counts(ours: Question, theirs: Question, answers: list[Answer]) -> tuple[Question, list[Answer]]:
    """Their question and its answers, as a count's if ours is one and nobody answered theirs in Elicitor."""
    if (
        not ours.traits.values.whole
        or theirs.traits.values.whole
        or not theirs.traits.one_value
        or any(one.time or one.accepted for one in answers)
    ):
        return theirs, answers
    with suppress(InputError):  # Limits or a true value that are no counts leave it to a person.
        lower = ours.lower if theirs.lower is None else theirs.lower
        count = theirs.but(kind=ours.kind, lower=lower)
        return count, [
            one.but(basis=count.basis, response=one.response and recast(one.response, count))
            if one.basis == theirs.basis
            else one
            for one in answers
        ]
    return theirs, answers
