"""What the values of a treatment's effect can mean. Each compares treated with control."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, logit

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import listed


class EffectLink(NamedTuple):
    """To a line without ends, and back."""

    forward: Callable[[Any], Any]
    back: Callable[[Any], Any]


_PLAIN = EffectLink(np.asarray, np.asarray)
_LOG = EffectLink(lambda x: np.log(np.clip(x, 1e-300, 1e300)), lambda t: np.exp(np.clip(t, -600, 600)))


def _log_odds(whole: float) -> EffectLink:
    return EffectLink(
        lambda x: logit(np.clip(np.divide(x, whole), 1e-12, 1 - 1e-12)), lambda t: whole * expit(t)
    )


class EffectScale(NamedTuple):
    title: str
    outcome: str
    null: float | None
    """The value that means no effect. None where that is the control arm's rate."""
    link: EffectLink = _PLAIN
    treated: Callable[[Any, Any], Any] | None = None
    """The treated arm's rate, from the control's and the linked value."""
    whole: float = 0
    """If the values are rates or their differences, the one that means every patient."""


def _by_odds(control: Any, log_ratio: Any) -> Any:
    return expit(logit(control) + log_ratio)


def _by_risk(control: Any, log_ratio: Any) -> Any:
    return control * _LOG.back(log_ratio)


def _difference(title: str, whole: float) -> EffectScale:
    return EffectScale(title, "binary", 0, _PLAIN, lambda control, x: control + x / whole, whole)


def _rate(title: str, whole: float) -> EffectScale:
    return EffectScale(title, "binary", None, _log_odds(whole), lambda _, t: expit(t), whole)


SCALES = {
    "difference": EffectScale("a difference in means", "normal", 0),
    "odds_ratio": EffectScale("an odds ratio", "binary", 1, _LOG, _by_odds),
    "log_odds_ratio": EffectScale("a log odds ratio", "binary", 0, _PLAIN, _by_odds),
    "risk_ratio": EffectScale("a risk ratio", "binary", 1, _LOG, _by_risk),
    "log_risk_ratio": EffectScale("a log risk ratio", "binary", 0, _PLAIN, _by_risk),
    "risk_difference": _difference("a risk difference, as a proportion", 1),
    "risk_difference_percent": _difference("a risk difference, in % points", 100),
    "treated_rate": _rate("the treated rate, from 0 to 1", 1),
    "treated_rate_percent": _rate("the treated rate, in %", 100),
    "hazard_ratio": EffectScale("a hazard ratio", "survival", 1, _LOG),
    "log_hazard_ratio": EffectScale("a log hazard ratio", "survival", 0),
}
"""The first of each outcome is its usual one."""
SIGNS = {"higher": 1, "lower": -1}


def scale_for(outcome: str | None, name: str | None) -> EffectScale:
    """Either implies the other."""
    outcome = outcome or (SCALES[name].outcome if name in SCALES else "normal")
    suited = [key for key, one in SCALES.items() if one.outcome == outcome]
    if not suited:
        raise Refusal("bad_input", f"The outcome is normal, binary or survival, not “{outcome}”.")
    if name is not None and name not in suited:
        raise Refusal("bad_input", f"The scale of a {outcome} outcome is {listed(suited, 'or')}.")
    return SCALES[name or suited[0]]
