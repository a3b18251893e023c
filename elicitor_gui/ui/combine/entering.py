"""The dialog in which a prior is typed as a named distribution, with its source."""

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.joint.event_tree import in_brief
from elicitor_gui.study.priors.named import enter_prior, fitted_to, named, named_for, parameters_of, title_of
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, form, keep_room, row
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import NumberField

_MOST_PARAMETERS = 3


class EnteringDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, question: Question) -> None:
        super().__init__(parent)
        self.setWindowTitle("Enter a Distribution")
        self._session, self._question = session, question
        offered = {name: title_of(name) for name in named_for(question)}
        self.family = Choice("Family", offered, lambda _: self._lay_out())
        self.family.show_value(next(iter(offered)))
        self.numbers = [keep_room(NumberField("", lambda _: None)) for _ in range(_MOST_PARAMETERS)]
        self.labels = [keep_room(Label(wrap=False)) for _ in self.numbers]
        self.source = QLineEdit(placeholderText="A paper or an earlier study")
        self.source.setAccessibleName("Source")
        self.meaning = Label(role="muted")
        self.meaning.setMinimumHeight(58)
        self.use = button("Use as the study's prior", self._store, "primary")
        self.use.setDefault(True)
        for edit in (self.source, *(one.edit for one in self.numbers)):
            edit.textChanged.connect(self._preview)
        for one in self.numbers:
            one.setFixedHeight(52)
            one.layout().addStretch()  # type: ignore[union-attr]
            one.edit.returnPressed.connect(self.use.click)
        pairs = (column(*pair, spacing=2) for pair in zip(self.labels, self.numbers, strict=True))
        unit = f" (in {question.shown_unit})" * bool(question.shown_unit)
        self.setLayout(
            column(
                Label(f"{question.name}{unit}", "heading"),
                form(("Family", self.family), ("Source", self.source)),
                row(*((one, 1) for one in pairs)),
                self.meaning,
                STRETCH,
                row(STRETCH, button("Cancel", self.reject), self.use),
                margin=16,
                spacing=10,
            )
        )
        self.setMinimumWidth(540)
        self._lay_out()

    def _lay_out(self) -> None:
        """Numbers that were typed for one family would mean something else in another."""
        names = parameters_of(self.family.value())
        for at, (label, number) in enumerate(zip(self.labels, self.numbers, strict=True)):
            label.setText(name := "".join(names[at : at + 1]))
            number.edit.setAccessibleName(name)
            number.edit.clear()
            number.complain("")
            for part in (label, number):
                part.setVisible(bool(name))
        self._preview()

    def _typed(self) -> Distribution:
        values = (one.value() for one in self.numbers)
        return named(family := self.family.value(), dict(zip(parameters_of(family), values, strict=False)))

    def _preview(self) -> None:
        self.use.setEnabled(False)
        try:
            prior, done = fitted_to(self._question, self._typed())
        except InputError as error:
            self.meaning.say(str(error), "muted" if getattr(error, "code", "") == "unfinished" else "error")
            return
        assert isinstance(prior, Distribution)
        lead = "Chance" if self._question.traits.values.point else "Median and 90% interval"
        sourced = bool(self.source.text().strip())
        self.meaning.say(
            f"{lead}: {in_brief(self._question, prior)}.{done}{' Give its source.' * (not sourced)}", "muted"
        )
        self.use.setEnabled(sourced)

    def _store(self) -> None:
        with self._session.reporting():
            self._session.apply(
                enter_prior(self._session.study, self._question, self._typed(), self.source.text())
            )
        self.accept()
