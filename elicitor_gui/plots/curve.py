"""A curve for the live path."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QTransform

from elicitor_gui.plots.figure import pg
from elicitor_gui.plots.shading import polygon

_SIDES = [QTransform.fromTranslate(*side) for side in ((0, -0.65), (0.56, 0.33), (-0.56, 0.33))]
_SMOOTHED, _SOLID = QPainter.RenderHint.Antialiasing, Qt.PenStyle.SolidLine


class Curve(pg.PlotCurveItem):
    """It fills a figure's unit square, so its bounds are never worked out."""

    def boundingRect(self) -> QRectF:
        return QRectF(-0.02, -0.1, 1.04, 1.25)

    def trace(self, x: ArrayLike, y: ArrayLike, pen: QPen | None = None) -> None:
        """As `setData`, without its bookkeeping."""
        self.xData, self.yData, self.path = np.asarray(x), np.asarray(y), None
        self._lineSegmentsRendered = False
        self.opts["pen"] = pen or self.opts["pen"]
        self.update()

    def paint(self, painter: QPainter, option: Any, screen: Any) -> None:
        pen: QPen | None = self.opts["pen"]
        if pen is None or self.xData is None or not len(self.xData):
            return
        if screen is None or not np.isfinite(self.xData + self.yData).all():
            super().paint(painter, option, screen)
            return
        line = polygon(self.xData, self.yData)
        painter.setRenderHint(_SMOOTHED, self.opts["antialias"])
        if pen.widthF() != 2 or pen.style() != _SOLID:
            painter.setPen(pen)
            painter.drawPolyline(line)
            return
        # Qt outlines and fills a wide smoothed line. Three thin ones around its middle look the same, sooner.
        thin, to_pixels = QPen(pen), painter.transform()
        thin.setWidth(1)
        painter.setPen(thin)
        for side in _SIDES:
            painter.setTransform(to_pixels * side)
            painter.drawPolyline(line)
