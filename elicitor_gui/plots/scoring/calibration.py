"""Calibration curves, with the bands that chance allows a perfectly calibrated forecaster."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import Qt

from elicitor_gui.phrasing import percent
from elicitor_gui.plots.figure import pen
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.sketch import Sketch
from elicitor_gui.plots.theme import tinted
from elicitor_gui.stats.scoring.curve import BAND, CalibrationCurve
from elicitor_gui.translation import tr

MOST_BANDS, _MOST_CURVES = 4, 40


class CalibrationFigure(Sketch):
    def __init__(self) -> None:
        super().__init__(tr("Calibration curves"))

    def show_curves(
        self, curves: Mapping[str, CalibrationCurve], chosen: str | None = None, confidence: bool = False
    ) -> None:
        """A few curves are all drawn in colour, with bands; of many, only the `chosen` one (or the first).

        `confidence` words the axes for true-or-false statements.
        """
        self.wipe()
        start = 0.5 if confidence else 0.0
        self.set_x(
            Scale(start - 0.02, 1.02, labels="probability"),
            tr("Stated confidence") if confidence else tr("Stated probability"),
        )
        self.set_y(
            Scale(-0.03, 1.03, labels="probability"),
            tr("How often right") if confidence else tr("How often it happened"),
        )
        ideal = pen(self.theme.muted, dashed=True)
        self.line([start, 1], [start, 1], ideal)

        names = list(curves)
        featured = names if len(names) <= MOST_BANDS else [chosen or names[0]]
        entries = {}
        for name in [name for name in names if name not in featured][:_MOST_CURVES]:
            entries["Others"] = pen(tinted(self.theme.faint, 0.5))
            self.line(curves[name].stated, curves[name].observed, entries["Others"])
        for index, name in enumerate(featured):
            curve, colour = curves[name], self.theme.colour(index)
            if curve.isotonic and len(curve.stated) > 1:
                self.band(curve.stated, curve.low, curve.high, tinted(colour, 0.14))
            else:
                # Side by side, so that experts who used the same probabilities do not hide each other.
                x = curve.stated + (index - (len(featured) - 1) / 2) * 0.016 * (1 - start)
                bar = pen(tinted(colour, 0.25), 7)
                bar.setCapStyle(Qt.PenCapStyle.FlatCap)
                self.line(np.repeat(x, 2), np.column_stack([curve.low, curve.high]), bar, pairs=True)
                self.dots(x, curve.observed, colour)
            entries[name] = pen(colour, 2)
            self.line(curve.stated if curve.isotonic else x, curve.observed, entries[name])
        entries[tr("Perfect (nearer is better)")] = ideal
        entries[tr("What chance allows ({coverage})", coverage=percent(BAND))] = pen(
            tinted(self.theme.faint, 0.4), 7
        )
        self.legend.show_entries(entries)
