"""Choosing one of several. Actions run when a person chooses, and not when the program does."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QComboBox, QPushButton, QStyle, QStyleOptionComboBox, QWidget

from elicitor_gui.ui.widgets.basics import caption, row


class Choice(QComboBox):
    """A drop-down list of values, each shown by its text."""

    def __init__(self, name: str, options: Mapping[Any, str], action: Callable[[Any], Any]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.options: dict[Any, str] = {}
        self.offer(options)
        self.activated.connect(lambda: action(self.value()))

    def offer(self, options: Mapping[Any, str]) -> None:
        if list(options) == list(self.options):
            for index, (value, text) in enumerate(options.items()):
                if text != self.options[value]:
                    self.setItemText(index, text)
            self.options = dict(options)
        else:
            chosen = self.value()
            self.options = dict(options)
            self.clear()
            self.addItems(list(options.values()))
            if chosen in options:
                self.show_value(chosen)

    def value(self) -> Any:
        return list(self.options)[self.currentIndex()] if self.currentIndex() >= 0 else None

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(list(self.options).index(value) if value in self.options else -1)

    def minimumSizeHint(self) -> Any:
        size = super().minimumSizeHint()
        size.setWidth(min(size.width(), 130))
        return size

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        # Qt would cut a long text in the middle of a letter, and the rest could pass for the whole.
        super().initStyleOption(option)
        parts = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(*parts, self).width()
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )

    def showPopup(self) -> None:
        # Long names often differ only in the middle, which a list as narrow as the box would cut out.
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 700))
        super().showPopup()

    def wheelEvent(self, event: Any) -> None:
        # Scrolling a page must never change an answer on the way past.
        event.ignore()


class Segments(QWidget):
    """A few values side by side, all in view."""

    def __init__(self, name: str, options: Mapping[Any, str], action: Callable[[Any], Any]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._group = QButtonGroup(self)
        self.buttons = {value: QPushButton(caption(text)) for value, text in options.items()}
        for segment in self.buttons.values():
            segment.setCheckable(True)
            segment.setAutoDefault(False)
            segment.setProperty("role", "segment")
            self._group.addButton(segment)
        self.setLayout(row(*self.buttons.values(), spacing=2))
        self.show_value(next(iter(options)))
        self._group.buttonClicked.connect(lambda: action(self.value()))

    def value(self) -> Any:
        return next(value for value, segment in self.buttons.items() if segment.isChecked())

    def show_value(self, value: Any) -> None:
        self.buttons[value].setChecked(True)
        # Tab stops at the chosen one, and the arrow keys choose another.
        for one, segment in self.buttons.items():
            segment.setFocusPolicy(Qt.FocusPolicy.StrongFocus if one == value else Qt.FocusPolicy.ClickFocus)
