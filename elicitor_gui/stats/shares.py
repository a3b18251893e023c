"""Shares of a whole: the Dirichlet, and the ways to it from judgements about each share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import percent, rounded_number
from elicitor_gui.stats.conversion import DistributionLike, as_distribution
from elicitor_gui.stats.distribution import Distribution, Floats, Prior, Seed
from elicitor_gui.stats.families import Beta
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.stats.fitting import fit
from elicitor_gui.stats.pooling import pool
from elicitor_gui.stats.spec import Spec
from elicitor_gui.translation import tr

ROUNDING = 0.01 + 1e-9
"""How far stated shares may miss the whole, so that three times 33% passes."""
NOTABLE_GAP = 0.05
"""How far shares that were judged one by one can miss the whole before the expert is told."""
SMALLEST_SHARE = 0.001
"""What a stated share of nothing is read as, since a Dirichlet rules nothing out."""


class Dirichlet(Prior):
    """Proportions that sum to 1. Share i has the distribution Beta(alpha_i, sum(alpha) - alpha_i).

    Parameters
    ----------
    alpha
        A positive number for each share.
    labels
        The names of the shares.

    Examples
    --------
    >>> Dirichlet([2, 3, 5], ["mild", "moderate", "severe"]).marginals()["severe"]
    Beta(alpha 5, beta 5)

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """

    def __init__(self, alpha: ArrayLike, labels: Sequence[str] = ()) -> None:
        self.alpha = number_list(alpha, "parameters of a Dirichlet")
        if len(self.alpha) < 2 or not 1e-300 < self.alpha.min() <= self.alpha.max() < 1e300:
            raise InputError(tr("A Dirichlet needs two or more parameters, each above zero."))
        self.labels = tuple(labels) or tuple(f"share {n}" for n in range(1, len(self.alpha) + 1))
        if not len(set(self.labels)) == len(self.labels) == len(self.alpha):
            raise InputError(f"Give {len(self.alpha)} different labels, one for each share.")

    @property
    def size(self) -> float:
        """How many observations the prior is worth."""
        return float(self.alpha.sum())

    def mean(self) -> Floats:
        return self.alpha / self.size

    def marginals(self) -> dict[str, Distribution]:
        alpha = self.alpha.tolist()
        return {
            label: Beta(alpha[at], math.fsum(alpha[:at] + alpha[at + 1 :]))
            for at, label in enumerate(self.labels)
        }

    def rvs(self, size: int = 1, random_state: Seed = None) -> Floats:
        """Joint draws, one row each, with a column for each of `marginals`."""
        return np.random.default_rng(random_state).dirichlet(self.alpha, size)

    def spec(self) -> Spec:
        return Spec(family="dirichlet", parameters={"alpha": tuple(self.alpha.tolist())}, labels=self.labels)

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        return cls(spec.parameters["alpha"], spec.labels)

    def describe(self) -> str:
        pairs = zip(self.labels, self.alpha.tolist(), strict=True)
        return f"Dirichlet({', '.join(f'{label} {rounded_number(alpha)}' for label, alpha in pairs)})"

    def __repr__(self) -> str:
        return self.describe()


@dataclass(frozen=True)
class SharesFit:
    """A Dirichlet, the separate judgements `before` it, and the `total` of their means.

    Examples
    --------
    >>> round(dirichlet_from_marginals([Beta(2, 8), Beta(7, 3)]).total, 2)
    0.9

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """

    dirichlet: Dirichlet
    before: tuple[Distribution, ...]
    """Each share as it was judged by itself."""
    total: float
    """What their means added up to, as a part of the whole, before they were rescaled."""


def dirichlet_from_marginals(
    marginals: Sequence[DistributionLike],
    labels: Sequence[str] = (),
    cautious: bool = False,
    whole: float = 1,
) -> SharesFit:
    """The Dirichlet nearest to separate judgements of each share.

    Each share counts as the beta with its mean and its variance v, whose size is n = alpha + beta. The means
    are rescaled to sum to 1. The common size is (Σ v (n + 1) / Σ v √(n + 1))² - 1, which keeps the standard
    deviations closest.

    Parameters
    ----------
    marginals
        A distribution for each share.
    labels
        The names of the shares.
    cautious
        Take the least n as the common size.
    whole
        What the shares add up to: 100 for percentages.

    Returns
    -------
    SharesFit

    Examples
    --------
    >>> dirichlet_from_marginals([Beta(2, 8), Beta(3, 7), Beta(5, 5)]).dirichlet.alpha.round(1).tolist()
    [2.0, 3.0, 5.0]

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """
    parts = tuple(map(as_distribution, marginals))
    means = np.array([share.mean() for share in parts]) / whole
    variances = np.array([share.var() for share in parts]) / whole**2
    spreads = means * (1 - means)
    if len(means) < 2 or not np.all((variances > 0) & (variances < spreads)):
        raise Refusal(
            "not_shares", tr("Give two or more shares, each uncertain and between 0 and the whole.")
        )
    sizes = spreads / variances - 1
    size = sizes.min() if cautious else (spreads.sum() / (variances @ np.sqrt(sizes + 1))) ** 2 - 1
    return SharesFit(Dirichlet(size * means / means.sum(), labels), parts, float(means.sum()))


def rescaled_draws(marginals: Sequence[Distribution], count: int, generator: np.random.Generator) -> Floats:
    """Rows of independent draws, each row divided by its sum."""
    draws = np.column_stack([share.rvs(count, generator) for share in marginals]).clip(1e-300)
    return draws / draws.sum(axis=1, keepdims=True)


@lru_cache(maxsize=1024)
def share_beta(values: tuple[float, ...], probabilities: tuple[float, ...]) -> Distribution:
    """The beta fitted to quantiles of one share."""
    return fit(values, probabilities, 0, 1, "beta")["beta"].distribution


def dirichlet_from_quantiles(
    values: Sequence[Sequence[float]],
    probabilities: Sequence[float],
    labels: Sequence[str] = (),
    cautious: bool = False,
) -> SharesFit:
    """Fit a beta to the quantiles of each share, and reconcile them as `dirichlet_from_marginals` does.

    Parameters
    ----------
    values
        A row of quantiles for each share.
    probabilities
        Their levels.
    labels
        The names of the shares.
    cautious
        Take the size of the vaguest share for all.

    Returns
    -------
    SharesFit

    Examples
    --------
    >>> quartiles = [[0.5, 0.55, 0.6], [0.22, 0.3, 0.35], [0.11, 0.15, 0.2]]
    >>> dirichlet_from_quantiles(quartiles, [0.25, 0.5, 0.75]).dirichlet.alpha.round().tolist()
    [17.0, 9.0, 5.0]

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """
    betas = [share_beta(tuple(row), tuple(probabilities)) for row in values]
    return dirichlet_from_marginals(betas, labels, cautious)


def dirichlet_from_estimates(estimates: ArrayLike, size: float, labels: Sequence[str] = ()) -> Dirichlet:
    """Best estimates, as proportions of 1, that are worth `size` observations."""
    means = number_list(estimates, "shares")
    if (means < 0).any():
        raise Refusal("outside_limits", tr("A share cannot be below 0%."))
    if abs((total := float(means.sum())) - 1) > ROUNDING:
        stated, gap = percent(total, 4), percent(abs(total - 1))
        if total > 1:
            reason = tr("The shares add up to {total}. Take away {excess}.", total=stated, excess=gap)
        else:
            reason = tr("The shares add up to {total}. Add {shortfall}.", total=stated, shortfall=gap)
        raise Refusal("not_whole", reason, total=total)
    means[means == 0] = min(SMALLEST_SHARE, means[means > 0].min() / 2)
    return Dirichlet(size * means / means.sum(), labels)


def pool_shares(
    priors: Sequence[Dirichlet], weights: ArrayLike | None = None, method: str = "linear"
) -> Dirichlet:
    """Pool each share as `pool` does, and reconcile the results. The log pool is exact.

    Parameters
    ----------
    priors
        One for each expert, with the same shares.
    weights, method
        As for `pool`.

    Returns
    -------
    Dirichlet

    Examples
    --------
    >>> pool_shares([Dirichlet([2, 3, 5]), Dirichlet([4, 3, 3])], method="log").alpha.round(6).tolist()
    [3.0, 3.0, 4.0]

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """
    labels = priors[0].labels
    if any(prior.labels != labels for prior in priors):
        raise InputError("Only shares of the same categories can be pooled.")
    columns = zip(*(prior.marginals().values() for prior in priors), strict=True)
    return dirichlet_from_marginals([pool(column, weights, method) for column in columns], labels).dirichlet
