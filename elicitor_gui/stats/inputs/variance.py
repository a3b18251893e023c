"""How much of a result's variance each input accounts for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import Refusal
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import percent
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.inputs.columns import (
    Group,
    Pairs,
    checked_inputs,
    checked_values,
    deviations,
    dominance,
    is_constant,
    ranked,
)
from elicitor_gui.stats.inputs.smoothing import Smoother


@dataclass(frozen=True)
class VarianceShares:
    """The share of a result's variance that each input explains.

    Shares need not add up to 1: interactions leave a remainder, and dependent inputs overlap.

    Examples
    --------
    >>> a, b = Normal(0, 1).rvs((2, 5000), random_state=1)
    >>> round(variance_shares({"a": a, "b": b}, 2 * a + b).first_order["a"], 1)
    0.8

    References
    ----------
    Strong, M., Oakley, J. E. and Brennan, A. (2014). Medical Decision Making 34(3), 311-326.
    """

    first_order: dict[str, float]
    """By input, greatest first."""
    pairs: dict[Group, float]
    """The share of two inputs together, greatest first."""
    log: bool
    try_log: bool
    """Whether the variance is unreliable, and the result has a log to use instead."""
    notes: Notes


def variance_shares(
    inputs: Mapping[str, ArrayLike],
    result: ArrayLike,
    *,
    pairs: Pairs = False,
    log: bool = False,
    progress: Progress = unwatched,
) -> VarianceShares:
    """Each input's share of the variance of a result, Var E[Y | X] / Var Y, from joint draws.

    Parameters
    ----------
    inputs
        At least 1,000 draws of each input, by name: numbers, or labels such as the scenario drawn.
    result
        Its value in each draw.
    pairs
        Pairs of names to take together. True takes every pair of the ten leading inputs.
    log
        Whether to divide up the variance of the result's log.
    progress
        Called with the fraction done.

    Returns
    -------
    VarianceShares
        With `first_order` and `pairs`, each greatest first, and `notes`.

    Examples
    --------
    >>> import numpy as np
    >>> import elicitor_gui as el
    >>> a, b = np.random.default_rng(0).normal(size=(2, 40_000))
    >>> shares = el.variance_shares({"a": a, "b": b}, a + 2 * b).first_order
    >>> {name: round(share, 1) for name, share in shares.items()}
    {'b': 0.8, 'a': 0.2}

    References
    ----------
    Strong, M., Oakley, J. E. and Brennan, A. (2014). Medical Decision Making 34(3), 311-326.
    """
    columns, count = checked_inputs(inputs)
    values = checked_values("The result", result, count)
    if is_constant(values):
        raise Refusal("constant", "The result is the same in every draw, so no input matters to it.")
    positive = bool(values.min() > 0)
    if log and not positive:
        share = percent(float(np.mean(values <= 0)), 2)
        raise Refusal("undefined", f"The result is 0 or less in {share} of the draws, and so has no log.")
    centred = deviations(np.log(values) if log else values)
    variance = centred.var(ddof=1)

    def measure(_: Group, smoother: Smoother, rows: Any) -> float:
        given = centred[rows]
        residual = np.sum((given - smoother.fitted(given)) ** 2) / max(count - smoother.columns, 1)
        return max(0.0, float(1 - residual / variance))

    largest = dominance(centred)
    try_log = bool(largest) and positive and not log
    caution = Note(
        "unreliable_variance",
        f"One draw gives {percent(largest, 2)} of the variance, so these shares are unreliable."
        + " Use the log of the result." * try_log,
    )
    return VarianceShares(
        *ranked(columns, pairs, measure, progress), log, try_log, (caution,) * bool(largest)
    )
