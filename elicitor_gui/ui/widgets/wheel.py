"""A spinner with one coloured sector, which can be dragged wider or narrower, and spun."""

import math
import random
from typing import Any

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF

from elicitor_gui.plots.theme import tinted
from elicitor_gui.translation import tr
from elicitor_gui.ui.widgets.share_picture import SharePicture

SPIN_MS = 2600


class Wheel(SharePicture):
    """Angles are in turns, clockwise from the pointer at the top."""

    landed = Signal(bool)
    """After a spin: whether the pointer is on the colour."""

    def __init__(self) -> None:
        super().__init__(tr("Wheel"))
        self.turned = 0.0
        self.random = random.Random()
        self.animation = QVariantAnimation(self, duration=SPIN_MS)
        self.animation.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.animation.valueChanged.connect(self._turn_to)
        self.animation.finished.connect(lambda: self.landed.emit(self.on_colour()))

    def spin(self) -> None:
        """The resting angle is uniform, so the pointer lands on the colour as often as its share says."""
        self.animation.stop()
        self.turned %= 1
        self.animation.setKeyValues([(0.0, self.turned), (1.0, self.turned + 4 + self.random.random())])
        self.animation.start()

    def rest(self) -> None:
        self.animation.stop()
        self._turn_to(0.0)

    def on_colour(self) -> bool:
        return -self.turned % 1 < (self.share or 0)

    def point_at(self, share: float, reach: float = 1) -> QPointF:
        angle = 2 * math.pi * (self.turned + share)
        return (
            self._disc().center()
            + QPointF(math.sin(angle), -math.cos(angle)) * reach * self._disc().width() / 2
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        offset = event.position() - self._disc().center()
        if math.hypot(offset.x(), offset.y()) <= self._disc().width() / 2 + 14:
            self.animation.stop()
            super().mousePressEvent(event)

    def share_at(self, point: QPointF, last: float | None) -> float:
        offset = point - self._disc().center()
        share = (math.atan2(offset.x(), -offset.y()) / (2 * math.pi) - self.turned) % 1
        # Dragging past the start of the sector stops there, rather than flipping from none to all.
        if last is not None and abs(share - last) > 0.5 and min(last, 1 - last) < 0.25:
            return float(round(last))
        return round(share, 2)

    def _turn_to(self, turns: float) -> None:
        self.turned = turns
        self.update()

    def _disc(self) -> QRectF:
        size = max(20, min(self.width(), self.height()) - 34)
        return QRectF((self.width() - size) / 2, (self.height() - size) / 2 + 2, size, size)

    def paintEvent(self, event: Any) -> None:
        colours, disc = self.theme, self._disc()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.edge), 1))
            painter.setBrush(QColor(colours.line))
            painter.drawEllipse(disc)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.accent))
            if self.share:
                painter.drawPie(disc, round(5760 * (0.25 - self.turned % 1)), -round(5760 * self.share))
            if self.share is not None and self.adjustable:
                if self.hasFocus():
                    painter.setBrush(tinted(colours.accent, 0.3))
                    painter.drawEllipse(self.point_at(self.share), 14, 14)
                painter.setPen(QPen(QColor(colours.accent), 3))
                painter.setBrush(QColor(colours.surface))
                painter.drawEllipse(self.point_at(self.share), 8, 8)
            painter.setPen(QPen(QColor(colours.surface), 1))
            painter.setBrush(QColor(colours.text))
            painter.drawEllipse(disc.center(), 5, 5)
            top = QPointF(disc.center().x(), disc.top())
            painter.drawPolygon(
                QPolygonF([top + QPointF(-9, -15), top + QPointF(9, -15), top + QPointF(0, 10)])
            )
