"""A gamma prior for a rate, from quantiles of a future count.

Given the rate, the count over an exposure is Poisson; over the gamma prior it is negative binomial.
A count's quantile is a whole number: y is the p quantile when F(y - 1) < p <= F(y). So each answer
allows a band of distribution functions, and the fit aims at the middle of every band.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families import Gamma
from elicitor_gui.translation import tr

MAX_COUNT = 10**9
_CLOSE = 0.1
"""The largest miss, in units of sqrt(p (1 - p)), as for any fit to quantiles."""


def count_cdf(prior: Gamma, exposure: float, counts: ArrayLike) -> Any:
    """The chance of each count or fewer."""
    return _cdf(prior.shape, prior.mean() * exposure, np.floor(counts))


def count_quantiles(prior: Gamma, exposure: float, probabilities: ArrayLike) -> Floats:
    """The smallest counts whose chance of not being exceeded reaches `probabilities`."""
    return _quantiles(prior.shape, prior.mean() * exposure, np.asarray(probabilities))


def _least_high_count(low: float, p_low: float, p_high: float) -> int:
    """The smallest high answer that, with this low one, shows any doubt about the rate.

    Anything less is what a known rate would give, and so cannot limit how sharp the prior is.
    """
    highest_known_mean = float(special.gammainccinv(low + 1, p_low))
    return math.ceil(special.pdtrik(p_high, highest_known_mean)) + 1


def gamma_from_counts(counts: Sequence[float], probabilities: Sequence[float], exposure: float = 1) -> Gamma:
    """The gamma prior, for events per unit of exposure, under which the count has these quantiles.

    Parameters
    ----------
    counts, probabilities
        Numbers of events, and the cumulative probability of each.
    exposure
        The time, or other exposure, in which they are counted.

    Returns
    -------
    Gamma

    Examples
    --------
    >>> gamma_from_counts([4, 10, 20], [0.1, 0.5, 0.9], exposure=5)
    Gamma(shape 4.13, rate 1.84)

    References
    ----------
    The manual: Ways of asking about a quantity (asking.md).
    """
    _check(counts, probabilities, exposure)
    stated, levels = np.array(counts, dtype=float), np.array(probabilities, dtype=float)
    if counts[-2] == 0:
        raise Refusal(
            "too_few_events",
            tr(
                "So few events cannot show how sure you are of the rate. Ask about a longer or larger "
                "exposure, until at least two of the answers are above 0."
            ),
        )
    least = _least_high_count(counts[0], probabilities[0], probabilities[-1])
    if counts[-1] < least:
        raise Refusal(
            "sharper_than_poisson",
            tr(
                "Raise the highest count to {least} or more, lower the lowest, or ask about a longer "
                "exposure. Luck alone would spread the count this widely, even if the rate were known.",
                least=rounded_number(least, 12),
            ),
            high_min=least,
        )
    ends = stated[[0, -1]], levels[[0, -1]]
    for points in ((stated, levels), ends):
        shape, mean = _solve(*points)
        misses = _misses(shape, mean, stated, levels)
        if misses.max() <= _CLOSE:
            return Gamma(shape, shape * exposure / mean)
    raise _lopsided(shape, mean, stated, levels, misses)


def _lopsided(shape: float, mean: float, counts: Floats, levels: Floats, misses: Floats) -> Refusal:
    """Say where a middle answer must go to agree with the fit through the outer two."""
    if not misses[[0, -1]].max() <= _CLOSE:
        return Refusal(
            "no_solution", tr("The counts are too far apart. Raise the lowest or lower the highest.")
        )
    index = misses.argmax()
    level = levels[index]
    low, high = _quantiles(shape, mean, level + np.array([-1, 1]) * _CLOSE * math.sqrt(level * (1 - level)))
    first, last, stated = (rounded_number(count, 12) for count in (low, high, counts[index]))
    if low == high:
        reason = tr(
            "No rate fits all these counts. Move the answer of {stated} to {count}, "
            "or move the lowest and highest.",
            stated=stated,
            count=first,
        )
    else:
        reason = tr(
            "No rate fits all these counts. Move the answer of {stated} to between {low} and {high}, "
            "or move the lowest and highest.",
            stated=stated,
            low=first,
            high=last,
        )
    return Refusal("no_solution", reason, count_min=int(low), count_max=int(high))


def _check(counts: Sequence[float], probabilities: Sequence[float], exposure: float) -> None:
    if len(counts) != len(probabilities) or len(counts) < 2:
        raise InputError("Give at least two counts, and one probability for each.")
    if not 1e-100 < exposure < 1e100:
        raise Refusal(
            "bad_input", tr("The exposure must be above 0, and of a size that can be computed with.")
        )
    if not all(0 <= count <= MAX_COUNT and float(count).is_integer() for count in counts):
        raise Refusal(
            "bad_input",
            tr("Counts must be whole numbers from 0 to {most}.", most=rounded_number(MAX_COUNT, 12)),
        )
    if not all(p < q for p, q in pairwise([0, *probabilities, 1])):
        raise Refusal("not_increasing", tr("The probabilities must rise, strictly between 0 and 1."))
    for lower, higher in pairwise(counts):
        if higher < lower:
            raise Refusal(
                "not_increasing",
                tr(
                    "The counts are out of order. Move {stated} up to {least} or more.",
                    stated=rounded_number(higher, 12),
                    least=rounded_number(lower, 12),
                ),
            )


def _solve(counts: Floats, levels: Floats) -> tuple[float, float]:
    """The shape and mean count that keep each level inside its band, and near the middle of it."""
    from scipy import optimize

    scale = np.sqrt(levels * (1 - levels))
    offsets = np.array([[-0.9], [-0.5], [-0.1]])
    # Nothing lies below 0, so that answer has no lower edge and says little about a middle.
    positive = counts > 0
    pull = np.where(positive, 0.03, 0.003)

    def residuals(logs: Floats) -> Floats:
        shape, mean = np.exp(np.clip(logs, -30, 40))
        under, middle, over = (_cdf(shape, mean, counts + offsets) - levels) / scale
        return np.concatenate([np.maximum(under, 0) * positive, np.minimum(over, 0), middle * pull])

    # Square roots of a count are nearly normal, which gives a start by a straight line.
    slope, intercept = np.polyfit(special.ndtri(levels), np.sqrt(counts + 0.375), 1)
    mean = intercept**2 + slope**2
    shape = mean / max(4 * slope**2 - 1, 0.05)
    logs = optimize.leastsq(residuals, np.log([shape, mean]), factor=0.1, full_output=True)[0]
    shape, mean = np.exp(np.clip(logs, -30, 40))
    return float(shape), float(mean)


def _misses(shape: float, mean: float, counts: Floats, levels: Floats) -> Floats:
    under, over = _cdf(shape, mean, counts - 1), _cdf(shape, mean, counts)
    return np.maximum(under - levels, levels - over) / np.sqrt(levels * (1 - levels))


def _cdf(shape: float, mean: float, counts: Any) -> Any:
    """The negative binomial distribution function, continued smoothly between whole numbers."""
    after = np.maximum(counts + 1, 1e-300)
    if shape < 1e3:
        below = special.betainc(shape, after, shape / (shape + mean))
    else:  # The complement keeps more digits here, but is several times slower.
        below = special.betaincc(after, shape, mean / (shape + mean))
    return np.where(counts > -1, below, 0.0)


def _quantiles(shape: float, mean: float, levels: Floats) -> Floats:
    return np.maximum(np.ceil(special.nbdtrik(levels, shape, shape / (shape + mean)) - 1e-9), 0)
