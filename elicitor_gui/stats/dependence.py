"""Dependence from concordance probabilities: a Gaussian copula over any marginals.

The concordance of two quantities is the probability that both fall on the same side of their medians.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.conversion import DistributionLike, as_distribution
from elicitor_gui.stats.distribution import Distribution, Floats, Seed
from elicitor_gui.translation import tr

K = TypeVar("K", bound=Hashable)
Concordances = Mapping[tuple[K, K], float]

LEAST, MOST = 0.01, 0.99
MOST_LINKED = 30
"""How many quantities a chain of concordances may join."""
# The least eigenvalue of suggested answers: far enough from singular to survive their rounding.
_FLOOR = 0.01


def correlation(concordance: ArrayLike) -> Any:
    """The copula's correlation, sin(pi (c - 1/2))."""
    return np.sin(np.pi * (np.asarray(concordance, dtype=float) - 0.5))


def concordance(correlation: ArrayLike) -> Any:
    return 0.5 + np.arcsin(np.clip(correlation, -1, 1)) / np.pi


def chance_above_given_high(concordance: float, tail: float) -> float:
    """The chance that one quantity is above its median, given that the other is in its upper `tail`."""
    r = correlation(concordance)
    return float(0.5 + special.owens_t(special.ndtri(tail), r / np.sqrt(1 - r * r)) / tail)


def linked_sets(concordances: Concordances[K]) -> list[dict[tuple[K, K], float]]:
    """The answers, divided into sets that share no quantity."""
    sets: list[tuple[set[K], dict[tuple[K, K], float]]] = []
    for pair, value in concordances.items():
        members, answers = set(pair), {pair: value}
        for others, theirs in [one for one in sets if not one[0].isdisjoint(pair)]:
            sets.remove((others, theirs))
            members, answers = members | others, theirs | answers
        sets.append((members, answers))
    return [answers for _, answers in sets]


def quantities_in(concordances: Concordances[K]) -> list[K]:
    return list(dict.fromkeys(key for pair in concordances for key in pair))


def correlation_matrix(concordances: Concordances[K], order: Sequence[K] | None = None) -> Floats:
    """The copula's correlations, from chances of concordance.

    A pair that was not asked about gets only the dependence that the other answers pass on: the completion
    with the greatest determinant. Answers that cannot hold together are refused, with `nearest` ones.

    Parameters
    ----------
    concordances
        For each pair, the chance that both lie on the same side of their medians.
    order
        Of the rows. By default, that of first mention.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> correlation_matrix({("dose", "rate"): 0.8}).round(2).tolist()
    [[1.0, 0.81], [0.81, 1.0]]

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """
    matrix = _completed(*_arrays(concordances, order))
    if matrix is None:
        reason = tr(
            "These answers cannot all be true together. Revise them, or approve the nearest that can."
        )
        raise Refusal("not_positive_definite", reason, nearest=nearest_valid(concordances))
    return matrix


def is_valid(concordances: Concordances[K]) -> bool:
    return _completed(*_arrays(concordances)) is not None


def nearest_valid(concordances: Concordances[K]) -> dict[tuple[K, K], float]:
    """The answers that can hold together with the least sum of squared changes.

    Parameters
    ----------
    concordances
        For each pair, the chance that both lie on the same side of their medians.

    Returns
    -------
    dict[tuple[K, K], float]
        The same pairs, with their new chances.

    Examples
    --------
    >>> round(nearest_valid({("a", "b"): 0.9, ("b", "c"): 0.9, ("a", "c"): 0.3})["a", "c"], 2)
    0.47

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """
    from scipy import optimize

    if is_valid(concordances):
        return dict(concordances)
    size, rows, columns, stated = _arrays(concordances)
    wanted = concordance(stated)

    def implied(flat: Floats) -> tuple[Floats, Floats, Floats]:
        # Inner products of unit vectors are always a correlation matrix, so the search is unconstrained.
        lengths = np.linalg.norm(flat.reshape(size, size), axis=1, keepdims=True)
        units = flat.reshape(size, size) / lengths
        return (1 - _FLOOR) * (units @ units.T)[rows, columns], units, lengths

    def loss(flat: Floats) -> tuple[float, Floats]:
        r, units, lengths = implied(flat)
        misses, pull = concordance(r) - wanted, np.zeros((size, size))
        pull[rows, columns] = pull[columns, rows] = 2 * (1 - _FLOOR) * misses / (np.pi * np.sqrt(1 - r * r))
        slope = pull @ units
        slope -= units * np.sum(slope * units, axis=1, keepdims=True)
        return float(misses @ misses), (slope / lengths).ravel()

    best = optimize.minimize(loss, np.eye(size).ravel(), jac=True, method="L-BFGS-B", tol=1e-12).x
    exact = concordance(implied(best)[0])
    rounded = dict(zip(concordances, exact.round(3).tolist(), strict=True))
    return rounded if is_valid(rounded) else dict(zip(concordances, exact.tolist(), strict=True))


