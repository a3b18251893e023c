"""Chips painted into bins."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from elicitor_gui.errors import InputError
from elicitor_gui.plots.answers.distributions import DensityFigure
from elicitor_gui.plots.scale import Scale, Spacing
from elicitor_gui.stats.elicitation.roulette import MAX_BINS
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.values import value_title, whole_of
from elicitor_gui.translation import tr, tr_plural
from elicitor_gui.ui.elicit.panels.inputs import EntryField, prompt_label, titled
from elicitor_gui.ui.elicit.panels.panel import Desk, Panel
from elicitor_gui.ui.elicit.panels.scales import curves
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, button, column, keep_room, row, tick_box
from elicitor_gui.ui.widgets.chip_grid import ChipGrid


class RoulettePanel(Panel[Roulette]):
    """Bins can be added at any time, but laid out afresh only while empty: chips never change meaning."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.prompt = prompt_label()
        self.figure, self.grid = DensityFigure(aligned=True), ChipGrid(tr("Chips in each bin"))
        self.grid.moved.connect(lambda chips: desk.preview(self.response.but(chips=chips)))
        self.grid.released.connect(lambda chips: desk.commit(self.response.but(chips=chips)))
        names = tr("Lowest value"), tr("Highest value"), tr("Number of bins")
        self.low, self.high = (EntryField(lambda _: self._lay_out()) for _ in range(2))
        self._ends = names[:2]
        self.bins, self._bins = EntryField(lambda _: self._lay_out()), Entry.count("bins", names[2], "")
        self.log = tick_box(tr("Log scale"), lambda _: self._change_spacing())
        self.spacing = boxed(row(titled(names[2], self.bins), self.log))
        self._layout = boxed(row(*map(titled, names, (self.low, self.high)), self.spacing))
        self.lower_bin = button(tr("Add a lower bin"), lambda: self._extend(upwards=False), "link")
        self.higher_bin = button(tr("Add a higher bin"), lambda: self._extend(upwards=True), "link")
        self.finer = button(tr("Start again with finer bins"), self._refine, "link")
        self.clear = button(tr("Clear the chips"), self._clear, "link")
        self.taller = keep_room(button(tr("More rows"), self.zoom, "link"))
        self._title = Label(role="small", wrap=False)
        self._title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._title.setMinimumWidth(1)
        middle = self.clear, self.finer, self.taller
        self._tools = boxed(row(self.lower_bin, STRETCH, *middle, STRETCH, self.higher_bin, spacing=0))
        # However long the prompt, it takes its room from the curve and not from the chips.
        above = boxed(column(self.prompt, (self.figure, 1), spacing=2))
        above.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        above.setMinimumHeight(90)
        self.setLayout(column((above, 3), (self.grid, 5), self._title, self._tools, self._layout, spacing=2))

    def draw(self) -> None:
        asked, response = self.asked, self.response
        edges, total = response.edges, sum(response.chips)
        spacing: Spacing = "log" if response.log_bins else "linear"
        scale = Scale(edges[0], edges[-1], spacing) if edges else Scale()
        scale = replace(scale, whole=whole_of(asked.question))
        self.grid.draw(scale.position(edges).tolist(), self._labels(scale), response.chips, asked.steady)
        self.figure.draw(curves(asked, scale if edges else None))
        if asked.dragging:
            return
        self._title.setText(value_title(asked.question) if edges else "")
        self.prompt.setText(self._ask(bool(edges), total))
        ends = (response.bins[0][0], response.bins[-1][1]) if edges else (None, None)
        for field, name, value in zip((self.low, self.high), self._ends, ends, strict=True):
            field.ask(Entry.value("", name, "", asked.question), asked.question)
            field.show_value(value, asked.slot)
        set_up = response.set_up(asked.question)
        self.bins.ask(self._bins, asked.question)
        self.bins.show_value(len(response.chips) or set_up.bins, asked.slot)
        self.log.setChecked(response.log_bins)
        named = (set_up.bins_from, set_up.bins_to) != (None, None)
        own = not (named and edges and edges == response.blank(asked.question).edges)
        keep_room(self._layout, own).setVisible(own and not total)
        self.taller.setVisible(self.grid.is_full)
        for tool in (self.clear, self.finer):
            tool.setEnabled(total > 0)
        room = 0 < len(response.chips) < MAX_BINS
        self.lower_bin.setEnabled(room and ends[0] != asked.question.lower)
        self.higher_bin.setEnabled(room and ends[1] != asked.question.upper)
        self.setFocusProxy(self.grid if edges else self.low)

    def _labels(self, scale: Scale) -> list[str]:
        return [scale.label(edge) for edge in self.response.edges]

    def _ask(self, laid_out: bool, total: int) -> str:
        if not laid_out:
            return tr("Below, type a range that is wide enough to hold every value that you find plausible.")
        if not total:
            prompt = self.response.entries(self.asked.question)[0].prompt
            return " ".join([prompt, tr("Click or drag across the bins, or use the arrow keys.")])
        return " ".join(
            [
                chip_worth(total),
                tr("Click a top chip to take it away. A bin with no chips is one that you rule out."),
            ]
        )

    def _lay_out(self) -> None:
        low, high, bins = self.low.value(), self.high.value(), self.bins.value()
        if low is None or high is None:
            if self.low.edit.hasFocus():
                self.high.setFocus()
        elif not any(self.response.chips):
            count = int(self.response.set_up(self.asked.question).bins if bins is None else bins)
            self.desk.commit(self.response.laid_out(low, high, count, self.log.isChecked()))
            for field in (self.low, self.high, self.bins):
                field.complain("")

    def _change_spacing(self) -> None:
        try:
            self._lay_out()
        except InputError as error:
            self.low.complain(str(error))

    def _extend(self, upwards: bool) -> None:
        self.desk.commit(self.response.widened(self.asked.question, upwards))

    def _refine(self) -> None:
        response = self.response
        low, *_, high = response.given_values()
        used = sum(low <= start and end <= high for start, end in response.bins)
        bins = min(max(response.set_up(self.asked.question).bins, 2 * used), MAX_BINS)
        self.desk.commit(response.laid_out(low, high, bins, response.log_bins))

    def _clear(self) -> None:
        self.desk.commit(self.response.but(chips=(0,) * len(self.response.chips)))


def chip_worth(total: int) -> str:
    return tr_plural(
        "{count} chip, so it stands for a chance of 1 in {count}.",
        "{count} chips, so each stands for a chance of 1 in {count}.",
        total,
    )
