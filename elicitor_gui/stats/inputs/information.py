"""What it is worth to learn an input before choosing between options."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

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
    dominance,
    is_constant,
    ranked,
)
from elicitor_gui.stats.inputs.smoothing import Smoother
from elicitor_gui.stats.numerics import Floats

SHUFFLES = 20


@dataclass(frozen=True)
class InformationValue:
    """What it is worth to learn each input before a choice.

    Values are in the options' unit. Those of learning several inputs do not add up.

    Examples
    --------
    >>> gain = Normal(1, 2).rvs(5000, random_state=1)
    >>> information_value({"gain": gain}, {"Wait": 0, "Act": gain}).best_option
    'Act'

    References
    ----------
    Strong, M., Oakley, J. E. and Brennan, A. (2014). Medical Decision Making 34(3), 311-326.
    """

    means: dict[str, float]
    """Each option's expected value."""
    chance_best: dict[str, float]
    """How often each option turns out best. Options that tie share the draw."""
    best_option: str
    evpi: float
    """The expected gain from learning every input."""
    evppi: dict[str, float]
    """The expected gain from learning each input, greatest first."""
    pairs: dict[Group, float]
    too_small: frozenset[str | Group]
    """The inputs and pairs whose value is too small to tell from that of a shuffled one."""
    notes: Notes


def require_options(count: int) -> None:
    if count < 2:
        raise Refusal("one_option", "A choice needs at least two options. Doing nothing can be one, worth 0.")


def information_value(
    inputs: Mapping[str, ArrayLike],
    options: Mapping[str, ArrayLike],
    *,
    pairs: Pairs = False,
    progress: Progress = unwatched,
) -> InformationValue:
    """The best option, and the expected value of perfect information on all inputs and on each.

    Parameters
    ----------
    inputs
        At least 1,000 draws of each input, by name: numbers, or labels such as the scenario drawn.
    options
        By name, each option's value in each draw, or one number. They share a unit, and larger is better.
    pairs
        Pairs of names to learn together. True takes every pair of the ten leading inputs.
    progress
        Called with the fraction done.

    Returns
    -------
    InformationValue
        With `best_option`, `means`, `evpi`, `evppi`, `pairs`, `too_small` and `notes`.

    Examples
    --------
    >>> import numpy as np
    >>> import elicitor_gui as el
    >>> gain, cost = np.random.default_rng(0).normal([11, 10], [4, 3], (40_000, 2)).T
    >>> found = el.information_value({"gain": gain, "cost": cost}, {"Wait": 0, "Build": gain - cost})
    >>> found.best_option, round(found.evpi, 1), list(found.evppi)
    ('Build', 1.5, ['gain', 'cost'])

    References
    ----------
    Strong, M., Oakley, J. E. and Brennan, A. (2014). Medical Decision Making 34(3), 311-326.
    """
    names = list(options.keys())
    require_options(len(names))
    columns, count = checked_inputs(inputs)
    values = np.column_stack([checked_values(f"“{name}”", options[name], count) for name in names])
    if all(map(is_constant, values.T)):
        raise Refusal("constant", "No option's value is uncertain, so there is nothing to learn.")
    means = (values / count).sum(axis=0)
    best = int(means.argmax())
    # Against the best option, so that one which is always best leaves exactly nothing to gain.
    gains = np.delete(values - values[:, [best]], best, axis=1)
    evpi, too_small = _mean_gain(gains), set[str | Group]()
    floors = WeakKeyDictionary[Smoother, float]()

    def measure(group: Group, smoother: Smoother, rows: Any) -> float:
        value = min(_mean_gain(smoother.fitted(gains[rows])), evpi)
        if value and smoother not in floors:
            floors[smoother] = _by_chance(smoother, gains)
        if not value or value < floors[smoother]:
            too_small.add(group if len(group) > 1 else group[0])
        return value

    evppi, paired = ranked(columns, pairs, measure, progress)
    winners = values == values.max(axis=1, keepdims=True)
    chances = (winners / winners.sum(axis=1, keepdims=True)).mean(axis=0)
    largest = max(map(dominance, gains.T))
    caution = Note(
        "unreliable_variance",
        f"One draw gives {percent(largest, 2)} of the variance between two options, so these values are "
        "unreliable. Look for a very long tail, or a division by a value near zero.",
    )
    return InformationValue(
        dict(zip(names, means.tolist(), strict=True)),
        dict(zip(names, chances.tolist(), strict=True)),
        names[best],
        evpi,
        evppi,
        paired,
        frozenset(too_small),
        (caution,) * bool(largest),
    )


def _mean_gain(gains: Floats) -> float:
    return float(gains.max(axis=1, initial=0).mean())


def _by_chance(smoother: Smoother, gains: Floats) -> float:
    """The most that overfitting alone gives. Shuffling the gains is the same as shuffling the input."""
    generator = np.random.default_rng(0)
    shuffled = (gains[generator.permutation(len(gains))] for _ in range(SHUFFLES))
    return max(_mean_gain(smoother.fitted(one)) for one in shuffled)
