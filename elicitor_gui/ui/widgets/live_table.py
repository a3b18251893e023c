"""A table for the live path."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter

from elicitor_gui.plots.theme import theme
from elicitor_gui.ui.widgets.table import ROW_HEIGHT, TableWidget

_INSET, _ELIDED = 3, Qt.TextElideMode.ElideRight
_WORDS = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_NUMBER = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class LiveTable(TableWidget):
    """A few rows that change at every step of a drag. It writes them itself, since the style is slow to."""

    def __init__(self, name: str, header: Sequence[str]) -> None:
        super().__init__(name, header, fitted=True)
        self._ink = QColor(theme().text)

    def paintEvent(self, event: Any) -> None:
        if self.hasFocus() or self.selectionModel().hasSelection():
            super().paintEvent(event)
            return
        metrics, changed = self.fontMetrics(), event.rect()
        with QPainter(self.viewport()) as painter:
            painter.setPen(self._ink)
            for index in range(len(self.header)):
                left, width = (
                    self.columnViewportPosition(index) + _INSET,
                    self.columnWidth(index) - 2 * _INSET,
                )
                for at, cells in enumerate(self.rows):
                    if changed.intersects(box := QRect(left, at * ROW_HEIGHT, width, ROW_HEIGHT)):
                        text = cells[index]
                        text = metrics.elidedText(text, _ELIDED, width) if 14 * len(text) > width else text
                        painter.drawText(box, _NUMBER if index else _WORDS, text)
