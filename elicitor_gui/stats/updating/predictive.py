"""What a prior expects the data to look like, and how surprising the actual data are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.numerics import invert, invert_whole
from elicitor_gui.stats.quadrature import Quadrature
from elicitor_gui.stats.updating.likelihoods import Likelihood
from elicitor_gui.stats.updating.numerical import landmarks
from elicitor_gui.stats.updating.single import Limits, overlap, possible_values, ruled_out

CONFLICT = 0.05
"""The tail probability below which prior and data are said to conflict."""
_BARS = 48


@dataclass(frozen=True)
class Predictive:
    """The prior predictive distribution of a summary of the data.

    Examples
    --------
    >>> prior_predictive(Beta(3, 70), observe("binomial", successes=9, trials=12)).conflict
    True

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """

    statistic: str
    observed: float
    whole_numbers: bool
    cdf: Callable[[Floats], Floats]

    @cached_property
    def p_value(self) -> float:
        """Twice the chance of a summary at least as far out as the observed one, on its side."""
        below, at_most = self.cdf(self.observed - np.array([float(self.whole_numbers), 0]))
        return float(np.clip(2 * min(at_most, 1 - below), 0, 1))

    @property
    def conflict(self) -> bool:
        return self.p_value < CONFLICT

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The central 95%."""
        levels, tried = np.array([0.025, 0.975]), self._near_and_far
        if self.whole_numbers:
            low, high = invert_whole(self.cdf, levels, np.unique(tried.round().clip(0)))
        else:
            low, high = invert(self.cdf, levels, tried)
        return float(low), float(high)

    @property
    def _near_and_far(self) -> Floats:
        steps = (abs(self.observed) or 1.0) * 4.0 ** np.arange(-14, 15)
        return self.observed + np.concatenate([-steps[::-1], steps])

    def histogram(self) -> tuple[Floats, Floats]:
        """Bar edges and probabilities, over the central 99% and the observed value."""
        tried: Any = self._near_and_far
        for _ in range(2):
            chances = self.cdf(tried)
            first = min(tried[max(np.count_nonzero(chances < 0.005) - 1, 0)], self.observed)
            last = max(tried[min(np.count_nonzero(chances < 0.995), tried.size - 1)], self.observed)
            tried = np.linspace(first, last, _BARS + 1)
        if self.whole_numbers:
            first, last = max(np.floor(first), 0), np.floor(last)
            width = np.ceil((last - first + 1) / _BARS)
            tried = np.arange(first, last + width + 1, width) - 0.5
        return tried, np.maximum(np.diff(self.cdf(tried)), 0)


def averaged(
    prior: Distribution, likelihood: Likelihood, domain: Limits, at_most: Callable[[Floats, Floats], Any]
) -> Callable[[Floats], Floats]:
    """The average over the prior, within the model's `domain`, of `at_most(summary, θ)`."""
    lower, upper = overlap(prior.support(), domain)
    if prior.discrete:
        nodes = possible_values(prior, likelihood)
        weights = prior.pdf(nodes) * ((nodes >= lower) & (nodes <= upper))
    elif lower < upper:
        # Panels that follow the likelihood resolve the step that `at_most` makes at the observed summary.
        grid = Quadrature(prior.logpdf, lower, upper, landmarks(prior, likelihood))
        nodes, weights = grid.nodes, grid.weights
    else:
        raise ruled_out()
    if not (kept := weights > 1e-14).any():
        raise ruled_out()
    nodes, weights = nodes[kept], weights[kept] / weights[kept].sum()

    def cdf(summaries: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.nan_to_num(at_most(summaries[:, None], nodes)) @ weights

    return cdf


def mixed(parts: Sequence[tuple[float, Predictive]]) -> Predictive:
    total, first = sum(weight for weight, _ in parts), parts[0][1]
    return Predictive(
        first.statistic,
        first.observed,
        first.whole_numbers,
        lambda summaries: np.sum([weight * part.cdf(summaries) for weight, part in parts], axis=0) / total,
    )
