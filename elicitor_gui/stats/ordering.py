"""Whether one quantity can always be at most another, given the distribution of each."""

from typing import NamedTuple

import numpy as np

from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.remembering import quantiles_of

LEVELS = np.arange(1, 100) / 100


class Crossing(NamedTuple):
    """The levels at which two quantile functions are the wrong way round, with the quantiles of each."""

    levels: Floats
    higher: Floats
    lower: Floats

    @property
    def coherent(self) -> bool:
        return not self.levels.size

    @property
    def in_tails(self) -> bool:
        """Whether they are in order between their quartiles."""
        return not np.any((self.levels > 0.25) & (self.levels < 0.75))


def crossing(higher: Distribution, lower: Distribution) -> Crossing:
    """Where the quantiles at 1%, 2%, ..., 99% of `lower` are above those of `higher`."""
    above, below = (np.array(quantiles_of(one, LEVELS.tolist())) for one in (higher, lower))
    # The slack forgives two fits of the same answer, and numerical quantiles.
    wrong = below - above > 1e-7 * (above[74] - above[24]) + 1e-12 * np.abs(above)
    return Crossing(LEVELS[wrong], above[wrong], below[wrong])
