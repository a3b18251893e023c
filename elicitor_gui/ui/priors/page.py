"""What the pages share: the card of options, a table with a chosen row, and saving a prior."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, Part, button, column, scrolling
from elicitor_gui.ui.widgets.table import ROW_HEIGHT, TableWidget


def options_card(*parts: Part, foot: Sequence[Part] = ()) -> Card:
    """The `parts` scroll when they must, and the `foot` stays in view."""
    card = Card((scrolling(column(*parts, STRETCH)), 1), *foot)
    card.setFixedWidth(300)
    return card


class ChosenRow(TableWidget):
    """A table in which one row is always selected."""

    def __init__(
        self, name: str, header: Sequence[str], action: Callable[[], Any], text_columns: int = 1
    ) -> None:
        super().__init__(name, header, text_columns)
        self.setSelectionMode(TableWidget.SelectionMode.SingleSelection)
        self.itemSelectionChanged.connect(action)

    @property
    def chosen(self) -> int:
        return max(self.currentRow(), 0)

    def show_choices(self, rows: Sequence[Sequence[str]], header: Sequence[str] | None = None) -> None:
        """The row with the same first cell stays chosen. The table is never taller than its rows."""
        before = self.rows[self.chosen][0] if self.chosen < len(self.rows) else None
        with QSignalBlocker(self):
            self.show_rows(rows, header)
            self.selectRow(next((at for at, cells in enumerate(rows) if cells[0] == before), 0))
        self.ensurePolished()
        top = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth() + 4
        self.setMinimumHeight(top + ROW_HEIGHT * min(len(rows), 4))
        self.setMaximumHeight(top + ROW_HEIGHT * len(rows))


class Adopter(QWidget):
    """The button that makes a prior the question's own, with what came of pressing it."""

    def __init__(
        self,
        session: Session,
        make: Callable[[Study, Question], Edit],
        text: str = "Use as the question's prior",
    ) -> None:
        super().__init__()
        self._session, self._make = session, make
        self.button = button(text, self._adopt, "primary")
        self.note = Label(role="small")
        self.setLayout(column(self.note, self.button, spacing=4))

    def offer(self, possible: bool = True, gives: str | None = None) -> None:
        """`gives` is what the prior describes, if it does not suit every kind of question."""
        question = self._session.question
        held = question and self._session.study.choice(question)
        suits = question is not None and gives in (None, question.asks_for)
        self.button.setEnabled(possible and suits)
        if question is None:
            self.note.say("Add a question to save a prior for it.", "small")
        elif not suits:
            self.note.say(f"This prior is for another kind of question than “{question.name}”.", "small")
        else:
            self.note.say(f"Chosen so far: {held.source}." if held else "", "small")

    def _adopt(self) -> None:
        if (question := self._session.question) is not None:
            try:
                self._session.apply(self._make(self._session.study, question))
            except InputError as error:
                self.note.say(str(error), "error")
            else:
                self._session.tell(
                    f"Saved as the prior for “{question.name}”. It is now exported and reported."
                )
