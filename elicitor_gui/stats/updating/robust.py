"""A prior mixed with a vague one, so that the data can overrule it when the two conflict."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.stats.conversion import DistributionLike, HoldsDistribution, HoldsFits, as_prior
from elicitor_gui.stats.distribution import Distribution, Floats, Prior, Seed
from elicitor_gui.stats.families import (
    Beta,
    Discrete,
    Gamma,
    Histogram,
    LogNormal,
    Mirrored,
    Mixture,
    NegativeBinomial,
    Normal,
    Rounded,
    Uniform,
    shifted,
    with_lump,
)
from elicitor_gui.stats.families.declared import shares
from elicitor_gui.stats.families.lump import without_lump
from elicitor_gui.stats.maxent.counts import Geometric
from elicitor_gui.stats.population import NormalPopulation
from elicitor_gui.stats.shares import Dirichlet
from elicitor_gui.stats.spec import Spec
from elicitor_gui.stats.updating.mixtures import ConjugateMixture

USUAL_WEIGHT = 0.2
_NORMAL_QUARTILE_GAP = 1.349


class JointMixture(Prior):
    """A mixture of priors for the same several quantities."""

    def __init__(self, parts: Sequence[Any], weights: ArrayLike) -> None:
        labels = {tuple(part.marginals()) for part in parts}
        if len(labels) != 1 or len(labels.pop()) < 2:
            raise InputError("A joint mixture needs proper priors for the same several quantities.")
        self.parts, self.weights = tuple(parts), shares(weights, len(parts))

    def marginals(self) -> dict[str, Distribution]:
        each = [part.marginals() for part in self.parts]
        return {label: Mixture([one[label] for one in each], self.weights) for label in each[0]}

    def rvs(self, size: int = 1, random_state: Seed = None) -> Floats:
        """Joint draws, one row each, with a column for each of `marginals`."""
        generator = np.random.default_rng(random_state)
        counts = generator.multinomial(size, self.weights)
        draws = [part.rvs(count, generator) for part, count in zip(self.parts, counts, strict=True)]
        return generator.permutation(np.concatenate(draws))

    def spec(self) -> Spec:
        parts = tuple(part.spec() for part in self.parts)
        return Spec(family="joint_mixture", parameters={"weights": tuple(self.weights.tolist())}, parts=parts)

    @classmethod
    def from_spec(cls, spec: Spec, parts: Sequence[Prior]) -> Self:
        return cls(parts, spec.parameters["weights"])

    def describe(self) -> str:
        pairs = zip(self.weights, self.parts, strict=True)
        return "Mixture of " + "; ".join(f"{rounded_number(w)}: {part.describe()}" for w, part in pairs)

    def __repr__(self) -> str:
        return self.describe()


def mixture(parts: Sequence[Any], weights: ArrayLike) -> Prior:
    return Mixture(parts, weights) if isinstance(parts[0], Distribution) else JointMixture(parts, weights)


@overload
def robust(
    prior: Distribution | HoldsDistribution | HoldsFits,
    weight: float = USUAL_WEIGHT,
    lower: float | None = None,
    upper: float | None = None,
) -> Distribution: ...
@overload
def robust(
    prior: DistributionLike,
    weight: float = USUAL_WEIGHT,
    lower: float | None = None,
    upper: float | None = None,
) -> Prior: ...
def robust(
    prior: DistributionLike,
    weight: float = USUAL_WEIGHT,
    lower: float | None = None,
    upper: float | None = None,
) -> Prior:
    """A prior with some weight moved to a vague one, so that conflicting data can overrule it.

    The vague prior is uniform between two limits. With one it is log-normal, three times as wide in logs as
    the prior, and with none it is normal and ten times as wide. For a count it is uniform, or else a negative
    binomial of size 1/2 with three times the prior's mean. A lump gets half of it. It never depends on the
    data. A conjugate mixture gets one more of its own family, and so stays conjugate.

    Parameters
    ----------
    prior
        The informative prior.
    weight
        Of the vague part.
    lower, upper
        The limits that the vague part fills. By default, the prior's own.

    Returns
    -------
    Prior

    Examples
    --------
    >>> round(robust(Beta(30, 70), 0.2).mean(), 2)
    0.34

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    prior = as_prior(prior)
    if not 0 < weight < 1:
        raise InputError("The weight of the vague prior must be between 0 and 1.")
    return mixture([prior, _vague(prior, lower, upper)], [1 - weight, weight])


