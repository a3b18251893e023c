"""Scores for judgements of a quantity. The losses are in the quantity's units, and lower is better."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.stats.distribution import Distribution, Floats

_LEVELS = (np.arange(2000) + 0.5) / 2000


def coverage(lows: ArrayLike, highs: ArrayLike, truths: ArrayLike) -> float:
    """The share of true values inside their intervals, ends included."""
    return float(np.mean(np.less_equal(lows, truths) & np.less_equal(truths, highs)))


def quantile_loss(levels: ArrayLike, values: ArrayLike, truth: ArrayLike) -> Any:
    """The quantile (pinball) score of each stated value: `level` per unit too low, 1 - `level` too high."""
    shortfall = np.subtract(truth, values)
    return shortfall * np.subtract(levels, shortfall < 0)


def pit(prior: Distribution, truth: float) -> float:
    """The chance below the truth, and half of any chance of the truth itself (Czado and others 2009)."""
    return float(prior.cdf(truth) - prior.chance_of(truth) / 2)


def within_steps(prior: Distribution, levels: ArrayLike, values: ArrayLike) -> Floats:
    """Quantiles moved off any value that has a chance of its own, by where their level falls in its step.

    A true value that equals such a quantile is then above it just when its `pit` is above the level. A
    count's step is one wide, and a lump's a thousandth of the prior's range.
    """
    x = np.asarray(values, dtype=float)
    steps = prior.chance_of(x)
    share = (np.asarray(levels) - prior.chance_below(x)) / np.maximum(steps, 1e-300)
    width = 1.0 if prior.whole_numbers else 1e-3 * (float(np.ptp(prior.ppf([0.001, 0.999]))) or 1.0)
    return x + (steps > 0) * 0.98 * width * (share.clip(0, 1) - 0.5)


def crps(ppf: Callable[[Floats], Floats], truth: float) -> float:
    """The continuous ranked probability score: twice the quantile score, averaged over all levels."""
    return 2 * float(quantile_loss(_LEVELS, ppf(_LEVELS), truth).mean())
