"""The power of each outcome's test, at every node."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from scipy import special

from elicitor_gui.errors import Refusal
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.assurance.nodes import Nodes
from elicitor_gui.stats.assurance.scales import EffectScale
from elicitor_gui.stats.distribution import Floats

MOST_EXACT = 500
MOST_OUTSIDE = 0.01
"""The chance of impossible values that is put up with, and moved to the nearest possible one."""


@dataclass(frozen=True)
class TrialAnalysis:
    """What the trial's result is tested by."""

    scale: EffectScale
    sign: int
    """1 if higher values are better, or else -1."""
    alpha: float = 0.025
    margin: float = 0
    accrual: float = 0
    follow_up: float = 0
    by_precision: bool = False
    """Whether a normal outcome's spread is given as 1/sd²."""

    def __post_init__(self) -> None:
        if not 0 < self.alpha < 0.5:
            raise Refusal("bad_input", "The one-sided alpha must be above 0 and below 0.5.")
        if self.margin and self.scale.outcome == "binary":
            raise Refusal("bad_input", "A binary outcome is tested for superiority only. Give no margin.")
        if min(self.accrual, self.follow_up) < 0:
            raise Refusal("bad_input", "Accrual and follow-up cannot be negative.")

    @property
    def z(self) -> float:
        return -float(special.ndtri(self.alpha))


class Power(ABC):
    """Sizes are numbers, or for `rough` also columns of them."""

    other: ClassVar[str]
    """What the second input is."""
    limits: ClassVar[tuple[float, float]] = 0, np.inf
    """Of the second input."""
    in_events: ClassVar[bool] = False
    rough_method: ClassVar[str] = ""
    """What `rough` is called, if it is not exact."""
    jagged: ClassVar[bool] = False
    """Whether one more patient can lower it."""
    notes: ClassVar[Notes] = ()

    def __init__(self, analysis: TrialAnalysis, nodes: Nodes) -> None:
        self.analysis, self.weights = analysis, nodes.weights
        self.linked = np.where(nodes.no_effect, 0, analysis.scale.link.forward(nodes.effect))
        self.gain = analysis.sign * self.linked - analysis.margin
        """Above 0 where the treatment truly passes the margin."""
        self._prepare(nodes)

    def _prepare(self, nodes: Nodes) -> None:
        self.second = nodes.other.clip(1e-150, 1e150) ** (-0.5 if self.analysis.by_precision else 1)

    @abstractmethod
    def rough(self, control: Any, treated: Any) -> Floats: ...

    def exact(self, control: float, treated: float) -> Floats | None:
        """None where only `rough` is to be had."""
        return None

    def events(self, control: float, treated: float) -> float | None:
        return None


class KnownSd(Power):
    other = "standard deviation"

    def _shift(self, control: Any, treated: Any) -> Floats:
        return self.gain.clip(-1e140, 1e140) / self.second / np.sqrt(1 / control + 1 / treated)

    def rough(self, control: Any, treated: Any) -> Floats:
        return special.ndtr(self._shift(control, treated) - self.analysis.z)


class UncertainSd(KnownSd):
    rough_method = "normal approximation to the t test"

    def rough(self, control: Any, treated: Any) -> Floats:
        """Abramowitz and Stegun, 26.7.10."""
        df = control + treated - 2
        t = -special.stdtrit(df, self.analysis.alpha)
        centred = self._shift(control, treated) - t * (1 - 1 / (4 * df))
        return special.ndtr(centred / np.sqrt(1 + t * t / (2 * df)))

    def exact(self, control: float, treated: float) -> Floats:
        df, shift = control + treated - 2, self._shift(control, treated)
        t = -special.stdtrit(df, self.analysis.alpha)
        power, unsettled = np.where(shift > 0, 1.0, 0.0), (shift > -8) & (shift < 8 + t * (1 + 8 / df**0.5))
        found = 1 - special.nctdtr(df, shift[unsettled], t)
        power[unsettled] = np.where(np.isnan(found), power[unsettled], found)
        return power


