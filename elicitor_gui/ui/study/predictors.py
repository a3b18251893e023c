"""The editor of a regression question: its predictors, their interactions, and the cases to ask."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import combinations, count
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.stats.regression.model import Case, RegressionModel
from elicitor_gui.stats.regression.predictor import Predictor
from elicitor_gui.study.editing import change_question
from elicitor_gui.study.kinds import regression_notation as notation
from elicitor_gui.study.kinds.regression import RegressionSettings, regression_settings
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.elicit.panels.inputs import titled
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, button, caption, column, row, tick_box
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import LineField

Revision = Callable[[Predictor], Predictor | None]
_SHAPES = {
    ("line", "linear"): "A straight line",
    ("line", "log"): "A line in its log",
    ("curve", "linear"): "A curve",
    ("curve", "log"): "A curve in its log",
    ("category", "linear"): "Categories",
}
_VALUES = {
    "line": ("Range", "20 to 80"),
    "curve": ("Knots, where it can bend", "0, 10, 30, 100"),
    "category": ("Categories", "Control, Treated"),
}
_FIELDS = {"name": "Predictor", "unit": "Unit", "reference": "Reference", "values": "Values"}
_ADVICE = "Type over a case to replace it, or empty it to put it back. An extra case checks the model."


class _PredictorRows(QWidget):
    def __init__(self, change: Callable[[Revision], None], session: Session) -> None:
        super().__init__()

        def enter(field: str, text: str) -> None:
            change(lambda held: notation.with_text(held, field, text))

        def choose(new: Revision) -> None:
            with session.reporting():
                change(new)

        self.fields = {field: LineField(name, partial(enter, field)) for field, name in _FIELDS.items()}
        self.fields["reference"].setToolTip("A value that the experts know well. Other cases start from it.")
        self.shape = Choice("Shape", _SHAPES, lambda to: choose(lambda held: notation.as_kind(held, *to)))
        self.remove = button("Remove", partial(choose, lambda _: None), "link")
        self._values = Label(role="small", wrap=False)
        name, self._unit, reference = (titled(_FIELDS[one], self.fields[one]) for one in list(_FIELDS)[:3])
        first = row((name, 1), titled("Its effect", self.shape), titled(" ", self.remove))
        second = row((self._unit, 2), (reference, 2), (titled(self._values, self.fields["values"]), 4))
        self.setLayout(column(first, second, spacing=2))

    def draw(self, predictor: Predictor, of: object) -> None:
        for name, field in self.fields.items():
            field.show_text(notation.text_of(predictor, name), of)
        title, hint = _VALUES[predictor.kind]
        self._values.setText(title)
        self.fields["values"].edit.setPlaceholderText(f"Such as {hint}")
        self.fields["values"].edit.setAccessibleName(title)
        self.shape.show_value((predictor.kind, predictor.scale if predictor.numeric else "linear"))
        self._unit.setVisible(predictor.numeric)


class _Repeated(list[Any]):
    """Widgets in a column, made when first wanted and then kept, so that typing and the focus stay."""

    def __init__(self, make: Callable[[int], QWidget], spacing: int) -> None:
        self._make = make
        self.layout: QBoxLayout = column(spacing=spacing)

    def take(self, number: int) -> list[Any]:
        while len(self) < number:
            self.append(self._make(len(self)))
            self.layout.addWidget(self[-1])
        for at, widget in enumerate(self):
            widget.setVisible(at < number)
        return self[:number]


class PredictorEditor(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.predictors = _Repeated(lambda at: _PredictorRows(partial(self._revise, at), session), 12)
        self.interactions = _Repeated(lambda at: tick_box("", lambda _: self._part(at), True), 2)
        self.cases = _Repeated(lambda at: LineField(f"Case {at + 1}", partial(self._replace, at)), 2)
        hint = "Add an extra case"
        self.extra = _Repeated(lambda at: LineField(f"Extra case {at + 1}", partial(self._add, at), hint), 2)
        self.add = button("Add a predictor", self._add_predictor)
        self.join = Choice("Add an interaction", {}, self._join)
        self.problem = Label(role="warning")
        asked = Label("The cases that experts will judge", "small"), self.cases.layout, self.extra.layout
        self._asked = boxed(column(*asked, Label(_ADVICE, "small"), spacing=2))
        actions = row(self.add, self.join, STRETCH)
        self.setLayout(
            column(self.predictors.layout, self.interactions.layout, actions, self.problem, self._asked)
        )

    @property
    def _settings(self) -> RegressionSettings:
        assert self._session.question is not None
        return regression_settings(self._session.question)

    def draw(self, question: Question) -> None:
        settings, model = regression_settings(question), None
        for rows, one in zip(
            self.predictors.take(len(settings.predictors)), settings.predictors, strict=True
        ):
            rows.draw(one, question.id)
        joined = settings.interactions
        for box, pair in zip(self.interactions.take(len(joined)), joined, strict=True):
            box.setText(caption(f"Interaction: {notation.write_interaction(pair)}"))
            box.setChecked(True)
        pairs = combinations((one.name for one in settings.predictors), 2)
        free = {one: notation.write_interaction(one) for one in pairs if {one, one[::-1]}.isdisjoint(joined)}
        self.join.offer({None: "Add an interaction…"} | free)
        self.join.show_value(None)
        self.join.setVisible(bool(free))
        with suppress(InputError):
            model = settings.model
        self.problem.say(settings.problem or " ".join(settings.design.notes))
        self._asked.setVisible(model is not None)
        if model is not None:
            self._draw_cases(settings, model, question.id)

    def _draw_cases(self, settings: RegressionSettings, model: RegressionModel, of: str) -> None:
        for field, default in zip(self.cases.take(len(model.columns)), model.default_cases, strict=True):
            field.show_text(_in_full(model, settings.in_place_of(default)), (of, settings.replaced_cases))
        texts = [*(_in_full(model, dict(one)) for one in settings.extra_cases), ""]
        for field, text in zip(self.extra.take(len(texts)), texts, strict=True):
            field.show_text(text, (of, settings.extra_cases))

    def _store(self, settings: RegressionSettings) -> None:
        session = self._session
        assert session.question is not None
        session.apply(change_question(session.study, session.question, settings=settings.tidied()))

    def _choose(self, **fields: Any) -> None:
        with self._session.reporting():
            self._store(self._settings.but(**fields))

    def _revise(self, at: int, change: Revision) -> None:
        self._store(self._settings.with_predictor(at, change(self._settings.predictors[at])))

    def _add_predictor(self) -> None:
        held = self._settings.predictors
        names = (f"Predictor {number}" for number in count(len(held) + 1))
        name = next(name for name in names if all(one.name != name for one in held))
        self._choose(predictors=[*held, Predictor(name=name)])
        field = self.predictors[len(self._settings.predictors) - 1].fields["name"]
        field.setFocus()
        field.edit.selectAll()

    def _join(self, pair: tuple[str, str] | None) -> None:
        self._choose(interactions=[*self._settings.interactions, *filter(None, [pair])])

    def _part(self, at: int) -> None:
        held = self._settings.interactions
        self._choose(interactions=held[:at] + held[at + 1 :])

    def _replace(self, at: int, text: str) -> None:
        default = self._settings.model.default_cases[at]
        self._store(self._settings.replacing(default, self._case(text) if text.strip() else default))
        self.cases[at].edit.setText(_in_full(self._settings.model, self._settings.in_place_of(default)))

    def _add(self, at: int, text: str) -> None:
        held, new = self._settings.extra_cases, [tuple(self._case(text).items())] if text.strip() else []
        self._store(self._settings.but(extra_cases=[*held[:at], *new, *held[at + 1 :]]))

    def _case(self, text: str) -> Case:
        """With one predictor, its value alone will do."""
        settings = self._settings
        if len(settings.predictors) == 1 and "=" not in text:
            text = f"{settings.predictors[0].name} = {text}"
        return settings.model.case(dict(notation.with_numbers(notation.read_case(text), settings.predictors)))


def _in_full(model: RegressionModel, case: Case) -> str:
    return notation.write_case(tuple(({one.name: one.base for one in model.predictors} | dict(case)).items()))
