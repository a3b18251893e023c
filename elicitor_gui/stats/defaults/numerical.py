"""Jeffreys and reference priors computed point by point, for models that have no closed form."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import listed
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.defaults.experiments import EXPERIMENTS, Experiment, scipy_experiment
from elicitor_gui.stats.defaults.information import fisher_information
from elicitor_gui.stats.defaults.scipy_model import ScipyModel, check_within
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families import Piecewise

MAX_POINTS = 1000
MAX_SAMPLE_SIZE = MAX_REPLICATES = 100_000
_ROUGHEST = 0.02
"""How far a saved prior's cumulative probabilities may move when every other point is left out."""
_BLOCK = 25_000
"""About how many numbers are simulated between two reports of progress."""


@dataclass(frozen=True)
class PriorCurve:
    """A prior's height at each of `values`, as a multiple of its height at `relative_to`.

    Examples
    --------
    >>> numerical_jeffreys("norm", "scale", [1, 2], relative_to=1).ratios.round(2).tolist()
    [1.0, 0.5]

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """

    method: str
    """``jeffreys`` or ``reference``."""
    values: Floats
    ratios: Floats
    relative_to: float
    errors: Floats
    """The Monte Carlo standard error of each log ratio; zero where nothing was simulated."""
    notes: Notes = ()
    exact: Floats | None = None
    """The ratios of the known limit, where there is one."""

    @property
    def note(self) -> str:
        return " ".join(self.notes)

    @property
    def margin(self) -> float:
        """The widest half of the band, as a share of its ratio."""
        return float((self.band()[1] / self.ratios).max() - 1)

    def band(self) -> tuple[Floats, Floats]:
        """The 95% Monte Carlo band."""
        margin = np.exp(1.96 * self.errors)
        return self.ratios / margin, self.ratios * margin

    def restricted(self) -> Distribution:
        """The proper prior that has this shape from the first value to the last, and no mass outside."""
        values, first = np.unique(self.values, return_index=True)
        if values.size < 2:
            raise InputError("A prior needs a range: give at least two different values.")
        logs, some = np.log(self.ratios[first]), [*range(0, values.size - 1, 2), -1]
        prior, rough = _through(values, logs), _through(values[some], logs[some])
        if not np.abs(rough.cdf(prior.values) - prior.probabilities).max() < _ROUGHEST:
            raise InputError(
                "The prior changes too quickly between these points to be saved. Use more points, or a "
                "narrower range."
            )
        return prior


def _through(values: Floats, log_heights: Floats) -> Piecewise:
    from scipy.integrate import cumulative_trapezoid
    from scipy.interpolate import CubicSpline

    forward, back = _straightening(values[0], values[-1])
    along = np.linspace(forward(values[0]), forward(values[-1]), 201)
    logs = CubicSpline(forward(values), log_heights)(along)
    fine = np.array([values[0], *back(along[1:-1]), values[-1]])
    running = cumulative_trapezoid(np.exp(logs - logs.max()), fine, initial=0)
    return Piecewise(fine, running / running[-1])


def _straightening(lower: float, upper: float) -> tuple[Any, Any]:
    """The scale on which a prior with a pole at 0, or at 0 and 1, is smooth; and the way back from it."""
    if lower <= 0:
        return np.positive, np.positive
    return (special.logit, special.expit) if upper < 1 else (np.log, np.exp)


def spaced(lower: float, upper: float, points: int = 20) -> Floats:
    """Values across a range, in equal steps; past two decades, in equal ratios or ratios of odds."""
    if not lower < upper:
        raise InputError("The range must start below its end.")
    if not 2 <= points <= MAX_POINTS:
        raise InputError(f"Use from 2 to {MAX_POINTS} points.")
    forward, back = _straightening(lower, upper)
    if lower <= 0 or forward(upper) - forward(lower) <= np.log(100):
        return np.linspace(lower, upper, points)
    return np.array([lower, *back(np.linspace(forward(lower), forward(upper), points)[1:-1]), upper])


