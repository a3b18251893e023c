"""What earlier studies say about their overall mean, mu, at each value of tau."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.stats.updating.sample import MAX_SIZE

MOST_STUDIES = 500
NEGLIGIBLE = 22
"""A node whose log weight is this far below the greatest plays no part."""
_MEANS = 49
_POINTS, _HEIGHTS = np.polynomial.hermite_e.hermegauss(15)


class MeanPrior(NamedTuple):
    centre: float = 0
    precision: float = 0
    """Zero if it is flat."""


class NormalParts(NamedTuple):
    """A mixture of normals for a new study's true value, with a row for each tau."""

    logs: Floats
    """Of the weights, before tau's own prior."""
    means: Floats
    sds: Floats


@dataclass(frozen=True, eq=False)
class StudyResults(ABC):
    estimates: Floats
    errors: Floats

    @abstractmethod
    def given(self, taus: Floats, prior: MeanPrior) -> NormalParts: ...

    def _pooled(self, taus: Floats, prior: MeanPrior) -> tuple[Floats, Floats, Floats]:
        """Each estimate's precision, and the mean and precision of mu, were the estimates normal."""
        each = 1 / (self.errors**2 + taus[:, None] ** 2)
        precision = prior.precision + each.sum(axis=1)
        return each, (prior.precision * prior.centre + each @ self.estimates) / precision, precision


class NormalResults(StudyResults):
    @classmethod
    def of(cls, estimates: ArrayLike, standard_errors: ArrayLike) -> "NormalResults":
        values, errors = _paired(estimates=estimates, standard_errors=standard_errors)
        if (errors <= 0).any():
            raise Refusal("bad_input", "Every standard error must be above 0.")
        if max(np.abs(values).max(), errors.max()) > 1e50 or errors.min() < 1e-50:
            raise Refusal("bad_input", "These numbers are too large or too small. Use another unit.")
        return cls(values, errors)

    def given(self, taus: Floats, prior: MeanPrior) -> NormalParts:
        each, mean, precision = self._pooled(taus, prior)
        squares = (each * (self.estimates - mean[:, None]) ** 2).sum(axis=1)
        squares += prior.precision * (mean - prior.centre) ** 2
        logs = (np.log(each).sum(axis=1) - np.log(precision) - squares) / 2
        return NormalParts(logs[:, None], mean[:, None], np.sqrt(1 / precision + taus**2)[:, None])


@dataclass(frozen=True, eq=False)
class BinomialResults(StudyResults):
    """On the scale of log-odds. The estimates only say where to look: the likelihood is the binomial one."""

    successes: Floats
    trials: Floats

    @classmethod
    def of(cls, successes: ArrayLike, trials: ArrayLike) -> "BinomialResults":
        hits, sizes = _paired(successes=successes, trials=trials)
        if (np.r_[hits, sizes] % 1).any() or hits.min() < 0 or sizes.min() < 1 or sizes.max() > MAX_SIZE:
            raise Refusal(
                "impossible_counts", "Successes must be whole numbers from 0, and trials from 1 to 1e12."
            )
        if (hits > sizes).any():
            raise Refusal("impossible_counts", "There cannot be more successes than trials.")
        up, down = hits + 0.5, sizes - hits + 0.5
        return cls(np.log(up / down), np.sqrt(1 / up + 1 / down), hits, sizes)

    def given(self, taus: Floats, prior: MeanPrior) -> NormalParts:
        if not (prior.precision or 0 < self.successes.sum() < self.trials.sum()):
            raise Refusal("improper_posterior", "A flat prior for the mean needs a success and a failure.")
        _, centre, precision = self._pooled(taus, prior)
        low, high = centre - 8 / np.sqrt(precision), centre + 8 / np.sqrt(precision)
        means, logs = np.empty((2, taus.size, _MEANS))
        rows = np.arange(taus.size)
        for _ in range(30):
            means[rows] = np.linspace(low, high, _MEANS, axis=1)
            logs[rows] = self._log_likelihood(means[rows], taus[rows])
            logs[rows] -= prior.precision * (means[rows] - prior.centre) ** 2 / 2
            low, high, settled = refocused(means[rows], logs[rows])
            rows, low, high = rows[~settled], low[~settled], high[~settled]
            if not rows.size:
                break
        spacing = np.diff(means[:, :2])
        return NormalParts(
            logs + np.log(spacing), means, np.maximum(taus[:, None], spacing / 2).repeat(_MEANS, 1)
        )

    def _log_likelihood(self, means: Floats, taus: Floats) -> Floats:
        """Each study's true value is integrated out by Gauss-Hermite, about the integrand's mode."""
        mu, tau = means[..., None], taus[:, None, None].clip(1e-12)
        offset, curvature = self._modes(mu, tau**2)
        width, score = curvature**-0.5, offset / tau

        def height(point: float) -> Floats:
            z = score + width * point
            theta = mu + tau * z
            shared = self.trials * np.log1p(np.exp(-np.abs(theta)))
            return theta * (self.successes - self.trials * (theta > 0)) - shared - (z * z - point**2) / 2

        top = height(0)
        total = sum(weight * np.exp(height(at) - top) for at, weight in zip(_POINTS, _HEIGHTS, strict=True))
        return (top + np.log(total * width)).sum(axis=2)

    def _modes(self, mu: Floats, variance: Floats) -> tuple[Floats, Floats]:
        """Each mode less mu, and the curvature there over the prior's.

        The slope bends one way on each side of even odds, so Newton's steps converge if kept on the mode's.
        """
        above = variance * (self.successes - self.trials / 2) + mu > 0
        offset = (self.estimates - mu) * variance / (variance + self.errors**2)
        for _ in range(200):
            offset = np.where((mu + offset > 0) == above, offset, -mu)
            rarer = special.expit(-np.abs(mu + offset))
            surplus = self.successes - self.trials * above + self.trials * np.where(above, rarer, -rarer)
            curvature = 1 + variance * self.trials * rarer * (1 - rarer)
            step = (variance * surplus - offset) / curvature
            offset = offset + step
            if (step**2 * curvature < 1e-6 * np.minimum(variance, curvature) + 1e-24).all():
                break
        return offset, curvature


def refocused(nodes: Floats, logs: Floats) -> tuple[Floats, Floats, np.ndarray]:
    """For each row of even nodes, better ends; and whether it already has its weight well within it."""
    held, count = logs > logs.max(axis=1, keepdims=True) - NEGLIGIBLE, nodes.shape[1]
    first, last = held.argmax(axis=1), count - 1 - held[:, ::-1].argmax(axis=1)
    step = nodes[:, 1] - nodes[:, 0]
    low = nodes[:, 0] + step * np.where(held[:, 0], -count / 2, first - 1)
    high = nodes[:, 0] + step * np.where(held[:, -1], 1.5 * count, last + 1)
    return low, high, ~(held[:, 0] | held[:, -1]) & (last - first > count / 2)


def _paired(**lists: ArrayLike) -> tuple[Floats, Floats]:
    names = [name.replace("_", " ") for name in lists]
    first, second = map(number_list, lists.values(), names)
    if first.size != second.size:
        raise InputError(f"There are {first.size} {names[0]} but {second.size} {names[1]}.")
    if not 1 <= first.size <= MOST_STUDIES:
        raise InputError(f"Give from 1 to {MOST_STUDIES} studies, not {first.size}.")
    return first, second
