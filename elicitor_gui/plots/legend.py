"""A legend in rows above a figure, where it hides no data and shows names as plain text."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QGraphicsWidget

from elicitor_gui.plots.theme import screen_density, theme
from elicitor_gui.translation import tr_plural

_SWATCH, _GAP, _MOST_ROWS, _WIDEST_NAME = 18, 14, 3, 260


class Legend(QGraphicsWidget):
    def __init__(self, plot: Any, font: QFont) -> None:
        super().__init__(plot)
        self._plot, self._text = plot, QColor(theme().text)
        self.entries: dict[str, QPen | QColor] = {}
        self.least_rows = 0
        """Room that is kept even when empty, so that entries coming and going do not move the figure."""
        self._placed: list[tuple[QPointF, str, QPen | QColor | None]] = []
        self.setFont(font)
        plot.vb.sigResized.connect(self._arrange)

    def show_entries(self, entries: Mapping[str, QPen | QColor]) -> None:
        """Each name beside a stroke of its pen, or a dot of its colour. An empty mapping takes no room."""
        if list(entries.items()) != list(self.entries.items()):
            self.entries = dict(entries)
            self._arrange()

    def _arrange(self) -> None:
        metrics, view = QFontMetricsF(self.font()), self._plot.vb.geometry()
        self._placed, x, row = [], 0.0, 0
        for index, (name, pen) in enumerate(self.entries.items()):
            text = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, _WIDEST_NAME)
            width = _SWATCH + 5 + metrics.horizontalAdvance(text)
            if x and x + width > view.width() - (90 if row == _MOST_ROWS - 1 else 0):
                if row == _MOST_ROWS - 1:
                    more = tr_plural("and {count} more", "and {count} more", len(self.entries) - index)
                    self._placed.append((QPointF(x, row * metrics.height()), more, None))
                    break
                x, row = 0.0, row + 1
            self._placed.append((QPointF(x, row * metrics.height()), text, pen))
            x += width + _GAP
        height = max(self.least_rows, row + 1 if self.entries else 0) * metrics.height()
        self.setGeometry(QRectF(view.left(), 3, view.width() + 20, height))
        left, top, right, bottom = self._plot.layout.getContentsMargins()
        if top != height + 8:
            self._plot.layout.setContentsMargins(left, height + 8, right, bottom)
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        metrics = QFontMetricsF(self.font())
        painter.setFont(self.font())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for corner, text, pen in self._placed:
            middle = corner + QPointF(0, metrics.height() / 2)
            if isinstance(pen, QColor):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(pen)
                painter.drawEllipse(middle + QPointF(_SWATCH - 4, 0), 4, 4)
            elif pen is not None:
                stroke = QPen(pen)
                stroke.setCosmetic(False)
                stroke.setWidthF(max(2.0, pen.widthF() / screen_density()))
                painter.setPen(stroke)
                painter.drawLine(middle, middle + QPointF(_SWATCH, 0))
            painter.setPen(self._text)
            painter.drawText(corner + QPointF(0 if pen is None else _SWATCH + 5, metrics.ascent()), text)
