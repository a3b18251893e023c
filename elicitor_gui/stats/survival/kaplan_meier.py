"""The Kaplan-Meier curve of one arm."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.distribution import elementwise
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.constant_hazard import HazardWindow
from elicitor_gui.stats.survival.rows import checked_rows, checked_time

Band = Literal["log-log", "log"]
_Z = 1.959963984540054


class KaplanMeier:
    """Survival as a step function. Its methods take one time or several, and give NaN for no estimate.

    Examples
    --------
    >>> kaplan_meier([1, 2, 3, 4], [1, 1, 0, 0]).survival([1, 2]).tolist()
    [0.75, 0.5]

    References
    ----------
    Kaplan and Meier (1958), Journal of the American Statistical Association 53, 457-481.
    """

    def __init__(self, times: ArrayLike, events: ArrayLike, band: Band = "log-log") -> None:
        if band not in ("log-log", "log"):
            raise InputError(f"The band is 'log-log' or 'log', not {band!r}.")
        when, died = checked_rows(times, events)
        if not died.any():
            cause = "No patient died: no row has the event code 1" if len(when) else "There are no patients"
            raise Refusal("no_events", f"{cause}, so there is no survival curve.")
        self._band, self._times, self._deaths = band, np.sort(when), when[died]
        self.patients, self.deaths, self.follow_up = len(when), int(died.sum()), float(when.max())
        self.steps, deaths = np.unique(self._deaths, return_counts=True)
        """The times at which the curve falls."""
        alive = self.at_risk(self.steps)
        self._survival = np.r_[1, np.cumprod(1 - deaths / alive)]
        with np.errstate(divide="ignore"):
            self._variance = np.r_[0, np.cumsum(deaths / alive / (alive - deaths))]

    @elementwise
    def at_risk(self, times: ArrayLike) -> Any:
        """How many patients were still followed just before each time."""
        return self.patients - np.searchsorted(self._times, np.asarray(times, dtype=float))

    @elementwise
    def survival(self, times: ArrayLike) -> Any:
        """There is no estimate after the last follow-up, unless the curve has reached 0."""
        at = np.asarray(times, dtype=float)
        found = self._survival[np.searchsorted(self.steps, at, side="right")]
        return np.where((at <= self.follow_up) | ((found == 0) & (at > 0)), found, np.nan)[()]

    @elementwise
    def variance(self, times: ArrayLike) -> Any:
        """Greenwood's variance of log survival."""
        return self._variance[np.searchsorted(self.steps, np.asarray(times, dtype=float), side="right")]

    def band(self, times: ArrayLike) -> tuple[Floats, Floats]:
        """The lower and upper pointwise 95% limits. There are none where survival is 0 or 1."""
        s, reach = self.survival(times), _Z * np.sqrt(self.variance(times))
        s = np.where((s > 0) & (s < 1), s, np.nan)
        if self._band == "log":
            return s * np.exp(-reach), np.minimum(s * np.exp(reach), 1)
        return s ** np.exp(-reach / np.log(s)), s ** np.exp(reach / np.log(s))

    def table(self, times: ArrayLike) -> dict[str, Floats]:
        """Columns with a row for each time. Each interval starts at the time before, and the first at 0."""
        at = np.atleast_1d(np.asarray(times, dtype=float))
        s, (lower, upper) = self.survival(at), self.band(at)
        with np.errstate(invalid="ignore"):
            died = 1 - s / np.r_[1, s[:-1]]
        columns = {"time": at, "at_risk": self.at_risk(at), "survival": s, "lower": lower, "upper": upper}
        return columns | {"died_in_interval": died}

    def restricted_mean(self, horizon: float) -> float:
        """The area under the curve up to `horizon`."""
        if np.isnan(self.survival(checked_time(horizon, "horizon"))):
            return np.nan
        return float(self._survival @ np.diff(np.r_[0, self.steps, np.inf].clip(max=horizon)))

    def window(self, start: float, end: float) -> HazardWindow:
        """All that the constant-hazard scenario needs to know of the time from `start` to `end`."""
        deaths = int(np.sum((self._deaths > start) & (self._deaths <= end)))
        exposure = float(np.sum((np.minimum(self._times, end) - start).clip(0)))
        alive, variance = float(self.survival(start)), float(self.variance(start))
        return HazardWindow(start, end, alive, variance, deaths, exposure)

    def __repr__(self) -> str:
        return f"Kaplan-Meier curve of {self.patients} patients, of whom {self.deaths} died"


def kaplan_meier(times: ArrayLike, events: ArrayLike, band: Band = "log-log") -> KaplanMeier:
    """The Kaplan-Meier estimate of survival in one arm of a trial.

    Parameters
    ----------
    times
        How long each patient was followed. All are above zero.
    events
        1 for a death at that time, or 0 if the patient was censored. Deaths come before tied censorings.
    band
        The scale of the pointwise 95% band: ``"log-log"``, or ``"log"`` as in SHELF.

    Returns
    -------
    KaplanMeier
        With `survival`, `band`, `at_risk` and `table`, which take times, and `restricted_mean`.

    References
    ----------
    Kaplan and Meier (1958), Journal of the American Statistical Association 53, 457-481.

    Examples
    --------
    >>> kaplan_meier([2, 4, 5, 9, 12], [1, 0, 1, 1, 0]).survival([3, 6]).round(3).tolist()
    [0.8, 0.533]
    """
    return KaplanMeier(times, events, band)
