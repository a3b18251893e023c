"""Where a choice's options are named, and each is given a formula."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from elicitor_gui.study.decide.choices import read_option, remove_choice, save_choice, with_another_option
from elicitor_gui.study.records.alternatives import MOST_OPTIONS, Alternative, Alternatives
from elicitor_gui.study.structure.references import bracketed, references, written
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, boxed, button, column, form, row, scrolling
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import LineField

_WIDTH = 440


class OptionRow(QWidget):
    def __init__(self, editor: "ChoiceEditor", at: int) -> None:
        super().__init__()
        self.name = LineField(f"Name of option {at + 1}", partial(editor.rename, at))
        self.formula = LineField(
            f"Value of option {at + 1}", partial(editor.write, at), "[Benefit] - [Cost], or 0"
        )
        self.formula.edit.setMaxLength(30_000)
        self.insert = Choice(f"Insert a question in option {at + 1}", {}, self._insert)
        self.insert.setPlaceholderText("Insert…")
        self.insert.setFixedWidth(100)
        self.remove = button("Remove", partial(editor.remove_option, at), "link")
        self.remove.setAccessibleName(f"Remove option {at + 1}")
        self.setLayout(column(row((self.name, 1), self.insert, self.remove), self.formula, spacing=4))

    def _insert(self, name: str) -> None:
        self.formula.complain("")
        self.formula.edit.setFocus()
        self.formula.edit.insert(bracketed(name))
        self.insert.show_value(None)


class ChoiceEditor(Card):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._id = session, ""
        self.name = LineField("Name of the choice", lambda text: self._change(name=text))
        self.unit = LineField("Unit of every option", lambda text: self._change(unit=text), "Such as £m")
        self.rows: list[OptionRow] = []
        self._rows = column(spacing=14)
        self.add = button("Add an option", lambda: self._save(with_another_option(self._held)), "link")
        self.remove = button("Remove this choice", self._remove, "link")
        advice = Label(
            "Write what each option is worth, in one unit. Larger is better, so subtract costs.", "small"
        )
        fields = form(("Choice", self.name), ("Unit", self.unit))
        parts = (
            fields,
            Label("Options", "heading"),
            advice,
            boxed(self._rows),
            row(self.add, STRETCH, self.remove),
        )
        self.column.addWidget(scrolling(column(*parts, STRETCH)))
        self.setFixedWidth(_WIDTH)

    def draw(self, choice: Alternatives) -> None:
        study, self._id = self._session.study, choice.id
        self.name.show_text(choice.name, choice.id)
        self.unit.show_text(choice.unit, choice.id)
        while len(self.rows) < len(choice.options):
            self.rows.append(OptionRow(self, len(self.rows)))
            self._rows.addWidget(self.rows[-1])
        for at, line in enumerate(self.rows):
            line.setVisible(at < len(choice.options))
        offered = {name: name for name in references(study)}
        for line, option in zip(self.rows, choice.options, strict=False):
            line.name.show_text(option.name, choice.id)
            text = written(study, option.derivation()) if option.formula else ""
            line.formula.show_text(text, (choice.id, len(choice.options)))
            line.insert.offer(offered)
            line.insert.show_value(None)
            line.remove.setEnabled(len(choice.options) > 2)
        self.add.setEnabled(len(choice.options) < MOST_OPTIONS)

    def rename(self, at: int, name: str) -> None:
        self._replace(at, self._held.options[at].but(name=name))

    def write(self, at: int, formula: str) -> None:
        self._replace(at, read_option(self._session.study, self._held.options[at].name, formula))

    def remove_option(self, at: int) -> None:
        self._replace(at)

    @property
    def _held(self) -> Alternatives:
        held = self._session.study.get(Alternatives, self._id)
        assert held is not None
        return held

    def _replace(self, at: int, *options: Alternative) -> None:
        self._change(options=(*self._held.options[:at], *options, *self._held.options[at + 1 :]))

    def _change(self, **fields: Any) -> None:
        self._save(self._held.but(**fields))

    def _save(self, choice: Alternatives) -> None:
        self._session.apply(save_choice(self._session.study, choice))

    def _remove(self) -> None:
        self._session.apply(remove_choice(self._session.study, self._held))
