"""Where an answer stands, and the prior that it gives."""

from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING

from elicitor_gui.errors import InputError
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.answer import Answer, Attempt
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior


class Status(StrEnum):
    NOT_ASKED = "not asked"
    DRAFT = "draft"
    REVIEW = "needs review"
    DECLINED = "declined"
    ANSWERED = "answered"
    ACCEPTED = "accepted"

    @property
    def usable(self) -> bool:
        """Whether the answer counts in pools and scores."""
        return self in (Status.ANSWERED, Status.ACCEPTED)

    @property
    def finished(self) -> bool:
        """Whether nothing more is needed from the expert."""
        return self.usable or self is Status.DECLINED


def status(question: Question, answer: Answer | None) -> Status:
    if answer is None or answer.response is None:
        return Status.DECLINED if answer is not None and answer.declined else Status.NOT_ASKED
    if answer.basis != question.basis:
        return Status.REVIEW
    if answer.accepted is not None:
        return Status.ACCEPTED
    return Status.DRAFT if problem(question, answer.response) else Status.ANSWERED


def problem(question: Question, response: Response) -> str:
    """Why the response gives no prior; empty if it gives one."""
    try:
        if not response.suits(question):
            return f"This question can no longer be asked this way ({response.title})."
        response.check(question)
    except InputError as error:
        return str(error)
    return ""


def prior_of(question: Question, answer: Answer | Attempt) -> "Prior | None":
    """The prior as accepted, or else as fitted now, on the basis that the answer was given on.

    Drafts and declined answers have none.
    """
    from elicitor_gui.stats.catalogue import build

    if answer.accepted is not None:
        return build(answer.accepted.spec)
    return None if answer.response is None else _fitted(answer.response, question.on(answer.basis))


@lru_cache(maxsize=4096)
def _fitted(response: Response, question: Question) -> "Prior | None":
    try:
        return response.prior(question) if response.suits(question) else None
    except InputError:
        return None


def standing_answers(study: Study, question: Question, round: int | None = None) -> list[Answer]:
    """Each expert's usable answer as of a round (the last, by default), in the order of the experts.

    An expert who did not finish a later answer stands by their earlier one; one who declined does not.
    """
    standing: dict[str, Answer | None] = dict.fromkeys(expert.id for expert in study.experts)
    for answer in study.answers_to(question.id):
        if answer.expert != GROUP and (round is None or answer.round <= round):
            state = status(question, answer)
            if state.finished:
                standing[answer.expert] = answer if state.usable else None
    return [answer for answer in standing.values() if answer is not None]


def revisions(study: Study, record: Stored) -> list[tuple[Edit, Stored | None]]:
    """Every edit to a record, oldest first, with what it left in the record's place."""
    kind, section, key = type(record), record.section, record.key
    return [
        (edit, change.after)
        for edit in study.history
        for change in edit.changes
        if type(one := change.record) is kind and one.section == section and one.key == key
    ]
