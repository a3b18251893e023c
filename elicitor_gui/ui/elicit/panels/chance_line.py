"""The probability scale, with its options and its typed twin."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import UNCOMMON, frequency, percent
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.theme import theme
from elicitor_gui.stats.elicitation.probability import indifference_bracket
from elicitor_gui.study.methods.probability import EventProbability, View
from elicitor_gui.study.records.settings import ProbabilityScale
from elicitor_gui.translation import tr, translatable
from elicitor_gui.ui.elicit.panels.panel import Asked, Desk
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, column, keep_room, row, tick_box
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import ChanceField
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale

# After Witteman and Renooij (2003).
VERBAL_ANCHORS = (
    (0.0, translatable("(almost) impossible")),
    (0.15, translatable("improbable")),
    (0.25, translatable("uncertain")),
    (0.5, translatable("fifty-fifty")),
    (0.75, translatable("expected")),
    (0.85, translatable("probable")),
    (1.0, translatable("(almost) certain")),
)
_REACHES = {
    10.0**power: f"to {Scale.of_probability(1e12).label(10.0**-power)}" for power in (3, 4, 5, 6, 9, 12)
}


class _ComparedScale(MarkerScale):
    """Points at other chances, such as a pool's, from beneath the line."""

    compared: Sequence[float] = ()

    def _redraw_line(self, changed: bool, relabelled: bool) -> None:
        super()._redraw_line(True, relabelled)

    def paintEvent(self, event: Any) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme().surface))
            painter.setBrush(QColor(theme().colour(1)))
            for p in self.compared:
                corners = QPointF(0, 1), QPointF(-8, 16), QPointF(8, 16)
                painter.drawPolygon([self.place_of(p) + corner for corner in corners])


