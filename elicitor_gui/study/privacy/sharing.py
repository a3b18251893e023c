"""What of a study may leave the computer. Every export, report and anonymised copy is made from this."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import counted
from elicitor_gui.study.privacy.finding import Grade, Mention
from elicitor_gui.study.privacy.history import questions_influenced, throughout, without_what_was_taken_back
from elicitor_gui.study.privacy.images import without_metadata
from elicitor_gui.study.privacy.masking import (
    IDENTIFIERS,
    TEXTS,
    Doubt,
    doubts,
    finder_for,
    least_grade,
    masking,
    masking_for_experts,
    recoding,
    rulings,
)
from elicitor_gui.study.record import Stored, rewritten
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.expert import Departure, Expert, Ruling, code_order
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Image, Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.roster import codes_follow_entry, departure, known_experts, removed_experts
from elicitor_gui.study.study import Study

R = TypeVar("R", bound=Stored)
_SHARES = re.compile(r"(?<=: )(?:[^,:]{1,80} [\d.e<-]+%, )+[^,:]{1,80}? [\d.e<-]+%")


class Images:
    """A study's images as they go out."""

    def __init__(self, study: Study, bare: bool = True) -> None:
        self._held, self._bare = study.attachments, bare
        self._keys: dict[str, str] = {}
        self.shown: dict[str, bytes] = {}
        """Those that have been asked for, by their new keys."""

    def key(self, old: str) -> str:
        if old not in self._keys and (data := self._held.get(old)) is not None:
            data = without_metadata(data) if self._bare else data
            self._keys[old] = hashlib.sha256(data).hexdigest()
            self.shown[self._keys[old]] = data
        return self._keys.get(old, old)


class ForExperts:
    """Rewrites texts for a turn, an answer file or a form."""

    def __init__(self, study: Study) -> None:
        self._mask, self.images = masking_for_experts(study), Images(study)

    def __call__(self, text: str, field: str) -> str:
        if field == "attachment":
            return self.images.key(text)
        # The question is asked as it was written, or the answers would be to another.
        return text if field == "wording" or field in IDENTIFIERS else self._mask(text, field)


class Disguise:
    """Each record of a study as an output shows it: under code names, unless `names` is true."""

    def __init__(self, study: Study, names: bool = False) -> None:
        self._names = names
        self._mask = masking(study, not names)
        codes = {one.code: held[-1].code for held in known_experts(study).values() for one in held}
        codes |= {one.code: one.code for one in study.roster}
        self._recode = recoding({old: new for old, new in codes.items() if old != new}, codes)
        self._ranks = {code: at for at, code in enumerate(sorted(set(codes.values()), key=code_order))}
        self.images = Images(study, bare=not names)

    def text(self, text: str, field: str) -> str:
        if field == "attachment":
            return self.images.key(text)
        return self._mask(self._recode(text, field), field) if text and field in TEXTS else text

    def __call__(self, record: R) -> R:
        return rewritten(
            record.model_copy(update=hidden) if (hidden := self._hidden(record)) else record, self.text
        )

    def _hidden(self, record: Stored) -> dict[str, Any]:
        if isinstance(record, Judgement):
            return {}
        if isinstance(record, Settings):
            return {"pin": ""}  # A short PIN is soon recovered from its hash.
        if isinstance(record, Departure):
            return {"doubts": ()}
        if isinstance(record, Expert) and not self._names:
            withdrawal = record.withdrawal and record.withdrawal.but(reason="")
            place = {"position": self._ranks.get(record.code, 0), "withdrawal": withdrawal}
            return {"name_id": "", "expertise": "", "interests": "", **place}
        if isinstance(record, Decision) and not self._names:
            # A pool lists its members in the facilitator's order, and so did the accounts of 0.1.0.
            ordered = record.accepted.model_copy(update={"spec": record.accepted.spec.in_order()})
            return {"accepted": ordered, "how": _with_shares_in_order(self._recode(record.how, "how"))}
        return {}


def _with_shares_in_order(how: str) -> str:
    return _SHARES.sub(lambda found: ", ".join(sorted(found[0].split(", "))), how)


