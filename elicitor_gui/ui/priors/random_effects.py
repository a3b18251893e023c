"""Whether a one-way random effects model has a posterior."""

from contextlib import suppress
from functools import partial
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.observations import typed_numbers
from elicitor_gui.phrasing import exact_number, rounded_number
from elicitor_gui.plots.priors.defaults import RatioFigure
from elicitor_gui.stats.defaults.random_effects import USUAL_POWERS, RandomEffects
from elicitor_gui.study.records.analysis import GroupedData
from elicitor_gui.ui.priors.page import options_card
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import Card, EmptyState, Label, OrEmpty, button, column, form, row
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import NumberField, TextField
from elicitor_gui.ui.widgets.table import TableWidget

_EXAMPLE = ((5.1, 4.8, 5.6), (6.9, 7.4), (3.9, 4.4, 4.1, 4.7))
_MODEL = (
    "Each value is an overall mean, plus its group's effect, plus an error. The mean has a flat prior. The "
    "variance between groups has the prior v^(−a−1), and the variance within them v^(−b−1)."
)
_GIBBS = (
    " A Gibbs sampler would run on this without complaint, since every conditional distribution is proper. "
    "Its output would mean nothing."
)


class RandomEffectsPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.groups = TextField(
            "Groups", lambda text: self._change(groups=_parsed(text)), "One group on each line", 8
        )
        self.usual = Choice("Prior between groups", USUAL_POWERS, self._choose)
        self.usual.setPlaceholderText("Another power")
        self.powers = {name: NumberField(name, partial(self._type, name)) for name in "ab"}
        self.verdict, self.figure = Label(role="prompt"), RatioFigure()
        self.stack = OrEmpty(EmptyState(), self.figure)
        self.table = TableWidget("Conditions for a posterior", ("Condition", "Needs", "Here"), 3, fitted=True)
        self.table.widen(0, 100)
        self.table.widen(2, 100)
        self.example_button = button("Use made-up data", lambda: self._change(groups=_EXAMPLE))
        options = options_card(
            Label("One-way random effects", "heading"),
            Label(_MODEL, "small"),
            self.groups,
            self.example_button,
            form(("Between", self.usual), *self.powers.items()),
        )
        self.setLayout(row((column(Card(self.verdict, (self.stack, 1), self.table)), 1), options))

    def refresh(self) -> None:
        given = self._given()
        text = "\n".join(" ".join(map(exact_number, group)) for group in given.groups)
        with suppress(InputError):
            text = self.groups.text() if _parsed(self.groups.text()) == given.groups else text
        self.groups.show_text(text, given.groups)
        self.usual.show_value(given.a)
        for name, field in self.powers.items():
            field.show_value(getattr(given, name))
        self.example_button.setVisible(not given.groups)
        self.verdict.say("")
        self.table.hide()
        try:
            model = RandomEffects.of(given.groups, given.a, given.b)
        except InputError as error:
            self.stack.say(
                "Does the posterior exist?",
                str(error) if given.groups else "Type or paste the values, one group on each line.",
            )
        else:
            self._show(model)

    def _show(self, model: RandomEffects) -> None:
        conditions = model.conditions()
        self.table.show_rows([(one.name, one.rule, "holds" if one.holds else "FAILS") for one in conditions])
        self.table.show()
        try:
            posterior = model.variance_ratio()
        except InputError as error:
            self.stack.say(
                "There is no posterior to draw", f"{error}{_GIBBS * model.conditionals_are_proper()}"
            )
            return
        low, median, high = map(rounded_number, posterior.ppf([0.025, 0.5, 0.975]).tolist())
        self.verdict.say(
            f"The posterior is proper. The variance ratio has median {median} (95%: {low} to {high})."
        )
        self.figure.draw(posterior)
        self.stack.show_content()

    def _given(self) -> GroupedData:
        return self.session.study.get(GroupedData) or GroupedData()

    def _choose(self, a: float) -> None:
        self._change(a=a)

    def _type(self, name: str, value: float | None) -> None:
        if value is None:
            raise InputError("Give a number.")
        self._change(**{name: value})

    def _change(self, **fields: Any) -> None:
        self.session.apply(
            self.session.study.edit("Change the random effects check", [self._given().but(**fields)])
        )


def _parsed(text: str) -> tuple[tuple[float, ...], ...]:
    return tuple(group for line in text.splitlines() if (group := typed_numbers(line)))
