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
        self._ink, self._ground = QColor(theme().text), QColor(theme().surface)

    def showEvent(self, event: Any) -> None:
        """The frame is not repainted with the cells. Not sooner, since the style sheet would undo it."""
        super().showEvent(event)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: Any) -> None:
        styled, changed = self.hasFocus() or self.selectionModel().hasSelection(), event.region()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self._ground)
            painter.setPen(self._ink)
            for index in () if styled else range(len(self.header)):
                left, width = self.columnViewportPosition(index), self.columnWidth(index) - 2 * _INSET
                for at, cells in enumerate(self.rows):
                    if changed.intersects(box := QRect(left + _INSET, at * ROW_HEIGHT, width, ROW_HEIGHT)):
                        text = cells[index]
                        if 12 * len(text) > width:
                            text = painter.fontMetrics().elidedText(text, _ELIDED, width)
                        painter.drawText(box, _NUMBER if index else _WORDS, text)
        if styled:
            super().paintEvent(event)
