"""A distribution's log density on its line, as straight pieces."""

from typing import NamedTuple

import numpy as np
from scipy import special

from elicitor_gui.exchange.code.quantile_table import rounded_up, sampled, short
from elicitor_gui.exchange.code.survey import Survey
from elicitor_gui.stats.distribution import Floats, finite_sorted


class DensityTable(NamedTuple):
    places: Floats
    heights: Floats
    error: float
    """The largest, in a cumulative probability."""


def density_table(survey: Survey) -> DensityTable:
    top = survey.heights.max()
    with np.errstate(all="ignore"):
        places, (heights,) = sampled(
            lambda places: survey.log_density(places).clip(top - 1e5)[None],
            finite_sorted(survey.outline()),
            lambda heights: 0.002 + 0.002 * (top - heights) * np.minimum((top - heights) / 4, 5),
        )
    heights = heights.round(4)
    masses = (
        np.diff(places)
        * np.exp(np.maximum(heights[:-1], heights[1:]) - top)
        * special.exprel(-np.abs(np.diff(heights)))
    )
    error = np.abs(np.cumsum(masses) / masses.sum() - survey.below(places[1:])).max()
    return DensityTable(short(places), heights, rounded_up(max(1.5 * error, 1e-4)))
