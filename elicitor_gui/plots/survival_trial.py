"""A trial's Kaplan-Meier curve, with its band and its numbers at risk."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsWidget

from elicitor_gui.phrasing import in_hundreds
from elicitor_gui.plots.curve import Curve
from elicitor_gui.plots.figure import Figure, pen, pg
from elicitor_gui.plots.scale import Scale, Tick
from elicitor_gui.plots.theme import tinted
from elicitor_gui.study.durations import TIME_UNITS, TimeUnit
from elicitor_gui.study.records.trial_evidence import TrialCurve
from elicitor_gui.study.survival.wording import stepped, time_ticks
from elicitor_gui.translation import tr

PER_CENT_ALIVE = Scale(0, 100)
_ROW_HEIGHT, _TICK_PIXELS = 20, 36


class _AtRisk(QGraphicsWidget):
    def __init__(self, figure: Figure) -> None:
        super().__init__(figure.plotItem)
        self.setFont(figure.small_font())
        self._colour = QColor(figure.theme.text)
        self.numbers: list[Tick] = []
        """Each at its distance in pixels from the left."""

    def paint(self, painter: QPainter, *_: Any) -> None:
        metrics, end = QFontMetricsF(self.font()), 0.0
        painter.setFont(self.font())
        painter.setPen(self._colour)
        for x, text in self.numbers:
            end = x + (half := metrics.horizontalAdvance(text) / 2)
            painter.drawText(QPointF(x - half, metrics.ascent()), text)
        if self.numbers:
            painter.drawText(QPointF(end + 12, metrics.ascent()), tr("patients still followed"))


class TrialFigure(Figure):
    """Its axes are time and the per cent alive. What goes beyond the trial is drawn over it."""

    def __init__(self) -> None:
        super().__init__(tr("Survival in the trial"))
        self.trial_pen = pen(self.theme.text, 2)
        self._band = pg.PlotCurveItem(
            pen=None, brush=tinted(self.theme.muted, 0.2), fillLevel="enclosed", antialias=False
        )
        self._steps = Curve(pen=self.trial_pen)
        self.add(self._band, self._steps)
        self._at_risk = _AtRisk(self)
        self._drawn: tuple[TrialCurve | None, TimeUnit, float] | None = None
        left, top, right, bottom = self.plotItem.layout.getContentsMargins()
        self.plotItem.layout.setContentsMargins(left, top, right, bottom + _ROW_HEIGHT)
        self.name_share(tr("Alive"))
        self.plotItem.vb.sigResized.connect(self._label)

    def name_share(self, title: str) -> None:
        self.set_y(PER_CENT_ALIVE, title, [(at, in_hundreds(at / 100)) for at in range(0, 101, 20)])

    def draw_trial(self, curve: TrialCurve | None, unit: TimeUnit, end: float = 0) -> None:
        """The axis runs to `end`, or further if the curve and its labels need it."""
        end = max(end, 1.7 * curve.times[-1] if curve else 0) or 1
        if self._drawn == (curve, unit, end):
            return
        self._drawn = curve, unit, end
        self._label()
        for item in (self._band, self._steps):
            item.setVisible(curve is not None)
        if curve is not None:
            (x, alive), (_, low), (_, high) = (
                stepped(curve.times, one) for one in (curve.survival, curve.lower, curve.upper)
            )
            along = self.x.position(x)
            self._steps.setData(along, self.y.position(alive))
            self._band.setData(np.r_[along, along[::-1]], self.y.position([*low, *high[::-1]]))

    def _label(self) -> None:
        if self._drawn is None:
            return
        (curve, unit, end), view = self._drawn, self.plotItem.vb.geometry()
        ticks = time_ticks(curve, end, view.width() / _TICK_PIXELS) if curve else []
        self.set_x(Scale(0, end), tr(TIME_UNITS[unit].title), [one[:2] for one in ticks] or None)
        self._at_risk.numbers = [
            (view.left() + view.width() * at / end, text) for at, _, text in ticks if text
        ]
        top = self.plotItem.getAxis("bottom").geometry().bottom() + 2
        self._at_risk.setGeometry(QRectF(0, top, view.right() + 24, _ROW_HEIGHT))
        self._at_risk.update()
