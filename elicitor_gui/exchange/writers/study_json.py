"""The whole study as JSON, one entry a line. Importing it restores the study."""

import base64
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from pydantic_core import to_json

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.layouts.study_json import LIFTED
from elicitor_gui.exchange.writers import Output, Request
from elicitor_gui.exchange.writers.priors import assessed, implied_entry, prior_entry
from elicitor_gui.notes import Notes, by_question
from elicitor_gui.study.edit import Change
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.migrations import FORMAT_VERSION
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import GROUP, GROUP_LABEL, Expert
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.study import Study
from elicitor_gui.version import __version__


def write(study: Study, request: Request) -> Output:
    if request.questions:
        raise InputError("JSON always holds the whole study. For some of its questions, export CSV.")
    labels = expert_labels(study)
    entries = request.for_each_question(study, partial(_entries, labels))
    records: dict[str, list[Any]] = {}
    for (table, _), section in sorted(study.sections.items()):
        if table not in (Question.table, Expert.table, Answer.table, Settings.table) and section:
            records.setdefault(table, []).extend(_dumped(section[key]) for key in sorted(section))
    shown = {expert.name_id for expert in study.roster if labels[expert.id] != expert.code}
    settings = study.get(Settings)
    document = {
        "format": to_json("elicitor"),
        "version": to_json(FORMAT_VERSION),
        "program_version": to_json(__version__),
        "settings": to_json(settings and _dumped(settings)),
        "questions": _lines([to_json({"name": one.name} | _dumped(one)) for one in study.questions]),
        "experts": _lines([to_json({"name": labels[one.id]} | _dumped(one)) for one in study.roster]),
        "answers": _lines([line for one in entries for line in one.answers]),
        "priors": _lines([line for one in entries for line in one.priors]),
        "study_priors": _lines([one.study_prior for one in entries if one.study_prior]),
        "records": to_json(records),
        "former_names": to_json({key: study.names[key] for key in sorted(study.names.keys() - shown)}),
        "attachments": to_json(
            {key: base64.b64encode(data).decode() for key, data in sorted(study.attachments.items())}
        ),
        "history": _lines(_history(study)),
    }
    data = b"{\n%s\n}\n" % b",\n".join(b'"%s": %s' % (key.encode(), value) for key, value in document.items())
    return Output(data, notes=by_question((one.question, one.notes) for one in entries))


class _Entries(NamedTuple):
    question: str
    answers: list[bytes]
    priors: list[bytes]
    study_prior: bytes = b""
    notes: Notes = ()


def _entries(labels: Mapping[str, str], study: Study, question: Question) -> _Entries:
    answers, priors = [], []
    for answer, state, prior in assessed(study, question):
        place = {"expert": labels[answer.expert], "question": question.name, "round": answer.round}
        answers.append(to_json(place | _answer(question, answer, state)))
        if prior is not None:
            priors.append(to_json(place | {"accepted": state is Status.ACCEPTED} | prior_entry(prior)))
    if not (held := study_prior(study, question)):
        return _Entries(question.name, answers, priors)
    origin = {"question": question.name, "source": held.source, "chosen": held.chosen}
    account = {"how": held.how, "stale": held.stale, "notes": held.notes}
    entry = origin | account | prior_entry(held.prior) | implied_entry(question, held.prior)
    return _Entries(question.name, answers, priors, to_json(entry), held.notes)


def expert_labels(study: Study) -> Mapping[str, str]:
    """Real names where the study holds them, except one that could be taken for someone else's."""
    labels = {GROUP: GROUP_LABEL}
    taken = {GROUP_LABEL, *(expert.code for expert in study.roster)}
    for expert in study.roster:
        name = study.real_name(expert)
        labels[expert.id] = name if name and name not in taken else expert.code
        taken.add(name)
    return labels


def _lines(entries: list[bytes]) -> bytes:
    return b"[\n  %s\n]" % b",\n  ".join(entries) if entries else b"[]"


def _dumped(record: Stored) -> dict[str, Any]:
    return record.model_dump(exclude={"pin"} if isinstance(record, Settings) else None)


def _answer(question: Question, answer: Answer, state: Status) -> dict[str, Any]:
    entry: dict[str, Any] = {"status": state.value}
    fields = answer.model_dump(exclude={"expert", "question", "round"})
    if answer.basis == question.basis:
        del fields["basis"]
    if not answer.seen:
        del fields["seen"]
    if (response := fields["response"]) is not None:
        entry |= {key: response.pop(key) for key in LIFTED if key in response}
    if (
        state.usable
        and not entry.keys() & {"values", "probabilities"}
        and any(points := answer.points(question))
    ):
        entry["values"], entry["probabilities"] = points
    return entry | fields


def _history(study: Study) -> list[bytes]:
    def change(one: Change) -> dict[str, Any]:
        record = one.record
        if one.after is None or study.current(record) is record:
            # A record that still stands is listed above, and is only pointed to.
            return {"table": record.table, "final" if one.after else "removed": (record.section, record.key)}
        return {"table": record.table, "put": _dumped(record)}

    return [
        to_json(
            {"id": edit.id, "time": edit.time, "action": edit.action, "label": edit.label}
            | {"changes": [change(one) for one in edit.changes]}
        )
        for edit in study.history
    ]
