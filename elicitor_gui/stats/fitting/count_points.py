"""Judgements about a count: quantiles, chips or stated chances, each with what a fit to it minimises."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.elicitation.roulette import roulette_points
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.stats.families.lump import checked_lump
from elicitor_gui.stats.families.rounded import Histogram, Rounded
from elicitor_gui.stats.fitting.flexible import fit_exact
from elicitor_gui.stats.fitting.points import Points, checked_points
from elicitor_gui.translation import tr

LARGEST_COUNT = 1e12
_CHIP_TOLERANCE = 0.05


class Criterion(NamedTuple):
    """The residuals are `weights @ F(counts) - aims`, each held between `least` and `most`."""

    counts: Floats
    weights: Floats
    aims: Floats
    least: Floats | float = -math.inf
    most: Floats | float = math.inf


@dataclass(frozen=True)
class CountChances(Points):
    """P(X <= value) = probability. With a lump the points suppose at least one, and `lower` is 1."""

    at_zero: float | None = None
    fallback: ClassVar[str] = "rounded"
    """The family that always agrees with the judgements."""
    in_steps: ClassVar[bool] = False
    """Whether a level need only fall within a step, so that a family can be expected to reproduce it."""

    @classmethod
    def checked(
        cls,
        values: ArrayLike,
        levels: ArrayLike,
        lower: float | None,
        upper: float | None,
        zero: float | None,
    ) -> Self:
        xs, ps = number_list(values, "values"), number_list(levels, "probabilities")
        low, high = _limits(lower, upper, zero)
        for x in xs.tolist():
            _check_count(x, low, high, zero)
        if not len(xs):
            raise Refusal("too_few_points", tr("Give at least one count."))
        if ((ps < 0) | (ps > 1)).any():
            stray = exact_number(ps[(ps < 0) | (ps > 1)][0])
            raise Refusal(
                "bad_input", tr("A probability must lie between 0 and 1, not {value}.", value=stray)
            )
        try:
            checked_points(xs, ps.clip(1e-300, 1 - 1e-16), low - 1, high, False)
        except Refusal as falling:
            raise Refusal("bad_input", falling.reason) from None
        ps, xs = np.array(sorted(set(zip(ps.tolist(), xs.tolist(), strict=True)))).T
        points = cls(tuple(xs.tolist()), tuple(ps.tolist()), low, high, False, at_zero=zero)
        points.check()
        return points

    def check(self) -> None:
        if len(set(self.values)) < len(self.values):
            raise Refusal("bad_input", tr("The same count has been given two different chances."))
        if self.values[-1] == self.upper and self.probabilities[-1] < 1:
            raise Refusal(
                "bad_input",
                tr("The count is certain to be {limit} or fewer.", limit=exact_number(self.upper)),
            )

    @cached_property
    def informative(self) -> int:
        return sum(x < self.upper for x in self.values) if self._uncertain else 0

    @property
    def _uncertain(self) -> bool:
        return any(0 < p < 1 for p in self.probabilities)

    @cached_property
    def criterion(self) -> Criterion:
        return Criterion(np.array(self.values), np.eye(len(self.values)), np.array(self.probabilities))

    @property
    def tolerances(self) -> Floats:
        """How far each fitted probability may be from the stated one, and still be close."""
        levels = np.array(self.probabilities)
        return self.tolerance * np.sqrt(levels * (1 - levels))

    @property
    def places(self) -> tuple[float, ...]:
        """Where a continuous curve would have these probabilities below it."""
        return tuple(x + 0.5 for x in self.values)

    def fitted(self, chances: Floats) -> Floats:
        """What to set beside each stated probability, from F at the criterion's counts."""
        return chances

    def reproduced_by(self, distribution: Distribution) -> bool:
        return bool(np.allclose(distribution.cdf(self.values), self.probabilities, rtol=0, atol=1e-9))

    def followed(self) -> Distribution:
        """The `fallback` family's fit."""
        rows = list(zip(self.places, self.probabilities, strict=True))
        low = max([self.lower - 0.5, *(x for x, p in rows if p == 0)])
        high = min([self.upper + 0.5, *(x for x, p in rows if p == 1)])
        inner = [(x, p) for x, p in rows if 0 < p < 1]
        curve = Points(tuple(x for x, _ in inner), tuple(p for _, p in inner), low, high, False)
        return Rounded(fit_exact(curve)[0])


