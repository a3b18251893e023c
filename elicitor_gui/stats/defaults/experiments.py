"""Simulated experiments for the numerical reference prior.

Each draws samples of size k at θ and returns, for every sample, the log of the posterior density at θ under
the starting function: log L(θ) - log ∫ L(t) dt.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import bdtr, digamma

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.defaults.scipy_model import ScipyModel, extent
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.numerics import gauss_nodes
from elicitor_gui.stats.unbounding import Unbounding

_GRID = np.linspace(0, 1, 25)
_NEGLIGIBLE = 11.0
"""How far the log integrand must have fallen at the ends of a window."""


@dataclass(frozen=True)
class Experiment:
    label: str
    domain: tuple[float, float]
    simulate: Callable[[float, int, int, Generator], Floats]
    """From θ, the sample size, the number of samples and a generator."""
    keeps_samples: bool = False
    """Whether the work grows with the sample size, for want of a sufficient statistic."""
    window: tuple[float, float] = (0.2, 5.0)
    limit: Callable[[Floats], Floats] | None = None
    """The known reference prior, up to a constant, for comparison."""


def _log_heights(
    theta: float,
    log_likelihood: Callable[[Floats, Floats], Floats],
    samples: Floats,
    lower: Any,
    upper: Any,
    reach: float,
) -> Floats:
    """Integrate each sample's likelihood over the range (`lower`, `upper`) that the sample permits.

    On the unbounded scale the integrand fades at both ends, so the trapezium rule converges fast. Each
    sample's window starts at `reach` either side of θ, and moves until the integrand just fills it.
    """
    count = len(samples)
    lower, upper = (np.broadcast_to(limit, count)[:, None] for limit in (lower, upper))
    here = np.full((count, 1), theta)
    integrals, rows = np.empty(count), np.arange(count)
    with np.errstate(all="ignore"):
        start = np.clip(Unbounding(lower, upper, theta).to_line(here), -700, 700)[:, 0] - reach
        width = np.full(count, 2 * reach)
        for _ in range(40):
            line = Unbounding(lower[rows], upper[rows], theta)
            t = line.from_line(start[:, None] + width[:, None] * _GRID)
            logs = log_likelihood(t, samples[rows]) + line.log_stretch(t)
            logs[~(logs < np.inf)] = -np.inf
            top = logs.max(axis=1, keepdims=True)
            step = width * _GRID[1]
            integrals[rows] = top[:, 0] + np.log(np.exp(logs - top).sum(axis=1) * step)
            matters = logs > top - _NEGLIGIBLE
            first, last = matters.argmax(axis=1), _GRID.size - 1 - matters[:, ::-1].argmax(axis=1)
            again = matters[:, 0] | matters[:, -1] | (last - first < 13)
            if not again.any():
                return log_likelihood(here, samples)[:, 0] - integrals
            first, last = np.where(matters[:, 0], -12, first - 1), np.where(matters[:, -1], 36, last + 1)
            rows, start, width = rows[again], (start + first * step)[again], ((last - first) * step)[again]
            if width.max() > 300:
                break
    raise Refusal(
        "divergent_integral",
        "The likelihood has no finite integral over the parameter for some samples. Raise the sample size k, "
        "or give the starting function a power such as -2.",
    )


def _exponential(theta: float, k: int, m: int, rng: Generator) -> Floats:
    totals = rng.standard_gamma(k, (m, 1)) / theta
    return _log_heights(theta, lambda t, total: k * np.log(t) - t * total, totals, 0, np.inf, 8.5 / k**0.5)


def _bernoulli(theta: float, k: int, m: int, rng: Generator) -> Floats:
    drawn = np.searchsorted(bdtr(np.arange(k), k, theta), rng.random(m))
    counts, which = np.unique(drawn, return_inverse=True)
    reach = min(8.5 / math.sqrt(k * theta * (1 - theta)), 10)
    return _log_heights(
        theta, lambda t, x: x * np.log(t) + (k - x) * np.log1p(-t), counts[:, None].astype(float), 0, 1, reach
    )[which]


def _extremes(k: int, m: int, rng: Generator) -> tuple[Floats, Floats]:
    """The least and greatest of k standard uniform draws."""
    greatest = rng.beta(k, 1, m)
    return greatest * rng.beta(1, k - 1, m), greatest


def _uniform_from_zero(theta: float, k: int, m: int, rng: Generator) -> Floats:
    greatest = theta * _extremes(k, m, rng)[1]
    return _log_heights(theta, lambda t, _: -k * np.log(t), greatest, greatest, np.inf, 12)


def _uniform_to_square(theta: float, k: int, m: int, rng: Generator) -> Floats:
    """The sample permits only a short range, on which the likelihood is smooth in log(t - 1)."""
    least, greatest = (theta + theta * (theta - 1) * share for share in _extremes(k, m, rng))
    u, weights = gauss_nodes(np.log(np.sqrt(greatest) - 1), np.log(least - 1), 10)
    logs = k * (math.log(theta * (theta - 1)) - np.log1p(np.exp(u))) - (k - 1) * u
    return -np.log((weights * np.exp(logs)).sum(axis=1))


def _triangular(theta: float, k: int, m: int, rng: Generator) -> Floats:
    """The likelihood has a corner at every observation, so each gap between them is integrated apart."""
    u = np.sort(rng.random((m, k)))
    x = np.where(u < theta, np.sqrt(u * theta), 1 - np.sqrt((1 - u) * (1 - theta)))
    edges = np.pad(x, [(0, 0), (1, 1)], constant_values=(0, 1))
    # Dividing by the product of (1 - x), which does not depend on t, leaves one running sum.
    running = np.pad(np.cumsum(np.log(x / (1 - x)), axis=1), [(0, 0), (1, 0)])
    below, gaps = np.arange(k + 1), np.diff(edges)

    def log_likelihood(t: Any, sums: Floats, count: Any) -> Floats:
        return sums - count * np.log(t) - (k - count) * np.log1p(-t)

    count = (x < theta).sum(axis=1, keepdims=True)
    relative = running - log_likelihood(theta, np.take_along_axis(running, count, axis=1), count)
    integrals = sum(
        (weight / 2 * gaps * np.exp(log_likelihood(edges[:, :-1] + gaps * (node + 1) / 2, relative, below)))
        for node, weight in zip(*np.polynomial.legendre.leggauss(3 if k < 200 else 2), strict=True)
    )
    return -np.log(np.sum(integrals, axis=1))


def _uniform_to_square_limit(theta: Floats) -> Floats:
    return (2 * theta - 1) / (theta * (theta - 1)) * np.exp(digamma(2 * theta / (2 * theta - 1)))


def _arcsine(theta: Floats) -> Floats:
    return 1 / np.sqrt(theta * (1 - theta))


EXPERIMENTS = {
    "uniform_theta_theta2": Experiment(
        "Uniform from θ to θ²", (1, math.inf), _uniform_to_square, False, (1.25, 6), _uniform_to_square_limit
    ),
    "uniform_0_theta": Experiment(
        "Uniform from 0 to θ", (0, math.inf), _uniform_from_zero, limit=np.reciprocal
    ),
    "triangular": Experiment("Triangular with mode θ", (0, 1), _triangular, True, (0.05, 0.95), _arcsine),
    "exponential": Experiment("Exponential with rate θ", (0, math.inf), _exponential, limit=np.reciprocal),
    "bernoulli": Experiment("Bernoulli with chance θ", (0, 1), _bernoulli, False, (0.05, 0.95), _arcsine),
}


def scipy_experiment(model: ScipyModel, moves: bool, start_power: float) -> Experiment:
    """Any model from `scipy.stats`. `moves` says whether its support moves with the parameter.

    The starting function is (1 + |θ|) to `start_power`. A negative one tames a likelihood that never fades.
    """

    def weighted_likelihood(t: Floats, samples: Floats) -> Floats:
        return model.log_density(samples[:, None, :], t[:, :, None]).sum(axis=2) + start_power * np.log1p(
            abs(t)
        )

    def simulate(theta: float, k: int, m: int, rng: Generator) -> Floats:
        samples = model.call("rvs", theta, size=(m, k), random_state=rng)
        least, greatest = samples.min(axis=1), samples.max(axis=1)

        def permits(t: Floats) -> Any:
            first, last = model.call("support", t)
            return (first <= least) & (greatest <= last)

        lower, upper = extent(permits, np.full(m, theta)) if moves else model.domain
        return _log_heights(theta, weighted_likelihood, samples, lower, upper, 12 if moves else 8.5 / k**0.5)

    return Experiment(f"{model.name}, {model.parameter}", model.domain, simulate, keeps_samples=True)
