"""Every score of a set of probability forecasts."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.stats.scoring.curve import CalibrationCurve, calibration_curve
from elicitor_gui.stats.scoring.grouped import Forecasts, Groups
from elicitor_gui.stats.scoring.significance import CalibrationTest, calibration_test


@dataclass(frozen=True)
class ForecastScores:
    """Two exact splits of the mean squared error, `brier_loss`:

    `calibration + information`, over groups of equal forecasts, and
    `miscalibration - discrimination + uncertainty`, by isotonic regression.

    Examples
    --------
    >>> round(score_forecasts([0.5, 0.5], [1, 0]).brier_score, 2)
    0.75

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """

    count: int
    brier_loss: float
    """Lower is better. Always saying 50% gives 0.25."""
    brier_score: float
    """1 - `brier_loss`. Higher is better."""
    log_score: float
    """The mean log of the probability given to what happened. Higher is better."""
    calibration: float
    """Lower is better."""
    information: float
    """Lower is better."""
    miscalibration: float
    """The loss that recalibration would remove. Lower is better."""
    discrimination: float
    """What the recalibrated forecasts gain over the base rate. Higher is better."""
    uncertainty: float
    """The loss from always stating the base rate. It depends on the events alone."""
    _forecasts: Forecasts = field(repr=False, compare=False)

    @cached_property
    def groups(self) -> Groups:
        return Groups.joined(list(self._forecasts.blocks()))

    @cached_property
    def test(self) -> CalibrationTest:
        """The likelihood-ratio test of calibration."""
        return calibration_test(self.groups)

    @cached_property
    def curve(self) -> CalibrationCurve:
        return calibration_curve(self.groups)


def score_forecasts(probabilities: ArrayLike, outcomes: ArrayLike) -> ForecastScores:
    """Score probabilities of events against what happened.

    Parameters
    ----------
    probabilities
        One forecast for each event.
    outcomes
        1 or True where the event happened.

    Returns
    -------
    ForecastScores

    Examples
    --------
    >>> round(score_forecasts([0.9, 0.2, 0.6], [1, 0, 0]).brier_loss, 4)
    0.1367

    References
    ----------
    Dimitriadis, Gneiting and Jordan (2021), for the isotonic split.
    """
    forecasts, pooled, sums = Forecasts(probabilities, outcomes), [], np.zeros(3)
    for block in forecasts.blocks():
        pooled.append(block.isotonic())
        _, calibration, information = block.decomposition()
        failures = block.counts - block.successes
        logs = special.xlogy(block.successes, block.stated) + special.xlog1py(failures, -block.stated)
        sums += calibration * block.counts.sum(), information * block.counts.sum(), logs.sum()
    # Adjacent violators can be pooled in any order, so pooling within blocks first changes nothing.
    recalibrated = Groups.joined(pooled).isotonic()
    total = int(recalibrated.counts.sum())
    calibration, information, log_score = (sums / total).tolist()
    loss, recalibrated_loss = calibration + information, recalibrated.decomposition().information
    base_rate = float(recalibrated.successes.sum()) / total
    uncertainty = base_rate * (1 - base_rate)
    return ForecastScores(
        count=total,
        brier_loss=loss,
        brier_score=1 - loss,
        log_score=log_score,
        calibration=calibration,
        information=information,
        miscalibration=max(0.0, loss - recalibrated_loss),
        discrimination=max(0.0, uncertainty - recalibrated_loss),
        uncertainty=uncertainty,
        _forecasts=forecasts,
    )


def as_confidence(probability: float, happened: bool) -> tuple[float, bool]:
    """The confidence in whichever of true and false was thought likelier, and whether that was right."""
    # Rounding puts 1 - 0.36 in the same group as 0.64.
    return (probability, happened) if probability >= 0.5 else (round(1 - probability, 15), not happened)
