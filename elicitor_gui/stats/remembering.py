"""Quantiles that several parts of a page ask for at each step of a drag."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from elicitor_gui.stats.distribution import Distribution


def quantiles_of(distribution: Distribution, levels: Iterable[float]) -> tuple[float, ...]:
    """As its `ppf`, worked out once."""
    return _quantiles(distribution.ppf, tuple(levels))  # type: ignore[arg-type]


@lru_cache(maxsize=16)
def _quantiles(ppf: Callable[[Any], Any], levels: tuple[float, ...]) -> tuple[float, ...]:
    """A method is compared by whose it is, where a distribution would be written out to be compared."""
    return tuple(ppf(levels).tolist())
