"""Collects the questions, experts and answers that a reader finds, and makes a study of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options, Problems
from elicitor_gui.exchange.cells.rounds import round_of_cell
from elicitor_gui.notes import Note
from elicitor_gui.phrasing import a_few, counted, exact_number, percent
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.methods.entries import require_whole
from elicitor_gui.study.numbers import is_percent
from elicitor_gui.study.record import Stored, new_id
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import CODE_NAME, GROUP, GROUP_LABEL, Expert, code_names
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import MOST_ROUNDS, Round
from elicitor_gui.study.rules import require_within_limits
from elicitor_gui.study.study import Study

_LONGEST_NAME = 500
_REPEATED = (
    "If a column or the sheets' names tell such answers apart, give that a role, as in --column "
    "round=HEADING "
    "or --column question=HEADING --column question=@sheet. With --column date=HEADING the latest counts."
)
_SUMMARIES = (
    "total",
    "totals",
    "sum",
    "mean",
    "average",
    "median",
    "grand total",
    "group mean",
    "group average",
    "aggregate",
    "pool",
    "pooled",
)


@dataclass
class Collector:
    """One file's worth. What is wrong goes to `problems`, with the place that the reader gives."""

    options: Options = field(default_factory=Options)
    known: Mapping[str, Question] = field(default_factory=dict)
    """Questions in the project or in earlier files."""
    progress: Progress = unwatched
    units: Mapping[str, str] = field(default_factory=dict)
    """Those that the project or other files give, by question. They say what ``12%`` means."""
    unitless: set[str] = field(default_factory=set)
    """The questions that were read without a unit."""
    problems: Problems = field(default_factory=Problems)
    notes: list[Note] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)
    attachments: dict[str, bytes] = field(default_factory=dict)
    records: list[Stored] = field(default_factory=list)
    """Other records, which go into the study as they are."""
    asks: set[str] = field(default_factory=set)
    """The fields of `Options` that bear on this file."""
    is_export: bool = False
    """Whether the file is Elicitor's own, in which a missing limit is meant."""
    filled: Mapping[str, str] = field(default_factory=dict)
    """By role: what the user filled in for the other program's table that is being read."""
    _drafts: list[str] = field(default_factory=list)
    _experts: dict[str, dict[str, Any]] = field(default_factory=dict)
    _answers: dict[tuple[str, str, int], tuple[Answer, str]] = field(default_factory=dict)

    def unit(self, question: str) -> str:
        held = self.questions.get(question)
        if not (unit := (held and held.unit) or self.units.get(question, "")):
            self.unitless.add(question)
        return unit

    def question_name(self, title: str) -> str:
        """What to call the question of a table that does not name it."""
        self.asks.add("question")
        return self.filled.get("question") or self.options.question or title

    def expert_name(self, title: str) -> str:
        """What to call the expert of a table that names nobody."""
        return self.filled.get("expert") or title

    def is_summary(self, name: str) -> bool:
        return name.casefold() in _SUMMARIES

    def question(self, where: str, name: str, **fields: Any) -> Question | None:
        """Add a question, or add to what is known of it. Fields that are None or empty say nothing."""
        stated = {key: value for key, value in fields.items() if value not in (None, "", ())}
        held = self.questions.get(name)
        if "unit" not in stated and is_percent(unit := self.unit(name)):
            stated["unit"] = unit
        if stated.get("scale") == "log" and (held is None or held.lower is None):
            known = self.known.get(name)
            stated.setdefault("lower", max(known.lower or 0.0, 0.0) if known else 0.0)
        try:
            made = (
                held.but(**stated)
                if held
                else Question.make(name=name, position=len(self.questions), **stated)
            )
        except InputError as error:
            self.problems.add(where, str(error))
            return None
        self.questions[name] = made
        require_within_limits(questions=len(self.questions))
        return made

    def expert(self, where: str, name: str, **fields: Any) -> str:
        """The id of the expert who has exactly this name; empty for a row of totals."""
        if name == GROUP_LABEL:
            return GROUP
        if self.is_summary(name):
            if (
                note := f"“{name}” is taken for a summary rather than an expert, and left out."
            ) not in self.notes:
                self.notes.append(Note("summary_row", note))
            return ""
        if name not in self._experts:
            if len(name) > _LONGEST_NAME:
                self.problems.add(where, f"A name can have at most {_LONGEST_NAME} characters.")
            if "id" in fields and fields["id"] in (GROUP, *(one["id"] for one in self._experts.values())):
                self.problems.add(where, f"“{name}” has the id of another expert.")
                del fields["id"]
            self._experts[name] = {"id": new_id(), **fields}
            require_within_limits(experts=len(self._experts))
        return self._experts[name]["id"]

    def answer(
        self,
        where: str,
        question: Question,
        expert: str,
        round: int | None = None,
        draft: bool = False,
        **fields: Any,
    ) -> None:
        """A `draft` is unfinished or incoherent, and is pointed out in the notes."""
        if round is None and "round" in self.filled:
            round = round_of_cell(self.filled["round"]) or 0
        if round is None:
            self.asks.add("round")
            round = 1 if self.options.round is None else self.options.round
        if not 1 <= round <= MOST_ROUNDS:
            self.problems.add(where, f"Rounds are numbered from 1 to {MOST_ROUNDS}.")
            return
        if not (owner := self.expert(where, expert)):
            return
        try:
            answer = Answer.make(
                question=question.id, expert=owner, round=round, **{"basis": question.basis} | fields
            )
        except InputError as error:
            self.problems.add(where, str(error))
            return
        first, place = self._answers.setdefault((question.id, owner, round), (answer, where))
        if first is not answer and first != answer:
            self.problems.add(
                where,
                f"{expert} has already answered “{question.name}” in round {round}, differently ({place}).",
                remedy=_REPEATED,
            )
        if draft and first is answer:
            self._drafts.append(f"{expert} on “{question.name}”")
        require_within_limits(answers=len(self._answers))

    def study(self, name: str) -> Study:
        self.problems.raise_if_any()
        if count := len(self._drafts):
            verb = "is kept as a draft" if count == 1 else "are kept as drafts"
            which = a_few(self._drafts)
            self.notes.append(
                Note(
                    "drafts", f"{name}: {counted(count, 'unfinished or incoherent answer')} {verb}: {which}."
                )
            )
        codes = code_names(self._experts)
        names: dict[str, str] = {}
        records = [*self.records, *self.questions.values()]
        for position, (real, fields) in enumerate(self._experts.items()):
            # One of our own code names, from an export, identifies nobody.
            name_id = "" if CODE_NAME.fullmatch(real) else new_id()
            names |= {name_id: real} if name_id else {}
            records.append(
                Expert.make(
                    position=position, code=next(codes) if name_id else real, name_id=name_id, **fields
                )
            )
        records += [answer for answer, _ in self._answers.values()]
        last = max((one.round for one in records if isinstance(one, Judgement)), default=1)
        records += [Round(number=number) for number in range(2, last + 1)]
        return Study.of(records, names, self.attachments)


def flaw(
    question: Question, levels: Sequence[float], values: Sequence[float | None]
) -> tuple[int, str] | None:
    """The index of the first quantile that is out of order or beyond a limit, and what is wrong with it."""
    given = [(index, value) for index, value in enumerate(values) if value is not None]
    for (before, low), (index, value) in pairwise(given):
        if value < low:
            return index, (
                f"Quantiles must increase, but the {percent(levels[index])} value, {exact_number(value)}, "
                f"is below the {percent(levels[before])} value, {exact_number(low)}."
            )
    whole = question.traits.values.whole
    for index, value in given if whole else (*given[:1], *given[-1:]):
        try:
            question.require_within_limits(value)
            if whole:
                require_whole(value)
        except InputError as error:
            return index, str(error)
    return None


def asked_levels(levels: Sequence[float]) -> tuple[float, ...]:
    """Those of an answer's levels at which the question can be asked again."""
    return tuple(level for level in levels if 0 < level < 1)
