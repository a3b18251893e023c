"""A survival question's trial, and the questions that go with it."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.trial_reading import TrialTable, trial_tables
from elicitor_gui.phrasing import counted, exact_number
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.editing import change_question
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.survival import chains, editing
from elicitor_gui.study.survival.trial import curve_of, patients_of
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.study.trial_dialog import TrialDialog
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, button, column, row, tick_box
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.dialogs import confirm, files_to_open
from elicitor_gui.ui.widgets.fields import NumberField
from elicitor_gui.ui.widgets.task import TaskBar

_UNSEEN = "The curve is kept from the experts, and the models add the trial to their opinion."
_COUNTED_TWICE = "If any answer was given with these results in mind, the models would count the trial twice."
_ERASING = (
    "Every trial's rows are erased from this project, its history and this computer's backups. The curves "
    "stay, but the six models need the rows. This cannot be undone."
)


class TrialEditor(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.summary, self.problem, self.task = Label(role="muted"), Label(role="error"), TaskBar()
        self.import_rows = button("Import the trial's rows…", self._choose_file)
        self.remove = button("Remove", lambda: self._apply(editing.remove_trial), "link")
        self.erase = button("Erase the rows…", self._erase, "link", "For good, keeping only the curves")
        self.seen = tick_box("The experts see the trial's results", self._choose_seen)
        self.unseen = Label(role="note")
        self.window_start = Choice(
            "Constant risk from", {}, lambda start: self._apply(editing.choose_window, start)
        )
        self._window = boxed(
            row(Label("Compare with the risk since", "muted", wrap=False), (self.window_start, 1))
        )
        self.population = NumberField("General population alive then", self._set_population, "Optional, in %")
        self.population.unit = "%"
        self.later_time = NumberField("Later time", lambda _: None)
        self.later = button("Ask about a later time", self._ask_later)
        self.other_arm = button("Ask about the other arm", lambda: self._add(editing.ask_other_arm))
        self._link, self._unit = Label(role="warning"), Label(role="muted", wrap=False)
        actions = row(self.import_rows, self.remove, self.erase, STRETCH)
        parts = actions, self.task, self.problem, self.summary, self.seen, self.unseen, self._window
        self._trial = boxed(column(*parts, spacing=4))
        population = row(Label("General population alive then", "muted", wrap=False), (self.population, 1))
        later = row(self.later, (self.later_time, 1), self._unit)
        self.setLayout(
            column(self._link, self._trial, population, later, row(self.other_arm, STRETCH), spacing=6)
        )

    @property
    def _question(self) -> Question:
        assert self._session.question is not None
        return self._session.question

    def draw(self, question: Question) -> None:
        study, settings, curve = self._session.study, chains.settings_of(question), curve_of(question)
        has_rows, first = patients_of(study, question) is not None, settings.earlier_time is None
        self._trial.setVisible(first)
        self._link.say(editing.broken_link(study, question))
        self.problem.say("")
        self.summary.say(
            f"{counted(curve.patients, 'patient')}, of whom {curve.deaths:,} died."
            + " Only the curve is here: the six models need the rows." * (not has_rows)
            if curve
            else "A CSV or XLSX file with each patient's time, event and arm."
            + " First fill in “Alive at”." * (settings.target_time is None)
        )
        self.remove.setVisible(curve is not None)
        self.erase.setVisible(has_rows or editing.has_held_rows(study))
        self.seen.setChecked(question.trial.results_seen)
        self.unseen.say("" if question.trial.results_seen else _UNSEEN)
        self._window.setVisible(bool(has_rows and curve and curve.window))
        if curve and curve.window:
            self.window_start.offer(
                {one: settings.said(one) for one in curve.ticks if one < curve.window.end}
            )
            self.window_start.show_value(curve.window.start)
        self.population.show_value(question.trial.population, question.id)
        time = settings.target_time
        self.later_time.edit.setPlaceholderText(exact_number(2 * time) if time else "")
        self.later_time.show_text("", question.id)
        self._unit.setText(settings.time_unit)
        for part in (self.import_rows, self.later, self.later_time, self.other_arm):
            part.setEnabled(time is not None)
        self.other_arm.setVisible(first)

    def _choose_seen(self, seen: bool) -> None:
        answered = any(one.response for one in self._session.study.answers_to(self._question.id))
        if (
            seen
            or not answered
            or confirm(self, "Had no expert seen the results?", _COUNTED_TWICE, "None had")
        ):
            self._change(results_seen=seen)
        self.draw(self._question)

    def _set_population(self, per_cent: float | None) -> None:
        if per_cent is not None and not 0 < per_cent <= 100:
            raise InputError("Give a per cent above 0, and at most 100.")
        self._change(population=per_cent)

    def _change(self, **fields: Any) -> None:
        question = self._question
        self._session.apply(
            change_question(self._session.study, question, trial=question.trial.but(**fields))
        )

    def _apply(self, make: Callable[..., Edit], *arguments: Any) -> None:
        try:
            self._session.apply(make(self._session.study, self._question, *arguments))
        except InputError as error:
            self.draw(self._question)
            self.problem.say(str(error))

    def _add(self, make: Callable[..., tuple[Edit, Question]], *arguments: Any) -> None:
        with self._session.reporting():
            edit, added = make(self._session.study, self._question, *arguments)
            self._session.apply(edit)
            self._session.select(added.id)

    def _ask_later(self) -> None:
        with self._session.reporting():
            typed, own = self.later_time.value(), chains.settings_of(self._question).target_time or 0
            self._add(editing.ask_later_time, 2 * own if typed is None else typed)

    def _choose_file(self) -> None:
        if paths := files_to_open(
            self, "Import the trial's rows", {"Tables": ".csv .xlsx .tsv .txt .ods .xls"}
        ):
            self.task.run(
                "Reading", lambda _: trial_tables(Source.from_file(paths[0])), self._ask, self.problem.say
            )

    def _ask(self, tables: Sequence[TrialTable]) -> None:
        with self._session.reporting():
            self.dialog = TrialDialog(self.window(), self._session.study, self._question, tables)
            self.dialog.accepted.connect(self._import)
            self.dialog.finished.connect(self.dialog.deleteLater)
            self.dialog.open()

    def _import(self) -> None:
        assert self.dialog.edit is not None
        with self._session.reporting():
            self._session.apply(self.dialog.edit)

    def _erase(self) -> None:
        if confirm(self, "Erase the patients' rows?", _ERASING, "Erase for ever"):
            with self._session.reporting():
                self._session.project.rewrite(editing.without_rows)
                self._session.tell("The rows are erased from the project, its history and its backups.")
