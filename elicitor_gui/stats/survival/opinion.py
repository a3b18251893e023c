"""An opinion of the share alive at the target time."""

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.conversion import DistributionLike, as_distribution
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Shifted

FLAGGED = 0.05
"""The most that an opinion should give to more being alive than can be."""
_MOST_OUTSIDE = 0.05


def from_per_cent(opinion: Distribution) -> Distribution:
    return Shifted(opinion, stretch=0.01)


def as_share(given: DistributionLike) -> Distribution:
    """The opinion from 0 to 1. It was in per cent if its upper limit is 100 or its median is above 1."""
    opinion = as_distribution(given)
    if opinion.support()[1] > 1 and (opinion.support()[1] == 100 or opinion.cdf(1) < 0.5):
        opinion = from_per_cent(opinion)
    return checked_share(opinion)


def checked_share(opinion: Distribution) -> Distribution:
    if (outside := float(opinion.cdf(-1e-12) + opinion.sf(1))) > _MOST_OUTSIDE:
        reason = f"The opinion gives a chance of {percent(outside)} to survival below 0% or above 100%."
        raise Refusal("wrong_support", f"{reason} Fit it with those limits.")
    return opinion