class CountQuantiles(CountChances):
    """An answer y at level p means F(y - 1) < p <= F(y)."""

    in_steps = True

    def check(self) -> None:
        if not all(0 < p < 1 for p in self.probabilities):
            raise Refusal("bad_input", "A quantile's level must lie strictly between 0 and 1.")
        if len(set(self.probabilities)) < len(self.probabilities):
            raise Refusal("bad_input", "The same level has been given two different counts.")
        if not self.informative:
            raise Refusal(
                "all_on_limits",
                tr(
                    "Every answer is on a limit. Give the chance of exactly {value} instead.",
                    value=exact_number(self.values[len(self.values) // 2]),
                ),
            )

    @cached_property
    def informative(self) -> int:
        return len({x for x in self.values if self.lower < x < self.upper})

    @cached_property
    def criterion(self) -> Criterion:
        """Two terms hold each level inside its step, and a faint third centres it."""
        y, p = np.array(self.values), np.array(self.probabilities)
        top, bottom = y == self.upper, y == self.lower
        scales = (np.array([~bottom, ~top, 0.03 * ~(top | bottom)]) / np.sqrt(p * (1 - p))).reshape(-1, 1)
        each = np.eye(len(y))
        steps = np.concatenate([np.concatenate([(1 - u) * each, u * each], axis=1) for u in (0.1, 0.9, 0.5)])
        least, most = np.array([[0, -np.inf, -np.inf], [np.inf, 0, np.inf]]).repeat(len(y), axis=1)
        aims = scales.ravel() * np.concatenate([p, p, p])
        return Criterion(np.concatenate([y - 1, y]), scales * steps, aims, least, most)

    @property
    def places(self) -> tuple[float, ...]:
        ties = Counter(self.values).items()
        return tuple(y - 0.5 + (j + 0.5) / count for y, count in ties for j in range(count))

    def fitted(self, chances: Floats) -> Floats:
        """The level in each answer's step that is nearest to the stated one."""
        before, after = chances.reshape(2, -1)
        return np.minimum(np.maximum(self.probabilities, before), after)

    def reproduced_by(self, distribution: Distribution) -> bool:
        before, after = distribution.cdf(self.criterion.counts).reshape(2, -1)
        return bool(((before < self.probabilities) & (self.probabilities <= after)).all())


@dataclass(frozen=True)
class CountChips(CountChances):
    """The share of the chips at or below the top of each bin, from one below the first chip to the last."""

    edges: tuple[float, ...] = ()
    running: tuple[float, ...] = ()
    """The share of the chips below each of `edges`."""
    fallback = "histogram"

    @classmethod
    def from_bins(
        cls,
        edges: Sequence[float],
        chips: Sequence[float],
        lower: float | None,
        upper: float | None,
        zero: float | None,
    ) -> Self:
        low, high = _limits(lower, upper, zero)
        ends, running = roulette_points(edges, chips)
        if any(end % 1 != 0.5 for end in ends):
            raise InputError("The edges of bins of counts must lie midway between whole numbers.")
        for count in ends[0] + 0.5, ends[-1] - 0.5:
            _check_count(count, low, high, zero)
        first = int(ends[0] < low)
        tops = tuple(end - 0.5 for end in ends[first:])
        return cls(tops, running[first:], low, high, False, at_zero=zero, edges=ends, running=running)

    @property
    def tolerances(self) -> Floats:
        return np.full(len(self.values), _CHIP_TOLERANCE)

    def followed(self) -> Distribution:
        return Histogram(self.edges, np.diff(self.running))


def _limits(lower: float | None, upper: float | None, zero: float | None) -> tuple[float, float]:
    (low,) = number_list([0 if lower is None else lower], "limits").tolist()
    high = math.inf if upper is None or upper == math.inf else number_list([upper], "limits").item()
    for limit in [low] if high == math.inf else [low, high]:
        _check_count(limit, -math.inf, math.inf, None)
    if not low < high:
        raise Refusal(
            "limits",
            tr(
                "The lower limit, {lower}, must be below the upper limit, {upper}.",
                lower=exact_number(low),
                upper=exact_number(high),
            ),
        )
    if zero is None:
        return low, high
    checked_lump(zero)
    if low != 0:
        raise Refusal("bad_input", f"A chance of none needs a lower limit of 0, not {exact_number(low)}.")
    return 1.0, high


def _check_count(x: float, lower: float, upper: float, zero: float | None) -> None:
    value = exact_number(x)
    if abs(x) > LARGEST_COUNT:
        reason = tr("{value} is too large to be treated as a count.", value=value)
    elif x % 1:
        reason = tr("{value} is not a whole number.", value=value)
    elif x == 0 and zero is not None:
        reason = tr("Suppose that there is at least one, so the count cannot be 0.")
    elif x < lower:
        reason = tr("{value} is below the lower limit, {limit}.", value=value, limit=exact_number(lower))
    elif x > upper:
        reason = tr("{value} is above the upper limit, {limit}.", value=value, limit=exact_number(upper))
    else:
        return
    raise Refusal("bad_input", reason)
