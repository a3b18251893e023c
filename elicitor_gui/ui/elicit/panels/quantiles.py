"""Plausible limits first, then a marker for each level, from the middle outwards."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout

from elicitor_gui.errors import InputError
from elicitor_gui.plots.scale import Scale
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.methods.entries import Entry, in_rising_order, next_entry
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.values import typed_value
from elicitor_gui.translation import tr, translatable
from elicitor_gui.ui.elicit.panels.curves import AnswerCurves
from elicitor_gui.ui.elicit.panels.inputs import EntryField, mark_caption, prompt_label
from elicitor_gui.ui.elicit.panels.panel import Desk, Panel
from elicitor_gui.ui.elicit.panels.value_line import ValueLine
from elicitor_gui.ui.widgets.basics import Label, column, empty, row
from elicitor_gui.ui.widgets.fields import NumberField
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale

Stated = Sequence[float | None]
"""The lowest plausible value, the value at each level, and the highest plausible value."""

_FIELDS_IN_A_ROW = 7
_OUT_OF_ORDER = {
    (True, True): translatable("Must not be above {value} (“{label}”)."),
    (True, False): translatable("Must not be below {value} (“{label}”)."),
    (False, True): translatable("Must be below {value} (“{label}”)."),
    (False, False): translatable("Must be above {value} (“{label}”)."),
}
"""By whether values may tie, and whether the other is the later one."""


class QuantilePanel(Panel[Quantiles]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.prompt, self.step = prompt_label(), Label(role="muted", wrap=False)
        self.step.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.markers, picture = self._picture()
        self.markers.moved.connect(lambda index, value: desk.preview(self._moved(index, value)))
        self.markers.released.connect(lambda index, value: desk.commit(self._moved(index, value)))
        self.fields: list[EntryField] = []
        self._entries: list[Entry] = []
        self._rising: list[Entry] = []
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(8)
        self.top = row((self.prompt, 1), self.step)
        self.setLayout(column(self.top, (picture, 1), self._grid, spacing=2))

    def _picture(self) -> tuple[MarkerScale, QLayout]:
        """The markers, and all that lies between the prompt and the fields."""
        self.curves, self._line = AnswerCurves(), ValueLine(tr("Scale of values"), self.zoom)
        return self._line, column((self.curves, 1), self._line, spacing=2)

    def _draw_picture(self, scale: Scale | None) -> None:
        self._line.label(self.asked)
        pairs = zip(self.response.values, self.response.probabilities, strict=True)
        self.curves.draw(self.asked, scale, [(x, p) for x, p in pairs if x is not None])

    def draw(self) -> None:
        asked, response, stated = self.asked, self.response, self._stated()
        if not asked.dragging:
            self._take_entries()
        scale = self.markers.scale if asked.steady and self.markers.scale else self._scale(stated)
        wanted = self._wanted(response) if None in stated else None
        drawn = enumerate(self.markers.markers if asked.dragging else ())
        unmoved = {at: marker for at, marker in drawn if marker.value == stated[at]}
        markers = [
            unmoved.get(at)
            or Marker(entry.label, value, mark_caption(asked.question, scale, value, entry), entry.optional)
            for at, (entry, value) in enumerate(zip(self._rising, stated, strict=True))
        ]
        self.markers.draw(scale, markers, wanted)
        self._draw_picture(scale)
        for at, (field, value) in enumerate(zip(self.fields, stated, strict=True)):
            if at not in unmoved:
                field.show_value(value, asked.slot)
        if not asked.dragging:
            self.setFocusProxy(self.fields[wanted or 0])
            for at, field in enumerate(self.fields):
                field.edit.setPlaceholderText(tr("Type here") if at == wanted else "")
            if wanted is None:
                self.step.clear()
                self.prompt.setText(
                    tr("If what this implies feels wrong, drag a marker or type a new value.")
                )
            else:
                number = len(stated) - stated.count(None) + 1
                self.step.setText(tr("Step {number} of {total}", number=number, total=len(stated)))
                how = tr("Type it below.") if scale is None else tr("Click the line, or type it.")
                self.prompt.setText(f"{self._rising[wanted].prompt} {how}")

    def _wanted(self, response: Quantiles) -> int | None:
        entry = next_entry(self._entries, response)
        return None if entry is None else self._rising.index(entry)

    def _stated(self) -> list[float | None]:
        response = self.response
        return [response.plausible_lower, *response.values, response.plausible_upper]

    def _with(self, stated: Stated) -> Quantiles:
        return self.response.but(
            plausible_lower=stated[0], values=tuple(stated[1:-1]), plausible_upper=stated[-1]
        )

    def _moved(self, index: int, value: float) -> Quantiles:
        stated = self._stated()
        stated[index] = value
        return self._with(stated)

    def _typed(self, index: int, value: float | None) -> None:
        """Take this value with any others still waiting, so that all can be retyped in any order."""
        question, alone = self.asked.question, self._stated()
        alone[index] = value
        together = list(alone)
        for at, field in enumerate(self.fields):
            if field.problem and (waiting := self._usable(field)) is not None:
                together[at] = waiting
        for stated in (together, alone):
            if _in_order(stated):
                wanted = self._wanted(response := self._with(stated))
                self.desk.commit(response)
                if wanted is not None and self.fields[index].edit.hasFocus():
                    self.fields[wanted].setFocus()
                return
        assert value is not None
        for at in sorted(range(len(alone)), key=lambda at: abs(at - index)):
            other = alone[at]
            if other is not None and (other - value) * (at - index) < 0:
                gaps = {"value": typed_value(question, other), "label": self._rising[at].label}
                raise InputError(tr(_OUT_OF_ORDER[self.markers.may_tie, at > index], **gaps))
        # Only an answer imported out of order gets here, and this value is a step towards mending it.
        self.desk.commit(self._with(alone))

    def _usable(self, field: NumberField) -> float | None:
        try:
            return field.value()
        except InputError:
            return None

    def _scale(self, stated: Stated) -> Scale | None:
        question, prior = self.asked.question, self.asked.prior
        log, low, high = question.scale != "linear", stated[0], stated[-1]
        if low is not None and high is not None:
            room = [high / 1e4] if log and low <= 0 else []
            return Scale.of(question, [*stated, *room], margin=0.1)
        if isinstance(prior, Distribution):
            return Scale.showing([prior], question, stated)
        if references := self.asked.curves().values():
            return Scale.showing(references, question, stated)
        if whole := Scale.between_limits(question):
            return whole
        if len(set(stated) - {None}) > 1:
            return Scale.of(question, stated, margin=0.6)
        return None

    def _take_entries(self) -> None:
        before = [entry.label for entry in self._rising]
        self._entries = [one for one in self.response.entries(self.asked.question) if one.measure == "value"]
        self._rising = in_rising_order(self._entries)
        if (names := [entry.label for entry in self._rising]) != before:
            self._build_fields(names)
        for field, entry in zip(self.fields, self._rising, strict=True):
            field.ask(entry, self.asked.question)

    def _build_fields(self, names: list[str]) -> None:
        empty(self._grid)
        self.fields = [EntryField(partial(self._typed, at)) for at in range(len(names))]
        for at, (name, field) in enumerate(zip(names, self.fields, strict=True)):
            line, place = divmod(at, _FIELDS_IN_A_ROW)
            self._grid.addWidget(Label(name, "small"), 2 * line, place)
            self._grid.addWidget(field, 2 * line + 1, place, Qt.AlignmentFlag.AlignTop)
            field.show()  # At once, so that it can take the focus.


def _in_order(stated: Stated) -> bool:
    return all(a <= b for a, b in pairwise(value for value in stated if value is not None))
