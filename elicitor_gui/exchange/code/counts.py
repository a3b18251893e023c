"""Distributions on single values, as lists; and counts that are too many to list."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import special

from elicitor_gui.exchange.code.quantile_table import MOST_ROWS, apart, rounded_up
from elicitor_gui.stats.distribution import Distribution, Floats, whole_runs

_TAIL = 1e-15
_PROBABILITY, _SCORE = 1e-7, 0.02
"""The errors at which no further count is added to a table."""


def listed_values(d: Distribution) -> tuple[Floats, Floats] | None:
    """The values and their chances, if a short list holds all the probability."""
    if not d.discrete:
        return None
    values, chances = d.atoms()
    values, chances = values[chances > 0], chances[chances > 0]
    whole = 0 < len(values) <= MOST_ROWS and math.isclose(np.sum(d.pdf(values)), 1)
    return (values, chances) if whole else None


class CountTable(NamedTuple):
    """A count is the whole number nearest to the straight line between these points."""

    scores: Floats
    edges: Floats
    error: float
    """The largest, in a cumulative probability."""


def count_table(d: Distribution) -> CountTable:
    """It is exact wherever neighbouring counts are both in it, which they are where that matters most."""
    first = float(d.ppf(_TAIL))
    counts = np.r_[first - 1, whole_runs(first, float(d.isf(_TAIL)))]
    below, above = d.cdf(counts).clip(_TAIL / 10), d.sf(counts).clip(_TAIL / 10)
    scores = apart(np.where(below < 0.5, special.ndtri(below), -special.ndtri(above)).round(12))
    kept = np.array([0, len(counts) - 1])
    while True:
        line = np.interp(counts, counts[kept], scores[kept])
        errors = np.abs(special.ndtr(line) - below)
        misses = np.maximum(errors / _PROBABILITY, np.abs(line - scores) / _SCORE)
        worst = np.array([start + misses[start:end].argmax() for start, end in pairwise(kept)])
        worst = worst[misses[worst] > max(misses.max() / 10, 1)]
        if not 0 < len(worst) <= MOST_ROWS - len(kept):
            break
        kept = np.union1d(kept, worst)
    # At a half itself, programs round either way.
    edges = (counts[kept] + 0.5).clip(first - 0.499999, counts[-1] + 0.499999)
    return CountTable(scores[kept], edges, rounded_up(max(2 * errors.max(), _PROBABILITY)))
