"""Who changed their answer between rounds, and how."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Generic

from elicitor_gui.phrasing import percent, sentence
from elicitor_gui.stats.elicitation.four_point import COMMON_CONFIDENCE
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import J, Study
from elicitor_gui.study.values import computed_value, on_logs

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
class Move(Generic[J]):
    """An expert's finished judgements of a topic: the last before a round, and the one in it."""

    topic: Topic[J]
    expert: str
    before: J | None
    after: J | None

    @classmethod
    def of(cls, topic: Topic[J], expert: str, round: int) -> "Move[J]":
        finished = topic.get(expert, round) if topic.status_of(expert, round).finished else None
        return cls(topic, expert, topic.standing(expert, round, earlier=True), finished)

    @property
    def movement(self) -> Movement:
        if self.after is None:
            return Movement.SILENT if self.before is None else Movement.CARRIED
        if self.before is None:
            return Movement.FIRST
        return Movement.STAYED if self.before.position == self.after.position else Movement.MOVED


def change_in_words(move: Move[Answer]) -> str:
    """Such as ``Up from 30 mg to 42 mg, and surer``. It fits both answers."""
    if move.before is None or move.after is None or move.movement is not Movement.MOVED:
        return move.movement.capitalize()
    question, before, after = move.topic.question, move.topic.prior(move.before), move.topic.prior(move.after)
    if before is None or after is None:
        return "Now declines" if after is None else "No longer declines"
    old, new = question.judged_in(before), question.judged_in(after)
    # Of several shares or cases, the one that changed most; of a population, its typical member.
    alike = question.in_shares or bool(question.unjudged)
    part = max(old, key=lambda label: abs(new[label].mean() - old[label].mean()) if alike else 0)
    levels = {*move.before.points(question)[1]} & {*move.after.points(question)[1]}
    first, second = (
        _outline(question, move.before, old[part], levels),
        _outline(question, move.after, new[part], levels),
    )
    change = _change(question, first, second)
    for at in list({*old[part].lumps(), *new[part].lumps()})[:1]:
        start, end = (percent(round(one[part].chance_of(at), 12)) for one in (old, new))
        change += f"; the chance of exactly {question.stated(at)} from {start} to {end}" * (start != end)
    return f"{part}: {change}" if alike else sentence(change)


def moves(study: Study, question: Question, round: int) -> list[Move[Answer]]:
    return [Move.of(QuestionTopic(study, question), expert.id, round) for expert in study.experts_by_code]


def _outline(question: Question, answer: Answer, fitted: "Distribution", common: set[float]) -> list[float]:
    """A range and its middle, in the expert's own numbers as far as both answers have `common` levels."""
    low, high = min(common, default=1), max(common, default=0)
    if not low < 0.5 < high:
        low, high = (1 - COMMON_CONFIDENCE) / 2, (1 + COMMON_CONFIDENCE) / 2
    values, levels = answer.points(question)
    stated = dict(zip(levels, values, strict=True))
    return [stated.get(level, float(fitted.ppf(level))) for level in (low, 0.5, high)]


def _change(question: Question, before: list[float], after: list[float]) -> str:
    start, end = (computed_value(question, one[1], before[2] - before[0]) for one in (before, after))
    if on_logs(question) and min(*before, *after) > 0:
        before, after = [math.log(x) for x in before], [math.log(x) for x in after]
    width, widening = before[2] - before[0], after[2] - after[0] - before[2] + before[0]
    shift = f"{'up' if after[1] > before[1] else 'down'} from {start} to {end}"
    centre = (
        f"still about {end}" if start == end or abs(after[1] - before[1]) < _NOTICEABLE * width else shift
    )
    if abs(widening) <= _NOTICEABLE * width:
        return centre
    return f"{centre}, and {'less sure' if widening > 0 else 'surer'}"
