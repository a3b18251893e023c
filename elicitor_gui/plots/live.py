"""A figure that follows a drag."""

from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsItem

from elicitor_gui.plots.curve import Curve
from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.shading import Overlay

_UNPAINTED = QGraphicsItem.GraphicsItemFlag.ItemHasNoContents


class LiveFigure(Figure):
    """On the screen, its curves and overlays are painted over a kept picture of the axes and all the rest.

    The scene would take longer to decide what to paint than this does to paint it, and would report changes
    a turn of the event loop late. So whatever changes an item must call `redraw`.
    """

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.still: list[QGraphicsItem] = []
        """Curves and overlays that belong in the kept picture."""
        self.floating: list[Any] = []
        """Widgets of the scene that do not, and are painted last."""
        self._kept_for: object = None
        self.plotItem.vb.sigResized.connect(lambda: self.redraw())

    def redraw(self, all_of_it: bool = False) -> None:
        """Changes to the axes and the legend are noticed. Any other to the kept picture needs `all_of_it`."""
        self._kept_for = None if all_of_it else self._kept_for
        self.viewport().update()

    def paintEvent(self, event: Any) -> None:
        screen, plot = self.viewport(), self.plotItem
        legend = None if self.legend in self.floating else [*self.legend.entries.items()]
        sizes = screen.size(), screen.devicePixelRatioF(), plot.vb.geometry(), len(plot.items)
        if (wanted := (sizes, [*self._axes.values()], legend)) != self._kept_for:
            self._kept_for = wanted
            self._keep()
        with QPainter(screen) as painter:
            painter.drawPixmap(0, 0, self._kept)
            painter.setClipRect(self._inside)
            for item in self._moving:
                if item.isVisible():
                    self._paint(painter, item, self._to_pixels)
            painter.setClipping(False)
            for item in self.floating:
                self._paint(painter, item, item.sceneTransform())

    def _paint(self, painter: QPainter, item: Any, to_pixels: QTransform) -> None:
        painter.save()
        painter.setTransform(to_pixels)
        item.paint(painter, None, self)
        painter.restore()

    def _keep(self) -> None:
        screen, view = self.viewport(), self.plotItem.vb
        moving = (one for one in self.plotItem.items if isinstance(one, Curve | Overlay))
        self._moving: list[Any] = sorted(
            (one for one in moving if one not in self.still), key=QGraphicsItem.zValue
        )
        self._kept = QPixmap(screen.size() * screen.devicePixelRatioF())
        self._kept.setDevicePixelRatio(screen.devicePixelRatioF())
        self._kept.fill(self.backgroundBrush().color())
        for item in (*self._moving, *self.floating):
            item.setFlag(_UNPAINTED)
        with QPainter(self._kept) as painter:
            self.render(painter, QRectF(screen.rect()), screen.rect())
        for item in (*self._moving, *self.floating):
            item.setFlag(_UNPAINTED, False)
        self._to_pixels = view.childGroup.sceneTransform()
        self._inside = view.sceneBoundingRect().toAlignedRect()
