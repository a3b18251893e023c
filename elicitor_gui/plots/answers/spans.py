"""A density with labelled stretches of its scale picked out."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from elicitor_gui.plots.answers.distributions import DensityFigure
from elicitor_gui.plots.shading import Overlay
from elicitor_gui.plots.theme import theme, tinted

Span = tuple[float, float, str]
"""From, to and a caption. An end may be infinite."""

_HEIGHT = 1.1
"""Leaves room for captions above the curve."""


class SpanFigure(DensityFigure):
    def __init__(self, aligned: bool = True, name: str = "") -> None:
        super().__init__(aligned, name)
        self.plotItem.setYRange(0, _HEIGHT, padding=0)
        self._spans = _Spans(self.font())
        self.add(self._spans)

    def pick_out(self, spans: Sequence[Span]) -> None:
        """Call after `draw`, which sets the scale."""
        self._spans.placed = [(self._within(low), self._within(high), text) for low, high, text in spans]
        self._spans.update()

    def _within(self, value: float) -> float:
        return min(max(float(self.x.position(value)), 0.0), 1.0)


class _Spans(Overlay):
    def __init__(self, font: QFont) -> None:
        super().__init__()
        self.placed: list[tuple[float, float, str]] = []
        self._font, self._text = QFont(font), QColor(theme().text)
        self._font.setPixelSize(13)
        self._fills = [tinted(theme().colour(index), 0.15) for index in (4, 2)]
        self.setZValue(-5)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1, _HEIGHT)

    def paint(self, painter: QPainter, *_: Any) -> None:
        to_pixels = painter.transform()
        # A painter that exports a figure may be magnified; the text has to grow with it.
        zoom = abs(to_pixels.m11()) / abs(self.sceneTransform().m11())
        painter.resetTransform()
        painter.scale(zoom, zoom)
        painter.setFont(self._font)
        painter.setPen(self._text)
        for index, (start, end, text) in enumerate(self.placed):
            box = to_pixels.mapRect(QRectF(start, 0, end - start, _HEIGHT))
            box = QRectF(box.topLeft() / zoom, box.size() / zoom)
            painter.fillRect(box, self._fills[index % 2])
            if painter.fontMetrics().horizontalAdvance(text) + 8 < box.width():
                painter.drawText(box.adjusted(4, 3, 0, 0), Qt.AlignmentFlag.AlignLeft, text)
