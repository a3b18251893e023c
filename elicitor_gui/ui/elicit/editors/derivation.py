"""Where the facilitator says how a derived question follows from others."""

from functools import partial

from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.stats.formula import FUNCTIONS
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Derivation, Reference, Scenario
from elicitor_gui.study.structure.references import (
    bracketed,
    is_chance,
    path_ends,
    path_formula,
    read_formula,
    references,
    written,
)
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, button, column, empty, row
from elicitor_gui.ui.widgets.choices import Choice, Segments
from elicitor_gui.ui.widgets.fields import LineField

_OTHERWISE = "otherwise"
Row = tuple[Reference | str | None, Reference | None]
"""A scenario as far as it has been chosen."""


class DerivationEditor(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[str, Derivation | None] | None = None
        self._offered: dict[str, Reference] = {}
        self._rows: list[Row] = []
        self.way = Segments(
            "Worked out", {"formula": "By a formula", "scenarios": "From scenarios"}, self._show_way
        )
        self.formula = LineField("Formula", self._write, "[Risk when treated] / [Risk when untreated]")
        self.formula.edit.setMaxLength(30_000)
        self.insert = Choice("Insert a question", {}, self._insert)
        self.path = Choice("Use an event-tree path", {}, self._use_path)
        for choice in (self.insert, self.path):
            choice.setPlaceholderText(f"{choice.accessibleName()}…")
            choice.setFixedWidth(250)
        signs = Label(
            f"+ - * / ^ ( ) and {', '.join(FUNCTIONS)}. An event stands for its chance, from 0 to 1.", "small"
        )
        self._formula_box = boxed(
            column(self.formula, row(self.insert, self.path, STRETCH), signs, spacing=6)
        )
        self.choices: list[tuple[Choice, Choice]] = []
        self._lines, self.problem = column(spacing=4), Label(role="error")
        self.add = button("Add a scenario", lambda: self._set_rows([*self._rows, (None, None)]), "link")
        advice = Label(
            "A scenario is an event or a share. Ask the quantity under each as a question of its own.",
            "small",
        )
        self._scenario_box = boxed(column(self._lines, row(self.add, (advice, 1)), self.problem, spacing=4))
        self.setLayout(column(row(self.way, STRETCH), self._formula_box, self._scenario_box))

    def draw(self, question: Question) -> None:
        study = self._session.study
        self._question, held = question, study.get(Derivation, question.id)
        offered = {name: one for name, one in references(study).items() if one.question != question.id}
        self.formula.show_text(written(study, held) if held and held.formula else "", question.id)
        self.insert.offer({name: name for name in offered})
        self.path.offer({end.id: end.name for end in path_ends(study)})
        self.path.setVisible(bool(self.path.options))
        for choice in (self.insert, self.path):
            choice.show_value(None)
        if (question.id, held) != self._shown:
            scenarios = held.scenarios if held else ()
            self._rows = [(one.chance or _OTHERWISE, one.value) for one in scenarios] or [(None, None)] * 2
            self.way.show_value("scenarios" if scenarios else "formula")
            self._show_way(self.way.value())
        if ((question.id, held), offered) != (self._shown, self._offered):
            self._shown, self._offered = (question.id, held), offered
            self.problem.say("")
            self._build_lines()

    def _show_way(self, way: str) -> None:
        self._formula_box.setVisible(way == "formula")
        self._scenario_box.setVisible(way == "scenarios")

    def _store(self, derivation: Derivation | None) -> None:
        study, label = self._session.study, f"Change how “{self._question.name}” is worked out"
        held = study.get(Derivation, self._question.id)
        self._session.apply(study.edit(label, [derivation] if derivation else [], [held] if held else []))

    def _write(self, text: str) -> None:
        self._store(read_formula(self._session.study, self._question, text) if text.strip() else None)

    def _insert(self, name: str) -> None:
        self.formula.complain("")
        self.formula.edit.setFocus()
        self.formula.edit.insert(bracketed(name))
        self.insert.show_value(None)

    def _use_path(self, end: str) -> None:
        study = self._session.study
        self.formula.edit.selectAll()
        self.formula.edit.insert(
            path_formula(study, self._question, study.get(Question, end) or self._question)
        )
        self.formula.send()
        self.path.show_value(None)

    def _build_lines(self) -> None:
        empty(self._lines)
        study = self._session.study
        values = {one: name for name, one in self._offered.items()}
        sources = {one: study.get(Question, one.question) for one in values}
        chances: dict[object, str] = {
            one: values[one] for one, source in sources.items() if source and is_chance(source)
        }
        self.choices = []
        for at, stated in enumerate(self._rows):
            pair = (
                Choice(
                    f"Scenario {at + 1}",
                    chances | {_OTHERWISE: "None of the others"},
                    partial(self._choose, at),
                ),
                Choice(f"Quantity in scenario {at + 1}", values, partial(self._choose, at)),
            )
            for choice, value, hint in zip(
                pair, stated, ("an event or a share…", "a quantity…"), strict=True
            ):
                choice.setPlaceholderText(hint)
                choice.show_value(value)
            self.choices.append(pair)
            remove = button("Remove", partial(self._set_rows, self._rows[:at] + self._rows[at + 1 :]), "link")
            words = Label("If", wrap=False), Label("then it is", wrap=False)
            self._lines.addWidget(boxed(row(words[0], (pair[0], 1), words[1], (pair[1], 1), remove)))

    def _choose(self, at: int, _: object) -> None:
        chance, value = self.choices[at]
        side = int(value.hasFocus())
        self._set_rows([*self._rows[:at], (chance.value(), value.value()), *self._rows[at + 1 :]])
        self.choices[at][side].setFocus()

    def _set_rows(self, rows: list[Row]) -> None:
        """Store the rows that are complete, and keep the others on screen."""
        held, problem = self._session.study.get(Derivation, self._question.id), ""
        scenarios = [
            Scenario(chance=chance if isinstance(chance, Reference) else None, value=value)
            for chance, value in rows
            if chance and value
        ]
        try:
            if scenarios or (held and held.scenarios):
                self._store(
                    Derivation.make(question=self._question.id, scenarios=scenarios) if scenarios else None
                )
        except InputError as error:
            problem = str(error)
        self._rows = rows
        self._build_lines()
        self.problem.say(problem)
        self.way.show_value("scenarios")
        self._show_way("scenarios")
