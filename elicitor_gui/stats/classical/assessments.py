"""A panel's answers as arrays."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from elicitor_gui.errors import InputError
from elicitor_gui.stats.classical.item import Item, widened
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.scoring.significance import bin_chances

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Assessments:
    """Quantiles by question, expert and level, on the working scale. NaN marks what is missing."""

    levels: Floats
    quantiles: Floats
    truths: Floats
    log: Mask

    @classmethod
    def of(cls, levels: ArrayLike, quantiles: ArrayLike, truths: ArrayLike, log: ArrayLike = False) -> Self:
        """From values as stated. An answer with any quantile missing counts as unanswered."""
        count = len(bin_chances(levels)) - 1
        values, known = np.array(quantiles, dtype=float), np.array(truths, dtype=float)
        if values.ndim != 3 or values.shape[2] != count or known.shape != values.shape[:1]:
            raise InputError("Give quantiles by question, expert and level, and a true value by question.")
        logged = np.broadcast_to(np.asarray(log, dtype=bool), known.shape)
        values[np.isnan(values).any(axis=2)] = np.nan
        if (np.abs(values) > 1e300).any() or (np.abs(known) > 1e300).any():
            raise InputError("Quantiles and true values must lie between -1e300 and 1e300.")
        if (np.diff(values) < 0).any():
            raise InputError("An expert's quantiles must not decrease.")
        if (values[logged] <= 0).any() or (known[logged] <= 0).any():
            raise InputError("On a log scale, quantiles and true values must be above zero.")
        values[logged], known[logged] = np.log(values[logged]), np.log(known[logged])
        return cls(np.asarray(levels, dtype=float), values, known, logged)

    @cached_property
    def digest(self) -> bytes:
        """Equal for panels with equal numbers, so that costly results can be kept."""
        parts = (np.array(self.quantiles.shape), self.levels, self.quantiles, self.truths)
        return hashlib.sha256(b"".join(part.tobytes() for part in parts)).digest()

    @property
    def answered(self) -> Mask:
        """By question and expert."""
        return ~np.isnan(self.quantiles[:, :, 0])

    @property
    def calibrating(self) -> NDArray[np.intp]:
        """The questions that have a true value and at least one answer."""
        return np.flatnonzero(~np.isnan(self.truths) & self.answered.any(axis=1))

    def item(self, question: int, overshoot: float) -> Item:
        """An answered question, on the range that all its answers and any true value give."""
        values = np.append(self.quantiles[question], self.truths[question])
        ends = widened(np.nanmin(values), np.nanmax(values), overshoot)
        return Item(self.levels, self.quantiles[question], *ends)
