"""The IDEA protocol's four-point question: lowest, highest, best guess and confidence."""

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import exact_number
from elicitor_gui.translation import tr

COMMON_CONFIDENCE = 0.8
"""The level at which different experts' intervals are compared."""
TOLERANCE = 0.02
"""A fifth of the usual: a curve that is close at all three points can be six points out on the confidence."""


def four_point_points(
    lowest: float, highest: float, best: float, confidence: float
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The quantiles that follow from an interval, a best guess and a confidence.

    Parameters
    ----------
    lowest, highest
        The ends of the interval. The two tails are taken as equally likely.
    best
        Taken as the median.
    confidence
        The probability in the interval.

    Returns
    -------
    tuple[tuple[float, ...], tuple[float, ...]]
        Values and probabilities, for `fit`.

    Examples
    --------
    >>> four_point_points(lowest=40, highest=60, best=50, confidence=0.5)
    ((40, 50, 60), (0.25, 0.5, 0.75))

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """
    require_around(lowest, best, highest)
    if not 0 < confidence <= 1:
        raise Refusal("probability_out_of_range", tr("The confidence must be above 0% and at most 100%."))
    # Rounding makes 80% give exactly the levels 0.1 and 0.9 that other answers use.
    return (lowest, best, highest), (round((1 - confidence) / 2, 15), 0.5, round((1 + confidence) / 2, 15))


def require_around(low: float, centre: float, high: float) -> None:
    """Refuse unless the ends are in order, with the estimate from one to the other."""
    if not low < high:
        reason = tr("Move the highest value above {lowest}.", lowest=exact_number(low))
        raise Refusal("not_increasing", reason, highest_min=low)
    if not low <= centre <= high:
        reason = tr(
            "Move the best guess to between {lowest} and {highest}, or widen that range.",
            lowest=exact_number(low),
            highest=exact_number(high),
        )
        raise Refusal("not_increasing", reason, best_min=low, best_max=high)
