"""An application to draw with, and attached images as pictures for a page."""

import atexit
import sys
from typing import Literal

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QFontDatabase, QImage, QImageReader
from PySide6.QtWidgets import QApplication

from elicitor_gui.errors import ElicitorError
from elicitor_gui.plots.saving import encoded
from elicitor_gui.plots.teardown import tear_down
from elicitor_gui.report.content import WIDTH, Paragraph, Picture
from elicitor_gui.report.typesetting import STYLES, font

_TALLEST_IMAGE = 480


def ensure_application() -> None:
    """Figures and fonts need one. Where none is running, it is made to need no display."""
    if QApplication.instance() is None:
        application = QApplication(["elicitor", *(("-platform", "offscreen") * (sys.platform == "linux"))])
        application.setFont(font(STYLES["body"]))
        atexit.register(tear_down, application)
    if not QFontDatabase.families():
        raise ElicitorError("This computer has no fonts to draw with. Install some, such as DejaVu Sans.")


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
    return Picture(caption or "Evidence.", size.width(), size.height(), encoded(bare, format), format)
