"""The four kinds of support. Each maps its range onto the real line, where fitting is done."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Exp, Expit, Mirrored, Shifted, between, shifted
from elicitor_gui.stats.families.curves import QuantileCurve
from elicitor_gui.stats.fitting.points import Points

Frame = tuple[list[float], float, float]
"""Standard values, an origin and a unit: each link is `origin + unit * standard`."""


@dataclass(frozen=True)
class Support:
    needs_lower: bool
    needs_upper: bool
    link: Callable[[float, float, float], float]
    """From a value and the limits to the real line."""
    frame: Callable[[list[float], Points], Frame]
    """The links of some values in a form that is free of units."""
    place: Callable[[Distribution, float, float], Distribution]
    """Moves a family from its standard support onto the limits."""
    unlink: Callable[[QuantileCurve, float, float], Distribution]
    """The distribution of the value, given that of its link."""
    direction: int = 1
    """-1 where the family describes the distance below the upper limit."""

    def missing_limits(self, points: Points) -> tuple[bool, bool]:
        """Whether it needs a lower limit that the points lack, and whether an upper one."""
        return self.needs_lower and points.lower == -math.inf, self.needs_upper and points.upper == math.inf

    def turned(self, probabilities: Sequence[float]) -> list[float]:
        """Probabilities below rising values as those below rising links, or the other way round."""
        return list(probabilities) if self.direction > 0 else [1 - p for p in reversed(probabilities)]

    def cuts(self, points: Points) -> tuple[float | None, float | None]:
        """The limits at which a family of this support must be truncated."""
        return (
            None if self.needs_lower or points.lower == -math.inf else points.lower,
            None if self.needs_upper or points.upper == math.inf else points.upper,
        )


def _log(distance: float) -> float:
    return math.log(distance) if distance > 0 else -math.inf


def _log_odds(x: float, lower: float, upper: float) -> float:
    return _log((x - lower) / (upper - x)) if x < upper else math.inf


def _linear_frame(values: list[float], points: Points) -> Frame:
    origin, unit = points.middle, points.values[-1] - points.values[0]
    return [(x - origin) / unit for x in values], origin, unit


def _log_frame(values: list[float], middle: float, limit: float) -> Frame:
    """Logs of the distance from the limit. Near the middle, `log1p` keeps what a far limit would swamp."""
    reach = middle - limit
    line = [
        math.log1p(step) if abs(step := (x - middle) / reach) < 0.5 else _log((x - limit) / reach)
        for x in values
    ]
    return line, math.log(abs(reach)), 1.0


REAL_LINE = Support(
    False,
    False,
    link=lambda x, *_: x,
    frame=_linear_frame,
    place=lambda base, *_: base,
    unlink=lambda curve, *_: curve,
)
ABOVE = Support(
    True,
    False,
    link=lambda x, lower, _: _log(x - lower),
    frame=lambda values, points: _log_frame(values, points.middle, points.lower),
    place=lambda base, lower, _: shifted(base, lower),
    unlink=lambda curve, lower, _: shifted(Exp(curve), lower),
)
BELOW = Support(
    False,
    True,
    link=lambda x, _, upper: _log(upper - x),
    frame=lambda values, points: _log_frame(values, points.middle, points.upper),
    place=lambda base, _, upper: Mirrored(base, upper),
    unlink=lambda curve, _, upper: Shifted(Exp(curve), upper, -1),
    direction=-1,
)
BETWEEN = Support(
    True,
    True,
    link=_log_odds,
    frame=lambda values, points: ([_log_odds(x, points.lower, points.upper) for x in values], 0.0, 1.0),
    place=between,
    unlink=lambda curve, lower, upper: between(Expit(curve), lower, upper),
)


def natural_support(points: Points) -> Support:
    """The support that equals the points' limits."""
    return next(
        support for support in (BETWEEN, ABOVE, BELOW, REAL_LINE) if not any(support.missing_limits(points))
    )


def linked(support: Support, points: Points, values: tuple[float, ...]) -> tuple[list[float], list[float]]:
    """`values` on the real line, rising, with the probability below each."""
    line = [support.link(x, points.lower, points.upper) for x in values]
    return line[:: support.direction], support.turned(points.probabilities)
