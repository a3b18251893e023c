"""The log of a distribution function, also where the function itself rounds to 0 or 1."""

import math
from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from elicitor_gui.stats.numerics import Floats, gauss_nodes

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution

_LEAST_TRUSTED = 1e-290
_DOUBLINGS = 2.0 ** np.arange(-80, 81)
_MOST_TERMS = 2**20


def log_cdf(distribution: "Distribution", x: Floats) -> Floats:
    with np.errstate(all="ignore"):
        below = distribution.cdf(x)
        logs = np.where(below > 0.5, np.log1p(-distribution.sf(x)), np.log(below))
        lower = distribution.support()[0]
        lost = (below < _LEAST_TRUSTED) & np.isfinite(x)
        if distribution.whole_numbers:
            lost &= x >= lower
            logs[lost] = [_summed(distribution, math.floor(at), lower) for at in x[lost]]
        elif not distribution.discrete and (lost := lost & (x > lower)).any():
            middle = distribution.median()
            logs[lost] = [_integrated(distribution, at, lower, middle) for at in x[lost]]
    return logs


def _summed(distribution: "Distribution", top: float, lower: float) -> float:
    count = 64
    while True:
        terms = distribution.logpdf(top - np.arange(min(count, top - lower + 1)))
        if len(terms) < count or terms[-1] < terms.max() - 45 or count >= _MOST_TERMS:
            return float(np.logaddexp.reduce(terms))
        count *= 4


def _integrated(distribution: "Distribution", top: float, lower: float, middle: float) -> float:
    """On segments that double in length away from each end, which suits a tail of any steepness."""
    steps = min(middle - top, top - lower) * _DOUBLINGS
    edges = np.unique(np.r_[top, top - steps, lower + steps].clip(lower, top))
    edges = edges[np.isfinite(edges)]
    x, widths = gauss_nodes(edges[:-1], edges[1:], 16)
    terms = distribution.logpdf(x.ravel()) + np.log(widths.ravel())
    return float(special.logsumexp(np.where(terms < np.inf, terms, -np.inf)))
