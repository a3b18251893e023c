"""One holder's prior for a question that was asked directly."""

from elicitor_gui.stats.distribution import Prior
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.results import prior_of, status
from elicitor_gui.study.study import Study


def held_prior(
    study: Study, question: Question, expert: str | None, round: int | None = None
) -> Prior | None:
    """The prior as of a round (the last, by default). An unfinished revision leaves the earlier standing."""
    if expert is None:
        from elicitor_gui.study.pooling.combining import (
            study_prior,  # It calls this package for derived questions.
        )

        result = study_prior(study, question)
        return result.prior if result else None
    for number in reversed(study.round_numbers):
        answer = study.answer(question.id, expert, number) if round is None or number <= round else None
        if answer is not None and (state := status(question, answer)).finished:
            return prior_of(question, answer) if state.usable else None
    return None
