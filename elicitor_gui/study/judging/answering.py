"""What an expert can do to a judgement. Each function returns it as it then stands."""

from typing import TYPE_CHECKING, Any

from elicitor_gui.errors import InputError
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.record import now
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import J
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior


def revise(judgement: J, **content: Any) -> J:
    if not judgement.declined and all(getattr(judgement, key) == value for key, value in content.items()):
        return judgement
    return withdraw(judgement).but(**content, declined=False, time=now(), seen=())


def approve(judgement: J, prior: "Prior") -> J:
    from elicitor_gui.stats.catalogue import CATALOGUE

    if (spec := prior.spec()).family not in CATALOGUE:
        raise InputError(f"The {spec.family} family is not in the catalogue, so it could not be read back.")
    return judgement.but(accepted=Accepted(spec=spec), withdrawn=False, time=now(), seen=())


def withdraw(judgement: J) -> J:
    return (
        judgement if judgement.accepted is None else judgement.but(accepted=None, withdrawn=True, time=now())
    )


def decline(judgement: J) -> J:
    return set_aside(judgement).but(declined=True, withdrawn=False, time=now(), seen=())


def explain(judgement: J, rationale: str) -> J:
    return judgement if rationale == judgement.rationale else judgement.but(rationale=rationale, time=now())


def set_aside(judgement: J) -> J:
    """Start again from a blank."""
    if judgement.given is None:
        return judgement.but(declined=False, seen=())
    return withdraw(judgement.emptied()).but(time=now(), seen=())


def keep(earlier: J, judgement: J) -> J:
    """`judgement`, saying that the expert stands by their earlier one."""
    if judgement.given != earlier.given:
        judgement = set_aside(judgement)
    kept = {field: getattr(earlier, field) for field in (*earlier.content, "declined", "accepted")}
    return judgement.but(
        **kept, withdrawn=False, rationale=judgement.rationale or earlier.rationale, time=now(), seen=()
    )


def require_given(judgement: J) -> None:
    if judgement.given is None:
        raise InputError(tr("There is no answer to accept yet."))


def respond(answer: Answer, question: Question, response: Response) -> Answer:
    """Give or revise a response. One given by another method, or on another basis, is kept beside it."""
    held = answer.response
    if held is not None and (_way(held) != _way(response) or answer.basis != question.basis):
        answer = set_aside(answer)
    return revise(answer, response=response, basis=question.basis, kept_family=None)


def _way(response: Response) -> tuple[str, str]:
    return response.method, response.otherwise.method


def accept(answer: Answer, question: Question) -> Answer:
    require_given(answer)
    assert answer.response is not None
    if answer.basis != question.basis:
        raise InputError(tr("The question has changed since this answer was given. Review it first."))
    return approve(answer, answer.response.prior(answer.fitted_under(question)))


def restore(answer: Answer, index: int) -> Answer:
    """Make a response that was set aside the one that counts."""
    chosen = answer.attempts[index]
    others = set_aside(answer.but(attempts=answer.attempts[:index] + answer.attempts[index + 1 :]))
    return others.but(**dict(chosen) | {"withdrawn": False, "time": now()})
