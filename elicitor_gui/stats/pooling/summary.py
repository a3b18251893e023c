"""One familiar family that stands in for a pool."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.fitting import FAMILIES, fit

_CHECKED = np.linspace(0, 1, 401)[1:-1]
_FITTED = slice(9, None, 20)


@dataclass(frozen=True)
class Summary:
    family: str
    distribution: Distribution
    error: float
    """The largest difference between its distribution function and the pool's."""


def summarise(
    pooled: Distribution,
    lower: float | None = None,
    upper: float | None = None,
    families: Iterable[str] | None = None,
) -> Summary:
    """The family with the least largest error. The limits default to those of the pool itself."""
    values = np.maximum.accumulate(pooled.ppf(_CHECKED))
    low, high = pooled.support()
    low, high = low if lower is None else lower, high if upper is None else upper
    names = families or [name for name, row in FAMILIES.items() if row.suggestible and row.support]
    fits = list(fit(values[_FITTED].clip(low, high), _CHECKED[_FITTED], low, high, names))
    if not fits:
        raise Refusal("not_fitted", "No single family can be fitted to this pool.")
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
