"""Shift, mirror and truncation, around any distribution."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number
from elicitor_gui.stats.distribution import Continuous, Distribution, Floats
from elicitor_gui.stats.families.declared import Declared
from elicitor_gui.stats.families.tabulated import Probability
from elicitor_gui.stats.spec import Parameters
from elicitor_gui.translation import tr


class Wrapper(Declared, Continuous):
    """A distribution made from `base`, whose family name it keeps."""

    base: Distribution

    def _at_least(self, x: ArrayLike) -> Any:
        return self.base.sf(x) + self.base.chance_of(x) if self._steps else self.base.sf(x)

    def _wrap(self, base: Distribution) -> None:
        if not isinstance(base, Distribution) or isinstance(base, Probability):
            raise InputError(f"Only a count or a continuous quantity can be {self.name}.")
        self.base = base
        self.parts = (base,)
        self.discrete, self.whole_numbers, self._steps = base.discrete, base.whole_numbers, base.has_atoms

    def _within(self, formula: Callable[[Floats], Floats], x: ArrayLike, below: float, above: float) -> Any:
        if not self._steps:
            return super()._within(formula, x, below, above)
        # The lower limit can have a chance of its own.
        x, (lower, upper) = np.asarray(x, dtype=float), self.support()
        return np.where(x < lower, below, np.where(x >= upper, above, formula(x)))[()]

    @property
    def family(self) -> str:
        return self.base.family

    @property
    def parameters(self) -> Parameters:
        return self.base.parameters | self.own


class Shifted(Wrapper):
    """`shift + stretch * base`. A negative stretch reflects it."""

    name = "shifted"

    def __init__(self, base: Distribution, shift: float = 0, stretch: float = 1) -> None:
        self._wrap(base)
        self.shift, self.stretch = self._declare(shift=shift, stretch=stretch)
        if self.stretch == 0:
            raise InputError("A distribution cannot be stretched by zero.")
        if self.stretch == 1:
            del self.own["stretch"]
        self.whole_numbers &= self.shift.is_integer() and self.stretch.is_integer()

    def describe(self) -> str:
        factor = "" if abs(self.stretch) == 1 else f"{exact_number(abs(self.stretch))} × "
        sign = "+" if self.stretch > 0 else "-"
        start = f"{exact_number(self.shift)} {sign} " if self.shift else sign.strip("+")
        return f"{start}{factor}{self.base.describe()}"

    def support(self) -> tuple[float, float]:
        low, high = (self.shift + self.stretch * end for end in self.base.support())
        return (low, high) if self.stretch > 0 else (high, low)

    def _inner(self, x: Floats) -> Floats:
        inner = (x - self.shift) / self.stretch
        if not self._steps:
            return inner
        # Rounding must not carry a value off its own step.
        for at in [inner.round()] if self.base.whole_numbers else self.base.atoms()[0]:
            inner = np.where(self.shift + self.stretch * at == x, at, inner)
        return inner

    def lumps(self) -> dict[float, float]:
        return {self.shift + self.stretch * at: chance for at, chance in self.base.lumps().items()}

    def atoms(self) -> tuple[Floats, Floats]:
        values, chances = self.base.atoms()
        order = 1 if self.stretch > 0 else -1
        return (self.shift + self.stretch * values)[::order], chances[::order]

    def _logpdf(self, x: Floats) -> Floats:
        return self.base.logpdf(self._inner(x)) - (0 if self.discrete else math.log(abs(self.stretch)))

    def _cdf(self, x: Floats) -> Floats:
        return (self.base.cdf if self.stretch > 0 else self._at_least)(self._inner(x))

    def _sf(self, x: Floats) -> Floats:
        return (self.base.sf if self.stretch > 0 else self.base.chance_below)(self._inner(x))

    def _ppf(self, p: Floats) -> Floats:
        inner = self.base.ppf(p) if self.stretch > 0 else self.base.isf(p * (1 - 1e-11 * self.discrete))
        return self.shift + self.stretch * inner

    def _isf(self, p: Floats) -> Floats:
        past = np.minimum(p * (1 + 1e-11 * self.discrete), 1)
        return self.shift + self.stretch * (self.base.isf(p) if self.stretch > 0 else self.base.ppf(past))

    def mean(self) -> float:
        return self.shift + self.stretch * self.base.mean()

    def var(self) -> float:
        return self.stretch * self.stretch * self.base.var()

    def tail_powers(self) -> tuple[float, float]:
        left, right = self.base.tail_powers()
        return (left, right) if self.stretch > 0 else (right, left)

    def corners(self) -> Floats:
        return self.shift + self.stretch * self.base.corners()


class Mirrored(Shifted):
    """`mirror - base`: a family above zero, turned to lie below an upper limit."""

    name = "mirrored"

    def __init__(self, base: Distribution, mirror: float = 0) -> None:
        super().__init__(base, mirror, -1)
        self.own = {"mirror": self.shift}

    @property
    def family(self) -> str:
        return f"mirror_{self.base.family}"


class Truncated(Wrapper):
    """`base`, given that it lies between the limits."""

    name = "truncated"

    def __init__(self, base: Distribution, lower: float | None = None, upper: float | None = None) -> None:
        self._wrap(base)
        limits = {"lower": lower, "upper": upper}
        self._declare(**{name: limit for name, limit in limits.items() if limit is not None})
        low, high = base.support()
        self.lower = low if lower is None else max(low, float(lower))
        self.upper = high if upper is None else min(high, float(upper))
        if self.whole_numbers:
            self.lower, self.upper = float(np.ceil(self.lower)), float(np.floor(self.upper))
        self._below = base.cdf((self.lower, self.upper)).tolist()
        if self._steps:
            self._below[0] = float(base.chance_below(self.lower))
        below = self._below
        self.mass: float = below[1] - below[0] if below[0] < 0.5 else self._above[0] - self._above[1]
        """The probability that `base` gives to the range that is kept."""
        if not self.mass > 1e-300:
            raise InputError(f"{base.describe()} has no probability between the limits.")

    @cached_property
    def _above(self) -> list[float]:
        return [float(self._at_least(self.lower)), float(self.base.sf(self.upper))]

    def lumps(self) -> dict[float, float]:
        return {at: p / self.mass for at, p in self.base.lumps().items() if self.lower <= at <= self.upper}

    def atoms(self) -> tuple[Floats, Floats]:
        if self.whole_numbers:
            return super().atoms()
        values, chances = self.base.atoms()
        kept = (values >= self.lower) & (values <= self.upper)
        return values[kept], chances[kept] / self.mass

    def describe(self) -> str:
        low, high = (exact_number(end).replace("inf", "∞") for end in (self.lower, self.upper))
        return tr("{family} truncated to [{low}, {high}]", family=self.base.describe(), low=low, high=high)

    def support(self) -> tuple[float, float]:
        return self.lower, self.upper

    def _logpdf(self, x: Floats) -> Floats:
        return self.base.logpdf(x) - math.log(self.mass)

    # Each formula works from the tail of `base` that is nearer its limit, where probabilities keep digits.

    def _cdf(self, x: Floats) -> Floats:
        if self._below[0] < 0.5:
            return self._share(self.base.cdf(x) - self._below[0])
        return self._share(self._above[0] - self.base.sf(x))

    def _sf(self, x: Floats) -> Floats:
        if self._below[1] > 0.5:
            return self._share(self.base.sf(x) - self._above[1])
        return self._share(self._below[1] - self.base.cdf(x))

    def _ppf(self, p: Floats) -> Floats:
        if self._below[0] < 0.5:
            return self.base.ppf(np.minimum(self._below[0] + p * self.mass, 1))
        return self.base.isf(np.maximum(self._above[0] - p * self.mass, 0))

    def _isf(self, p: Floats) -> Floats:
        if self._below[1] > 0.5:
            return self.base.isf(np.minimum(self._above[1] + p * self.mass, 1))
        return self.base.ppf(np.maximum(self._below[1] - p * self.mass, 0))

    def _share(self, mass: ArrayLike) -> Any:
        return np.minimum(np.maximum(mass, 0) / self.mass, 1)

    def tail_powers(self) -> tuple[float, float]:
        left, right = self.base.tail_powers()
        return left if self.lower == -math.inf else math.inf, right if self.upper == math.inf else math.inf

    def corners(self) -> Floats:
        return self.base.corners().clip(self.lower, self.upper)


def shifted(base: Distribution, shift: float, stretch: float = 1) -> Distribution:
    """`Shifted`, or `base` itself when nothing would change."""
    return base if (shift, stretch) == (0, 1) else Shifted(base, shift, stretch)


def between(base: Distribution, lower: float, upper: float) -> Distribution:
    """A distribution on 0 to 1 moved onto these limits, which rounding never lets it pass."""
    width = upper - lower
    while lower + width > upper:
        width = math.nextafter(width, 0)
    return shifted(base, lower, width)
