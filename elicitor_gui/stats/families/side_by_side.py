"""Several distributions at the same few values. Most of a panel's are smooth curves, which go in one call."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families.smooth import Smooth

_MOST_VALUES = 100_000
"""In all rows together. With more, a call for each row costs no more time, and less memory."""


class _Smooths(Smooth):
    """Curves on one line. Given a row of values, it gives a row for each curve."""

    def __init__(self, curves: Sequence[Smooth]) -> None:
        self._curves, self.line = curves, curves[0].line
        self.middle = np.array([[one.middle] for one in curves])  # type: ignore[assignment]
        self._coefficients = np.hstack([one._coefficients for one in curves])
        self._firsts = np.arange(len(curves))[:, None] * curves[0]._coefficients.shape[1]

    def _cubics(self, piece: Any) -> Floats:
        return super()._cubics(self._firsts + piece)

    def _guess(self, rise: Floats) -> Floats:
        return np.array([one._guess(row) for one, row in zip(self._curves, rise, strict=True)])


class SideBySide:
    def __init__(self, parts: Sequence[Distribution]) -> None:
        self._parts = parts
        smooth = {at: part for at, part in enumerate(parts) if type(part) is Smooth}
        first = next(iter(smooth.values()), None)
        self._joined = {at: one for at, one in smooth.items() if first and one.line == first.line}
        self._smooths = _Smooths(list(self._joined.values())) if len(self._joined) > 1 else None

    def each(self, function: Literal["cdf", "sf", "logpdf", "ppf", "isf"], x: ArrayLike) -> Iterator[Any]:
        """What that method of each distribution gives, in their order."""
        x, rows = np.asarray(x, dtype=float), {}
        if self._smooths and x.size * len(self._joined) < _MOST_VALUES:
            found = getattr(self._smooths, function)(x.ravel()).reshape(len(self._joined), *x.shape)
            rows = dict(zip(self._joined, found, strict=True))
        return (rows[at] if at in rows else getattr(part, function)(x) for at, part in enumerate(self._parts))
