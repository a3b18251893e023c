"""The two families that bend to the points: the metalog and the exact curve."""

import math
from contextlib import suppress

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Exact, Metalog, Piecewise, Uniform
from elicitor_gui.stats.families.curves import MOST_TERMS
from elicitor_gui.stats.fitting.points import Points
from elicitor_gui.stats.fitting.supports import linked, natural_support


def fit_metalog(points: Points) -> tuple[Distribution, list[float], int]:
    """The valid metalog with the most terms, its probability below each value, and its number of terms.

    As in Keelin (2016), the coefficients come from linear least squares on the quantiles.
    """
    support = natural_support(points)
    line, levels = np.array(linked(support, points, points.values))
    usable = np.isfinite(line)
    terms, centre = Metalog.terms(levels[usable]), line[usable][0]
    for count in range(min(points.informative, MOST_TERMS), 1, -1):
        coefficients = np.linalg.lstsq(terms[:, :count], line[usable] - centre)[0]
        # Evenly spaced points leave the tails' terms at zero, and rounding must not decide their sign.
        coefficients[np.abs(coefficients) < 1e-9 * np.abs(coefficients).max()] = 0
        coefficients[0] += centre
        with suppress(InputError):
            distribution = support.unlink(Metalog(coefficients), points.lower, points.upper)
            passes_through = count == len(line)
            fitted = (
                list(points.probabilities) if passes_through else distribution.cdf(points.values).tolist()
            )
            return distribution, fitted, count
    raise InputError("no valid metalog comes near these points")


def _taper(points: Points) -> float:
    """With one limit the curve is in logs, where a straight tail gives quartiles 1, 2, 100 a mean of 4e7.

    The open tail is normal in the quantity itself instead, or on a log scale in its tenth root.
    """
    if math.isfinite(points.lower) == math.isfinite(points.upper):
        return 0
    return 0.1 if points.log_scale else 1


def fit_exact(points: Points) -> tuple[Distribution, list[float]]:
    """The curve through every point, and its probability below each value."""
    lower, upper = points.lower, points.upper
    if not points.values:
        on_logs = points.log_scale and lower > 0
        return Piecewise([lower, upper], [0, 1], log=True) if on_logs else Uniform(lower, upper), []
    support = natural_support(points)
    line, levels = linked(support, points, points.parted)
    if len(line) == 1:
        # One point and a limit say nothing of the spread: take one unit of the log or log-odds per score.
        step = -1 if levels[0] > 0.5 else 1
        line = sorted([line[0], line[0] + step])
        levels = sorted([levels[0], float(special.ndtr(special.ndtri(levels[0]) + step))])
    for index in range(1, len(line)):  # The link can round neighbouring values together.
        line[index] = max(line[index], math.nextafter(line[index - 1], math.inf))
    distribution = support.unlink(Exact(line, levels, _taper(points)), lower, upper)
    if points.parted == points.values:
        return distribution, list(points.probabilities)
    return distribution, distribution.cdf(points.values).tolist()
