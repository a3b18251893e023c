"""Lowest, highest, best guess, and how sure."""

from elicitor_gui.phrasing import percent
from elicitor_gui.plots.spans import SpanFigure
from elicitor_gui.study.methods.four_point import FourPoint
from elicitor_gui.ui.elicit.panels.form import CHANCES, FormPanel, invitation
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.widgets.basics import column, row

_QUESTIONS = {
    "lowest": "Realistically, what is the lowest that it could be? Think of all that might make it low.",
    "highest": "Realistically, what is the highest that it could be? Think of all that might make it high.",
    "best": "What is your best guess? The truth should be as likely to be above it as below.",
}


class FourPointPanel(FormPanel[FourPoint]):
    kind = FourPoint
    order = "lowest", "highest", "best", "confidence"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.figure, self.values = SpanFigure(), self.line("Scale of values")
        fields = row(
            self.field("lowest", "Lowest"), self.field("best", "Best guess"), self.field("highest", "Highest")
        )
        self.chance, self._sure = self.slider("confidence", "How sure of that range")
        self.setLayout(column(self.prompt, (self.figure, 1), self.values, fields, self._sure, spacing=2))

    def draw_picture(self) -> None:
        response, parts = self.response, ("lowest", "best", "highest")
        scale = self.value_scale(self.values.scale, map(self.value, parts))
        self.mark(self.values, scale, parts)
        self.mark(self.chance, CHANCES, ["confidence"])
        self._sure.setVisible(not response.fixed)
        self.figure.draw(self.curves(scale))
        caption = "Your range" if response.confidence is None else f"{percent(response.confidence)} sure"
        ends = response.lowest, response.highest
        self.figure.pick_out([] if ends[0] is None or ends[1] is None else [(ends[0], ends[1], caption)])

    def ask(self, part: str) -> str:
        if self.response.fixed and part in ("lowest", "highest"):
            return (
                f"Think of a range that you are {percent(self.value('confidence'))} sure holds the truth. "
                f"{invitation(self.values)} its {part} value."
            )
        if part in _QUESTIONS:
            return f"{_QUESTIONS[part]} {invitation(self.values)} it."
        low, high = (self.asked.question.stated(self.value(end)) for end in ("lowest", "highest"))
        return (
            f"How sure are you that the truth is between {low} and {high}? Click the lower line, or type it."
        )
