"""Weighted combinations of distributions."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import counted, rounded_number
from elicitor_gui.stats.distribution import (
    Distribution,
    Floats,
    Prior,
    Seed,
    at_levels,
    elementwise,
    finite_sorted,
)
from elicitor_gui.stats.families.declared import Declared, shares
from elicitor_gui.stats.families.side_by_side import SideBySide
from elicitor_gui.stats.spec import Spec


class Weighted(Declared):
    """Parts with weights that sum to 1. A part whose weight is zero is dropped."""

    def __init__(self, parts: Sequence[Distribution], weights: ArrayLike | None = None) -> None:
        if not len(parts) or not all(isinstance(part, Distribution) for part in parts):
            raise InputError("Give one or more distributions, each of a single quantity, to combine.")
        scaled = shares(weights, len(parts))
        self.parts = tuple(part for part, weight in zip(parts, scaled, strict=True) if weight > 0)
        self.weights = scaled[scaled > 0]
        self.own = {"weights": tuple(self.weights.tolist())}

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        constructor: Any = cls
        return constructor(parts, **spec.parameters)

    def describe(self) -> str:
        return f"{self.family.replace('_', ' ').capitalize()} of {counted(len(self.parts), 'distribution')}"

    def corners(self) -> Floats:
        return finite_sorted(*((*part.corners(), *part.support()) for part in self.parts))

    def tail_powers(self) -> tuple[float, float]:
        left, right = zip(*(part.tail_powers() for part in self.parts), strict=True)
        return min(left), min(right)

    @cached_property
    def _all(self) -> SideBySide:
        return SideBySide(self.parts)

    def _average(self, results: Iterable[Any]) -> Any:
        """The weighted mean of one result from each part."""
        return sum(weight * result for weight, result in zip(self.weights.tolist(), results, strict=True))


class Mixture(Weighted):
    """Each part with its weight as its probability: the linear pool."""

    name = "mixture"

    def __init__(self, parts: Sequence[Distribution], weights: ArrayLike | None = None) -> None:
        super().__init__(parts, weights)
        self.discrete = all(part.discrete for part in self.parts)
        self.whole_numbers = all(part.whole_numbers for part in self.parts)

    def lumps(self) -> dict[float, float]:
        return self._lumps

    @cached_property
    def _lumps(self) -> dict[float, float]:
        """Among continuous parts, every value of a discrete part is a lump."""
        if self.whole_numbers:
            values = finite_sorted([at for part in self.parts for at in part.lumps()])
        else:
            values = finite_sorted([], *(part.atoms()[0] for part in self.parts if part.has_atoms))
        if not values.size:
            return {}
        chances = self._average(part.chance_of(values) for part in self.parts)
        return dict(zip(values.tolist(), chances.tolist(), strict=True))

    @property
    def _alike(self) -> list[tuple[float, Distribution]]:
        """The weights and parts whose `pdf` means what this one's does."""
        pairs = zip(self.weights.tolist(), self.parts, strict=True)
        return [(weight, part) for weight, part in pairs if part.discrete == self.discrete]

    def describe(self) -> str:
        if len(self.parts) > 3:
            return super().describe()
        pairs = zip(self.weights, self.parts, strict=True)
        return "Mixture of " + "; ".join(f"{rounded_number(w)}: {part.describe()}" for w, part in pairs)

    def support(self) -> tuple[float, float]:
        lows, highs = zip(*(part.support() for part in self.parts), strict=True)
        return min(lows), max(highs)

    @elementwise
    def pdf(self, x: ArrayLike) -> Any:
        return sum(weight * part.pdf(x) for weight, part in self._alike)

    @elementwise
    def logpdf(self, x: ArrayLike) -> Any:
        return np.logaddexp.reduce([math.log(weight) + part.logpdf(x) for weight, part in self._alike])

    @elementwise
    def cdf(self, x: ArrayLike) -> Any:
        return self._average(self._all.each("cdf", x)) / self._total

    @elementwise
    def sf(self, x: ArrayLike) -> Any:
        return self._average(self._all.each("sf", x)) / self._total

    @cached_property
    def _total(self) -> float:
        """The weights' sum as rounded, so that certainty comes out as exactly 1."""
        return self._average(1.0 for _ in self.parts)

    @elementwise
    def isf(self, p: ArrayLike) -> Any:
        return at_levels(self._isf, p, *self.support()[::-1])

    def landmarks(self) -> Floats:
        return finite_sorted(*(part.landmarks() for part in self.parts))

    @cached_property
    def _search_grid(self) -> Floats:
        marks = finite_sorted(*self._all.each("ppf", [1e-3, 0.1, 0.3, 0.5, 0.7, 0.9, 0.999]))
        return finite_sorted(marks[:: len(marks) // 200 + 1], super()._search_grid)

    def mean(self) -> float:
        return self._average(float(part.mean()) for part in self.parts)

    def var(self) -> float:
        if not math.isfinite(centre := self.mean()):
            return math.inf
        gaps = [part.mean() - centre for part in self.parts]
        return self._average(part.var() + gap * gap for part, gap in zip(self.parts, gaps, strict=True))

    @overload
    def rvs(self, size: None = None, random_state: Seed = None) -> float: ...
    @overload
    def rvs(self, size: int | tuple[int, ...], random_state: Seed = None) -> Floats: ...
    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Seed = None) -> Any:
        generator = np.random.default_rng(random_state)
        chosen = np.asarray(generator.choice(len(self.parts), size, p=self.weights))
        draws = np.empty(chosen.shape)
        for index, part in enumerate(self.parts):
            draws[chosen == index] = part.rvs(int(np.sum(chosen == index)), generator)
        return draws[()]
