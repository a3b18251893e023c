"""One expert's intervals against the true values."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from elicitor_gui.phrasing import percent
from elicitor_gui.plots.figure import pen
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.sketch import Sketch
from elicitor_gui.study.scoring.scores import QuantityScores

_ROW_PIXELS = 15


class HitFigure(Sketch):
    """Each question is a row, shifted so that its true value is at the centre, and scaled by its range."""

    def __init__(self) -> None:
        super().__init__("Intervals against the true values")
        self._names: list[str] = []
        self.plotItem.vb.sigResized.connect(self._name_rows)

    def show_scores(self, scores: QuantityScores) -> None:
        self.wipe()
        offsets = np.array([np.subtract(one.quantiles, one.truth) / one.range for one in scores.answers])
        rows = np.arange(len(offsets))[::-1]
        self._names = [one.question for one in scores.answers][::-1]
        self._name_rows()
        ticks = [(-0.5, "too low"), (0, "true value"), (0.5, "too high")]
        self.set_x(Scale(-1, 1), "Narrow intervals that catch the truth are best", ticks)
        self.line([0, 0], [-1, len(rows)], pen(self.theme.text))

        caught, entries = (offsets[:, 0] <= 0) & (offsets[:, -1] >= 0), {}
        for chosen, verb, colour in (
            (caught, "caught", self.theme.colour(0)),
            (~caught, "missed", self.theme.colour(1)),
        ):
            entries[f"{percent(scores.nominal)} interval {verb} it ({chosen.sum()})"] = pen(colour, 2)
            for inner in range(min(2, offsets.shape[1] // 2)):
                stroke = pen(colour, 2 + 3 * inner)
                stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
                self.line(
                    offsets[chosen][:, [inner, -1 - inner]], np.repeat(rows[chosen], 2), stroke, pairs=True
                )
            if 0.5 in scores.levels:
                self.dots(offsets[chosen, scores.levels.index(0.5)], rows[chosen], colour)
        self.legend.show_entries(entries)

    def _name_rows(self) -> None:
        if self._names:
            metrics = QFontMetrics(self.small_font())
            stride = 1 + int(_ROW_PIXELS * len(self._names) / max(self.height() - 70, 1))
            ticks = [
                (row, metrics.elidedText(self._names[row], Qt.TextElideMode.ElideMiddle, 150))
                for row in range(len(self._names) - 1, -1, -stride)
            ]
            self.set_y(Scale(-0.7, len(self._names) - 0.3), ticks=ticks)
