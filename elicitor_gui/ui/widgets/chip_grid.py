"""Columns into which chips are painted with the mouse or the keys."""

from bisect import bisect
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from elicitor_gui.plots.figure import MARGIN
from elicitor_gui.plots.theme import theme, tinted
from elicitor_gui.translation import tr
from elicitor_gui.ui.widgets.draggable import Draggable

_FEWEST_ROWS, _MOST_DRAWN_ROWS, _LABELS, _TOP = 10, 50, 22, 16
_ACROSS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_ADDED = {
    Qt.Key.Key_Up: 1,
    Qt.Key.Key_Plus: 1,
    Qt.Key.Key_Space: 1,
    Qt.Key.Key_Down: -1,
    Qt.Key.Key_Minus: -1,
}


class ChipGrid(Draggable):
    """It shows what it is given, and only proposes changes. Its ends line up with an aligned `Figure`."""

    moved = Signal(tuple)
    """The chips in every bin, at each step of a stroke."""
    released = Signal(tuple)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(135)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.chips: tuple[int, ...] = ()
        self._edges: Sequence[float] = ()
        self._labels: Sequence[str] = ()
        self._theme = theme()
        self._rows, self._current = _FEWEST_ROWS, 0
        self._last: tuple[int, int] | None = None
        self._changed = False

    def draw(
        self, edges: Sequence[float], labels: Sequence[str], chips: Sequence[int], steady: bool = False
    ) -> None:
        """`edges` are positions from 0 to 1, and number one more than the bins. Either can have labels.

        There is room for more chips, unless the rows are held `steady` for the pointer.
        """
        if (edges, labels) != (self._edges, self._labels):
            self.update()
        self._edges, self._labels, self.chips = edges, labels, tuple(chips)
        if not (steady or self._last):
            self._rows = max(_FEWEST_ROWS, max(chips, default=0) + 2)
        self._rows = max((self._rows, *chips))
        self._choose(self._current)

    @property
    def _labels_edges(self) -> bool:
        return len(self._labels) > len(self.chips)

    @property
    def is_full(self) -> bool:
        return self._rows in self.chips

    def point_at(self, place: int, row: int) -> QPointF:
        """The middle of a bin's `row`th chip, counted from 1."""
        return self._box(place, row - 1, row).center()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.chips:
            place, row = self._last = self._cell(event.position())
            self._choose(place)
            self._propose({place: max(row - 1, 0) if row == self.chips[place] else row})

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._last is None or (cell := self._cell(event.position())) == self._last:
            return
        (start, start_row), (end, row), self._last = self._last, cell, cell
        # A quick stroke jumps over bins, which take the heights of the straight line that it made.
        crossed = range(start + 1, end) if end > start else range(end + 1, start)
        rows = {at: round(start_row + (row - start_row) * (at - start) / (end - start)) for at in crossed}
        self._choose(end)
        self._propose(rows | {end: row})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self.chips and key in _ACROSS:
            self._choose(self._current + _ACROSS[key])
        elif self.chips and key in _ADDED:
            self._propose({self._current: max(0, self.chips[self._current] + _ADDED[key])})
        elif self.chips and Qt.Key.Key_0 <= key <= Qt.Key.Key_9:
            self._propose({self._current: key - Qt.Key.Key_0})
        else:
            event.ignore()

    def _choose(self, place: int) -> None:
        at = self._current = max(0, min(place, len(self.chips) - 1))
        if self.chips:
            low, high = self._labels[at], self._labels[at + self._labels_edges]
            name = tr("{low} to {high}", low=low, high=high) if self._labels_edges else low
            self.setAccessibleDescription(tr("{label}: {value}", label=name, value=self.chips[at]))
        self.update(0, 0, self.width(), self.height() - _LABELS + 1)

    def _propose(self, counts: dict[int, int]) -> None:
        chips = tuple(counts.get(place, count) for place, count in enumerate(self.chips))
        if chips != self.chips:
            self._changed = True
            self.moved.emit(chips)

    def let_go(self) -> None:
        changed, self._changed, self._last = self._changed, False, None
        if changed:
            self.released.emit(self.chips)

    def _cell(self, point: QPointF) -> tuple[int, int]:
        place = bisect(self._edges, (point.x() - MARGIN) / (self.width() - 2 * MARGIN)) - 1
        row = int((self._y(0) - point.y()) // (self._y(0) - self._y(1))) + 1
        return max(0, min(place, len(self.chips) - 1)), max(0, min(row, self._rows))

    def _x(self, edge: int) -> float:
        return MARGIN + self._edges[edge] * (self.width() - 2 * MARGIN)

    def _y(self, row: float) -> float:
        return _TOP + (self.height() - _LABELS - _TOP) * (1 - row / self._rows)

    def _box(self, place: int, low: int, high: int) -> QRectF:
        return QRectF(QPointF(self._x(place), self._y(high)), QPointF(self._x(place + 1), self._y(low)))

    def paintEvent(self, event: Any) -> None:
        if not self.chips:
            return
        colours = self._theme
        with QPainter(self) as painter:
            painter.fillRect(
                self._box(0, 0, self._rows) | self._box(len(self.chips) - 1, 0, 1), tinted(colours.edge, 0.25)
            )
            if self.hasFocus():
                painter.fillRect(self._box(self._current, 0, self._rows), tinted(colours.accent, 0.14))
            chip, ground = (
                QColor(colours.accent if self.isEnabled() else colours.muted),
                QColor(colours.surface),
            )
            piles = {place: self._box(place, 0, count) for place, count in enumerate(self.chips) if count}
            for box in piles.values():
                painter.fillRect(box, chip)
            left, right, top, bottom = self._x(0), self._x(-1), self._y(self._rows), self._y(0)
            for row in range(1, self._rows) if self._rows <= _MOST_DRAWN_ROWS else ():
                painter.fillRect(QRectF(left, round(self._y(row)) - 1, right - left, 2), ground)
            gap = 4 if len(self.chips) <= 40 else 1
            for edge in range(1, len(self.chips)):
                painter.fillRect(QRectF(round(self._x(edge) - gap / 2), top, gap, bottom - top), ground)
            self._paint_numbers(painter, piles, labelled=event.rect().bottom() > bottom + 1)

    def _paint_numbers(self, painter: QPainter, piles: dict[int, QRectF], labelled: bool) -> None:
        metrics = painter.fontMetrics()
        painter.setPen(QColor(self._theme.text))
        for place, box in piles.items():
            if (width := metrics.horizontalAdvance(count := str(self.chips[place]))) < box.width():
                painter.drawText(QPointF(box.center().x() - width / 2, box.top() - 4), count)
        painter.setPen(QColor(self._theme.muted))
        end = -1e9
        for edge, label in enumerate(self._labels if labelled else ()):
            width = metrics.horizontalAdvance(label)
            centre = self._x(edge) if self._labels_edges else self._box(edge, 0, 1).center().x()
            if (left := centre - width / 2) > end + 8:
                painter.drawText(QPointF(left, self.height() - 5), label)
                end = left + width
