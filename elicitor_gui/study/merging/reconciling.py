"""Reconciling one study with ours, record by record: what to take, and what to put to a person."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, cast

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted, exact_number, listed
from elicitor_gui.progress import Progress
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Status, Topic
from elicitor_gui.study.kinds.settings import KindSettings
from elicitor_gui.study.limits import carried, carried_records, stated_values
from elicitor_gui.study.merging.counts import as_counts
from elicitor_gui.study.merging.lineage import (
    Joined,
    Lineage,
    continues,
    is_blank,
    join,
    supersedes,
)
from elicitor_gui.study.merging.wordings import reworded_in, with_wordings
from elicitor_gui.study.numbers import is_percent
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import GROUP, Expert
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.language import QuestionTranslation, Translation, with_text
from elicitor_gui.study.records.question import Basis, Question, Seen
from elicitor_gui.study.records.round import Round
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.rewording import as_given
from elicitor_gui.study.study import J, Study
from elicitor_gui.study.workshop.agenda import topic_of

Choice = Literal["ours", "theirs", "skip"]

# Each side's own bookkeeping, and preferences that are not worth a person's time when they differ.
_OWN = {"id", "position", "code", "name_id", "pin", "time", "meaning", "former_meaning", "seen"}
_MINOR = {
    "heading",
    "language",
    "levels",
    "method",
    "set_up",
    "can_be_negative",
    "opened",
    "consented",
    "refused",
    "accepted",
    "withdrawn",
}
_FIELD_TITLES = {"lower": "lower limit", "upper": "upper limit", "truth": "true value"}


@dataclass(frozen=True)
class Conflict:
    key: str
    source: str
    title: str
    options: Mapping[Choice, str]
    choice: Choice | None


class Reconciliation:
    """The merge of one study, which is already under our ids."""

    def __init__(
        self,
        ours: Study,
        theirs: Study,
        line: Lineage,
        source: str,
        choices: Mapping[str, Choice],
        prefer: Choice | None,
    ) -> None:
        self.ours, self.lines = ours, (line, Lineage(theirs))
        self.theirs = with_wordings(theirs, ours, self.lines)
        self.source, self.choices, self.prefer = source, choices, prefer
        self.put: dict[tuple[str, str, str], Stored] = {}
        self.conflicts: list[Conflict] = []
        self._seen_afresh: set[str] = set()
        """The questions that a new concordance or verdict of theirs is about."""

    def run(self, progress: Progress) -> None:
        for record in self.theirs.records():
            if isinstance(record, Judgement) and not isinstance(record, Answer):
                if self._is_news(record):
                    self._seen_afresh.update(record.questions)
                self._judgement(topic_of(self.theirs, record), record, record)
            elif not isinstance(record, Question | Answer):
                self._other(record)
        for done, question in enumerate(self.theirs.questions):
            progress(done / len(self.theirs.questions))
            self._question(question)
        for number in filter(self.ours.is_locked, self.theirs.round_numbers):
            self._locked(number)
        for one in [one for one in self.put.values() if isinstance(one, Judgement) and one.seen]:
            self._keep(one.but(seen=[seen for seen in one.seen if not self._still_reads(seen, one.expert)]))

    def _still_reads(self, seen: Seen, expert: str) -> bool:
        question = self.put.get((Question.table, "", seen.question)) or self.ours.get(Question, seen.question)
        return not isinstance(question, Question) or self.lines[0].reads_as(seen, question, expert)

    def _keep(self, record: Stored) -> None:
        self.put[record.place] = record

    def _ask(self, record: Stored, title: str, **options: str) -> Choice | None:
        # Many answer files may raise the same doubt about a question, and it is asked once.
        same = options["theirs"] if isinstance(record, Question) else self.source
        key = f"{record.table}/{record.section}/{record.key}/{same}"
        choice = self.choices.get(key, self.prefer)
        self.conflicts.append(Conflict(key, self.source, title, options, choice))  # type: ignore[arg-type]
        return choice

    def _other(self, theirs: Stored) -> None:
        ours = self.ours.current(theirs)
        if ours is None:
            self._keep(theirs)
            return
        updates, clashes = join(ours, theirs, self.lines, _OWN)
        if isinstance(ours, Expert) and isinstance(theirs, Expert) and not self.ours.real_name(ours):
            # A name that was erased here stays erased.
            never_named = not any(one.name_id for one in (ours, *self.lines[0].earlier(ours)))
            if never_named and self.theirs.real_name(theirs) not in ("", ours.code):
                updates["name_id"] = theirs.name_id
        if isinstance(ours, Expert) and isinstance(theirs, Expert) and "refused" not in updates:
            updates |= self._consent(ours, theirs)
        clashes = {field: value for field, value in clashes.items() if field not in _MINOR - {"accepted"}}
        if isinstance(ours, Settings):
            # Another study's title and consent text do not become ours, unless we have nothing yet.
            same = not self.ours.questions or ours.id == self.theirs.settings.id
            if not self.ours.questions and not self.lines[0].earlier(ours):
                updates |= clashes  # The title is only the file's name.
            updates, clashes = updates if same else {}, {}
            if not self.ours.questions:
                updates["id"] = self.theirs.settings.id
        elif clashes and self._choose_fields(ours, clashes, self._title(ours)) == "theirs":
            updates |= clashes
        if updates:
            self._keep(ours.but(**updates))

    def _consent(self, ours: Expert, theirs: Expert) -> dict[str, Any]:
        """A refusal comes in unasked. Only a person can set one aside."""
        if not ours.refused or theirs.refused or theirs.consented in (None, ours.consented):
            return {}
        if self.lines[0].has_left(ours, lambda one: one.consented, theirs.consented):
            return {}
        title = f"{self.ours.label(ours.id, real=True)} has refused consent, and the file gives it"
        options = {"ours": "The refusal stands", "theirs": "They now agree, and their answers count"}
        return {"refused": None} if self._ask(ours, title, **options) == "theirs" else {}

    def _title(self, record: Stored) -> str:
        owners = (record.key,) if isinstance(record, Expert) else record.owners
        names = [
            f"“{question.name}”"
            if (question := self.ours.get(Question, owner))
            else self.ours.label(owner, real=True)
            for owner in owners
        ]
        return f"The {record.table} differ" + (f" for {listed(names)}" if names else "")

    def _choose_fields(
        self, ours: Stored, fields: Mapping[str, Any], title: str, **more: str
    ) -> Choice | None:
        sides = {field: getattr(ours, field) for field in fields}, dict(fields)
        if "translations" in fields:
            mine, other = (side["translations"] for side in sides)
            sides[0]["translations"], sides[1]["translations"] = _only_in(mine, other), _only_in(other, mine)
        keep, take = f"Keep {_described(sides[0])}", f"Take {_described(sides[1])}"
        if isinstance(ours, Question) and fields.keys() & {*Basis.model_fields, "wording", "translations"}:
            keep, take = (f"{text}. Answers given otherwise will need review" for text in (keep, take))
        return self._ask(ours, title, ours=keep, theirs=take, **more)

    def _question(self, theirs: Question) -> None:
        answers = self.theirs.all(Answer, theirs.id)
        ours = self.ours.current(theirs)
        if ours is None:
            self._new_question(theirs, answers)
            return
        theirs, answers = as_counts(ours, theirs, answers)
        updates, clashes = self._question_fields(ours, theirs, answers)
        choice, judged = None, answers or theirs.id in self._seen_afresh
        if clashes:
            more = {"skip": "Keep the question, and leave out the file's answers to it"} if judged else {}
            choice = self._choose_fields(ours, clashes, f"“{ours.name}” is different in the file", **more)
        if choice == "skip":
            self.put = {
                place: one
                for place, one in self.put.items()
                if not (isinstance(one, Judgement) and theirs.id in one.questions)
            }
            return
        taken = updates | clashes if choice == "theirs" else updates
        if (
            taken.keys() & {"wording", "name", "translations"}
            and (theirs.wording or not ours.wording)
            and theirs.meaning != ours.meaning
        ):
            taken |= {"meaning": theirs.meaning, "former_meaning": theirs.former_meaning}
        merged = self._updated(ours, theirs, taken, choice)
        if merged != ours:
            self._keep(merged)
            held = self.ours.all(Answer, ours.id)
            for record in carried_records(self.ours, merged):
                self.put.setdefault(record.place, record)
            for answer in () if _may_be_fractions(ours, merged.unit, held) else held:
                self._keep(_given_basis(as_given(self.ours, answer, ours, merged), ours.basis, merged))
        for answer in answers:
            self._judgement(
                QuestionTopic(self.ours, merged), answer, _given_basis(answer, theirs.basis, merged)
            )

    def _new_question(self, theirs: Question, answers: list[Answer]) -> None:
        options = {"ours": "Leave it out", "theirs": "Bring it back, with the file's answers"}
        title = f"“{theirs.name}” has been removed from the project"
        if self.lines[0].earlier(theirs) and self._ask(theirs, title, **options) != "theirs":
            self.put = {place: one for place, one in self.put.items() if theirs.id not in one.owners}
            return
        for record in (theirs, *answers):
            self._keep(record)

    def _question_fields(self, ours: Question, theirs: Question, answers: list[Answer]) -> Joined:
        updates, clashes = join(ours, theirs, self.lines, _OWN)
        clashes = {field: value for field, value in clashes.items() if field not in _MINOR}
        differing = {field: value for field, value in theirs.basis if value != getattr(ours, field)}
        reworded = differing.pop("meaning", None) is not None
        held = self.ours.all(Answer, ours.id)
        # A blank unit or limit is a gap in another program's file, but a fact if someone answered here.
        for field in differing.keys() & updates.keys():
            if any(answer.time or field == "kind" for answer in held):
                clashes[field] = updates.pop(field)
        if _may_be_fractions(ours, updates.get("unit", ""), held):
            clashes["unit"] = updates.pop("unit")
        fresh = [answer for answer in answers if self._is_news(answer)]
        if fresh or theirs.id in self._seen_afresh:
            seen = theirs.id in self._seen_afresh or any(answer.time for answer in fresh)
            # Limits that have changed since a file was sent out are no conflict if its answers keep to them.
            if all(carried(answer, ours).basis == ours.basis for answer in fresh) and any(
                one.basis == theirs.basis for one in self.lines[0].earlier(ours)
            ):
                differing = {}
            if reworded:
                differing |= self._wordings(ours, theirs)
            for field in differing.keys() - updates.keys():
                if seen or field == "kind" or not is_blank(differing[field]):
                    clashes[field] = differing[field]
        try:
            ours.but(**updates)
        except InputError:
            return Joined({}, updates | clashes)
        return Joined(updates, dict(sorted(clashes.items())))

    def _wordings(self, ours: Question, theirs: Question) -> dict[str, Any]:
        """The fields that would make our question read as theirs does."""
        fields: dict[str, Any] = {}
        for language in reworded_in(theirs, ours, self.lines[0]) or [""]:
            if language:
                held, blank = (
                    fields.get("translations", ours.translations),
                    QuestionTranslation(language=language),
                )
                fields["translations"] = with_text(held, blank, "wording", theirs.text_in(language))
            else:
                fields["wording"] = theirs.wording
        return fields

    @staticmethod
    def _updated(ours: Question, theirs: Question, fields: dict[str, Any], choice: Choice | None) -> Question:
        try:
            return ours.but(**fields) if fields else ours
        except InputError:  # Their fields do not fit among the rest of ours.
            return theirs.but(position=ours.position) if choice == "theirs" else ours

    def _is_news(self, theirs: Judgement) -> bool:
        ours = self.ours.current(theirs)
        return ours is None or not (
            ours.substance == theirs.substance or supersedes(ours, theirs, self.lines[0])
        )

    def _judgement(self, topic: Topic[J], given: J, theirs: J) -> None:
        """`theirs` is what was `given`, on the basis that the question will have."""
        ours = cast("J | None", self.put.get(theirs.place)) or self.ours.current(theirs)
        if ours is None:
            self._keep(theirs)
        elif ours == theirs:
            return
        elif continues(theirs, ours, self.lines):
            self._keep(theirs.remembering(ours))
        elif ours.substance == theirs.substance:
            self._same_judgement(topic, ours, given)
        elif theirs.rationale and not (theirs.given or theirs.declined):
            # Reasons that were sent on their own.
            self._same_judgement(topic, ours, ours.but(rationale=theirs.rationale))
        else:
            self._different_judgement(topic, ours, theirs)

    def _same_judgement(self, topic: Topic[J], ours: J, theirs: J) -> None:
        alike = all(getattr(ours, field) == getattr(theirs, field) for field in ours.content)
        if not alike and topic.status(ours) is Status.REVIEW and topic.status(theirs) is not Status.REVIEW:
            ours, alike = topic.confirmed(ours), True
        skip = {*_OWN, *ours.about, *ours.content, "attempts", *(() if alike else ("accepted",))}
        updates, clashes = join(ours, theirs, self.lines, skip)
        if "rationale" in clashes:
            title = f"{self.ours.label(ours.expert, real=True)} has two rationales for {topic.title}"
            if self._choose_fields(ours, {"rationale": theirs.rationale}, title) == "theirs":
                updates["rationale"] = theirs.rationale
        if "accepted" in updates:
            updates["seen"] = theirs.seen
        if ours.time is None:
            updates["time"] = theirs.time
        self._keep(ours.but(**updates).remembering(theirs))

    def _different_judgement(self, topic: Topic[J], ours: J, theirs: J) -> None:
        stale, newer = supersedes(ours, theirs, self.lines[0]), supersedes(theirs, ours, self.lines[1])
        if stale != newer:
            if newer:
                kept = theirs if theirs.rationale or ours.given else theirs.but(rationale=ours.rationale)
                self._keep(kept.remembering(ours))
            return
        expert = self.ours.label(ours.expert, real=True)
        choice = self._ask(
            ours,
            f"{expert} has two answers to {topic.title} in round {ours.round}",
            ours=f"Keep {topic.said(ours)}",
            theirs=f"Take {topic.said(theirs)}",
        )
        if choice:
            # The other answer is set aside rather than lost, which also records that it has been ruled on.
            winner, loser = (theirs, ours) if choice == "theirs" else (ours, theirs)
            self._keep(winner.remembering(loser, overruled=True))

    def _locked(self, number: int) -> None:
        late = [
            place
            for place, one in self.put.items()
            if isinstance(one, Judgement) and one.round == number and one.expert != GROUP
            if (held := self.ours.current(one)) is None or held.substance != one.substance
        ]
        record = self.ours.get(Round, str(number))
        if not late or record is None:
            return
        choice = self._ask(
            record,
            f"Round {number} is locked, and the file has {counted(len(late), 'new answer')} for it",
            ours="Keep the round locked, and leave them out",
            theirs="Unlock the round, and take them",
        )
        if choice == "theirs":
            self._keep(record.but(locked=False))
        else:
            for place in late:
                del self.put[place]


def _may_be_fractions(question: Question, unit: str, answers: Iterable[Answer]) -> bool:
    """Without a unit 12% was read as 0.12, which a unit of per cent must not turn into 0.12%."""
    if question.unit or not is_percent(unit):
        return False
    return 0 < max((abs(value) for answer in answers for value in stated_values(answer)), default=0) <= 1


def _given_basis(answer: Answer, old: Basis, question: Question) -> Answer:
    """An answer takes on limits that it keeps to; one from another program, whatever its file left blank."""
    if old == (new := question.basis) or answer.basis != old:
        return answer
    gaps_only = old.meaning == new.meaning and all(
        is_blank(value) or value == getattr(new, field) for field, value in old
    )
    return answer.confirmed(new) if gaps_only and not answer.time else carried(answer, question)


def _only_in(these: Iterable[Translation], those: Iterable[Translation]) -> tuple[str, ...]:
    common = {text for one in those for _, text in one}
    return tuple(
        text for one in these for field, text in one if field != "language" and text and text not in common
    )


def _described(fields: Mapping[str, Any]) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, KindSettings):
            value = tuple(text for setting in value.typed for text in setting.texts(value))
        if isinstance(value, float):
            return exact_number(value)
        if isinstance(value, tuple) and all(isinstance(item, str) for item in value):
            value = ", ".join(value)
        if isinstance(value, str | None):
            return f"“{value[:200]}”" if value else "none"
        return "as recorded"

    return listed(
        f"{_FIELD_TITLES.get(field, field.replace('_', ' '))} {shown(value)}"
        for field, value in fields.items()
    )
