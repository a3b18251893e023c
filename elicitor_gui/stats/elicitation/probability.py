"""One probability: where it sits on a log-odds scale, and finding it by choices against a wheel."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.translation import tr

Choice = Literal["event", "wheel", "same"]

NARROW_ENOUGH = 0.02
"""Nobody can tell sectors apart more finely, so the search stops at a bracket this wide."""
EXTREME = 0.03
"""Nearer than this to 0 or 1, a wheel or a linear scale cannot show the differences that matter."""


def probability_at(position: float, max_odds: float = 1e6) -> float:
    """The probability at a place on a log-odds scale.

    Parameters
    ----------
    position
        From 0 at one end to 1 at the other.
    max_odds
        The scale ends at these odds to one.

    Returns
    -------
    float

    Examples
    --------
    >>> round(probability_at(0.75, max_odds=100), 3)
    0.909

    References
    ----------
    The manual: For the facilitator (facilitator.md).
    """
    if not 0 <= position <= 1:
        raise Refusal("off_scale", "The position must lie between the ends of the scale, 0 and 1.")
    odds = float(max_odds ** (2 * position - 1))
    return odds / (1 + odds)


def midpoint(low: float, high: float, log_odds: bool = False) -> float:
    """The middle of a range of probabilities, on the scale that it was given on."""
    if not log_odds or low == 0 or high == 1:
        return float(f"{(low + high) / 2:.15g}")
    odds = math.sqrt(low / (1 - low)) * math.sqrt(high / (1 - high))
    return min(max(odds / (1 + odds), low), high)


def indifference_bracket(choices: Iterable[tuple[float, Choice]]) -> tuple[float, float]:
    """Bounds on an event's probability, from comparisons with a wheel of chance.

    Parameters
    ----------
    choices
        Each is the wheel's winning share, and which was likelier: ``"event"``, ``"wheel"`` or ``"same"``.

    Returns
    -------
    tuple[float, float]
        The least and the greatest probability that agree with them.

    Examples
    --------
    >>> indifference_bracket([(0.5, "wheel"), (0.25, "event")])
    (0.25, 0.5)

    References
    ----------
    The manual: For the facilitator (facilitator.md).
    """
    low, high = 0.0, 1.0
    for share, choice in choices:
        low = low if choice == "wheel" else max(low, share)
        high = high if choice == "event" else min(high, share)
    if low > high:
        raise Refusal(
            "inconsistent_choices",
            tr(
                "These choices put the chance above {low} and below {high}. Go back a step.",
                low=percent(low),
                high=percent(high),
            ),
        )
    return low, high


def next_share(choices: Sequence[tuple[float, Choice]]) -> float | None:
    """The wheel to offer next, to a whole per cent, or None when the search is over."""
    low, high = indifference_bracket(choices)
    return None if high - low <= NARROW_ENOUGH + 1e-9 else round((low + high) / 2, 2)
