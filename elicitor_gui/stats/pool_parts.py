"""What a pool or mixture is made of."""

from typing import NamedTuple

from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.spec import Parameters, Spec


class PoolPart(NamedTuple):
    number: str
    """``2``; or ``2.1`` for the first part of a second part that is itself a pool."""
    weight: float
    """Within the pool that holds it."""
    prior: Prior


def pool_parts(prior: Prior, within: str = "") -> list[PoolPart]:
    """In an order that depends only on what they are, and so says nothing of whose they are."""
    found = []
    for number, (weight, spec) in enumerate(_weighted(prior), 1):
        part = build(spec)
        found += [PoolPart(f"{within}{number}", weight, part), *pool_parts(part, f"{within}{number}.")]
    return found


def shown_parameters(prior: Prior) -> Parameters:
    """Its `parameters`, with any weights in the order of `pool_parts`."""
    weights = tuple(weight for weight, _ in _weighted(prior))
    return prior.parameters | ({"weights": weights} if weights else {})


def _weighted(prior: Prior) -> list[tuple[float, Spec]]:
    """A wrapper's parameters include those of what it wraps, and so its pool's weights."""
    if "weights" not in prior.parameters:
        return []
    spec = prior.spec().in_order()
    while "weights" not in spec.parameters and spec.parts:
        spec = spec.parts[0]
    weights = spec.parameters.get("weights")
    return list(zip(weights, spec.parts, strict=False)) if isinstance(weights, tuple) else []
