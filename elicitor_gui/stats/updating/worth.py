"""How much data a prior is worth: its conjugate mixture, and that mixture's effective sample size."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.conversion import DistributionLike, as_distribution
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families import Beta, Gamma, Mixture, Normal
from elicitor_gui.stats.updating.likelihoods import (
    BetaShaped,
    GammaShaped,
    Likelihood,
    LogNormalShaped,
    NormalShaped,
)
from elicitor_gui.stats.updating.mixtures import ConjugateMixture, score_nodes

_KINDS: dict[str, Callable[[float], Likelihood]] = {
    "beta": lambda whole: BetaShaped(0, 0, whole),
    "gamma": lambda _: GammaShaped(0, 0),
    "normal": lambda _: NormalShaped(0, 0),
    "lognormal": lambda _: LogNormalShaped(0, 0),
}


def whole_of(prior: Distribution) -> float:
    """100 for a prior that its limits show to be in per cent; otherwise 1."""
    lower, upper = prior.support()
    return 100 if lower >= 0 and upper == 100 else 1


def conjugate_mixture(distribution: DistributionLike, kind: str) -> ConjugateMixture:
    """A mixture of up to four betas, gammas or normals that stands in for a prior.

    Parameters
    ----------
    distribution
        One that is such a mixture already passes unchanged. One with limits 0 and 100 gets betas in per cent.
    kind
        ``"beta"``, ``"gamma"`` or ``"normal"``. For a ratio, ``"lognormal"`` gives normals for its
        logarithm.

    Returns
    -------
    ConjugateMixture
        With the fewest parts that are `close`. Its `error` says how near it is.

    Examples
    --------
    >>> conjugate_mixture(Gamma(3, 2), "gamma").parts
    (Gamma(shape 3, rate 2),)

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    if kind not in _KINDS:
        raise InputError(f"There is no conjugate mixture of {kind!r}. Choose from: {', '.join(_KINDS)}.")
    prior = as_distribution(distribution)
    whole = whole_of(prior) if kind == "beta" else 1
    likelihood = _KINDS[kind](whole)
    if (outside := _outside(prior, *likelihood.domain)) > 1e-9:
        limits = " to ".join(map(exact_number, likelihood.domain)).replace("inf", "infinity")
        raise Refusal(
            "wrong_support", f"{percent(outside, 2)} of this prior lies outside a {kind}'s {limits}."
        )
    found = likelihood.mixture(prior)
    assert found is not None
    scaled = ConjugateMixture([*map(likelihood.prior_for, found.parts)], found.weights, found.error)
    if found.error:
        levels = np.linspace(0.0025, 0.9975, 399)
        scaled.largest_gap = float(np.abs(scaled.cdf(prior.ppf(levels)) - levels).max())
    scaled.beyond_limits = _outside(scaled, *prior.support())
    return scaled


def _outside(prior: Distribution, lower: float, upper: float) -> float:
    return float(prior.cdf(np.nextafter(lower, -np.inf)) + prior.sf(upper))


def elir(mixture: DistributionLike, sd: float | None = None) -> float:
    """The effective sample size of a mixture of betas, gammas or normals.

    It is the expected local information ratio. Where that diverges or is negative, the refusal's code is
    ``undefined``.

    Parameters
    ----------
    mixture
        As from `conjugate_mixture`, or a single beta, gamma or normal.
    sd
        For normals, the standard deviation of one observation.

    Returns
    -------
    float
        In trials for betas, in exposure for gammas, and in observations for normals.

    Examples
    --------
    >>> round(elir(robust(Beta(30, 70), 0.2)))
    68

    References
    ----------
    Neuenschwander, Weber, Schmidli and O'Hagan (2020).
    """
    prior = as_distribution(mixture)
    exact = (_KINDS[kind](whole_of(prior)).exact_mixture(prior) for kind in ("beta", "gamma", "normal"))
    if (found := next(filter(None, exact), None)) is None:
        raise InputError("Give a mixture of betas, of gammas or of normals. conjugate_mixture makes one.")
    if isinstance(found.parts[0], Normal) and not (sd is not None and 0 < sd < math.inf):
        raise InputError("For normals, give sd: the standard deviation of one observation, above zero.")
    return expected_information(found, sd or 1)


def expected_information(mixture: Mixture, sd: float = 1, in_events: bool = False) -> float:
    """`elir`. With `in_events`, gammas count the events of exponential times rather than exposure."""
    x, weights = score_nodes(mixture)
    parts: Any = mixture.parts
    shapes: list[list[float]] = []
    if isinstance(parts[0], Beta):
        x = x.clip(1e-300, 1 - 2e-16)
        sizes, variance = np.array([part.alpha + part.beta for part in parts]), x * (1 - x)
        shapes = [[part.alpha for part in parts], [part.beta for part in parts]]
    elif isinstance(parts[0], Gamma):
        x = x.clip(1e-300)
        sizes, variance = np.array([part.rate for part in parts]), np.ones_like(x) if in_events else x
        shapes = [] if in_events else [[part.shape for part in parts]]
    else:
        sizes, variance = np.array([sd**2 / part.var() for part in parts]), np.full_like(x, sd**2)
    means = np.array([part.mean() for part in parts])
    shares = special.softmax(np.log(mixture.weights)[:, None] + [part.logpdf(x) for part in parts], axis=0)
    pulls: Floats = sizes[:, None] * (means[:, None] - x)
    spread = (shares * (pulls - (shares * pulls).sum(axis=0)) ** 2).sum(axis=0)
    size = mixture.weights @ (sizes * means if in_events else sizes) - weights @ (spread / variance)
    if any(len({shape for shape in row if shape <= 1}) > 1 for row in shapes):
        raise Refusal("undefined", "The effective sample size diverges: two parts both pile up at a limit.")
    if not size > 0:
        raise Refusal("undefined", "The effective sample size is undefined: its formula comes out negative.")
    return float(size)
