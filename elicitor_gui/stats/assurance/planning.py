"""From a caller's numbers and priors to a planned trial, and its assurance."""

import math
from dataclasses import replace
from numbers import Real
from typing import Literal

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.assurance.nodes import is_known
from elicitor_gui.stats.assurance.outcomes import (
    Events,
    EventsFromPatients,
    KnownSd,
    Power,
    Rates,
    TrialAnalysis,
    UncertainSd,
)
from elicitor_gui.stats.assurance.scales import SIGNS, scale_for
from elicitor_gui.stats.assurance.trial import Assurance, PlannedTrial
from elicitor_gui.stats.conversion import DistributionLike, as_distribution
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Discrete, shifted
from elicitor_gui.stats.improper import ImproperPrior

_TESTS: dict[str, tuple[type[Power] | None, type[Power], type[Power]]] = {
    "normal": (None, KnownSd, UncertainSd),
    "binary": (None, Rates, Rates),
    "survival": (Events, EventsFromPatients, EventsFromPatients),
}
"""When the second input is not given, when it is known, and when it is uncertain."""
_OPTIONS = {
    "normal": {"sd", "precision"},
    "binary": {"control"},
    "survival": {"control_median", "accrual", "follow_up", "events"},
}


def power_for(outcome: str, other: Distribution | None) -> type[Power]:
    tests = _TESTS[outcome]
    if (test := tests[0 if other is None else 1 if is_known(other) else 2]) is None:
        raise Refusal("unfinished", f"Give the {tests[1].other}.")
    return test


def known(value: float) -> Distribution:
    return Discrete([value], [1])


def _number(value: object, name: str) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise Refusal("bad_input", f"`{name}` must be a finite number.")
    return float(value)


def _prior(value: DistributionLike | float, name: str) -> Distribution:
    if isinstance(value, ImproperPrior):
        raise Refusal("improper", f"`{name}` is an improper prior, over which power has no average.")
    return known(_number(value, name)) if isinstance(value, int | float | Real) else as_distribution(value)


