"""Markers that are dragged up and down on a figure itself."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.theme import tinted
from elicitor_gui.ui.widgets.basics import column
from elicitor_gui.ui.widgets.marker_scale import MarkerScale

_HALF_WIDTH, _LINE_HEIGHT, _ASIDE = 26, 16, 18
_UNLIMITED = 16_777_215


class UprightMarkers(MarkerScale):
    """It lies over its figure, with its line at the position `across`. Draw it with the figure's `y`."""

    missed = Signal(float)
    """The position across the figure of a press that was not on the line."""
    _radius, _near = 7, 4

    def __init__(self, name: str, figure: Figure) -> None:
        super().__init__(name, margin=6)
        self.across = 0.5
        self._figure = figure
        self.setMinimumHeight(0)
        self.setMaximumHeight(_UNLIMITED)
        self.setSizePolicy(figure.sizePolicy())
        self.unsetCursor()
        figure.setLayout(column(self))
        figure.plotItem.vb.sigResized.connect(self._place_handles)

    @property
    def _area(self) -> QRectF:
        return self._figure.plotItem.vb.sceneBoundingRect()

    def point_at(self, value: float) -> QPointF:
        return self._point(min(max(self._position(value), 0.0), 1.0))

    def _point(self, position: float) -> QPointF:
        area = self._area
        return QPointF(area.left() + self.across * area.width(), area.bottom() - position * area.height())

    def _along(self, point: QPointF) -> float:
        return self._area.bottom() - point.y()

    def _length(self) -> int:
        return max(1, round(self._area.height()))

    def _turned(self, step: QPointF) -> QPointF:
        return QPointF(step.y(), -step.x())

    def _redraw_line(self, changed: bool, relabelled: bool) -> None:
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        area, point = self._area, event.position()
        if abs(point.x() - self._point(0).x()) > _HALF_WIDTH or not self.markers:
            self.missed.emit((point.x() - area.left()) / area.width())
        elif -_ASIDE < self._along(point) < area.height() + _ASIDE:
            super().mousePressEvent(event)

    def paintEvent(self, event: Any) -> None:
        if self.scale is None or not self.markers:
            return
        strokes = [(self._point(0), self._point(1), tinted(self._theme.edge, 0.7), 4)]
        if self._band is not None:
            low, high = map(self.point_at, self._band)
            strokes.append((low, high, QColor(self._theme.accent), 6))
        with QPainter(self) as painter:
            for start, end, colour, width in strokes:
                painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
                painter.drawLine(start, end)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_markers(painter)

    def _caption(self, painter: QPainter, centre: QPointF, text: str, ends: list[float]) -> None:
        """Towards the middle of the figure, and raised clear of the one beneath."""
        ends[0] = max(self._along(centre), ends[0] + _LINE_HEIGHT, _LINE_HEIGHT / 2)
        width = painter.fontMetrics().horizontalAdvance(text) + 6
        left = centre.x() + (_ASIDE if self.across < 0.7 else -_ASIDE - width)
        box = QRectF(left, self._area.bottom() - ends[0] - _LINE_HEIGHT / 2, width, _LINE_HEIGHT)
        painter.fillRect(box, tinted(self._theme.surface, 0.8))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
