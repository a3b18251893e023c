"""An outcome against one predictor: a prior's middle curve, its band and sample curves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from elicitor_gui.phrasing import abridged, percent
from elicitor_gui.plots.figure import pen
from elicitor_gui.plots.magnified import MagnifiedFigure
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.shading import Dots, Overlay, polygon
from elicitor_gui.plots.theme import tinted
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.regression.prior import RegressionPrior
from elicitor_gui.stats.regression.slices import Slice, main_slices
from elicitor_gui.study.kinds.regression import regression_settings
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.values import value_title
from elicitor_gui.translation import tr

_HALF_BLOCK = 0.25
"""Of a level's band, as a share of the distance between levels."""
_WIDEST_LINEAR = 100
_MOST_COLOURED = 8
_LETTERS_ACROSS = 90


@dataclass(frozen=True, eq=False)
class CurveScene:
    along: Slice
    scale: Scale | None
    title: str
    prior: RegressionPrior | None = None
    name: str = ""
    """Of that prior, in the legend."""
    stretch: Slice | None = None
    """Where that prior is drawn, if not all along."""
    levels: tuple[float, float] = (0.05, 0.95)
    samples: int = 0
    others: Mapping[str, RegressionPrior] = field(default_factory=dict)
    """Only their middle curves are drawn."""
    stated: Sequence[tuple[Any, Sequence[float]]] = ()
    """At values of the predictor, outcomes to dot and join."""
    supposed: tuple[Any, float] | None = None
    """A value of the predictor, and the outcome that is supposed there."""
    individuals: Iterable[Floats] = ()
    """Curves between which 9 in 10 individuals lie."""


def outcome_scale(question: Question, values: Iterable[float], margin: float) -> Scale:
    known, link = [x for x in values if abs(x) < 1e300], regression_settings(question).outcome.link
    log = link == "log" and 0 < _WIDEST_LINEAR * min(known, default=0) < max(known)
    lower = question.lower if link == "identity" else max(question.lower or 0, 0)
    return Scale.around(known, log, lower, question.upper, margin)


def scale_for_priors(question: Question, scene: CurveScene) -> Scale:
    """It shows the whole band, and every other middle curve."""
    drawn = [*((one, (0.5,)) for one in scene.others.values()), (scene.prior, scene.levels)]
    values = np.vstack([prior.quantiles(scene.along.rows, levels) for prior, levels in drawn if prior])
    return outcome_scale(question, (values.min(), values.max()), 0.05)


def curve_scenes(
    question: Question, others: Mapping[str, Any], prior: Any = None, name: str = "", **more: Any
) -> list[CurveScene]:
    """Along each predictor, the middle curves of `others` and the band of `prior`; none for other kinds."""
    if not any(isinstance(one, RegressionPrior) for one in (prior, *others.values())):
        return []
    slices, title = main_slices(regression_settings(question).design), value_title(question)
    scenes = (CurveScene(along, None, title, prior, name, others=others, **more) for along in slices)
    return [replace(scene, scale=scale_for_priors(question, scene)) for scene in scenes]


class _Strokes(Overlay):
    def __init__(self, fill: QColor) -> None:
        super().__init__()
        self._fill = fill
        self.areas: list[Any] = []
        self.lines: list[tuple[QPen, Any]] = []

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._fill)
        for area in self.areas:
            painter.drawPolygon(area)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for stroke, line in self.lines:
            painter.setPen(stroke)
            painter.drawPolyline(line)


