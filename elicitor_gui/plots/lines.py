"""Many curves as one item, each without the points that could not be seen."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtGui import QPainter, QPen

from elicitor_gui.plots.figure import pen_for
from elicitor_gui.plots.shading import Overlay, polygon
from elicitor_gui.stats.distribution import Floats

_UNSEEN_PIXELS = 0.1
_STRIDES = 2, 4, 8, 16


class Lines(Overlay):
    def __init__(self) -> None:
        super().__init__()
        self.strokes: list[tuple[Any, QPen]] = []

    def place(self, x: Floats, heights: Floats, pens: Sequence[QPen], pixels: float) -> None:
        """A row of `heights` for each pen, from the back to the front, in a figure so many `pixels` high."""
        rows = zip(heights, needed(x, heights, _UNSEEN_PIXELS / max(pixels, 1)), pens, strict=True)
        self.strokes = [(polygon(x[kept], y[kept]), stroke) for y, kept, stroke in rows]
        self.update()

    def paint(self, painter: QPainter, _: Any, screen: Any = None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for points, stroke in self.strokes:
            painter.setPen(stroke if screen else pen_for(stroke, painter.device().devicePixelRatioF()))
            painter.drawPolyline(points)


def needed(x: Floats, heights: Floats, tolerance: float) -> Any:
    """For each row, which points a line must keep to pass within `tolerance` of the others."""
    kept = np.isfinite(heights)
    for stride in _STRIDES:
        at = np.arange((len(x) - 1) // stride * stride)
        start = at - at % stride
        with np.errstate(all="ignore"):
            along = (x[at] - x[start]) / (x[start + stride] - x[start])
            chords = heights[:, start] * (1 - along) + heights[:, start + stride] * along
            near = np.abs(chords - heights[:, at]) < tolerance
        straight = near.reshape(len(heights), len(at) // stride, stride).all(axis=2).repeat(stride, axis=1)
        kept[:, : len(at)] &= ~straight | (at == start)
    return kept