class Rates(Power):
    other = "control rate"
    limits = 0, 1
    rough_method = "normal approximation"
    jagged = True

    def _prepare(self, nodes: Nodes) -> None:
        assert self.analysis.scale.treated is not None
        control = nodes.other.clip(1e-15, 1 - 1e-15)
        treated = np.where(nodes.no_effect, control, self.analysis.scale.treated(control, self.linked))
        require_possible(float(self.weights @ ((treated < 0) | (treated > 1))), "treated rate", self.limits)
        rates = np.array([control, treated.clip(1e-15, 1 - 1e-15)])
        self.control, self.treated = rates if self.analysis.sign > 0 else 1 - rates
        self.gain = self.treated - self.control

    def _needed(self, pooled: Any, control: Any, treated: Any) -> Any:
        return self.analysis.z * np.sqrt(pooled * (1 - pooled) * (1 / control + 1 / treated))

    def rough(self, control: Any, treated: Any) -> Floats:
        pooled = self.control + self.gain * (treated / (control + treated))
        variance = self.control * (1 - self.control) / control + self.treated * (1 - self.treated) / treated
        return special.ndtr((self.gain - self._needed(pooled, control, treated)) / np.sqrt(variance))

    def exact(self, control: float, treated: float) -> Floats | None:
        if max(control, treated) > MOST_EXACT:
            return None
        x0, x1 = np.arange(control + 1)[:, None], np.arange(treated + 1)
        wins = x1 / treated - x0 / control > self._needed((x0 + x1) / (control + treated), control, treated)
        # With more treated successes the statistic only grows, so the wins are the top counts.
        from_top = _binomial(treated, 1 - self.treated).cumsum(axis=0)
        counts = wins.sum(axis=1)
        chances = _binomial(control, self.control)[counts > 0]
        return np.einsum("ij,ij->j", chances, from_top[counts[counts > 0] - 1]).clip(0, 1)


def _binomial(size: float, rates: Floats) -> Floats:
    """A row for each count, and a column for each rate."""
    counts = np.arange(size + 1)
    ways = -np.log1p(size) - special.betaln(counts + 1, size - counts + 1)
    logs = np.outer(counts, special.logit(rates))
    logs += ways[:, None]
    logs += size * np.log1p(-rates)
    return np.exp(logs.clip(-60, None, out=logs), out=logs)


class Events(Power):
    """Schoenfeld's formula. The two sizes are each arm's share of the patients, times the events."""

    other = ""
    in_events = True

    def _events(self, control: Any, treated: Any) -> Any:
        return control + treated

    def rough(self, control: Any, treated: Any) -> Floats:
        share = treated / (control + treated)
        information = self._events(control, treated) * (share * (1 - share))
        return special.ndtr(self.gain * np.sqrt(information) - self.analysis.z)

    def events(self, control: float, treated: float) -> float:
        return float(np.sum(self.weights * self._events(control, treated)))


class EventsFromPatients(Events):
    other = "control median"
    in_events = False
    notes = (
        Note(
            "constant_hazards",
            "Hazards are taken as constant. If the effect is delayed, this assurance is too hopeful.",
        ),
    )

    def _prepare(self, nodes: Nodes) -> None:
        accrual, follow_up = self.analysis.accrual, self.analysis.follow_up
        if not accrual + follow_up:
            raise Refusal("unfinished", "Give the times of accrual and of further follow-up.")
        control = np.log(2) / nodes.other.clip(1e-100, 1e100)
        hazards = np.array([control, control * np.exp(self.linked.clip(-100, 100))])
        self._chances = (1 - np.exp(-hazards * follow_up) * special.exprel(-hazards * accrual)).clip(0)

    def _events(self, control: Any, treated: Any) -> Any:
        return control * self._chances[0] + treated * self._chances[1]


def require_possible(outside: float, name: str, limits: tuple[float, float]) -> None:
    if outside > MOST_OUTSIDE:
        code, where = ("impossible_rate", "outside 0 to 1") if limits[1] == 1 else ("bad_input", "0 or less")
        chance = f" with a chance of {percent(outside, 2)}" * (outside < 1 - 1e-9)
        advice = {"treated rate": " An odds ratio always gives a possible rate."}.get(name, "")
        raise Refusal(code, f"The {name} is {where}{chance}, which cannot be.{advice}", mass_outside=outside)
