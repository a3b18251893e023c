"""Chances of being below, above or between values that the facilitator or the expert names."""

import math
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QListWidget

from elicitor_gui.errors import InputError
from elicitor_gui.plots.answers.spans import SpanFigure
from elicitor_gui.plots.scale import Scale
from elicitor_gui.stats.elicitation.ranges import MAX_STATEMENTS, allowed_chance
from elicitor_gui.study.methods.drafts import shown_percent
from elicitor_gui.study.methods.entries import Band, Entry
from elicitor_gui.study.methods.ranges import Ranges, Statement
from elicitor_gui.study.values import value_title
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.panels.entry_panel import EntryPanel
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.elicit.panels.scales import CHANCES, curves, value_scale
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row
from elicitor_gui.ui.widgets.fields import NumberField


class RangesPanel(EntryPanel[Ranges]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.current = 0
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Ranges"))
        self.list.setFixedWidth(210)
        self.list.setMinimumHeight(60)
        self.list.currentRowChanged.connect(self._turn_to)
        self.remove = button(tr("Remove this range"), self._remove, "link")
        self.figure = SpanFigure(aligned=False)
        asking = self.slider("probability")
        self._labels: list[str] = []
        self.low, self.high = (
            NumberField(name, lambda _: None, tr("any value")) for name in self._end_names()
        )
        self.add = button(tr("Add"), self._add)
        for field in (self.low, self.high):
            field.edit.returnPressed.connect(self._add)
        above, below = (Label(text, "muted", wrap=False) for text in self._end_names())
        new = Label(tr("A new range:"), wrap=False)
        adding = row(new, above, self.low, below, self.high, self.add, STRETCH)
        middle = row(column((self.list, 1), self.remove, spacing=2), (self.figure, 1))
        self.setLayout(column(self.prompt, (middle, 1), asking, adding, spacing=2))

    def _end_names(self) -> tuple[str, str]:
        return tr("Above"), tr("Below")

    @property
    def statement(self) -> Statement | None:
        statements = self.response.statements
        return statements[self.current] if self.current < len(statements) else None

    @property
    def whose(self) -> object:
        return self.asked.slot, self.current

    def reset(self) -> None:
        self.current = self._unanswered() or 0
        self._scale: Scale | None = None

    def in_hand(self) -> dict[str, Entry]:
        entries = self.response.entries(self.asked.question)
        self.current = min(self.current, max(len(entries) - 1, 0))
        self._labels = [entry.label for entry in entries]
        return {"probability": entries[self.current]} if entries else {}

    def entered(self, part: str) -> None:
        if (waiting := self._unanswered()) is not None:
            self._turn_to(waiting)

    def draw(self) -> None:
        super().draw()
        if self.statement is None:
            self.setFocusProxy(self.low)

    def draw_picture(self) -> None:
        asked, statements = self.asked, self.response.statements
        one, rows = self.statement, zip(self._labels, statements, strict=True)
        self._draw_list([f"{label}: {shown_percent(each.probability)}" for label, each in rows])
        self.mark(self.sliders["probability"], CHANCES if one else None, ["probability"], self._allowed())
        ends = [end for each in statements for end in (each.low, each.high) if end is not None]
        if not asked.dragging:
            question = asked.question
            self._scale = value_scale(replace(asked, dropped=False), self._scale, ends)
            if self._scale is None and ends:
                self._scale = Scale.of(question, ends)
            named = one is not None and (one.low, one.high) in self.response.set_up(question).ranges
            self.remove.setEnabled(one is not None and (asked.facilitator or not named))
            self.add.setEnabled(len(statements) < MAX_STATEMENTS)
            for field in (self.low, self.high):
                field.unit = question.unit
                field.show_text("", (asked.slot, len(statements)))
        self.figure.draw(curves(asked, self._scale, title=value_title(asked.question)))
        self.figure.pick_out([] if one is None else [(*self._ends(one), shown_percent(one.probability))])

    def conclude(self) -> str:
        if self.statement is None:
            return tr(
                "Add a range to ask about, at the bottom. One box alone means above, or below, a value."
            )
        if self._unanswered() is not None:
            return tr("Choose the next range in the list.")
        if len(self.response.statements) < self.response.fewest_points:
            return tr("Add another range. At least two different values are needed.")
        return super().conclude()

    def _draw_list(self, rows: list[str]) -> None:
        if self.asked.dragging:  # If the list heard of the change, it would lay out and repaint every row.
            with QSignalBlocker(self.list.model()):
                self.list.item(self.current).setText(rows[self.current])
            self.list.viewport().update(self.list.visualItemRect(self.list.item(self.current)))
            return
        with QSignalBlocker(self.list):
            if len(rows) != self.list.count():
                self.list.clear()
                self.list.addItems(rows)
            for at, text in enumerate(rows):
                self.list.item(at).setText(text)
            self.list.setCurrentRow(self.current)

    def _allowed(self) -> Band | None:
        """The chances that agree with the other answers, if those rule any out."""
        question, one = self.asked.question, self.statement
        with suppress(InputError):
            if one is not None:
                others = self.response.answered(without=self.current)
                span = self.response.span
                band = allowed_chance(others, *span(one.low, one.high), *span(question.lower, question.upper))
                return None if band == (0, 1) else band
        return None

    def _unanswered(self) -> int | None:
        return next((at for at, one in enumerate(self.response.statements) if one.probability is None), None)

    def _turn_to(self, index: int) -> None:
        self.current = max(index, 0)
        self.draw()

    def _add(self) -> None:
        ends = []
        for field in (self.low, self.high):
            try:
                ends.append(value := field.value())
                if value is not None:
                    self.asked.question.require_within_limits(value)
                    Entry.value("", "", "", self.asked.question).check(value)
            except InputError as error:
                field.complain(str(error))
                return
        new, statements = Statement(low=ends[0], high=ends[1]), self.response.statements
        low, high = self._ends(new)
        if ends == [None, None] or low >= high:
            self.high.complain(tr("Must be the higher value.") if low >= high else tr("Fill in a box."))
        elif len(statements) < MAX_STATEMENTS:
            self.current = len(statements)
            self.desk.commit(self.response.but(statements=(*self.response.statements, new)))
            self.fields["probability"].setFocus()

    def _remove(self) -> None:
        statements = self.response.statements
        self.desk.commit(
            self.response.but(statements=statements[: self.current] + statements[self.current + 1 :])
        )

    def _ends(self, one: Statement) -> tuple[float, float]:
        low, high = self.response.span(one.low, one.high)
        return -math.inf if low is None else low, math.inf if high is None else high
