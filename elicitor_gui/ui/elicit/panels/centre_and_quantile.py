"""A best estimate, and the chance of being below a second value. When two curves fit, both are shown."""

from functools import partial
from typing import Any

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.beta_priors import quantile_level_range
from elicitor_gui.stats.families import Beta, between
from elicitor_gui.study.methods.centre_and_quantile import CentreAndQuantile
from elicitor_gui.ui.elicit.panels.form import CHANCES, Band
from elicitor_gui.ui.elicit.panels.inputs import ShareField
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.elicit.panels.proportion import ESTIMATE_QUESTIONS, ProportionPanel
from elicitor_gui.ui.widgets.basics import STRETCH, button, column, row


class CentreAndQuantilePanel(ProportionPanel[CentreAndQuantile]):
    kind = CentreAndQuantile
    order = "centre", "value", "probability"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        centre = self.field("centre", "Your estimate", ShareField)
        self._second = self.field("value", "A second value", ShareField)
        self.chance, asking = self.slider("probability", "Chance of being below it")
        self.choices = {
            choice: button(f"{choice.capitalize()} curve", partial(self.give, "choice", choice), "large")
            for choice in ("wider", "narrower")
        }
        for choice in self.choices.values():
            choice.setCheckable(True)
        fields = row(centre, self._second, STRETCH, *self.choices.values())
        self.setLayout(column(self.prompt, (self.figure, 1), self.values, fields, asking, spacing=2))

    def changed(self, part: str, value: Any) -> CentreAndQuantile:
        """A choice between two curves holds only for the numbers that it was made with."""
        response = super().changed(part, value)
        return response if part == "choice" or response == self.response else response.but(choice=None)

    def draw_picture(self) -> None:
        response, solutions = self.response, self._solutions()
        # The facilitator's value would anchor the estimate, so it waits for it.
        value = None if self._is_set() and response.centre is None else response.value
        scale = self.share_scale([response.centre, value])
        if self._is_set():
            self.mark(self.values, scale, ["centre"], above=[(value, percent(value, 4))] if value else [])
        else:
            self.mark(self.values, scale, ["centre", "value"])
        self.mark(self.chance, None if value is None else CHANCES, ["probability"], self._allowed())
        pair = (
            dict(zip(self.choices, solutions[:: len(solutions) - 1], strict=True))
            if len(solutions) > 1
            else {}
        )
        whole = self.asked.question.upper or 1
        others = {
            self.choices[choice].text(): between(beta, 0, whole)
            for choice, beta in pair.items()
            if choice != response.choice
        }
        self.draw_curve(scale, [] if value is None else [(0, value, f"Below {percent(value, 4)}")], others)
        for choice, chooser in self.choices.items():
            chooser.setVisible(bool(pair))
            chooser.setChecked(choice == response.choice)
        self.retitle(
            "probability", "Chance below a value" if value is None else f"Chance below {percent(value, 4)}"
        )
        self._second.setVisible(not self._is_set())

    def ask(self, part: str) -> str:
        if part == "centre":
            return ESTIMATE_QUESTIONS[self.response.centre_is]
        if part == "value":
            return "Now pick a second value, well above or below that, which the truth is unlikely to pass."
        return (
            f"What is the chance that the truth is below {percent(self.value('value'), 4)}? "
            "Click the blue part of the lower line, or type it."
        )

    def conclude(self) -> str:
        if self.asked.prior is None and len(self._solutions()) > 1:
            return "Two curves fit what you have said. Choose the one that is nearer your belief."
        return super().conclude()

    def _is_set(self) -> bool:
        """Whether the second value is the facilitator's."""
        return self.response.value is not None and self.response.value == self.asked.question.set_up.threshold

    def _solutions(self) -> list[Beta]:
        try:
            return self.response.solutions()
        except Refusal:
            return []

    def _allowed(self) -> Band | None:
        centre, value = self.response.centre, self.response.value
        try:
            return (
                None
                if centre is None or value is None
                else quantile_level_range(centre, value, self.response.centre_is)
            )
        except Refusal:
            return None
