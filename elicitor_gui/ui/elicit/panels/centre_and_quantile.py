"""A best estimate, and the chance of being below a second value. When two curves fit, both are shown."""

from collections.abc import Mapping
from functools import partial

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Beta, between
from elicitor_gui.study.methods.centre_and_quantile import CentreAndQuantile
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.panels.general import GeneralPanel
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.widgets.basics import button


class CentreAndQuantilePanel(GeneralPanel[CentreAndQuantile]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        names = {"wider": tr("Wider curve"), "narrower": tr("Narrower curve")}
        self.choices = {
            choice: button(name, partial(self._choose, choice), "large") for choice, name in names.items()
        }
        for chooser in self.choices.values():
            chooser.setCheckable(True)
            self.extras.addWidget(chooser)
        self._pair: dict[str, Beta] = {}

    def other_curves(self) -> Mapping[str, Distribution]:
        whole = self.asked.question.upper or 1
        return {
            self.choices[choice].text(): between(beta, 0, whole)
            for choice, beta in self._pair.items()
            if choice != self.response.choice
        }

    def draw_picture(self) -> None:
        try:
            solutions = self.response.solutions(self.asked.question)
        except Refusal:
            solutions = []
        self._pair = {"wider": solutions[0], "narrower": solutions[-1]} if len(solutions) > 1 else {}
        super().draw_picture()
        for choice, chooser in self.choices.items():
            chooser.setVisible(bool(self._pair))
            chooser.setChecked(choice == self.response.choice)

    def conclude(self) -> str:
        if self.asked.prior is None and self._pair:
            return tr("Two curves fit what you have said. Choose the one that is nearer your belief.")
        return super().conclude()

    def _choose(self, choice: str) -> None:
        self.desk.commit(self.response.but(choice=choice))
