"""One scale for curves, markers and ticks, so that they always agree."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from elicitor_gui.phrasing import (
    RARE,
    UNCOMMON,
    brief_number,
    exact_number,
    frequency,
    in_hundreds,
    percent,
    rounded_number,
    whole_number,
)
from elicitor_gui.stats.distribution import Distribution, Floats, finite_sorted
from elicitor_gui.stats.families.lump import without_lump
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.values import whole_of
from elicitor_gui.translation import tr, translatable

Spacing = Literal["linear", "log", "log_odds"]
Labels = Literal["number", "probability", "odds"]
Tick = tuple[float, str]

_PIXELS_PER_TICK, _FEWEST_TICKS = 85, 3
_SLICES, _MOST_BARS, _MOST_LUMPS = 200, 100, 60
RARE_RISKS = 1e-6, 0.5
"""What a log-odds scale shows, until there are values to size it by."""


class _Warp(NamedTuple):
    forward: Callable[[Any], Any]
    inverse: Callable[[Any], Any]
    slope: Callable[[Any], Any]
    """How fast the value changes along the warped line, at a value."""
    domain: tuple[float, float] = (-math.inf, math.inf)
    """The values strictly between these have a place on it."""
    reach: tuple[float, float] = (-math.inf, math.inf)
    """Further along the warped line, the inverse gives an end of the domain."""


def _log_odds(lower: float, upper: float) -> _Warp:
    span = upper - lower
    return _Warp(
        lambda x: logit(np.minimum(np.maximum((x - lower) / span, 1e-300), 1 - 1e-16)),
        lambda t: lower + span * expit(t),
        lambda x: (x - lower) * (upper - x) / span,
        (lower, upper),
        (-30 if lower else -600, 30),
    )


_WARPS: dict[Spacing, Callable[[float, float], _Warp]] = {
    "linear": lambda *_: _Warp(lambda x: x, lambda t: t, lambda x: 1.0),
    "log": lambda *_: _Warp(
        lambda x: np.log(np.maximum(x, 1e-300)), np.exp, lambda x: x, (0, math.inf), (-700, 700)
    ),
    "log_odds": _log_odds,
}


@dataclass(frozen=True)
class Scale:
    """Maps values to positions: `low` is at 0 and `high` at 1. Figures draw in positions."""

    low: float = 0.0
    high: float = 1.0
    spacing: Spacing = "linear"
    labels: Labels = "number"
    limits: tuple[float, float] = (0.0, 1.0)
    """What log-odds are taken between."""
    whole: float = 0.0
    """If the numbers are proportions, the one that means every case. Rare ones then read as frequencies."""
    lumps: tuple[float, ...] = ()
    """Values whose own chance is drawn as a spike."""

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
        return cls(spacing="log" if log else "linear").zoomed(values, margin, lower, upper)

    @classmethod
    def of(cls, question: Question, values: Iterable[float | None], margin: float = 0.08) -> "Scale":
        """The same, spaced and labelled as a question asks, and within its limits."""
        return cls._kind(question)._near_reference(
            question, [*values], margin, question.lower, question.upper
        )

    @classmethod
    def between_limits(cls, question: Question) -> "Scale | None":
        """Where an answer begins: all that a question allows, if that can be drawn."""
        lower, upper = question.lower, question.upper
        if lower is None or upper is None or (question.scale, lower) == ("log", 0):
            return None
        if question.scale == "log_odds":
            lower, upper = (lower + (upper - lower) * share for share in RARE_RISKS)
        return cls._kind(question)._spanning(lower, upper)

    def _spanning(self, low: float, high: float) -> "Scale":
        return replace(self, low=low, high=high)

    @classmethod
    def _kind(cls, question: Question | None) -> "Scale":
        if question is None:
            return cls()
        limits = (question.lower or 0.0, question.upper or 0.0) if question.scale == "log_odds" else (0, 1)
        kind = WholeScale if question.traits.values.whole else cls
        return kind(spacing=question.scale, limits=limits, whole=whole_of(question))

    def _near_reference(
        self, question: Question | None, values: list[float | None], margin: float, *limits: float | None
    ) -> "Scale":
        """Zoomed, and taking in the question's reference unless that would leave the values little room."""
        scale, reference = self.zoomed(values, margin, *limits), question.reference if question else None
        near = reference is not None and -1 < scale.position(reference) < 2
        return self.zoomed([*values, reference], margin, *limits) if near else scale

    def zoomed(
        self,
        values: Iterable[float | None],
        margin: float = 0.08,
        lower: float | None = None,
        upper: float | None = None,
    ) -> "Scale":
        """A scale of this kind around other values. It is linear if none of them has a place on this one."""
        given = [x for x in values if x is not None and abs(x) < 1e300]
        warp, linear = self._warp, self.spacing == "linear"
        known = [x for x in given if warp.domain[0] < x < warp.domain[1]]
        if not (known or linear):
            return replace(self, spacing="linear").zoomed(given, margin, lower, upper)
        known = known or [x for x in (lower, upper) if x is not None] or [0.0, 1.0]
        start, end = float(warp.forward(min(known))), float(warp.forward(max(known)))
        flat = end - start <= 1e-13 * max(abs(start), abs(end))
        pad = (abs(start) / 10 or 1.0 if linear else 1.0) if flat else margin * (end - start)
        ends = max(start - pad, warp.reach[0]), min(end + pad, warp.reach[1])
        low, high = (float(warp.inverse(one)) for one in ends)
        low = low if lower is None or lower > min(known) else max(low, lower)
        high = high if upper is None or upper < max(known) else min(high, upper)
        return self._spanning(low, high)

    def suited(self, distributions: Iterable[Distribution]) -> "Scale":
        """The same range, sliced to show these: in whole numbers if they are counts, and at their lumps."""
        given = list(distributions)
        if not any(one.has_atoms for one in given):
            return Scale(*self._range) if given and (self.lumps or self.has_bars) else self
        counts = self.spacing == "linear" and all(one.whole_numbers for one in given)
        if counts and (self.has_bars or any(np.ptp(one.support()) for one in given)):
            scale: Scale = WholeScale(*self._range)
            places = [] if scale.has_bars else [at for one in given for at in one.lumps()]
        else:
            scale = Scale(*self._range)
            places = finite_sorted(*(one.atoms()[0] for one in given)).tolist()
        return replace(scale, lumps=tuple(sorted(set(places))) if len(places) <= _MOST_LUMPS else ())

    @property
    def _range(self) -> tuple[Any, ...]:
        """Every field but the lumps. `astuple` would copy them all, at each step of a drag."""
        return tuple(getattr(self, one.name) for one in fields(self)[:-1])

    @property
    def has_bars(self) -> bool:
        """Whether each slice holds one whole number."""
        return False

    @cached_property
    def even_slices(self) -> Floats:
        return self.grid(_SLICES + 1)

    @cached_property
    def slices(self) -> Floats:
        """Where a distribution function is taken in order to draw it. Each lump has a slice of no width."""
        if not self.lumps:
            return self.even_slices
        return finite_sorted(self.even_slices, self.lumps, np.nextafter(self.lumps, -np.inf))

    @classmethod
    def showing(
        cls,
        distributions: Iterable[Distribution],
        question: Question | None = None,
        also: Iterable[float | None] = (),
    ) -> "Scale":
        """The scale that shows the body of every distribution, and the values in `also`."""
        kind, shown = cls._kind(question), list(also)
        lows, highs, distributions = [], [], list(distributions)
        for distribution in distributions:
            lumps = list(distribution.lumps())
            shown += lumps[:1] + lumps[-1:]
            ends = (without_lump(distribution) or distribution).ppf([0.005, 0.05, 0.95, 0.995])
            warp = (kind if ends[0] > kind._warp.domain[0] else cls())._warp
            far_low, low, high, far_high = warp.forward(ends).tolist()
            # A heavy tail would squeeze the body into a sliver, so it gets at most this much room.
            room = 0.6 * (high - low)
            shown += warp.inverse(np.array([max(far_low, low - room), min(far_high, high + room)])).tolist()
            lows.append(distribution.support()[0])
            highs.append(distribution.support()[1])
        if question is None or not question.traits.one_value:
            points = bool(lows) and min(lows) == max(highs)
            lower, upper = (None, None) if points or not lows else (min(lows), max(highs))
            return kind._near_reference(question, shown, 0.04, lower, upper).fitted_to(distributions)
        return cls.of(question, shown, 0.04).fitted_to(distributions)

    def fitted_to(self, distributions: Iterable[Distribution]) -> "Scale":
        """`suited`, and widened so that no bar is cut in half."""
        scale = self.suited(distributions)
        return scale._spanning(scale.low, scale.high)

    @classmethod
    def of_probability(cls, max_odds: float | None = None, labels: Labels = "probability") -> "Scale":
        """From 0 to 1; or, given `max_odds`, in log-odds out to that many to one."""
        if max_odds is None:
            return cls(0.0, 1.0, "linear", labels)
        return cls(1 / (1 + max_odds), max_odds / (1 + max_odds), "log_odds", labels)

    def position(self, value: ArrayLike) -> Any:
        start, length = self._extent
        return (self._warp.forward(np.asarray(value, dtype=float)) - start) / length

    def value(self, position: ArrayLike) -> Any:
        start, length = self._extent
        return self._warp.inverse(start + length * np.asarray(position, dtype=float))

    def stretch(self, value: ArrayLike) -> Any:
        """Value per unit of position. A density times this has equal areas for equal probabilities."""
        return self._extent[1] * self._warp.slope(np.asarray(value, dtype=float))

    def grid(self, count: int = 300) -> Floats:
        """Values evenly spread along the scale."""
        return self.value(np.linspace(0, 1, count))

    def snapped(self, position: float, step: float) -> float:
        """A round value within about `step` of a position: a pointer cannot mean more digits than that."""
        value = float(self.value(min(max(position, 0), 1)))
        if whole := self._odds_of:
            digits = max(2, math.ceil(-math.log10(self._extent[1] * step)))
            if value < whole * UNCOMMON:
                return whole * (1 / float(f"{whole / value:.{digits}g}"))
            rarer = float(f"{min(value / whole, 1 - value / whole):.{digits}g}")
            return round(whole * (rarer if value < whole / 2 else 1 - rarer), 13)
        unit = _round_step(float(self.stretch(value)) * step / 2)
        return min(max(float(f"{round(value / unit) * unit:.15g}"), self.low), self.high)

    def label(self, value: float) -> str:
        if self.labels == "number" and not self._odds_of:
            if self.spacing == "log" and 0 < value < RARE * self.whole:
                return _one_in(value / self.whole)
            return brief_number(value)
        value /= self._odds_of or 1
        rarer = min(value, 1 - value)
        if self.labels == "odds" and rarer > 0:
            odds = _short((1 - rarer) / rarer)
            if value == 0.5:
                return tr("evens")
            return tr("{odds}:1 against", odds=odds) if value < 0.5 else tr("{odds}:1 on", odds=odds)
        if self.spacing == "linear":
            return in_hundreds(value)
        return _one_in(value) if 0 < value < UNCOMMON else percent(value)

    def ticks(self, pixels: float) -> list[Tick]:
        """Round values and their labels: as many as fit in a length, and never just two."""
        rare = self.spacing != "linear" and (self._odds_of or self.low < RARE * self.whole)
        room = max(2.0, pixels / (_PIXELS_PER_TICK * (1.4 if self.labels == "odds" else 1.1 if rare else 1)))
        values = self._odds_ticks(room) if self._odds_of else self._log_ticks(room)
        if len(values) < _FEWEST_TICKS:
            whole = self._odds_of
            if 0 < self.high < UNCOMMON * whole:
                cases = _even_ticks(whole / self.high, whole / self.low, room / 2)
                values = [whole / count for count in reversed(cases)]
            else:
                values = [x for x in _even_ticks(self.low, self.high, room) if x > self._warp.domain[0]]
        return [(value, self.label(value)) for value in values]

    def _log_ticks(self, room: float) -> list[float]:
        if self.spacing != "log":
            return []
        first, last = math.log10(self.low), math.log10(self.high)
        per_decade = room / (last - first)
        leads = (1, 2, 5) if per_decade >= 3 else (1, 3) if per_decade >= 2 else (1,)
        stride = math.ceil(1 / per_decade)
        if last - first > 2 and last - first < _FEWEST_TICKS * stride:
            stride = max(1, math.floor((last - first) / _FEWEST_TICKS))
        decades = range(math.floor(first / stride) * stride, math.ceil(last) + 1, stride)
        values = (float(f"{lead}e{decade}") for decade in decades for lead in leads)
        return [value for value in values if self.low * (1 - 1e-9) <= value <= self.high * (1 + 1e-9)]

    def _odds_ticks(self, room: float) -> list[float]:
        """The finest set of round frequencies whose labels have room."""
        found: list[float] = []
        for stride, leads in ((1, (1, 2, 5)), (1, (1, 3)), *((stride, (1,)) for stride in range(1, 9))):
            cases = [lead * 10.0**power for power in range(stride, 16, stride) for lead in leads]
            rare = [1 / (count + (self.labels == "odds")) for count in [5.0] * (len(leads) > 2) + cases]
            shares = np.array([*reversed(rare), 0.5, *(1 - p for p in rare)]) * self._odds_of
            places = self.position(shares)
            inside = (places >= -1e-6) & (places <= 1 + 1e-6)
            if found and inside.sum() < _FEWEST_TICKS:
                break
            found = shares[inside].tolist()
            if all((after - before) * room > 0.8 for before, after in pairwise(places[inside])):
                break
        return found

    @property
    def _odds_of(self) -> float:
        """What stands for every case, if this is a log-odds scale of chances or proportions. Otherwise 0."""
        return (self.whole if self.labels == "number" else self.whole or 1) * (self.spacing == "log_odds")

    @cached_property
    def _warp(self) -> _Warp:
        return _WARPS[self.spacing](*self.limits)

    @cached_property
    def _extent(self) -> tuple[float, float]:
        forward = self._warp.forward
        start = float(forward(self.low))
        return start, float(forward(self.high)) - start


