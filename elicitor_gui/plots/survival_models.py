"""The six models beyond a trial, one with its band, and what was judged."""

import numpy as np

from elicitor_gui.plots.curve import Curve
from elicitor_gui.plots.figure import Reused, pen, pg
from elicitor_gui.plots.shading import Dots
from elicitor_gui.plots.survival_trial import TrialFigure
from elicitor_gui.plots.theme import tinted
from elicitor_gui.stats.survival.posterior import BAND_LEVELS
from elicitor_gui.study.survival.account import SurvivalAccount
from elicitor_gui.study.survival.trial import curve_of

_NEAR = 1.25
"""How far a view that is zoomed in runs, in target times."""


class ModelsFigure(TrialFigure):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Survival beyond the trial")
        self.band, self._medians = pg.PlotCurveItem(pen=None, fillLevel="enclosed"), Dots(self.theme.text)
        self.band.setZValue(-1)
        self._models, self._bars = Reused(self, Curve), Reused(self, Curve)
        self.add(self.band, self._medians)

    def draw(self, account: SurvivalAccount, banded: str, zoomed: bool = False) -> None:
        """The model that is `banded` stands out. Each judgement is a dot, on a bar over its middle 95%."""
        arm, timeline = account.arm, account.arm.timeline
        end = _NEAR * timeline.target if zoomed else max(timeline.horizon, 1.05 * timeline.target)
        self.draw_trial(curve_of(arm.question), timeline.unit, end)
        along, entries = self.x.position(account.times), {"Trial": self.trial_pen}
        items = self._models.take(len(account.bands))
        for at, (item, (name, (low, median, high))) in enumerate(
            zip(items, account.bands.items(), strict=True)
        ):
            colour = self.theme.colour(at + 1)
            stroke = entries[arm.models[name].title] = pen(colour, 2 if name == banded else 1)
            item.setData(along, median, pen=stroke)
            if name == banded:
                self.band.setData(np.r_[along, along[::-1]], np.r_[low, high[::-1]])
                self.band.setBrush(tinted(colour, 0.2))
        judged = [(timeline.target, arm.opinion.ppf(BAND_LEVELS))]
        judged += [(check.time, check.judged) for check in account.checks]
        for bar, (time, points) in zip(self._bars.take(len(judged)), judged, strict=True):
            bar.setData(self.x.position([time, time]), points[::2], pen=pen(self.theme.text, 2))
        self._medians.place([(float(self.x.position(time)), points[1]) for time, points in judged])
        self.legend.show_entries({**entries, "Judged": tinted(self.theme.text, 1)})
