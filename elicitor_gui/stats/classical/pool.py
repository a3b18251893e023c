"""The decision maker on one question, as a distribution that can be drawn and exported."""

import math

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.classical.assessments import Assessments
from elicitor_gui.stats.classical.item import knots
from elicitor_gui.stats.classical.model import ClassicalScores
from elicitor_gui.stats.classical.weighting import Weighting
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families import Mixture, Piecewise


def pool_question(
    assessments: Assessments,
    weighting: Weighting,
    model: ClassicalScores | None,
    lower: float | None,
    upper: float | None,
) -> tuple[Mixture, Floats]:
    """The pool on a panel's only question, and each expert's share. Earned weights need the `model`.

    Where the overshoot passes a hard limit, the outer bins end at the limit instead. Unlike truncating
    the pool, that leaves every stated quantile where it was.
    """
    item, log = assessments.item(0, weighting.overshoot), bool(assessments.log[0])
    weights = model.earned(item.information) if model else weighting.fixed(len(item.answered))
    weights = weights * item.answered
    if not weights.any():
        raise Refusal("no_weight", "None of the experts who have weight answered this question.")
    shares = weights / weights.sum()

    least, most = -math.inf if lower is None else lower, math.inf if upper is None else upper
    if log:
        least, most = max(least, np.finfo(float).tiny), min(most, 1e308)
    low, high = np.log([least, most]) if log else (least, most)
    stated = assessments.quantiles[0, shares > 0].clip(low, high)
    points = knots(stated, max(item.low, low), min(item.high, high))
    values = (np.exp(points) if log else points).clip(least, most)
    return Mixture([Piecewise(row, item.heights, log) for row in values], shares[shares > 0]), shares
