"""Priors, the likelihood and posteriors together; and what a prior predicts beside what was seen."""

from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtGui import QPainter, QPen

from elicitor_gui.plots.answers.distributions import heights, spikes_of
from elicitor_gui.plots.figure import Figure, pen
from elicitor_gui.plots.profiles import Spike, peak_height
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.shading import Bands, Overlay, Spikes, polygon
from elicitor_gui.plots.sketch import Sketch
from elicitor_gui.plots.theme import tinted
from elicitor_gui.stats.distribution import Distribution, Floats, Prior
from elicitor_gui.stats.improper import Improper
from elicitor_gui.stats.updating.likelihoods import Likelihood
from elicitor_gui.stats.updating.predictive import Predictive
from elicitor_gui.study.priors.sensitivity import Comparison

MOST_CURVES = 40
"""Of a larger panel, only the first rows and the chosen one are drawn."""
_ALONG = np.linspace(0.002, 0.998, 200)
_BULK = np.array([0.01, 0.99])

Stroke = tuple[Floats, Floats, QPen]


def scale_for(comparison: Comparison, zoomed: bool = False) -> Scale:
    """Room for the posteriors and, unless `zoomed`, the priors that experts gave."""
    outcomes = comparison.outcomes[:MOST_CURVES]
    shown = [one.posterior for one in outcomes if one.posterior is not None]
    if not (zoomed and shown):
        shown += [
            one.prior for one in outcomes if isinstance(one.prior, Distribution) and not one.contender.rule
        ]
    also = [] if zoomed else [comparison.threshold]
    if not shown and (likelihood := comparison.likelihood):
        also += likelihood.spread(_BULK).tolist()
    return Scale.showing(shown, comparison.question, also)


class Strokes(Overlay):
    """Dozens of curves as one item, which spares the bookkeeping of an item for each."""

    def __init__(self) -> None:
        super().__init__()
        self.strokes: list[Stroke] = []

    def place(self, strokes: list[Stroke]) -> None:
        self.strokes = strokes
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for x, y, stroke in self.strokes:
            # A tail that lies on the axis is left out, since painting costs by the length.
            if (visible := np.flatnonzero(y > 0.001)).size:
                kept = slice(max(visible[0] - 1, 0), visible[-1] + 2)
                painter.setPen(stroke)
                painter.drawPolyline(polygon(x[kept], np.minimum(y[kept], 1.1)))


class PosteriorFigure(Figure):
    """Each prior is dashed and its posterior solid, in one colour. The likelihood is the grey hill."""

    def __init__(self, aligned: bool = False) -> None:
        super().__init__("Priors, likelihood and posteriors", aligned)
        self.set_y(None)
        self._hill = Bands(self.theme.faint, self.theme.text, self.small_font())
        self.lines = Strokes()
        self.spikes = Spikes(self.theme.text, self.theme.surface, self.small_font())
        self.add(self._hill, self.lines, self.spikes)
        self._pens = [
            ((pen(colour), pen(tinted(colour, 0.6), dashed=True)), (pen(colour, 2), pen(colour, dashed=True)))
            for colour in self.theme.series
        ]
        self._threshold_pen = pen(self.theme.text)
        self._key = {
            "prior": pen(self.theme.muted, dashed=True),
            "likelihood": pen(tinted(self.theme.faint, 0.35), 7),
        }

    def draw(
        self, comparison: Comparison, scale: Scale, chosen: int = 0, alone: bool = False, moving: bool = False
    ) -> None:
        """Row `chosen` is thick, and the only one if `alone`. While `moving`, other priors are hidden."""
        rows = {
            index: one
            for index, one in enumerate(comparison.outcomes)
            if index == chosen or (not alone and index < MOST_CURVES)
        }
        after = {index: line for index, one in rows.items() if (line := _heights(one.posterior, scale))}
        before = {
            index: line
            for index, one in rows.items()
            if not comparison.planned and (line := _heights(one.prior, scale))
        }
        top = _top(
            [y for _, y in (after or before).values()], before[chosen][1] if chosen in before else None
        )
        strokes: list[Stroke] = []
        lumps: list[tuple[Spike, QPen]] = []
        legend = {} if comparison.planned else dict(self._key)
        for index, one in rows.items():
            solid, dashed = self._pens[index % len(self._pens)][index == chosen]
            prior = None if moving and index != chosen else before.get(index)
            for whole, line, stroke in ((one.prior, prior, dashed), (one.posterior, after.get(index), solid)):
                if line:
                    for spike in spikes_of(whole, scale) if isinstance(whole, Distribution) else ():
                        updated = stroke is solid and not comparison.planned
                        label = f"{'Posterior' if updated else 'Prior'}. {spike.label}"
                        lumps.insert(len(lumps) * (index == chosen), (spike._replace(label=label), stroke))
                    # The chosen row goes last, and so on top.
                    strokes.insert(len(strokes) * (index == chosen), (line[0], line[1] / top, stroke))
                    legend[one.contender.label] = stroke
        if comparison.threshold is not None:
            strokes.append(
                (np.full(2, scale.position(comparison.threshold)), np.arange(2.0), self._threshold_pen)
            )
        self.lines.place(strokes)
        self.spikes.place(lumps)
        hill = _likelihood_heights(comparison.likelihood, scale)
        self._hill.divide(None if hill is None else (_ALONG, hill * min(1 / hill.mean() / top, 0.95)), [], [])
        self.set_x(scale, comparison.part or comparison.question.unit)
        self.legend.show_entries(legend)


