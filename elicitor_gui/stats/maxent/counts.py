"""Maximum entropy on a finite set, or on the whole numbers."""

import math

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families import Discrete
from elicitor_gui.stats.families.counts import Counted
from elicitor_gui.stats.families.declared import Declared
from elicitor_gui.stats.maxent.knowledge import MAX_VALUES
from elicitor_gui.stats.maxent.pieces import Pieces
from elicitor_gui.stats.maxent.tilting import Tilt, tilt


class Geometric(Declared, Counted):
    """P(start + j) = (1 - ratio) ratio^j, for j = 0, 1, 2, ..."""

    name = "geometric"

    def __init__(self, start: float, ratio: float) -> None:
        self.start, self.ratio = self._declare("ratio", start=start, ratio=ratio)
        if self.ratio >= 1 or not self.start.is_integer():
            raise InputError("A geometric distribution needs a whole-number start and a ratio below 1.")

    def support(self) -> tuple[float, float]:
        return self.start, math.inf

    def _logpmf(self, k: Floats) -> Floats:
        return math.log1p(-self.ratio) + (k - self.start) * math.log(self.ratio)

    def _above(self, k: Floats) -> Floats:
        return self.ratio ** (k - self.start + 1)

    def at_most(self, k: Floats) -> Floats:
        return 1 - self._above(k)

    def mean(self) -> float:
        return self.start + self.ratio / (1 - self.ratio)

    def var(self) -> float:
        return self.ratio / (1 - self.ratio) ** 2


def discrete(pieces: Pieces, has_gaps: bool) -> tuple[Distribution, Tilt]:
    """The solution, which must be known to exist. With `has_gaps`, some probabilities are exactly zero."""
    known, (lower, upper) = pieces.known, pieces.limits
    if math.isinf(upper) and pieces.weights.size == 1 and known.sd is None and not has_gaps:
        return _geometric(lower, (known.mean or 0) - lower)
    values = _possible_values(pieces)
    moments = (known.mean is not None) + (known.sd is not None)
    scale = float(np.ptp(values)) / 4 or 1.0
    if known.sd:
        scale = min(scale, max(known.sd, np.diff(values).min(initial=scale)))
    found = tilt(pieces, values, 0 * values, Tilt(known.mean or 0, scale, np.zeros(moments), np.empty(0)))
    if found.miss > 1e-7:
        raise Refusal(
            "too_sharp", "The constraints are so near to impossible that they cannot be met. Ease one."
        )
    probabilities = np.exp(found.exponent(values, pieces.ends[:-1]))
    if has_gaps:
        probabilities[probabilities < 1e-9] = 0
    if not known.support:
        kept = probabilities > 1e-18
        return Discrete(values[kept], probabilities[kept]), found
    listed = np.sort(known.support)
    every = np.zeros(listed.size)
    every[listed.searchsorted(values)] = probabilities
    return Discrete(known.support, every[listed.searchsorted(known.support)]), found


def _geometric(start: float, excess: float) -> tuple[Distribution, Tilt]:
    log_ratio, log_first = -math.log1p(1 / excess), -math.log1p(excess)
    entropy = -log_first - excess * log_ratio
    return Geometric(start, excess / (excess + 1)), Tilt(
        start, 1, np.array([log_ratio]), np.zeros(1), entropy
    )


def _possible_values(pieces: Pieces) -> Floats:
    known, (lower, upper) = pieces.known, pieces.limits
    if known.support:
        values = np.sort(known.support)
        values = values[(values >= lower) & (values <= upper)]
    else:
        if known.mean is not None and (math.isinf(upper) or known.sd is None):
            # The tail falls at least as fast as a geometric one with this mean, so nothing lies beyond.
            excess = (known.mean - pieces.mean_range[0]) / pieces.weights[-1]
            upper = min(upper, pieces.starts[-1] + 45 * (1 + excess))
        if upper - lower >= MAX_VALUES:
            raise InputError(
                f"More than {MAX_VALUES} whole numbers would matter. Treat the quantity as continuous."
            )
        values = np.arange(lower, upper + 1)
    return values[values >= pieces.starts[np.searchsorted(pieces.ends[:-1], values)]]