class Sharing:
    def __init__(self, study: Study, names: bool = False, history: bool = False) -> None:
        """`history` includes what was undone or removed. Answers that may not be used are never included."""
        self._study, self._names, self._history = study, names, history
        self._kept = study if history else without_what_was_taken_back(study)
        self.disguise = Disguise(study, names)

    @cached_property
    def study(self) -> Study:
        study, disguise = self._study, self.disguise
        removed = [one.id for one in removed_experts(study)]
        influenced = questions_influenced(study, () if self._history else removed)
        shown = None if self._history else set(images_in_use(study))
        present = {one.key for one in (*study.roster, *study.questions)}

        def clean(record: Stored) -> Stored | None:
            if record.confidential:
                return None
            if study.excluded and not study.excluded.isdisjoint(record.owners):
                return None
            if isinstance(record, Decision) and study.draws_on(record, study.excluded):
                return None
            if isinstance(record, Ruling) and not self._names:
                return None
            if shown is not None and study.current(record) != record:
                if not present.issuperset(record.owners):
                    return None
                if isinstance(record, Decision) and record.is_pooled and record.question in influenced:
                    return None
                record = _with_only(record, shown)
            return disguise(record)

        # Each expert is there from the start, or the order of entry would say who is who.
        people: list[Stored] = [] if self._names and self._history else [*study.roster]
        gone = (departure(study, one) for one in removed if not self._history)
        people += [one for one in gone if one.answered]
        shared = throughout(self._kept, clean, disguise.text, map(disguise, people))
        names = {one.name_id for held in known_experts(shared).values() for one in held} & study.names.keys()
        return replace(
            shared,
            names={key: study.names[key] for key in names},
            attachments=disguise.images.shown,
            withheld=study.confidences,
        )

    @property
    def notes(self) -> Notes:
        count, notes = len(self.undecided), []
        if count:
            text = f"Words that may be names are masked in {counted(count, 'place')}."
            notes.append(Note("undecided_names", f"{text} Decide them under Panel › Review Names."))
        if not self._names and self._study.names and codes_follow_entry(self._study):
            text = "The code names follow the order of entry, so the list of experts decodes them."
            notes.append(Note("codes_in_order", f"{text} Draw new ones under Set up › Experts."))
        return tuple(notes)

    @cached_property
    def doubts(self) -> list[Doubt]:
        """What is masked though it may be no name, and what the facilitator has already decided."""
        decided = rulings(self._study)

        def is_doubtful(mention: Mention, field: str) -> bool:
            in_doubt = least_grade(field) <= mention.grade < Grade.SURE or mention.key in decided
            return in_doubt and not mention.is_address

        return doubts(
            self._kept, finder_for(self._study, lambda _: not self._names), is_doubtful, self._study.excluded
        )

    @property
    def undecided(self) -> list[Doubt]:
        decided = rulings(self._study)
        return [doubt for doubt in self.doubts if doubt.mention.key not in decided]


def shared(study: Study, names: bool = False, history: bool = False) -> Study:
    return Sharing(study, names, history).study


def images_in_use(study: Study) -> Iterator[str]:
    """Those that a question shows, or that an expert saw."""
    for record in study.records():
        if isinstance(record, Question):
            yield from (image.attachment for image in record.images)
        elif isinstance(record, Judgement) and record.expert not in study.excluded:
            attempts = record.attempts if isinstance(record, Answer) else ()
            for seen in (*record.seen, *(seen for attempt in attempts for seen in attempt.seen)):
                yield from (image.attachment for image in seen.images)


def _with_only(value: Any, shown: set[str]) -> Any:
    """An earlier version of a record, without images that have since been taken out."""
    if isinstance(value, tuple):
        kept = (one for one in value if not isinstance(one, Image) or one.attachment in shown)
        return tuple(one if isinstance(one, Image) else _with_only(one, shown) for one in kept)
    held = {name: old for name in ("images", "seen", "attempts") if (old := getattr(value, name, None))}
    return (
        value.model_copy(update={name: _with_only(old, shown) for name, old in held.items()})
        if held
        else value
    )
