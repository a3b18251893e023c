"""Calibration curves: how often events happened against the probability stated, and what chance allows."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.scoring.grouped import Groups

BAND = 0.9
"""How often a perfectly calibrated forecaster's curve lies within the band, at each point."""

_MOST_POINTS = 400


@dataclass(frozen=True, eq=False)
class CalibrationCurve:
    stated: Floats
    observed: Floats
    counts: Floats
    low: Floats
    high: Floats
    isotonic: bool
    """False when `observed` holds plain frequencies; True when it is their best increasing fit."""


def calibration_curve(groups: Groups) -> CalibrationCurve:
    """Plain frequencies if a few probabilities were each stated several times; else the isotonic curve."""
    stated, counts = groups.stated, groups.counts
    tails = ((1 - BAND) / 2, (1 + BAND) / 2)
    if len(stated) <= min(21, counts.sum() / 3):
        low, high = (
            np.array([_binomial_quantile(tail, n, p) / n for n, p in zip(counts, stated, strict=True)])
            for tail in tails
        )
        return CalibrationCurve(stated, groups.observed, counts.astype(float), low, high, isotonic=False)

    fitted = _recalibrated(groups)
    if len(stated) > _MOST_POINTS:
        # Neighbours are merged for drawing only: the scores use every forecast.
        starts = np.linspace(0, len(stated), _MOST_POINTS, endpoint=False).astype(int)
        merged = np.add.reduceat(counts, starts)
        stated, fitted = (np.add.reduceat(column * counts, starts) / merged for column in (stated, fitted))
        counts = merged
    simulated = np.random.default_rng(0).binomial(counts, stated, (300, len(stated)))
    low, high = np.quantile([_recalibrated(Groups(stated, counts, row)) for row in simulated], tails, axis=0)
    return CalibrationCurve(stated, fitted, counts.astype(float), low, high, isotonic=True)


def _recalibrated(groups: Groups) -> Floats:
    """The increasing frequencies that fit best, for groups in increasing order."""
    from scipy import optimize

    return optimize.isotonic_regression(groups.observed, weights=groups.counts).x


def _binomial_quantile(level: float, n: int, p: float) -> int:
    return bisect_left(range(n), level, key=lambda k: float(special.bdtr(k, n, p)))
