"""What an expert can do to an answer. Each function returns the answer as it then stands."""

from elicitor_gui.errors import InputError
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.record import now
from elicitor_gui.study.records.answer import Accepted, Answer, Attempt
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def respond(answer: Answer, question: Question, response: Response) -> Answer:
    """Give or revise a response. One given by another method, or on another basis, is kept beside it."""
    held = answer.response
    if held == response and answer.basis == question.basis and not answer.declined:
        return answer
    if held is not None and (held.method != response.method or answer.basis != question.basis):
        answer = set_aside(answer)
    return withdraw(answer).but(response=response, basis=question.basis, declined=False, time=now())


def accept(answer: Answer, question: Question) -> Answer:
    if answer.response is None or answer.declined:
        raise InputError("There is no answer to accept yet.")
    if answer.basis != question.basis:
        raise InputError("The question has changed since this answer was given. Review it first.")
    return answer.but(
        accepted=Accepted(spec=answer.response.prior(question).spec()), withdrawn=False, time=now()
    )


def withdraw(answer: Answer) -> Answer:
    return answer if answer.accepted is None else answer.but(accepted=None, withdrawn=True, time=now())


def decline(answer: Answer, question: Question) -> Answer:
    return set_aside(answer).but(declined=True, withdrawn=False, basis=question.basis, time=now())


def explain(answer: Answer, rationale: str) -> Answer:
    return answer if rationale == answer.rationale else answer.but(rationale=rationale, time=now())


def set_aside(answer: Answer) -> Answer:
    """Start again from a blank, keeping the present response for comparison."""
    if answer.response is None:
        return answer.but(declined=False)
    attempt = Attempt(
        response=answer.response, basis=answer.basis, accepted=answer.accepted, time=answer.time
    )
    withdrawn = answer.withdrawn or answer.accepted is not None
    attempts = (*answer.attempts, attempt)
    return answer.but(response=None, accepted=None, withdrawn=withdrawn, attempts=attempts, time=now())


def restore(answer: Answer, index: int) -> Answer:
    """Make a response that was set aside the one that counts."""
    chosen = answer.attempts[index]
    others = set_aside(answer.but(attempts=answer.attempts[:index] + answer.attempts[index + 1 :]))
    return others.but(
        response=chosen.response, basis=chosen.basis, accepted=chosen.accepted, withdrawn=False, time=now()
    )


def record(study: Study, verb: str, answer: Answer) -> Edit:
    """The edit that stores the answer, labelled like ``Accept “Dose” (Expert Alder)``."""
    question = study.get(Question, answer.question)
    if question is None:
        raise InputError("That question is no longer in the study.")
    return study.edit(f"{verb} “{question.name}” ({study.label(answer.expert)})", [answer])
