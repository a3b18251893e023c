"""Two quantities together: a cloud of possible pairs, with each one's own curve along its edge."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from elicitor_gui.phrasing import opening
from elicitor_gui.plots.answers.distributions import silhouette
from elicitor_gui.plots.figure import Figure, pen, pg
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.shading import Overlay, polygon
from elicitor_gui.plots.theme import tinted
from elicitor_gui.stats.dependence import PairCloud
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.records.question import Question
from elicitor_gui.translation import tr

_EDGE = 0.16
"""The part of the figure's height that the curve along the top takes. The one at the side takes half."""


class _Cloud(Overlay):
    def __init__(self, colours: list[str]) -> None:
        super().__init__()
        self.pens = [pen(tinted(colour, 0.75), 6) for colour in colours]
        for one in self.pens:
            one.setCapStyle(Qt.PenCapStyle.RoundCap)
            one.setCosmetic(False)
        self.groups: list[Any] = []

    def paint(self, painter: QPainter, *_: Any) -> None:
        # In the scene's units, or the figure's proportions would stretch each dot.
        to_scene = self.sceneTransform()
        painter.setTransform(to_scene.inverted()[0], combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for points, stroke in zip(self.groups, self.pens, strict=False):
            painter.setPen(stroke)
            painter.drawPoints(to_scene.map(points))


class PairFigure(Figure):
    def __init__(self) -> None:
        super().__init__(tr("Possible pairs of values"))
        fill = {"pen": pen(self.theme.muted), "brush": tinted(self.theme.faint, 0.3), "fillLevel": "enclosed"}
        self._edges = pg.PlotCurveItem(**fill), pg.PlotCurveItem(**fill)
        self._middles = pg.PlotCurveItem(pen=pen(self.theme.muted, dashed=True), connect="pairs")
        self.cloud = _Cloud([self.theme.colour(0), self.theme.colour(1)])
        self._pairs: PairCloud | None = None
        self.add(*self._edges, self._middles, self.cloud)
        self.legend.show_entries(
            {
                tr("Both high, or both low"): self.cloud.pens[0],
                tr("One high, one low"): self.cloud.pens[1],
                tr("Middle values"): self._middles.opts["pen"],
            }
        )

    def show_pair(self, first: tuple[Question, Distribution], second: tuple[Question, Distribution]) -> None:
        self._pairs = PairCloud(first[1], second[1])
        middles = []
        for across, (question, prior) in ((True, first), (False, second)):
            # Each scale runs on past its values, to leave room for the other quantity's curve.
            own, room = Scale.showing([prior], question), (_EDGE / 2, _EDGE)[:: 1 if across else -1]
            scale = Scale(own.low, float(own.value(1 / (1 - room[0]))), own.spacing)
            title = opening(question.shown(), 48) + f" ({question.unit})" * bool(question.unit)
            (self.set_x if across else self.set_y)(scale, title, own.ticks(600 if across else 450))
            along, density = silhouette(prior, own)
            along = np.r_[0, along.clip(0, 1), 1] * (1 - room[0])
            rise = 1 - room[1] + 0.95 * room[1] * np.r_[0, density, 0]
            self._edges[across].setData(*((along, rise) if across else (rise, along)))
            middles.append(float(scale.position(prior.median())))
        x, y = middles
        self._middles.setData(np.array([x, x, 0, 1]), np.array([0, 1, y, y]))

    def show_concordance(self, probability: float | None) -> None:
        self.cloud.groups = []
        if probability is not None and self._pairs is not None:
            first, second, same = self._pairs.points(probability)
            x, y = self.x.position(first), self.y.position(second)
            inside = (x < 1 - _EDGE / 2) & (y < 1 - _EDGE)
            self.cloud.groups = [polygon(x[side & inside], y[side & inside]) for side in (same, ~same)]
        self.cloud.update()
