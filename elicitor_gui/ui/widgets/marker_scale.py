"""A line on which markers are clicked into place, dragged, or moved with the keys. They cannot cross."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from elicitor_gui.plots.figure import MARGIN
from elicitor_gui.plots.scale import Scale, Tick
from elicitor_gui.plots.theme import theme, tinted
from elicitor_gui.ui.widgets.draggable import Draggable

_REACH, _KEY_STEP = 18, 1 / 200
_PILE_STEP = 4
"""How far each of several markers on one value peeps out from behind the last."""
_LABELS_TOP = 64
"""Markers stay above this, so a drag need not write the labels again."""
KEY_STEPS = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Down: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: 1,
    Qt.Key.Key_PageDown: -10,
    Qt.Key.Key_PageUp: 10,
    Qt.Key.Key_Home: -1000,
    Qt.Key.Key_End: 1000,
}


class Marker(NamedTuple):
    name: str
    value: float | None
    """None until it is placed."""
    caption: str = ""
    minor: bool = False
    """Drawn as a bracket, for a limit."""
    fixed: bool = False


class _Handle(QWidget):
    """Gives a marker its keyboard focus and its accessible name. The scale paints it and takes the mouse."""

    def __init__(self, scale: "MarkerScale", index: int) -> None:
        super().__init__(scale)
        self.index = index
        self.resize(2 * _REACH, 2 * _REACH)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def focusOutEvent(self, event: Any) -> None:
        self.update()
        owner = self.parentWidget()
        if isinstance(owner, MarkerScale) and event.reason() != Qt.FocusReason.MouseFocusReason:
            owner.let_go()


class MarkerScale(Draggable):
    """It lines up with an aligned `Figure`, shows what it is given, and only proposes moves."""

    moved = Signal(int, float)
    """A marker's index and new value, at every step of a drag."""
    released = Signal(int, float)
    _radius = 10
    _near = 10
    """Within this of a marker, a press takes it rather than placing the next."""

    def __init__(self, name: str, margin: int = MARGIN, beneath: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._beneath = beneath
        self.setFixedHeight(86 + beneath)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.scale: Scale | None = None
        self.markers: tuple[Marker, ...] = ()
        self.to_place: int | None = None
        self.handles: list[_Handle] = []
        self._margin, self._theme = margin, theme()
        self._ticks: Sequence[Tick] | None = None
        self._words: Sequence[Tick] = ()
        self._band: tuple[float, float] | None = None
        self._drawn: tuple[object, ...] = ()
        self._placed_for: object = None
        self._pictures: dict[object, QPixmap] = {}
        self._held: tuple[int, float | None] | None = None
        self._grip = 0.0
        self.may_cross = False
        """Set for markers that have no order among themselves."""
        self.may_tie = False
        """Set for markers that keep their order, but can share a value."""

    def draw(
        self,
        scale: Scale | None,
        markers: Sequence[Marker],
        to_place: int | None = None,
        ticks: Sequence[Tick] | None = None,
        words: Sequence[Tick] = (),
        band: tuple[float, float] | None = None,
    ) -> None:
        """Show markers, in rising order. A click on the bare line places `to_place`, or moves the nearest.

        `ticks` replaces the scale's own, `words` are written beneath them, and `band` is a stretch to stress.
        """
        before, self._drawn = self._drawn, (scale, ticks, words, tuple(markers), band)
        changed, relabelled = before != self._drawn, before[:3] != self._drawn[:3]
        self.scale, self.markers, self.to_place = scale, tuple(markers), to_place
        self._ticks, self._words, self._band = ticks, words, band
        while len(self.handles) < len(markers):
            self.handles.append(_Handle(self, len(self.handles)))
        if changed or self._held is None:
            self._place_handles()
        self._redraw_line(changed, relabelled)

    def _redraw_line(self, changed: bool, relabelled: bool) -> None:
        if relabelled:
            self.setFixedHeight((116 if self._words else 86) + self._beneath)
            self.update()
        elif changed:
            self.update(0, 0, self.width(), _LABELS_TOP)

    def point_at(self, value: float) -> QPointF:
        """On the line, or at its nearer end."""
        return QPointF(self._margin + min(max(self._position(value), 0.0), 1.0) * self._length(), 46)

    def _position(self, value: float) -> float:
        return _position(self.scale, value) if self.scale else 0.0

    def place_of(self, value: float) -> QPointF:
        """Where a mark is drawn. One that is off the scale lies past the end of the line, not on it."""
        point, side = self.point_at(value), self._side(value)
        return point + self._turned(QPointF(side * min(24, self._margin - 6), 0)) if side else point

    def _turned(self, step: QPointF) -> QPointF:
        """On the screen, a step along the line and across it."""
        return step

    def _side(self, value: float) -> int:
        """-1 below the scale, 1 above it, and otherwise 0."""
        position = self._position(value)
        return (position > 1 + 1e-6) - (position < -1e-6)

    def resizeEvent(self, event: Any) -> None:
        self._place_handles()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self.scale is None:
            return
        x = self._along(event.position())
        offsets = {
            index: self._along(self.place_of(marker.value)) - x
            for index, marker in enumerate(self.markers)
            if marker.value is not None and not marker.fixed
        }
        # Of markers on one spot, a press to its left takes the lowest, so that each can be pulled free.
        nearest = min(
            offsets, key=lambda i: (round(abs(offsets[i])), i if offsets[i] > 0 else -i), default=None
        )
        grabbed = nearest is not None and abs(offsets[nearest]) <= (
            _REACH if self.to_place is None else self._near
        )
        index = nearest if grabbed or self.to_place is None else self.to_place
        if index == self.to_place and not grabbed and not self._has_room(x / self._length()):
            return
        if index is not None:
            self._held, self._grip = (index, None), offsets[index] if grabbed else 0.0
            if not grabbed:
                self.mouseMoveEvent(event)
            self.handles[index].setFocus(Qt.FocusReason.MouseFocusReason)
            self.update()

    def _neighbours(self, index: int) -> tuple[float | None, float | None]:
        """The nearest values that a marker must stay between."""
        placed = [(at, marker.value) for at, marker in enumerate(self.markers) if marker.value is not None]
        placed = [] if self.may_cross else placed
        below = max((value for at, value in placed if at < index), default=None)
        return below, min((value for at, value in placed if at > index), default=None)

    def _has_room(self, position: float) -> bool:
        """A click past a neighbour would be stored as a value that nobody meant. So the room is shown."""
        if self.to_place is None or self.scale is None or self.may_tie:
            return True
        below, above = self._neighbours(self.to_place)
        room = self.scale.low if below is None else below, self.scale.high if above is None else above
        under, over = position < self._position(room[0]), position > self._position(room[1])
        if (under and below is not None) or (over and above is not None):
            self._band = room
            self.update()
            return False
        return True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None and event.buttons() & Qt.MouseButton.LeftButton:
            position = (self._along(event.position()) + self._grip) / self._length()
            index, step = self._held[0], 2 / self._length()
            if self.may_tie and self._held[1] is None and (start := self.markers[index].value) is not None:
                # Of a pile, the one that is free to go that way.
                pile = [at for at, marker in enumerate(self.markers) if marker.value == start]
                index = pile[-1 if self.scale and position > self.scale.position(start) else 0]
            if self._propose(index, position, step):
                self.handles[index].setFocus(Qt.FocusReason.MouseFocusReason)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click on a marker puts the next one on top of it, where they may tie."""
        if self.may_tie and self.scale and self.to_place is not None and self._held and self._held[1] is None:
            position = self.scale.position(self.markers[self._held[0]].value or 0)
            self._propose(self.to_place, float(position), 2 / self._length())
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = next((handle.index for handle in self.handles if handle is self.focusWidget()), None)
        steps = KEY_STEPS.get(Qt.Key(event.key()), 0) * (
            10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        )
        value = None if index is None else self.markers[index].value
        if not steps or index is None or value is None or self.scale is None:
            event.ignore()
            return
        self._held = self._held or (index, None)
        for reach in (1, 2, 4, 8, 16, 32, 64, 128):
            if self._propose(index, float(self.scale.position(value)) + steps * reach * _KEY_STEP, _KEY_STEP):
                break

    def _propose(self, index: int, position: float, step: float) -> bool:
        assert self.scale is not None
        below, above = self._neighbours(index)
        if self.may_tie:
            value, crosses = self.scale.snapped(position, step), False
            value = min(value if below is None else max(value, below), math.inf if above is None else above)
        else:
            if below is not None:
                position = max(position, float(self.scale.position(below)) + step)
            if above is not None:
                position = min(position, float(self.scale.position(above)) - step)
            value = self.scale.snapped(position, step)
            crosses = (below is not None and value <= below) or (above is not None and value >= above)
        if crosses or value == self.markers[index].value:
            return False
        self._held = index, value
        self.moved.emit(index, value)
        return True

    def let_go(self) -> None:
        held, self._held = self._held, None
        self._place_handles()
        if held is not None and held[1] is not None:
            self.released.emit(*held)

    def _along(self, point: QPointF) -> float:
        """In pixels from the low end of the line."""
        return point.x() - self._margin

    def _length(self) -> int:
        return max(1, self.width() - 2 * self._margin)

    def _place_handles(self) -> None:
        for handle in self.handles:
            marker = self.markers[handle.index] if handle.index < len(self.markers) else Marker("", None)
            handle.setVisible(marker.value is not None and not marker.fixed and self.scale is not None)
            if marker.value is not None and self._held is None:
                handle.move((self.place_of(marker.value) - QPointF(_REACH, _REACH)).toPoint())
                handle.setAccessibleName(marker.name)
                handle.setAccessibleDescription(marker.caption)

    def paintEvent(self, event: Any) -> None:
        colours = self._theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            start, end = QPointF(self._margin, 46), QPointF(self.width() - self._margin, 46)
            _stroke(painter, start, end, colours.edge if self.scale else colours.line, 4)
            if self.scale is not None:
                if self._band is not None:
                    start, end = map(self.point_at, self._band)
                    _stroke(painter, start, end, colours.accent, 6)
                self._paint_ticks(painter, self.scale, labelled=event.rect().bottom() >= _LABELS_TOP)
                self._paint_markers(painter)

    def _paint_ticks(self, painter: QPainter, scale: Scale, labelled: bool) -> None:
        if self._placed_for != (wanted := (scale, self._length(), self._ticks)):
            ticks = scale.ticks(self._length()) if self._ticks is None else self._ticks
            self._placed = [(round(self.point_at(value).x()) + 0.5, text) for value, text in ticks]
            self._placed_for, self._strokes = wanted, [QLineF(x, 51, x, 57) for x, _ in self._placed]
        painter.setPen(QColor(self._theme.muted))
        painter.drawLines(self._strokes)
        if not labelled:
            return
        font = QFont(self.font())
        font.setPixelSize(12)
        painter.setFont(font)
        for x, text in self._placed:
            self._write(painter, x, 75, text)
        ends = [-1e9, -1e9]
        for value, text in self._words:
            x, half = self.point_at(value).x(), painter.fontMetrics().horizontalAdvance(text) / 2
            line = 0 if x - half > ends[0] + 8 else 1
            ends[line] = self._write(painter, x, 94 + 16 * line, text)

    def _paint_markers(self, painter: QPainter) -> None:
        colours, font, density = self._theme, QFont(self.font()), self.devicePixelRatioF()
        font.setPixelSize(14)
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        accent = colours.accent if self.isEnabled() else colours.muted
        pairs, captions, last, beneath = zip(self.markers, self.handles, strict=False), [], None, 0
        for marker, handle in sorted(pairs, key=lambda pair: (pair[0].value or 0, pair[0].minor)):
            if marker.value is None:
                continue
            beneath, last = beneath + 1 if self.may_tie and marker.value == last else 0, marker.value
            centre, colour = (
                self.place_of(marker.value),
                colours.muted if marker.minor or marker.fixed else accent,
            )
            if not beneath:
                captions.append((centre, marker.caption, colour))
            elif not marker.minor:
                centre += self._turned(QPointF(_PILE_STEP * min(beneath, 4), 0))
            look = colour, marker.minor, self._side(marker.value), handle.hasFocus(), density
            if look not in self._pictures:
                self._pictures[look] = self._picture(*look)
            painter.drawPixmap(centre - QPointF(_REACH, _REACH), self._pictures[look])
        ends = [-1e9, -1e9]
        for centre, text, colour in captions:
            painter.setPen(QColor(colour))
            self._caption(painter, centre, text, ends)

    def _picture(self, colour: str, minor: bool, side: int, focused: bool, density: float) -> QPixmap:
        """Of one marker, since copying it is quicker than drawing it."""
        picture, centre = QPixmap(QSize(2 * _REACH, 2 * _REACH) * density), QPointF(_REACH, _REACH)
        picture.setDevicePixelRatio(density)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            if focused:
                painter.setBrush(tinted(self._theme.accent, 0.25))
                painter.drawEllipse(centre, self._radius + 5, self._radius + 5)
            for fill, rim in ((self._theme.surface, 2), (colour, 0)):
                painter.setBrush(QColor(fill))
                if side:
                    corners = QPointF(6 * side, 0), QPointF(-6 * side, -8), QPointF(-6 * side, 8)
                    painter.drawPolygon([centre + self._turned(corner) for corner in corners])
                elif minor:
                    corner = self._turned(QPointF(4 + rim, 11 + rim))
                    painter.drawRoundedRect(QRectF(centre - corner, centre + corner).normalized(), 2, 2)
                else:
                    painter.drawEllipse(centre, self._radius + rim, self._radius + rim)
        return picture

    def _caption(self, painter: QPainter, centre: QPointF, text: str, ends: list[float]) -> None:
        """`ends` holds how far along each of two lines of captions is taken."""
        x, width = centre.x(), QFontMetricsF(painter.font()).horizontalAdvance(text)
        if x - width / 2 > min(ends) + 6:
            line = int(x - width / 2 <= ends[0] + 6)
            ends[line] = self._write(painter, x, 28 - 15 * line, text, width)

    def _write(self, painter: QPainter, x: float, baseline: float, text: str, width: float = 0) -> float:
        """Centre text on `x`, as far as the edges allow, and return where it ends."""
        width = width or QFontMetricsF(painter.font()).horizontalAdvance(text)
        left = min(max(x - width / 2, 1), self.width() - width - 1)
        painter.drawText(QPointF(left, baseline), text)
        return left + width


@lru_cache(maxsize=256)
def _position(scale: Scale, value: float) -> float:
    return float(scale.position(value))


def _stroke(painter: QPainter, start: QPointF, end: QPointF, colour: str, width: float) -> None:
    painter.setPen(QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.drawLine(start, end)
