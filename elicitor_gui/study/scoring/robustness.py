"""Did weighting help? Leave-out and cross-validation of a study's decision maker."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from elicitor_gui.notes import NotedList, Notes, hint
from elicitor_gui.phrasing import counted, percent, rounded_number
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.classical import robustness
from elicitor_gui.stats.classical.assessments import Assessments
from elicitor_gui.stats.classical.robustness import Fold
from elicitor_gui.stats.classical.weighting import Cutoff
from elicitor_gui.study.naming import (
    StudyLike,
    as_study,
)
from elicitor_gui.study.scoring.scored_answers import calibration_assessments
from elicitor_gui.study.scoring.weights import Weights, calibration_notes, weighting_of

T = TypeVar("T")

# The latest results, by their inputs. Edits that leave the calibration answers alone cost nothing.
_recent: deque[tuple[tuple[Any, ...], Any]] = deque(maxlen=6)


class LeftOut(NamedTuple):
    """The decision maker without some questions and experts. Its scores are NaN if nobody has weight.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> len(leave_out(study)[1].questions)
    1

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """

    questions: tuple[str, ...]
    experts: tuple[str, ...]
    """Code names."""
    calibration: float
    information: float
    cutoff: float

    @property
    def left_out(self) -> tuple[str, ...]:
        return self.questions + self.experts

    @property
    def combined(self) -> float:
        return self.calibration * self.information


@dataclass(frozen=True)
class CrossValidation:
    """Out-of-sample scores against equal weights. In the summaries, each size of training set counts once.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> cross_validate(study).splits
    254

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """

    folds: tuple[Fold, ...]
    exhaustive: bool
    """Whether every split was tried, rather than a reproducible sample."""
    notes: Notes = ()

    @property
    def splits(self) -> int:
        return sum(fold.splits for fold in self.folds)

    @property
    def wins(self) -> float:
        """The share of splits in which weighting had the higher combined score."""
        return fmean(fold.wins for fold in self.folds)

    @property
    def ratio(self) -> float:
        """The mean combined score with weighting over that with equal weights. Above 1 favours weighting."""
        equal = fmean(fold.equal_combined for fold in self.folds)
        return fmean(fold.combined for fold in self.folds) / equal if equal else math.nan

    @property
    def verdict(self) -> str:
        if self.ratio > 1.05 and self.wins > 0.55:
            answer = "Weighting helped."
        elif self.ratio < 0.95 and self.wins < 0.45:
            answer = "Weighting did not help."
        else:
            answer = "Weighting made no clear difference."
        return (
            f"{answer} On questions that were not used to set the weights, it beat equal weights in "
            f"{percent(self.wins, 2)} of splits, and its mean combined score was "
            f"{rounded_number(self.ratio)} times theirs."
        )


def leave_out(
    study: StudyLike,
    questions: int | None = None,
    weights: Weights | None = None,
    cutoff: Cutoff | None = None,
    *,
    experts: int = 0,
    overshoot: float | None = None,
    power: float | None = None,
    progress: Progress = unwatched,
) -> NotedList[LeftOut]:
    """Work out the classical model again without some calibration questions or experts.

    Parameters
    ----------
    study
        A study or a project.
    questions, experts
        The most of each to leave out at once. With neither, each question is left out in turn.
    weights, cutoff, overshoot, power
        As for `classical_model`.
    progress
        A function that is told how far the work has got.

    Returns
    -------
    NotedList[LeftOut]
        One for each set that is left out. The first is the whole study.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> len(leave_out(study, questions=1))
    9

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """
    study = as_study(study)
    table, weighting = calibration_assessments(study), weighting_of(study, weights, cutoff, overshoot, power)
    questions = (0 if experts else 1) if questions is None else questions
    results = _remembered(robustness.leave_out, table.assessments, progress, weighting, questions, experts)
    names, codes = [question.name for question in table.questions], [expert.code for expert in study.experts]
    named = [
        LeftOut(tuple(names[at] for at in one.questions), tuple(codes[at] for at in one.experts), *one[2:])
        for one in results
    ]
    return NotedList(named, (*calibration_notes(study), *weightless(named)))


def weightless(results: Sequence[LeftOut]) -> Notes:
    empty = sum(math.isnan(one.calibration) for one in results)
    return (
        (hint("no_weight", f"In {counted(empty, 'more set')}, no expert had any weight."),) if empty else ()
    )


def cross_validate(
    study: StudyLike,
    weights: Weights | None = None,
    cutoff: Cutoff | None = None,
    *,
    overshoot: float | None = None,
    power: float | None = None,
    progress: Progress = unwatched,
) -> CrossValidation:
    """Set the weights on each subset of the calibration questions, and score the pool on the rest.

    Parameters
    ----------
    study
        A study or a project.
    weights, cutoff, overshoot, power
        As for `classical_model`.
    progress
        A function that is told how far the work has got.

    Returns
    -------
    CrossValidation

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> cross_validate(study).exhaustive
    True

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """
    study = as_study(study)
    table, weighting = calibration_assessments(study), weighting_of(study, weights, cutoff, overshoot, power)
    folds = _remembered(robustness.cross_validate, table.assessments, progress, weighting)
    return CrossValidation(
        tuple(folds), len(table.questions) <= robustness.MOST_ENUMERATED, calibration_notes(study)
    )


def _remembered(work: Callable[..., T], assessments: Assessments, progress: Progress, *arguments: Any) -> T:
    key = (work, assessments.digest, *arguments)
    for inputs, result in tuple(_recent):
        if inputs == key:
            return result
    result = work(assessments, *arguments, progress)
    _recent.append((key, result))
    return result
