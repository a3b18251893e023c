"""One answer beyond its trial: the hazard that it implies, a constant hazard, and the six models."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QGraphicsWidget

from elicitor_gui.phrasing import plain_number
from elicitor_gui.plots.curve import Curve
from elicitor_gui.plots.figure import Figure, Reused, pen
from elicitor_gui.plots.live import LiveFigure
from elicitor_gui.plots.survival_trial import TrialFigure
from elicitor_gui.plots.theme import tinted
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.survival.curves import SURVIVAL_MODELS
from elicitor_gui.stats.survival.preview import CurvePreview, MedianCurve
from elicitor_gui.study.durations import duration
from elicitor_gui.study.kinds.survival import SurvivalSettings
from elicitor_gui.study.records.trial_evidence import TrialCurve
from elicitor_gui.study.survival.implications import Implications
from elicitor_gui.translation import tr

_BEYOND, _POINTS, _SWATCH = 1.5, 24, 22
_APART = 0.014
"""Of the figure's width, between the bars beside the target time."""

KeyRow = tuple[QPen | None, str, str]


class _Key(QGraphicsWidget):
    """Rows of a stroke, a name and a value, in the corner that the curves leave free."""

    def __init__(self, figure: Figure) -> None:
        super().__init__(figure.plotItem)
        self.setFont(figure.small_font())
        self._theme, self._view = figure.theme, figure.plotItem.vb
        self.rows: list[KeyRow] = []
        self._high = True
        self._view.sigResized.connect(self._place)

    def show_rows(self, rows: list[KeyRow], high: bool) -> None:
        self.rows, self._high = rows, high
        self._place()

    def _place(self) -> None:
        metrics, view = QFontMetricsF(self.font()), self._view.geometry()
        widths = (
            metrics.horizontalAdvance(name) + (_SWATCH + 44) * bool(value) for _, name, value in self.rows
        )
        width, height = max(widths, default=0) + 8, len(self.rows) * metrics.height()
        left, top = (
            (view.right() + 20 - width, view.top())
            if self._high
            else (view.left() + 6, view.bottom() - height - 4)
        )
        self.setGeometry(QRectF(left, top, width, height))
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setFont(self.font())
        painter.fillRect(self.rect(), tinted(self._theme.surface, 0.9))
        height = self.rect().height() / max(len(self.rows), 1)
        for at, (stroke, name, value) in enumerate(self.rows):
            line = QRectF(4, at * height, self.rect().width() - 8, height)
            if stroke is not None:
                middle = QPointF(line.left(), line.center().y())
                painter.fillRect(
                    QRectF(middle - QPointF(0, 1), middle + QPointF(_SWATCH - 6, 1)), stroke.color()
                )
            painter.setPen(QColor(self._theme.text if stroke else self._theme.muted))
            painter.drawText(line.adjusted(_SWATCH * bool(stroke), 0, 0, 0), name)
            painter.drawText(line, Qt.AlignmentFlag.AlignRight, value)


