"""The pieces into which quantiles cut the support, and the means and variances that they leave possible."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import exact_number, percent, rounded_number
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.maxent.knowledge import Knowledge


@dataclass(frozen=True)
class Pieces:
    """Each piece's least and greatest possible value, and its probability, which is above zero."""

    starts: Floats
    ends: Floats
    weights: Floats
    known: Knowledge

    @classmethod
    def of(cls, known: Knowledge) -> Self:
        lower, upper = known.limits
        cuts, levels = np.array([(-np.inf, 0), *sorted(known.quantiles), (np.inf, 1)]).T
        weights = np.diff(levels)
        if (weights < 0).any():
            first, second = (exact_number(cut) for cut in cuts[weights.argmin() :][:2])
            raise infeasible(
                f"the probability falls from {first} to {second}. Make the quantiles rise together."
            )
        starts, ends = np.maximum(cuts[:-1], lower), np.minimum(cuts[1:], upper)
        if known.support:
            values = np.array([-np.inf, *sorted(known.support), np.inf])
            starts = values[
                np.maximum(np.searchsorted(values[:-1], cuts[:-1], "right"), values.searchsorted(lower))
            ]
            ends = values[np.searchsorted(values[:-1], ends, "right") - 1]
        elif known.whole_numbers:
            starts, ends = np.maximum(np.floor(cuts[:-1]) + 1, np.ceil(lower)), np.floor(ends)
        empty = (starts > ends if known.discrete else starts >= ends) & (weights > 0)
        if empty.any():
            index = empty.argmax()
            low, high = (exact_number(cut).replace("inf", "∞") for cut in cuts[index : index + 2])
            raise infeasible(
                f"{percent(weights[index])} must lie above {low} and up to {high}, "
                "where no value is possible. Move the quantile, or widen the range."
            )
        return cls(starts[weights > 0], ends[weights > 0], weights[weights > 0], known)

    @property
    def limits(self) -> tuple[float, float]:
        return float(self.starts[0]), float(self.ends[-1])

    @property
    def mean_range(self) -> tuple[float, float]:
        return float(self.weights @ self.starts), float(self.weights @ self.ends)

    def variance_range(self, mean: float) -> tuple[float, float]:
        """Least when every piece crowds towards one point, and greatest when each uses its two ends."""
        starts, ends = self.starts - mean, self.ends - mean
        # Far enough out for one piece alone to balance all the others.
        finite = np.abs(np.concatenate([starts, ends]))
        far = 2 * finite[finite < np.inf].max(initial=1e-300) / self.weights.min()
        knots = np.unique(np.clip([starts, ends], -far, far))
        point = np.interp(0, np.clip(knots[:, None], starts, ends) @ self.weights, knots)
        crowded = np.clip(point, starts, ends)
        below, above = self._neighbours(crowded + mean)
        least = self.weights @ (crowded**2 + (crowded + mean - below) * (above - crowded - mean))
        if math.isinf(starts[0]) or math.isinf(ends[-1]):
            return float(least), math.inf if self.mean_range[0] < mean < self.mean_range[1] else float(least)
        room = self.weights * (ends - starts)
        used_above = np.cumsum(room[::-1])[::-1] - room
        means = starts + np.clip(-(self.weights @ starts) - used_above, 0, room) / self.weights
        return float(least), float(self.weights @ (means**2 + (means - starts) * (ends - means)))

    def _neighbours(self, x: Floats) -> tuple[Floats, Floats]:
        """The possible values nearest to `x` on each side."""
        if self.known.support:
            values = np.sort(self.known.support)
            above = np.minimum(values.searchsorted(x), values.size - 1)
            return values[np.maximum(above - 1, 0)], values[above]
        return (np.floor(x), np.ceil(x)) if self.known.whole_numbers else (x, x)

    def check_moments(self) -> bool:
        """Refuse a mean or variance that nothing has. True if only a distribution with gaps has them."""
        mean, sd = self.known.mean, self.known.sd
        if mean is None:
            return False
        low, high = self.mean_range
        on_edge = self._place(mean, low, high, "mean", (low, high), mean_min=low, mean_max=high)
        if sd is None:
            return on_edge
        low, high = self.variance_range(mean)
        shown = math.sqrt(max(low, 0)), math.sqrt(max(high, 0))
        return self._place(sd * sd, low, high, "sd", shown, variance_min=low, variance_max=high) or on_edge

    def _place(
        self, value: float, low: float, high: float, name: str, shown: tuple[float, float], **bounds: float
    ) -> bool:
        on_edge = any(math.isclose(value, end, rel_tol=1e-12) for end in (low, high))
        if self.known.discrete if on_edge else low < value < high:
            return on_edge
        first, last = (rounded_number(end, 4, shown[1] - shown[0]) for end in shown)
        within = (
            f"above {first}" if math.isinf(high) else f"{'strictly ' * on_edge}between {first} and {last}"
        )
        within = f"below {last}" if math.isinf(low) else within
        others = "move the quantiles" if self.known.quantiles else "widen the range"
        raise infeasible(f"the {name} must be {within}. Change it, or {others}.", **bounds)


def infeasible(reason: str, **bounds: float) -> Refusal:
    return Refusal("infeasible", f"No distribution fits: {reason}", **bounds)


def no_maximum(reason: str, **bounds: float) -> Refusal:
    return Refusal("no_maximum", f"No maximum exists: {reason}", **bounds)
