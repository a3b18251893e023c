"""Where judgements stand, round by round."""

from collections.abc import Callable, Iterator, Mapping

from elicitor_gui.phrasing import sentence
from elicitor_gui.report.content import Draft, paragraphs, table
from elicitor_gui.report.wording import day, whom
from elicitor_gui.study.judging.topic import Status, Topic
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.study import J


def standing(judgement: Judgement, state: str) -> str:
    if state == Status.ACCEPTED and judgement.accepted:
        return f"Accepted {day(judgement.accepted.time)}"
    if state == Status.ANSWERED or (state == Status.NOT_ASKED and judgement.withdrawn):
        return "Approval withdrawn" if judgement.withdrawn else "Not accepted"
    return sentence(state)


def judgement_table(
    topic: Topic[J], caption: str, columns: Mapping[str, Callable[[J], str]]
) -> Iterator[Draft]:
    study = topic.study
    rows = (
        [
            study.label(one.expert),
            str(one.round) * (study.last_round > 1),
            *(cell(one) if one.given else "" for cell in columns.values()),
            standing(one, topic.status(one)),
            one.rationale.strip(),
        ]
        for one in topic.judgements()
    )
    yield from table(caption, ["Expert", "Round", *columns, "Status", "Rationale"], rows)
    if silent := [expert.id for expert in study.experts if not topic.standing(expert.id)]:
        yield from paragraphs(f"Still to come from {whom(study, silent)}.", role="note")
