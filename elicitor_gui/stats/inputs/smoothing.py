"""The mean of a result given one input or two: least squares on a spline in their normal scores."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from scipy import special

from elicitor_gui.stats.numerics import Floats

MOST_GROUPS = 20
"""An input with no more distinct values than this is fitted by the mean at each."""
_KNOTS, _PAIR_KNOTS = np.arange(-2, 2.1, 0.5), np.arange(-1.0, 2)


class Smoother:
    """Projects on the columns of a sparse design, which need not be independent."""

    def __init__(self, design: Any) -> None:
        self.columns: int = design.shape[1]
        self._design, gram = design, (design.T @ design).toarray()
        lengths = np.sqrt(np.diag(gram))
        lengths[lengths == 0] = 1
        scale = np.outer(lengths, lengths)
        self._inverse = np.linalg.pinv(gram / scale, 1e-13, hermitian=True) / scale

    def fitted(self, values: Floats) -> Floats:
        return self._design @ (self._inverse @ (self._design.T @ values))


class RankedInput:
    """The draws of one input. Those that are not numbers are labels, in no order."""

    def __init__(self, draws: Any) -> None:
        self.order = np.argsort(draws)
        ranked = draws[self.order]
        self._ties = np.diff(np.flatnonzero(np.r_[True, ranked[1:] != ranked[:-1], True]))
        self._grouped = len(self._ties) <= MOST_GROUPS or draws.dtype.kind != "f"

    @property
    def smoother(self) -> Smoother:
        """For values that are put in `order`. All inputs without ties then have the same one."""
        return _smoother(self._ties.tobytes(), self._grouped)

    @cached_property
    def coarse(self) -> Any:
        """The smaller basis for a pair, with rows as drawn."""
        return _basis(self._ties, self._grouped, _PAIR_KNOTS)[np.argsort(self.order)]


def regression_on(group: Sequence[RankedInput]) -> tuple[Smoother, Any]:
    """For one input or two: the smoother, and the index that puts draws in the order of its rows."""
    from scipy import sparse

    if len(group) == 1:
        return group[0].smoother, group[0].order
    first, second = (one.coarse for one in group)
    count, width = first.shape[0], second.shape[1]
    # Each row of a basis stores as many entries as any other.
    values = first.data.reshape(count, -1, 1) * second.data.reshape(count, 1, -1)
    places = width * first.indices.reshape(count, -1, 1) + second.indices.reshape(count, 1, -1)
    starts = np.arange(count + 1) * values[0].size
    design = sparse.csr_array((values.ravel(), places.ravel(), starts), (count, first.shape[1] * width))
    return Smoother(design), slice(None)


@lru_cache(maxsize=2)
def _smoother(ties: bytes, grouped: bool) -> Smoother:
    return Smoother(_basis(np.frombuffer(ties, np.intp), grouped, _KNOTS))


def _basis(ties: Any, grouped: bool, knots: Floats) -> Any:
    """For draws in rising order, given how many share each value."""
    from scipy import sparse
    from scipy.interpolate import BSpline

    rows = np.repeat(np.arange(len(ties)), ties)
    if grouped:
        return sparse.eye_array(len(ties), format="csr")[rows]
    scores = special.ndtri((np.cumsum(ties) - ties / 2) / len(rows))
    low, high = scores[[0, -1]]
    edges = np.r_[[low] * 4, knots[(low < knots) & (knots < high)], [high] * 4]
    return BSpline.design_matrix(scores[rows], edges, 3)
