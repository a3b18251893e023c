"""The set-up of one way of asking. It edits the question, and never sees an answer."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QGridLayout, QWidget

from elicitor_gui.phrasing import chance
from elicitor_gui.study import setting_up
from elicitor_gui.study.methods import usual_method
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.set_up import SetUp
from elicitor_gui.ui.elicit.panels.inputs import CountField, ExposureField, ShareField, titled
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, empty, row
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import ChanceField, LineField, NumberField, send_typing

_CENTRES = {"mode": "The most likely value", "mean": "The average value"}
_OPEN = "Each expert's own"


class _Option(NamedTuple):
    title: str
    control: Callable[..., Any] | dict[Any, str]
    """A kind of field, or the choices."""
    hint: str = ""


_OPTIONS: dict[str, dict[str, _Option]] = {
    "bisection": {"depth": _Option("Number of splits to ask for", CountField)},
    "roulette": {
        "bins_from": _Option("Bins from", NumberField),
        "bins_to": _Option("to", NumberField),
        "bins": _Option("How many", CountField),
    },
    "ranges": {"ranges": _Option("Ranges to ask about", LineField, "below 1; 1 to 2; above 5")},
    "four_point": {"confidence": _Option("Confidence in the range", ChanceField, _OPEN)},
    "fox": {"k": _Option("Range either side, as a share of the estimate", ChanceField)},
    "chaloner_duncan": {"trials": _Option("Cases in the imagined sample", CountField)},
    "equivalent_sample": {"estimate_is": _Option("The estimate is", _CENTRES)},
    "future_sample": {
        "study_finds": _Option("Imagine a study finds", CountField, "Automatic"),
        "study_size": _Option("out of", CountField),
    },
    "centre_and_quantile": {
        "centre_is": _Option("The estimate is", _CENTRES),
        "threshold": _Option("Second value", ShareField, _OPEN),
    },
    "rate": {
        "exposure": _Option("Exposure", ExposureField, _OPEN),
        "tail": _Option(
            "Chance beyond each of the outer counts",
            {tail: chance(tail) for tail in (0.05, 0.1, 0.25)},
        ),
    },
    "share_quantiles": {
        "cautious": _Option("Overall certainty", {False: "From all the shares", True: "Cautious"})
    },
}
_IN_A_ROW = "roulette", "future_sample"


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
        if method != self._method:
            self._build(method)
        self._question = question.id
        for label in (self._heading, self._note):
            label.setVisible(bool(self.controls))
        self.adopt.setVisible(method != usual_method(question))
        for name, control in self.controls.items():
            value = getattr(question.set_up, name)
            if type(control) is NumberField:
                control.unit = question.unit
            if isinstance(control, ExposureField):
                self._titles[name].setText(control.count_in(question.unit))
            if isinstance(control, ShareField):
                control.whole = question.upper or 1
            if isinstance(control, NumberField):
                control.show_value(value, question.id)
            elif isinstance(control, LineField):
                control.show_text(setting_up.spell_ranges(value), question.id)
            else:
                control.show_value(value)

    def _build(self, method: str) -> None:
        empty(self._grid)
        self._method, self.controls = method, {}
        for at, (name, (title, kind, hint)) in enumerate(_OPTIONS.get(method, {}).items()):
            if isinstance(kind, dict):
                control = Choice(title, kind, partial(self._choose, name))
            else:
                control = kind(title, partial(self._set, name), hint)
            self.controls[name] = control
            self._titles[name] = Label(title, "small")
            place = (0, at) if method in _IN_A_ROW else (at, 0)
            self._grid.addWidget(titled(self._titles[name], control), *place)

    def _asked(self) -> Question:
        question = self._session.study.get(Question, self._question)
        assert question is not None
        return question

    def _set(self, name: str, value: Any) -> None:
        question = self._asked()
        if name == "ranges":
            value = setting_up.parse_ranges(value, question.unit)
        value = SetUp.model_fields[name].default if value is None else value
        self._session.apply(setting_up.set_up(self._session.study, question, self._method, **{name: value}))

    def _choose(self, name: str, value: Any) -> None:
        send_typing()
        with self._session.reporting():
            self._set(name, value)

    def _adopt(self) -> None:
        send_typing()
        self._session.apply(setting_up.ask_by(self._session.study, self._asked(), self._method))
