"""Light items for the live path, which paint in pixels and do no bookkeeping."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QStaticText
from PySide6.QtWidgets import QGraphicsItem

from elicitor_gui.phrasing import chance, percent
from elicitor_gui.plots.figure import pg
from elicitor_gui.plots.profiles import Spike
from elicitor_gui.plots.theme import tinted
from elicitor_gui.stats.distribution import Floats


def polygon(x: Floats, y: Floats) -> Any:
    """Points for a painter, copied in bulk."""
    points = pg.functions.create_qpolygonf(len(x))
    corners = pg.functions.ndarray_from_qpolygonf(points)
    corners[:, 0], corners[:, 1] = x, y
    return points


def areas_under(x: Floats, y: Floats, edges: Sequence[float]) -> Iterator[Any]:
    """Between each two edges, the polygon under a line, which may have upright stretches."""
    tops, corners = np.interp(edges, x, y).tolist(), np.array([x, y]).T
    firsts, lasts = x.searchsorted(edges, "right").tolist(), x.searchsorted(edges).tolist()
    for at, (start, end) in enumerate(pairwise(edges)):
        inside = corners[firsts[at] : lasts[at + 1]]
        points = pg.functions.create_qpolygonf(len(inside) + 4)
        outline = pg.functions.ndarray_from_qpolygonf(points)
        outline[:-4], outline[-4:] = inside, ((end, tops[at + 1]), (end, 0), (start, 0), (start, tops[at]))
        yield points


class Overlay(QGraphicsItem):
    """Covers a figure's unit square."""

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1, 1)


class Bands(Overlay):
    """The area under a curve, in alternating bands that are labelled with their probabilities."""

    def __init__(self, colour: str, text: str, font: QFont) -> None:
        super().__init__()
        self._fills, self._text, self._font = (tinted(colour, 0.16), tinted(colour, 0.36)), QColor(text), font
        self._curve: tuple[Floats, Floats] | None = None
        self.edges: list[float] = []
        self.shares: Sequence[float] = ()
        self._as_counts = self._bars = False
        self._labels: list[tuple[QStaticText, int]] = []

    def divide(
        self,
        curve: tuple[Floats, Floats] | None,
        cuts: Sequence[float],
        shares: Sequence[float],
        as_counts: bool = False,
        bars: bool = False,
    ) -> None:
        """With `bars`, the curve is the outline of bars that stand apart, and is not cut."""
        if (shares, as_counts) != (self.shares, self._as_counts):
            self._as_counts = as_counts
            texts = [percent(round(share, 6), 3 if round(share * 8, 6) % 1 == 0 else 2) for share in shares]
            texts = list(map(chance, shares)) if as_counts else texts
            self._labels = [
                (QStaticText(text), QFontMetrics(self._font).horizontalAdvance(text)) for text in texts
            ]
        self._curve, self.shares, self._bars = curve, shares, bars
        self.edges = [0.0, *(min(max(cut, 0.0), 1.0) for cut in cuts), 1.0]
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        if self._curve is None:
            return
        x, y = self._curve
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self._bars:  # Many times quicker than filling their outline.
            for left, right, top in zip(x[1::4].tolist(), x[2::4].tolist(), y[1::4].tolist(), strict=True):
                painter.fillRect(QRectF(left, 0, right - left, top), self._fills[0])
            return
        for index, band in enumerate(areas_under(x, y, self.edges)):
            painter.setBrush(self._fills[index % 2])
            painter.drawPolygon(band)
        if self._labels:
            self._label(painter)

    def _label(self, painter: QPainter) -> None:
        to_pixels = painter.transform()
        painter.resetTransform()
        painter.setPen(self._text)
        # A painter that exports a figure may be magnified; the text has to grow with it.
        zoom = abs(to_pixels.m11()) / abs(self.sceneTransform().m11())
        painter.scale(zoom, zoom)
        painter.setFont(self._font)
        origin, across = to_pixels.map(QPointF()) / zoom, to_pixels.m11() / zoom
        start, top = origin.x(), origin.y() - 7 - painter.fontMetrics().ascent()
        for index, (text, width) in enumerate(self._labels):
            left, right = self.edges[index : index + 2]
            room = (right - left) * across
            if width + 4 < room:
                spare = room - width
                # The outer bands thin out into tails, so their labels keep to the inner side.
                near = min(spare / 2, 10)
                offset = spare - near if index == 0 else near if index == len(self.shares) - 1 else spare / 2
                painter.drawStaticText(QPointF(start + left * across + offset, top), text)


class Spikes(Overlay):
    """Lumps, each a stem with a dot on top. Only the last is labelled."""

    def __init__(self, text: str, surface: str, font: QFont) -> None:
        super().__init__()
        self._text, self._surface, self._font = QColor(text), tinted(surface, 0.8), font
        self.shown: list[tuple[Spike, QPen]] = []
        self.setZValue(9)

    def place(self, shown: list[tuple[Spike, QPen]]) -> None:
        if shown or self.shown:
            self.shown = shown
            self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        if not self.shown:
            return
        to_scene = self.sceneTransform()
        painter.setTransform(to_scene.inverted()[0], combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        area = to_scene.mapRect(self.boundingRect())
        for spike, stroke in self.shown:
            # Inside the figure's edge, which would cut it in half.
            x = min(max(area.left() + spike.position * area.width(), area.left() + 5), area.right() - 5)
            top = QPointF(x, area.bottom() - spike.height * area.height())
            painter.setPen(stroke)
            painter.drawLine(QLineF(top, QPointF(x, area.bottom())))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(stroke.color())
            painter.drawEllipse(top, 4, 4)
        painter.setFont(self._font)
        width = painter.fontMetrics().horizontalAdvance(spike.label) + 6
        box = QRectF(x + 8 if x + 8 + width < area.right() else x - 8 - width, top.y() - 8, width, 16)
        painter.fillRect(box, self._surface)
        painter.setPen(self._text)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, spike.label)


class Dots(Overlay):
    def __init__(self, colour: str) -> None:
        super().__init__()
        self._colour = QColor(colour)
        self.points: list[QPointF] = []
        self.setZValue(10)

    def place(self, positions: Sequence[tuple[float, float]]) -> None:
        self.points = [QPointF(x, y) for x, y in positions if -1 < x < 2]
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        to_pixels = painter.transform()
        radius = 4 * abs(to_pixels.m11()) / abs(self.sceneTransform().m11())
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._colour)
        for point in self.points:
            painter.drawEllipse(to_pixels.map(point), radius, radius)
