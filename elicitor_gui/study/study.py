"""A study: an immutable snapshot of every record, and the edits that led to it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar, cast

from elicitor_gui.errors import InputError
from elicitor_gui.study.edit import Change, Edit
from elicitor_gui.study.naming import (
    ExpertLike,
    QuestionLike,
    expert_in,
    question_in,
    speaker_in,
)
from elicitor_gui.study.record import Place, Stored
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.expert import GROUP, GROUP_LABEL, Expert, code_order
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Round
from elicitor_gui.study.records.settings import Settings

R = TypeVar("R", bound=Stored)
J = TypeVar("J", bound=Judgement)
Sections = dict[tuple[str, str], dict[str, Stored]]

_NO_SETTINGS = Settings.model_construct(id="")
# Cached views, and the table that each is made from: they carry over an edit that leaves it alone.
_VIEWS: dict[str, type[Stored]] = {
    "questions": Question,
    "questions_by_name": Question,
    "roster": Expert,
    "experts": Expert,
    "experts_by_code": Expert,
    "excluded": Expert,
    "round_numbers": Round,
}


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """An unchanging snapshot of a study's questions, experts and answers. Get one from `load` or a `Project`.

    Records that an edit leaves alone are shared with the study before it, so `is` detects change.

    Attributes
    ----------
    questions, experts, answers
        The records. The experts are those whose answers may be used; `roster` has everyone.
    question(name), expert(name)
        One record, by its name or id.
    answers_to(question), answer(question, expert, round=None)
        The answers of every round, or one of them. `prior_of` gives an answer's prior.
    label(expert_id, real=False)
        An expert's code name, or their real name.
    round_numbers, last_round
        The rounds so far.
    settings
        The title, and the study's other texts.
    history
        Every edit, in order.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "first-workshop.json")
    >>> [study.label(expert.id) for expert in study.experts[:2]]
    ['Expert Alder', 'Expert Birch']

    References
    ----------
    The manual: For the analyst (analyst.md).
    """

    sections: Sections = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    attachments: Mapping[str, bytes] = field(default_factory=dict)
    history: tuple[Edit, ...] = ()
    withheld: Mapping[Place, Stored] = field(default_factory=dict)
    """Confidential records that an output or a turn may compute with. No writer of studies sees them."""

    @classmethod
    def of(
        cls,
        records: Iterable[Stored],
        names: Mapping[str, str] | None = None,
        attachments: Mapping[str, bytes] | None = None,
    ) -> "Study":
        """A study with no history, as a reader makes it."""
        sections: Sections = {}
        for record in records:
            sections.setdefault((record.table, record.section), {})[record.key] = record
        return cls(sections, names or {}, attachments or {})

    def get(self, kind: type[R], key: str = "", section: str = "") -> R | None:
        return cast("R | None", self.sections.get((kind.table, section), {}).get(key))

    def confidential(self, kind: type[R], key: str) -> R | None:
        """The record, whether it is held or withheld."""
        return self.get(kind, key) or cast("R | None", self.withheld.get((kind.table, "", key)))

    @property
    def confidences(self) -> Mapping[Place, Stored]:
        """What to withhold in a study that is made from this one."""
        firsts = ((next(iter(held.values())), held) for held in self.sections.values() if held)
        own = {one.place: one for first, held in firsts if first.confidential for one in held.values()}
        return {**self.withheld, **own}

    def all(self, kind: type[R], section: str = "") -> list[R]:
        """The records in one section of a table, in no particular order."""
        return cast("list[R]", list(self.sections.get((kind.table, section), {}).values()))

    def every(self, kind: type[R]) -> list[R]:
        """The records in all sections of a table."""
        return [one for section in self._section_names.get(kind.table, ()) for one in self.all(kind, section)]

    @cached_property
    def _section_names(self) -> Mapping[str, list[str]]:
        names: dict[str, list[str]] = {}
        for table, section in self.sections:
            names.setdefault(table, []).append(section)
        return names

    def current(self, record: R) -> R | None:
        """What this study holds in the record's place."""
        return self.get(type(record), record.key, record.section)

    def records(self) -> Iterator[Stored]:
        for section in self.sections.values():
            yield from section.values()

    @property
    def settings(self) -> Settings:
        return self.get(Settings) or _NO_SETTINGS

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(sorted(self.all(Question), key=lambda question: (question.position, question.name)))

    @cached_property
    def questions_by_name(self) -> Mapping[str, Question]:
        return {question.name: question for question in self.questions}

    @cached_property
    def roster(self) -> tuple[Expert, ...]:
        """Everyone, in the facilitator's order, which can say who is who."""
        return tuple(sorted(self.all(Expert), key=lambda expert: (expert.position, expert.code)))

    @cached_property
    def experts(self) -> tuple[Expert, ...]:
        """Those on the roster whose answers may be used."""
        return tuple(expert for expert in self.roster if expert.counts)

    @cached_property
    def experts_by_code(self) -> tuple[Expert, ...]:
        """The same, in the order in which anybody but the facilitator sees them."""
        return tuple(sorted(self.experts, key=lambda expert: code_order(expert.code)))

    @cached_property
    def excluded(self) -> frozenset[str]:
        """The ids of the rest, who refused their consent or took their answers back."""
        return frozenset(expert.id for expert in self.roster if not expert.counts)

    def choice(self, question: QuestionLike) -> Decision | None:
        """The chosen prior, unless a change to the question or to who counts has set it aside."""
        question = self.question(question)
        held = self.get(Decision, question.id)
        return (
            held if held and held.basis == question.basis and not self.draws_on(held, self.excluded) else None
        )

    def draws_on(self, decision: Decision, experts: Collection[str]) -> bool:
        """Whether the prior may hold an answer by one of these experts."""
        if not experts:
            return False
        pooled = set(experts).difference(decision.without) if decision.is_pooled else ()
        question = self.get(Question, decision.question)
        answers = (
            self.all(Answer, decision.question) if question and question.traits.asked else self.every(Answer)
        )
        return any(one in experts for one in decision.owners) or any(one.expert in pooled for one in answers)

    @cached_property
    def round_numbers(self) -> tuple[int, ...]:
        return tuple(sorted({1, *(one.number for one in self.all(Round))}))

    @property
    def last_round(self) -> int:
        return self.round_numbers[-1]

    def is_locked(self, round: int) -> bool:
        record = self.get(Round, str(round))
        return record is not None and record.locked

    def locks(self, judgement: Judgement) -> bool:
        """The group gives its own judgements after the experts' round is locked."""
        return judgement.expert != GROUP and self.is_locked(judgement.round)

    def question(self, name: QuestionLike) -> Question:
        """By its name or id. An unknown one raises `InputError`, as in the methods below."""
        return question_in(self, name)

    def expert(self, name: ExpertLike) -> Expert:
        """By their code name, real name or id."""
        return expert_in(self, name)

    def answer(self, question: QuestionLike, expert: ExpertLike, round: int | None = None) -> Answer | None:
        """What was given in that very round, or in the last."""
        key = f"{speaker_in(self, expert)}/{round or self.last_round}"
        return self.get(Answer, key, self.question(question).id)

    def answers_to(self, question: QuestionLike) -> list[Answer]:
        return self.judgements(Answer, self.question(question).id)

    def judgements(self, kind: type[J], topic: str, experts: Iterable[Expert] | None = None) -> list[J]:
        """Those of every round, by round and then in the order of the experts, with the group's last."""
        slots = [*(expert.id for expert in (self.experts if experts is None else experts)), GROUP]
        held = self.sections.get((kind.table, topic), {})
        keys = (f"{expert}/{round}" for round in self.round_numbers for expert in slots)
        return cast("list[J]", [held[key] for key in keys if key in held])

    @property
    def answers(self) -> list[Answer]:
        return [answer for question in self.questions for answer in self.answers_to(question.id)]

    @property
    def is_blank(self) -> bool:
        """Whether it is a new project to which nothing has been done."""
        return len(self.history) <= 1 and not self.questions and not self.roster

    def real_name(self, expert: ExpertLike) -> str:
        return self.names.get((self.expert(expert) if isinstance(expert, str) else expert).name_id, "")

    def label(self, expert_id: str, real: bool = False) -> str:
        """How to show an expert: by code name, unless the real name is asked for and known."""
        expert = self.get(Expert, expert_id)
        if expert is None and expert_id in (GROUP, GROUP_LABEL):
            return GROUP_LABEL
        try:
            expert = expert or self.expert(expert_id)
        except InputError:
            return "Removed expert"
        return (real and self.real_name(expert)) or expert.code

    def edit(
        self,
        label: str,
        put: Iterable[Stored] = (),
        remove: Iterable[Stored] = (),
        names: Mapping[str, str] | None = None,
        attachments: Mapping[str, bytes] | None = None,
    ) -> Edit:
        """The edit that puts and removes these records. What would change nothing is left out."""
        wanted = {one.place: Change(self.current(one), None) for one in remove}
        wanted |= {one.place: Change(self.current(one), one) for one in put}
        changes = tuple(change for change in wanted.values() if change.before != change.after)
        return Edit(label, changes, names or {}, attachments or {})

    def after(self, *edits: Edit) -> "Study":
        """The study once the edits are made. Nothing is checked here; see `study.rules`."""
        sections = dict(self.sections)
        copied = set()
        for change in (change for edit in edits for change in edit.changes):
            record = change.record
            place = record.table, record.section
            if place not in copied:
                copied.add(place)
                sections[place] = dict(sections.get(place, {}))
            if change.after is None:
                sections[place].pop(record.key, None)
            else:
                sections[place][record.key] = record
        names, attachments = self.names, self.attachments
        for edit in edits:
            names = {**names, **edit.names} if edit.names else names
            attachments = {**attachments, **edit.attachments} if edit.attachments else attachments
        study = Study(sections, names, attachments, self.history + edits, self.withheld)
        for view, kind in _VIEWS.items():
            if view in vars(self) and (kind.table, "") not in copied:
                vars(study)[view] = vars(self)[view]
        return study

    def __repr__(self) -> str:
        return (
            f"<Study {self.settings.title!r}: {len(self.experts)} experts, {len(self.questions)} questions>"
        )

    def _repr_html_(self) -> str:
        from elicitor_gui.study.notebook import study_html

        return study_html(self)


def next_position(records: Sequence[Question | Expert]) -> float:
    return records[-1].position + 1 if records else 0
