"""The three ways of pooling, for distributions and for event probabilities."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Protocol, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.conversion import DistributionLike, as_prior
from elicitor_gui.stats.distribution import Distribution, Floats, finite_sorted
from elicitor_gui.stats.families import (
    Beta,
    Discrete,
    Gamma,
    LogNormal,
    Mixture,
    Normal,
    Poisson,
    Probability,
)
from elicitor_gui.stats.keyed import by_key
from elicitor_gui.stats.pooling.grid import OnGrid, PoolGrid
from elicitor_gui.stats.pooling.log_pool import CountLogPool, LogPool
from elicitor_gui.stats.pooling.quantile_pool import QuantilePool


@dataclass(frozen=True)
class Method:
    summary: str
    distributions: Callable[[Sequence[Distribution], Floats], Distribution]
    probabilities: Callable[[Floats, Floats], float]
    on_grid: OnGrid


def _mean(probabilities: Floats, weights: Floats) -> float:
    return float(np.clip(weights @ probabilities, probabilities.min(), probabilities.max()))


def _mean_log_odds(probabilities: Floats, weights: Floats) -> float:
    if probabilities.min() == 0 and probabilities.max() == 1:
        raise Refusal("no_overlap", "There is no log pool, because one answer is 0% and another is 100%.")
    return float(special.expit(weights @ special.logit(probabilities)))


def _by_precision(rows: Floats, weights: Floats) -> tuple[float, float]:
    means, sds = rows.T
    precisions = weights * (sds.min() / sds) ** 2
    return precisions @ means / precisions.sum(), sds.min() / np.sqrt(precisions.sum())


def _by_parameter(rows: Floats, weights: Floats) -> Floats:
    return weights @ rows


# The families whose log pool stays in the family, and how its parameters follow from theirs.
_CLOSED: dict[type, Callable[[Floats, Floats], Any]] = {
    Normal: _by_precision,
    LogNormal: _by_precision,
    Gamma: _by_parameter,
    Beta: _by_parameter,
    Poisson: lambda rows, weights: np.exp(weights @ np.log(rows)),
}


def _refuse_lumps(parts: Sequence[Distribution], method: str) -> None:
    if places := [at for part in parts for at in part.lumps()]:
        raise Refusal(
            "bad_input",
            f"There is no {method} pool, because an answer has a lump at {places[0]:g}. Use the linear pool.",
        )


def _log_pool(parts: Sequence[Distribution], weights: Floats) -> Distribution:
    family = type(parts[0])
    if family in _CLOSED and all(type(part) is family for part in parts):
        return family(*_CLOSED[family](np.array([list(part.parameters.values()) for part in parts]), weights))
    if all(part.whole_numbers for part in parts):
        return CountLogPool(parts, weights)
    _refuse_lumps(parts, "log")
    return LogPool(parts, weights)


def _quantile_pool(parts: Sequence[Distribution], weights: Floats) -> Distribution:
    if any(part.whole_numbers and not isinstance(part, Discrete) for part in parts):
        raise Refusal(
            "bad_input",
            "There is no quantile pool of counts, because their averages are not whole numbers. "
            "Use the linear or the log pool.",
        )
    pooled = QuantilePool(parts, weights)
    if not all(isinstance(part, Discrete) for part in parts):
        _refuse_lumps(parts, "quantile")
        return pooled
    # Steps average to steps, which change wherever any part's do.
    ends = finite_sorted([0, 1], *(part.cdf(part.corners()).round(14) for part in parts))
    values, step = np.unique(pooled.ppf((ends[:-1] + ends[1:]) / 2), return_inverse=True)
    return Discrete(values, np.bincount(step, np.diff(ends)))


METHODS = {
    "linear": Method(
        "Averages the probabilities, so disagreement stays visible.", Mixture, _mean, PoolGrid.linear
    ),
    "log": Method(
        "Favours the values that everyone finds plausible.", _log_pool, _mean_log_odds, PoolGrid.log
    ),
    "quantile": Method(
        "Averages the quantiles, giving one typical answer.", _quantile_pool, _mean, PoolGrid.quantile
    ),
}


def _paired(distributions: Any, weights: Any) -> tuple[Iterable[Any], ArrayLike | None]:
    """Weights that are keyed by name go with distributions that are. A name with no weight has none."""
    members, named = by_key(distributions), by_key(weights)
    if named is None:
        return distributions if members is None else members.values(), weights
    if members is None:
        raise InputError("The weights are keyed by name, so give the distributions by name too.")
    if (stray := next((name for name in named if name not in members), None)) is not None:
        raise InputError(f"There is a weight for “{stray}”, but no distribution.")
    return members.values(), [named.get(name, 0) for name in members]


def _as_part(given: Any) -> Any:
    return Probability(float(given)) if isinstance(given, Real) else as_prior(given)


Pooled = TypeVar("Pooled", covariant=True)


class Joint(Protocol[Pooled]):
    """A prior of several quantities that has its own way of being pooled whole."""

    def pooled(self, priors: Sequence[Any], weights: ArrayLike | None, method: str) -> Pooled: ...


@overload
def pool(
    distributions: Iterable[Joint[Pooled]], weights: ArrayLike | None = None, method: str = "linear"
) -> Pooled: ...
@overload
def pool(
    distributions: Iterable[DistributionLike | float] | Mapping[str, DistributionLike | float],
    weights: ArrayLike | Mapping[str, float] | None = None,
    method: str = "linear",
) -> Distribution: ...
def pool(
    distributions: Iterable[Any],
    weights: ArrayLike | Mapping[str, float] | None = None,
    method: str = "linear",
) -> Any:
    """Combine experts' distributions, or their probabilities of one event, into one.

    Parameters
    ----------
    distributions
        Distributions, probabilities or regression priors. The last are pooled whole, by ``"linear"`` or
        ``"log"``.
    weights
        Equal by default. They are scaled to sum to 1, and a weight of zero equals absence. They can be
        keyed by name, if the distributions are too.
    method
        ``"linear"`` is the mixture F = Σ w F, ``"log"`` has density proportional to ∏ f^w, and ``"quantile"``
        has Q(p) = Σ w Q(p). Probabilities are averaged, as log-odds by ``"log"``.

    Returns
    -------
    Distribution or RegressionPrior
        For probabilities, a distribution whose `mean` is the pooled probability.

    Examples
    --------
    >>> pool([Normal(0, 1), Normal(3, 1)], weights=[2, 1], method="log")
    Normal(mean 1, sd 1)

    References
    ----------
    The manual: Fitting and pooling (fitting.md).
    """
    if method not in METHODS:
        raise InputError(f"There is no pool called {method!r}. Choose from: {', '.join(METHODS)}.")
    if not isinstance(distributions, Iterable):
        raise InputError("Give the distributions to pool as a list.")
    members, weights = _paired(distributions, weights)
    parts = [_as_part(part) for part in members]
    if joint := next((part for part in parts if hasattr(part, "pooled")), None):
        return joint.pooled(parts, weights, method)
    present = Mixture(parts, weights)
    if len(present.parts) == 1:
        return present.parts[0]
    events = [part.p for part in present.parts if isinstance(part, Probability)]
    if not events:
        return METHODS[method].distributions(present.parts, present.weights)
    if len(events) < len(present.parts):
        raise InputError("Probabilities of an event cannot be pooled with distributions of a quantity.")
    return Probability(METHODS[method].probabilities(np.array(events), present.weights))
