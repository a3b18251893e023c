"""The base of every figure: themed, still under the mouse wheel, and drawn in the positions of a `Scale`."""

import html
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import PySide6.QtWidgets  # noqa: F401 (loaded first, so that pyqtgraph chooses this binding)
from PySide6.QtCore import QPointF

# isort: split
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from elicitor_gui.plots.legend import Legend
from elicitor_gui.plots.scale import Scale, Tick
from elicitor_gui.plots.theme import screen_density, theme, tinted

pg.setConfigOptions(antialias=True, mouseRateLimit=0)

MARGIN = 44
"""Pixels to the left and right of a figure that lines up with a `MarkerScale`."""

Item = TypeVar("Item")


def pen(colour: str | QColor, width: float = 1, dashed: bool = False) -> QPen:
    """Pens wider than 1 paint several times more slowly: keep them for the curve that matters.

    Widths are in device pixels, so a dense screen gets more of them. Thin pens stay thin, and quick.
    """
    width *= screen_density() if width > 1 else 1
    return pg.mkPen(colour, width=width, style=Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)


def pen_for(stroke: QPen, density: float) -> QPen:
    """For a picture. A plot's pens are so many device pixels wide, however much the rest is magnified."""
    scaled = QPen(stroke)
    scaled.setWidthF(density * max(1, stroke.widthF() / screen_density()))
    return scaled


class _Grid(QGraphicsItem):
    """Light lines behind everything, from the ticks of each axis that measures something."""

    def __init__(self, colour: QColor) -> None:
        super().__init__()
        self._pen = pen(colour)
        self.lines: list[QLineF] = []
        self.setZValue(-100)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1, 1)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(self._pen)
        painter.drawLines(self.lines)


class Reused(Generic[Item]):
    """Items of one sort that are made once and then only shown or hidden, since making them is slow."""

    def __init__(self, figure: "Figure", make: Callable[[], Item]) -> None:
        self._plot, self._make = figure.plotItem, make
        self._items: list[Any] = []

    def take(self, count: int) -> list[Item]:
        """The first `count` items, shown; the rest are hidden."""
        while len(self._items) < count:
            self._items.append(self._make())
            self._plot.addItem(self._items[-1], ignoreBounds=True)
        for index, item in enumerate(self._items):
            if item.isVisible() != (index < count):
                item.setVisible(index < count)
        return self._items[:count]


class Figure(pg.PlotWidget):
    """Both axes run from 0 to 1: draw at `figure.x.position(values)` and `figure.y.position(values)`.

    The ranges never change, so a redraw costs only what is drawn.
    """

    def __init__(self, name: str, aligned: bool = False) -> None:
        super().__init__(background=theme().surface, enableMenu=False)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(160, 70)
        self.setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.theme = theme()
        self.scales: dict[str, Scale | None] = {"bottom": Scale(), "left": Scale()}
        self._axes: dict[str, Any] = {}
        self._aligned = aligned
        plot = self.plotItem
        # These have no use or parent. They would outlive the figure, and crash Qt if a worker freed them.
        plot.ctrlMenu = plot.stateGroup = None
        plot.hideButtons()
        plot.setMouseEnabled(False, False)
        plot.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
        plot.layout.setContentsMargins(0, 8, MARGIN if aligned else 24, 2 if not aligned else 6)
        plot.layout.setHorizontalSpacing(0)
        for side in self.scales:
            axis = plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(self.theme.edge)
            axis.setTextPen(self.theme.muted)
            axis.setStyle(tickLength=4, tickFont=self.small_font(), hideOverlappingLabels=False)
            axis.setTicks([[]])
        if aligned:
            plot.hideAxis("bottom")
            plot.getAxis("left").setWidth(MARGIN)
        self.legend = Legend(plot, self.small_font())
        self.gridlines = _Grid(tinted(self.theme.line, 0.7))
        self.add(self.gridlines)
        plot.vb.sigResized.connect(self._fit_ticks)

    @property
    def x(self) -> Scale:
        return self.scales["bottom"] or Scale()

    @property
    def y(self) -> Scale:
        return self.scales["left"] or Scale()

    def add(self, *items: Any) -> None:
        for item in items:
            self.plotItem.addItem(item, ignoreBounds=True)

    def position_under(self, event: Any) -> QPointF:
        """Where the mouse is, from 0 to 1 on each axis."""
        return self.plotItem.vb.mapSceneToView(self.mapToScene(event.position().toPoint()))

    def small_font(self) -> QFont:
        font = QFont(self.font())
        font.setPixelSize(12)
        return font

    def set_x(self, scale: Scale, title: str = "", ticks: Sequence[Tick] | None = None) -> None:
        """`ticks` replaces the scale's own round values, as for categories."""
        self._set_axis("bottom", scale, title, ticks)

    def set_y(self, scale: Scale | None, title: str = "", ticks: Sequence[Tick] | None = None) -> None:
        """None leaves the axis bare, as for a density, whose height means nothing to a reader."""
        self._set_axis("left", scale, title, () if scale is None else ticks)

    def _set_axis(self, side: str, scale: Scale | None, title: str, ticks: Sequence[Tick] | None) -> None:
        wanted = scale, title, None if ticks is None else tuple(ticks)
        if self._axes.get(side) != wanted:
            axis = self.plotItem.getAxis(side)
            if title != self._axes.get(side, (None, ""))[1]:
                axis.setLabel(html.escape(title), color=self.theme.muted, **{"font-size": "12px"})
                axis.resizeEvent()  # Which alone centres the title.
            if (scale is None) != (self.scales[side] is None):
                axis.setPen(self.theme.edge if scale else pg.mkPen(None))
                axis.setTextPen(self.theme.muted)
            self.scales[side], self._axes[side] = scale, wanted
            self._fit_ticks()

    def _fit_ticks(self) -> None:
        view, self.gridlines.lines = self.plotItem.vb, []
        for side, (scale, title, ticks) in self._axes.items():
            scale = scale or Scale()
            pixels = view.width() if side == "bottom" else 2 * view.height()
            shown = scale.ticks(pixels) if ticks is None else ticks
            axis = self.plotItem.getAxis(side)
            # A hair inside the ends, or rounding would drop the first and last.
            placed = [(min(max(float(scale.position(x)), 1e-9), 1 - 1e-9), text) for x, text in shown]
            axis.setTicks([self._uncrowded(placed, pixels) if side == "bottom" and ticks is None else placed])
            if ticks is None or scale.labels == "probability":
                ends = ((at, 0, at, 1) if side == "bottom" else (0, at, 1, at) for at, _ in placed)
                self.gridlines.lines += [QLineF(*line) for line in ends]
                self.gridlines.update()
            if side == "left" and not self._aligned:
                widths = [
                    pg.QtGui.QFontMetrics(self.small_font()).horizontalAdvance(text) for _, text in shown
                ]
                axis.setWidth(max([12, *widths]) + 12 + (20 if title else 0))

    def _uncrowded(self, placed: list[Tick], pixels: float) -> list[Tick]:
        """A tick loses its label if that would touch the one before."""
        width, end, kept = pg.QtGui.QFontMetrics(self.small_font()).horizontalAdvance, -pixels, []
        for at, text in placed:
            fits = at * pixels - width(text) / 2 > end + 6
            end = at * pixels + width(text) / 2 if fits else end
            kept.append((at, text * fits))
        return kept

    def sizeHint(self) -> QSize:
        return QSize(300, 120)

    def wheelEvent(self, event: Any) -> None:
        event.ignore()

    def contextMenuEvent(self, event: Any) -> None:
        event.ignore()
