"""Typing, pasting or importing a question's earlier studies."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QGuiApplication

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.earlier_reading import pasted_studies, read_studies
from elicitor_gui.study.earlier.editing import joined
from elicitor_gui.study.earlier.measures import measure_of
from elicitor_gui.study.earlier.predicting import needs_review
from elicitor_gui.study.priors.earlier import COUNTS, ESTIMATES, as_given
from elicitor_gui.study.records.earlier import EarlierStudies, EarlierStudy
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, button, row
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.dialogs import files_to_open
from elicitor_gui.ui.widgets.fields import LineField, NumberField
from elicitor_gui.ui.widgets.table import TableWidget
from elicitor_gui.ui.widgets.task import TaskBar

_FILES = {"Tables": ".csv .tsv .txt .xlsx .xls .ods"}
_FORMS = {True: "Successes in trials", False: "Estimates"}


class StudyRows(Card):
    def __init__(self, change: Callable[..., None]) -> None:
        """`change` takes the fields of `change_studies`."""
        self._change = change
        self._question: Question | None = None
        self._given: EarlierStudies | None = None
        self.counted = Choice("What the studies give", _FORMS, lambda _: self._arrange())
        self.table = TableWidget("Earlier studies", list(COUNTS.values()))
        self.table.itemSelectionChanged.connect(self._pick)
        self.name = LineField("Study", lambda _: None, "Study")
        titles = {key: title for key, title in (COUNTS | ESTIMATES).items() if key != "name"}
        self.numbers = {key: NumberField(title, lambda _: None, title) for key, title in titles.items()}
        for field in (self.name, *self.numbers.values()):
            field.edit.returnPressed.connect(self._enter)
        self.enter, self.remove = button("Add", self._enter), button("Remove", self._remove)
        self.keep = button("These studies are still right", lambda: change(reviewed=True))
        self.note, self.task = Label(role="small"), TaskBar()
        super().__init__(
            row(self.counted, STRETCH, button("Paste", self._paste), button("Import…", self._import)),
            row((self.name, 1), self.enter, self.remove),
            row(*self.numbers.values()),
            (self.table, 1),
            self.task,
            self.note,
            self.keep,
        )
        self.setFixedWidth(390)

    def show_studies(self, question: Question, given: EarlierStudies) -> None:
        turned = self._question is None or question.id != self._question.id
        changed = turned or self._given is None or given.rows != self._given.rows
        self._question, self._given = question, given
        if turned:
            self.task.drop()
        if turned or given.rows:
            self.counted.show_value(
                given.rows[0].counted if given.rows else measure_of(question) == "proportion"
            )
        self.counted.setEnabled(not given.rows)
        self.keep.setVisible(needs_review(question, given))
        if changed:
            self._arrange()

    @property
    def _columns(self) -> dict[str, str]:
        return COUNTS if self.counted.value() else ESTIMATES

    @property
    def _rows(self) -> tuple[EarlierStudy, ...]:
        return self._given.rows if self._given else ()

    @property
    def _chosen(self) -> list[int]:
        return sorted({index.row() for index in self.table.selectedIndexes()})

    def _arrange(self) -> None:
        assert self._given is not None and self._question is not None
        with QSignalBlocker(self.table):
            self.table.clearSelection()
            self.table.show_rows(as_given(self._given, self._columns), list(self._columns.values()))
        self.table.widen(0, 110)
        for key, field in self.numbers.items():
            field.setVisible(key in self._columns)
            field.unit = "" if key in COUNTS else self._question.unit
        self._pick()

    def _pick(self) -> None:
        """One chosen study is put in the fields, to be changed. Otherwise they are empty, for a new one."""
        chosen = self._chosen
        cells = self.table.rows[chosen[0]] if len(chosen) == 1 else [""] * len(self._columns)
        for key, text in zip(self._columns, cells, strict=True):
            self.numbers.get(key, self.name).show_text(text, object())
        self.enter.setText("Change" if len(chosen) == 1 else "Add")
        self.remove.setEnabled(bool(chosen))
        self.note.say("" if self.counted.value() else "Give the SE, or the ends of a 95% interval.", "small")

    def _enter(self) -> None:
        def fields() -> dict[str, Any]:
            typed = {key: field.value() for key, field in self.numbers.items() if key in self._columns}
            ends = typed.pop("low", None), typed.pop("high", None)
            rows, chosen = list(self._rows), self._chosen
            at = chosen[0] if len(chosen) == 1 else len(rows)
            held = dict(rows[at]) if at < len(rows) else {}
            typed |= {"name": self.name.text().strip(), "interval": None if None in ends else ends}  # type: ignore[dict-item]
            rows[at : at + 1] = [EarlierStudy.make(**held | typed)]
            return {"rows": rows}

        if self._store(fields):
            self._arrange()
            self.name.setFocus()

    def _remove(self) -> None:
        self._store(lambda: {"rows": [one for at, one in enumerate(self._rows) if at not in self._chosen]})

    def _paste(self) -> None:
        if question := self._question:
            text, headings = QGuiApplication.clipboard().text(), list(self._columns.values())
            self._store(lambda: self._added(pasted_studies(text, question, headings)))

    def _import(self) -> None:
        if (question := self._question) and (paths := files_to_open(self, "Import earlier studies", _FILES)):
            self.task.run(
                "Reading",
                lambda _: read_studies(Source.from_file(paths[0]), question, Options()),
                lambda fields: self._store(lambda: self._added(fields)),
                lambda problem: self.note.say(problem[:600], "error"),
            )

    def _added(self, fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {"rows": joined(self._rows, fields["rows"])}

    def _store(self, fields: Callable[[], dict[str, Any]]) -> bool:
        try:
            self._change(**fields())
        except InputError as error:
            self.note.say(str(error)[:600], "error")
            return False
        return True
