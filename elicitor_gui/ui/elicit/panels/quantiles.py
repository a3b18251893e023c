"""Plausible limits first, then a marker for each level, from the middle outwards."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import brief_number, exact_number
from elicitor_gui.plots.scale import Scale
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.methods import method
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.ui.elicit.panels.asking import at_level, level_title, plausible_limit
from elicitor_gui.ui.elicit.panels.curves import AnswerCurves
from elicitor_gui.ui.elicit.panels.panel import Desk, Panel
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, column, empty
from elicitor_gui.ui.widgets.fields import NumberField
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale

Stated = Sequence[float | None]
"""The lowest plausible value, the value at each level, and the highest plausible value."""

_FIELDS_IN_A_ROW = 7


class QuantilePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.prompt = Label(role="asking")
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.step = Label(role="muted")
        self.step.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.curves = AnswerCurves()
        # Until there is a curve, the next question takes its place, close to the scale that answers it.
        self._asking = boxed(column(STRETCH, self.step, self.prompt, STRETCH, margin=30))
        self._advice = Label("If what this implies feels wrong, drag a marker or type a new value.", "muted")
        self.markers = MarkerScale("Scale of values")
        self.markers.moved.connect(lambda index, value: desk.preview(self._moved(index, value)))
        self.markers.released.connect(lambda index, value: desk.commit(self._moved(index, value)))
        self.fields: list[NumberField] = []
        self._names: list[str] = []
        self._levels: tuple[float, ...] = ()
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(8)
        self.setLayout(
            column((self._asking, 1), self._advice, (self.curves, 1), self.markers, self._grid, spacing=2)
        )

    def draw(self) -> None:
        asked, response, stated = self.asked, self._response(), self._stated()
        if response.probabilities != self._levels:
            self._build_fields(response.probabilities)
        scale = self.markers.scale if asked.dragging else self._scale(stated)
        wanted = _next_wanted(stated, response.probabilities)
        markers = [
            Marker(
                name,
                value,
                "" if value is None else brief_number(value),
                index in (0, len(stated) - 1),
            )
            for index, (name, value) in enumerate(zip(self._names, stated, strict=True))
        ]
        self.markers.draw(scale, markers, wanted)
        points = [
            (x, p) for x, p in zip(response.values, response.probabilities, strict=True) if x is not None
        ]
        self.curves.draw(asked, scale, points)
        for field, value in zip(self.fields, stated, strict=True):
            field.unit = asked.question.unit
            field.show_value(value, asked.slot)
        if not asked.dragging:
            self._asking.setVisible(wanted is not None)
            self._advice.setVisible(wanted is None)
            self.setFocusProxy(self.fields[wanted or 0])
            for at, field in enumerate(self.fields):
                field.edit.setPlaceholderText("Type here" if at == wanted else "")
            self.curves.setVisible(wanted is None or bool(asked.overlays))
            if wanted is not None:
                self.step.setText(f"Step {len(stated) - stated.count(None) + 1} of {len(stated)}")
                self.prompt.setText(self._ask(wanted, stated, clickable=scale is not None))

    def _response(self) -> Quantiles:
        return self.asked.held(cast(type[Quantiles], method(self.asked.method)))

    def _stated(self) -> list[float | None]:
        response = self._response()
        return [response.plausible_lower, *response.values, response.plausible_upper]

    def _with(self, stated: Stated) -> Quantiles:
        return self._response().but(
            plausible_lower=stated[0], values=tuple(stated[1:-1]), plausible_upper=stated[-1]
        )

    def _moved(self, index: int, value: float) -> Quantiles:
        stated = self._stated()
        stated[index] = value
        return self._with(stated)

    def _typed(self, index: int, value: float | None) -> None:
        """Take this value with any others still waiting, so that all can be retyped in any order."""
        question, alone = self.asked.question, self._stated()
        if value is not None:
            question.require_within_limits(value)
        alone[index] = value
        together = list(alone)
        for at, field in enumerate(self.fields):
            if field.problem and (waiting := self._usable(field)) is not None:
                together[at] = waiting
        for stated in (together, alone):
            if _in_order(stated):
                wanted = _next_wanted(stated, self._levels)
                self.desk.commit(self._with(stated))
                if wanted is not None and self.fields[index].edit.hasFocus():
                    self.fields[wanted].setFocus()
                return
        assert value is not None
        for at in sorted(range(len(alone)), key=lambda at: abs(at - index)):
            other = alone[at]
            if other is not None and (other - value) * (at - index) < 0:
                side = "below" if at > index else "above"
                raise InputError(f"Must be {side} {exact_number(other)} ({self._names[at].lower()}).")
        # Only an answer imported out of order gets here, and this value is a step towards mending it.
        self.desk.commit(self._with(alone))

    def _usable(self, field: NumberField) -> float | None:
        try:
            if (value := field.value()) is not None:
                self.asked.question.require_within_limits(value)
        except InputError:
            return None
        return value

    def _scale(self, stated: Stated) -> Scale | None:
        question, prior = self.asked.question, self.asked.prior
        log, low, high = question.scale == "log", stated[0], stated[-1]
        if low is not None and high is not None:
            room = [high / 1e4] if log and low <= 0 else []
            return Scale.around([*stated, *room], log, question.lower, question.upper, margin=0.1)
        if isinstance(prior, Distribution):
            return Scale.showing([prior], question, stated)
        if references := self.asked.curves().values():
            return Scale.showing(references, question, stated)
        if question.lower is not None and question.upper is not None and not (log and question.lower == 0):
            return Scale.around([question.lower, question.upper], log, margin=0)
        if len(set(stated) - {None}) > 1:
            return Scale.around(stated, log, question.lower, question.upper, margin=0.6)
        return None

    def _ask(self, wanted: int, stated: Stated, clickable: bool) -> str:
        verb = "Click or type" if clickable else "Type"
        if wanted in (0, len(stated) - 1):
            return f"{verb} {plausible_limit(wanted == 0)}."
        level = self._levels[wanted - 1]
        side = "below" if level < 0.5 else "above"
        median = stated[self._levels.index(0.5) + 1] if 0.5 in self._levels else None
        if level in (0.25, 0.75) and median is not None:
            return (
                f"Suppose you learn that it is {side} {self.asked.question.stated(median)}. "
                f"{verb} the value that splits what is left into two equally likely parts."
            )
        return f"{verb} {at_level(level)}."

    def _build_fields(self, levels: tuple[float, ...]) -> None:
        empty(self._grid)
        self._levels = levels
        self._names = ["Lowest plausible", *map(level_title, levels), "Highest plausible"]
        self.fields = [NumberField(name, partial(self._typed, at)) for at, name in enumerate(self._names)]
        for at, (name, field) in enumerate(zip(self._names, self.fields, strict=True)):
            line, place = divmod(at, _FIELDS_IN_A_ROW)
            self._grid.addWidget(Label(name, "small"), 2 * line, place)
            self._grid.addWidget(field, 2 * line + 1, place, Qt.AlignmentFlag.AlignTop)
            field.show()  # At once, so that it can take the focus.


def _in_order(stated: Stated) -> bool:
    return all(a <= b for a, b in pairwise(value for value in stated if value is not None))


def _next_wanted(stated: Stated, levels: tuple[float, ...]) -> int | None:
    """The limits are asked first, but not demanded of an answer that was given without them."""
    inner = sorted(range(1, len(stated) - 1), key=lambda at: (round(abs(levels[at - 1] - 0.5), 9), at))
    started = any(stated[at] is not None for at in inner)
    return next(
        (at for at in (inner if started else [0, len(stated) - 1, *inner]) if stated[at] is None), None
    )
