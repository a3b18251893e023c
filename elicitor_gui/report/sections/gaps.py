"""What the record still lacks."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from elicitor_gui.phrasing import sentence
from elicitor_gui.report.wording import whom
from elicitor_gui.study.judging.topic import Status, Topic
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.pooling.consensus import Stance, consensus_answer, signatures
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.dependence import pair_topics
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.practice import completed
from elicitor_gui.study.workshop.agenda import topic_for

Gap = tuple[str, str]
"""What is missing, and from which expert (by id), if from any."""

_UNFINISHED = {
    Status.NOT_ASKED: "No answer",
    Status.DRAFT: "Answer unfinished",
    Status.REVIEW: "Answer not reviewed since the question changed",
    Status.ANSWERED: "Answer not accepted",
}


class Gaps:
    """Gathers the gaps question by question. Those of one kind, from the same experts, share a row."""

    def __init__(self, study: Study, section: str) -> None:
        self._study, self._section = study, section
        self._found: dict[tuple[str, str], list[int]] = {gap: [] for gap in _by_kind(study, _of_study(study))}

    def note(self, question: Question, number: int) -> None:
        for gap in _by_kind(self._study, _of_question(self._study, question)):
            self._found.setdefault(gap, []).append(number)

    def rows(self) -> list[list[str]]:
        """What is missing, whose it is, and the sections of the questions."""
        kinds = {what: at for at, (what, _) in reversed(list(enumerate(self._found)))}
        ordered = sorted(self._found.items(), key=lambda item: kinds[item[0][0]])
        return [[what, whose, self._sections(numbers)] for (what, whose), numbers in ordered]

    def _sections(self, numbers: list[int]) -> str:
        runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
        return ", ".join(
            " to ".join(f"§{self._section}.{n}" for n in sorted({run[0], run[-1]})) for run in runs
        )


def _by_kind(study: Study, gaps: Iterator[Gap]) -> list[tuple[str, str]]:
    experts: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for what, expert in gaps:
        experts[what].update({expert: None} if expert else {})
    return [(what, sentence(whom(study, ids))) for what, ids in experts.items()]


def _of_study(study: Study) -> Iterator[Gap]:
    settings = study.settings
    for name in ("purpose", "protocol", "facilitator"):
        if not getattr(settings, name).strip():
            yield f"No {name} recorded", ""
    for expert in study.experts:
        for what, held in (
            ("No expertise recorded", expert.expertise.strip()),
            ("No declaration of interests", expert.interests.strip()),
            ("No consent recorded", expert.consented or not settings.consent.strip()),
            ("No training exercise finished", completed(study, expert.id)),
        ):
            if not held:
                yield what, expert.id
    for topic in pair_topics(study):
        yield from (
            (f"{what}: dependence of {topic.title}", expert) for what, expert in _of_judgements(topic)
        )


def _of_question(study: Study, question: Question) -> Iterator[Gap]:
    gaps = _of_judgements(topic_for(study, question))
    yield from (
        gaps if question.traits.asked else (("Derived result not accepted", expert) for _, expert in gaps)
    )
    if agreed := consensus_answer(study, question):
        if not agreed.rationale.strip():
            yield "No rationale for the consensus", ""
        for one in signatures(study, question):
            if one.stance in (Stance.WAITING, Stance.LAPSED):
                yield "Consensus not signed in its present form", one.expert
    final = study_prior(study, question)
    if final is None:
        yield "No prior", ""
    elif final.stale:
        yield "The chosen prior is out of date", ""
    elif not final.chosen and question.traits.asked and question.truth is None:
        yield "No final prior chosen; the default is shown", ""


def _of_judgements(topic: Topic[Any]) -> Iterator[Gap]:
    """Of each expert, the latest judgement that was begun, and any earlier one that stands meanwhile."""
    states = ((one.expert, topic.status(one, topic.study.last_round)) for one in topic.judgements())
    latest = {expert: state for expert, state in states if state is not Status.NOT_ASKED}
    for expert in topic.study.experts:
        if what := _UNFINISHED.get(latest.get(expert.id, Status.NOT_ASKED)):
            yield what, expert.id
    if topic.question.traits.asked:
        yield from (("No rationale", one.expert) for one in topic.counting() if not one.rationale.strip())
