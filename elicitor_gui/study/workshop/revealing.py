"""A round's answers to one topic as the panel may see them: under code names, with no true value."""

from collections import Counter
from typing import Any, NamedTuple

from elicitor_gui.phrasing import listed
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.privacy.masking import masking
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.movement import Move, Movement, change_in_words

_COUNTED = {
    Movement.MOVED: "moved",
    Movement.STAYED: "stayed",
    Movement.FIRST: "answered",
    Movement.CARRIED: "left an earlier answer standing",
    Movement.SILENT: "gave no answer",
}
_DECLINED = "declined"


class Revealed(NamedTuple):
    code: str
    movement: Movement
    answer: str
    change: str
    rationale: str
    now: dict[str, Distribution]
    """The marginals of the answer that stands."""
    before: dict[str, Distribution]
    """Those of the answer that the expert moved from, if they moved."""
    stated: dict[float, float]
    """By level, the values that were asked for directly."""
    prior: Prior | None = None

    @classmethod
    def of(cls, code: str, topic: Topic[Any], judgement: Judgement | None) -> "Revealed":
        """Its numbers alone."""
        response = judgement.response if isinstance(judgement, Answer) else None
        stated = {level: x for level, x in (response.quantiles if response else {}).items() if x is not None}
        prior = topic.prior(judgement) if judgement else None
        now = topic.question.judged_in(prior) if prior else {}
        return cls(code, Movement.FIRST, "", "", "", now, {}, stated, prior)


def revealed(study: Study, question: Question, round: int) -> list[Revealed]:
    return revealed_on(QuestionTopic(study, question), round)


def revealed_on(topic: Topic[Any], round: int) -> list[Revealed]:
    withhold, rows = masking(topic.study), []
    for expert in topic.study.experts_by_code:
        move = Move.of(topic, expert.id, round)
        standing, movement = move.after or move.before, move.movement
        moved_from = move.before if movement is Movement.MOVED else None
        if moved_from and not isinstance(moved_from, Answer):
            change = f"Earlier: {topic.said(moved_from, plainly=True)}"
        else:
            change = "" if movement is Movement.FIRST and round == 1 else change_in_words(move)
        rows.append(
            Revealed.of(expert.code, topic, standing)._replace(
                movement=movement,
                answer=withhold(topic.said(standing, plainly=True), "label"),
                change=withhold(change, "label"),
                rationale=withhold(standing.rationale, "rationale") if standing else "",
                before=Revealed.of(expert.code, topic, moved_from).now,
            )
        )
    return rows


def headcount(rows: list[Revealed]) -> str:
    counts = Counter(_COUNTED[row.movement] if row.now or not row.answer else _DECLINED for row in rows)
    return (
        listed(f"{counts[words]} {words}" for words in (*_COUNTED.values(), _DECLINED) if counts[words]) + "."
    )
