"""The set-up of one way of asking. It edits the question, and never sees an answer."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from elicitor_gui.study import set_up_edits
from elicitor_gui.study.methods import usual_method
from elicitor_gui.study.methods.options import Notation, Option
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.elicit.panels.inputs import EntryField, titled
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, empty, row
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import LineField

_NUMBERS_IN_A_ROW = 3


class SetUpForm(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._question, self._method = session, "", ""
        self.controls: dict[str, Any] = {}
        self._titles: dict[str, Label] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self._heading = Label("Set-up, for every expert", "heading")
        self._note = Label("An answer that is already begun keeps its own set-up.", "small")
        self.adopt = button("Ask every expert this way", self._adopt, "link")
        self.setLayout(column(self._heading, self._grid, self._note, row(self.adopt, STRETCH), spacing=2))

    def draw(self, question: Question, method: str) -> None:
        """`method` is empty for a question that is not asked."""
        record = question.set_up.of(method) if method else None
        options = record.options(question) if record else {}
        if method != self._method:
            self._build(method, options)
        self._question = question.id
        for label in (self._heading, self._note):
            label.setVisible(bool(self.controls))
        self.adopt.setVisible(method != usual_method(question))
        for name, option in options.items():
            control, value = self.controls[name], getattr(record, name)
            self._titles[name].setText(option.label)
            if option.choices:
                control.show_value(value)
            elif option.notation:
                control.show_text(option.notation.spell(value), question.id)
            else:
                control.ask(option.entry(name, question.unit), question)
                control.show_value(value, question.id)

    def _build(self, method: str, options: dict[str, Option]) -> None:
        empty(self._grid)
        self._method, self.controls = method, {}
        wide = any(option.choices or option.notation for option in options.values())
        for at, (name, option) in enumerate(options.items()):
            self.controls[name] = self._control(name, option)
            self._titles[name] = Label(role="small")
            place = divmod(at, 1 if wide else _NUMBERS_IN_A_ROW)
            self._grid.addWidget(titled(self._titles[name], self.controls[name]), *place)

    def _control(self, name: str, option: Option) -> QWidget:
        if option.choices:
            return Choice(option.label, option.choices, partial(self._choose, name))
        if option.notation:
            return LineField(option.label, partial(self._read, name, option.notation), option.hint)
        return EntryField(partial(self._set, name), option.hint)

    def _asked(self) -> Question:
        question = self._session.study.get(Question, self._question)
        assert question is not None
        return question

    def _set(self, name: str, value: Any) -> None:
        self._session.apply(
            set_up_edits.set_up(self._session.study, self._asked(), self._method, **{name: value})
        )

    def _read(self, name: str, notation: Notation, text: str) -> None:
        self._set(name, notation.parse(text, self._asked().unit))

    def _choose(self, name: str, value: Any) -> None:
        with self._session.reporting():
            self._set(name, value)

    def _adopt(self) -> None:
        self._session.apply(set_up_edits.ask_by(self._session.study, self._asked(), self._method))
