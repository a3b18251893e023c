"""A small mixture of betas, gammas or normals that stands in for any prior."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Distribution, Floats, finite_sorted
from elicitor_gui.stats.families import Beta, Gamma, Mixture, Normal

MOST_PARTS = 4
CLOSE = 0.02
_SCORES = np.arange(-60, 61) / 10
_LEVELS = np.r_[0.001, 0.005, np.arange(1, 100) / 100, 0.995, 0.999]


class ConjugateMixture(Mixture):
    """A distribution made of a few `parts` of one family, with their `weights`, in place of another.

    Examples
    --------
    >>> conjugate_mixture(LogNormal(1, 0.3), "gamma").close
    True

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """

    def __init__(self, parts: Sequence[Distribution], weights: ArrayLike | None, error: float = 0) -> None:
        super().__init__(parts, weights)
        self.error = error
        """The largest difference from the prior at a level p, over sqrt(p (1 - p)). It is 0 if exact."""
        self.largest_gap = 0.0
        """The largest difference from the prior in a cumulative probability."""
        self.beyond_limits = 0.0
        """Its probability of values that the prior rules out."""

    @property
    def close(self) -> bool:
        return self.error <= CLOSE


class Conjugate(ABC):
    """A family, as a centre on its own line and the log of a size. Both have a row for each part."""

    support: ClassVar[tuple[float, float]]

    @abstractmethod
    def matched(self, mean: float, variance: float) -> tuple[float, float]: ...

    @abstractmethod
    def build(self, centre: float, size: float) -> Distribution: ...

    @abstractmethod
    def logs(self, x: Floats, centre: Floats, size: Floats) -> tuple[Any, Any, Any]:
        """The log density, and its derivatives in the centre and in the log of the size."""


class Betas(Conjugate):
    support = 0.0, 1.0

    def matched(self, mean: float, variance: float) -> tuple[float, float]:
        return float(special.logit(mean)), max(mean * (1 - mean) / variance - 1, 0.1)

    def build(self, centre: float, size: float) -> Distribution:
        return Beta(size * special.expit(centre), size * special.expit(-centre))

    def logs(self, x: Floats, centre: Floats, size: Floats) -> tuple[Any, Any, Any]:
        a, b, up, down = size * special.expit(centre), size * special.expit(-centre), np.log(x), np.log1p(-x)
        by_a, by_b = up - special.psi(a) + special.psi(size), down - special.psi(b) + special.psi(size)
        density = (a - 1) * up + (b - 1) * down - special.betaln(a, b)
        return density, (by_a - by_b) * a * b / size, a * by_a + b * by_b


class Gammas(Conjugate):
    support = 0.0, math.inf

    def matched(self, mean: float, variance: float) -> tuple[float, float]:
        return math.log(mean), max(mean * mean / variance, 0.05)

    def build(self, centre: float, size: float) -> Distribution:
        return Gamma(size, size * math.exp(-centre))

    def logs(self, x: Floats, centre: Floats, size: Floats) -> tuple[Any, Any, Any]:
        y = size * x * np.exp(-centre)
        density = size * np.log(y) - y - np.log(x) - special.gammaln(size)
        return density, y - size, size * (np.log(y) + 1 - special.psi(size)) - y


class Normals(Conjugate):
    support = -math.inf, math.inf

    def matched(self, mean: float, variance: float) -> tuple[float, float]:
        return mean, 1 / variance

    def build(self, centre: float, size: float) -> Distribution:
        return Normal(centre, size**-0.5)

    def logs(self, x: Floats, centre: Floats, size: Floats) -> tuple[Any, Any, Any]:
        squares = size * (x - centre) ** 2
        return (np.log(size) - squares) / 2, size * (x - centre), (1 - squares) / 2


def leaves(prior: Distribution, weight: float = 1) -> Iterator[tuple[float, Distribution]]:
    """The parts of a mixture, and of any mixtures in it, with their weights."""
    if not isinstance(prior, Mixture):
        yield weight, prior
        return
    for share, part in zip(prior.weights.tolist(), prior.parts, strict=True):
        yield from leaves(part, weight * share)


def score_nodes(prior: Distribution) -> tuple[Floats, Floats]:
    """Values and weights for averaging over the prior: each part's quantiles at even normal scores."""
    weights, parts = zip(*leaves(prior), strict=True)
    heights = special.softmax(-(_SCORES**2) / 2)
    return np.concatenate([part.at_score(_SCORES) for part in parts]), np.outer(weights, heights).ravel()


