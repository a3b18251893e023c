"""What an answer about survival implies, in an expert's words. It anchors, so it follows their own answer."""

import math
from functools import lru_cache
from typing import NamedTuple

from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.survival.constant_hazard import ConstantHazard, HazardWindow, implied_hazard
from elicitor_gui.study.durations import converted
from elicitor_gui.study.kinds.survival import SurvivalSettings, share_in_words, survival_settings
from elicitor_gui.study.methods.response import Feedback
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_evidence import LateWindow, TrialCurve
from elicitor_gui.study.survival.trial import curve_for_experts
from elicitor_gui.translation import tr

_NOTABLE, _FEW_DEATHS = 0.1, 5
_HIGHEST_YEARLY_RATE = 2.5
"""Above this nearly everyone dies within a year, and a month's risk says more."""


class Decline(NamedTuple):
    """A steady fall from the share `alive` at the time `since` to the middle value of an answer."""

    since: float
    alive: float
    rate: float


def scenario_of(settings: SurvivalSettings, curve: TrialCurve | None) -> ConstantHazard | None:
    if curve is None or curve.window is None or (settings.target_time or 0) <= curve.window.end:
        return None
    return _scenario(curve.window, settings.target_time)


@lru_cache(maxsize=32)
def _scenario(window: LateWindow, target: float) -> ConstantHazard:
    return ConstantHazard(HazardWindow(**dict(window)), target)


class Implications:
    def __init__(self, settings: SurvivalSettings, curve: TrialCurve | None, prior: Distribution) -> None:
        """`prior` is in per cent."""
        self._settings, self._prior = settings, prior
        self.scenario = scenario_of(settings, curve)
        since, alive = (curve.times[-1], curve.survival[-1]) if curve else (settings.earlier_time or 0, 1.0)
        target, self.decline = settings.target_time or 0, None
        if (
            target > since
            and 0 <= (rate := implied_hazard(prior.median() / 100, target, since, alive)) < math.inf
        ):
            self.decline = Decline(since, alive, float(rate))
        year = converted(1, "years", settings.time_unit)
        fast = self.scenario is not None and self.scenario.rate * year > _HIGHEST_YEARLY_RATE
        self._monthly = fast or target < year
        self._period = year / 12 if self._monthly else year

    def risk(self, rate: float) -> str:
        share = share_in_words(-math.expm1(-rate * self._period))
        return tr("{share} a month", share=share) if self._monthly else tr("{share} a year", share=share)

    def sentences(self) -> list[str]:
        said = []
        if self.decline:
            text = tr(
                "Your middle value means that from {start} to {end}, those still alive die at about {risk}.",
                start=self._settings.said(self.decline.since),
                end=self._settings.said(self._settings.target_time or 0),
                risk=self.risk(self.decline.rate),
            )
            said.append(text)
        return said + (self._against(self.scenario) if self.scenario else [])

    def _against(self, scenario: ConstantHazard) -> list[str]:
        window, (low, _, high), time = scenario.window, scenario.quantiles, self._settings.said
        said = [
            tr(
                "In the trial, from {start} to {end}, they died at {risk}. If that went on, {low} to {high} "
                "would be alive at {time}.",
                start=time(window.start),
                end=time(window.end),
                risk=self.risk(scenario.rate),
                low=share_in_words(low),
                high=share_in_words(high),
                time=time(scenario.target),
            )
        ]
        if window.deaths < _FEW_DEATHS:
            said.append(tr("That rests on very few deaths."))
        below, above = float(self._prior.cdf(100 * low)), float(self._prior.sf(100 * high))
        gaps = {"below": share_in_words(below), "above": share_in_words(above)}
        chances = tr("You give a chance of {below} to fewer than that, and {above} to more.", **gaps)
        why = tr("What would lower the risk?") if above > below else tr("What would raise the risk?")
        leans = max(below, above) > max(_NOTABLE, 2 * min(below, above))
        return [*said, f"{chances} {why}" if leans else chances]


def with_implications(feedback: Feedback, question: Question, prior: Prior | None) -> Feedback:
    """Those of an answer about survival come first. Any other read-back stays as it is."""
    settings, curve = survival_settings(question), curve_for_experts(question)
    if settings is None or not isinstance(prior, Distribution):
        return feedback
    said = Implications(settings, curve, prior).sentences()
    return Feedback(
        (*said, *feedback.statements),
        (*settings.flags(question, curve, prior), *feedback.warnings),
    )
