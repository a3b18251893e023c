"""Where notices go: over the foot of a page, so that they hide no control at its top and move nothing."""

from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from elicitor_gui.translation import tr
from elicitor_gui.ui.widgets.basics import Card, Label, button, column

_MARGIN = 12


class Banner(QFrame):
    """A problem, which stays until it is dismissed or mended."""

    def __init__(self, *buttons: QPushButton, dismissable: bool = True) -> None:
        super().__init__()
        self.label = Label()
        dismiss = [button(tr("Dismiss"), self.hide, "link")] if dismissable else []
        self.setLayout(column(self.label, *buttons, *dismiss, margin=8, spacing=4))
        self.hide()

    def say(self, message: str) -> None:
        self.label.setText(message if len(message) < 600 else message[:600] + "…")
        self.setVisible(bool(message))


class Tray(Card):
    """It has no height while its parts are hidden. `along` is 0 for the left edge, and 0.5 for the middle."""

    def __init__(self, *parts: QWidget, width: int, along: float) -> None:
        super().__init__(*parts, margin=0, spacing=4)
        self._width, self._along = width, along
        for part in parts:
            part.installEventFilter(self)

    def float_over(self, page: QWidget) -> None:
        self.setParent(page)
        page.installEventFilter(self)
        self._place()
        self.show()

    def event(self, event: Any) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: Any) -> bool:
        resized = event.type() == QEvent.Type.Resize and watched is self.parentWidget()
        if resized or event.type() == QEvent.Type.ShowToParent:
            self._place()
        return False

    def _place(self) -> None:
        if (page := self.parentWidget()) is None:
            return
        wanted = max(self.heightForWidth(self._width), self.minimumSizeHint().height())
        self.setFixedSize(self._width, 0 if self.column.isEmpty() else wanted)
        left = _MARGIN + int(self._along * (page.width() - self._width - 2 * _MARGIN))
        self.move(left, page.height() - self.height() - _MARGIN)
        self.raise_()
