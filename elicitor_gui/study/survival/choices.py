"""The model, horizon and cycle of a survival question: as the analyst chose them, or by default."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.study.durations import TimeUnit, duration
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.kinds.survival import survival_settings
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.survival_choices import SurvivalChoices, TimeSpan
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival.editing import other_arms

MOST_CYCLES = 6000
_HORIZON_IN_TARGETS = 4
_LIFETIME = TimeSpan.model_construct(length=100, unit="years")


@dataclass(frozen=True)
class Timeline:
    """Its times are in `unit`, the question's own."""

    unit: TimeUnit
    target: float
    horizon: float
    cycle: TimeSpan

    def said(self, time: float) -> str:
        return duration(time, self.unit)

    @property
    def cycles(self) -> int:
        return max(1, math.ceil(min(self.horizon / self.cycle.in_unit(self.unit), 1e18) - 1e-6))

    @property
    def cycle_times(self) -> Floats:
        """From 0 to the end of the cycle in which the horizon falls."""
        if self.cycles > MOST_CYCLES:
            raise InputError(
                f"There can be at most {MOST_CYCLES:,} cycles. Lengthen the cycle, or shorten the horizon."
            )
        return np.round(np.arange(self.cycles + 1) * self.cycle.in_unit(self.unit), 8)

    def drawn_times(self, count: int) -> Floats:
        """Enough for a smooth curve: closest where it falls fastest, and with the target among them."""
        end = max(self.horizon, self.target)
        return np.union1d(end * np.linspace(0, 1, count) ** 2, [self.target])


def can_be_modelled(question: Question) -> bool:
    settings = survival_settings(question)
    return settings is not None and settings.target_time is not None and settings.earlier_time is None


def choices_of(study: Study, question: Question) -> SurvivalChoices:
    return study.get(SurvivalChoices, question.id) or SurvivalChoices(question=question.id)


def timeline_of(study: Study, question: Question) -> Timeline:
    return _timeline(question, choices_of(study, question))


def change_choices(study: Study, question: Question, label: str, **fields: Any) -> Edit:
    """The horizon and the cycle go to the other arms too, since one model will hold them all."""
    choices = choices_of(study, question).but(**fields)
    timeline = _timeline(question, choices)
    if choices.horizon and timeline.horizon > 100 * timeline.target:
        raise InputError("The horizon can be at most 100 times the time that was asked about.")
    if fields.get("cycle") and timeline.cycle_times[1] > timeline.horizon:
        raise InputError("A cycle cannot be longer than the horizon.")
    common = {name: value for name, value in fields.items() if name != "model"}
    others = [choices_of(study, one).but(**common) for one in other_arms(study, question) if common]
    return study.edit(f"{label} for “{question.name}”", [choices, *others])


def _timeline(question: Question, choices: SurvivalChoices) -> Timeline:
    settings = survival_settings(question)
    if settings is None:
        raise Refusal("not_survival", f"“{question.name}” is not a survival question.")
    if settings.earlier_time is not None:
        reason = "is about those who reach an earlier time, so it checks the models of that time's question."
        raise Refusal("conditional", f"“{question.name}” {reason}")
    if (target := settings.target_time) is None:
        raise Refusal("unfinished", f"“{question.name}” has no time to ask about yet.")
    unit = settings.time_unit
    usual = max(target, min(_HORIZON_IN_TARGETS * target, _LIFETIME.in_unit(unit)))
    horizon = TimeSpan(length=choices.horizon.in_unit(unit) if choices.horizon else usual, unit=unit)
    cycle_unit: TimeUnit = "months" if (years := horizon.in_unit("years")) > 2 else "weeks"
    usual_cycle = TimeSpan(length=1, unit=cycle_unit if years > 0.25 else "days")
    return Timeline(unit, target, horizon.length, choices.cycle or usual_cycle)
