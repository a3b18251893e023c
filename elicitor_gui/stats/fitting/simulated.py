"""The distribution of a quantity that is known only by its draws."""

import numpy as np
from scipy import special

from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families import Discrete, Piecewise
from elicitor_gui.stats.fitting.fits import fit

SIMULATIONS = 40_000
# The fewest knots that follow the shape are used, since more would show the simulation's noise as ripples.
_KNOTS = [special.ndtr(np.linspace(-3.2, 3.2, count)) for count in (7, 13, 25)]
_TAIL = special.ndtr(np.arange(-4, -1.3, 0.05))
_FINE_LEVELS = np.r_[0, _TAIL, np.linspace(0.095, 0.905, 163), 1 - _TAIL[::-1], 1]


def distribution_of(draws: Floats, lower: float | None, upper: float | None) -> Distribution:
    """A smooth curve through the draws' quantiles, or a table where they have ties, gaps or sharp edges."""
    if np.ptp(draws) <= 1e-12 * np.abs(draws).max():
        return Discrete([np.median(draws)], [1])
    ordered = np.sort(draws)
    fine = np.asarray(np.quantile(ordered, _FINE_LEVELS))
    lower = 0.0 if fine[0] > 0 and (lower is None or lower < 0) else lower
    noise = np.sqrt(_FINE_LEVELS * (1 - _FINE_LEVELS) / len(draws))
    for levels in _KNOTS if np.all(np.diff(fine) > 0) else ():
        smooth = fit(np.quantile(ordered, levels), levels, lower, upper).get("exact")
        if smooth and np.all(np.abs(smooth.distribution.cdf(fine) - _FINE_LEVELS) < 2 * noise + 2e-4):
            return smooth.distribution
    return Piecewise(fine, _FINE_LEVELS)
