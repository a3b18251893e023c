"""The manual, read offline, and the About box."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextCursor, QTextDocument, QTextFormat, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from elicitor_gui.plots.theme import theme
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row
from elicitor_gui.ui.widgets.focus import on_keys
from elicitor_gui.version import __version__

PAGES = Path(str(files("elicitor_gui.manual")))
_PICTURE_WIDTH = 780


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: Any) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        image, ratio = QImage(str(PAGES / name.path())), self.devicePixelRatioF()
        image = image.scaledToWidth(int(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def show_page(self, text: str) -> None:
        self.setMarkdown(text)
        self.document().setDocumentMargin(18)
        whole = QTextCursor(self.document())
        whole.beginEditBlock()  # Or a long page is laid out again for each paragraph.
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                grid = frame.format()
                grid.setCellPadding(5)
                grid.setTopMargin(10)
                grid.setBorderCollapse(True)
                grid.setBorderBrush(QColor(theme().line))
                frame.setFormat(grid)
        block = self.document().begin()
        while block.isValid():
            cursor, style = QTextCursor(block), block.blockFormat()
            if style.hasProperty(QTextFormat.Property.BlockCodeFence):
                style.setBackground(QColor(theme().window))
                style.setNonBreakableLines(False)
            elif not cursor.currentTable():
                style.setTopMargin(20 if style.headingLevel() > 1 else 3 if block.textList() else 10)
                style.setBottomMargin(3 if block.textList() else 10)
            cursor.setBlockFormat(style)
            block = block.next()
        whole.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def go_to(self, anchor: str) -> None:
        """Bring the heading that a link names to the top."""
        block = self.document().begin()
        while block.isValid():
            words = re.sub(r"[^\w -]", "", block.text().lower())
            if block.blockFormat().headingLevel() and words.replace(" ", "-") == anchor:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(int(top) - 10)
            block = block.next()


class Manual(QDialog):
    """The pages that `docs/index.md` lists, in its order."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Elicitor manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        index = _text("index.md")
        self.pages = {name: title for title, name in re.findall(r"\[([^\]]+)\]\(([\w-]+\.md)\)", index)}
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.setSpacing(3)
        self.contents.addItems(list(self.pages.values()))
        self.contents.setFixedWidth(220)
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.search.setFixedWidth(220)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)
        self.page = _Page(openLinks=False)
        self.page.setAccessibleName("Page")
        self.page.anchorClicked.connect(self._follow)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.contents.setCurrentRow(0)
        self.setLayout(row(column(self.search, self.contents), self.page, margin=12))
        on_keys("Ctrl+F", self, self.search.setFocus)
        self.resize(1100, 680)

    def _turn_to(self, at: int) -> None:
        self.page.show_page(_text(list(self.pages)[at]))
        self.page.find(self.search.text())

    def _narrow(self, wanted: str) -> None:
        """List only the pages that hold the words, and show the first place."""
        found = [at for at, name in enumerate(self.pages) if wanted.casefold() in _text(name).casefold()]
        for at in range(len(self.pages)):
            self.contents.setRowHidden(at, at not in found)
        if found and self.contents.currentRow() not in found:
            self.contents.setCurrentRow(found[0])
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self.page.find(wanted)

    def _find_next(self) -> None:
        if not self.page.find(self.search.text()):
            listed = [at for at in range(len(self.pages)) if not self.contents.isRowHidden(at)]
            later = [at for at in listed if at > self.contents.currentRow()]
            self.contents.setCurrentRow([*later, *listed, self.contents.currentRow()][0])
            self._narrow(self.search.text())

    def _follow(self, link: QUrl) -> None:
        if link.path() in self.pages:
            self.search.clear()
            self.contents.setCurrentRow(list(self.pages).index(link.path()))
        self.page.go_to(link.fragment())


def _text(page: str) -> str:
    return (PAGES / page).read_text(encoding="utf-8")


def open_manual(window: QWidget) -> None:
    manual = window.findChild(Manual) or Manual(window)
    manual.show()
    manual.activateWindow()


def show_about(window: QWidget) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle("About Elicitor")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    about = Label(
        "An offline workstation that turns experts' knowledge into prior distributions. It never uses the "
        "network.\n\nBuilt with Qt and PySide6, under the GNU LGPL version 3, and with pyqtgraph, "
        "NumPy and SciPy."
    )
    close = row(STRETCH, button("Close", dialog.close))
    dialog.setLayout(column(Label(f"Elicitor {__version__}", "title"), about, close, margin=20, spacing=12))
    dialog.setFixedWidth(440)
    dialog.open()
