"""An estimate, and how many cases the knowledge behind it is worth."""

from elicitor_gui.phrasing import percent
from elicitor_gui.plots.scale import WholeScale
from elicitor_gui.study.methods.equivalent_sample import EquivalentSample
from elicitor_gui.ui.elicit.panels.inputs import AmountField, ShareField
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.elicit.panels.proportion import ESTIMATE_QUESTIONS, ProportionPanel
from elicitor_gui.ui.widgets.basics import STRETCH, column, row

_SIZES = WholeScale(1, 10_000, "log")


class EquivalentSamplePanel(ProportionPanel[EquivalentSample]):
    kind = EquivalentSample
    order = "estimate", "size"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        estimate = self.field("estimate", "Your estimate", ShareField)
        self.sizes, asking = self.slider("size", "Number of cases", AmountField)
        fields = row(estimate, STRETCH)
        self.setLayout(column(self.prompt, (self.figure, 1), self.values, fields, asking, spacing=2))

    def draw_picture(self) -> None:
        scale = self.share_scale([self.response.estimate])
        self.mark(self.values, scale, ["estimate"])
        self.mark(self.sizes, _SIZES, ["size"])
        self.draw_curve(scale)

    def ask(self, part: str) -> str:
        if part == "estimate":
            return ESTIMATE_QUESTIONS[self.response.estimate_is]
        return (
            f"Imagine a study that found {percent(self.value('estimate'), 4)}. How many cases would it need "
            "for you to trust it just as much as all that you know now? Click the lower line, or type it."
        )
