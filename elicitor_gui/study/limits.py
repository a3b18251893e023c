"""Hard limits: those that a question starts with, and what stands when they change."""

import re
from collections.abc import Iterable, Iterator
from typing import cast

from elicitor_gui.errors import InputError
from elicitor_gui.study.common_family import refitted
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.kinds.lump import otherwise
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.numbers import is_percent
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.decision import Decision, SignOff
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Basis, Question
from elicitor_gui.study.rewording import as_given, judgements_on
from elicitor_gui.study.study import Study

PER_CENT = {"lower": 0.0, "upper": 100.0}
NON_NEGATIVE = {"lower": 0.0}
_NEGLIGIBLE = 1e-9
_RATIO = re.compile(r"(?i:\b((hazard|odds|risk|rate) ratio|relative risk)\b)|^(HR|OR)$")
_NOT_ITSELF = re.compile(r"(?i)\b(log|ln)|reduc|change|differ|minus|\b1 ?[-−–]|^\W*[-−–]")


def is_per_cent_quantity(question: Question) -> bool:
    return question.traits.one_value and is_percent(question.unit)


def is_plain_ratio(question: Question) -> bool:
    """Whether its short name says that it is a hazard ratio or the like, which cannot be negative."""
    name = question.name.replace("_", " ")
    is_named = _RATIO.search(name) and not _NOT_ITSELF.search(f"{name} {question.unit}")
    return (
        bool(is_named)
        and question.traits.one_value
        and not (question.can_be_negative or is_percent(question.unit))
    )


def stated_values(answer: Answer) -> list[float]:
    return answer.response.stated_values() if answer.response else []


def limited(question: Question, answers: Iterable[Answer], **limits: float) -> Question | None:
    """The question with these limits; None if an answer or its true value breaks one."""
    try:
        changed = question.but(**limits)
    except InputError:
        return None
    return changed if all(changed.allows(x) for one in answers for x in stated_values(one)) else None


def with_usual_limits(study: Study, before: Question, after: Question) -> Question:
    """A quantity that comes to be in per cent gets 0 and 100. Unanswered, it loses 100 with that unit.

    One that comes to be named as a ratio gets 0, and loses it likewise.
    """
    answers, limits = study.all(Answer, before.id), (after.lower, after.upper)
    if is_per_cent_quantity(after) and not is_per_cent_quantity(before):
        if limits in ((None, None), (0, None)) and not after.can_be_negative:
            return limited(after, answers, **PER_CENT) or after
    elif is_per_cent_quantity(before) and not is_percent(after.unit) and limits == (0, 100) and not answers:
        return after.but(upper=None)
    elif limits == (None, None) and is_plain_ratio(after) and not is_plain_ratio(before):
        return limited(after, answers, **NON_NEGATIVE) or after
    elif limits == (0, None) and is_plain_ratio(before) and not (is_plain_ratio(after) or answers):
        return after.but(lower=None) if after.scale == "linear" else after
    return after


def carried(answer: Answer, question: Question) -> Answer:
    """The answer under the question's limits, if nothing else has changed and it says the same under them.

    It stays accepted unless the accepted prior passes a new limit.
    """
    if not _differs_in_limits(answer.basis, question):
        return answer
    if answer.response and not _says_the_same(answer.response, question.on(answer.basis), question):
        return answer
    if answer.accepted and _lies_within(answer.accepted, question):
        return answer.but(basis=question.basis)
    return answer.confirmed(question.basis)


def carried_records(study: Study, question: Question) -> Iterator[Stored]:
    """What the study holds on a question that is changing: all that can stand, with what was seen."""
    before, basis = study.current(question) or question, question.basis
    same = (before.as_seen, before.translations) == (question.as_seen, question.translations)
    reworded = () if same else judgements_on(study, before)
    seen = {one.place: as_given(study, one, before, question) for one in reworded}
    for answer in study.all(Answer, question.id) if before.family != question.family else ():
        seen[answer.place] = refitted(study, cast(Answer, seen.get(answer.place, answer)), before, question)
    yield from seen.values()
    if before.basis == basis:
        return
    for answer in study.all(Answer, question.id):
        yield (kept := carried(cast(Answer, seen.get(answer.place, answer)), question))
        if answer.expert == GROUP and kept.accepted and kept.basis != answer.basis:
            for one in study.all(SignOff, question.id):
                if (one.response, one.basis) == (answer.response, answer.basis):
                    yield one.but(basis=basis)
    chosen = study.get(Decision, question.id)
    if chosen and _differs_in_limits(chosen.basis, question) and _lies_within(chosen.accepted, question):
        yield chosen.but(basis=basis)


def approvals_withdrawn(edit: Edit) -> int:
    return sum(
        isinstance(before, Answer)
        and isinstance(after, Answer)
        and bool(before.accepted and not after.accepted)
        for before, after in edit.changes
    )


def _differs_in_limits(basis: Basis, question: Question) -> bool:
    return basis != question.basis and basis.but(lower=question.lower, upper=question.upper) == question.basis


def _says_the_same(response: Response, before: Question, after: Question) -> bool:
    """Values say the same under any limits that they keep to. A proportion or a rate rests on the limits."""
    response, after = response.otherwise, otherwise(after)
    if not response.suits(after) or not all(map(after.allows, response.stated_values())):
        return False
    return not response.rests_on_limits or before.upper == after.upper


def _lies_within(accepted: Accepted, question: Question) -> bool:
    from elicitor_gui.stats.catalogue import build

    parts = question.judged_in(build(accepted.spec)).values()
    return bool(parts) and all(
        (
            question.lower is None
            or part.support()[0] >= question.lower
            or part.chance_below(question.lower) < _NEGLIGIBLE
        )
        and (question.upper is None or part.sf(question.upper) < _NEGLIGIBLE)
        for part in parts
    )
