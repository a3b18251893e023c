"""A lump added to anything that stands for a distribution."""

from elicitor_gui.stats import families
from elicitor_gui.stats.conversion import DistributionLike, as_distribution
from elicitor_gui.stats.distribution import Distribution


def with_lump(distribution: DistributionLike, at_zero: float, at: float = 0) -> Distribution:
    """Give a distribution a chance of being exactly zero: none at all, or no effect.

    Parameters
    ----------
    distribution
        The value, supposing that it is not zero. A continuous one may lie on both sides of zero. A count
        that could be zero is taken from 1 up, which makes a hurdle.
    at_zero
        The chance of exactly zero, from 0 to 1.
    at
        Where the lump lies, if not at zero: 1 for a ratio.

    Returns
    -------
    Distribution
        Its `cdf` jumps by `at_zero` at zero, and `chance_of(0)` gives that back.

    Examples
    --------
    >>> from elicitor_gui import Normal
    >>> effect = with_lump(Normal(1, 2), at_zero=0.4)
    >>> effect.median(), effect.mean()
    (0.0, 0.6)

    References
    ----------
    Mullahy (1986), Specification and testing of some modified count data models, Journal of Econometrics 33.
    """
    return families.with_lump(as_distribution(distribution), at_zero, at)
