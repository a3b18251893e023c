"""Turning figures and attached images into pictures for a page."""

import atexit
import sys
from collections.abc import Iterator
from functools import partial
from typing import Literal

import shiboken6
from PySide6.QtCore import QBuffer, QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QFontDatabase, QImage, QImageReader, QPicture
from PySide6.QtWidgets import QApplication

from elicitor_gui.errors import ElicitorError
from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.saving import image_of, paint_on
from elicitor_gui.plots.teardown import tear_down
from elicitor_gui.plots.theme import on_paper
from elicitor_gui.progress import OnGui
from elicitor_gui.report.content import WIDTH, Paragraph, Picture, Plots
from elicitor_gui.report.typesetting import STYLES, font

_TALLEST_IMAGE, _TALLEST_FIGURE = 480, 860


def ensure_application() -> None:
    """Figures and fonts need one. Where none is running, it is made to need no display."""
    if QApplication.instance() is None:
        application = QApplication(["elicitor", *(("-platform", "offscreen") * (sys.platform == "linux"))])
        application.setFont(font(STYLES["body"]))
        atexit.register(tear_down, application)
    if not QFontDatabase.families():
        raise ElicitorError("This computer has no fonts to draw with. Install some, such as DejaVu Sans.")


def drawn(plots: Plots, vector: bool, on_gui: OnGui) -> Iterator[Picture]:
    """Each figure takes one step on the GUI thread, and is compressed on the caller's."""
    step = partial(_draw_next, plots.make(), QSize(WIDTH, plots.height), vector)
    while found := on_gui(step):
        caption, drawing, size = found
        data = drawing if isinstance(drawing, QPicture) else _encoded(drawing, "png")
        yield Picture(caption, size.width(), size.height(), data)


def evidence_picture(data: bytes, caption: str) -> Picture | Paragraph:
    """Encoded afresh, which drops whatever a camera or an editor recorded about who made it, and where."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    kind = bytes(reader.format().data())
    image = reader.read() if kind in (b"png", b"jpeg") else QImage()
    if image.isNull():
        return Paragraph("An image of the evidence is damaged, and cannot be shown.", "caution")
    room = QSize(WIDTH, _TALLEST_IMAGE)
    size = image.size().boundedTo(image.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
    size = size.expandedTo(QSize(1, 1))
    image = image.scaled(image.size().boundedTo(size * 3), mode=Qt.TransformationMode.SmoothTransformation)
    bare = QImage(image.constBits(), image.width(), image.height(), image.bytesPerLine(), image.format())
    bare.setColorTable(image.colorTable())

    format: Literal["png", "jpeg"] = "jpeg" if kind == b"jpeg" else "png"
    return Picture(caption or "Evidence.", size.width(), size.height(), _encoded(bare, format), format)


def _draw_next(
    figures: Iterator[tuple[str, Figure]], size: QSize, vector: bool
) -> tuple[str, QImage | QPicture, QSize] | None:
    with on_paper():
        caption, figure = next(figures, ("", None))
        if figure is None:
            return None
        try:
            # A widget is laid out only once it is shown.
            figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            size = size.expandedTo(figure.minimumSize())
            on_page = size.boundedTo(size.scaled(WIDTH, _TALLEST_FIGURE, Qt.AspectRatioMode.KeepAspectRatio))
            figure.setFixedSize(size)
            figure.show()
            for _ in range(3):  # The axes and the legend each make room in turn.
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
                figure.plotItem.layout.activate()
            if not vector:
                return caption, image_of(figure), on_page
            paint_on(figure, recording := QPicture())
            recording.setBoundingRect(figure.rect())
            return caption, recording, on_page
        finally:
            figure.hide()
            shiboken6.delete(figure)


def _encoded(image: QImage, format: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, format, 90 if format == "jpeg" else 60)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
