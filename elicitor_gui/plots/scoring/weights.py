"""The experts and their decision maker, by calibration and information."""

import numpy as np
from PySide6.QtGui import QColor, QPen

from elicitor_gui.plots.figure import pen
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.sketch import Sketch
from elicitor_gui.study.scoring.weights import ClassicalModel

_LEAST = 1e-8
"""Lower calibration scores are drawn here, so that they do not squeeze the ones that matter."""


class WeightFigure(Sketch):
    def __init__(self) -> None:
        super().__init__("Calibration and information")

    def show_model(self, model: ClassicalModel, chosen: str | None = None) -> None:
        """`chosen` is the id of an expert to mark."""
        self.wipe()
        scored = [one for one in model.experts if one.scored]
        calibration = np.maximum([*(one.calibration for one in scored), model.calibration], _LEAST)
        information = np.array([*(one.information for one in scored), model.information])
        floor = "; the lowest are drawn at 1e-8" if calibration.min() == _LEAST else ""
        self.set_x(
            Scale(min(calibration.min(), 0.02) / 2, 1.4, "log"), f"Calibration (higher is better{floor})"
        )
        self.set_y(Scale(0, 1.08 * information.max() or 1), "Information (higher is better)")

        entries: dict[str, QPen | QColor] = {}
        weighted = np.array([one.weight > 0 for one in scored])
        for title, members, colour in (
            ("No weight", np.flatnonzero(~weighted), self.theme.faint),
            ("With weight", np.flatnonzero(weighted), self.theme.colour(0)),
        ):
            if len(members):
                self.dots(calibration[members], information[members], colour)
                entries[title] = QColor(colour)
        if model.cutoff > self.x.low:
            entries["Cut-off"] = edge = pen(self.theme.muted, dashed=True)
            self.line([model.cutoff] * 2, [0, self.y.high], edge)
        # A cross, since the decision maker often sits exactly on the one expert who has weight.
        entries["Decision maker"] = cross = pen(self.theme.colour(1), 2)
        across = self.x.value(self.x.position(calibration[-1]) + 0.02 * np.array([-1, 1, -1, 1]))
        up = information[-1] + 0.025 * self.y.high * np.array([-1, 1, 1, -1])
        self.line(across, up, cross, pairs=True)
        for at, one in enumerate(scored):
            if one.id == chosen:
                x, y = calibration[at], information[at]
                self.line([self.x.low, x, x], [y, y, 0], pen(self.theme.accent))
        self.legend.show_entries(entries)
