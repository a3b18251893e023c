"""Many small pictures in a grid, each on a scale of its own: densities, or chips."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTransform

from elicitor_gui.plots.chips import piles
from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.scale import Tick
from elicitor_gui.plots.shading import Overlay, areas_under, polygon
from elicitor_gui.plots.theme import Theme, tinted
from elicitor_gui.stats.distribution import Floats

_LINE, _GUTTER = 14, 22


class Tile(NamedTuple):
    """Across and up both run from 0 to 1."""

    title: str
    ticks: Sequence[Tick]
    """Where labels would collide, the earlier ones are kept."""
    curve: tuple[Floats, Floats] | None = None
    band: tuple[float, float] = (0, 1)
    """The part of the curve to shade."""
    edges: Sequence[float] = ()
    chips: Sequence[int] = ()
    reference: float | None = None
    aside: str = ""
    """Set at the end of the title's line."""


class TileFigure(Figure):
    def __init__(self, name: str, tiles: Sequence[Tile], columns: int) -> None:
        super().__init__(name)
        for side in self.scales:
            self.plotItem.hideAxis(side)
        self.plotItem.layout.setContentsMargins(0, 0, 0, 0)
        font = self.small_font()
        font.setPixelSize(10)
        self.add(_Tiles(tiles, columns, font, self.theme))


class _Tiles(Overlay):
    def __init__(self, tiles: Sequence[Tile], columns: int, font: QFont, colours: Theme) -> None:
        super().__init__()
        self._tiles, self._columns, self._font, self._colours = tiles, columns, font, colours
        self._metrics = QFontMetricsF(font)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setTransform(self.sceneTransform().inverted()[0], combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        area = self.sceneTransform().mapRect(self.boundingRect())
        width = (area.width() - 4 + _GUTTER) / self._columns
        height = area.height() / -(-len(self._tiles) // self._columns)
        for at, tile in enumerate(self._tiles):
            row, column = divmod(at, self._columns)
            box = QRectF(area.left() + 2 + column * width, area.top() + row * height, width - _GUTTER, height)
            room = box.adjusted(0, _LINE + 6, 0, -_LINE - 14)
            self._title(painter, tile, box)
            if tile.curve is not None:
                self._curve(painter, tile.curve, tile.band, room)
            if tile.chips:
                self._chips(painter, tile, room)
            if tile.reference is not None and 0 <= tile.reference <= 1:
                painter.setPen(QPen(QColor(self._colours.text), 0.8, Qt.PenStyle.DashLine))
                x = room.left() + tile.reference * room.width()
                painter.drawLine(QLineF(x, room.top(), x, room.bottom()))
            self._axis(painter, tile.ticks, room)

    def _title(self, painter: QPainter, tile: Tile, box: QRectF) -> None:
        aside = self._metrics.horizontalAdvance(f"  {tile.aside}") * bool(tile.aside)
        title = self._metrics.elidedText(tile.title, Qt.TextElideMode.ElideMiddle, box.width() - aside)
        painter.setPen(QColor(self._colours.text))
        painter.drawText(box, Qt.AlignmentFlag.AlignLeft, f"\u200e{title}")  # It starts from the left.
        painter.setPen(QColor(self._colours.muted))
        painter.drawText(box, Qt.AlignmentFlag.AlignRight, tile.aside)

    def _curve(
        self, painter: QPainter, curve: tuple[Floats, Floats], band: tuple[float, float], room: QRectF
    ) -> None:
        to_room = QTransform(room.width(), 0, 0, -room.height(), room.left(), room.bottom())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted(self._colours.accent, 0.25))
        painter.drawPolygon(to_room.map(next(areas_under(*curve, np.clip(band, 0, 1).tolist()))))
        painter.setPen(QPen(QColor(self._colours.accent), 1.2))
        painter.drawPolyline(to_room.map(polygon(*curve)))

    def _chips(self, painter: QPainter, tile: Tile, room: QRectF) -> None:
        chip = (room.height() - _LINE) / max(*tile.chips, 6)
        ends = [room.left() + edge * room.width() for edge in tile.edges]
        for box in piles(ends, tile.chips, chip):
            box.moveBottom(room.bottom() - box.top())
            painter.fillRect(box, QColor(self._colours.accent))
        painter.setPen(QColor(self._colours.muted))
        for left, right, count in zip(ends, ends[1:], tile.chips, strict=False):
            if count and self._metrics.horizontalAdvance(str(count)) <= right - left:
                above = QRectF(left, room.bottom() - count * chip - _LINE, right - left, _LINE)
                painter.drawText(above, Qt.AlignmentFlag.AlignCenter, str(count))

    def _axis(self, painter: QPainter, ticks: Sequence[Tick], room: QRectF) -> None:
        painter.setPen(QPen(QColor(self._colours.muted), 0.6))
        painter.drawLine(room.bottomLeft(), room.bottomRight())
        taken: list[QRectF] = []
        for place, text in ticks:
            x, width = room.left() + place * room.width(), self._metrics.horizontalAdvance(text) + 1
            left = min(max(x - width / 2, room.left()), room.right() - width)
            box = QRectF(left, room.bottom() + 3, width, _LINE)
            if 0 <= round(place, 6) <= 1 and not any(
                box.adjusted(-4, 0, 4, 0).intersects(one) for one in taken
            ):
                taken.append(box)
                painter.drawLine(QLineF(x, room.bottom(), x, room.bottom() + 3))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
