"""Whether a distribution of greatest entropy exists, and which it is."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.maxent.counts import discrete
from elicitor_gui.stats.maxent.density import continuous
from elicitor_gui.stats.maxent.knowledge import Knowledge
from elicitor_gui.stats.maxent.pieces import Pieces, no_maximum


@dataclass(frozen=True)
class Solution:
    """A distribution of maximum entropy, with that entropy. It works wherever a distribution does.

    Examples
    --------
    >>> round(maximum_entropy(lower=0, mean=1).entropy, 3)
    1.0

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """

    distribution: Distribution
    entropy: float
    """Relative to the base measure, in nats."""
    multipliers: tuple[float, ...] | None
    """Of x, x² and each indicator of x ≤ quantile, as far as given. None when they are infinite."""


def maximum_entropy(
    *,
    support: Iterable[float] = (),
    whole_numbers: bool = False,
    lower: float | None = None,
    upper: float | None = None,
    mean: float | None = None,
    sd: float | None = None,
    variance: float | None = None,
    quantiles: Iterable[Sequence[float]] = (),
    base: str = "flat",
) -> Solution:
    """The distribution of greatest entropy, given any of a mean, a spread and quantiles.

    Refuses with the code ``infeasible`` when no distribution fits, and ``no_maximum`` when many do but none
    has the greatest entropy.

    Parameters
    ----------
    support
        The possible values, if they can be listed.
    whole_numbers
        Whether only whole numbers are possible.
    lower, upper
        Hard limits.
    mean, sd, variance
        What is known of these. A spread needs a mean.
    quantiles
        Pairs of a value and the probability below it.
    base
        What the entropy is relative to: ``"flat"``, ``"jeffreys_binomial"``, ``"jeffreys_poisson"`` or
        ``"jeffreys_scale"``.

    Returns
    -------
    Solution

    Examples
    --------
    >>> maximum_entropy(lower=0, mean=10).distribution
    Exponential(rate 0.1)

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    if variance is not None:
        if sd is not None or variance < 0:
            raise InputError("Give either a standard deviation or a variance, and not a negative one.")
        sd = math.sqrt(variance)
    lower, upper = (None if limit == end else limit for limit, end in ((lower, -math.inf), (upper, math.inf)))
    pairs = tuple((float(value), float(probability)) for value, probability in quantiles)
    return solve(Knowledge(lower, upper, tuple(map(float, support)), whole_numbers, mean, sd, pairs, base))


def solve(known: Knowledge) -> Solution:
    pieces = Pieces.of(known)
    has_gaps = pieces.check_moments()
    open_ends = sum(map(math.isinf, pieces.limits))
    _check_enough(known, open_ends)
    if open_ends == 1 and known.sd is not None:
        # With one open end, the solution without the variance is the widest that there is.
        widest = solve(replace(known, sd=None))
        most = widest.distribution.std()
        if math.isclose(known.sd, most, rel_tol=1e-7):
            first, *rest = widest.multipliers or (0.0,)
            return replace(widest, multipliers=widest.multipliers and (first, 0.0, *rest))
        if known.sd > most:
            side = "an upper" if math.isinf(pieces.limits[1]) else "a lower"
            raise no_maximum(
                f"an sd above {rounded_number(most, 4)} is met by ever less mass ever farther out. "
                f"Add {side} limit, or lower the sd.",
                sd_max=most,
            )
    distribution, found = discrete(pieces, has_gaps) if known.discrete else continuous(pieces)
    return Solution(distribution, found.entropy, None if has_gaps else found.multipliers())


def _check_enough(known: Knowledge, open_ends: int) -> None:
    if known.mean is None and known.sd is not None:
        if open_ends and not known.quantiles:
            raise no_maximum("an sd alone does not say where the distribution lies. Add a mean.")
        raise Refusal("needs_mean", "An sd is measured about the mean. Add the mean too.")
    if open_ends > (known.mean is not None) + (known.sd is not None):
        if open_ends == 1:
            wanted = "a mean, or the other limit"
        else:
            wanted = "a mean and an sd, or both limits" if known.mean is None else "an sd, or a limit"
        raise no_maximum(f"the entropy grows without end as the mass spreads out. Add {wanted}.")
