"""A low, a high and a middle count over a stated exposure."""

import math
from typing import cast

import numpy as np

from elicitor_gui.phrasing import chance
from elicitor_gui.plots.scale import Scale, WholeScale
from elicitor_gui.stats.families import Gamma
from elicitor_gui.stats.rate import MAX_COUNT, count_cdf
from elicitor_gui.study.methods.rate import Rate, exposure_words
from elicitor_gui.ui.elicit.panels.form import Band, FormPanel, invitation, steadied
from elicitor_gui.ui.elicit.panels.inputs import CountField, ExposureField
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.elicit.panels.side_figure import SideFigure
from elicitor_gui.ui.widgets.bars import Bars
from elicitor_gui.ui.widgets.basics import Label, column, row

_COUNTS = "low", "middle", "high"
_MOST_BARS = 80


class RatePanel(FormPanel[Rate]):
    kind = Rate
    order = "exposure", "low", "high", "middle"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.bars, self.counts = Bars("Chance of each count"), self.line("Scale of counts")
        self.implied = SideFigure("The long-run rate")
        self._exposure = self.field("exposure", "Counted over", ExposureField)
        counts = [self.field(part, f"{part.capitalize()} count", CountField) for part in _COUNTS]
        self._title = Label(role="small")
        future = column(self._title, (self.bars, 1), self.counts, spacing=0)
        pictures = row((future, 7), (self.implied, 3))
        self.setLayout(column(self.prompt, (pictures, 1), row(self._exposure, *counts), spacing=2))

    def draw_picture(self) -> None:
        asked, response = self.asked, self.response
        scale = self.counts.scale if asked.dragging else self._count_scale()
        self.mark(self.counts, scale, _COUNTS, self._allowed(scale))
        self.bars.draw([], [])
        if isinstance(asked.prior, Gamma) and scale and response.exposure:
            first, last = math.ceil(scale.low), math.floor(scale.high)
            edges = np.arange(first, last + 2, math.ceil((last + 1 - first) / _MOST_BARS)) - 0.5
            chances = np.diff(count_cdf(asked.prior, response.exposure, edges))
            self.bars.draw(scale.position(edges).tolist(), (chances / (chances.max() or 1)).tolist())
        self.implied.draw(self.distribution, asked.dragging, None, asked.curves(), asked.question.unit)
        if not asked.dragging:
            self.retitle(
                "exposure", cast(ExposureField, self.fields["exposure"]).count_in(asked.question.unit)
            )
            self._exposure.setVisible(
                response.exposure is None or response.exposure != asked.question.set_up.exposure
            )
            self._title.setText(f"The count over {self._over()}" if response.exposure else "")

    def ask(self, part: str) -> str:
        over = self._over()
        if part == "exposure":
            return (
                f"Over {over} shall we imagine counting the events? Type an amount that is easy to picture, "
                "and large enough for you to expect ten events or more."
            )
        if part == "middle":
            return f"{invitation(self.counts)} the count over {over} that is as likely to be passed as not."
        return (
            f"Imagine counting the events over {over}. {invitation(self.counts)} a {part} count: there "
            f"should be only a {chance(self.response.tail)} chance of {'fewer' if part == 'low' else 'more'}."
        )

    def _count_scale(self) -> Scale | None:
        known = {count for count in map(self.value, _COUNTS) if count is not None}
        if len(known) < 2:
            return None
        spread = max(known) - min(known)
        low, high = max(0, min(known) - spread // 2 - 2), min(max(known) + spread + 4, MAX_COUNT)
        return steadied(self.counts.scale, WholeScale(low - 0.5, high + 0.5), {max(known)})

    def _over(self) -> str:
        return exposure_words(self.response.exposure, self.asked.question.unit, "how many")

    def _allowed(self, scale: Scale | None) -> Band | None:
        """Where the high or the middle count has to go, while the answers have no solution."""
        bounds = self.bounds()
        if scale and "high_min" in bounds:
            return bounds["high_min"], scale.high
        return (bounds["count_min"] - 0.5, bounds["count_max"] + 0.5) if "count_min" in bounds else None
