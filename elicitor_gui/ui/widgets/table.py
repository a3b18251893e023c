"""A read-only table of text that is cheap to update and can be copied into a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView, QTableWidget, QTableWidgetItem

ROW_HEIGHT = 24


class TableWidget(QTableWidget):
    """For up to a few hundred rows. The first `text_columns` are left-aligned, and the rest are numbers."""

    def __init__(self, name: str, header: Sequence[str], text_columns: int = 1, fitted: bool = False) -> None:
        """A `fitted` table is exactly as tall as its rows, and never scrolls."""
        super().__init__()
        style_as_list(self, name)
        self._text_columns, self._fitted = text_columns, fitted
        self.header: tuple[str, ...] = ()
        self.rows: list[Sequence[str]] = []
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        if fitted:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.show_rows([], header)

    def show_rows(self, rows: Sequence[Sequence[str]], header: Sequence[str] | None = None) -> None:
        """Only the cells that changed are touched."""
        if header is not None and tuple(header) != self.header:
            self.header, self.rows = tuple(header), []
            self.setRowCount(0)
            self.setColumnCount(len(header))
            for index, text in enumerate(header):
                self.setHorizontalHeaderItem(index, self._cell(text, index))
            self._fit_headings()
        if len(rows) != self.rowCount() or not rows:
            self.setRowCount(len(rows))
            if self._fitted:
                self.setFixedHeight(self.horizontalHeader().sizeHint().height() + ROW_HEIGHT * len(rows) + 7)
        for at, cells in enumerate(rows):
            before = self.rows[at] if at < len(self.rows) else None
            for index, text in enumerate(cells):
                if before is None:
                    self.setItem(at, index, self._cell(text, index))
                elif text != before[index] and (item := self.item(at, index)):
                    item.setText(text)
        self.rows = [tuple(cells) for cells in rows]

    def widen(self, column: int, pixels: int) -> None:
        """Give one column a width of its own; the others share the rest."""
        self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
        self.setColumnWidth(column, pixels)

    def copy(self, everything: bool = True) -> None:
        chosen = sorted({index.row() for index in self.selectedIndexes()})
        rows = self.rows if everything or not chosen else [self.rows[at] for at in chosen]
        copy_rows([self.header, *rows])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy(everything=False)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._fit_headings()

    def _fit_headings(self) -> None:
        """A heading that an equal share would clip, in some font or language, takes room from the others."""
        header, mode = self.horizontalHeader(), QHeaderView.ResizeMode
        columns = range(self.columnCount())
        sharing = [at for at in columns if header.sectionResizeMode(at) in (mode.Stretch, mode.Fixed)]
        needs = {at: header.sectionSizeHint(at) for at in sharing}
        room = self.viewport().width() - sum(self.columnWidth(at) for at in columns if at not in needs)
        spare = room >= sum(needs.values())
        for done, at in enumerate(sorted(needs, key=needs.__getitem__, reverse=True)):
            clipped = spare and needs[at] > room // (len(needs) - done)
            header.setSectionResizeMode(at, mode.Fixed if clipped else mode.Stretch)
            if clipped:
                self.setColumnWidth(at, needs[at])
                room -= needs[at]

    def _cell(self, text: str, column: int) -> Any:
        item = QTableWidgetItem(text)
        side = Qt.AlignmentFlag.AlignLeft if column < self._text_columns else Qt.AlignmentFlag.AlignRight
        item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        return item


def style_as_list(view: QTableView, name: str, row_height: int = ROW_HEIGHT) -> None:
    """Whole rows of one line each, with no grid. Tab leaves the table."""
    view.setAccessibleName(name)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setTabKeyNavigation(False)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.verticalHeader().hide()
    view.verticalHeader().setMinimumSectionSize(row_height)
    view.verticalHeader().setDefaultSectionSize(row_height)
    view.horizontalHeader().setHighlightSections(False)


def copy_rows(rows: Sequence[Sequence[str]]) -> None:
    """Put rows on the clipboard as a spreadsheet takes them, with no text that it would run as a formula."""
    QGuiApplication.clipboard().setText("\n".join("\t".join(map(_inert, cells)) for cells in rows))


def _inert(text: str) -> str:
    text = " ".join(text.replace("\u202f", "").split())
    try:
        float(text.removesuffix("%"))
    except ValueError:
        return f"'{text}" if text.startswith(("=", "+", "-", "@", '"')) else text
    return text
