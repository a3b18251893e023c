"""A slide, as large as its space allows: on the facilitator's page, and on the projector."""

import html
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QSizePolicy, QTextBrowser

from elicitor_gui.phrasing import abridged
from elicitor_gui.plots.answers.regression import RegressionFigure
from elicitor_gui.plots.theme import theme
from elicitor_gui.study.workshop.steps import RoomStep
from elicitor_gui.ui.combine.figures import FigureStack
from elicitor_gui.ui.room.show import Show
from elicitor_gui.ui.room.slides import Passage, Slide
from elicitor_gui.ui.widgets.basics import Card, Label

_WIDTH, _HEIGHT = 1366, 768
"""The screen for which sizes are given, in pixels."""
_WORDING, _LONG_WORDING, _TEXT, _CAPTION = 36, 28, 25, 19
_SHORT, _LONG, _LONGEST = 130, 260, 700


class RoomStage(Card):
    def __init__(self, show: Show) -> None:
        self.wording, self.sentences, self.caption = Label(role="display"), Label(), Label(role="muted")
        self.stack, self.text = FigureStack(), QTextBrowser(openLinks=False)
        super().__init__(self.wording, (self.stack, 1), (self.text, 1), self.sentences, self.caption)
        self._show, self._slide, self._size = show, Slide(), 1.0
        self._written: tuple[object, ...] = ()
        self.setAccessibleName("What the room sees")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # The type follows the size, so the size must not follow the type.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.text.setAccessibleName("Evidence or reasons")
        self.text.document().setDocumentMargin(0)
        bar = self.text.verticalScrollBar()
        bar.actionTriggered.connect(lambda: show.scrolled.emit(bar.sliderPosition() / (bar.maximum() or 1)))
        show.scrolled.connect(self._scroll_to)

    @cached_property
    def _curves(self) -> RegressionFigure:
        self.stack.addWidget(figure := RegressionFigure())
        return figure

    def hasHeightForWidth(self) -> bool:
        return False

    def present(self, slide: Slide) -> None:
        self._slide, scene, view = slide, slide.scene, self._show.view
        asking = self._show.step is RoomStep.QUESTION
        wording, passages = abridged(slide.wording, _LONGEST if asking else _LONG), slide.passages
        if asking and len(slide.wording) > _LONGEST:
            wording, passages = abridged(slide.wording, _SHORT), [Passage(slide.wording), *passages]
        key = slide.key * (view == "Intervals")
        for label, text, pixels in (
            (self.wording, wording, _WORDING if len(wording) < _SHORT else _LONG_WORDING),
            (self.sentences, "\n".join(slide.sentences), _TEXT - 2 * (len(slide.sentences) > 3)),
            (self.caption, f"{slide.caption} {key}".strip(), _CAPTION),
        ):
            label.say(text)
            if (style := f"font-size: {self._pixels(pixels)}px") != label.styleSheet():
                label.setStyleSheet(style)
        self.stack.setVisible(scene is not None)
        self.text.setVisible(scene is None)
        zoom = max(1.01, 2 * self._size)
        if slide.curve is not None:
            self.stack.setCurrentWidget(self._curves)
            self._curves.zoom = zoom
            self._curves.draw(slide.curve)
        elif scene is not None:
            self.stack.draw(view, scene, zoom)
        if (written := (passages, self._size)) != self._written:
            self._written = written
            self._write(passages)

    def turn_page(self, pages: int) -> bool:
        """Show more of a long text, and say whether there was any."""
        bar = self.text.verticalScrollBar()
        if not self.text.isVisible() or bar.value() == (bar.maximum() if pages > 0 else 0):
            return False
        overlap = 2 * self._pixels(_TEXT)
        self._show.scrolled.emit((bar.value() + pages * (bar.pageStep() - overlap)) / bar.maximum())
        return True

    def resizeEvent(self, event: Any) -> None:
        self._size = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        margin = self._pixels(24)
        self.column.setContentsMargins(margin, margin, margin, margin // 2)
        self.present(self._slide)

    def _pixels(self, pixels: int) -> int:
        return max(12, round(pixels * self._size))

    def _scroll_to(self, fraction: float) -> None:
        bar = self.text.verticalScrollBar()
        bar.setValue(round(fraction * bar.maximum()))

    def _picture(self, image: QImage, name: str) -> str:
        fit = min(0.9 * self.width() / image.width(), 0.65 * self.height() / image.height(), 2 * self._size)
        width = max(1, round(image.width() * fit))
        pixels = round(width * self.devicePixelRatioF())
        fitted = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        self.text.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), fitted)
        return f'<img src="{name}" width="{width}">'

    def _write(self, passages: Sequence[Passage]) -> None:
        self.text.clear()
        self.text.setStyleSheet(f"QTextBrowser {{ border: none; font-size: {self._pixels(_TEXT)}px }}")
        paragraphs = []
        for at, passage in enumerate(passages):
            lead, aside, text = map(html.escape, (passage.lead, passage.aside, passage.text))
            first = lead and f'<b>{lead}</b>   <span style="color: {theme().muted}">{aside}</span>'
            if not (image := QImage.fromData(passage.image)).isNull():
                first = self._picture(image, f"image{at}")
            lines = "<br>".join(filter(None, (first, text)))
            paragraphs.append(f'<p style="white-space: pre-wrap; margin: {self._pixels(16)}px 0">{lines}</p>')
        self.text.setHtml("".join(paragraphs))