def numerical_jeffreys(
    distribution: str,
    parameter: str,
    values: ArrayLike,
    fixed: Mapping[str, float] | None = None,
    *,
    relative_to: float | None = None,
    k: int = 100,
    m: int = 400,
    seed: int = 0,
    start_power: float = 0,
    progress: Progress = unwatched,
) -> PriorCurve:
    """Jeffreys' prior, the square root of the Fisher information, for a parameter of a scipy distribution.

    Where the model is not regular the result is the numerical reference prior, made with `k`, `m` and
    `seed`, and a note says why.

    Parameters
    ----------
    distribution
        Its name in `scipy.stats`.
    parameter
        The one that is unknown.
    values
        Where to work out the prior.
    fixed
        The values of the other parameters.
    relative_to
        The value at which the prior's height is 1.
    k, m, seed, start_power
        As for `numerical_reference`.
    progress
        A function that is told how far the work has got.

    Returns
    -------
    PriorCurve

    Examples
    --------
    >>> numerical_jeffreys("gamma", "scale", [1, 2, 4], {"a": 3}, relative_to=1).ratios.round(2).tolist()
    [1.0, 0.5, 0.25]

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    points = _points(values, relative_to)
    model = ScipyModel(distribution, parameter, fixed or {}, points[-1])
    model.check(points)
    moves = model.support_moves(points)
    if moves or not _is_smooth(model, progress):
        cause = "The support depends on" if moves else "The information is not finite for"
        note = Note("not_regular", f"{cause} {parameter}, so the reference prior stands in for Jeffreys'.")
        return _simulate(scipy_experiment(model, moves, start_power), points, k, m, seed, progress, (note,))
    heights = np.empty(points.size)
    for index, theta in enumerate(points):
        done = index / points.size
        heights[index] = fisher_information(model, theta, tick=lambda: progress(done)) ** 0.5  # noqa: B023
    return PriorCurve("jeffreys", points[:-1], heights[:-1] / heights[-1], points[-1], 0 * points[:-1])


def numerical_reference(
    model: str,
    values: ArrayLike,
    parameter: str | None = None,
    fixed: Mapping[str, float] | None = None,
    *,
    relative_to: float | None = None,
    k: int = 500,
    m: int = 1000,
    seed: int = 0,
    start_power: float = 0,
    progress: Progress = unwatched,
) -> PriorCurve:
    """The reference prior for one parameter, by simulation.

    Parameters
    ----------
    model
        ``"exponential"``, ``"bernoulli"``, ``"uniform_0_theta"``, ``"uniform_theta_theta2"`` or
        ``"triangular"``; or, with `parameter`, a name in `scipy.stats`.
    values
        Where to work out the prior.
    parameter, fixed
        For a SciPy distribution, the unknown parameter and the values of the others.
    relative_to
        The value at which the prior's height is 1.
    k, m
        The size of each sample, and the number of samples at each value.
    seed
        Of the simulation.
    start_power
        For a SciPy distribution, the starting function is (1 + abs(θ)) to this power.
    progress
        A function that is told how far the work has got.

    Returns
    -------
    PriorCurve

    Examples
    --------
    >>> numerical_reference("exponential", [1, 2], relative_to=1).ratios.round(1).tolist()
    [1.0, 0.5]

    References
    ----------
    Berger, Bernardo and Sun (2009), arXiv 0904.0156.
    """
    points = _points(values, relative_to)
    if parameter is not None:
        source = ScipyModel(model, parameter, fixed or {}, points[-1])
        source.check(points)
        experiment = scipy_experiment(source, source.support_moves(points), start_power)
        return _simulate(experiment, points, k, m, seed, progress)
    if model not in EXPERIMENTS:
        raise InputError(
            f"Choose {listed(EXPERIMENTS, 'or')}; or name the parameter of a scipy distribution."
        )
    check_within(points, EXPERIMENTS[model].domain, "θ")
    return _simulate(EXPERIMENTS[model], points, k, m, seed, progress)


def _points(values: ArrayLike, relative_to: float | None) -> Floats:
    """The values, followed by the one that they are compared with: the middle one unless it is given."""
    points = np.asarray(values, dtype=float).ravel()
    if not 1 <= points.size <= MAX_POINTS:
        raise InputError(f"Give from 1 to {MAX_POINTS} values of the parameter.")
    points = np.append(points, points[points.size // 2] if relative_to is None else relative_to)
    if not np.isfinite(points).all():
        raise InputError("The values of the parameter must be finite.")
    return points


def _is_smooth(model: ScipyModel, progress: Progress) -> bool:
    """Infinite information shows as a result that depends on the step of the finite difference."""
    try:
        fine, coarse = (
            fisher_information(model, model.typical, change=change, tick=lambda: progress(0))
            for change in (1e-5, 3e-4)
        )
    except Refusal as refusal:
        if refusal.code != "no_mass":
            raise
        raise InputError(f"The data carry no information about {model.parameter} here.") from None
    return abs(fine - coarse) <= 0.02 * fine


def _simulate(
    experiment: Experiment, points: Floats, k: int, m: int, seed: int, progress: Progress, notes: Notes = ()
) -> PriorCurve:
    if not 2 <= k <= MAX_SAMPLE_SIZE:
        raise InputError(f"The sample size k must be from 2 to {MAX_SAMPLE_SIZE}.")
    if not 10 <= m <= MAX_REPLICATES:
        raise InputError(f"The number of samples m must be from 10 to {MAX_REPLICATES}.")
    if seed < 0:
        raise InputError("The seed cannot be negative.")
    block = max(1, _BLOCK // (k if experiment.keeps_samples else 10))
    distinct, which = np.unique(points, return_inverse=True)

    def simulated(theta: float, done: int) -> Floats:
        blocks = []
        for start in range(0, m, block):
            progress((done + start / m) / distinct.size)
            # Every θ reuses the same random numbers, so most of the noise cancels in the ratios.
            rng = np.random.default_rng([seed, start])
            blocks.append(experiment.simulate(theta, k, min(block, m - start), rng))
        return np.concatenate(blocks)

    means, errors = np.zeros((2, distinct.size))
    base = simulated(points[-1], 0)
    for done, index in enumerate(np.flatnonzero(distinct != points[-1]), start=1):
        differences = simulated(distinct[index], done) - base
        means[index], errors[index] = differences.mean(), differences.std(ddof=1) / m**0.5
    if not np.isfinite(means).all():
        raise Refusal("divergent_integral", "The likelihood is zero or infinite for some simulated samples.")
    values, shown = points[:-1], which[:-1]
    exact = experiment.limit(values) / experiment.limit(points[-1:]) if experiment.limit else None
    return PriorCurve("reference", values, np.exp(means[shown]), points[-1], errors[shown], notes, exact)
