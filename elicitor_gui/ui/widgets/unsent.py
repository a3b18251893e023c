"""Typing that is not yet entered is entered before any other input is acted on.

Losing the focus is not enough, since shortcuts, greyed buttons and many live ones never take it.
"""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QRect
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QScrollBar,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

_Type = QEvent.Type
_PRESSES = {_Type.MouseButtonPress, _Type.MouseButtonDblClick}
_INPUT = {*_PRESSES, _Type.KeyPress, _Type.Wheel, _Type.Shortcut, _Type.Drop, _Type.Close}
_unsent: dict[QWidget, Callable[[], None]] = {}


def hold_typing(field: QWidget, send: Callable[[], None]) -> None:
    _unsent[field] = send
    _watch_while_needed()


def drop_typing(field: QWidget) -> bool:
    """Returns whether the field held any."""
    if held := field in _unsent:
        del _unsent[field]
        _watch_while_needed()
    return held


def is_typing() -> bool:
    """Whether any field holds typing. What happens by itself should wait, or it would cut a number short."""
    return any(map(isValid, _unsent))


def send_typing() -> None:
    """Only what acts without a Qt input event, as a native menu does, need call this."""
    for field, send in list(_unsent.items()):
        if isValid(field):
            send()
        drop_typing(field)


def _watch_while_needed() -> None:
    """A Python filter on the application is called for every event, which would slow drags."""
    if application := QApplication.instance():
        (application.installEventFilter if _unsent else application.removeEventFilter)(_watch)


class _InputWatch(QObject):
    def eventFilter(self, target: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in _INPUT or not any(_is_beside(field, target, kind) for field in _unsent):
            return False
        if kind not in _PRESSES or not isinstance(target, QWidget):
            send_typing()
            return False
        place = _place(target)
        send_typing()
        # A press on what the edit took away must not act on it, or on whatever came in its place.
        if not (isValid(target) and target.isVisible()):
            return True
        if isinstance(target, QAbstractButton):
            _AimedClick(target, place)
        return False


class _AimedClick(QObject):
    """Judges one click by where the button was at the press, since the edit may move it."""

    def __init__(self, button: QAbstractButton, place: QRect) -> None:
        super().__init__(button)
        self._button, self._place = button, place
        button.installEventFilter(self)

    def eventFilter(self, target: QObject, event: Any) -> bool:
        if event.type() not in (_Type.MouseMove, _Type.MouseButtonRelease, _Type.Hide):
            return False
        if event.type() != _Type.MouseMove:
            self._button.removeEventFilter(self)
            self.deleteLater()
        if event.type() == _Type.Hide or _place(self._button) == self._place:
            return False
        on_screen = event.globalPosition()
        within = on_screen - self._place.topLeft().toPointF()
        shifted = type(event)(
            event.type(), within, on_screen, event.button(), event.buttons(), event.modifiers()
        )
        self._button.event(shifted)
        return True


def _is_beside(field: QWidget, target: QObject, kind: QEvent.Type) -> bool:
    """Whether the input is for something other than the field."""
    if kind == _Type.Shortcut or not isValid(field):
        return True
    if not isinstance(target, QWidget) or field.isAncestorOf(target):
        return False
    if kind == _Type.KeyPress:  # Keys that the field passes up, such as Shift, are part of the typing.
        return not target.isAncestorOf(field)
    if kind == _Type.Wheel:  # A page may still be gliding when typing begins.
        return isinstance(target, QTabBar | QComboBox | QAbstractSlider) and not isinstance(
            target, QScrollBar
        )
    return True


def _place(widget: QWidget) -> QRect:
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


_watch = _InputWatch()
