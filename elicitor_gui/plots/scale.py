"""One scale for curves, markers and ticks, so that they always agree."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from elicitor_gui.phrasing import brief_number, exact_number, percent, rounded_number
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.study.records.question import Question
from elicitor_gui.translation import tr, translatable

Spacing = Literal["linear", "log", "log_odds"]
Labels = Literal["number", "probability", "odds"]
Tick = tuple[float, str]

_PIXELS_PER_TICK = 85


class _Warp(NamedTuple):
    forward: Callable[[Any], Any]
    inverse: Callable[[Any], Any]
    slope: Callable[[Any], Any]
    """How fast the value changes along the warped line, at a value."""


_WARPS: dict[Spacing, _Warp] = {
    "linear": _Warp(lambda x: x, lambda t: t, lambda x: 1.0),
    "log": _Warp(lambda x: np.log(np.maximum(x, 1e-300)), np.exp, lambda x: x),
    "log_odds": _Warp(lambda p: logit(np.clip(p, 1e-300, 1 - 1e-16)), expit, lambda p: p * (1 - p)),
}


@dataclass(frozen=True)
class Scale:
    """Maps values to positions: `low` is at 0 and `high` at 1. Figures draw in positions."""

    low: float = 0.0
    high: float = 1.0
    spacing: Spacing = "linear"
    labels: Labels = "number"

    @classmethod
    def around(
        cls,
        values: Iterable[float | None],
        log: bool = False,
        lower: float | None = None,
        upper: float | None = None,
        margin: float = 0.08,
    ) -> "Scale":
        """The scale that shows these values with a margin, stopping at any hard limit."""
        known = [x for x in values if x is not None and abs(x) < 1e300]
        spacing: Spacing = "log" if log and any(x > 0 for x in known) else "linear"
        known = [x for x in known if x > 0] if spacing == "log" else known
        known = known or [x for x in (lower, upper) if x is not None] or [0.0, 1.0]
        warp = _WARPS[spacing]
        start, end = float(warp.forward(min(known))), float(warp.forward(max(known)))
        flat = end - start <= 1e-13 * max(abs(start), abs(end))
        pad = (1.0 if spacing == "log" else abs(start) / 10 or 1.0) if flat else margin * (end - start)
        reach = 700 if spacing == "log" else math.inf  # Further out, exp gives 0 or infinity.
        low, high = float(warp.inverse(max(start - pad, -reach))), float(warp.inverse(min(end + pad, reach)))
        low = low if lower is None or lower > min(known) else max(low, lower)
        high = high if upper is None or upper < max(known) else min(high, upper)
        return cls(low, high, spacing)

    @classmethod
    def showing(
        cls,
        distributions: Iterable[Distribution],
        question: Question | None = None,
        also: Iterable[float | None] = (),
    ) -> "Scale":
        """The scale that shows the body of every distribution, and the values in `also`."""
        log = question is not None and question.scale == "log"
        shown = list(also)
        lows, highs = [], []
        for distribution in distributions:
            ends = distribution.ppf([0.005, 0.05, 0.95, 0.995])
            warp = _WARPS["log" if log and ends[0] > 0 else "linear"]
            far_low, low, high, far_high = warp.forward(ends).tolist()
            # A heavy tail would squeeze the body into a sliver, so it gets at most this much room.
            room = 0.6 * (high - low)
            shown += warp.inverse(np.array([max(far_low, low - room), min(far_high, high + room)])).tolist()
            lows.append(distribution.support()[0])
            highs.append(distribution.support()[1])
        if question is None or not question.traits.one_value:
            points = bool(lows) and min(lows) == max(highs)
            lower, upper = (None, None) if points or not lows else (min(lows), max(highs))
            return cls.around(shown, log, lower, upper, margin=0.04)
        return cls.around(shown, log, question.lower, question.upper, margin=0.04)

    @classmethod
    def of_probability(cls, max_odds: float | None = None, labels: Labels = "probability") -> "Scale":
        """From 0 to 1; or, given `max_odds`, in log-odds out to that many to one."""
        if max_odds is None:
            return cls(0.0, 1.0, "linear", labels)
        return cls(1 / (1 + max_odds), max_odds / (1 + max_odds), "log_odds", labels)

    def position(self, value: ArrayLike) -> Any:
        start, length = self._extent
        return (_WARPS[self.spacing].forward(np.asarray(value, dtype=float)) - start) / length

    def value(self, position: ArrayLike) -> Any:
        start, length = self._extent
        return _WARPS[self.spacing].inverse(start + length * np.asarray(position, dtype=float))

    def stretch(self, value: ArrayLike) -> Any:
        """Value per unit of position. A density times this has equal areas for equal probabilities."""
        return self._extent[1] * _WARPS[self.spacing].slope(np.asarray(value, dtype=float))

    def grid(self, count: int = 300) -> Floats:
        """Values evenly spread along the scale."""
        return self.value(np.linspace(0, 1, count))

    def snapped(self, position: float, step: float) -> float:
        """A round value within about `step` of a position: a pointer cannot mean more digits than that."""
        value = float(self.value(min(max(position, 0), 1)))
        if self.spacing == "log_odds":
            rarer = min(value, 1 - value)
            rarer = float(f"{rarer:.2g}") if rarer >= 0.1 else 1 / float(f"{1 / rarer:.2g}")
            return rarer if value < 0.5 else round(1 - rarer, 15)
        unit = _round_step(float(self.stretch(value)) * step / 2)
        return min(max(float(f"{round(value / unit) * unit:.15g}"), self.low), self.high)

    def label(self, value: float) -> str:
        if self.labels == "number":
            return brief_number(value)
        rarer = min(value, 1 - value)
        if self.labels == "odds" and rarer > 0:
            odds = _short((1 - rarer) / rarer)
            if value == 0.5:
                return tr("evens")
            return tr("{odds}:1 against", odds=odds) if value < 0.5 else tr("{odds}:1 on", odds=odds)
        if self.spacing == "log_odds" and 0 < value < 0.01:
            return tr("{times} in {cases}", times=1, cases=_short(1 / value))
        return percent(value)

    def ticks(self, pixels: float) -> list[Tick]:
        """Round values and their labels, as many as fit in a length."""
        room = max(2.0, pixels / (_PIXELS_PER_TICK * (1.4 if self.labels == "odds" else 1)))
        values = self._odds_ticks(room) if self.spacing == "log_odds" else self._log_ticks(room)
        if len(values) < 3:
            step = _round_step((self.high - self.low) / room)
            first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
            values = [float(f"{index * step:.14g}") for index in range(first, last + 1)]
        return [(value, self.label(value)) for value in values]

    def _log_ticks(self, room: float) -> list[float]:
        if self.spacing != "log":
            return []
        first, last = math.log10(self.low), math.log10(self.high)
        per_decade = room / (last - first)
        leads = (1, 2, 5) if per_decade >= 3 else (1, 3) if per_decade >= 2 else (1,)
        stride = math.ceil(1 / per_decade)
        decades = range(math.floor(first / stride) * stride, math.ceil(last) + 1, stride)
        values = (float(f"{lead}e{decade}") for decade in decades for lead in leads)
        return [value for value in values if self.low * (1 - 1e-9) <= value <= self.high * (1 + 1e-9)]

    def _odds_ticks(self, room: float) -> list[float]:
        decades = round(self._extent[1] / math.log(10))
        stride = max(1, math.ceil(decades / room))
        rare = [1 / (10.0**power + (self.labels == "odds")) for power in range(stride, 16, stride)]
        values = [*reversed(rare), 0.5, *(1 - p for p in rare)]
        return [value for value in values if -1e-6 <= self.position(value) <= 1 + 1e-6]

    @cached_property
    def _extent(self) -> tuple[float, float]:
        forward = _WARPS[self.spacing].forward
        start = float(forward(self.low))
        return start, float(forward(self.high)) - start


class WholeScale(Scale):
    """For counts: markers and ticks keep to whole numbers."""

    def snapped(self, position: float, step: float) -> float:
        return min(max(round(super().snapped(position, step)), math.ceil(self.low)), math.floor(self.high))

    def ticks(self, pixels: float) -> list[Tick]:
        return [tick for tick in super().ticks(pixels) if tick[0] == round(tick[0])]


def _round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, ... times a power of ten that is at least `least`."""
    decade = 10.0 ** math.floor(math.log10(least))
    return next(decade * lead for lead in (1, 2, 5, 10) if decade * lead >= least * (1 - 1e-9))


def _short(count: float) -> str:
    count = float(f"{count:.3g}")
    for size, message in (
        (1e12, translatable("{number} trillion")),
        (1e9, translatable("{number} billion")),
        (1e6, translatable("{number} million")),
    ):
        if count >= size:
            return tr(message, number=exact_number(count / size))
    return rounded_number(count)
