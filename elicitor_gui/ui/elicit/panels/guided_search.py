"""Narrowing in on a probability by choosing, again and again, between the event and a wheel."""

from functools import partial

from PySide6.QtWidgets import QWidget

from elicitor_gui.phrasing import percent
from elicitor_gui.stats.elicitation.probability import Choice, next_share
from elicitor_gui.study.methods.probability import EventProbability, View
from elicitor_gui.translation import tr, translatable
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row

# For each view: the question, and the words for each choice.
WORDING: dict[View, tuple[str, dict[Choice, str]]] = {
    "guided_wheel": (
        translatable("Which is likelier: the event, or the pointer landing on the colour?"),
        {
            "event": translatable("The event is likelier"),
            "wheel": translatable("The colour is likelier"),
            "same": translatable("They feel the same"),
        },
    ),
    "lotteries": (
        translatable("You may have one of two tickets for the same large prize. Which would you take?"),
        {
            "event": translatable("I win if the event happens"),
            "wheel": translatable("I win if it lands on the colour"),
            "same": translatable("I do not mind which"),
        },
    ),
}


class GuidedSearch(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._view: View = "guided_wheel"
        self._choices: tuple[tuple[float, Choice], ...] = ()
        self.offered: float | None = None
        self.question = Label(role="prompt")
        self.buttons = {
            choice: button("", partial(self._choose, choice), "large") for choice in WORDING[self._view][1]
        }
        self.back = button(tr("Back"), lambda: self._commit(self._choices[:-1]))
        self._step = Label(role="muted", wrap=False)
        footer = row(self.back, STRETCH, self._step)
        self.setLayout(column(self.question, *self.buttons.values(), footer, STRETCH, spacing=6))

    def draw(self, response: EventProbability, view: View) -> None:
        self._view, self._choices = view, response.choices
        self.offered = next_share(response.choices)
        question, words = WORDING[view]
        if self.offered is None and response.probability is not None:
            found = percent(response.probability)
            self.question.setText(tr("Your choices put the chance at about {chance}.", chance=found))
        else:
            self.question.setText(tr(question))
        for choice, text in words.items():
            self.buttons[choice].setText(tr(text))
            self.buttons[choice].setVisible(self.offered is not None)
        self.back.setEnabled(bool(response.choices))
        step = tr("Choice {number} of at most 6", number=len(response.choices) + 1)
        self._step.setText("" if self.offered is None else step)

    def _choose(self, choice: Choice) -> None:
        if self.offered is not None:
            self._commit((*self._choices, (self.offered, choice)))

    def _commit(self, choices: tuple[tuple[float, Choice], ...]) -> None:
        self._desk.commit(EventProbability.from_choices(choices, self._view))
