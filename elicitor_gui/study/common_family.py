"""One family for all the answers to a question: the choice on offer, and what stands when it changes."""

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import a_few
from elicitor_gui.study.judging.answers import prior_of, standing_answers
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.decision import SignOff
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def families_for(question: Question) -> dict[str, str]:
    """The titles, by name, of those that its limits allow."""
    from elicitor_gui.stats.fitting import FAMILIES, family_title
    from elicitor_gui.stats.fitting.counts import COUNT_SHAPES

    lacks_lower, lacks_upper = question.lower is None, question.upper is None
    if question.traits.values.whole:
        return {
            name: family_title(name) for name, shape in COUNT_SHAPES.items() if shape.bounded != lacks_upper
        }
    return {
        name: family_title(name)
        for name, row in FAMILIES.items()
        if not row.support
        or not ((row.support.needs_lower and lacks_lower) or (row.support.needs_upper and lacks_upper))
    }


def family_named(text: str) -> str:
    """The family that a person means by ``Log-normal`` or ``student_t``."""
    from elicitor_gui.stats.fitting import FAMILIES
    from elicitor_gui.stats.fitting.counts import COUNT_SHAPES

    known = *FAMILIES, *COUNT_SHAPES
    names = {name.replace("_", ""): name for name in known} | {"suggested": ""}
    if (letters := "".join(filter(str.isalpha, text.casefold()))) not in names:
        raise InputError(f"There is no family called “{text[:60]}”. Choose from: {', '.join(known)}.")
    return names[letters]


def refitted(study: Study, answer: Answer, before: Question, after: Question) -> Answer:
    """The answer under another family. If its curve changes, it loses its approval.

    A locked round, and a consensus that anybody has approved, keep the family that they had.
    """
    signed = answer.expert == GROUP and (answer.accepted or study.all(SignOff, after.id))
    if study.locks(answer) or signed:
        had = answer.fitted_under(before).family
        return answer.but(kept_family=None if had == after.family else had)
    freed = answer.but(kept_family=None)
    if answer.accepted is None:
        return freed
    unapproved = freed.but(accepted=None, withdrawn=True)
    old, new = prior_of(before, answer.but(accepted=None)), prior_of(after, unapproved)
    if new is None or new.spec() in (answer.accepted.spec, old and old.spec()):
        return freed
    return unapproved


def family_notes(study: Study, question: Question, round: int | None = None) -> Notes:
    """On the answers that count, but are not of the question's family, or are missed by it."""
    from elicitor_gui.stats.fitting import family_title

    others, missed, title = [], [], family_title(question.family)
    for one in standing_answers(study, question, round) if question.family else ():
        if one.response is None or (prior := prior_of(question, one)) is None:
            continue
        if prior.family != question.family:
            others.append(f"{study.label(one.expert)} ({_why(question, one)})")
        elif (fits := one.response.fits(question)) and (fit := fits.get(prior.family)) and not fit.close:
            missed.append(study.label(one.expert))
    found = (
        ("other_family", f"Not of the question's family, {title}, but still counted", others),
        ("family_misses", f"The question's family, {title}, is not close to these experts' answers", missed),
    )
    return tuple(Note(code, f"{text}: {a_few(names, 6)}.") for code, text, names in found if names)


def _why(question: Question, answer: Answer) -> str:
    assert answer.response is not None
    if answer.kept_family is not None:
        return "its round was locked"
    if answer.response.chosen_family:
        return "another was picked for it"
    today = prior_of(question, answer.but(accepted=None))
    return "accepted with another" if today and today.family == question.family else "it cannot be fitted"
