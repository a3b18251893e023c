"""The edits that set a study up: its questions, its experts and their order."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from elicitor_gui.phrasing import counted
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.kinds import KINDS
from elicitor_gui.study.limits import carried_records, is_per_cent_quantity, with_usual_limits
from elicitor_gui.study.privacy.images import without_metadata
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.question import Image, Question
from elicitor_gui.study.rewording import with_meaning
from elicitor_gui.study.roster import departure
from elicitor_gui.study.study import Study, next_position
from elicitor_gui.study.survival.chains import kept_in_step

Listed = TypeVar("Listed", Question, Expert)


def add_question(study: Study, question: Question) -> Edit:
    placed = question.but(position=next_position(study.questions))
    return study.edit(f"Add question “{placed.name}”", [placed])


def change_question(study: Study, question: Question, **fields: Any) -> Edit:
    """New limits take along the answers that keep to them. Any other change of basis needs a review."""
    changed = with_meaning(study, question, with_usual_limits(study, question, question.but(**fields)))
    questions = kept_in_step(study, question, changed)
    carried = (record for one in questions for record in carried_records(study, one))
    return study.edit(f"Edit question “{questions[0].name}”", [*questions, *carried])


def fields_for_sign(question: Question, can_be_negative: bool) -> dict[str, Any]:
    if not can_be_negative:
        return {"can_be_negative": False, "lower": 0}
    per_cent = is_per_cent_quantity(question) and question.upper == 100
    return {"can_be_negative": True, "lower": None, "upper": None if per_cent else question.upper}


def fields_for_kind(question: Question, kind: str) -> dict[str, Any]:
    """The changes that make a question another kind, leaving no setting in force that it would not show."""
    unbounded = {
        "lower": None,
        "upper": None,
        "scale": "linear",
        "truth": None,
        "share_group": "",
        "reference": None,
    }
    return {
        **unbounded,
        "kind": kind,
        "unit": question.unit if "unit" in KINDS[kind].rows else "",
        "settings": {},
        "method": "",
        "family": "",
        **KINDS[kind].usual,
    }


def fields_for_settings(question: Question, **changes: Any) -> dict[str, Any]:
    """A unit or limits that the earlier settings fixed go with them."""
    freed = {name: Question.model_fields[name].default for name in question.settings.fixed}
    return {**freed, "settings": question.settings.but(**changes)}


def free_name(study: Study, stem: str = "Question") -> str:
    """A short name that no question has yet."""
    names = (f"{stem} {number}" for number in range(1, len(study.questions) + 2))
    return next(name for name in names if name not in study.questions_by_name)


def add_image(study: Study, question: Question, data: bytes, caption: str = "") -> Edit:
    """It is stored without whatever a camera or an editor recorded about who made it, and where."""
    image = Image.make(attachment=hashlib.sha256(data := without_metadata(data)).hexdigest(), caption=caption)
    edit = change_question(study, question, images=(*question.images, image))
    return replace(edit, label=f"Add an image to “{question.name}”", attachments={image.attachment: data})


def remove(study: Study, record: Question | Expert) -> Edit:
    """Remove a question or an expert, with everything that belongs to it, and any pool that holds them."""
    owned = [other for other in study.records() if record.id in other.owners]
    owned += [one for one in study.all(Decision) if study.draws_on(one, [record.id])]
    orphans = [question.but(parent=None) for question in study.questions if question.parent == record.id]
    left = [departure(study, record.id)] if isinstance(record, Expert) else []
    return study.edit(f"Remove {_title(record)}", put=[*orphans, *left], remove=[record, *owned])


def move(study: Study, records: Sequence[Listed], record: Listed, index: int) -> Edit:
    """Move one of `records`, which are all the questions or all the experts, to `index`."""
    order: list[Listed] = [other for other in records if other.id != record.id]
    order.insert(max(index, 0), record)
    return study.edit(
        f"Move {_title(record)}", [one.but(position=at) for at, one in enumerate(order) if one.position != at]
    )


def confirm_answers(study: Study, question: Question) -> Edit:
    """Record that answers marked for review hold for the question as it now stands."""
    basis = question.basis
    stale = [answer for answer in study.answers_to(question.id) if answer.response and answer.basis != basis]
    confirmed = [answer.confirmed(basis) for answer in stale]
    return study.edit(f"Confirm {counted(len(stale), 'answer')} to “{question.name}”", confirmed)


def _title(record: Question | Expert) -> str:
    return f"question “{record.name}”" if isinstance(record, Question) else record.code
