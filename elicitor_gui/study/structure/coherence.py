"""Where an expert's probabilities break a relation between events, or their shares miss the whole."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import listed, percent
from elicitor_gui.stats.coherence import LINKS, Bounds, broken_bounds, jointly_broken_bounds
from elicitor_gui.stats.families import Probability
from elicitor_gui.stats.shares import NOTABLE_GAP
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.judging.answers import prior_of
from elicitor_gui.study.kinds.truth import OUTCOME
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Relation
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.groups import share_group, share_groups
from elicitor_gui.study.study import Study
from elicitor_gui.translation import tr, translatable

Chances = dict[str, float | None]
"""By the id of each related event; None while it is unanswered."""
_BOUNDS = {
    "exact": (
        translatable("“{event}” must be {bound}, not {stated}."),
        translatable("With {others}, “{event}” must be {bound}, not {stated}."),
    ),
    "least": (
        translatable("“{event}” must be at least {bound}, not {stated}."),
        translatable("With {others}, “{event}” must be at least {bound}, not {stated}."),
    ),
    "most": (
        translatable("“{event}” must be at most {bound}, not {stated}."),
        translatable("With {others}, “{event}” must be at most {bound}, not {stated}."),
    ),
}


class Violation(NamedTuple):
    """An event's probability, and the range from `low` to `high` that its relations allow.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "first-workshop.json")
    >>> [one.message for one in violations(study, "Expert Alder")]
    []

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """

    relations: tuple[Relation, ...]
    """One; or several that are broken only when taken together."""
    question: Question
    probability: float
    low: float
    high: float
    """With `low`, where the probability would have to lie if the others stand."""
    rule: str
    bound: str

    @property
    def message(self) -> str:
        return f"{self.rule}. {self.bound}"


def can_relate(question: Question) -> bool:
    return question.traits.truth is OUTCOME


def events_of(study: Study, relation: Relation) -> list[Question]:
    """The related events; none once any of them has stopped being an event."""
    events = [one for id in relation.events if (one := study.get(Question, id)) and can_relate(one)]
    return events if len(events) == len(relation.events) else []


def relations(study: Study) -> list[Relation]:
    """Those in force, in the order of their events."""
    in_force = {
        one: [event.position for event in events]
        for one in study.all(Relation)
        if (events := events_of(study, one))
    }
    return sorted(in_force, key=lambda one: (in_force[one], one.link))


def describe(study: Study, relation: Relation) -> str:
    names = [f"“{event.name}”" for event in events_of(study, relation)]
    return LINKS[relation.link].wording.format(*names, all=listed(names))


def relate(study: Study, link: str, events: list[str]) -> Edit:
    """Add a relation, unless the study has it already."""
    relation = Relation.make(link=link, events=tuple(events))
    held = any((one.link, one.events) == (link, relation.events) for one in study.all(Relation))
    return study.edit("Relate events", [] if held else [relation])


def violations_at(beliefs: Beliefs, question: Question, probability: float | None = None) -> list[Violation]:
    """The bounds that one event breaks. `probability` stands in for its answer, as during a drag."""
    study = beliefs.study
    web = next((web for web in _webs(study) if question.id in _events(web)), ())
    chances = _chances(beliefs, web)
    if probability is not None:
        chances[question.id] = probability
    found = [_violation(study, [one], chances, question.id) for one in web if question.id in one.events]
    if len(web) > 1 and not any(found):
        found = [_violation(study, web, chances, question.id)]
    return [one for one in found if one]


def broken_relations(beliefs: Beliefs) -> list[Violation]:
    """Each broken relation, told from the last of its events that is out of bounds.

    Relations that share events, and each hold, are then checked together.
    """
    study, found = beliefs.study, list[Violation]()
    for web in _webs(study):
        chances = _chances(beliefs, web)
        each = ((_violation(study, [one], chances, event) for event in one.events[::-1]) for one in web)
        broken = [first for told in each if (first := next(filter(None, told), None))]
        found += broken or islice(_jointly(study, web, chances), 1)
    return found


def cross_check(study: Study, question: Question, answer: Answer) -> list[str]:
    """Where an answer, which need not be stored yet, sits badly with the same expert's others."""
    beliefs = Beliefs(study, answer.expert, answer.round)
    if can_relate(question) and answer.response:
        found = violations_at(beliefs, question, answer.response.chance)
        return [one.message for one in found]
    if question.whole_label and question.whole_label in share_groups(study):
        with suppress(Refusal):
            latest = {question.id: prior_of(question, answer)}
            group = share_group(beliefs, question.whole_label, latest)
            return [group.summary] if abs(group.total - 1) > NOTABLE_GAP else []
    return []


def _events(web: Iterable[Relation]) -> list[str]:
    return list(dict.fromkeys(event for relation in web for event in relation.events))


def _webs(study: Study) -> list[list[Relation]]:
    """The relations, grouped so that no two groups share an event."""
    web_of: dict[str, list[Relation]] = {}
    for relation in relations(study):
        touched = _distinct(web_of[event] for event in relation.events if event in web_of)
        web = [*chain(*touched), relation]
        web_of |= dict.fromkeys(_events(web), web)
    return _distinct(web_of.values())


def _distinct(webs: Iterable[list[Relation]]) -> list[list[Relation]]:
    return list({web[0].id: web for web in webs}.values())


def _chances(beliefs: Beliefs, web: Sequence[Relation]) -> Chances:
    events = filter(None, (beliefs.study.get(Question, event) for event in _events(web)))
    priors = {event.id: beliefs.prior(event) for event in events}
    return {event: prior.p if isinstance(prior, Probability) else None for event, prior in priors.items()}


def _jointly(study: Study, web: Sequence[Relation], chances: Chances) -> Iterator[Violation]:
    """Take the answers in turn, and find the first that those before it leave no room for."""
    so_far: Chances = dict.fromkeys(chances)
    for event, p in chances.items() if len(web) > 1 else ():
        so_far[event] = p
        if found := _violation(study, web, so_far, event):
            yield found


def _broken(web: Sequence[Relation], chances: Chances, event: str) -> Bounds | None:
    events = _events(web)
    known, index = [chances[one] for one in events], events.index(event)
    if len(web) == 1:
        return broken_bounds(web[0].link, known, index)
    links = tuple((one.link, tuple(map(events.index, one.events))) for one in web)
    return jointly_broken_bounds(links, known, index)


def _violation(study: Study, web: Sequence[Relation], chances: Chances, event: str) -> Violation | None:
    if (stated := chances[event]) is None or (bounds := _broken(web, chances, event)) is None:
        return None
    events = {one.id: one for relation in web for one in events_of(study, relation)}
    low, high = bounds
    others = [
        tr("“{event}” at {chance}", event=one.name, chance=percent(p, 4))
        for one in events.values()
        if (p := chances[one.id]) is not None and one.id != event
    ]
    message = _BOUNDS["exact" if high - low < 1e-12 else "least" if stated < low else "most"][bool(others)]
    bound = percent(low if stated < low else high, 4)
    sentence = tr(
        message, others=listed(others), event=events[event].name, bound=bound, stated=percent(stated, 4)
    )
    rule = ". ".join(describe(study, one) for one in web)
    return Violation(tuple(web), events[event], stated, low, high, rule, sentence)
