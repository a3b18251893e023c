"""Pictures of a share from 0 to 1 that can be dragged or moved with the keys."""

from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from elicitor_gui.phrasing import percent
from elicitor_gui.plots.theme import theme
from elicitor_gui.translation import tr
from elicitor_gui.ui.widgets.draggable import Draggable
from elicitor_gui.ui.widgets.marker_scale import KEY_STEPS


class SharePicture(Draggable):
    """It shows what it is given, and only proposes changes."""

    moved = Signal(float)
    released = Signal(float)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(130, 130)
        self.theme = theme()
        self.share: float | None = None
        self.adjustable = False
        self.total = 100
        self._held: float | None = None

    def draw(self, share: float | None, adjustable: bool = True) -> None:
        if adjustable != self.adjustable:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if adjustable else Qt.FocusPolicy.NoFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor if adjustable else Qt.CursorShape.ArrowCursor)
        self.share, self.adjustable = share, adjustable
        self.setAccessibleDescription(tr("Not set") if share is None else percent(share))
        self.update()

    def share_at(self, point: QPointF, last: float | None) -> float:
        """The share that a point stands for. `last` is where this drag was a moment ago."""
        raise NotImplementedError

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.adjustable and event.button() == Qt.MouseButton.LeftButton:
            self._propose(self.share_at(event.position(), None))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            self._propose(self.share_at(event.position(), self._held))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.adjustable and (steps := KEY_STEPS.get(Qt.Key(event.key()))):
            count = round((self.share or 0) * self.total) + steps
            self._propose(min(max(count, 0), self.total) / self.total)
        else:
            event.ignore()

    def _propose(self, share: float) -> None:
        if share != self._held:
            self._held = share
            self.moved.emit(share)

    def let_go(self) -> None:
        held, self._held = self._held, None
        if held is not None:
            self.released.emit(held)


class FrequencyPicture(SharePicture):
    """A share as so many coloured squares out of `total`, 100 or 1,000. A fraction colours part of one."""

    def point_at(self, count: int) -> QPointF:
        area, columns, cell = self._layout()
        line, place = divmod(count - 1, columns)
        return area.topLeft() + QPointF(place + 0.5, line + 0.5) * cell

    def share_at(self, point: QPointF, last: float | None) -> float:
        area, columns, cell = self._layout()
        offset = (point - area.topLeft()) / cell
        count = int(offset.y() // 1) * columns + min(max(int(offset.x() // 1) + 1, 0), columns)
        return min(max(count, 0), self.total) / self.total

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._layout()[0].contains(event.position()):
            super().mousePressEvent(event)

    def _layout(self) -> tuple[QRectF, int, int]:
        columns = 10 if self.total == 100 else 40
        lines = self.total // columns
        cell = max(2, min((self.width() - 6) // columns, (self.height() - 6) // lines))
        left, top = (self.width() - cell * columns) // 2, (self.height() - cell * lines) // 2
        return QRectF(left, top, cell * columns, cell * lines), columns, cell

    def paintEvent(self, event: Any) -> None:
        area, columns, cell = self._layout()
        full, rest = divmod(round((self.share or 0) * self.total, 6), columns)
        left, top, colour = area.left(), area.top(), QColor(self.theme.accent)
        with QPainter(self) as painter:
            painter.fillRect(area, QColor(self.theme.line))
            painter.fillRect(QRectF(left, top, area.width(), full * cell), colour)
            painter.fillRect(QRectF(left, top + full * cell, rest * cell, cell), colour)
            painter.setPen(QPen(QColor(self.theme.surface), 2 if cell > 12 else 1))
            across = [QLineF(left, y, area.right(), y) for y in range(int(top), int(area.bottom()) + 1, cell)]
            down = [QLineF(x, top, x, area.bottom()) for x in range(int(left), int(area.right()) + 1, cell)]
            painter.drawLines([*across, *down])
            if self.hasFocus():
                painter.setPen(colour)
                painter.drawRect(area.adjusted(-2, -2, 1, 1))