class ChanceLine(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._asked: Asked | None = None
        self._response = EventProbability()
        self._local: dict[str, Any] = {}
        self._needed = 0.0
        """How far the scale for rare events must go to show what was typed."""
        self.markers = _ComparedScale(tr("Scale of chances"), margin=60)
        self.markers.moved.connect(partial(self._placed, desk.preview))
        self.markers.released.connect(partial(self._placed, desk.commit))
        hint = tr("20%, 1 in 5, 4:1 against")
        self._name, self._ends = "", [tr("Lower end of the range"), tr("Upper end of the range")]
        self._anchors = [(p, tr(word)) for p, word in VERBAL_ANCHORS]
        self.fields = [
            ChanceField(name, partial(self._typed, at), hint) for at, name in enumerate(self._ends)
        ]
        for field in self.fields:
            field.setFixedWidth(185)
            keep_room(field.note)
        self._to = Label("–", "muted", wrap=False)
        self.range_box = tick_box(tr("A range"), self._set_range)
        spacings = {"linear": tr("Even scale"), "log_odds": tr("Scale for rare events")}
        self.spacing = Choice(tr("Kind of scale"), spacings, lambda value: self.choose(spacing=value))
        self.reach = Choice("How far the scale goes", _REACHES, lambda value: self.choose(max_odds=value))
        labels = {"probability": "Label as chances", "odds": "Label as odds"}
        self.labels = Choice("Labels", labels, lambda value: self.choose(labels=value))
        self.guides = tick_box("Guide points", lambda on: self.choose(guides=on))
        self.anchors = tick_box("Words", lambda on: self.choose(anchors=on))
        self._options = boxed(row(self.reach, self.labels, self.guides, self.anchors))
        typing = row(self.fields[0], self._to, self.fields[1], self.range_box, STRETCH)
        for index in range(4):
            if (item := typing.itemAt(index)) is not None:
                item.setAlignment(Qt.AlignmentFlag.AlignTop)
        for widget in (self._to, self.range_box):
            widget.setFixedHeight(28)
        self.tools = typing
        """The row of the typed chance, which has room for more."""
        self.setLayout(column(row(self.spacing, self._options, STRETCH), self.markers, typing, spacing=0))
        self.setFocusProxy(self.fields[0])

    def reset(self, response: EventProbability, name: str) -> None:
        """An answer given on the log-odds scale, or too extreme for the even one, opens on it."""
        self._name, p = name, response.probability
        extreme = p is not None and 0 < min(p, 1 - p) < 0.005
        self._local = {"spacing": "log_odds"} if response.view == "log_odds_scale" or extreme else {}
        self.range_box.setChecked(False)

    def choose(self, **options: Any) -> None:
        """A facilitator's choice is the study's; an expert's lasts for this answer."""
        assert self._asked is not None
        self._local |= options
        settings = self._asked.settings
        if self._asked.facilitator:
            self._desk.configure(settings.but(probability_scale=settings.probability_scale.but(**options)))
            self._local = {name: value for name, value in self._local.items() if name not in options}
        self.draw(self._asked, self._response)

    def options(self) -> ProbabilityScale:
        assert self._asked is not None
        return self._asked.settings.probability_scale.but(**self._local)

    def draw(self, asked: Asked, response: EventProbability) -> None:
        if response != self._response and response != EventProbability():
            self.range_box.setChecked((response.low, response.high) != (None, None))
        self._asked, self._response = asked, response
        options, ranged = self.options(), self.range_box.isChecked()
        values = [response.low, response.high] if ranged else [response.probability]
        if not asked.steady:
            rarest = min((min(p, 1 - p) for p in values if p and p < 1), default=1.0)
            self._needed = next((odds for odds in _REACHES if odds * rarest > 0.999), max(_REACHES))
        reach = max(options.max_odds, self._needed)
        scale = Scale.of_probability(reach if options.spacing == "log_odds" else None, options.labels)
        names = self._ends if ranged else [self._name]
        markers = [Marker(name, p, _caption(scale, p)) for name, p in zip(names, values, strict=True)]
        band = (
            (response.low, response.high) if response.low is not None and response.high is not None else None
        )
        if response.choices and response.probability is None:
            band = indifference_bracket(response.choices)
        ends = [(p, scale.label(p)) for p in (scale.low, scale.high)]
        to_place = values.index(None) if None in values else None
        compared = {name: one.mean() for name, one in asked.curves().items()}
        self.markers.compared = list(compared.values())
        words = [(p, f"▲ {name}: {_caption(scale, p)}") for name, p in compared.items()]
        self.markers.draw(
            scale,
            markers,
            to_place,
            None if options.guides else ends,
            sorted([*words, *(_words(scale, self._anchors) if options.anchors else ())]),
            band,
        )
        for field, value in zip(self.fields, [*values, None], strict=False):
            field.show_value(value, (asked.slot, ranged))
        if not asked.dragging:
            self.fields[0].edit.setAccessibleName(names[0])
            self._to.setVisible(ranged)
            self.fields[1].setVisible(ranged)
            self._options.setVisible(asked.facilitator)
            self.reach.setVisible(options.spacing == "log_odds")
            self.spacing.show_value(options.spacing)
            self.reach.show_value(options.max_odds)
            self.labels.show_value(options.labels)
            self.guides.setChecked(options.guides)
            self.anchors.setChecked(options.anchors)

    def _placed(self, send: Callable[[EventProbability], None], index: int, value: float) -> None:
        send(
            self._stating(
                index, value, "log_odds_scale" if self.options().spacing == "log_odds" else "linear_scale"
            )
        )

    def _typed(self, index: int, value: float | None) -> None:
        response = self._stating(index, value, "typed")
        if response.low is not None and response.high is not None and response.low > response.high:
            raise InputError(tr("The lower chance comes first."))
        if value is not None and 0 < min(value, 1 - value) < 0.005:
            self._local["spacing"] = "log_odds"
        self._desk.commit(response)

    def _stating(self, index: int, value: float | None, view: View) -> EventProbability:
        if not self.range_box.isChecked():
            return EventProbability(probability=value, view=view)
        low, high = (value, self._response.high) if index == 0 else (self._response.low, value)
        return EventProbability.between(low, high, view, log_odds=self.options().spacing == "log_odds")

    def _set_range(self, ranged: bool) -> None:
        assert self._asked is not None
        if not ranged and (self._response.low, self._response.high) != (None, None):
            self._desk.commit(self._response.but(low=None, high=None))
        else:
            self.draw(self._asked, self._response)


def _caption(scale: Scale, p: float | None) -> str:
    if p is None:
        return ""
    if scale.labels == "odds":
        return scale.label(p)
    return frequency(p) if scale.spacing == "log_odds" and 0 < p < UNCOMMON else percent(p)


def _words(scale: Scale, anchors: list[tuple[float, str]]) -> list[tuple[float, str]]:
    """On the log-odds scale the inner words would fall on top of each other."""
    return [(p, word) for p, word in anchors if scale.spacing == "linear" or p in (0, 0.5, 1)]
