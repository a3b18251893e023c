"""Our own JSON export, which restores a study whole. One written by hand needs only a few of its fields."""

import base64
import hashlib
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any

from pydantic import ConfigDict, FailFast, Field, ValidationError
from pydantic_core import from_json

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.limits import require_modest_json
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.layouts.collector import Collector, flaw
from elicitor_gui.study.edit import Action, Change, Edit
from elicitor_gui.study.methods import METHODS, method
from elicitor_gui.study.migrations import FORMAT_VERSION, upgraded_place, upgraded_record
from elicitor_gui.study.record import Line, Place, Record, Stored, Text, Time, explain, new_id
from elicitor_gui.study.records import TABLES
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import GROUP, GROUP_LABEL, Expert, code_names
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Round
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.rules import require_fitting, require_small_image, require_within_limits
from elicitor_gui.study.study import Study

LIFTED = ("method", "values", "probabilities", "probability")
"""The fields of a response that stand in the answer itself, where scripts look for them."""
_PRIORS = re.compile(r'\n"(?:study_)?priors": \[\n(?:  .*+\n)*+\],(?=\n")')
"""As we write them. They are most of an export, and are not read."""

Entry = dict[str, Any]
Entries = Annotated[list[Entry], FailFast()]


class _Edit(Record):
    id: Line
    time: Time
    action: Action
    label: Text
    changes: Entries


class _Document(Record):
    model_config = ConfigDict(extra="ignore")  # The priors are worked out again.

    version: int = Field(default=1, ge=1)
    settings: Entry | None = None
    questions: Entries
    experts: Entries = []  # noqa: RUF012
    answers: Entries = []  # noqa: RUF012
    records: dict[str, Entries] = {}  # noqa: RUF012
    former_names: dict[str, Line] = {}  # noqa: RUF012
    attachments: dict[str, str] = {}  # noqa: RUF012
    history: Annotated[list[_Edit], FailFast()] = []  # noqa: RUF012

    def upgraded(self, table: str, entry: Entry) -> Entry:
        return upgraded_record(self.version, table, entry)


def recognises(source: Source) -> bool:
    return (
        source.name.lower().endswith(".json") or source.data[:100].lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"{"
    )


def read(source: Source, collector: Collector) -> Study:
    document, collector.is_export = _document(source), True
    require_within_limits(len(document.experts), len(document.questions), len(document.answers))

    @contextmanager
    def at(place: str, index: int) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            collector.problems.add(f"{source.name}, {place} entry {index + 1}", explain(error))
        except ValueError as error:
            collector.problems.add(f"{source.name}, {place} entry {index + 1}", str(error))

    questions: dict[str, Question] = {}
    for index, entry in enumerate(document.questions):
        with at("questions", index):
            question = Question.model_validate({"position": index} | document.upgraded(Question.table, entry))
            _add(questions, question.name, question)
    names = dict(document.former_names)
    experts: dict[str, Expert] = {}
    codes = code_names({str(entry.get(field)) for entry in document.experts for field in ("name", "code")})
    for index, entry in enumerate(document.experts):
        with at("experts", index):
            _add(
                experts,
                str(entry.get("name")),
                _expert({"position": index} | document.upgraded(Expert.table, entry), names, codes),
            )
    collector.problems.raise_if_any()
    held: dict[Place, Stored] = {}
    for index, entry in enumerate(document.answers):
        if index % 1000 == 0:
            collector.progress(index / len(document.answers))
        with at("answers", index):
            _hold(held, _answer(document.upgraded(Answer.table, entry), questions, experts))
    settings = {Settings.table: [document.settings]} if document.settings is not None else {}
    for table, entries in (document.records | settings).items():
        for index, entry in enumerate(entries):
            with at(table[:40], index):
                _hold(held, _stored(table).model_validate(document.upgraded(table, entry)))
    for index, listed in enumerate((*questions.values(), *experts.values())):
        with at("questions and experts", index):
            _hold(held, listed)
    collector.problems.raise_if_any()
    for number in {one.round for one in held.values() if isinstance(one, Judgement)} - {1}:
        held.setdefault((Round.table, "", str(number)), Round.make(number=number))
    study = Study.of(held.values(), names, _attachments(source, document))
    require_fitting(study)
    require_small_image(max(map(len, study.attachments.values()), default=0))
    return _with_history(study, document, source.name) if document.history else study