def _top(curves: list[Floats], prior: Floats | None) -> float:
    """A pole at a limit, or one spike among many curves, is cut off rather than flattening the rest."""
    peaks = sorted(map(peak_height, curves)) or [1.0]
    wanted = max(peaks[-1], 0 if prior is None else peak_height(prior))
    return 1.08 * min(wanted, 3 * peaks[len(peaks) // 2]) or 1.0


@lru_cache(maxsize=128)
def _heights(prior: Prior | None, scale: Scale) -> tuple[Floats, Floats] | None:
    """An improper prior has no natural height: it is given unit area over what is in view."""
    if isinstance(prior, Distribution):
        return heights(prior, scale, apart=False)
    if not isinstance(prior, Improper):
        return None
    values = scale.value(_ALONG)
    shape = prior.pdf(values) * scale.stretch(values)
    return (_ALONG, shape / shape.mean()) if 0 < shape.mean() < np.inf else None


def _likelihood_heights(likelihood: Likelihood | None, scale: Scale) -> Floats | None:
    """With a peak of 1; None if it has none in view."""
    if likelihood is None:
        return None
    values, (lower, upper) = scale.value(_ALONG), likelihood.domain
    with np.errstate(all="ignore"):
        logs = np.where((values > lower) & (values < upper), likelihood.log(values), -np.inf)
    return np.exp(logs - logs.max()) if np.isfinite(logs.max()) else None


def figure_of(comparison: Comparison) -> PosteriorFigure:
    """For a report."""
    figure = PosteriorFigure()
    figure.draw(comparison, scale_for(comparison))
    return figure


class PredictiveFigure(Sketch):
    def __init__(self) -> None:
        super().__init__("What the prior expected of the data")
        self.set_y(None)

    def draw(
        self, predictive: Predictive, edges: Floats, chances: Floats, label: str, planned: bool = False
    ) -> None:
        self.wipe()
        self.set_x(Scale.around([edges[0], edges[-1]], margin=0.02), predictive.statistic.capitalize())
        gap = 0.06 * (edges[1] - edges[0])
        along = np.column_stack([edges[:-1] + gap] * 2 + [edges[1:] - gap] * 2).ravel()
        up = np.outer(0.92 * chances / (chances.max() or 1), [0, 1, 1, 0]).ravel()
        fill = tinted(self.theme.accent, 0.45)
        self.band(along, 0 * up, up, fill)
        legend = {f"Expected by {label}": pen(fill, 7)}
        if not planned:
            legend["Seen"] = pen(self.theme.error if predictive.conflict else self.theme.text, 2)
            self.line([predictive.observed] * 2, [0, 1], legend["Seen"])
        self.legend.show_entries(legend)
