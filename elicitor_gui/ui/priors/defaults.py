"""A model's default priors, on any of its scales."""

from elicitor_gui.plots.priors.defaults import DefaultsFigure, FlatnessFigure
from elicitor_gui.stats.defaults.curves import curves
from elicitor_gui.stats.models import MODELS, Model
from elicitor_gui.stats.models.named import distinct_defaults
from elicitor_gui.stats.updating.sample import Sample
from elicitor_gui.study.priors.adopting import adopt_default
from elicitor_gui.study.priors.observing import models_for, observations
from elicitor_gui.ui.priors.page import Adopter, ChosenRow, options_card
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import Card, Label, column, form, row
from elicitor_gui.ui.widgets.choices import Choice

_MODELS = {name: model for name, model in MODELS.items() if model.scales}


class DefaultsPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._question = ""
        self.model = Choice(
            "Model", {name: model.title for name, model in _MODELS.items()}, lambda _: self._list()
        )
        self.scale = Choice("Scale", {}, lambda _: self._draw())
        self.about, self.lesson = Label(role="muted"), Label(role="small")
        self.priors, self.flatness = DefaultsFigure(), FlatnessFigure()
        self.table = ChosenRow(
            "Default priors", ("Rule", "Density ∝", "Distribution", "Propriety"), self._draw, 4
        )
        for at, width in ((0, 190), (1, 200), (3, 90)):
            self.table.widen(at, width)
        self.adopter = Adopter(
            session, lambda study, question: adopt_default(study, question, self.model.value(), self._rule())
        )
        left = Card(Label("The priors", "heading"), (self.priors, 1))
        right = Card(Label("Flat on which scale?", "heading"), (self.flatness, 1))
        advice = Label(
            "The first row is the usual choice. An improper prior has infinite mass, so its height is "
            "arbitrary, and some data give it no posterior. Only Stan, PyMC and NumPyro can express one.",
            "small",
        )
        options = options_card(
            form(("Model", self.model), ("Scale", self.scale)),
            self.about,
            self.lesson,
            advice,
            foot=[self.adopter],
        )
        self.setLayout(row((column((row((left, 1), (right, 1)), 1), Card(self.table)), 1), options))

    def refresh(self) -> None:
        question = self.session.question
        if question is not None and question.id != self._question and models_for(question):
            self._question = question.id
            if (name := observations(self.session.study, question).model) in _MODELS:
                self.model.show_value(name)
        self._list()

    def _model(self) -> Model:
        return _MODELS[self.model.value()]

    def _rule(self) -> str:
        return list(self._rows.values())[self.table.chosen].rule

    def _list(self) -> None:
        model = self._model()
        self._rows = distinct_defaults(Sample(model=model.name))
        self.scale.offer({scale: scale.label for scale in model.scales})
        if self.scale.value() is None:
            self.scale.show_value(model.scales[0])
        self.about.setText(f"The formulas are in {model.symbol}, {model.about}.")
        self.table.show_choices(
            [
                (
                    name,
                    one.formula,
                    one.prior.describe() if one.proper else "none",
                    "proper" if one.proper else "improper",
                )
                for name, one in self._rows.items()
            ]
        )
        self._draw()

    def _draw(self) -> None:
        scale = self.scale.value()
        drawn = curves(self._model(), scale)
        self.priors.draw(
            drawn, scale.label, {one.rule: name for name, one in self._rows.items()}, self._rule()
        )
        self.flatness.draw(drawn, scale.label)
        dots = " The dots are Jeffreys' rule applied afresh on this scale: they stay on the same prior."
        self.lesson.setText(
            "Change the scale. Only the prior that is flat on that scale looks flat, so “flat” is a choice."
            + dots * (drawn.rederived is not None)
        )
        self.adopter.offer(gives=self._model().gives)