def valid_range(others: Concordances[K], pair: tuple[K, K]) -> tuple[float, float] | None:
    """The whole per cents that `pair` can take beside the other answers; None if there are none."""
    if not any(set(pair) <= set(quantities_in(linked)) for linked in linked_sets(others)):
        return (LEAST, MOST) if is_valid(others) else None
    matrix, order = _completed(*_arrays(others)), quantities_in(others)
    if matrix is None:
        return None
    centre = round(100 * concordance(matrix[order.index(pair[0]), order.index(pair[1])]))
    if not 0 < centre < 100 or not is_valid({**others, pair: centre / 100}):
        return None

    def edge(inside: int, outside: int) -> float:
        while abs(outside - inside) > 1:
            middle = (inside + outside) // 2
            inside, outside = (
                (middle, outside) if is_valid({**others, pair: middle / 100}) else (inside, middle)
            )
        return inside / 100

    return edge(centre, 0), edge(centre, 100)


def copula_draws(
    marginals: Sequence[DistributionLike], matrix: ArrayLike, size: int = 1, random_state: Seed = None
) -> Floats:
    """Draw from several distributions together, tied by a Gaussian copula.

    Parameters
    ----------
    marginals
        One distribution for each quantity.
    matrix
        The copula's correlations, as from `correlation_matrix`.
    size
        The number of draws.
    random_state
        A seed or a generator.

    Returns
    -------
    ndarray
        A row for each draw, and a column for each marginal.

    Examples
    --------
    >>> copula_draws([Beta(2, 8), Gamma(3, 1)], [[1, 0.5], [0.5, 1]], size=100, random_state=1).shape
    (100, 2)

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """
    correlations = np.asarray(matrix, dtype=float)
    if correlations.shape != (len(marginals),) * 2 or not _is_definite(correlations):
        raise InputError("Give a positive definite correlation matrix with a row for each marginal.")
    scores = copula_scores(correlations, size, random_state)
    return np.column_stack(
        [as_distribution(one).at_score(z) for one, z in zip(marginals, scores.T, strict=True)]
    )


def copula_scores(correlations: Floats, size: int, random_state: Seed) -> Floats:
    noise = np.random.default_rng(random_state).standard_normal((size, len(correlations)))
    return noise @ np.linalg.cholesky(correlations).T


class PairCloud:
    """A fixed cloud of points for two quantities, which glides as their concordance changes."""

    _SCORES = np.linspace(-4, 4, 161)

    def __init__(self, first: Distribution, second: Distribution, size: int = 300) -> None:
        # Evenly spread angles, so that the share of points in each quadrant matches the concordance.
        angles = 2 * np.pi * (np.arange(size) + 0.5) / size
        radii = np.sqrt(-2 * np.log((np.arange(1, size + 1) * (np.sqrt(5) - 1) / 2) % 1))
        self._along, self._across = radii * np.cos(angles), radii * np.sin(angles)
        self._x = np.interp(self._along, self._SCORES, first.at_score(self._SCORES))
        self._quantiles = second.at_score(self._SCORES)

    def points(self, concordance: float) -> tuple[Floats, Floats, Any]:
        """Both coordinates, and whether each point has them on the same side of their medians."""
        r = correlation(concordance)
        scores = r * self._along + np.sqrt(1 - r * r) * self._across
        return self._x, np.interp(scores, self._SCORES, self._quantiles), scores * self._along > 0


def _arrays(concordances: Concordances[K], order: Sequence[K] | None = None) -> tuple[int, Any, Any, Floats]:
    places = {key: at for at, key in enumerate(order or quantities_in(concordances))}
    if len(places) > MOST_LINKED:
        raise InputError(tr("At most {most} quantities can depend on one another.", most=MOST_LINKED))
    if len({frozenset(pair) for pair in concordances if pair[0] != pair[1]}) < len(concordances):
        raise InputError("Each concordance needs a pair of its own, of two different quantities.")
    if not all(0 < value < 1 for value in concordances.values()):
        raise Refusal("probability_out_of_range", tr("A concordance must be above 0% and below 100%."))
    rows, columns = np.array([[places[key] for key in pair] for pair in concordances], int).reshape(-1, 2).T
    return len(places), rows, columns, correlation(list(concordances.values()))


def _is_definite(matrix: Floats) -> bool:
    return bool(np.all(np.linalg.eigvalsh(matrix) > 1e-9))


def _completed(size: int, rows: Any, columns: Any, stated: Floats) -> Floats | None:
    """The valid matrix with these entries and the greatest determinant, if there is one."""
    target = np.eye(size)
    target[rows, columns] = target[columns, rows] = stated
    if len(stated) == size * (size - 1) // 2:
        return target if _is_definite(target) else None
    # Damped Newton steps on tr(K target) - log det K, where the precision K is zero at the pairs left out.
    i, j = np.r_[rows, :size], np.r_[columns, :size]
    precision = np.eye(size)
    for _ in range(100 + 20 * size):
        if np.sum(precision * target) <= 0 or precision.max() > 1e6:
            return None  # Every valid matrix has a positive inner product with K.
        matrix = np.linalg.inv(precision)
        slope = (target - matrix)[i, j]
        curvature = matrix[i][:, i] * matrix[j][:, j] + matrix[i][:, j] * matrix[j][:, i]
        step = np.linalg.lstsq(curvature, -slope)[0]
        if (decrement := np.sqrt(abs(2 * slope @ step))) < 1e-7:
            matrix[i, j] = matrix[j, i] = target[i, j]
            return (matrix + matrix.T) / 2 if np.abs(slope).max() < 1e-6 else None
        precision[i, j] += step / (1 + decrement)
        precision[j, i] += step / (1 + decrement)
    return None
