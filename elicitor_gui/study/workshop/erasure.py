"""Erasing experts, and anonymising a project, all the way back through its history."""

from collections.abc import Collection
from dataclasses import replace

from elicitor_gui.errors import InputError
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.privacy import known_experts, name_replacer, name_withholder, throughout

ERASED = "[erased]"


def removed_experts(study: Study) -> list[Expert]:
    """Those who are no longer in the study, but are still in its history."""
    return [versions[-1] for versions in known_experts(study).values() if not study.current(versions[-1])]


def erased(study: Study, expert_id: str) -> Study:
    """The study as if the expert had never been in it. For `Project.rewrite`."""
    versions = known_experts(study).get(expert_id)
    if versions is None:
        raise InputError("That expert has already been erased.")
    # Someone who was removed and then added again is the same person under another id.
    name = study.real_name(versions[-1])
    twins = {one.id for one in removed_experts(study) if name and study.real_name(one) == name}
    gone = {expert_id, *twins}
    return _without(study, gone, _questions_influenced(study, gone))


def priors_withdrawn(study: Study, expert_id: str) -> list[Question]:
    """The questions whose chosen prior goes when the expert is erased."""
    influenced = _questions_influenced(study, [expert_id])
    decisions = (one for one in study.all(Decision) if one.question in influenced)
    lost = {one.question for one in decisions if _may_hold_anyone(one) or expert_id in one.owners}
    return [question for question in study.questions if question.id in lost]


def anonymised_copy(study: Study) -> Study:
    """The project with nothing that says who its experts are, and without what was taken out of it."""
    if removed := {expert.id for expert in removed_experts(study)}:
        # The chosen priors stay, or the copy would give other results than the study.
        study = _without(study, removed, influenced=())
    shown = {image.attachment for question in study.questions for image in question.images}

    def clean(record: Stored) -> Stored:
        if isinstance(record, Expert):
            return record.but(name_id="", expertise="", interests="")
        if isinstance(record, Question):
            return record.but(images=[image for image in record.images if image.attachment in shown])
        return record.but(pin="") if isinstance(record, Settings) else record

    copy = throughout(study, clean, name_withholder(study, thorough=True), {})
    return replace(copy, attachments={key: study.attachments[key] for key in shown})


def _without(study: Study, gone: Collection[str], influenced: Collection[str]) -> Study:
    """Without these experts, and without the priors of `influenced` questions that may hold their answers."""
    everyone = known_experts(study)
    theirs = [one for key in gone for one in everyone[key]]
    others = [versions[-1] for key, versions in everyone.items() if key not in gone]
    # A name or a code name that has since passed to someone else is now that person's.
    spared = {text for one in others for text in (one.code, study.real_name(one)) if text}
    traces = {text for one in theirs for text in (one.code, study.real_name(one)) if text} - spared
    held = {one.name_id for key, versions in everyone.items() if key not in gone for one in versions}
    names = {key: name for key, name in study.names.items() if key in held and name not in traces}

    def clean(record: Stored) -> Stored | None:
        if isinstance(record, Expert):
            return (
                None if record.id in gone else record if record.name_id in names else record.but(name_id="")
            )
        if _may_hold_anyone(record) and record.key in influenced:
            return None
        return None if any(owner in gone for owner in record.owners) else record

    rewrite = name_replacer(dict.fromkeys(traces, ERASED), spared, thorough=True)
    return throughout(study, clean, rewrite, names)


def _may_hold_anyone(record: Stored) -> bool:
    """A stored pool holds the distribution of everyone in it, and so may a prior that was built on one."""
    if not isinstance(record, Decision):
        return False
    return record.recipe is None or record.recipe.source not in ("consensus", "expert")


def _questions_influenced(study: Study, experts: Collection[str]) -> set[str]:
    past = (change.after for edit in study.history for change in edit.changes)
    records = [record for record in (*past, *study.records()) if record is not None]
    owners = (record.owners for record in records)
    answered = {owner for group in owners if any(one in experts for one in group) for owner in group}
    derived = {one.id for one in records if isinstance(one, Question) and not one.traits.asked}
    return answered | derived if answered - set(experts) else set()
