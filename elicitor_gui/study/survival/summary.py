"""From a trial's rows to the curve that may be shown."""

import math
from dataclasses import asdict

import numpy as np

from elicitor_gui.stats.survival.kaplan_meier import KaplanMeier
from elicitor_gui.study.durations import TimeUnit
from elicitor_gui.study.records.trial_evidence import LateWindow, TrialCurve
from elicitor_gui.study.survival.trial import Patients

_MOST_TICKS, _ENOUGH_DEATHS, _DECIMALS = 8, 5, 4
_MONTHS = (1, 2, 3, 6, 12, 24, 60)


def summarised(patients: Patients, unit: TimeUnit, steady_from: float | None = None) -> TrialCurve:
    """Unless `steady_from` says otherwise, the scenario rests on the later half of follow-up, or more."""
    curve = KaplanMeier(*patients)
    tick = _tick(curve.follow_up, unit)
    times, ticks = (_multiples(step, curve.follow_up) for step in (tick / (5 if tick % 3 else 6), tick))
    survival, (lower, upper) = curve.survival(times), curve.band(times)
    last_upper = float(curve.band(curve.follow_up)[1])
    starts = [one for one in ticks if one <= times[-1] / 2] if steady_from is None else [steady_from]
    windows = (curve.window(start, times[-1]) for start in reversed(starts))
    window = next(
        (one for one in windows if one.deaths >= _ENOUGH_DEATHS), curve.window(starts[0], times[-1])
    )
    # Unrounded, the exposure of a few patients would give their times away.
    rounded = {name: float(f"{getattr(window, name):.4g}") for name in ("exposure", "survival", "variance")}
    return TrialCurve.make(
        unit=unit,
        deaths=curve.deaths,
        times=times,
        survival=survival.round(_DECIMALS).tolist(),
        lower=np.fmin(lower, survival).round(_DECIMALS).tolist(),
        upper=np.fmax(upper, survival).round(_DECIMALS).tolist(),
        ticks=ticks,
        at_risk=curve.at_risk(ticks).tolist(),
        last_upper=None if math.isnan(last_upper) else round(last_upper, _DECIMALS),
        window=LateWindow.make(**asdict(window) | rounded) if window.deaths else None,
    )


def _tick(follow_up: float, unit: TimeUnit) -> float:
    least = follow_up / _MOST_TICKS
    if unit == "months" and 0.5 < least <= _MONTHS[-1]:
        return next(step for step in _MONTHS if step >= least)
    decade = 10.0 ** math.floor(math.log10(least))
    return next(step * decade for step in (1, 2, 5, 10) if step * decade >= least)


def _multiples(step: float, end: float) -> list[float]:
    multiples = (float(f"{count * step:.12g}") for count in range(int(end / step) + 2))
    return [one for one in multiples if one <= end]
