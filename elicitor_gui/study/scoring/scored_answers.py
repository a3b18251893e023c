"""The answers that count towards scores, and quantity answers as the classical model's arrays."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import a_few, counted, listed, percent
from elicitor_gui.stats.classical.assessments import Assessments
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.scoring.quantities import within_steps
from elicitor_gui.study.judging.answers import QuestionTopic, prior_of, standing_answers
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.kinds.truth import NUMBER, Truth
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.scoring import Scoring
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import on_logs

Answered = tuple[Question, list[Answer]]
Stated = dict[float, float]
"""Values by level."""

_USUAL_LEVELS = (0.05, 0.5, 0.95)


@dataclass(frozen=True, eq=False)
class Tabulated:
    """A panel whose rows are `questions` and whose columns are the study's experts."""

    assessments: Assessments
    questions: tuple[Question, ...]
    notes: Notes
    """Whatever was done to the answers to make them comparable."""
    dropouts: Mapping[str, int] = field(default_factory=dict)
    """By id, those whose answers are left out, and how many they gave."""


def scoring_of(study: Study) -> Scoring:
    return study.get(Scoring) or Scoring()


def scored_answers(study: Study, truth: Truth) -> list[Answered]:
    """The answered questions that have a true value of this sort, as of the round that is scored."""
    round = scoring_of(study).round
    known = (
        question
        for question in study.questions
        if question.traits.truth is truth and question.truth is not None
    )
    return [
        (question, answers) for question in known if (answers := standing_answers(study, question, round))
    ]


def uncounted(
    study: Study, question: Question, round: int | None = None, experts: Collection[str] | None = None
) -> Notes:
    """On the experts whose latest answer as of a round was begun but does not count."""
    topic, numbers = QuestionTopic(study, question), study.round_numbers[:round][::-1]

    def latest(expert: str) -> Status:
        states = (topic.status_of(expert, number) for number in numbers)
        return next((one for one in states if one is not Status.NOT_ASKED), Status.NOT_ASKED)

    members = (one for one in study.experts if experts is None or one.id in experts)
    if not (codes := [one.code for one in members if latest(one.id) in (Status.DRAFT, Status.REVIEW)]):
        return ()
    text = f"Left out, as unfinished, incoherent or in need of review: the latest answer of {a_few(codes)}."
    return (Note("answer_left_out", text),)


@lru_cache(maxsize=2)
def calibration_assessments(study: Study) -> Tabulated:
    """Everybody's calibration is tested on as few questions as anybody answered, so dropouts are left out."""
    answered = scored_answers(study, NUMBER)
    counts = Counter(answer.expert for _, answers in answered for answer in answers)
    half = 0 if scoring_of(study).keep_dropouts else max(counts.values(), default=0) / 2
    dropouts = {expert: count for expert, count in counts.items() if count < half}
    kept = (
        (question, [one for one in answers if one.expert not in dropouts]) for question, answers in answered
    )
    return replace(tabulate(study, [pair for pair in kept if pair[1]]), dropouts=dropouts)


def tabulate(study: Study, answered: Sequence[Answered]) -> Tabulated:
    """Every answer at the same levels. A level that was not stated is read from the expert's prior."""
    given = [
        (row, question, answer, _stated(question, answer))
        for row, (question, answers) in enumerate(answered)
        for answer in answers
    ]
    levels = _common_levels([(answer, stated) for _, _, answer, stated in given])
    columns = {expert.id: column for column, expert in enumerate(study.experts)}
    quantiles, read_off = np.full((len(answered), len(columns), len(levels)), np.nan), 0
    for row, question, answer, stated in given:
        complete = all(level in stated for level in levels)
        if complete and not question.traits.values.whole:
            quantiles[row, columns[answer.expert]] = [stated[level] for level in levels]
        elif isinstance(prior := prior_of(question, answer), Distribution):
            filled = _filled(levels, stated, prior)
            quantiles[row, columns[answer.expert]] = (
                within_steps(prior, levels, filled) if prior.has_atoms else filled
            )
            read_off += not complete

    questions = tuple(question for question, _ in answered)
    truths = np.array([question.truth for question in questions], dtype=float)
    log = np.array([on_logs(question) for question in questions], dtype=bool)
    zero = log & ((quantiles <= 0).any(axis=(1, 2)) | (truths <= 0))
    notes = [
        Note(
            "linear_scale",
            f"“{questions[row].name}” is scored on a linear scale, since a value of 0 has no logarithm.",
        )
        for row in np.flatnonzero(zero)
    ]
    if read_off:
        notes.append(
            hint(
                "read_off",
                f"{counted(read_off, 'answer')} did not state the {listed(map(percent, levels))} values, "
                "so those are read from the expert's prior.",
            )
        )
    if len(tied := np.argwhere((np.diff(quantiles) == 0).any(axis=2))):
        cases = [f"{study.experts[column].code} on “{questions[row].name}”" for row, column in tied[:3]]
        more = [f"{len(tied) - 3} more"] if len(tied) > 3 else []
        notes.append(
            Note(
                "tied_quantiles",
                f"Tied quantiles are moved slightly apart to keep information finite: "
                f"{listed(cases + more)}.",
            )
        )
    return Tabulated(Assessments.of(levels, quantiles, truths, log & ~zero), questions, tuple(notes))


def _stated(question: Question, answer: Answer) -> Stated:
    values, levels = answer.points(question)
    # Rounding makes (1 - 0.9)/2 the same level as 0.05.
    return {
        rounded: x for x, level in zip(values, levels, strict=True) if 0 < (rounded := round(level, 14)) < 1
    }


def _common_levels(given: Sequence[tuple[Answer, Stated]]) -> tuple[float, ...]:
    """The levels that all quantile answers share, if there are three; or else the commonest set."""
    asked = Counter(
        tuple(sorted(stated)) for answer, stated in given if answer.response and answer.response.quantiles
    )
    if not asked:
        # Chips and ranges give levels of their own to each answer; guided methods repeat theirs.
        repeated = Counter(tuple(sorted(stated)) for _, stated in given)
        asked = Counter({levels: count for levels, count in repeated.items() if 2 * count > len(given)})
    del asked[()]
    if not asked:
        return _USUAL_LEVELS
    shared = set.intersection(*map(set, asked))
    return tuple(sorted(shared)) if len(shared) >= 3 else max(asked, key=lambda one: (asked[one], len(one)))


def _filled(levels: Sequence[float], stated: Stated, prior: Distribution) -> list[float]:
    """Stated values stand. The others are the prior's, kept between the stated values on either side."""
    filled = []
    for level, fitted in zip(levels, prior.ppf(levels).tolist(), strict=True):
        floor = max((x for p, x in stated.items() if p <= level), default=fitted)
        ceiling = min((x for p, x in stated.items() if p >= level), default=max(fitted, floor))
        filled.append(min(max(fitted, floor), ceiling))
    return filled
