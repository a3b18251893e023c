"""A page of the Combine tab, which follows the board rather than the session."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLayout

from elicitor_gui.ui.combine.board import Board
from elicitor_gui.ui.widgets.basics import EmptyState, OrEmpty, boxed, button
from elicitor_gui.ui.widgets.table import TableWidget

LONGEST_WORDING = 440


class CombinePage(OrEmpty):
    """Subclasses call `lay_out`. Nothing runs while the page is out of sight."""

    needs_preview = True

    def __init__(self, board: Board, remedy: str, action: Callable[[], Any]) -> None:
        self.remedy = button(remedy, action, "primary")
        super().__init__(EmptyState("", "", self.remedy))
        self.board, self.session = board, board.session
        board.changed.connect(self._follow)
        board.moved.connect(self._follow_weights)

    def lay_out(self, content: QLayout) -> None:
        self.addWidget(boxed(content))

    def lack(self) -> tuple[str, str] | None:
        """What is missing and what to do about it, or None if the page has something to show."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Show what changes with the study or the selection."""

    def draw(self) -> None:
        """Show what changes with the weights. This runs at every step of a drag."""

    def showEvent(self, event: Any) -> None:
        self._follow()
        self._follow_weights()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        waiting = self.needs_preview and self.board.task.busy
        stopped = self.needs_preview and self.board.stopped
        self.remedy.setHidden(waiting or stopped)
        if waiting:
            self.say("", "")
        elif stopped:
            self.say("Stopped", "Turn to another question and back to try again.")
        elif lack := self.lack():
            self.say(*lack)
        else:
            self.show_content()
            self.refresh()

    def _follow_weights(self) -> None:
        if self.isVisible() and self.currentIndex():
            self.draw()


class KeyedTable(TableWidget):
    """Each row has a key, and at most one is selected. `action` gets the key that a person selects."""

    def __init__(
        self, name: str, action: Callable[[str], Any], text_columns: int = 1, fitted: bool = False
    ) -> None:
        super().__init__(name, (), text_columns, fitted)
        self.keys: list[str] = []
        self.setSelectionMode(TableWidget.SelectionMode.SingleSelection)
        self.itemSelectionChanged.connect(lambda: action(self.selected))

    @property
    def selected(self) -> str:
        rows = self.selectionModel().selectedRows()
        return self.keys[rows[0].row()] if rows else ""

    def show_keyed(self, header: Sequence[str], rows: dict[str, Sequence[str]], selected: str) -> None:
        with QSignalBlocker(self):
            new_header, self.keys = tuple(header) != self.header, list(rows)
            self.show_rows(list(rows.values()), header)
            if new_header:
                self.widen(0, 150)
            if selected not in rows:
                self.clearSelection()
            elif selected != self.selected:
                self.setCurrentCell(self.keys.index(selected), 0)
