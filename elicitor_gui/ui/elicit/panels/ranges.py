"""Chances of being below, above or between values that the facilitator or the expert names."""

import math
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QListWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import with_unit
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.spans import SpanFigure
from elicitor_gui.stats.ranges import MAX_STATEMENTS, allowed_chance
from elicitor_gui.study.methods.drafts import shown_percent
from elicitor_gui.study.methods.ranges import Ranges, Statement
from elicitor_gui.ui.elicit.panels.form import CHANCES, Band, FormPanel
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row
from elicitor_gui.ui.widgets.fields import NumberField, send_typing


class RangesPanel(FormPanel[Ranges]):
    kind = Ranges
    order = ("probability",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.current = 0
        self.list = QListWidget()
        self.list.setAccessibleName("Ranges")
        self.list.setFixedWidth(210)
        self.list.setMinimumHeight(60)
        self.list.currentRowChanged.connect(self._turn_to)
        self.remove = button("Remove this range", self._remove, "link")
        self.figure = SpanFigure(aligned=False)
        self.chance, self._asking = self.slider("probability", "Its chance")
        self.low = NumberField("Above", lambda _: None, "any value")
        self.high = NumberField("Below", lambda _: None, "any value")
        self.add = button("Add", self._add)
        for field in (self.low, self.high):
            field.edit.returnPressed.connect(self._add)
        words = (Label(text, "muted", wrap=False) for text in ("New range: above", "and below"))
        adding = row(next(words), self.low, next(words), self.high, self.add, STRETCH)
        middle = row(column((self.list, 1), self.remove, spacing=2), (self.figure, 1))
        self.setLayout(column(self.prompt, (middle, 1), self._asking, adding, spacing=2))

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

    def value(self, part: str) -> Any:
        return self.statement and self.statement.probability

    def changed(self, part: str, value: Any) -> Ranges:
        statements = list(self.response.statements)
        statements[self.current] = statements[self.current].but(probability=value)
        return self.response.but(statements=statements)

    def entered(self, part: str) -> None:
        if (waiting := self._unanswered()) is not None:
            self._turn_to(waiting)

    def draw(self) -> None:
        super().draw()
        if self.statement is None:
            self.setFocusProxy(self.low)

    def draw_picture(self) -> None:
        asked, statements = self.asked, self.response.statements
        self.current = min(self.current, max(len(statements) - 1, 0))
        one = self.statement
        self._draw_list(
            [f"{each.words.capitalize()}: {shown_percent(each.probability)}" for each in statements]
        )
        self.mark(self.chance, CHANCES if one else None, self.order, self._allowed())
        ends = [end for each in statements for end in (each.low, each.high) if end is not None]
        if not asked.dragging:
            question = asked.question
            self._scale = self.value_scale(self._scale, ends)
            if self._scale is None and ends:
                self._scale = Scale.around(ends, question.scale == "log", question.lower, question.upper)
            self._asking.setEnabled(one is not None)
            named = one is not None and (one.low, one.high) in question.set_up.ranges
            self.remove.setEnabled(one is not None and (asked.facilitator or not named))
            self.add.setEnabled(len(statements) < MAX_STATEMENTS)
            for field in (self.low, self.high):
                field.unit = question.unit
                field.show_text("", (asked.slot, len(statements)))
        self.figure.draw(self.curves(self._scale, title=asked.question.unit))
        self.figure.pick_out([] if one is None else [(*_ends(one), shown_percent(one.probability))])

    def ask(self, part: str) -> str:
        if self.statement is None:
            return "Add a range to ask about, at the bottom. One box alone means above, or below, a value."
        return f"What is the chance that it is {with_unit(self.statement.words, self.asked.question.unit)}?"

    def conclude(self) -> str:
        if self._unanswered() is not None:
            return "Choose the next range in the list."
        if len(self.response.statements) < 2:
            return "Add another range. At least two different values are needed."
        return super().conclude()

    def _draw_list(self, rows: list[str]) -> None:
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
                band = allowed_chance(others, one.low, one.high, question.lower, question.upper)
                return None if band == (0, 1) else band
        return None

    def _unanswered(self) -> int | None:
        return next((at for at, one in enumerate(self.response.statements) if one.probability is None), None)

    def _turn_to(self, index: int) -> None:
        send_typing()
        self.current = max(index, 0)
        self.draw()

    def _add(self) -> None:
        ends = []
        for field in (self.low, self.high):
            try:
                ends.append(value := field.value())
                if value is not None:
                    self.asked.question.require_within_limits(value)
            except InputError as error:
                field.complain(str(error))
                return
        new, statements = Statement(low=ends[0], high=ends[1]), self.response.statements
        low, high = _ends(new)
        if ends == [None, None] or low >= high:
            self.high.complain("Must be the higher value." if low >= high else "Fill in a box.")
        elif len(statements) < MAX_STATEMENTS:
            send_typing()
            self.current = len(statements)
            self.desk.commit(self.response.but(statements=(*self.response.statements, new)))
            self.fields["probability"].setFocus()

    def _remove(self) -> None:
        send_typing()
        statements = self.response.statements
        self.desk.commit(
            self.response.but(statements=statements[: self.current] + statements[self.current + 1 :])
        )


def _ends(one: Statement) -> tuple[float, float]:
    return -math.inf if one.low is None else one.low, math.inf if one.high is None else one.high
