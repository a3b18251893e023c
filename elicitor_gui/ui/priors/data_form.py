"""Typing, pasting or importing a question's data."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.observations import DataColumn, data_columns, typed_numbers
from elicitor_gui.phrasing import exact_number, listed
from elicitor_gui.stats.models import MODELS
from elicitor_gui.stats.models.named import keywords
from elicitor_gui.study.kinds.quantity import ONE_VALUE
from elicitor_gui.study.priors import observing
from elicitor_gui.study.records.analysis import Observations
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import Label, button, column, form, row
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.dialogs import files_to_open
from elicitor_gui.ui.widgets.fields import NumberField, TextField
from elicitor_gui.ui.widgets.task import TaskBar

_LABELS = {key: model.fields[field] for model in MODELS.values() for key, field in keywords(model).items()}
_ORDER = sorted(_LABELS, key=lambda key: key.startswith("known"))
_DECIMALS = {
    None: "Decimal mark: work it out",
    "point": "1.500 is one and a half",
    "comma": "1,500 is one and a half",
}
_FILES = {"Tables": ".csv .tsv .txt .xlsx .xls .ods"}


class DataForm(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._question: Question | None = None
        self.model = Choice("Model for the data", {}, self._choose_model)
        self.about, self.note = Label(role="small"), Label(role="small")
        self.numbers = {key: NumberField(_LABELS[key], partial(self._type_number, key)) for key in _ORDER}
        self._form = form(*((_LABELS[key], field) for key, field in self.numbers.items()))
        self.values = TextField("Observations", self._type_values, lines=2)
        self.columns = Choice("Column to import", {}, self._read_column)
        self.decimal = Choice("Decimal mark", _DECIMALS, lambda _: self._read_column(self.columns.value()))
        self.keep_button = button("These data are still right", lambda: self._change(reviewed=True))
        self.task = TaskBar()
        actions = row(button("Import…", self._import), button("Clear", lambda: self._give(())))
        parts = self.model, self.about, self._form, self.values, actions, self.columns, self.task
        self.setLayout(column(*parts, self.note, self.decimal, self.keep_button, spacing=6))
        self.columns.hide()
        self.decimal.hide()
        self._file = ""

    def show_question(self, question: Question) -> None:
        if self._question is None or question.id != self._question.id:
            self.task.cancel()
            self.columns.hide()
            self.decimal.hide()
        self._question = question
        given = self._given()
        model, summary = MODELS[given.model], observing.shown_summary(given)
        self.model.offer({one.name: one.title for one in observing.models_for(question)})
        self.model.show_value(model.name)
        self.about.say(f"The question is taken to be {model.about}." if model.gives == ONE_VALUE else "")
        for key, field in self.numbers.items():
            self._form.setRowVisible(field, key in summary)
            value = summary.get(key)
            field.show_value(
                value if value is None or not given.values else float(f"{value:.7g}"), question.id
            )
        wanted = f"a count for each of {listed(question.parts)}" if not summary else model.observations
        self.values.edit.setPlaceholderText(f"{'Or type' if summary else 'Type'} or paste {wanted}")
        self._show_values(given)
        self.note.say(given.source, "small")
        self.keep_button.setVisible(observing.needs_review(question, given))

    def _show_values(self, given: Observations) -> None:
        """What is being typed is left as it is, for as long as it means the same."""
        text = " ".join(map(exact_number, given.values))
        with suppress(InputError):
            if self._parsed(self.values.text()) == given.values:
                text = self.values.text()
        self.values.show_text(text, (given.question, given.values))

    def _given(self) -> Observations:
        assert self._question is not None
        return observing.observations(self._session.study, self._question)

    def _parsed(self, text: str) -> tuple[float, ...]:
        return typed_numbers(text, self._question.unit if self._question else "")

    def _change(self, **fields: Any) -> None:
        assert self._question is not None
        self._session.apply(observing.change_data(self._session.study, self._question, **fields))

    def _choose_model(self, name: str) -> None:
        self._change(model=name)

    def _type_number(self, key: str, value: float | None) -> None:
        self._change(**observing.given_number(self._given(), key, value))

    def _type_values(self, text: str) -> None:
        if (values := self._parsed(text)) != self._given().values:
            self._give(values)

    def _give(self, values: Any, source: str = "") -> None:
        self._change(reviewed=True, **observing.given_values(self._given(), values, source))

    def _import(self) -> None:
        if paths := files_to_open(self, "Import data", _FILES):
            self._read_file(paths[0])

    def _read_file(self, path: Path) -> None:
        self._file = path.name
        self.decimal.show_value(None)
        self.decimal.hide()
        self.task.run(
            "Reading", lambda _: data_columns(Source.from_file(path)), self._offer_columns, self._failed
        )

    def _offer_columns(self, found: list[DataColumn]) -> None:
        """The only column, or the one named like the question, is read at once."""
        name = self._question.name.casefold() if self._question else ""
        likely = [one for one in found if len(found) == 1 or one.heading.casefold() == name]
        self.columns.offer({one: one.title for one in found})
        self.columns.setPlaceholderText("Choose a column")
        self.columns.show_value(likely[0] if likely else None)
        self.columns.setVisible(len(found) > 1)
        if likely:
            self._read_column(likely[0])

    def _read_column(self, chosen: DataColumn) -> None:
        unit, source = self._question.unit if self._question else "", f"{self._file}, {chosen.title}"

        def store(values: list[float]) -> None:
            try:
                self._give(values, source)
            except InputError as error:
                self._failed(str(error))

        def failed(problem: str) -> None:
            self._failed(problem)
            self.decimal.setVisible(bool(problem))

        self.task.run("Reading", partial(chosen.read, unit, Options(self.decimal.value())), store, failed)

    def _failed(self, problem: str) -> None:
        self.note.say(problem, "error")
