"""A table of sentences, any of which may be longer than its column."""

from collections.abc import Mapping, Sequence
from typing import Any

from elicitor_gui.ui.widgets.table import TableWidget


class ImportList(TableWidget):
    def __init__(self, name: str, widths: Mapping[str, int]) -> None:
        """`widths` is by heading; a width of 0 shares what is left."""
        super().__init__(name, list(widths), text_columns=len(widths))
        self.setWordWrap(True)
        for column, width in enumerate(widths.values()):
            if width:
                self.widen(column, width)
        self.verticalScrollBar().valueChanged.connect(self._fit)
        self.horizontalHeader().sectionResized.connect(self._fit)

    def list(self, rows: Sequence[Sequence[str]]) -> None:
        self.show_rows(rows)
        self._fit()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Only rows in view are measured, since measuring text is slow."""
        first = max(self.rowAt(0), 0)
        for row in range(first, min(first + 40, self.rowCount())):
            self.setRowHeight(row, self.sizeHintForRow(row) + 6)
