"""A survival question's later times: which they are, and keeping them in step with it."""

from collections.abc import Iterator

from elicitor_gui.errors import InputError
from elicitor_gui.study.durations import converted, duration
from elicitor_gui.study.kinds.survival import SurvivalSettings, survival_settings
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Derivation
from elicitor_gui.study.study import Study


def settings_of(question: Question) -> SurvivalSettings:
    if (settings := survival_settings(question)) is None:
        raise InputError(f"“{question.name}” is not a question about survival beyond a trial.")
    return settings


def usual_name(settings: SurvivalSettings) -> str:
    name = (settings.arm or "Alive")[:400]
    if settings.target_time is None:
        return name
    time = duration(settings.target_time, settings.time_unit)
    return (
        f"{name} from {settings.earlier_time:g} to {time}" if settings.earlier_time else f"{name} at {time}"
    )


def chain_to(study: Study, question: Question) -> list[Question]:
    """The questions whose product is the share of all patients alive at this one's time."""
    for derivation in study.all(Derivation) if settings_of(question).earlier_time else ():
        chain = [study.get(Question, one.question) for one in derivation.inputs]
        if chain and chain[-1] == question and all(one and survival_settings(one) for one in chain):
            return [one for one in chain if one]
    return [question]


def kept_in_step(study: Study, before: Question, after: Question) -> list[Question]:
    """`after`, and what follows from a change of its time or arm: names, a product, and the next time.

    A name or a wording that the facilitator wrote is left alone.
    """
    old, new = survival_settings(before), survival_settings(after)
    if old is None or new is None or old == new or new.target_time is None:
        return [after]
    return [_renamed(study, after, old, new), *_followers(study, before, old, new)]


def _followers(
    study: Study, before: Question, old: SurvivalSettings, new: SurvivalSettings
) -> Iterator[Question]:
    for derivation in study.all(Derivation):
        product, inputs = (
            study.get(Question, derivation.question),
            [one.question for one in derivation.inputs],
        )
        if product and old.earlier_time and inputs[-1:] == [before.id]:
            was, now = old.but(earlier_time=None), new.but(earlier_time=None)
            wording = now.wording(product) if product.wording == was.wording(product) else product.wording
            yield _renamed(study, product.but(wording=wording), was, now)
        elif inputs[-2:-1] == [before.id] and (later := study.get(Question, inputs[-1])):
            held = survival_settings(later)
            start = held and converted(new.target_time or 0, new.time_unit, held.time_unit)
            if held and held.earlier_time and start and start < (held.target_time or 0):
                moved = held.but(earlier_time=start)
                yield _renamed(study, later.but(settings=moved), held, moved)


def _renamed(study: Study, question: Question, old: SurvivalSettings, new: SurvivalSettings) -> Question:
    is_usual = question.name == usual_name(old) and usual_name(new) not in study.questions_by_name
    return question.but(name=usual_name(new)) if is_usual else question
