"""Forecasts grouped by the probability stated, and the split of the Brier score over those groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families.declared import in_order
from elicitor_gui.stats.scoring.reasoning import require_probabilities

_BLOCK = 16_384


class Decomposition(NamedTuple):
    """`brier_score` = 1 - `calibration` - `information`. Lower is better for both parts."""

    brier_score: float
    calibration: float
    information: float


@dataclass(frozen=True, eq=False)
class Groups:
    """Forecasts gathered by the probability that was stated. `from_counts` makes them from lists.

    Parameters
    ----------
    stated
        The distinct probabilities.
    counts, successes
        How often each was given, and how many of those events happened.

    Examples
    --------
    >>> Groups.from_counts([0.2, 0.8], [10, 10], [3, 9]).observed.tolist()
    [0.3, 0.9]

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """

    stated: Floats
    counts: NDArray[np.int64]
    successes: NDArray[np.int64]

    @classmethod
    def from_counts(cls, stated: ArrayLike, counts: ArrayLike, successes: ArrayLike) -> Self:
        """Check a table of counts, and drop its empty groups."""
        p, n, f = (np.asarray(column, dtype=float) for column in (stated, counts, successes))
        if p.ndim != 1 or not p.shape == n.shape == f.shape:
            raise Refusal("bad_counts", "Each group needs a probability, a count and its successes.")
        whole = np.isfinite(n) & (n == np.floor(n)) & (f == np.floor(f))
        if not (whole & (f >= 0) & (f <= n)).all() or n.sum() == 0:
            raise Refusal(
                "bad_counts",
                "Counts must be whole, with at least one forecast and no more successes than forecasts.",
            )
        require_probabilities(p.min(), p.max())
        return cls(p[n > 0], n[n > 0].astype(np.int64), f[n > 0].astype(np.int64))

    @classmethod
    def joined(cls, blocks: Sequence["Groups"]) -> Self:
        columns = zip(*((block.stated, block.counts, block.successes) for block in blocks), strict=True)
        return cls(*map(np.concatenate, columns))

    @property
    def observed(self) -> Floats:
        """The share of each group's events that happened."""
        return self.successes / self.counts

    def isotonic(self) -> Self:
        """Increasing groups pooled until their frequencies increase too, each stating its own frequency."""
        from scipy import optimize

        starts = optimize.isotonic_regression(self.observed, weights=self.counts).blocks[:-1]
        counts, successes = np.add.reduceat(self.counts, starts), np.add.reduceat(self.successes, starts)
        return type(self)(successes / counts, counts, successes)

    def decomposition(self) -> Decomposition:
        """Murphy's exact split. It says little when most probabilities were stated only once."""
        observed, total = self.observed, self.counts.sum()
        calibration = float(self.counts @ (observed - self.stated) ** 2 / total)
        information = float(self.successes @ (1 - observed) / total)
        return Decomposition(1 - calibration - information, calibration, information)


class Forecasts:
    """Probabilities and their outcomes, in increasing order of probability."""

    def __init__(self, probabilities: ArrayLike, outcomes: ArrayLike) -> None:
        p, happened = _checked(probabilities, outcomes)
        # The bits of a non-negative float sort as the float does. With the outcome in the lowest bit,
        # one plain sort orders both, several times faster than an argsort. The shift drops the sign of -0.
        self._keys = p.view(np.uint64) << 1
        self._keys |= happened
        self._keys.sort()

    def blocks(self) -> Iterator[Groups]:
        """The groups of equal forecasts, in runs that fit the processor's cache and keep time linear."""
        cuts = np.unique(self._keys.searchsorted(self._keys[_BLOCK::_BLOCK] >> 1 << 1))
        for block in np.split(self._keys, cuts[cuts > 0]):
            stated = (block >> 1).view(np.float64)
            edges = np.flatnonzero(np.concatenate([[True], stated[1:] != stated[:-1], [True]]))
            successes = np.add.reduceat((block & 1).view(np.int64), edges[:-1])
            yield Groups(stated[edges[:-1]], np.diff(edges), successes)


def _checked(probabilities: ArrayLike, outcomes: ArrayLike) -> tuple[Floats, NDArray[np.bool_]]:
    try:
        p, y = np.asarray(in_order(probabilities), dtype=float), np.asarray(in_order(outcomes))
    except (TypeError, ValueError):
        raise InputError("Probabilities and outcomes must be lists of numbers.") from None
    if p.ndim != 1 or p.shape != y.shape:
        raise InputError(f"Give a list of probabilities and one outcome for each, not {p.size} and {y.size}.")
    if p.size == 0:
        raise InputError("There are no forecasts to score.")
    require_probabilities(p.min(), p.max())
    happened = y == 1
    if not (happened | (y == 0)).all():
        raise InputError("Each outcome must be 1 (it happened) or 0 (it did not).")
    return p, happened
