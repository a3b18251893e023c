"""Each expert's scores on the events and quantities whose true values are known."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from elicitor_gui.notes import Note, NotedDict, hint
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.classical.weighting import Weighting
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.scoring.forecasts import ForecastScores, as_confidence, score_forecasts
from elicitor_gui.stats.scoring.quantities import coverage, crps, pit, quantile_loss
from elicitor_gui.stats.scoring.significance import KolmogorovSmirnov, pit_ks
from elicitor_gui.study.judging.answers import prior_of
from elicitor_gui.study.kinds.truth import NUMBER, OUTCOME
from elicitor_gui.study.naming import (
    ByExpert,
    StudyLike,
    as_study,
)
from elicitor_gui.study.scoring.scored_answers import (
    calibration_assessments,
    scored_answers,
    scoring_of,
    tabulate,
)


class Judged(NamedTuple):
    """One answer against the truth, in the question's units, or in logs for a log-scale question."""

    question: str
    quantiles: tuple[float, ...]
    truth: float
    range: float
    """The length of the question's range, with the usual overshoot."""
    quantile_score: float
    crps: float
    pit: float
    """The probability that the expert's prior puts below the truth, and half of any on the truth itself."""


@dataclass(frozen=True)
class QuantityScores:
    """One expert's scores on quantities. `coverage` should be near `nominal`; the rest should be low.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> [round(scores.crps, 2) for scores in quantity_scores(study).values()]
    [0.08, 0.1, 0.07]

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """

    levels: tuple[float, ...]
    answers: tuple[Judged, ...]
    coverage: float
    """The share of true values between the outermost quantiles. It is best at `nominal`."""
    quantile_score: float
    """The mean over questions, each as a share of its range. Lower is better."""
    crps: float
    """Likewise."""
    ks: KolmogorovSmirnov

    @property
    def nominal(self) -> float:
        return round(self.levels[-1] - self.levels[0], 14)


def event_scores(study: StudyLike) -> NotedDict[str, ForecastScores]:
    """Score each expert who forecast an event whose outcome is known.

    Parameters
    ----------
    study
        A study or a project.

    Returns
    -------
    NotedDict[str, ForecastScores]
        By expert id, in the order of the experts.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "three-experts.json")
    >>> [round(scores.brier_loss, 2) for scores in event_scores(study).values()]
    [0.21, 0.3, 0.29]

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """
    study = as_study(study)
    forecasts, by_confidence = defaultdict(list), scoring_of(study).by_confidence
    for question, answers in scored_answers(study, OUTCOME):
        for answer in answers:
            if answer.response and (chance := answer.response.chance) is not None:
                forecast = chance, bool(question.truth)
                forecasts[answer.expert].append(as_confidence(*forecast) if by_confidence else forecast)
    scores = {
        one.id: score_forecasts(*np.transpose(forecasts[one.id]))
        for one in study.experts
        if one.id in forecasts
    }
    notes = []
    if any(one.curve.isotonic for one in scores.values()):
        text = "Where few forecasts are equal, calibration and information say little: read the second split."
        notes.append(hint("few_equal_forecasts", text))
    if len({one.count for one in scores.values()}) > 1:
        notes.append(_uneven("forecast the same events"))
    return ByExpert(study, scores.items(), notes)


def quantity_scores(study: StudyLike, progress: Progress = unwatched) -> NotedDict[str, QuantityScores]:
    """Score each expert who judged a quantity whose value is known.

    Parameters
    ----------
    study
        A study or a project.
    progress
        A function that is told how far the work has got.

    Returns
    -------
    NotedDict[str, QuantityScores]
        By expert id, in the order of the experts.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> [scores.coverage for scores in quantity_scores(study).values()]
    [0.875, 0.5, 1.0]

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """
    study = as_study(study)
    answered, table = scored_answers(study, NUMBER), calibration_assessments(study)
    # A dropout can earn no weight, but the answers that they gave can be scored.
    table = tabulate(study, answered) if table.dropouts else table
    assessments, judged = table.assessments, defaultdict(list)
    columns = {expert.id: column for column, expert in enumerate(study.experts)}
    for row, (question, answers) in enumerate(answered):
        item, truth = assessments.item(row, Weighting.overshoot), float(assessments.truths[row])
        for done, answer in enumerate(answers):
            progress((row + done / len(answers)) / len(assessments.truths))
            if isinstance(prior := prior_of(question, answer), Distribution):
                quantiles = assessments.quantiles[row, columns[answer.expert]]
                said = quantiles.round() if prior.whole_numbers else quantiles
                judged[answer.expert].append(
                    Judged(
                        question=question.name,
                        quantiles=tuple(quantiles.tolist()),
                        truth=truth,
                        range=float(item.high - item.low),
                        quantile_score=float(quantile_loss(assessments.levels, said, truth).mean()),
                        crps=_crps(prior, truth, bool(assessments.log[row])),
                        pit=pit(prior, question.truth or 0.0),
                    )
                )
    levels = tuple(assessments.levels.tolist())
    uneven = len({len(answers) for answers in judged.values()}) > 1
    return ByExpert(
        study,
        ((one.id, _summary(levels, judged[one.id])) for one in study.experts if one.id in judged),
        [*table.notes, *[_uneven("judge the same quantities")] * uneven],
    )


def _uneven(what: str) -> Note:
    return Note("different_questions", f"The experts did not all {what}, so compare their scores with care.")


def _crps(prior: Distribution, truth: float, log: bool) -> float:
    def logged(levels: Floats) -> Floats:
        return np.log(np.clip(prior.ppf(levels), np.finfo(float).tiny, np.finfo(float).max))

    return crps(logged if log else prior.ppf, truth)


def _summary(levels: tuple[float, ...], answers: list[Judged]) -> QuantityScores:
    quantiles = np.array([one.quantiles for one in answers])
    return QuantityScores(
        levels=levels,
        answers=tuple(answers),
        coverage=coverage(quantiles[:, 0], quantiles[:, -1], [one.truth for one in answers]),
        quantile_score=fmean(one.quantile_score / one.range for one in answers),
        crps=fmean(one.crps / one.range for one in answers),
        ks=pit_ks([one.pit for one in answers]),
    )
