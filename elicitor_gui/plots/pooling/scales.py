"""The scale on which a panel's answers are drawn together, and how values on it are written."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from elicitor_gui.phrasing import percent, stated_chance
from elicitor_gui.plots.answers.distributions import CHANCE_AXIS
from elicitor_gui.plots.scale import Scale
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families.lump import without_lump
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.values import computed_value, typed_value

_NARROWEST = 0.03
"""A typical answer that takes less of the scale than this is shown close up."""
_RARE = 0.01
_LONGEST_STATED = 15


def experts_scale(question: Question, shown: list[Distribution], close_up: bool | None) -> tuple[Scale, bool]:
    """The scale for a panel's answers, and whether it closes in on the typical one."""
    scale = Scale.showing(shown, question, [question.reference])
    lows, highs = zip(*((without_lump(one) or one).interval(0.9) for one in shown), strict=True)
    typical = median(lows), median(highs)
    low, high = scale.position(typical)
    if close_up is None:
        close_up = question.traits.one_value and bool(0 < high - low < _NARROWEST)
    if close_up:
        scale = scale.zoomed(typical, 0.6, scale.low, scale.high).fitted_to(shown)
    return replace(scale, labels="probability") if question.in_per_cent else scale, close_up


def chance_scale(chances: Sequence[float], log_odds: bool | None = None) -> Scale:
    """For an event. Unless told, it is in log-odds when some chance is within 1% of an end.

    It then closes in on the chances, and shows at least a factor of nine in odds.
    """
    inner = [p for p in chances if 0 < p < 1] or [0.5]
    if not (min(*inner, *(1 - p for p in inner)) < _RARE if log_odds is None else log_odds):
        return CHANCE_AXIS
    low, high = min(inner), max(inner)
    ends = low / (3 - 2 * low), 3 * high / (1 + 2 * high)  # A third of the odds, and three times them.
    return Scale.of_probability(10).zoomed(ends, 0.03)


def spelt(value: float, scale: Scale, question: Question, stated: bool = False) -> str:
    """A value with the digits that its scale calls for, or with all that were `stated`."""
    if question.in_per_cent or scale.labels == "probability":
        return stated_chance(value) if stated else percent(value)
    if stated and len(typed := typed_value(question, value)) <= _LONGEST_STATED:
        return typed
    if scale.spacing != "linear" or not scale.low <= value <= scale.high:
        return computed_value(question, value, unit="")
    span = scale.high - scale.low
    return computed_value(question, 0 if abs(value) < 1e-14 * span else value, span / 10, unit="")