class WholeScale(Scale):
    """For counts: markers and ticks keep to whole numbers."""

    def _spanning(self, low: float, high: float) -> Scale:
        """Out to the far sides of the outer counts' bars."""
        first, last = math.floor(low + 0.5), math.ceil(high - 0.5)
        return replace(self, low=first - 0.5, high=max(last, first + 1) + 0.5)

    @property
    def has_bars(self) -> bool:
        return self.high - self.low <= _MOST_BARS

    @cached_property
    def even_slices(self) -> Floats:
        first, last = math.floor(self.low + 0.5), math.ceil(self.high - 0.5)
        width = math.ceil((last - first + 1) / _SLICES)
        return np.arange(first - 0.5, last + width, width, dtype=np.float64)

    def snapped(self, position: float, step: float) -> float:
        return min(max(round(super().snapped(position, step)), math.ceil(self.low)), math.floor(self.high))

    def ticks(self, pixels: float) -> list[Tick]:
        room = min(max(2.0, pixels / _PIXELS_PER_TICK * (2 if self.high < 100 else 1)), self.high - self.low)
        return [(x, self.label(x)) for x in _even_ticks(self.low, self.high, room) if x == round(x)]


def _even_ticks(low: float, high: float, room: float) -> list[float]:
    step = _round_step((high - low) / room)
    while True:
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        if last - first + 1 >= _FEWEST_TICKS:
            return [float(f"{index * step:.14g}") for index in range(first, last + 1)]
        step = _round_step(step / 2.6)


def _one_in(share: float) -> str:
    if share > 1e-6:
        return frequency(share)
    return tr("{times} in {cases}", times=1, cases=_short(1 / share))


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
    return whole_number(round(count)) if count >= 100 else rounded_number(count)
