"""The base of panels whose response is a few named numbers, each of which is typed or dragged."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Generic

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import percent
from elicitor_gui.plots.distributions import Curves
from elicitor_gui.plots.scale import Scale, Tick
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.fitting.points import LARGEST_VALUE
from elicitor_gui.ui.elicit.panels.inputs import titled
from elicitor_gui.ui.elicit.panels.panel import Desk, Given, Panel
from elicitor_gui.ui.widgets.basics import Label, boxed, row
from elicitor_gui.ui.widgets.fields import ChanceField, NumberField
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale

Band = tuple[float, float]


class _Blank(Scale):
    def ticks(self, pixels: float) -> list[Tick]:
        return []


BLANK: Scale = _Blank()
"""For an axis that has no range yet."""
CHANCES = Scale.of_probability()
_READ_BACK = "Read what your answer implies. If any of it feels wrong, change it here."
_NO_FIT = "These answers do not fit together yet. The note on the right says what to move."


class FormPanel(Panel, Generic[Given]):
    """A part is one of the numbers. By default it is the response's field of the same name."""

    kind: type[Given]
    order: tuple[str, ...] = ()
    """The parts that the expert is asked for, in turn."""
    drawn = ""
    """Which of a prior's marginals the main scale shows."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.prompt = Label(role="prompt")
        self.prompt.setMinimumHeight(42)
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.fields: dict[str, NumberField] = {}
        self.titles: dict[str, Label] = {}
        self._in_units: set[str] = set()
        self._parts: dict[MarkerScale, Sequence[str]] = {}

    @property
    def response(self) -> Given:
        return self.asked.held(self.kind)

    @property
    def distribution(self) -> Distribution | None:
        return self.asked.prior if isinstance(self.asked.prior, Distribution) else None

    @property
    def wanted(self) -> str | None:
        """The first part that is still to be given."""
        return next((part for part in self.order if self.value(part) is None), None)

    def value(self, part: str) -> Any:
        return getattr(self.response, part)

    def changed(self, part: str, value: Any) -> Given:
        """The response with one part given, or cleared by None. `InputError` shows beside the field."""
        return self.response.but(**{part: self.kind.model_fields[part].default if value is None else value})

    def ask(self, part: str) -> str:
        """The question that gets this part."""
        raise NotImplementedError

    def draw_picture(self) -> None:
        raise NotImplementedError

    def reset(self) -> None:
        for line in self._parts:
            line.scale = None

    def draw(self) -> None:
        self.draw_picture()
        for part, field in self.fields.items():
            if part in self._in_units:
                field.unit = self.asked.question.unit
            field.show_value(self.value(part), self.whose)
            field.edit.setPlaceholderText("Type here" if part == self.wanted else "")
        if not self.asked.dragging:
            self.prompt.setText(self.ask(self.wanted) if self.wanted else self.conclude())
            self.setFocusProxy(self.fields[self.wanted or self._first_in_sight()])

    @property
    def whose(self) -> object:
        """What the fields belong to. Typing that was refused is dropped when this changes."""
        return self.asked.slot

    def bounds(self) -> Mapping[str, Any]:
        """The limits that the response's refusal names, if it is refused."""
        try:
            self.response.check(self.asked.question)
        except InputError as error:
            return getattr(error, "bounds", {})
        return {}

    def conclude(self) -> str:
        """The prompt once every part is given."""
        return _NO_FIT if self.asked.prior is None else _READ_BACK

    def give(self, part: str, value: Any) -> None:
        self.desk.commit(self.changed(part, value))

    def field(self, part: str, title: str, kind: type[NumberField] = NumberField) -> QWidget:
        """A titled field for a part. A plain `NumberField` holds a value of the question's quantity."""
        if kind is NumberField:
            self._in_units.add(part)
        self.fields[part] = kind(title, partial(self._typed, part))
        self.titles[part] = Label(title, "small", wrap=False)
        return titled(self.titles[part], self.fields[part])

    def retitle(self, part: str, title: str) -> None:
        self.titles[part].setText(title)
        self.fields[part].edit.setAccessibleName(title)

    def line(self, name: str) -> MarkerScale:
        """A scale whose markers are the parts last given to `mark`."""
        line = MarkerScale(name)
        self._parts[line] = ()
        line.moved.connect(lambda at, value: self.desk.preview(self.changed(self._parts[line][at], value)))
        line.released.connect(lambda at, value: self.give(self._parts[line][at], value))
        return line

    def slider(
        self, part: str, title: str, kind: type[NumberField] = ChanceField
    ) -> tuple[MarkerScale, QWidget]:
        """A scale for one part, and a row that holds it beside that part's field."""
        line, field = self.line(title), self.field(part, title, kind)
        field.setFixedWidth(170)
        field.setContentsMargins(0, 14, 0, 0)
        return line, boxed(row(field, (line, 1), spacing=0))

    def mark(
        self,
        line: MarkerScale,
        scale: Scale | None,
        parts: Sequence[str],
        band: Band | None = None,
        below: Sequence[Tick] = (),
        above: Sequence[Tick] = (),
    ) -> None:
        """Draw parts on a scale, between fixed marks. A click places the first missing part."""
        self._parts[line] = named = [""] * len(below) + [*parts]
        before, after = (
            [Marker(text, x, text, minor=True, fixed=True) for x, text in marks] for marks in (below, above)
        )
        markers = [
            Marker(self.titles[part].text(), self.value(part), _caption(scale, self.value(part)))
            for part in parts
        ]
        missing = (named.index(part) for part in self.order if part in parts and self.value(part) is None)
        line.draw(scale, [*before, *markers, *after], next(missing, None), band=band)

    def value_scale(
        self, old: Scale | None, values: Iterable[float | None], margin: float = 0.6
    ) -> Scale | None:
        """A scale for values of the quantity; None until there is something to size it by."""
        question, known = self.asked.question, {value for value in values if value is not None}
        log, limits = question.scale == "log", (question.lower, question.upper)
        if self.asked.dragging:
            return old
        if self.distribution is not None:
            return steadied(old, Scale.showing([self.distribution], question, known), known)
        if references := self.asked.curves(self.drawn).values():
            return steadied(old, Scale.showing(references, question, known), known)
        if len(known) > 1:
            return steadied(old, Scale.around(known, log, *limits, margin=margin), known)
        return (
            None if None in limits or (log and question.lower == 0) else Scale.around(limits, log, margin=0)
        )

    def curves(self, scale: Scale | None, title: str = "") -> Curves:
        """The answer's curve and its overlays; nothing while there is no scale."""
        if scale is None:
            return Curves(BLANK)
        return Curves(scale, self.distribution, self.asked.curves(), "This answer", title=title)

    def _first_in_sight(self) -> str:
        return next((part for part in self.order if self.fields[part].isVisibleTo(self)), self.order[0])

    def _typed(self, part: str, value: float | None) -> None:
        if value is not None and part in self._in_units:
            self.asked.question.require_within_limits(value)
            if value and not 1 / LARGEST_VALUE <= abs(value) <= LARGEST_VALUE:
                raise InputError("Sizes from 1e-100 to 1e100 can be used.")
        entered = self.fields[part].edit.hasFocus()
        self.give(part, value)
        if entered and value is not None:
            self.entered(part)

    def entered(self, part: str) -> None:
        """Move on, after Return in a part's field."""
        if self.wanted:
            self.fields[self.wanted].setFocus()


def steadied(old: Scale | None, new: Scale, values: Iterable[float]) -> Scale:
    """The old scale while it still serves, so that markers do not jump when they are let go."""
    if old is None or old.spacing != new.spacing:
        return new
    start, end = old.position([new.low, new.high])
    roomy = all(0.04 < old.position(value) < 0.96 for value in values)
    return old if roomy and start > -0.25 and end < 1.25 and end - start > 0.4 else new


def invitation(line: MarkerScale) -> str:
    return "Click or type" if line.scale else "Type"


def _caption(scale: Scale | None, value: float | None) -> str:
    if scale is None or value is None:
        return ""
    return percent(value, 4) if scale.labels == "probability" else scale.label(value)
