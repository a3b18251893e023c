"""Short paragraphs that change at every step of a drag."""

import math
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTextLayout, QTextOption
from PySide6.QtWidgets import QLabel, QSizePolicy

from elicitor_gui.plots.theme import theme

_GAP = 7


class Sentences(QLabel):
    """A wrapping label has the whole window laid out again at each change; this does so only to grow."""

    _padding = 0, 0

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._sentences: tuple[str, ...] = ()
        self._wrapped: dict[str, tuple[QTextLayout, int]] = {}
        self._filled = 0
        self._option = QTextOption()
        self._option.setTextDirection(self.layoutDirection())

    def text(self) -> str:
        return "\n".join(self._sentences)

    def say(self, sentences: Sequence[str], steady: bool = False) -> None:
        """While `steady`, the height does not shrink, so what lies beneath does not jump."""
        if tuple(sentences) != self._sentences or not steady:
            self._sentences = tuple(sentences)
            self._measure(steady)
            if not steady:
                self.setAccessibleDescription(self.text())
            self.update()

    def _measure(self, steady: bool) -> None:
        known = self._wrapped if steady else {}
        self._wrapped = {one: known.get(one) or self._wrap(one) for one in self._sentences}
        heights = [self._wrapped[one][1] + _GAP for one in self._sentences]
        self._filled = sum(heights) - _GAP + 2 * self._padding[1] if heights else 0
        if not steady or self._filled > self.minimumHeight():
            self.setFixedHeight(self._filled)

    def _wrap(self, sentence: str) -> tuple[QTextLayout, int]:
        layout, top = QTextLayout(sentence.replace("\n", "\u2028"), self.font()), 0
        layout.setTextOption(self._option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self.width() - 2 * self._padding[0])
            line.setPosition(QPointF(0, top))
            top += math.ceil(line.height())
        layout.endLayout()
        return layout, top

    def resizeEvent(self, event: Any) -> None:
        if event.size().width() != event.oldSize().width():
            self._measure(steady=False)

    def changeEvent(self, event: Any) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._measure(steady=False)

    def paintEvent(self, event: Any) -> None:
        with QPainter(self) as painter:
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        left, top = self._padding
        for sentence in self._sentences:
            layout, height = self._wrapped[sentence]
            layout.draw(painter, QPointF(left, top))
            top += height + _GAP


class Remarks(Sentences):
    """On a tinted ground, like a `Label` with the role of a note or a warning. Empty, it takes no room."""

    _padding = 8, 6

    def __init__(self, name: str, warning: bool = False) -> None:
        super().__init__(name)
        colours = theme()
        pair = (colours.warning, colours.warning_soft) if warning else (colours.text, colours.soft)
        self._ink, self._ground = map(QColor, pair)
        self.hide()

    def say(self, sentences: Sequence[str], steady: bool = False) -> None:
        super().say(sentences, steady)
        if not steady or (sentences and self.isHidden()):
            self.setVisible(bool(sentences))

    def _paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._ground)
        painter.drawRoundedRect(QRectF(0, 0, self.width(), self._filled), 6, 6)
        painter.setPen(self._ink)
        super()._paint(painter)
