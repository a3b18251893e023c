"""The questions that the files leave open. Each is asked only when it matters."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.study.records.round import MOST_ROUNDS
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, boxed, column
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import LineField, ProbabilityField


class OptionsCard(Card):
    def __init__(self, last_round: int, changed: Callable[[], None]) -> None:
        super().__init__(Label("How to read the files", "heading"), spacing=12)
        self.options, self._changed = Options(), changed
        self._parts: dict[str, QWidget] = {}
        self.controls: dict[str, Any] = {}
        marks = {None: "Choose…", "point": "Point: 1,500 is 1500", "comma": "Comma: 1,500 is 1.5"}
        self._add("decimal", "The decimal mark", partial(Choice, options=marks))
        meanings = {None: "Choose…", "quartiles": "The lower quartile", "percentiles": "The 1% quantile"}
        self._add("q_columns", "A column headed Q1 is", partial(Choice, options=meanings))
        rounds = {number: f"Round {number}" for number in range(1, min(last_round + 1, MOST_ROUNDS) + 1)}
        self._add(
            "round", "Answers belong to", partial(Choice, options={None: "The file's round, or 1"} | rounds)
        )
        self._add("question", "The question is called", partial(LineField, hint="The file's name"))
        self._add(
            "confidence", "Confidence, where none is given", partial(ProbabilityField, hint="Such as 80%")
        )
        per_cent = {True: "0 to 100", False: "None: they are changes"}
        self._add("per_cent_limits", "Limits of new questions in per cent", partial(Choice, options=per_cent))
        signs = {False: "May be negative", True: "Cannot be negative"}
        self._add("non_negative", "New quantities with no negative answer", partial(Choice, options=signs))
        self.column.addLayout(column(STRETCH), 1)
        self.setFixedWidth(240)
        self.ask(())

    def ask(self, fields: Collection[str]) -> None:
        """Show these options, and any that have been set."""
        wanted = {
            field
            for field in self._parts
            if field in fields or getattr(self.options, field) != getattr(Options, field)
        }
        for field, part in self._parts.items():
            part.setVisible(field in wanted)
        self.setHidden(not wanted)

    def _add(self, field: str, title: str, make: Callable[..., QWidget]) -> None:
        self.controls[field] = make(title, action=partial(self._set, field))
        self._parts[field] = boxed(column(Label(title, "muted"), self.controls[field], spacing=4))
        self.column.addWidget(self._parts[field])

    def _set(self, field: str, value: Any) -> None:
        chosen: dict[str, Any] = {field: value.strip() if isinstance(value, str) else value}
        self.options = replace(self.options, **chosen)
        self._changed()
