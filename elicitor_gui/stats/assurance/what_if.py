"""A trial's effect, moved and stretched by its quartiles, quickly enough to follow the mouse."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from elicitor_gui.errors import InputError
from elicitor_gui.stats.assurance.nodes import is_known
from elicitor_gui.stats.assurance.trial import PlannedTrial
from elicitor_gui.stats.families import Piecewise

_SCORES = np.linspace(-4, 4, 401)
_LEVELS = ndtr(_SCORES)
_CUMULATIVE = np.r_[0, _LEVELS[1:-1], 1]


class Supposed(NamedTuple):
    no_effect: float
    shift: float = 0
    """Of the median, on the scale's link."""
    stretch: float = 1


class WhatIf:
    """The prior given that there is an effect keeps its shape, so nothing jumps at the first touch."""

    def __init__(self, trial: PlannedTrial) -> None:
        lump, self._link = trial.lump, trial.analysis.scale.link
        levels = np.r_[0.25, 0.5, 0.75, _LEVELS]
        linked = self._link.forward(trial.effect.ppf(lump.around(levels)))
        self._quartiles, self._values = linked[:3], np.maximum.accumulate(linked[3:])
        other = trial.other if is_known(trial.other) else Piecewise(trial.other.ppf(_LEVELS), _CUMULATIVE)
        self._trial = replace(trial, other=other)
        self.start = Supposed(lump.chance)
        self.possible = bool(np.diff(self._quartiles).all())
        """Not if the quartiles coincide."""

    def _moved(self, linked: np.ndarray, supposed: Supposed) -> np.ndarray:
        median = self._quartiles[1]
        return self._link.back(median + supposed.shift + supposed.stretch * (linked - median))

    def quartiles(self, supposed: Supposed) -> list[float]:
        return self._moved(self._quartiles, supposed).tolist()

    def with_quartile(self, supposed: Supposed, index: int, value: float) -> Supposed:
        """The median carries the others along. Either of those moves the other as far, the opposite way."""
        offset = float(self._link.forward(value) - self._quartiles[1])
        if not np.isclose(self._link.back(self._link.forward(value)), value, atol=0):
            raise InputError("The effect cannot have that value.")
        if index == 1:
            return supposed._replace(shift=offset)
        stretch = (offset - supposed.shift) / (self._quartiles[index] - self._quartiles[1])
        if stretch <= 0:
            raise InputError(f"It must be {'above' if index else 'below'} the median.")
        return supposed._replace(stretch=float(stretch))

    def trial(self, supposed: Supposed, few: bool = False) -> PlannedTrial:
        effect = Piecewise(self._moved(self._values, supposed), _CUMULATIVE)
        return replace(self._trial, effect=effect, no_effect=supposed.no_effect, few=few)
