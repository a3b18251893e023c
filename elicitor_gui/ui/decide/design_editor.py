"""Where a trial's design is set out. Each change is saved at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number, sentence
from elicitor_gui.stats.assurance.scales import SCALES
from elicitor_gui.study.decide import designs
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_design import TrialDesign
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, boxed, button, column, form, row, scrolling
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import ChanceField, NumberField

_WIDTH, _FIRST_SIZE = 350, 100
_OTHERS = {"sd": "Standard deviation", "control": "Control rate", "control_median": "Control median"}


class DesignEditor(Card):
    def __init__(self, session: Session, turn: Callable[[Any], Any]) -> None:
        super().__init__()
        self._session, self.design = session, TrialDesign(question="")
        self.question = Choice("The effect's question", {}, turn)
        titles = {key: sentence(one.title) for key, one in SCALES.items()}
        self.scale = Choice(
            "What its values are", titles, lambda key: self._save(designs.on_scale(self.design, key))
        )
        sides = {"higher": "Higher values", "lower": "Lower values"}
        self.better = Choice("Which values are better", sides, partial(self.change, "better"))
        for choice in (self.scale, self.better):
            choice.setPlaceholderText("Choose…")
        self.sources = {
            name: Choice(f"{title}: source", {}, partial(self.change, name))
            for name, title in _OTHERS.items()
        }
        rows: dict[str, tuple[str, type[NumberField], str]] = {
            "sd": (_OTHERS["sd"], NumberField, "Between patients"),
            "control": (_OTHERS["control"], ChanceField, "Such as 30%"),
            "control_median": (_OTHERS["control_median"], NumberField, "Empty: size by events"),
            "accrual": ("Accrual", NumberField, "In the median's unit"),
            "follow_up": ("Further follow-up", NumberField, "In the median's unit"),
            "better_than": ("Value to beat", NumberField, ""),
            "alpha": ("One-sided alpha", ChanceField, ""),
            "allocation": ("Treated per control", NumberField, ""),
            "size": ("Size", NumberField, "The least for the target"),
            "target": ("Target assurance", ChanceField, ""),
        }
        self.fields = {
            name: make(title, partial(self.change, name), hint) for name, (title, make, hint) in rows.items()
        }
        self.fields["better_than"].setToolTip(
            "For non-inferiority, the worst value that is still acceptable."
        )
        self._rows: dict[str, QWidget] = {
            name: boxed(column(self.sources[name], field, spacing=4)) if name in _OTHERS else field
            for name, field in self.fields.items()
        }
        self._form = form(
            ("Effect", self.question),
            ("Its values are", self.scale),
            ("Better for patients", self.better),
            *((rows[name][0], part) for name, part in self._rows.items()),
        )
        self.remove = button("Remove this design", self._remove, "link")
        advice = Label("A two-arm trial. Once changed, it is saved with the study and reported.", "small")
        self.column.addWidget(scrolling(column(self._form, advice, row(self.remove, STRETCH), STRETCH)))
        self.setFixedWidth(_WIDTH)

    def draw(self, question: Question) -> None:
        study = self._session.study
        design = designs.design_for(study, question)
        self.remove.setEnabled(saved := study.current(design) is not None)
        self.design = design = design if saved else design.but(size=_FIRST_SIZE)
        self.scale.show_value(design.scale)
        self.better.show_value(design.better)
        others = {one.id: one.name for one in designs.usable(study) if one.id != question.id}
        for name, source in self.sources.items():
            source.offer({None: "A known value"} | others)
            source.show_value(value if isinstance(value := getattr(design, name), str) else None)
            self.fields[name].setVisible(not isinstance(value, str))
        events = designs.in_events(design)
        hidden = designs.OF_OUTCOMES - set(designs.own_fields(design)) | (
            {"accrual", "follow_up"} if events else set()
        )
        for name, field in self.fields.items():
            field.show_value(None if isinstance(value := getattr(design, name), str) else value, question.id)
            self._form.setRowVisible(self._rows[name], name not in hidden)
        null = SCALES[design.scale].null if design.scale in SCALES else None
        self.fields["better_than"].edit.setPlaceholderText(f"{exact_number(null or 0)} (no effect)")
        label: Any = self._form.labelForField(self.fields["size"])
        label.setText("Events" if events else "Patients on control")
        self.fields["size"].edit.setAccessibleName(label.text())

    def change(self, name: str, value: Any) -> None:
        if name == "size" and (value or 0) % 1:
            raise InputError("Give a whole number.")
        usual = TrialDesign.model_fields[name].default
        self._save(self.design.but(**{name: usual if value is None else value}))

    def _save(self, design: TrialDesign) -> None:
        self._session.apply(designs.save_design(self._session.study, design))

    def _remove(self) -> None:
        self._session.apply(designs.remove_design(self._session.study, self.design))
