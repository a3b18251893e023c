"""The most likely proportion, then the chance of a range around it."""

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.beta_priors import fox_interval
from elicitor_gui.study.methods.fox import Fox
from elicitor_gui.ui.elicit.panels.form import CHANCES, Band
from elicitor_gui.ui.elicit.panels.inputs import ShareField
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.elicit.panels.proportion import ESTIMATE_QUESTIONS, ProportionPanel
from elicitor_gui.ui.widgets.basics import STRETCH, column, row


class FoxPanel(ProportionPanel[Fox]):
    kind = Fox
    order = "mode", "probability"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        mode = self.field("mode", "Most likely value", ShareField)
        self.chance, asking = self.slider("probability", "Chance of the range")
        fields = row(mode, STRETCH)
        self.setLayout(column(self.prompt, (self.figure, 1), self.values, fields, asking, spacing=2))

    def draw_picture(self) -> None:
        ends = self._interval()
        scale = self.share_scale([self.response.mode])
        self.mark(self.values, scale, ["mode"], above=[(end, percent(end, 4)) for end in ends or ()])
        self.mark(self.chance, ends and CHANCES, ["probability"], ends and (ends[1] - ends[0], 1))
        self.draw_curve(scale, [(*ends, "The range")] if ends else [])

    def ask(self, part: str) -> str:
        if part == "mode":
            return ESTIMATE_QUESTIONS["mode"]
        if (ends := self._interval()) is None:
            return "Move the most likely value: it must be above 0% and below 100%, with room for a range."
        return (
            f"What is the chance that the truth is between {percent(ends[0], 4)} and {percent(ends[1], 4)}? "
            "Click the blue part of the lower line, or type it."
        )

    def _interval(self) -> Band | None:
        try:
            return None if self.response.mode is None else fox_interval(self.response.mode, self.response.k)
        except Refusal:
            return None
