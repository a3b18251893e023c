"""Who changed their answer between rounds, and how."""

import math
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from elicitor_gui.phrasing import percent, rounded_number, sentence, with_unit
from elicitor_gui.stats.four_point import COMMON_CONFIDENCE
from elicitor_gui.study.panel.rounds import asked_questions, earlier_answer
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.results import prior_of, status
from elicitor_gui.study.study import Study

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution

_NOTICEABLE = 0.05
"""The least change that is put into words, as a share of the earlier range."""


class Movement(StrEnum):
    SILENT = "no answer"
    CARRIED = "earlier answer stands"
    FIRST = "first answer"
    STAYED = "stayed"
    MOVED = "moved"


@dataclass(frozen=True)
class Move:
    """An expert's finished answers to a question: the last before a round, and the one in it."""

    question: Question
    expert: str
    before: Answer | None
    after: Answer | None

    @classmethod
    def of(cls, study: Study, question: Question, expert: str, round: int) -> "Move":
        answer = study.answer(question.id, expert, round)
        finished = answer if status(question, answer).finished else None
        return cls(question, expert, earlier_answer(study, question, expert, round), finished)

    @property
    def movement(self) -> Movement:
        if self.after is None:
            return Movement.SILENT if self.before is None else Movement.CARRIED
        if self.before is None:
            return Movement.FIRST
        return Movement.STAYED if _judged(self.before) == _judged(self.after) else Movement.MOVED

    @property
    def description(self) -> str:
        """Such as ``Up from 30 mg to 42 mg, and surer``. It fits both answers."""
        if self.before is None or self.after is None or self.movement is not Movement.MOVED:
            return self.movement.capitalize()
        before, after = prior_of(self.question, self.before), prior_of(self.question, self.after)
        if before is None or after is None:
            return "Now declines" if after is None else "No longer declines"
        old, new = before.marginals(), after.marginals()
        # Of several shares, the one that changed most; of a population, its typical member.
        shares = self.question.in_per_cent and len(old) > 1
        part = max(old, key=lambda label: abs(new[label].mean() - old[label].mean()) if shares else 0)
        outlines = (
            _outline(self.question, *pair) for pair in ((self.before, old[part]), (self.after, new[part]))
        )
        change = _change(self.question, *outlines)
        return f"{part}: {change}" if shares else sentence(change)


def moves(study: Study, question: Question, round: int) -> list[Move]:
    return [Move.of(study, question, expert.id, round) for expert in study.experts]


def movements(study: Study, expert: str, round: int) -> Counter[Movement]:
    """On how many questions the expert has moved, stayed, said nothing, and so on."""
    return Counter(Move.of(study, question, expert, round).movement for question in asked_questions(study))


def _judged(answer: Answer) -> object:
    """The judgement itself, whichever scale or wheel it was given on and whichever curve was chosen."""
    return answer.response and answer.response.model_dump(exclude={"view", "choices", "family", "df"})


def _outline(question: Question, answer: Answer, fitted: "Distribution") -> list[float]:
    """A range and its middle, which is the expert's own number where they gave a median."""
    low, middle, high = fitted.ppf([(1 - COMMON_CONFIDENCE) / 2, 0.5, (1 + COMMON_CONFIDENCE) / 2]).tolist()
    values, levels = answer.points(question)
    middle = dict(zip(levels, values, strict=True)).get(0.5, middle)
    return [low, middle, high]


def _change(question: Question, before: list[float], after: list[float]) -> str:
    if question.in_per_cent:
        start, end = percent(before[1]), percent(after[1])
    else:
        spread = before[2] - before[0]
        start, end = (with_unit(rounded_number(one[1], 3, spread), question.unit) for one in (before, after))
    if question.scale == "log" and min(*before, *after) > 0:
        before, after = [math.log(x) for x in before], [math.log(x) for x in after]
    width, widening = before[2] - before[0], after[2] - after[0] - before[2] + before[0]
    shift = f"{'up' if after[1] > before[1] else 'down'} from {start} to {end}"
    centre = (
        f"still about {end}" if start == end or abs(after[1] - before[1]) < _NOTICEABLE * width else shift
    )
    if abs(widening) <= _NOTICEABLE * width:
        return centre
    return f"{centre}, and {'less sure' if widening > 0 else 'surer'}"
