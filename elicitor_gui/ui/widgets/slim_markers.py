"""Upright markers for a scale of per cents that cannot zoom, on which several may lie within a few pixels."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPen

from elicitor_gui.phrasing import in_hundreds
from elicitor_gui.plots.theme import tinted
from elicitor_gui.ui.widgets.upright_markers import UprightMarkers

_TAG_WIDTH, _TAG_HEIGHT, _TAG_GAP, _ON_A_MARKER = 54, 20, 26, 3


class SlimMarkers(UprightMarkers):
    """Each is a short stroke across the line, and a tag beside it that is dragged in its place."""

    title = ""
    """Written at the top of the line."""

    def tags(self) -> dict[int, QRectF]:
        """By marker. They keep clear of one another, and within the figure."""
        heights = {
            at: self.point_at(one.value).y() for at, one in enumerate(self.markers) if one.value is not None
        }
        floor, tags = self._area.bottom() + _TAG_HEIGHT / 2, {}
        for room, (at, height) in enumerate(heights.items(), -len(heights)):
            floor = max(
                min(height, floor - _TAG_HEIGHT - 1), self._area.top() - (room + 1) * (_TAG_HEIGHT + 1)
            )
            tags[at] = QRectF(self._point(0).x() + _TAG_GAP, floor - _TAG_HEIGHT / 2, _TAG_WIDTH, _TAG_HEIGHT)
        return tags

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        places = {
            at: self.point_at(one.value) for at, one in enumerate(self.markers) if one.value is not None
        }
        tagged = next((at for at, tag in self.tags().items() if tag.contains(point)), None)
        is_free = all(abs(place.y() - point.y()) > _ON_A_MARKER for place in places.values())
        on_line = abs(point.x() - self._point(0).x()) < _TAG_GAP and self._area.contains(point)
        index = tagged if tagged is not None else self.to_place if is_free and on_line else None
        if index is None or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        self._held, self._grip = (index, None), 0.0 if tagged is None else point.y() - places[index].y()
        if tagged is None:
            self.mouseMoveEvent(event)
        self.handles[index].setFocus(Qt.FocusReason.MouseFocusReason)
        self.update()

    def _paint_markers(self, painter: Any) -> None:
        colours, font = self._theme, QFont(self.font())
        font.setPixelSize(13)
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        painter.setPen(QColor(colours.accent))
        width = painter.fontMetrics().horizontalAdvance(self.title)
        painter.drawText(self._point(1) + QPointF(-width - 14, 12), self.title)
        for at, tag in self.tags().items():
            self._paint_tagged(painter, at, tag)

    def _paint_tagged(self, painter: QPainter, at: int, tag: QRectF) -> None:
        marker, colours = self.markers[at], self._theme
        colour = QColor(colours.muted if marker.minor or not self.isEnabled() else colours.accent)
        centre, reach = self.point_at(marker.value or 0), QPointF(8, 0)
        painter.setPen(QPen(colour, 1))
        painter.drawLine(centre + reach, QPointF(tag.left(), tag.center().y()))
        painter.fillRect(QRectF(centre - reach - QPointF(0, 1.5), centre + reach + QPointF(0, 1.5)), colour)
        painter.setPen(Qt.PenStyle.NoPen)
        if self.handles[at].hasFocus():
            painter.setBrush(tinted(colours.accent, 0.3))
            painter.drawRoundedRect(tag.adjusted(-4, -4, 4, 4), 8, 8)
        painter.setBrush(colour)
        painter.drawRoundedRect(tag, 5, 5)
        painter.setPen(QColor(colours.on_accent))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, in_hundreds((marker.value or 0) / 100))
