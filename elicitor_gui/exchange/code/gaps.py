"""Valleys between peaks, as where experts disagree, written so that a sampler's chains cross them.

As the quantile function of one normal variable, a prior has no valley to cross: the gap shrinks to a point.
But data can put the posterior in that point, which is then too small for a sampler to find or to resolve.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from elicitor_gui.exchange.code.quantile_table import sampled
from elicitor_gui.exchange.code.survey import VALLEY, Survey, Valley
from elicitor_gui.stats.distribution import Floats, finite_sorted
from elicitor_gui.stats.families import Truncated

HINDERING = 9.0
"""From this depth, in log density, a valley hinders a sampler."""
UNRESOLVED = 23.0
"""At this depth, a valley has too few floating-point scores left in it."""
_FLANK = 2.8
"""A bridge falls by this much for each unit of the square root of the true depth: by e^2 for each standard
deviation of a normal flank. Of the shapes tried on pairs of normals, this one mixed in the most cases."""
_EMPTY = 1e6


def deep(survey: Survey, depth: float) -> list[Valley]:
    return [valley for valley in survey.valleys if valley.depth > depth]


class Bridges:
    """Valleys partly filled, for a sampler that can then take the filling off with a log density."""

    def __init__(self, survey: Survey, valleys: Sequence[Valley]) -> None:
        self.survey, self.valleys = survey, valleys

    def raised(self, places: Floats, heights: Floats) -> Floats:
        for start, _, end, rim, _ in self.valleys:
            depth = np.maximum(rim - heights, VALLEY)
            bridge = rim - np.minimum(VALLEY + _FLANK * (np.sqrt(depth) - VALLEY**0.5), UNRESOLVED)
            filled = (start < places) & (places < end) & (depth > VALLEY) & (depth < np.inf)
            heights = np.where(filled, bridge, heights)
        return heights

    def corrections(self) -> tuple[Floats, Floats]:
        """Places, and the log density to add at each. Straight lines between them are right to about 2%."""

        def correction(places: Floats) -> Floats:
            heights = self.survey.log_density(places)
            with np.errstate(invalid="ignore"):
                return np.nan_to_num(heights - self.raised(places, heights)).clip(-_EMPTY)[None]

        first = finite_sorted([np.linspace(valley.start, valley.end, 5) for valley in self.valleys])
        places, (logs,) = sampled(correction, first, lambda logs: 0.02 - 1e-4 * logs)
        return places, logs.round(3)


def cells(survey: Survey) -> list[Truncated]:
    """The distribution cut at the floor of each valley that would hinder a sampler."""
    floors = [float(survey.line.from_line(valley.floor)) for valley in deep(survey, HINDERING)]
    return [Truncated(survey.distribution, *ends) for ends in pairwise([None, *floors, None])]
