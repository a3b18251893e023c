"""Answers about how quantities move together, and what an expert can do to them."""

from statistics import fmean

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import chance, percent, rounded_number, with_unit
from elicitor_gui.stats.dependence import (
    chance_above_given_high,
    is_valid,
    linked_sets,
    nearest_valid,
    valid_range,
)
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.joint.groups import share_groups
from elicitor_gui.study.joint.references import label
from elicitor_gui.study.record import now
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance, Reference
from elicitor_gui.study.study import Study

Pair = tuple[str, str]


def pairable(study: Study) -> list[Question]:
    """The quantities that a concordance can join. Shares of one whole already depend on each other."""
    shares = share_groups(study)
    return [one for one in study.questions if one.traits.pairable and one.whole_label not in shares]


def concordance_of(study: Study, first: str, second: str, expert: str) -> Concordance:
    """The expert's record for the pair, or a blank one."""
    blank = Concordance.make(first=first, second=second, expert=expert)
    return study.current(blank) or blank


def concordances(study: Study, expert: str | None = None) -> dict[Pair, float]:
    """By pair of question ids, in the order of the questions.

    The group and the study take the consensus where one was given, and else the mean over those experts whose
    own answers hold together.
    """
    records = study.all(Concordance)
    places = {question.id: at for at, question in enumerate(pairable(study))} if records else {}
    given: dict[str, dict[Pair, float]] = {}
    for one in records:
        if one.probability and one.first in places and one.second in places:
            given.setdefault(one.expert, {})[one.pair] = one.probability
    if expert in (None, GROUP):
        consensus = given.pop(GROUP, {})
        pooled: dict[Pair, list[float]] = {}
        for linked in (linked for answers in given.values() for linked in linked_sets(answers)):
            for pair in linked if is_valid(linked) else ():
                pooled.setdefault(pair, []).append(linked[pair])
        found = {pair: fmean(values) for pair, values in pooled.items()} | consensus
    else:
        found = given.get(expert or "", {})
    return {
        pair: found[pair] for pair in sorted(found, key=lambda pair: sorted(map(places.__getitem__, pair)))
    }


def linked_with(study: Study, record: Concordance) -> dict[Pair, float]:
    """The other answers that bear on this one."""
    sets = linked_sets(concordances(study, record.expert) | {record.pair: 0.5})
    linked = next(linked for linked in sets if record.pair in linked)
    return {pair: value for pair, value in linked.items() if pair != record.pair}


def allowed_range(study: Study, record: Concordance) -> tuple[float, float] | None:
    """Where this answer can lie beside the expert's others; None if they already conflict."""
    return valid_range(linked_with(study, record), record.pair)


def conflict(study: Study, record: Concordance) -> str:
    """Why the answer cannot stand with the expert's others; empty if it can."""
    probability = record.probability or concordances(study, record.expert).get(record.pair)
    if probability is None or is_valid(linked_with(study, record) | {record.pair: probability}):
        return ""
    return conflict_within(allowed_range(study, record), probability)


def conflict_within(allowed: tuple[float, float] | None, probability: float | None) -> str:
    """The same, from `allowed_range`, which is quick enough for each step of a drag."""
    if allowed is None:
        return "Your answers for the other pairs cannot all be true together. Revise one of them."
    if probability is None or allowed[0] <= probability <= allowed[1]:
        return ""
    advice = f"Move it to between {percent(allowed[0])} and {percent(allowed[1])}"
    return f"This cannot be true together with your answers for the other pairs. {advice}."


def suggestions(study: Study, expert: str) -> dict[Pair, tuple[float, float]]:
    """Each answer that has to change for all to hold together, as given and as it would be."""
    return {
        pair: (linked[pair], value)
        for linked in linked_sets(concordances(study, expert))
        for pair, value in nearest_valid(linked).items()
        if value != linked[pair]
    }


def approve_suggestions(study: Study, expert: str) -> Edit:
    """Adopt the nearest valid answers. What was stated stays on record beside them."""
    records = [
        concordance_of(study, *pair, expert).but(adjusted=value, accepted=now(), withdrawn=False, time=now())
        for pair, (_, value) in suggestions(study, expert).items()
    ]
    return study.edit(f"Approve the nearest valid dependence ({study.label(expert)})", records)


def stated(record: Concordance, probability: float | None) -> Concordance:
    if (probability, None) == (record.stated, record.adjusted):
        return record
    return withdrawn(record).but(stated=probability, adjusted=None, time=now())


def withdrawn(record: Concordance) -> Concordance:
    return record.but(accepted=None, withdrawn=True, time=now()) if record.accepted else record


def accepted(study: Study, record: Concordance) -> Concordance:
    if record.probability is None:
        raise InputError("There is no answer to accept yet.")
    if problem := conflict(study, record):
        raise InputError(problem)
    return record.but(accepted=now(), withdrawn=False, time=now())


def pair_label(study: Study, pair: Pair) -> str:
    places = {question.id: at for at, question in enumerate(study.questions)}
    ordered = sorted(pair, key=lambda one: places.get(one, 0))
    return " and ".join(f"“{label(study, Reference(question=one))}”" for one in ordered)


def record_edit(study: Study, verb: str, record: Concordance) -> Edit:
    """The edit that stores the answer, unless it would link too many quantities."""
    is_valid(linked_with(study, record) | {record.pair: 0.5})
    return study.edit(f"{verb} {pair_label(study, record.pair)} ({study.label(record.expert)})", [record])


def wording(first: tuple[Question, Distribution], second: tuple[Question, Distribution]) -> str:
    """The question to put. Each median is passed half of the time, so this chance is the concordance."""

    def above(question: Question, prior: Distribution) -> str:
        low, middle, high = prior.ppf([0.25, 0.5, 0.75]).tolist()
        value = with_unit(rounded_number(middle, 3, high - low), question.unit)
        return f"“{question.name}” is above its middle value of {value}"

    return f"Suppose you learn that {above(*first)}. What is then the chance that {above(*second)}?"


def statements(first: Question, second: Question, probability: float) -> tuple[str, ...]:
    """The answer read back, with what it implies for a case that was not asked."""
    if abs(probability - 0.5) < 0.005:
        return (f"Learning “{first.name}” would tell you nothing about “{second.name}”.",)
    way, side = ("high", "above") if probability > 0.5 else ("low", "below")
    extreme = chance_above_given_high(max(probability, 1 - probability), 0.1)
    odds = "over 999 in 1000" if extreme > 0.999 else chance(extreme)
    return (
        f"When “{first.name}” is high, “{second.name}” tends to be {way}.",
        f"If “{first.name}” is so high that you gave it only a 1 in 10 chance, then the chance that "
        f"“{second.name}” is {side} its middle value is {odds}.",
    )
