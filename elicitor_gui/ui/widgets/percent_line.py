"""One percentage, clicked on a line or typed beside it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import percent
from elicitor_gui.plots.scale import Scale, Tick
from elicitor_gui.translation import tr
from elicitor_gui.ui.widgets.basics import STRETCH, column, row
from elicitor_gui.ui.widgets.fields import ChanceField
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale

_SCALE = Scale.of_probability()


class PercentLine(QWidget):
    """It starts with no marker. The mouse and the arrow keys give whole per cents."""

    moved = Signal(float)
    """At every step of a drag, and before `settled`."""
    settled = Signal(float)

    def __init__(self, name: str, words: Sequence[Tick] = (), limits: tuple[float, float] = (0, 1)) -> None:
        super().__init__()
        self._name, self._words, self._limits = name, words, limits
        self._band: tuple[float, float] | None = None
        self.value: float | None = None
        self.line = MarkerScale(name)
        # Translators: names the box in which to type what can also be clicked on a line.
        box_name = tr("{name}, typed", name=name)
        self.field = ChanceField(box_name, self._typed, tr("or type it"))
        self.field.setFixedWidth(110)
        self.setFocusProxy(self.field)
        self.setLayout(row((self.line, 1), column(self.field, STRETCH, margin=0)))
        self.field.setContentsMargins(0, 30, 0, 0)
        self.line.moved.connect(self._dragged)
        self.line.released.connect(lambda: self.settled.emit(self.value))
        self.show_value(None)

    def show_value(
        self, value: float | None, band: tuple[float, float] | None = None, of: object = None
    ) -> None:
        """`band` is a stretch to stress, and `of` says whose value this is."""
        self.value, self._band = value, band
        marker = Marker(self._name, value, "" if value is None else percent(value))
        self.line.draw(_SCALE, [marker], 0 if value is None else None, words=self._words, band=band)
        self.field.show_value(value and float(f"{value:.6g}"), of)

    def _dragged(self, _: int, value: float) -> None:
        # An arrow key proposes half a per cent, which must not round back to where it started.
        nudge = 0 if self.value is None else 1e-6 if value > self.value else -1e-6
        value = min(max(round(value + nudge, 2), self._limits[0]), self._limits[1])
        if value != self.value:
            self.show_value(value, self._band)
            self.moved.emit(value)

    def _typed(self, value: float | None) -> None:
        if value is None or not self._limits[0] <= value <= self._limits[1]:
            raise InputError(
                tr("Give {least} to {most}.", least=percent(self._limits[0]), most=percent(self._limits[1]))
            )
        self.show_value(value, self._band)
        self.moved.emit(value)
        self.settled.emit(value)
