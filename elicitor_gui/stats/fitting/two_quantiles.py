"""The normal distribution through two quantiles, in closed form."""

from collections.abc import Sequence

from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.families import Normal


def normal_from_quantiles(levels: Sequence[float], values: Sequence[float]) -> Normal:
    """The normal distribution through two quantiles.

    sd = (x2 - x1) / (z2 - z1) and mean = x1 - sd z1, where z is the normal score of a level.

    Parameters
    ----------
    levels, values
        Two probabilities, and the quantile at each.

    Returns
    -------
    Normal

    Examples
    --------
    >>> normal_from_quantiles([0.25, 0.75], [8, 12])
    Normal(mean 10, sd 2.97)

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """
    if len(levels) != 2 or len(values) != 2 or not all(0 < level < 1 for level in levels):
        raise InputError("Give two values, and two levels between 0 and 1.")
    if levels[1] <= levels[0] or values[1] <= values[0]:
        raise Refusal("not_increasing", "Levels and values must both be strictly increasing.")
    first, second = special.ndtri(levels)
    sd = (values[1] - values[0]) / (second - first)
    return Normal(values[0] - sd * first, sd)
