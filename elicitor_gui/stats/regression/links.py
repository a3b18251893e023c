"""From outcomes to the scale on which a model is linear, and back."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import exact_number
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import LogitNormal, LogNormal, Normal, Shifted
from elicitor_gui.stats.regression.model import RegressionModel
from elicitor_gui.translation import tr


class OutcomeLink(NamedTuple):
    forth: Callable[[Any], Any]
    back: Callable[[Any], Any]
    outcome: Callable[[float, float], Distribution]
    """From the mean and sd of x'b. So is `effect`, for the difference of two cases."""
    effect: Callable[[float, float], Distribution]
    effect_name: str


LINKS = {
    "identity": OutcomeLink(np.positive, np.positive, Normal, Normal, "difference"),
    "logit": OutcomeLink(special.logit, special.expit, LogitNormal, LogNormal, "odds ratio"),
    "log": OutcomeLink(np.log, np.exp, LogNormal, LogNormal, "ratio"),
}


def linked(model: RegressionModel, outcomes: ArrayLike) -> Any:
    with np.errstate(all="ignore"):
        values = LINKS[model.link].forth(np.asarray(outcomes, dtype=float) / model.whole)
    if np.isfinite(values).all():
        return values
    if model.link == "logit":
        reason = tr("Keep every value above 0 and below {whole}.", whole=exact_number(model.whole))
    else:
        reason = tr("Keep every value above 0.")
    raise Refusal("outside_link", reason)


def unlinked(model: RegressionModel, values: ArrayLike) -> Any:
    with np.errstate(over="ignore"):
        return model.whole * LINKS[model.link].back(values)


def outcome(model: RegressionModel, mean: float, sd: float) -> Distribution:
    found = LINKS[model.link].outcome(mean, sd)
    return found if model.whole == 1 else Shifted(found, 0, model.whole)
