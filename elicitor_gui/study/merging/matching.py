"""Which of another study's questions and experts are ours. A match is exact: by id, or by real name."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

from elicitor_gui.study.record import Stored, rewritten
from elicitor_gui.study.records.alternatives import Alternatives
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.expert import Expert, code_mark
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.roster import fresh_codes, known_experts, used_codes
from elicitor_gui.study.study import Study, next_position

R = TypeVar("R", bound=Stored)
Listed = TypeVar("Listed", Question, Expert, Alternatives)

ID_FIELDS = frozenset(
    {"id", "question", "questions", "parent", "first", "second", "events", "heterogeneity"}
    | {"sd", "control", "control_median", "expert", "without"}
)
"""Those that can hold the id of a question or an expert, at any depth of any record."""
# These records are the bulk of any study, and are not searched.
_OF_BULK: dict[type[Stored], tuple[str, ...]] = {
    Answer: ("question", "expert"),
    Question: ("id", "parent"),
    Expert: ("id",),
}


def only_by_code(incoming: Study, study: Study) -> dict[str, Expert | None]:
    """The experts of a bare table who have nothing but a code name, by id, each with ours of that code name.

    Any project may have an Expert Alder, so only a person can say whether they are the same.
    """
    if incoming.get(Settings) or not study.roster:
        return {}
    names = set(map(study.real_name, study.roster))
    codes = {
        one.code: held
        for key, past in known_experts(study).items()
        if (held := study.get(Expert, key))
        for one in past
    }
    codes |= {one.code: one for one in study.roster}
    strangers = ((one, incoming.real_name(one)) for one in incoming.roster if not study.current(one))
    return {
        one.id: codes.get(name or one.code)
        for one, name in strangers
        if not name or (name in codes and name not in names)
    }


def without_experts(study: Study, experts: Collection[str]) -> Study:
    """Nor anything of theirs, nor a prior that holds their answers."""
    if not experts:
        return study
    kept = (
        one
        for one in study.records()
        if not any(owner in experts for owner in ((one.id,) if isinstance(one, Expert) else one.owners))
        if not (isinstance(one, Decision) and study.draws_on(one, experts))
    )
    return replace(study, sections=Study.of(kept).sections)


def aligned(incoming: Study, study: Study, same: Mapping[str, Expert | None]) -> Study:
    """`incoming` under the ids of `study`. What is new goes last, under a name that is free.

    `same` holds the experts whom a person has matched.
    """
    people = {name: expert for expert in study.roster if (name := study.real_name(expert))}

    def person(expert: Expert) -> str | None:
        held = people.get(incoming.real_name(expert)) or same.get(expert.id)
        return held.id if held else None

    def question(one: Question) -> str | None:
        return held.id if (held := study.questions_by_name.get(one.name)) else None

    ids = _matches(incoming.roster, study, person) | _matches(incoming.questions, study, question)
    choices = {one.name: one.id for one in study.all(Alternatives)}
    ids |= _matches(incoming.all(Alternatives), study, lambda one: choices.get(one.name))
    placed: dict[str, Stored] = {one.id: one for one in _new_questions(incoming, study, ids)}
    placed |= {one.id: one for one in _new_experts(incoming, study, ids)}
    moved = {theirs: ours for theirs, ours in ids.items() if theirs != ours}
    records = (
        placed.get(record.id, record) if isinstance(record, Question | Expert) else record
        for record in incoming.records()
    )
    sections = Study.of(_under(moved, record) for record in records).sections
    return Study(sections, incoming.names, incoming.attachments, incoming.history)


def _matches(
    incoming: Sequence[Listed], study: Study, by_name: Callable[[Listed], str | None]
) -> dict[str, str]:
    ids = {one.id: one.id for one in incoming if study.current(one)}
    taken = set(ids)
    for one in incoming:
        if one.id not in ids and (match := by_name(one)) and match not in taken:
            ids[one.id] = match
            taken.add(match)
    return ids


def _new_questions(incoming: Study, study: Study, ids: Mapping[str, str]) -> Iterable[Question]:
    start = next_position(study.questions)
    for offset, one in enumerate(one for one in incoming.questions if one.id not in ids):
        name = one.name
        if name in study.questions_by_name:
            taken = study.questions_by_name.keys() | incoming.questions_by_name
            name = next(free for n in count(2) if (free := f"{one.name[:490]} ({n})") not in taken)
        yield one.but(name=name, position=start + offset) if study.questions else one


def _new_experts(incoming: Study, study: Study, ids: Mapping[str, str]) -> Iterable[Expert]:
    new = [one for one in incoming.roster if one.id not in ids]
    if not new:
        return
    used, past = used_codes(study) | set(study.names.values()), known_experts(study)
    avoided = {*(one.code for one in new), *incoming.names.values()}
    spare = (code for code in fresh_codes(study, len(used) + len(new)) if code not in avoided)
    start = next_position(study.roster)
    for offset, one in enumerate(new):
        is_free = used.isdisjoint({one.code, code_mark(one.code)})
        code = past[one.id][-1].code if one.id in past else one.code if is_free else next(spare)
        code = next(spare) if any(code == other.code for other in study.roster) else code
        yield one.but(code=code, position=start + offset) if study.roster or code != one.code else one


def _under(ids: Mapping[str, str], record: R) -> R:
    if fields := _OF_BULK.get(type(record)):
        moved = {field: ids[old] for field in fields if (old := getattr(record, field)) in ids}
        return record.model_copy(update=moved) if moved else record
    return (
        rewritten(record, lambda text, field: ids.get(text, text) if field in ID_FIELDS else text)
        if ids
        else record
    )
