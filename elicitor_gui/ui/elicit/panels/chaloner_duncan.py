"""The likeliest count in a future sample, then the heights of the two bars beside it."""

import numpy as np

from elicitor_gui.phrasing import percent
from elicitor_gui.plots.scale import Scale, WholeScale
from elicitor_gui.stats.elicitation.beta_binomial import count_probabilities
from elicitor_gui.study.methods.chaloner_duncan import ChalonerDuncan
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.panels.entry_panel import EntryPanel
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.elicit.panels.side_figure import SideFigure
from elicitor_gui.ui.widgets.bars import Bars, Grip
from elicitor_gui.ui.widgets.basics import column, row

_RATIOS = "first", "second"


class ChalonerDuncanPanel(EntryPanel[ChalonerDuncan]):
    """Bars are drawn relative to the likeliest count's."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.bars, self.counts = Bars(tr("Chance of each count")), self.line(tr("Scale of counts"))
        self.bars.moved.connect(lambda at, height: desk.preview(self._dragged(at, height)))
        self.bars.released.connect(lambda at, height: desk.commit(self._dragged(at, height)))
        self.implied = SideFigure(tr("The true proportion"))
        fields = row(*map(self.field, ("mode", *_RATIOS)))
        counts = column((self.bars, 1), self.counts, spacing=0)
        self.setLayout(column(self.prompt, (row((counts, 7), (self.implied, 3)), 1), fields, spacing=2))

    def draw_picture(self) -> None:
        asked, response = self.asked, self.response
        self.mark(self.counts, WholeScale(-0.5, response.trials + 0.5), ["mode"])
        grips = self._grips()
        heights = np.zeros(response.trials + 1)
        if asked.prior is not None:
            beta = response.beta(asked.question)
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
        self.implied.draw(asked.distribution, asked.dragging, scale, asked.curves(), asked.question.unit)
        for part in _RATIOS:
            self.fields[part].setEnabled(response.mode is not None)

    def how(self, part: str) -> str:
        if part not in _RATIOS:
            return super().how(part)
        return tr(
            "Click in the dashed column to set its height. Luck alone spreads a count, so only heights in "
            "the green box are possible."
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
