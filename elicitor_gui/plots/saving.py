"""A figure as a picture: PNG, SVG or PDF."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from elicitor_gui.plots.figure import pen_for, pg

SHARPNESS = 2


def image_of(figure: Any) -> QImage:
    """The figure at twice its size on screen."""
    image = QImage(figure.size() * SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(SHARPNESS)
    paint_on(figure, image)
    return image


def encoded(image: QImage, format: Literal["png", "jpeg"]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, format, 90 if format == "jpeg" else 60)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def picture(figure: Any, suffix: str) -> bytes:
    """The contents of a file whose name ends in one of `PICTURE_FORMATS`."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    PICTURE_FORMATS[suffix](figure, buffer)
    return bytes(buffer.data().data())


def _png(figure: Any, buffer: QBuffer) -> None:
    image_of(figure).save(buffer, "PNG")  # type: ignore[call-overload]


def _svg(figure: Any, buffer: QBuffer) -> None:
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setTitle(figure.accessibleName())
    generator.setDescription("")
    generator.setSize(figure.size())
    generator.setViewBox(figure.rect())
    paint_on(figure, generator)


def _pdf(figure: Any, buffer: QBuffer) -> None:
    writer = QPdfWriter(buffer)
    writer.setResolution(96)
    size = QSizeF(figure.size()) * (72 / 96)
    writer.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    paint_on(figure, writer)


def paint_on(figure: Any, device: QPaintDevice) -> None:
    """Through the scene, which gives vectors; pyqtgraph's own SVG exporter fails on plain plots."""
    area = QRectF(figure.rect())
    figure.scene().prepareForPaint()
    with _pens_for(figure, device.devicePixelRatioF()), QPainter(device) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        painter.fillRect(area, figure.backgroundBrush())
        figure.scene().render(painter, area, figure.mapToScene(figure.rect()).boundingRect())


@contextmanager
def _pens_for(figure: Any, density: float) -> Iterator[None]:
    pens = {item: item.opts["pen"] for item in figure.scene().items() if isinstance(item, pg.PlotCurveItem)}
    for item, pen in pens.items():
        item.setPen(pen_for(pg.mkPen(pen), density))
    try:
        yield
    finally:
        for item, pen in pens.items():
            item.setPen(pen)


PICTURE_FORMATS: dict[str, Callable[[Any, QBuffer], None]] = {".png": _png, ".svg": _svg, ".pdf": _pdf}
