"""A figure that can be enlarged for a projector."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from elicitor_gui.plots.figure import Figure


class MagnifiedFigure(Figure):
    """Everything is magnified by up to `zoom`."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.zoom = 1.0
        self.shown: Any = None

    def _least_height(self, scene: Any) -> float:
        """The pixels, before magnifying, that the figure needs in order to be read."""
        return 300

    def _least_width(self, scene: Any) -> float:
        return 500

    def _magnify(self) -> None:
        if self.zoom != 1 and self.shown is not None:
            room = (
                self.width() / self._least_width(self.shown),
                self.height() / self._least_height(self.shown),
            )
            factor = max(1, min(self.zoom, *room))
            area = QRectF(0, 0, self.width() / factor, self.height() / factor)
            if area != self.range:
                pg.GraphicsView.setRange(self, area, padding=0, disableAutoPixel=False)
            self.setTransform(QTransform.fromScale(factor, factor))

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if "shown" in vars(self):  # pyqtgraph calls this from its constructor.
            self._magnify()