_VAGUE_MEMBERS: dict[str, Callable[[Distribution], Prior]] = {
    "beta": lambda prior: shifted(Beta(1, 1), 0, prior.support()[1]),
    "gamma": lambda prior: Gamma(1, 1 / prior.mean()),
    "normal": lambda prior: _vague_continuous(prior, *prior.support()),
    "lognormal": lambda prior: LogNormal(
        math.log(prior.median()), max(2, 3 * np.ptp(np.log(prior.interval(0.5))) / _NORMAL_QUARTILE_GAP)
    ),
}
_VAGUE: dict[type, Callable[[Any], Prior]] = {
    Dirichlet: lambda prior: Dirichlet(np.ones(len(prior.labels)), prior.labels),
    NormalPopulation: lambda prior: NormalPopulation(
        prior.m, min(prior.k, 1) / 100, min(prior.r, 1), prior.s
    ),
    ConjugateMixture: lambda prior: _VAGUE_MEMBERS[prior.parts[0].family](prior),
    JointMixture: lambda prior: _vague(prior.parts[0], None, None),
    Geometric: lambda prior: Geometric(prior.start, prior.ratio**0.1),
    Discrete: lambda prior: Discrete(prior.values, np.ones(prior.values.size)),
}


def _vague(prior: Prior, lower: float | None, upper: float | None) -> Prior:
    if type(prior) in _VAGUE:
        return _VAGUE[type(prior)](prior)
    if not isinstance(prior, Distribution):
        raise InputError("An improper prior is vague already, and cannot be given a weight in a mixture.")
    low, high = prior.support()
    low, high = low if lower is None else lower, high if upper is None else upper
    if prior.whole_numbers:
        return _vague_count(prior, np.ceil(low), np.floor(high))
    if (lumps := prior.lumps()) and (rest := without_lump(prior)):
        vague: Any = _vague(rest, lower, upper)
        return with_lump(vague, 0.5, max(lumps, key=lumps.__getitem__))
    return _vague_continuous(prior, low, high)


def _vague_continuous(prior: Distribution, low: float, high: float) -> Distribution:
    if math.isfinite(high - low):
        return Uniform(low, high)
    quartiles = prior.ppf([0.25, 0.5, 0.75])
    if math.isinf(low) and math.isinf(high):
        return Normal(quartiles[1], 10 * np.ptp(quartiles) / _NORMAL_QUARTILE_GAP)
    distances = quartiles - low if math.isfinite(low) else high - quartiles
    if distances.min() <= 0:
        raise InputError(
            "A quarter or more of this prior lies beyond the limit, so it cannot be made robust."
        )
    logs = np.log(distances)
    wide = LogNormal(logs[1], max(1.0, 3 * np.ptp(logs) / _NORMAL_QUARTILE_GAP))
    return shifted(wide, low) if math.isfinite(low) else Mirrored(wide, high)


def _vague_count(prior: Distribution, low: float, high: float) -> Distribution:
    if math.isfinite(high - low):
        return Histogram([low - 0.5, high + 0.5], [1])
    if math.isinf(low) and math.isinf(high):
        return Rounded(Normal(prior.mean(), 10 * max(prior.std(), 1)))
    limit, direction = (low, 1) if math.isfinite(low) else (high, -1)
    return shifted(NegativeBinomial(3 * max(abs(prior.mean() - limit), 1), 0.5), float(limit), direction)