def _document(source: Source) -> _Document:
    require_modest_json(source.data, source.name)
    try:
        data = from_json(
            _PRIORS.sub(lambda found: "\n" * found[0].count("\n"), source.text), allow_inf_nan=False
        )
    except ValueError as error:
        raise InputError(f"{source.name} is not valid JSON: {error}.") from None
    if isinstance(data, dict) and isinstance(data.get("version"), int) and data["version"] > FORMAT_VERSION:
        raise InputError(f"{source.name} was written by a newer Elicitor. Upgrade to read it.")
    try:
        return _Document.model_validate(data)
    except ValidationError as error:
        raise InputError(f"{source.name} is not a study. {explain(error)}") from None


def _add(listed: dict[str, Any], name: str, record: Stored) -> None:
    if listed.setdefault(name, record) is not record:
        raise InputError(f"An earlier entry is also called “{name}”.")


def _hold(held: dict[Place, Stored], record: Stored) -> None:
    if held.setdefault(record.place, record) is not record:
        raise InputError("This repeats an earlier entry.")


def _stored(table: Any) -> type[Stored]:
    if not isinstance(table, str) or table not in TABLES:
        raise InputError("This version does not know that kind of record.")
    return TABLES[table]


def _expert(entry: Entry, names: dict[str, str], codes: Iterator[str]) -> Expert:
    name = entry.pop("name", None)
    if not isinstance(name, str) or not 0 < len(name.strip()) <= 500:
        raise InputError("An expert needs a name, of at most 500 characters.")
    expert = Expert.model_validate(entry if "code" in entry else entry | {"code": next(codes)})
    if name != expert.code:
        expert = expert.but(name_id=expert.name_id or new_id())
        names[expert.name_id] = name.strip()
    return expert


def _answer(entry: Entry, questions: Mapping[str, Question], experts: Mapping[str, Expert]) -> Answer:
    question, name = questions.get(str(entry.get("question"))), str(entry.get("expert"))
    if question is None or (name not in experts and name != GROUP_LABEL):
        raise InputError("Its question or its expert is not among those listed.")
    fields = {key: value for key, value in entry.items() if key not in LIFTED and key != "status"}
    lifted = {key: entry[key] for key in LIFTED if key in entry}
    if lifted and isinstance(rest := entry.get("response") or {}, dict):
        way = str(lifted.setdefault("method", "probability" if "probability" in lifted else "quantiles"))
        # Other methods show their points as values and probabilities too, but only for scripts to read.
        own = method(way).model_fields if way in METHODS else lifted
        fields["response"] = rest | {key: value for key, value in lifted.items() if key in own}
    owner = experts[name].id if name in experts else GROUP
    answer = Answer.model_validate(
        {"basis": question.basis} | fields | {"question": question.id, "expert": owner}
    )
    by_hand = "status" not in entry and answer.response
    if by_hand and (found := flaw(question, [*by_hand.quantiles], [*by_hand.quantiles.values()])):
        raise InputError(found[1])
    return answer


def _attachments(source: Source, document: _Document) -> dict[str, bytes]:
    try:
        images = {key: base64.b64decode(text) for key, text in document.attachments.items()}
        if all(hashlib.sha256(data).hexdigest() == key for key, data in images.items()):
            return images
    except ValueError:
        pass
    raise InputError(f"{source.name} holds a damaged image.")


def _with_history(study: Study, document: _Document, name: str) -> Study:
    """Play the edits, then whatever was changed in the file by hand."""
    held: dict[Place, Stored | None] = {}
    edits = []
    for index, entry in enumerate(document.history):
        try:
            changes = tuple(filter(any, (_change(change, document, study, held) for change in entry.changes)))
        except (ValueError, TypeError, KeyError):
            raise InputError(f"{name}, history entry {index + 1}: This edit is damaged.") from None
        edits.append(Edit(entry.label, changes, action=entry.action, id=entry.id, time=entry.time))
    if len({edit.id for edit in edits}) < len(edits):
        raise InputError(f"{name}: The history holds an edit twice.")
    played = replace(Study().after(*edits), names=study.names, attachments=study.attachments)
    dropped = [record for record in played.records() if study.current(record) is None]
    by_hand = played.edit("Changes made in the exported file", study.records(), dropped)
    return played.after(by_hand) if by_hand.changes else played


def _change(entry: Entry, document: _Document, study: Study, held: dict[Place, Stored | None]) -> Change:
    stored = _stored(table := entry["table"])
    if "put" in entry:
        after: Stored | None = (record := stored.model_validate(document.upgraded(table, entry["put"])))
        section, key = record.section, record.key
    else:
        section, key = upgraded_place(
            document.version, table, *entry["final" if "final" in entry else "removed"]
        )
        after = study.get(stored, key, section) if "final" in entry else None
    before, held[table, section, key] = held.get((table, section, key)), after
    return Change(before, after)