class AnswerFigure(TrialFigure, LiveFigure):
    def __init__(self) -> None:
        super().__init__()
        self.key = _Key(self)
        self._own_pen, self._steady_pen = pen(self.theme.accent, 2), pen(self.theme.warning, dashed=True)
        self._models = Reused(self, Curve)
        self._model_pens = [pen(self.theme.colour(at + 1)) for at in range(len(SURVIVAL_MODELS))]
        self._grey_pens = [pen(self.theme.faint)] * len(SURVIVAL_MODELS)
        self._bars = Reused(self, lambda: Curve(antialias=False))
        self.steady, self.own = Curve(pen=self._steady_pen), Curve(pen=self._own_pen)
        self.own.setZValue(5)
        self.add(self.steady, self.own)
        self._settings, self._has_trial = SurvivalSettings(), False
        self._has_others = False
        self.still, self.floating = [self._steps], [self.legend, self.key]

    def set_scene(self, settings: SurvivalSettings, curve: TrialCurve | None) -> None:
        self._settings, self._has_trial = settings, curve is not None
        earlier = settings.earlier_time
        self.name_share(
            tr("Of those alive at {time}", time=settings.said(earlier)) if earlier else tr("Alive")
        )
        self.draw_trial(curve, settings.time_unit, _BEYOND * (settings.target_time or 0))
        self.redraw(all_of_it=True)

    @property
    def across(self) -> float:
        """The position of the time that is asked about."""
        return float(self.x.position(self._settings.target_time)) if self._settings.target_time else 0.5

    def draw_answer(self, implied: Implications | None, others: Mapping[str, Distribution]) -> None:
        """Each of the `others` is a bar over its middle 95%."""
        target, bars = self._settings.target_time or 0, []
        entries = {tr("The trial, with its 95% band"): self.trial_pen} if self._has_trial else {}
        self.own.setVisible(bool(implied and implied.decline))
        self.steady.setVisible(bool(implied and implied.scenario))
        if implied and (decline := implied.decline):
            times = np.linspace(decline.since, target, _POINTS)
            self._trace(self.own, times, decline.alive * np.exp(-decline.rate * (times - decline.since)))
            entries[tr("This answer: {risk} die", risk=implied.risk(decline.rate))] = self._own_pen
        if implied and (scenario := implied.scenario):
            times = np.linspace(scenario.window.start, target, _POINTS)
            self._trace(self.steady, times, scenario.curve(times))
            entries[tr("As in the trial: {risk} die", risk=implied.risk(scenario.rate))] = self._steady_pen
            bars.append((self.theme.warning, scenario.quantiles[::2]))
        for at, (name, other) in enumerate(others.items(), 1):
            entries[name] = pen(self.theme.colour(at))
            bars.append((self.theme.colour(at), other.ppf([0.025, 0.975]) / 100))
        for at, (item, (colour, ends)) in enumerate(zip(self._bars.take(len(bars)), bars, strict=True), 2):
            item.trace(np.full(2, self.across - at * _APART), ends, pen(colour, 3))
        self._has_others = bool(others)
        self.legend.least_rows = 3 if len(others) > 2 else 2
        self.legend.show_entries(entries)
        self.redraw()

    def draw_models(
        self, preview: CurvePreview | None, curves: Mapping[str, MedianCurve], named: bool, high: bool
    ) -> None:
        """They are grey unless `named`, or if other answers have the colours. The key is `high` or low."""
        items, rows = self._models.take(len(curves)), list[KeyRow]()
        if preview is not None and curves:
            coloured = named and not self._has_others
            shown = slice(np.searchsorted(preview.times, self.x.high) + 1)
            pens = (self._model_pens if coloured else self._grey_pens)[: len(curves)]
            along = self.x.position(preview.times[shown])
            for item, stroke, curve in zip(items, pens, curves.values(), strict=True):
                item.trace(along, curve.survival[shown], stroke)
            unit, means = self._settings.time_unit, [one.restricted_mean for one in curves.values()]
            horizon = duration(preview.horizon, unit)
            if named:
                rows.append((None, tr("Mean survival up to {time}", time=horizon), ""))
                titles = (SURVIVAL_MODELS[name].title for name in curves)
                rows += zip(pens, titles, map(plain_number, means), strict=True)
            else:
                low, high_mean = plain_number(min(means), 2), duration(float(f"{max(means):.2g}"), unit)
                rows.append((None, tr("Grey: curves that fit this answer"), ""))
                rows.append((None, tr("Average time alive, up to {time}:", time=horizon), ""))
                rows.append((None, tr("{low} to {high}", low=low, high=high_mean), ""))
        self.key.show_rows(rows, high)
        self.redraw()

    def _trace(self, item: Curve, times: Floats, shares: Floats) -> None:
        item.trace(self.x.position(times), shares)
