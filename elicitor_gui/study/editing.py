"""The edits that set a study up: its questions, its experts and their order."""

import hashlib
from collections.abc import Sequence
from typing import Any, TypeVar

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.kinds import KINDS
from elicitor_gui.study.limits import carried_records, is_per_cent_quantity, with_usual_limits
from elicitor_gui.study.record import Line, Record, new_id
from elicitor_gui.study.records.expert import Expert, code_names
from elicitor_gui.study.records.question import Image, Question
from elicitor_gui.study.study import Study

Listed = TypeVar("Listed", Question, Expert)


class _Name(Record):
    name: Line


def next_position(records: Sequence[Question | Expert]) -> float:
    return records[-1].position + 1 if records else 0


def add_question(study: Study, question: Question) -> Edit:
    placed = question.but(position=next_position(study.questions))
    return study.edit(f"Add question “{placed.name}”", [placed])


def change_question(study: Study, question: Question, **fields: Any) -> Edit:
    """New limits take along the answers that keep to them. Any other change of basis needs a review."""
    changed = with_usual_limits(study, question, question.but(**fields))
    carried = carried_records(study, changed) if changed.basis != question.basis else ()
    return study.edit(f"Edit question “{changed.name}”", [changed, *carried])


def fields_for_sign(question: Question, can_be_negative: bool) -> dict[str, Any]:
    if not can_be_negative:
        return {"can_be_negative": False, "lower": 0}
    per_cent = is_per_cent_quantity(question) and question.upper == 100
    return {"can_be_negative": True, "lower": None, "upper": None if per_cent else question.upper}


def fields_for_kind(question: Question, kind: str) -> dict[str, Any]:
    """The changes that make a question another kind, leaving no setting in force that it would not show."""
    unbounded = {"lower": None, "upper": None, "scale": "linear", "truth": None, "share_group": ""}
    return {
        **unbounded,
        "kind": kind,
        "unit": question.unit if "unit" in KINDS[kind].rows else "",
        "settings": {},
        "method": "",
    }


def free_name(study: Study, stem: str = "Question") -> str:
    """A short name that no question has yet."""
    names = (f"{stem} {number}" for number in range(1, len(study.questions) + 2))
    return next(name for name in names if name not in study.questions_by_name)


def add_expert(study: Study, real_name: str = "") -> Edit:
    taken = {expert.code for expert in study.experts} | set(study.names.values())
    expert = Expert(code=next(code_names(taken)), position=next_position(study.experts))
    return _named(study, f"Add {expert.code}", expert, real_name)


def rename_expert(study: Study, expert: Expert, real_name: str) -> Edit:
    return _named(study, f"Change the name of {expert.code}", expert, real_name)


def _named(study: Study, label: str, expert: Expert, real_name: str) -> Edit:
    name = _Name.make(name=real_name).name
    if name == study.real_name(expert):
        return study.edit(label, [expert])
    if name and any(study.real_name(other) == name for other in study.experts):
        raise InputError("Another expert has that name. Add an initial to tell them apart.")
    names = {new_id(): name} if name else {}
    return study.edit(label, [expert.but(name_id=next(iter(names), ""))], names=names)


def add_image(study: Study, question: Question, data: bytes, caption: str = "") -> Edit:
    image = Image.make(attachment=hashlib.sha256(data).hexdigest(), caption=caption)
    changed = question.but(images=(*question.images, image))
    return study.edit(f"Add an image to “{question.name}”", [changed], attachments={image.attachment: data})


def remove(study: Study, record: Question | Expert) -> Edit:
    """Remove a question or an expert, with everything that belongs to it."""
    owned = [other for other in study.records() if record.id in other.owners]
    orphans = [question.but(parent=None) for question in study.questions if question.parent == record.id]
    return study.edit(f"Remove {_title(record)}", put=orphans, remove=[record, *owned])


def move(study: Study, records: Sequence[Listed], record: Listed, index: int) -> Edit:
    """Move one of `records`, which are all the questions or all the experts, to `index`."""
    order: list[Listed] = [other for other in records if other.id != record.id]
    order.insert(max(index, 0), record)
    return study.edit(
        f"Move {_title(record)}", [one.but(position=at) for at, one in enumerate(order) if one.position != at]
    )


def confirm_answers(study: Study, question: Question) -> Edit:
    """Record that answers marked for review mean the same under the question's present unit and limits."""
    basis = question.basis
    stale = [answer for answer in study.answers_to(question.id) if answer.basis != basis]
    confirmed = [answer.confirmed(basis) for answer in stale]
    return study.edit(f"Confirm {counted(len(stale), 'answer')} to “{question.name}”", confirmed)


def _title(record: Question | Expert) -> str:
    return f"question “{record.name}”" if isinstance(record, Question) else record.code
