"""Turning figures into pictures for a page."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import shiboken6
from PySide6.QtCore import QEvent, QSize, Qt, QThread, QTimer
from PySide6.QtGui import QImage, QPicture
from PySide6.QtWidgets import QApplication

from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.palette import with_palette
from elicitor_gui.plots.saving import encoded, image_of, paint_on
from elicitor_gui.plots.theme import on_paper
from elicitor_gui.progress import OnGui
from elicitor_gui.report.content import WIDTH, Picture, Plots

_TALLEST = 860


class Drawing(NamedTuple):
    caption: str
    size: QSize
    """On the page."""
    drawn: QImage | QPicture

    def picture(self) -> Picture:
        """Any thread may call this."""
        data = self.drawn if isinstance(self.drawn, QPicture) else encoded(with_palette(self.drawn), "png")
        return Picture(self.caption, self.size.width(), self.size.height(), data)


class Easel:
    """Draws one report's figures. Making a figure takes longer than drawing on it, so some are kept."""

    def __init__(self, vector: bool, on_gui: OnGui) -> None:
        self._draw, self._on_gui = _recording if vector else image_of, on_gui
        self._kept: dict[Callable[[], Figure], Figure] = {}
        self._last: Figure | None = None

    def drawings(self, plots: Plots) -> Iterator[Drawing]:
        """Each takes one step on the GUI thread."""
        step = partial(self._draw_next, self._figures(plots), QSize(WIDTH, plots.height))
        while drawing := self._on_gui(step):
            yield drawing

    def close(self) -> None:
        """Any thread may call this, even after Cancel. The figures are deleted on the GUI thread."""
        if not QThread.isMainThread():
            if application := QApplication.instance():
                QTimer.singleShot(0, application, self.close)
            return
        self._take_up(None)
        while self._kept:
            shiboken6.delete(self._kept.popitem()[1])

    def _figures(self, plots: Plots) -> Iterator[tuple[str, Figure]]:
        if plots.reuses and plots.reuses not in self._kept:
            self._kept[plots.reuses] = plots.reuses()
        yield from plots.make(self._kept[plots.reuses]) if plots.reuses else plots.make()

    def _take_up(self, figure: Figure | None) -> None:
        last, self._last = self._last, figure
        if last is not None and last is not figure and last not in self._kept.values():
            shiboken6.delete(last)

    def _draw_next(self, figures: Iterator[tuple[str, Figure]], size: QSize) -> Drawing | None:
        with on_paper():
            caption, figure = next(figures, ("", None))
            self._take_up(figure)
            if figure is None:
                return None
            size = size.expandedTo(figure.minimumSize())
            room = size.scaled(WIDTH, _TALLEST, Qt.AspectRatioMode.KeepAspectRatio)
            # A widget is laid out only once it is shown.
            figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            figure.resize(size)
            figure.show()
            try:
                for _ in range(3):  # The axes and the legend each make room in turn.
                    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
                    figure.plotItem.layout.activate()
                return Drawing(caption, size.boundedTo(room), self._draw(figure))
            finally:
                figure.hide()


def _recording(figure: Figure) -> QPicture:
    paint_on(figure, recording := QPicture())
    recording.setBoundingRect(figure.rect())
    return recording
