"""Would the decision maker have scored differently without some questions or experts, or on new ones?"""

import math
from collections.abc import Iterator
from itertools import chain, combinations, islice
from typing import NamedTuple

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import counted
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.classical.assessments import Assessments, Mask
from elicitor_gui.stats.classical.batch import Batch, Scores, Seeds, passes
from elicitor_gui.stats.classical.model import weigh_seeds
from elicitor_gui.stats.classical.weighting import Weighting

MOST_SETS = 500_000
"""The most reduced studies that leave-out will recompute."""

MOST_ENUMERATED = 17
"""Up to this many calibration questions, cross-validation tries every split."""

SAMPLED_SPLITS = 20_000
"""Otherwise it tries about this many, shared equally among the sizes of training set."""


class Reduced(NamedTuple):
    """The decision maker of a reduced study. Its scores are NaN if nobody has weight there."""

    questions: tuple[int, ...]
    experts: tuple[int, ...]
    calibration: float
    information: float
    cutoff: float


class Fold(NamedTuple):
    """Mean out-of-sample scores over the splits with `training` questions to set the weights."""

    training: int
    splits: int
    """Those that were compared: in any others, nobody had weight."""
    calibration: float
    information: float
    combined: float
    equal_calibration: float
    equal_information: float
    equal_combined: float
    wins: float
    """The share of splits in which weighting had the higher combined score. A draw counts a half."""


def leave_out(
    assessments: Assessments,
    weighting: Weighting,
    questions: int = 0,
    experts: int = 0,
    progress: Progress = unwatched,
) -> list[Reduced]:
    """Recompute without each set of up to so many calibration questions and experts, the empty set first."""
    seeds = Seeds(assessments, weighting)
    question_count, expert_count = seeds.answered.shape
    total = _count_sets(question_count, questions, "calibration question")
    total *= _count_sets(expert_count, experts, "expert")
    if total > MOST_SETS:
        raise InputError(f"That makes more than {MOST_SETS:,} sets to leave out, the limit. Leave out fewer.")
    if weighting.cutoff != "best" or weighting.scheme.given:
        weigh_seeds(seeds)  # Refuses, with the reason, if the whole study has no decision maker.

    sets = ((q, e) for e in _sets(expert_count, experts) for q in _sets(question_count, questions))
    positions = seeds.questions.tolist()
    results: list[Reduced] = []
    while chunk := list(islice(sets, seeds.batch_size)):
        progress(len(results) / total)
        without_questions, without_experts = zip(*chunk, strict=True)
        kept_experts = ~_marked(without_experts, expert_count) if experts else None
        cutoffs, scores = Batch(
            seeds, ~_marked(without_questions, question_count), kept_experts
        ).decision_makers()
        named = (tuple(positions[question] for question in chosen) for chosen in without_questions)
        columns = (column.tolist() for column in (*scores, cutoffs))
        results.extend(map(Reduced, named, without_experts, *columns))
    return results


def cross_validate(
    assessments: Assessments, weighting: Weighting, progress: Progress = unwatched
) -> list[Fold]:
    """Set the weights and cut-off on some calibration questions, and score the pool on the others."""
    seeds = Seeds(assessments, weighting)
    count = len(seeds.questions)
    if count < 2:
        raise Refusal(
            "too_few_questions", "Cross-validation needs at least 2 calibration questions; there is 1."
        )
    if not (weighting.scheme.earned or weighting.scheme.given):
        raise InputError(
            "Cross-validation compares with equal weights, so choose global, item or user weights."
        )
    weigh_seeds(seeds)
    most = 2**count if count <= MOST_ENUMERATED else max(20, SAMPLED_SPLITS // (count - 1))
    total, done = sum(min(most, math.comb(count, size)) for size in range(1, count)), 0
    random, folds = np.random.default_rng(0), []
    for size in range(1, count):
        if math.comb(count, size) <= most:
            training = _marked(tuple(combinations(range(count), size)), count)
        else:
            training = random.permuted(np.tile(np.arange(count) < size, (most, 1)), axis=1)
        parts = []
        for start in range(0, len(training), seeds.batch_size):
            progress((done + start) / total)
            parts.append(_out_of_sample(seeds, training[start : start + seeds.batch_size]))
        done += len(training)
        scores = np.concatenate(parts, axis=1)
        scores = scores[:, ~np.isnan(scores).any(axis=0)]
        if scores.size:
            folds.append(_fold(size, Scores(*scores[:2]), Scores(*scores[2:])))
    if not folds:
        raise Refusal("no_weight", "In no split did an expert who has weight answer the remaining questions.")
    return folds


def _out_of_sample(seeds: Seeds, training: Mask) -> np.ndarray:
    trained, tested = Batch(seeds, training), Batch(seeds, ~training)
    weights = tested.weights(trained.experts)
    if seeds.weighting.scheme.earned:
        cutoffs, _ = trained.decision_makers()
        weights *= passes(trained.experts.calibration, cutoffs[:, None])[:, None, :]
    return np.array([*tested.score(weights), *tested.score(tested.answered.astype(float))])


def _fold(size: int, weighted: Scores, equal: Scores) -> Fold:
    ours, theirs = weighted.calibration * weighted.information, equal.calibration * equal.information
    wins = np.where(np.isclose(ours, theirs, rtol=1e-9, atol=0), 0.5, ours > theirs)
    return Fold(
        size, len(ours), *(float(column.mean()) for column in (*weighted, ours, *equal, theirs, wins))
    )


def _count_sets(count: int, most: int, noun: str) -> int:
    if not isinstance(most, int | np.integer) or most < 0:
        raise InputError(f"The number of {noun}s to leave out must be a whole number, not {most!r}.")
    if most >= count:
        raise Refusal(
            "too_few", f"With {counted(count, noun)}, at most {count - 1} can be left out.", most=count - 1
        )
    # Sets of up to 20 things already pass the limit.
    return sum(math.comb(count, size) for size in range(min(most, 20) + 1))


def _sets(count: int, most: int) -> Iterator[tuple[int, ...]]:
    return chain.from_iterable(combinations(range(count), size) for size in range(most + 1))


def _marked(sets: tuple[tuple[int, ...], ...], count: int) -> Mask:
    marks = np.zeros((len(sets), count), dtype=bool)
    rows = np.repeat(np.arange(len(sets)), [len(members) for members in sets])
    marks[rows, np.fromiter(chain.from_iterable(sets), dtype=np.intp)] = True
    return marks
