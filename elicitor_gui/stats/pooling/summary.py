"""One familiar family that stands in for a pool."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.conversion import DistributionLike, as_distribution
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families.lump import with_lump, without_lump
from elicitor_gui.stats.fitting import FAMILIES, fit
from elicitor_gui.stats.fitting.counts import COUNT_SHAPES, fit_count_chances

_CHECKED = np.linspace(0, 1, 401)[1:-1]
_FITTED = slice(9, None, 20)


@dataclass(frozen=True)
class Summary:
    """A named family in place of a pool, with its largest error in a cumulative probability.

    Examples
    --------
    >>> summarise(pool([Normal(0, 1), Normal(1, 1)]), family="normal").error < 0.01
    True

    References
    ----------
    The manual: Combining answers (combine.md).
    """

    family: str
    distribution: Distribution
    error: float
    """The largest difference between its distribution function and the pool's."""


def summarise(
    pooled: DistributionLike,
    lower: float | None = None,
    upper: float | None = None,
    families: Iterable[str] | None = None,
    *,
    family: str | None = None,
) -> Summary:
    """The named family that stands in for a pool with the least largest error.

    Counts get a count family. A lump is kept as it is, and the family stands in for the rest.

    Parameters
    ----------
    pooled
        Any distribution.
    lower, upper
        Hard limits. By default, those of the pool itself.
    families
        The names of those to try.
    family
        Name one to have it, however far out it is.

    Returns
    -------
    Summary

    Examples
    --------
    >>> summarise(pool([Normal(0, 1), Normal(1, 1)]), family="normal").distribution
    Normal(mean 0.5, sd 1.13)

    References
    ----------
    The manual: Combining answers (combine.md).
    """
    pooled = as_distribution(pooled)
    families = [family] if family else families
    if (rest := without_lump(pooled)) is None or (pooled.discrete and not pooled.whole_numbers):
        raise Refusal("not_fitted", "No family can stand in for a prior on a few single values.")
    if pooled.whole_numbers:
        return _of_counts(pooled, rest, lower, upper, families)
    if lumps := pooled.lumps():
        found, left = summarise(rest, lower, upper, families), 1 - sum(lumps.values())
        made, share = found.distribution, left
        for at, chance in lumps.items():
            share += chance
            made = with_lump(made, chance / share, at)
        return Summary(found.family, made, left * found.error)
    values = np.maximum.accumulate(pooled.ppf(_CHECKED))
    low, high = pooled.support()
    low, high = low if lower is None else lower, high if upper is None else upper
    names = families or [name for name, row in FAMILIES.items() if row.suggestible and row.support]
    tried = fit(values[_FITTED].clip(low, high), _CHECKED[_FITTED], low, high, names)
    if not (fits := list(tried)):
        alone = tried.why_skipped(tried.families[0]) if len(tried.families) == 1 else ""
        raise Refusal("not_fitted", alone or "No single family can be fitted to this pool.")
    errors = [np.abs(found.distribution.cdf(values) - _CHECKED).max() for found in fits]
    # A truncated or three-parameter family must be clearly better to be worth its awkwardness.
    costs = [
        error + 0.002 * (found.truncated + (found.size > 2))
        for error, found in zip(errors, fits, strict=True)
    ]
    best, error = fits[index := int(np.argmin(costs))], errors[index]
    # Its own quantiles show the error where the pool has little mass.
    own = best.distribution.ppf(_CHECKED)
    error = max(error, np.abs(pooled.cdf(own) - _CHECKED).max())
    return Summary(best.family, best.distribution, float(error))


def _of_counts(
    pooled: Distribution,
    rest: Distribution,
    lower: float | None,
    upper: float | None,
    families: Iterable[str] | None,
) -> Summary:
    low, high = pooled.support()
    low, high = (
        float(np.ceil(low if lower is None else lower)),
        float(np.floor(high if upper is None else upper)),
    )
    hurdle = 0 in pooled.lumps() and low == 0
    asked = rest if hurdle else pooled
    counts = np.unique(asked.ppf([0.001, *_CHECKED[_FITTED], 0.999]))
    counts = counts[(counts >= low) & (counts <= high)]
    fits = fit_count_chances(counts, asked.cdf(counts), low, high, pooled.chance_of(0) if hurdle else None)
    summaries = []
    for name in families or COUNT_SHAPES:
        if found := fits[name] if families else fits.get(name):
            values = np.unique([pooled.ppf(_CHECKED), found.distribution.ppf(_CHECKED)])
            error = float(np.abs(found.distribution.cdf(values) - pooled.cdf(values)).max())
            summaries.append((error + 0.002 * found.size, Summary(name, found.distribution, error)))
    if not summaries:
        raise Refusal("not_fitted", "No single family can be fitted to this pool.")
    return min(summaries, key=lambda pair: pair[0])[1]
