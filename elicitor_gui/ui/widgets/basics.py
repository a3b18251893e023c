"""Labels, buttons, cards and layouts in the house style. Roles are defined in `resources/style.qss`."""

import html
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
"""In `row` or `column`, empty space that grows."""

Shown = TypeVar("Shown", bound=QWidget)
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


class Label(QLabel):
    """Always plain text. Roles: display, question, long_question, title, heading, asking, prompt, muted,
    small, error, good, warning, note.
    """

    def __init__(self, text: str = "", role: str = "", wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setProperty("role", role)
        self.setText(text)

    def say(self, text: str, role: str | None = None) -> None:
        """Set the text, and take no room while there is none."""
        self.setText(text)
        if role is not None:
            set_role(self, role)
        if self.parentWidget() is not None or not text:
            self.setVisible(bool(text))


class Card(QFrame):
    """A surface that holds a column of parts."""

    def __init__(self, *parts: Part, margin: int = 12, spacing: int = 8) -> None:
        super().__init__()
        self.column = column(*parts, margin=margin, spacing=spacing)
        self.setLayout(self.column)


class EmptyState(QWidget):
    """Stands in for a view that has nothing to show yet, and says what to do next."""

    def __init__(self, title: str = "", advice: str = "", *buttons: QPushButton) -> None:
        super().__init__()
        self.title, self.advice = Label(title, "title"), Label(advice, "muted")
        for label in (self.title, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        actions = row(STRETCH, *buttons, STRETCH)
        self.setLayout(column(STRETCH, self.title, self.advice, actions, STRETCH, margin=40, spacing=12))

    def say(self, title: str, advice: str) -> None:
        self.title.setText(title)
        self.advice.setText(advice)


class OrEmpty(QStackedWidget):
    """Content, and the empty state that stands in for it to begin with."""

    def __init__(self, nothing: EmptyState, *content: QWidget) -> None:
        super().__init__()
        self._nothing = nothing
        for page in (nothing, *content):
            self.addWidget(page)

    def say(self, title: str, advice: str) -> None:
        """Show the empty state, with these words."""
        self._nothing.say(title, advice)
        self.show_content(False)

    def show_content(self, shown: bool = True) -> None:
        self.setCurrentIndex(int(shown))


class _Button(QPushButton):
    """Return presses it, as Space does. Qt would ignore the key, or press a dialog's default button."""

    def keyPressEvent(self, event: Any) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def caption(text: str) -> str:
    """Text for a button, menu or tab, where Qt would take ``&`` for a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """Text for a tooltip, where Qt would take ``<`` for markup."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def button(text: str, action: Callable[[], Any], role: str = "", hint: str = "") -> QPushButton:
    """Roles: primary (one to a view), main (the same, and large), large (an expert's choice), link."""
    made = _Button(caption(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.setToolTip(tip(hint))
    made.clicked.connect(lambda: action())
    return made


def tick_box(text: str, action: Callable[[bool], Any], ticked: bool = False) -> QCheckBox:
    """`action` runs when a person ticks or clears it, and not when the program does."""
    made = QCheckBox(caption(text))
    made.setChecked(ticked)
    made.clicked.connect(lambda: action(made.isChecked()))
    return made


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    """Parts side by side. A part is a widget, a layout, `STRETCH`, or ``(part, stretch)``."""
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(8)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, part in rows:
        label = Label(name, "muted", wrap=False)
        label.setContentsMargins(0, 5, 0, 0)
        label.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout.addRow(label, part)
    return layout


def boxed(layout: QLayout) -> QWidget:
    """A layout as a widget, so that it can be hidden or given a size."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def opaque(layout: QLayout) -> QWidget:
    """As `boxed`, on a card. It paints its own ground, so a change in it repaints nothing behind."""
    widget = boxed(layout)
    palette = widget.palette()
    palette.setColor(palette.ColorRole.Window, palette.base().color())
    widget.setPalette(palette)
    widget.setAutoFillBackground(True)
    return widget


def scrolling(content: QWidget | QLayout) -> QScrollArea:
    """Content that scrolls up and down when the window is too small for it."""
    widget = boxed(content if isinstance(content, QLayout) else column(content))
    widget.setObjectName("scrolled")
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    widget.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def keep_room(widget: Shown, kept: bool = True) -> Shown:
    """Have a widget take its room while hidden too, so that nothing moves when it comes or goes."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(kept)
    widget.setSizePolicy(policy)
    return widget


def empty(layout: QLayout) -> None:
    """Delete every widget in a layout."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


def _filled(layout: QBoxLayout, parts: Iterable[Part], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout
