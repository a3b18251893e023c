"""Survival curves from a trial and an opinion of survival at one time."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.stats.conversion import DistributionLike
from elicitor_gui.stats.distribution import Distribution, Seed
from elicitor_gui.stats.families import Piecewise
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.curves import SurvivalCurves, survival_model
from elicitor_gui.stats.survival.grid import EDGES, SurvivalGrid, lattice, log_masses
from elicitor_gui.stats.survival.kaplan_meier import KaplanMeier
from elicitor_gui.stats.survival.likelihood import TrialLikelihood
from elicitor_gui.stats.survival.opinion import FLAGGED, as_share
from elicitor_gui.stats.survival.rows import checked_time

BAND_LEVELS = (0.025, 0.5, 0.975)
_POINTS = 6765  # A Fibonacci number, for which the lattice is most even.
_HEAVY = 0.004
_KNOTS = np.union1d([0, *BAND_LEVELS, 1], special.ndtr(np.linspace(-3.6, 3.6, 144)))
_IGNORES_DATA = hint(
    "exponential_ignores_data",
    "The exponential model has no shape, so it ignores the trial's data: the opinion alone sets its curve.",
)
_NO_DEATHS = Note("no_events", "No patient died: no row has the event code 1. The data say little of shape.")


class SurvivalPosterior:
    """One model's curves. The `opinion` is of the share alive at the target, from 0 to 1.

    Examples
    --------
    >>> curves = survival_posterior([1, 2, 3, 5, 8, 9], [1, 1, 0, 1, 1, 0], Beta(2, 18), target=24)
    >>> round(curves.survival(24).median(), 2)
    0.09

    References
    ----------
    The manual: Survival curves for a model (survival-models.md).
    """

    def __init__(self, grid: SurvivalGrid, opinion: Distribution, seen: bool) -> None:
        self._grid, self.model, self.target, self.seen = grid, grid.model, grid.likelihood.target, seen
        self._edges = EDGES
        weights = self._weights(opinion)
        for _ in range(10):
            if not len(heavy := np.flatnonzero(weights > _HEAVY)):
                break
            inner = self._edges[heavy, None] + np.diff(self._edges)[heavy, None] * np.arange(1, 8) / 8
            self._edges = np.union1d(self._edges, inner)
            weights = self._weights(opinion)
        self._cumulative = np.r_[0, np.cumsum(weights)]
        self.notes: Notes = ()
        if grid.likelihood.patients and not grid.likelihood.deaths:
            self.notes += (_NO_DEATHS,)
        self.ignores_data = seen and not self.model.reach
        if self.ignores_data:
            self.notes += (_IGNORES_DATA,)

    def survival(self, time: float) -> Distribution:
        """The share alive at `time`."""
        time = checked_time(time, "time") if np.any(time) else 0
        if time == self.target:
            return Piecewise(special.expit(self._edges), self._cumulative)
        return _distribution(self.typical.survival(time)[:, 0])

    def restricted_mean(self, horizon: float) -> Distribution:
        """The mean time lived up to `horizon`."""
        return _distribution(self.typical.restricted_mean(checked_time(horizon, "horizon")))

    def band(self, times: ArrayLike, levels: ArrayLike = BAND_LEVELS) -> Floats:
        """Pointwise quantiles of survival: a row for each level, and a column for each time."""
        return column_quantiles(self.typical.survival(times), levels)

    def mean_quantiles(self, levels: ArrayLike = BAND_LEVELS) -> Floats:
        """Of the unrestricted mean. Its average is infinite in several models, and these may be too."""
        return np.quantile(self.typical.mean(), np.asarray(levels, dtype=float), method="inverted_cdf")

    def chance_of_infinite_mean(self) -> float:
        return float(np.isinf(self.typical.mean()).mean())

    def draws(self, size: int, random_state: Seed = None) -> SurvivalCurves:
        return self.at_levels(*np.random.default_rng(random_state).random((2, size)))

    def at_levels(self, of_share: Floats, of_shape: Floats) -> SurvivalCurves:
        """The curves at these levels of survival at the target, and of the shape given that."""
        return self._grid.curves(np.interp(of_share, self._cumulative, self._edges), of_shape)

    def through(self, shares: Floats, of_shape: Floats) -> SurvivalCurves:
        """The same, with survival at the target given."""
        return self._grid.curves(special.logit(shares.clip(0, 1)).clip(EDGES[0], EDGES[-1]), of_shape)

    @cached_property
    def typical(self) -> SurvivalCurves:
        """Equally likely curves, spread evenly over the posterior. Summaries are made from them."""
        return self.at_levels(*lattice(_POINTS))

    def _weights(self, opinion: Distribution) -> Floats:
        logs = log_masses(opinion, self._edges)
        if not self.seen:
            logs += self._grid.log_marginal((self._edges[1:] + self._edges[:-1]) / 2)
        weights = np.exp(logs - logs.max())
        return weights / weights.sum()

    def __repr__(self) -> str:
        return f"{self.model.title} survival curves, with an opinion at time {self.target:g}"


def column_quantiles(values: Floats, levels: ArrayLike = BAND_LEVELS) -> Floats:
    """A row for each level. Each value stands at the middle of its equal share of the probability."""
    ranked, last = np.sort(values.T), len(values) - 1  # Several times faster than `np.quantile`.
    places = (np.asarray(levels, dtype=float) * len(values) - 0.5).clip(0, last)
    below, above = (ranked[..., rounded(places).astype(int)] for rounded in (np.floor, np.ceil))
    return (below + places % 1 * (above - below)).T


def _distribution(values: Floats) -> Distribution:
    return Piecewise(np.maximum.accumulate(column_quantiles(values, _KNOTS)), _KNOTS)


def survival_posterior(
    times: ArrayLike,
    events: ArrayLike,
    distribution: DistributionLike,
    target: float,
    model: str = "weibull",
    seen: bool = True,
) -> SurvivalPosterior:
    """Survival curves that join one arm of a trial with an opinion of survival at a later time.

    Parameters
    ----------
    times, events
        As for `kaplan_meier`. Without any rows, survival at `target` is just the opinion.
    distribution
        The opinion of the share alive at `target`: from 0 to 1, or in per cent with limits 0 and 100.
        A fit, a pool or a frozen `scipy.stats` distribution will do.
    target
        The time that the opinion is about, in the unit of `times`.
    model
        ``exponential``, ``weibull``, ``gompertz``, ``lognormal``, ``log_logistic`` or ``gamma``.
    seen
        Whether the expert had seen these results. If so, survival at `target` stays as judged and the
        data inform only the curve's shape, so that the trial is not counted twice.

    Returns
    -------
    SurvivalPosterior
        Its `survival(time)`, always from 0 to 1, and `restricted_mean(horizon)` are distributions.
        `band(times)` gives quantiles, and `draws(size)` gives curves with their usual `parameters()`.

    References
    ----------
    Oakley and others (2025), NICE Decision Support Unit, Technical Support Document 26.
    Cooney and White (2023), doi:10.1177/0272989X221150212, whose penalty this replaces by a prior.

    Examples
    --------
    >>> from elicitor_gui import Beta
    >>> curves = survival_posterior([2, 4, 5, 9, 12], [1, 0, 1, 1, 0], Beta(2, 18), target=24)
    >>> round(curves.survival(24).mean(), 3)
    0.1
    """
    if seen not in (True, False):
        raise InputError(f"`seen` is True or False, not {seen!r}.")
    opinion = as_share(distribution)
    grid = SurvivalGrid(TrialLikelihood(times, events, target), survival_model(model))
    curves = SurvivalPosterior(grid, opinion, seen)
    if grid.likelihood.deaths and (trial := KaplanMeier(times, events)).follow_up < target:
        top = float(trial.band(trial.follow_up)[1])
        if (above := float(opinion.sf(top))) > FLAGGED:
            text = f"The opinion gives a chance of {above:.0%} to more than {top:.0%} being alive. "
            curves.notes += (
                Note("above_trial", f"{text}No more than that were alive when the trial ended."),
            )
    return curves
