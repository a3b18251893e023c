"""The words and ticks around a trial's curve, wherever it is shown."""

from elicitor_gui.phrasing import in_hundreds, plain_number, whole_number
from elicitor_gui.study.durations import duration
from elicitor_gui.study.records.trial_evidence import TrialCurve
from elicitor_gui.translation import tr


def curve_caption(curve: TrialCurve) -> str:
    return tr(
        "The share of patients alive in the trial, with its 95% band. "
        "Patients: {patients}. Deaths: {deaths}.",
        patients=whole_number(curve.patients),
        deaths=whole_number(curve.deaths),
    )


def curve_lines(curve: TrialCurve) -> list[str]:
    """Its table, for where no picture can go."""
    places = {time: at for at, time in enumerate(curve.times)}
    return [
        tr(
            "At {time}: {share} alive ({low} to {high}). Still followed: {count}.",
            time=duration(tick, curve.unit),
            share=in_hundreds(curve.survival[at], 2),
            low=in_hundreds(curve.lower[at], 2),
            high=in_hundreds(curve.upper[at], 2),
            count=whole_number(count),
        )
        for tick, count in zip(curve.ticks, curve.at_risk, strict=True)
        if (at := places.get(tick))
    ]


def time_ticks(curve: TrialCurve, end: float, most: float) -> list[tuple[float, str, str]]:
    """Up to `end`, each with its label and any number at risk. They are the curve's own, or fewer."""
    step = curve.ticks[-1] / (len(curve.ticks) - 1) if curve.ticks[-1] else end
    count = int(end / step + 1e-9)
    strides = (one * 10**power for power in range(len(str(count)) + 1) for one in (1, 2, 4, 5))
    stride = next(one for one in strides if count / one <= max(most, 1))
    return [
        (
            at * step,
            plain_number(at * step),
            whole_number(curve.at_risk[at]) if at < len(curve.at_risk) else "",
        )
        for at in range(0, count + 1, stride)
    ]


def stepped(times: tuple[float, ...], shares: tuple[float, ...]) -> tuple[list[float], list[float]]:
    """The corners of a staircase, in per cent."""
    return [time for time in times for _ in "ab"][1:], [100 * share for share in shares for _ in "ab"][:-1]
