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
    """The probability at `position`, from 0 to 1, along a log-odds scale that ends at `max_odds` to one."""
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
    """Bounds on a probability, from which was likelier each time: the event, or a wheel with that share."""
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
