"""Joint draws as a user gives them, checked; and the search over their inputs, singly and in pairs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.progress import Progress, stage
from elicitor_gui.stats.inputs.smoothing import RankedInput, Smoother, regression_on
from elicitor_gui.stats.numerics import Floats

FEWEST_DRAWS = 1000
MOST_PAIRED = 10
"""Unless pairs are named, they are those of this many leading inputs."""
_MOST_LABELS = 50
_DOMINANT = 0.05

Group = tuple[str, ...]
Pairs = bool | Iterable[Sequence[str]]


def checked_inputs(inputs: Mapping[str, ArrayLike]) -> tuple[dict[str, Any], int]:
    """Each input as floats or as labels, and the number of draws."""
    columns = {name: np.asarray(inputs[name]) for name in inputs.keys()}  # noqa: SIM118 (or a data frame)
    if not columns:
        raise InputError("Give the draws of at least one input.")
    count = next(iter(columns.values())).size
    if count < FEWEST_DRAWS:
        reason = f"At least {FEWEST_DRAWS:,} draws are needed, and there are {count:,}."
        raise Refusal("too_few_draws", reason, least=FEWEST_DRAWS)
    return {name: _input(name, draws, count) for name, draws in columns.items()}, count


def _input(name: str, draws: Any, count: int) -> Any:
    if draws.shape != (count,):
        raise InputError(f"“{name}” needs one value for each of the {count:,} draws.")
    if not all(isinstance(one, str) for one in draws):
        return checked_values(f"“{name}”", draws, count)
    if len(set(draws)) > _MOST_LABELS:
        raise InputError(f"“{name}” holds text, with more than {_MOST_LABELS} labels. Give numbers.")
    return draws.astype(str)


def checked_values(name: str, draws: ArrayLike, count: int) -> Floats:
    """A single number stands for itself in every draw."""
    try:
        values = np.broadcast_to(np.asarray(draws, dtype=float), count)
    except (TypeError, ValueError):
        raise InputError(f"{name} needs one number for each of the {count:,} draws.") from None
    if lacking := np.mean(~np.isfinite(values)):
        raise Refusal("undefined", f"{name} has no value in {percent(float(lacking), 2)} of the draws.")
    return values


def is_constant(values: Floats) -> bool:
    """Rounding is no uncertainty, as when shares are added up to their whole."""
    return bool(np.ptp(values / 2) <= 1e-14 * np.abs(values).max())


def deviations(values: Floats) -> Floats:
    """From the mean, on a scale whose squares cannot overflow. The values must not be constant."""
    scaled = values / np.abs(values).max()
    return scaled - scaled.mean()


def dominance(values: Floats) -> float:
    """The share of the variance that one draw gives, if that makes it unreliable; otherwise 0."""
    if is_constant(values):
        return 0.0
    squares = deviations(values) ** 2
    largest = float(squares.max() / squares.sum())
    return largest * (largest > _DOMINANT)


def ranked(
    columns: Mapping[str, Any],
    pairs: Pairs,
    measure: Callable[[Group, Smoother, Any], float],
    progress: Progress,
) -> tuple[dict[str, float], dict[Group, float]]:
    """A measure of each input, and of each pair, greatest first. It is given what `regression_on` gives."""
    named = None if isinstance(pairs, bool) else [_pair(one, columns) for one in pairs]
    single, share = {}, 0.3 if named or pairs is True else 1
    for done, (name, draws) in enumerate(columns.items()):
        progress(share * done / len(columns))
        single[name] = measure((name,), *regression_on([RankedInput(draws)]))
    single = dict(sorted(single.items(), key=lambda item: -item[1]))
    groups = list(combinations(list(single)[: MOST_PAIRED * bool(pairs)], 2)) if named is None else named
    inputs, paired = {name: RankedInput(columns[name]) for name in set().union(*groups)}, {}
    for done, group in enumerate(groups):
        stage(progress, share, 1)(done / len(groups))
        paired[group] = measure(group, *regression_on([inputs[name] for name in group]))
    return single, dict(sorted(paired.items(), key=lambda item: -item[1]))


def _pair(names: Sequence[str], columns: Mapping[str, Any]) -> Group:
    if isinstance(names, str) or len(set(names)) < 2:
        raise InputError("Give each pair as the names of two different inputs.")
    if len(names) > 2:
        raise Refusal("group_too_large", "Inputs can be taken one or two at a time, and no more.", most=2)
    if unknown := [name for name in names if name not in columns]:
        raise InputError(f"No input is called “{unknown[0]}”.")
    return tuple(names)
