"""A survival question's results in words and a table, the same in the window and in the report."""

import math
from collections.abc import Callable, Iterator

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.data_alone import CONFLICT
from elicitor_gui.study.survival.arms import difference
from elicitor_gui.study.survival.other_times import time_checks
from elicitor_gui.study.survival.results import Extrapolation, ModelResult, share_text

_DRAWN_TIMES = 61
KEY = (
    "Brackets hold 95% intervals around a median, or around the mean for the restricted mean. “Data alone” "
    "is survival at the time asked about, as fitted without the opinion. A lower AIC is a better fit to the "
    f"data, and a gap above {CONFLICT}, marked !, is a conflict with the opinion."
)


class SurvivalAccount:
    """Everything is worked out here, so that showing it takes no time."""

    def __init__(self, arm: Extrapolation, progress: Progress = unwatched) -> None:
        self.arm, timeline = arm, arm.timeline
        target, horizon = timeline.said(timeline.target), timeline.said(timeline.horizon)
        self.header = (
            "Model",
            f"Restricted mean, {timeline.unit}",
            f"Alive at {target}",
            f"Alive at {horizon}",
            "Unrestricted: median",
            "Data alone",
            "AIC",
            "Gap",
        )
        self.rows: list[list[str]] = []
        self.times = timeline.drawn_times(_DRAWN_TIMES)
        self.bands: dict[str, Floats] = {}
        """By model: survival at `times`, in a row for each of the 2.5%, 50% and 97.5% points."""
        for done, (name, one) in enumerate(arm.models.items()):
            progress(done / (len(arm.models) + 1))
            self.rows.append(self._row(one))
            self.bands[name] = one.posterior.band(self.times)
        self.checks = time_checks(arm)
        mean, (low, _, high) = arm.used.restricted_mean
        self.headline = (
            f"In the {arm.used.title} model, patients live {_time(mean)} {timeline.unit} on average "
            f"({_time(low)} to {_time(high)}), counting up to {horizon}."
        )
        self.findings: Notes = (*self._differences(), *self._checked())
        unused = (one for one in arm.models.values() if one is not arm.used)
        self.notes: Notes = (
            *arm.notes,
            hint("joining", arm.joining),
            *(note for one in unused for note in one.posterior.notes if not note.warns),
        )

    def _row(self, one: ModelResult) -> list[str]:
        mean, (low, _, high) = one.restricted_mean
        endless = one.posterior.chance_of_infinite_mean()
        lifetime = _spread(one.posterior.mean_quantiles(), _time)
        return [
            one.title + " (used)" * (one is self.arm.used),
            f"{_time(mean)} ({_time(low)} to {_time(high)})",
            _shares(one.at_target),
            _shares(one.at_horizon),
            f"∞ in {endless:.0%} of curves" if endless >= 0.5 else lifetime,
            share_text(one.fit.share) if one.fit else "",
            f"{one.fit.aic:.1f}" if one.fit else "",
            f"{one.gap.gap:.1f}{' !' * one.gap.conflict}" if one.gap else "",
        ]

    def _differences(self) -> Iterator[Note]:
        arm, timeline = self.arm, self.arm.timeline
        for other in arm.other_arms:
            against = f"Against “{other.question.name}”:"
            try:
                found = difference(arm, other)
            except InputError as error:
                yield Note("arms_not_compared", f"{against} {error}")
                continue
            low, _, high = map(_time, found.interval)
            yield hint(
                "arms",
                f"{against} the chance that more are alive at {timeline.said(timeline.target)} in this arm "
                f"is {_chance(found.chance_higher)}. This arm's restricted mean less theirs is "
                f"{_time(found.restricted_mean)} {timeline.unit} ({low} to {high}).",
            )

    def _checked(self) -> Iterator[Note]:
        for check in self.checks:
            text = (
                f"As a check, survival at {self.arm.timeline.said(check.time)} was judged to be "
                f"{_shares(check.judged)}, and the {self.arm.used.title} model gives "
                f"{_shares(check.modelled)}."
            )
            yield hint("other_time", text) if check.agrees else Note("other_time", f"{text} They disagree.")


def _spread(points: Floats, spell: Callable[[float], str]) -> str:
    return f"{spell(points[1])} ({spell(points[0])} to {spell(points[2])})"


def _shares(points: Floats) -> str:
    return f"{share_text(points[1])} ({100 * points[0]:.1f} to {100 * points[2]:.1f})"


def _time(time: float) -> str:
    return rounded_number(time) if math.isfinite(time) else "∞"


def _chance(chance: float) -> str:
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"
