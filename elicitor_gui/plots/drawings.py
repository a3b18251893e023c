"""Images, for what takes no SVG."""

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_SHARPNESS = 3


def png_of(svg: bytes) -> bytes:
    """Any thread may call this."""
    renderer, buffer = QSvgRenderer(QByteArray(svg)), QBuffer()
    image = QImage(renderer.defaultSize() * _SHARPNESS, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        renderer.render(painter)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