def assurance(
    effect: DistributionLike | float,
    outcome: Literal["normal", "binary", "survival"] | None = None,
    n: int | tuple[int, int] | None = None,
    *,
    events: float | None = None,
    target: float | None = None,
    sd: DistributionLike | float | None = None,
    precision: DistributionLike | float | None = None,
    control: DistributionLike | float | None = None,
    control_median: DistributionLike | float | None = None,
    accrual: float | None = None,
    follow_up: float | None = None,
    scale: str | None = None,
    better: Literal["higher", "lower"] | None = None,
    no_effect: float = 0,
    margin: float = 0,
    alpha: float = 0.025,
    allocation: float = 1,
    concordance: float = 0.5,
) -> Assurance:
    """The chance that a two-arm trial succeeds in a one-sided test: its power, averaged over the priors.

    Parameters
    ----------
    effect
        Treated against control, on `scale`. Its own lump at no effect is used exactly. A number gives power.
    outcome
        ``"normal"``, unless `scale` implies another; ``"binary"``; or ``"survival"`` for a time to an event.
    n, events, target
        Give one: the patients on control, or a pair for control and treated; the events in both arms; or
        the assurance for which to find the least size.
    sd, precision
        For a normal outcome, give one: the common standard deviation, or 1/sd². A prior brings a t test.
    control
        For a binary outcome, the control arm's rate: from 0 to 1, or a prior with limits 0 and 100.
    control_median, accrual, follow_up
        For a survival outcome sized in patients, in one unit of time. Follow-up starts when accrual ends.
    scale
        Normal: ``"difference"``. Binary: ``"odds_ratio"``, ``"risk_ratio"``, ``"risk_difference"`` or
        ``"treated_rate"``. Survival: ``"hazard_ratio"``. The first is the default. A ratio can have ``log_``
        before it, and a risk difference or a rate ``_percent`` after it.
    better
        Which values of the effect favour the treatment. By default higher ones, but lower for survival.
    no_effect
        The chance of no effect at all. `effect` is then the prior given that there is one.
    margin
        The benefit that must be shown; negative for non-inferiority. For survival it is on the log scale:
        ``-log(1.3)`` rules out a hazard ratio of 1.3. A binary outcome has none.
    alpha
        The one-sided level of the test.
    allocation
        The number treated for each control, unless `n` is a pair.
    concordance
        The chance that `effect` and the other uncertain input fall on the same side of their medians.

    Returns
    -------
    Assurance
        With `value`, `ceiling`, `true_success`, `both_of_two`, `n`, `events`, `approximate`, `notes` and
        `curve(sizes)`.

    Examples
    --------
    >>> import elicitor_gui as el
    >>> found = el.assurance(el.Normal(4, 2), n=(150, 150), sd=10, no_effect=0.2)
    >>> round(found.value, 2), round(found.ceiling, 2)
    (0.62, 0.79)
    >>> el.assurance(el.Normal(4, 2), target=0.6, sd=10, no_effect=0.2).n
    (128, 128)

    References
    ----------
    O'Hagan, A., Stevens, J. W. and Campbell, M. J. (2005). Pharmaceutical Statistics 4(3), 187-201.
    """
    meaning = scale_for(outcome, scale)
    priors = {"sd": sd, "precision": precision, "control": control, "control_median": control_median}
    options = {**priors, "accrual": accrual, "follow_up": follow_up, "events": events}
    given = {name for name, value in options.items() if value is not None}
    if stray := sorted(given - _OPTIONS[meaning.outcome]):
        raise Refusal("bad_input", f"`{stray[0]}` is not for a {meaning.outcome} outcome.")
    if given >= {"sd", "precision"} or sum(one is not None for one in (n, events, target)) != 1:
        raise Refusal(
            "bad_input", "Give one of `n`, `events` and `target`, and only one of sd and precision."
        )
    if better not in (None, *SIGNS):
        raise Refusal("bad_input", "`better` is “higher” or “lower”.")
    other = next((_prior(value, name) for name, value in priors.items() if value is not None), None)
    if other is not None and control is not None and other.support() == (0, 100):
        other = shifted(other, 0, 0.01)
    test = power_for(meaning.outcome, other)
    if (n is not None or given - {"events"}) if test.in_events else events is not None:
        raise Refusal(
            "bad_input", "Give `events`; or else `n` with `control_median`, `accrual`, `follow_up`."
        )
    size, allocation = _size(n if events is None else events, _number(allocation, "allocation"))
    analysis = TrialAnalysis(
        meaning,
        SIGNS[better or ("lower" if meaning.outcome == "survival" else "higher")],
        _number(alpha, "alpha"),
        _number(margin, "margin"),
        _number(accrual or 0, "accrual"),
        _number(follow_up or 0, "follow_up"),
        precision is not None,
    )
    chances = _number(no_effect, "no_effect"), _number(concordance, "concordance")
    trial = PlannedTrial(analysis, test, _prior(effect, "effect"), other or known(1), allocation, *chances)
    found = trial.at(size if target is None else trial.least(_number(target, "target")))
    # A difference is oriented by its caller. A ratio is as often of a bad event as of a good one.
    doubts = trial.doubts() if better is None and meaning.outcome != "normal" else ()
    return replace(found, notes=(*found.notes, *doubts))


def _size(given: float | tuple[int, int] | None, allocation: float) -> tuple[float, float]:
    """With the allocation."""
    if given is None or not hasattr(given, "__len__"):
        return _number(given or 0, "n"), allocation
    arms = [_number(one, "n") for one in given]  # type: ignore[union-attr]
    if len(arms) != 2 or any(one < 2 or one % 1 for one in arms):
        raise Refusal("bad_input", "Give two arms, each with a whole number of patients, and at least two.")
    return arms[0], arms[1] / arms[0]