class RegressionFigure(MagnifiedFigure):
    def __init__(self) -> None:
        super().__init__(tr("The outcome against a predictor"))
        colours = self.theme
        self.strokes, self._dots = _Strokes(tinted(colours.accent, 0.16)), Dots(colours.muted)
        self._main, self._sample = pen(colours.accent, 2), pen(tinted(colours.accent, 0.4))
        self._range, self._dashes = pen(colours.muted), pen(colours.text, dashed=True)
        self._band = tinted(colours.accent, 0.25)
        self.shown: CurveScene | None = None
        self.legend.least_rows = 1
        self.add(self.strokes, self._dots)

    def across(self, values: Sequence[Any]) -> Floats:
        """The positions of values of the predictor."""
        assert self.shown is not None
        axis = self.shown.along.axis
        return self.x.position(values if axis.numeric else [*map(axis.levels.index, values)])

    def draw(self, scene: CurveScene) -> None:
        if self.shown is None or self.shown.along is not scene.along:
            self._lay_out(scene.along)
        self.shown = scene
        self._magnify()
        self.set_y(scene.scale, scene.title)
        self.strokes.areas, self.strokes.lines = [], []
        x = self.across(scene.along.values)
        named = self._draw_prior(scene, scene.prior) if scene.prior else {}
        few = len(scene.others) <= _MOST_COLOURED
        for index, (name, other) in enumerate(scene.others.items() if scene.scale else ()):
            stroke = pen(self.theme.colour(index + 1) if few else self.theme.faint, self.zoom)
            named[name if few else tr("Each expert")] = stroke
            self._stroke(stroke, x, *other.quantiles(scene.along.rows, (0.5,)))
        for edge in scene.individuals:
            named[tr("9 in 10 individuals")] = self._dashes
            self._stroke(self._dashes, x, edge)
        if scene.supposed:
            value, outcome = scene.supposed
            named[tr("Supposed")] = stroke = pen(self.theme.colour(1), 5)
            self._stroke(stroke, self.across([value]) + np.array([-0.025, 0.025]), [outcome] * 2)
        dots: list[tuple[float, float]] = []
        for value, outcomes in scene.stated if scene.scale else ():
            self._stroke(self._range, place := self.across([value] * len(outcomes)), outcomes)
            dots += zip(place.tolist(), self.y.position(outcomes).tolist(), strict=True)
        self._dots.place(dots)
        self.legend.show_entries(named)
        self.strokes.update()

    def _lay_out(self, along: Slice) -> None:
        axis = along.axis
        title = f"{axis.name} ({axis.unit})" if axis.unit else axis.name
        if along.others:
            title = tr("{axis}, with {others}", axis=title, others=along.others)
        title = abridged(title, _LETTERS_ACROSS)
        if axis.numeric:
            self.set_x(Scale.around(along.values, axis.scale == "log", margin=0.06), title)
        else:
            room = max(6, _LETTERS_ACROSS // len(axis.levels))
            ticks = [(at, abridged(level, room)) for at, level in enumerate(axis.levels)]
            self.set_x(Scale(-0.5, len(axis.levels) - 0.5), title, ticks)

    def _draw_prior(self, scene: CurveScene, prior: RegressionPrior) -> dict[str, Any]:
        stretch, (first, last) = scene.stretch or scene.along, scene.levels
        rows, x = stretch.rows, self.across(stretch.values)
        band = prior.quantiles(rows, (first, 0.5, last))
        for sample in prior.curves(rows, scene.samples):
            self._stroke(self._sample, x, sample)
        pieces = [(x, band)]
        if not scene.along.axis.numeric:
            sides = np.array([-_HALF_BLOCK, _HALF_BLOCK]) / len(scene.along.values)
            pieces = [(place + sides, band[:, [at, at]]) for at, place in enumerate(x)]
        for places, (low, middle, high) in pieces:
            heights = self.y.position(np.r_[low, high[::-1]]).clip(-1, 2)
            self.strokes.areas.append(polygon(np.r_[places, places[::-1]], heights))
            self._stroke(self._main, places, middle)
        named = {scene.name: self._main, tr("{chance} band", chance=percent(last - first)): self._band}
        return named | ({tr("Some possibilities"): self._sample} if scene.samples else {})

    def _stroke(self, stroke: QPen, x: Floats, outcomes: Any) -> None:
        self.strokes.lines.append((stroke, polygon(x, self.y.position(outcomes).clip(-5, 6))))