def nearest_mixture(
    prior: Distribution, family: Conjugate, change: Callable[[Any], Any] = lambda x: x
) -> ConjugateMixture:
    """The fewest parts that are close to the distribution of `change(x)`, or else the best four.

    Each number of parts has the greatest mean log density over the prior: the criterion of RBesT's
    automixfit, without its random draws.
    """
    corners = finite_sorted(prior.corners())
    if prior.has_atoms or (prior.cdf(corners) - prior.cdf(np.nextafter(corners, -np.inf)) > 1e-9).any():
        raise Refusal("lump", "A prior that gives probability to single values has no conjugate mixture.")
    x, weights = score_nodes(prior)
    with np.errstate(all="ignore"):
        x, quantiles = change(x), np.sort(change(prior.ppf(_LEVELS)))
    order, (lower, upper) = x.argsort(), family.support
    x, weights = x[order].clip(max(lower + 1e-300, -1e150), min(upper - 2e-16, 1e150)), weights[order]
    for count in range(1, MOST_PARTS + 1):
        with np.errstate(all="ignore"):
            _, found = min(
                (_fitted(x, weights, family, start) for start in _starts(x, weights, count)),
                key=lambda outcome: outcome[0],
            )
        found.error = float(np.max(np.abs(found.cdf(quantiles) - _LEVELS) / np.sqrt(_LEVELS * (1 - _LEVELS))))
        if found.close:
            break
    return found


def _moments(x: Floats, weights: Floats) -> tuple[float, float]:
    mean = np.average(x, weights=weights)
    return float(mean), float(np.average((x - mean) ** 2, weights=weights))


def _starts(x: Floats, weights: Floats, count: int) -> Iterator[list[tuple[float, float]]]:
    """Means and variances: of slices of equal probability, and of nested parts."""
    mean, variance = _moments(x, weights)
    slices = np.minimum(((weights.cumsum() - weights / 2) * count).astype(int), count - 1)
    yield [_moments(x[slices == at], weights[slices == at]) for at in range(count)]
    if count > 1:
        yield [(mean, variance * 3 ** (at - (count - 1) / 2)) for at in range(count)]


def _fitted(
    x: Floats, weights: Floats, family: Conjugate, start: list[tuple[float, float]]
) -> tuple[float, ConjugateMixture]:
    from scipy import optimize

    centres, sizes = np.array([family.matched(mean, max(variance, 1e-300)) for mean, variance in start]).T[
        ..., None
    ]
    # Each centre moves in its own part's standard errors, so that units and sizes play no part.
    units = (np.array([family.logs(x, centres, sizes)[1] ** 2 @ weights]).T / len(start)) ** -0.5

    def parts(at: Floats) -> tuple[Floats, Floats, Floats]:
        shares, moves, growths = at.reshape(3, -1, 1)
        return special.log_softmax(shares), centres + units * moves, sizes * np.exp(growths)

    def loss(at: Floats) -> tuple[float, Floats]:
        shares, *own = parts(at)
        density, by_centre, by_size = family.logs(x, *own)
        total = np.logaddexp.reduce(density + shares)
        held = np.exp(density + shares - total) * weights
        gains = (
            held.sum(axis=1) - np.exp(shares[:, 0]),
            (held * by_centre * units).sum(axis=1),
            (held * by_size).sum(axis=1),
        )
        return -float(total @ weights), -np.concatenate(gains)

    first = np.zeros(3 * len(start))
    origin = loss(first)[0]

    def from_origin(at: Floats) -> tuple[float, Floats]:
        value, gradient = loss(at)
        return (value - origin, gradient) if math.isfinite(value) else (1e9, first)

    best = optimize.minimize(
        from_origin, first, jac=True, method="L-BFGS-B", options={"ftol": 1e-9, "maxcor": 20}
    )
    shares, *own = (column.ravel().tolist() for column in parts(best.x))
    return best.fun + origin, ConjugateMixture([*map(family.build, *own)], np.exp(shares))
