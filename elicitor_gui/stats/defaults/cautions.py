"""Three things to know before relying on a default prior."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families import Beta
from elicitor_gui.stats.models.named import observe

MAX_TRIALS = 100_000
MAX_DIMENSION = MAX_NORM = 200

DESIGNS = {
    "fixed_n": ("Fixed trials", 0.5, 0.5),
    "stop_at_successes": ("Stop at a success", 0.0, 0.5),
    "stop_at_failures": ("Stop at a failure", 0.5, 0.0),
}
"""Stopping rules, and the beta parameters of Jeffreys' prior under each."""


def posterior_by_design(design: str, successes: float, failures: float) -> Beta:
    """Jeffreys' posterior. The likelihood is the same for every design, but the prior is not.

    Parameters
    ----------
    design
        ``"fixed_n"``, ``"stop_at_successes"`` or ``"stop_at_failures"``.
    successes, failures
        The counts that were seen.

    Returns
    -------
    Beta

    Examples
    --------
    >>> posterior_by_design("stop_at_successes", 9, 3)
    Beta(alpha 9, beta 3.5)

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    observe("binomial", successes=successes, trials=successes + failures)
    _, alpha, beta = DESIGNS[design]
    if not (alpha + successes and beta + failures):
        raise Refusal(
            "improper_posterior",
            "The posterior does not exist: the count that ends sampling must be at least 1.",
        )
    return Beta(alpha + successes, beta + failures)


@dataclass(frozen=True)
class Distances:
    """How different two binomial distributions are.

    Examples
    --------
    >>> round(binomial_distance(1, 0.2, 0.5).total_variation, 3)
    0.3

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """

    first: Floats
    second: Floats
    """The probabilities of 0 to n successes."""
    kl: float
    total_variation: float
    hellinger: float
    fisher_rao: float


def binomial_distance(n: int, p1: float, p2: float) -> Distances:
    """How different two binomial distributions are, by four measures.

    Parameters
    ----------
    n
        The number of trials.
    p1, p2
        The two chances of success.

    Returns
    -------
    Distances

    Examples
    --------
    >>> round(binomial_distance(100, 0.01, 0.02).kl, 3)
    0.312

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    if not (1 <= n <= MAX_TRIALS and n == int(n) and 0 < p1 < 1 and 0 < p2 < 1):
        raise InputError(f"Give 1 to {MAX_TRIALS} trials, and two probabilities strictly between 0 and 1.")
    x = np.arange(n + 1)
    ways = -math.log1p(n) - special.betaln(x + 1, n - x + 1)
    first, second = (np.exp(ways + x * math.log(p) + (n - x) * math.log1p(-p)) for p in (p1, p2))
    return Distances(
        first,
        second,
        kl=float(n * (special.rel_entr(p1, p2) + special.rel_entr(1 - p1, 1 - p2))),
        total_variation=float(np.abs(first - second).sum() / 2),
        hellinger=float(np.linalg.norm(np.sqrt(first) - np.sqrt(second)) / math.sqrt(2)),
        fisher_rao=2 * math.sqrt(n) * abs(math.asin(math.sqrt(p1)) - math.asin(math.sqrt(p2))),
    )


@dataclass(frozen=True)
class Risks:
    """Expected total squared errors, in units of the variance of one observation.

    Examples
    --------
    >>> james_stein_risk(10, [0]).flat
    10

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """

    flat: float
    james_stein: Floats
    positive_part: Floats


def james_stein_risk(dimension: int, norms: ArrayLike) -> Risks:
    """The risks of three estimates of a normal mean vector, at each length of the true vector.

    Parameters
    ----------
    dimension
        The number of means.
    norms
        Lengths of the true vector, in standard deviations of one observation.

    Returns
    -------
    Risks

    Examples
    --------
    >>> james_stein_risk(10, [0, 2]).james_stein.round(2).tolist()
    [2.0, 4.38]

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    lengths = np.atleast_1d(np.asarray(norms, dtype=float))
    if dimension < 3:
        raise Refusal(
            "dimension_too_small", "With one or two means, nothing beats the flat prior everywhere."
        )
    if dimension > MAX_DIMENSION or not ((lengths >= 0) & (lengths <= MAX_NORM)).all():
        raise InputError(f"Use at most {MAX_DIMENSION} means, and distances from 0 to {MAX_NORM}.")
    # |X|² is a Poisson mixture of central chi-squares, and each of those has closed forms.
    means = lengths[:, None] ** 2 / 2
    j = np.arange(int(means.max() + 10 * math.sqrt(means.max()) + 30))
    weights = np.exp(special.xlogy(j, means) - means - special.gammaln(j + 1))
    df, cut = dimension + 2 * j, dimension - 2
    plain = -(cut**2) / (df - 2)
    kept = df * special.chdtr(df + 2, cut) - 2 * dimension * special.chdtr(df, cut)
    positive = kept + plain * special.chdtrc(df - 2, cut)
    return Risks(dimension, dimension + weights @ plain, dimension + weights @ positive)
