"""Density and cumulative curves: one that matters, and any number to compare it with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import cycle, pairwise

import numpy as np
from PySide6.QtGui import QPen

from elicitor_gui.phrasing import percent
from elicitor_gui.plots.answers.reference import ReferenceLine
from elicitor_gui.plots.curve import Curve
from elicitor_gui.plots.figure import Reused, pen
from elicitor_gui.plots.live import LiveFigure
from elicitor_gui.plots.profiles import Spike, cumulative_line, density_line, peak_height, spikes
from elicitor_gui.plots.scale import Scale, Tick
from elicitor_gui.plots.shading import Bands, Dots, Spikes
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.remembering import quantiles_of
from elicitor_gui.translation import tr

CHANCE_AXIS = Scale(-0.02, 1.02, labels="probability")
"""A little past both ends, so that a line at 0% or 100% is seen whole."""


@dataclass(frozen=True)
class Curves:
    """What a density or cumulative figure shows."""

    scale: Scale
    main: Distribution | None = None
    others: Mapping[str, Distribution] = field(default_factory=dict)
    name: str = ""
    """What the legend calls `main`; it has an entry only beside others."""
    points: Sequence[tuple[float, float]] = ()
    """Stated values with the probability below each. Their probabilities divide the shading."""
    title: str = ""
    reference: Tick | None = None
    in_per_cent: bool = False
    """Whether the values are. The chances of the bands are then not."""
    steady: bool = False
    """Whether a labelled axis of chances should hold still, as in a drag, while the bars suit it."""


class CurveFigure(LiveFigure):
    shows_legend = True

    def __init__(self, name: str, aligned: bool) -> None:
        super().__init__(name, aligned)
        self._others = Reused(self, Curve)
        self._main_pen = pen(self.theme.accent, 2)
        self.main = Curve(pen=self._main_pen)
        self.main.setZValue(5)
        self.add(self.main)
        self.reference = ReferenceLine(self)
        self._pens = [pen(self.theme.colour(i + 1)) for i in range(8)]
        self._pens += [pen(self.theme.colour(i + 1), 1, dashed=True) for i in range(9)]

    def _draw(
        self, curves: Curves, main: tuple[Floats, Floats] | None, others: list[tuple[Floats, Floats]]
    ) -> None:
        self.set_x(curves.scale, curves.title)
        self.reference.place(curves.scale, curves.reference)
        self.main.setVisible(main is not None)
        if main is not None:
            self.main.trace(*main)
        named = main is not None and curves.name and curves.others
        legend: dict[str, QPen] = {curves.name: self._main_pen} if named else {}
        drawn = zip(curves.others, others, self._others.take(len(others)), strict=True)
        for index, (name, line, item) in enumerate(drawn):
            legend[name] = self._pens[index % len(self._pens)]
            item.trace(*line, legend[name])
        self.legend.show_entries(legend if self.shows_legend else {})
        self.redraw()


class DensityFigure(CurveFigure):
    """Areas are probabilities on any scale. The main curve is shaded in bands between the stated levels."""

    def __init__(self, aligned: bool = False, name: str = "") -> None:
        super().__init__(name or tr("Where the value is likely to be"), aligned)
        self.set_y(None)
        self._bands = Bands(self.theme.accent, self.theme.text, self.small_font())
        self.spikes = Spikes(self.theme.text, self.theme.surface, self.small_font())
        self.add(self._bands, self.spikes)

    def draw(self, curves: Curves) -> None:
        own = None if curves.main is None else _sampled(curves.main, curves.scale)
        main, bars = own and density_line(*own, apart=True), own is not None and own[0].has_bars
        others = [heights(one, curves.scale, apart=False) for one in curves.others.values()]
        peaks = [peak_height(y) for _, y in others]
        # One spike among many curves is cut off rather than allowed to flatten the rest.
        usual = peak_height(main[1]) if main else float(np.median(peaks or [1.0]))
        headroom = 1.14 if curves.reference else 1.06
        top = headroom * max([usual, *(min(peak, (2 if main else 4) * usual) for peak in peaks)]) or 1.0
        if not self._aligned:
            width, held = curves.scale.high - curves.scale.low, self.scales["left"]
            if not (bars and curves.steady and held and 0.15 < top / width / held.high < headroom):
                held = Scale(0, top / width * (1.25 if curves.steady else 1), labels="probability")
            top = held.high * width if bars else top
            self.set_y(held if bars else None)
        main = main and (main[0], np.minimum(main[1] / top, 1.1))
        self._draw(curves, main, [(x, np.minimum(y / top, 1.1)) for x, y in others])
        stroked = [*zip(curves.others.values(), cycle(self._pens)), (curves.main, self._main_pen)]
        self.spikes.place(
            [(spike, stroke) for one, stroke in stroked if one for spike in spikes_of(one, curves.scale)]
        )
        levels = sorted({p for _, p in curves.points if 0 < p < 1})
        if main is None or curves.main is None:
            self._bands.divide(None, [], [])
        elif curves.main.has_atoms:
            # No cut between two values leaves just the stated chance on each side.
            self._bands.divide(main, [], [], bars=bars)
        else:
            cuts = curves.scale.position(quantiles_of(curves.main, levels)).tolist() if levels else []
            shares = [high - low for low, high in pairwise([0, *levels, 1])] if levels else []
            self._bands.divide(main, cuts, shares, curves.in_per_cent)


class CumulativeFigure(CurveFigure):
    """The chance of being below each value, with the stated points as dots."""

    def __init__(self, aligned: bool = False) -> None:
        super().__init__(tr("Chance of being below each value"), aligned)
        self._ticks = [(p, percent(p)) for p in (0, 0.5, 1)]
        self._title_chances(False)
        self._dots = Dots(self.theme.text)
        self.add(self._dots)

    def _title_chances(self, steps: bool) -> None:
        self.set_y(CHANCE_AXIS, "" if self._aligned else chance_title(steps), self._ticks)

    def draw(self, curves: Curves) -> None:
        self._title_chances(curves.main is not None and curves.main.has_atoms)
        main = None if curves.main is None else _steps(curves.main, curves.scale)
        self._draw(curves, main, [_steps(one, curves.scale) for one in curves.others.values()])
        x, p = np.array(curves.points).reshape(-1, 2).T
        along, up = curves.scale.position(x).tolist(), CHANCE_AXIS.position(p).tolist()
        self._dots.place([*zip(along, up, strict=True)])


def chance_title(steps: bool) -> str:
    return tr("Chance of this or less") if steps else tr("Chance of being below")


def heights(distribution: Distribution, scale: Scale, apart: bool = True) -> tuple[Floats, Floats]:
    """Positions, and the mean density in a thin slice at each, so that no peak falls between two samples."""
    return density_line(*_sampled(distribution, scale), apart)


def spikes_of(distribution: Distribution, scale: Scale) -> list[Spike]:
    """What `heights` leaves out."""
    return spikes(*_sampled(distribution, scale)) if distribution.has_atoms else []


def silhouette(distribution: Distribution, scale: Scale) -> tuple[Floats, Floats]:
    """For a small picture: one line, with the spikes in it, whose greatest height is 1."""
    x, y = heights(distribution, scale)
    y = np.minimum(y / (peak_height(y) or 1), 1)
    for spike in spikes_of(distribution, scale):
        at, foot = np.searchsorted(x, spike.position), float(np.interp(spike.position, x, y))
        x, y = np.insert(x, at, [spike.position] * 3), np.insert(y, at, [foot, 1, foot])
    return x, y


def _steps(distribution: Distribution, scale: Scale) -> tuple[Floats, Floats]:
    along, chances = cumulative_line(*_sampled(distribution, scale))
    return along, CHANCE_AXIS.position(chances)


def _sampled(distribution: Distribution, scale: Scale) -> tuple[Scale, Floats]:
    return _at_slices(distribution.cdf, scale.suited([distribution]))  # type: ignore[arg-type]


@lru_cache(maxsize=32)
def _at_slices(cdf: Callable[[Floats], Floats], scale: Scale) -> tuple[Scale, Floats]:
    """Once for the density and the cumulative curve, and once in a drag for the curves that stay."""
    return scale, cdf(scale.slices)
