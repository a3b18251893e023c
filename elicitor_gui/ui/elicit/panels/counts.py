"""The panels for quantiles, chips and chances, as they differ for a count."""

from functools import partial

from elicitor_gui.plots.scale import Scale
from elicitor_gui.study.methods.count_chips import run_of
from elicitor_gui.study.methods.entries import next_entry
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.panels.inputs import EntryField, titled
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.elicit.panels.quantiles import QuantilePanel
from elicitor_gui.ui.elicit.panels.ranges import RangesPanel
from elicitor_gui.ui.elicit.panels.roulette import RoulettePanel, chip_worth
from elicitor_gui.ui.widgets.basics import Label


class CountQuantilePanel(QuantilePanel):
    """Markers may tie. Where all lie on a limit, the chance of that limit is asked beside the prompt."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.markers.may_tie = True
        self.on_limits = {
            name: EntryField(partial(self._give, name), tr("Type here")) for name in ("on_lower", "on_upper")
        }
        self._titles = {name: Label(role="small", wrap=False) for name in self.on_limits}
        self._boxes = {name: titled(self._titles[name], field) for name, field in self.on_limits.items()}
        for box in self._boxes.values():
            self.top.addWidget(box)

    def draw(self) -> None:
        super().draw()
        if self.asked.dragging:
            return
        asked, response = self.asked, self.response
        entries = response.entries(asked.question)
        shown = {one.field: one for one in entries if one.only_if and one.applies(response)}
        for name, field in self.on_limits.items():
            self._boxes[name].setVisible(name in shown)
            if name in shown:
                self._titles[name].setText(shown[name].label)
                field.ask(shown[name], asked.question)
                field.show_value(response.value_of(name), asked.slot)
        if (wanted := next_entry(entries, response)) and wanted.field in shown:
            self.setFocusProxy(self.on_limits[wanted.field])
            self.prompt.setText(
                tr("Your numbers all lie on a limit. How likely is exactly that count? Type it on the right.")
            )

    def _typed(self, index: int, value: float | None) -> None:
        entered = self.fields[index].edit.hasFocus()
        super()._typed(index, value)
        if entered and self.focusProxy() in self.on_limits.values():
            self.setFocus()

    def _give(self, name: str, chance: float | None) -> None:
        self.desk.commit(self.response.but(**{name: chance}))


class CountChipsPanel(RoulettePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.spacing.hide()

    def draw(self) -> None:
        super().draw()
        self.finer.setVisible(any(low < high for low, high in self.response.bins))

    def _labels(self, scale: Scale) -> list[str]:
        return [run_of(*ends) for ends in self.response.bins]

    def _ask(self, laid_out: bool, total: int) -> str:
        """A family that fits gives some chance to the counts with no chips, so they are not ruled out."""
        if not total:
            return super()._ask(laid_out, total)
        return " ".join([chip_worth(total), tr("Click a top chip to take it away.")])


class CountChancesPanel(RangesPanel):
    def _end_names(self) -> tuple[str, str]:
        return tr("At least"), tr("At most")

    def conclude(self) -> str:
        if self.statement is None:
            return tr(
                "Add the counts to ask about, at the bottom: at least so many, at most so many, or both."
            )
        return super().conclude()
