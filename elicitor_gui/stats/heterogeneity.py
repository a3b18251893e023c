"""From how far true effects range across studies to their standard deviation, tau."""

import math

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.conversion import DistributionLike, as_distribution
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import shifted
from elicitor_gui.stats.families.logarithm import Log

SPAN = 3.92
"""How many standard deviations the middle 95% of studies cover."""
BANDS = ("low", "moderate", "high", "extreme")
BAND_EDGES = tuple(math.exp(SPAN * tau) for tau in (0.1, 0.5, 1))
"""The ratios between the bands."""


def tau_per_log_ratio(sd: float | None = None) -> float:
    if sd is not None and not 0 < sd < math.inf:
        raise Refusal("bad_input", "The outcome's standard deviation must be above 0.")
    return (1 if sd is None else sd * math.sqrt(3) / math.pi) / SPAN


def tau_from_ratio(ratio: DistributionLike, sd: float | None = None) -> Distribution:
    """The standard deviation of true effects between studies, from the ratio across their middle 95%.

    Parameters
    ----------
    ratio
        The distribution of R: with the top and bottom 2.5% of studies set aside, how many times the
        largest true odds ratio is the smallest. It cannot go below 1.
    sd
        For a continuous outcome that was asked about as if split in two, its standard deviation between
        patients.

    Returns
    -------
    Distribution
        That of tau = log(R) / 3.92, times sd √3 / π if `sd` is given.

    Examples
    --------
    >>> from elicitor_gui import fit
    >>> ratio = fit([2, 3, 5], [0.25, 0.5, 0.75], lower=1, log_scale=True).suggested.distribution
    >>> round(tau_from_ratio(ratio).median(), 3)
    0.28

    References
    ----------
    Ren, Oakley and Stevens (2018).
    """
    return shifted(Log(_checked(ratio)), 0, tau_per_log_ratio(sd))


def heterogeneity_bands(ratio: DistributionLike) -> dict[str, float]:
    """The chances that the differences between studies are low, moderate, high and extreme.

    Parameters
    ----------
    ratio
        The distribution of R, as for `tau_from_ratio`.

    Returns
    -------
    dict
        The four chances by name. The bands meet where log(R) / 3.92 is 0.1, 0.5 and 1.

    Examples
    --------
    >>> from elicitor_gui import three_point
    >>> heterogeneity_bands(three_point(2, 3, 6))
    {'low': 0.0, 'moderate': 1.0, 'high': 0.0, 'extreme': 0.0}

    References
    ----------
    Spiegelhalter, Abrams and Myles (2004). Bayesian Approaches to Clinical Trials and Health-Care Evaluation.
    """
    beyond = np.r_[1, _checked(ratio).sf(BAND_EDGES), 0]
    return dict(zip(BANDS, (beyond[:-1] - beyond[1:]).tolist(), strict=True))


def _checked(ratio: DistributionLike) -> Distribution:
    ratio = as_distribution(ratio)
    if ratio.support()[0] < 1:
        raise Refusal(
            "wrong_support",
            "The largest over the smallest cannot be below 1. Fit it with a lower limit of 1.",
        )
    return ratio
