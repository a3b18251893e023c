"""The distribution of a quantity that is known only by its draws."""

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families import Discrete, Lumped, Piecewise, Rounded
from elicitor_gui.stats.fitting.count_points import LARGEST_COUNT
from elicitor_gui.stats.fitting.fits import fit

SIMULATIONS = 40_000
_MOST_LISTED, _MOST_LUMPS = 100, 2
_LEAST_LUMP = 5e-4
# The fewest knots that follow the shape are used, since more would show the simulation's noise as ripples.
_KNOTS = [special.ndtr(np.linspace(-3.2, 3.2, count)) for count in (7, 13, 25)]
_TAIL = special.ndtr(np.arange(-4, -1.3, 0.05))
_FINE_LEVELS = np.r_[0, _TAIL, np.linspace(0.095, 0.905, 163), 1 - _TAIL[::-1], 1]


def distribution_of(draws: Floats, lower: float | None, upper: float | None) -> Distribution:
    """Whole numbers stay whole, and a value that many draws share stays a lump."""
    if np.ptp(draws) <= 1e-12 * np.abs(draws).max():
        return Discrete([np.median(draws)], [1])
    ordered = np.sort(draws) + 0.0
    values, starts, counts = np.unique(ordered, return_index=True, return_counts=True)
    if len(values) <= min(_MOST_LISTED, len(draws) / 10):
        return Discrete(values, counts)
    whole = (values % 1 == 0).all() and np.abs(values).max() < LARGEST_COUNT
    lumps = np.flatnonzero((counts > max(_LEAST_LUMP * len(draws), 2)) & ((values == 0) | ~whole))
    if 0 < len(lumps) <= _MOST_LUMPS:
        at, share = float(values[lumps[0]]), counts[lumps[0]] / len(draws)
        return Lumped(distribution_of(ordered[ordered != at], lower, upper), share, at)
    if not whole:
        return _curve(ordered, lower, upper)
    # The draws of each count are spread evenly over the stretch that rounds to it.
    spread = ordered - 0.5 + (np.arange(len(ordered)) - starts.repeat(counts) + 0.5) / counts.repeat(counts)
    least = min(values[0], 1) if values[0] >= 0 and (lower is None or lower < 1) else lower
    ends = None if least is None else np.ceil(least) - 0.5, None if upper is None else np.floor(upper) + 0.5
    return Rounded(_curve(spread, *ends))


def _curve(ordered: Floats, lower: float | None, upper: float | None) -> Distribution:
    """A smooth curve through the draws' quantiles, or a table where they have ties, gaps or sharp edges."""
    fine = np.asarray(np.quantile(ordered, _FINE_LEVELS))
    lower = 0.0 if fine[0] > 0 and (lower is None or lower < 0) else lower
    noise = np.sqrt(_FINE_LEVELS * (1 - _FINE_LEVELS) / len(ordered))
    for levels in _KNOTS if np.all(np.diff(fine) > 0) else ():
        smooth = fit(np.quantile(ordered, levels), levels, lower, upper).get("exact")
        if smooth and np.all(np.abs(smooth.distribution.cdf(fine) - _FINE_LEVELS) < 2 * noise + 2e-4):
            return smooth.distribution
    return Piecewise(fine, _FINE_LEVELS)
