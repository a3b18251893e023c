"""The likeliest count in a future sample, then the heights of the two bars beside it."""

from typing import Any

import numpy as np

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import percent
from elicitor_gui.plots.scale import Scale, WholeScale
from elicitor_gui.stats.beta_binomial import count_probabilities
from elicitor_gui.study.methods.chaloner_duncan import ChalonerDuncan
from elicitor_gui.ui.elicit.panels.form import FormPanel
from elicitor_gui.ui.elicit.panels.inputs import CountField
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.elicit.panels.side_figure import SideFigure
from elicitor_gui.ui.widgets.bars import Bars, Grip
from elicitor_gui.ui.widgets.basics import column, row
from elicitor_gui.ui.widgets.fields import ChanceField

_RATIOS = "first", "second"


class ChalonerDuncanPanel(FormPanel[ChalonerDuncan]):
    """Bars are drawn relative to the likeliest count's."""

    kind = ChalonerDuncan
    order = "mode", *_RATIOS

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.bars, self.counts = Bars("Chance of each count"), self.line("Scale of counts")
        self.bars.moved.connect(lambda at, height: desk.preview(self._dragged(at, height)))
        self.bars.released.connect(lambda at, height: desk.commit(self._dragged(at, height)))
        self.implied = SideFigure("The true proportion")
        mode = self.field("mode", "Likeliest count", CountField)
        fields = row(mode, *(self.field(part, "", ChanceField) for part in _RATIOS))
        counts = column((self.bars, 1), self.counts, spacing=0)
        self.setLayout(column(self.prompt, (row((counts, 7), (self.implied, 3)), 1), fields, spacing=2))

    def changed(self, part: str, value: Any) -> ChalonerDuncan:
        """Heights belong to the counts that they were given for."""
        if part == "mode" and value is not None and value > self.response.trials:
            raise InputError(f"Must be at most {self.response.trials}.")
        response = super().changed(part, value)
        if part in _RATIOS or response == self.response:
            return response
        return response.but(first=None, second=None)

    def draw_picture(self) -> None:
        asked, response = self.asked, self.response
        self.mark(self.counts, WholeScale(-0.5, response.trials + 0.5), ["mode"])
        grips = self._grips()
        heights = np.zeros(response.trials + 1)
        if asked.prior is not None:
            beta = response.beta()
            heights = count_probabilities(response.trials, beta.alpha, beta.beta)
            heights /= heights[response.mode]
        elif grips:
            heights[[self.value("mode"), *(grip.bar for grip in grips)]] = (
                1,
                *(grip.height or 0 for grip in grips),
            )
        self.bars.draw(np.linspace(0, 1, response.trials + 2).tolist(), heights.tolist(), grips)
        whole = asked.question.upper or 1
        # A little past the whole, so that the last label has room.
        scale = Scale(0, 1.06 * whole, labels="probability" if whole == 1 else "number")
        self.implied.draw(self.distribution, asked.dragging, scale, asked.curves(), asked.question.unit)
        self.retitle("mode", f"Likeliest count, out of {response.trials}")
        titles = [f"{count}, compared with {against}" for count, against in response.comparisons]
        for part, title in zip(_RATIOS, titles or ["One fewer", "One more"], strict=True):
            self.retitle(part, title)
            self.fields[part].setEnabled(bool(titles))

    def ask(self, part: str) -> str:
        if part == "mode":
            return (
                f"Imagine {self.response.trials} new cases. In how many of them is it most likely to happen? "
                "Click the line, or type the count."
            )
        count, against = self.response.comparisons[_RATIOS.index(part)]
        return (
            f"How likely is a count of {count}, compared with {against}? Click in the dashed column to "
            "set its height. Luck alone spreads a count, so only heights in the green box are possible."
        )

    def _grips(self) -> list[Grip]:
        response, grips = self.response, []
        for part, (count, against), (low, high) in zip(
            _RATIOS, response.comparisons, response.ranges, strict=False
        ):
            ratio, unit = self.value(part), 1 if against == response.mode else response.first
            if unit:
                height, caption = (None, "") if ratio is None else (ratio * unit, percent(ratio))
                grips.append(Grip(count, height, (low * unit, high * unit), caption))
        return grips

    def _dragged(self, at: int, height: float) -> ChalonerDuncan:
        response = self.response
        unit = response.first if at and response.at_edge else 1
        return self.changed(_RATIOS[at], round(height / (unit or 1), 3))
