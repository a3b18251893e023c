"""Experts and pools on one scale: as intervals, as densities, and as cumulative curves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPen

from elicitor_gui.phrasing import in_hundreds, percent
from elicitor_gui.plots.answers.distributions import CHANCE_AXIS, chance_title
from elicitor_gui.plots.answers.reference import ReferenceLine
from elicitor_gui.plots.figure import pen, pg
from elicitor_gui.plots.lines import Lines
from elicitor_gui.plots.magnified import MagnifiedFigure
from elicitor_gui.plots.pooling.items import Caption, Captions, IntervalRow, NumberColumns, NumberTable, Rows
from elicitor_gui.plots.profiles import cumulative_line, density_line, spikes
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.shading import Spikes
from elicitor_gui.plots.theme import screen_density, tinted
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.study.pooling.comparison import Outline

INTERVAL_KEY = "Line: 90% interval. Bar: middle half. Notch or dot: median. Arrow: median off the scale."
_MOST_COLOURED_EXPERTS = 5
_LONGEST_LABEL = 28


@dataclass(frozen=True, eq=False)
class Scene:
    """Each line's distribution function is given at the scale's `slices`."""

    scale: Scale
    title: str
    experts: Sequence[Outline]
    results: Sequence[Outline]
    selected: str = ""
    """The key of the result that stands out."""
    focus: str = ""
    """The key of the expert who stands out."""
    without: Outline | None = None
    truth: float | None = None
    event: bool = False
    reference: tuple[float, str] | None = None
    """A value to mark, and its label."""
    earlier: Sequence[Outline] = ()
    """The answers that experts moved from, under the same keys."""
    numbers: NumberTable | None = None


class PoolFigure(MagnifiedFigure):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.shown: Scene | None = None
        self._truth = pg.PlotCurveItem(pen=pen(self.theme.text, dashed=True))
        self._notes = Captions(self.small_font())
        self._reference = ReferenceLine(self)
        self.add(self._truth, self._notes)
        self.plotItem.vb.sigResized.connect(lambda: self.shown and self.draw(self.shown))

    def draw(self, scene: Scene) -> None:
        self.shown = scene
        self._magnify()
        self.set_x(scene.scale, scene.title)
        notes = self._draw(scene)
        self._reference.place(scene.scale, scene.reference)
        self._truth.setVisible(scene.truth is not None)
        if scene.truth is not None:
            at = float(scene.scale.position(scene.truth))
            self._truth.setData([at, at], [0, 1])
            text = "◂ True value" if at < 0 else "True value ▸" if at > 1 else "True value"
            notes.append(Caption(min(max(at, 0), 1), 0.98, text, self.theme.text))
        self._notes.place(notes)

    def _draw(self, scene: Scene) -> list[Caption]:
        raise NotImplementedError

    def _coloured(self, scene: Scene) -> list[tuple[Outline, str]]:
        """The results that exist. Each keeps its colour whichever others are missing."""
        return [
            (line, self.theme.text if line.key == "consensus" else self.theme.colour(index))
            for index, line in enumerate(scene.results)
            if line.quantiles is not None
        ]

    def _least_width(self, scene: Scene) -> float:
        rows = scene.numbers.rows.values() if scene.numbers else ()
        return 500 + 9 * max((len("".join(cells)) for cells in rows), default=0)


class IntervalFigure(PoolFigure):
    """A row each: the 90% interval, the middle half and the median; or an event's probability."""

    picked = Signal(str)
    """The key of the row that was clicked."""

    def __init__(self) -> None:
        super().__init__("Each expert and each pool, as an interval")
        self._rows = Rows(self.theme.surface, tinted(self.theme.accent, 0.1))
        self._columns = NumberColumns(self.plotItem, self.small_font(), self.theme)
        self.add(self._rows)

    def _draw(self, scene: Scene) -> list[Caption]:
        theme, height = self.theme, max(self.plotItem.vb.height(), 1.0)
        usual = theme.accent if scene.earlier else theme.muted
        rows = [
            (line, theme.faint if line.share == 0 else theme.text if line.key == scene.focus else usual)
            for line in scene.experts
        ]
        rows += self._coloured(scene)
        if scene.without is not None and scene.without.quantiles is not None:
            rows.append((scene.without, theme.faint))
        count, others = len(scene.experts), len(rows) - len(scene.experts)
        # Results keep a readable height however many experts share the rest.
        tall = min(max(height / (len(rows) + 1.2), 17), 46, height / (others + 3)) / height
        thin = min(tall, (1 - (others + 1.2) * tall) / max(count, 1))
        top = 1 - max(0.7 * tall, (1 - count * thin - (others + 0.5) * tall) / 2)
        places = [top - (at + 0.5) * thin for at in range(count)]
        places += [top - count * thin - (at + 1) * tall for at in range(others)]
        positions = (
            scene.scale.position(np.array([line.quantiles for line, _ in rows])).clip(-0.1, 1.1).tolist()
        )
        earlier = {line.key: line.quantiles for line in scene.earlier}
        ticks, marks, faint = [], [], []
        for at, ((line, colour), y) in enumerate(zip(rows, places, strict=True)):
            size = (thin if at < count else tall) * height
            lit = line is not scene.without and line.key in (scene.selected, scene.focus)
            if size >= 12 or lit:
                ticks.append((y, _short(line.label)))
            gap = 0.0
            if (before := earlier.get(line.key)) is not None:
                gap, x = min(0.22 * size, 5) / height, scene.scale.position(before).clip(-0.1, 1.1).tolist()
                faint.append(IntervalRow(line.key, y + gap, min(size, 22) / 2, x, theme.faint, False))
            marks.append(IntervalRow(line.key, y - gap / 2, size, positions[at], colour, lit))
        self.set_y(Scale(), ticks=ticks)
        self._rows.place([*faint, *marks])
        legible = {mark.key: y for mark, y in zip(marks, places, strict=True) if mark.size >= 12}
        self._columns.place(scene.numbers, legible)
        if scene.numbers or not scene.event:
            return []
        return [
            Caption(min(max(mark.x[4], 0), 1), mark.y, percent(line.median or 0.0), colour)
            for (line, colour), mark in zip(rows, marks, strict=True)
            if mark.size >= 12
        ]

    def _least_height(self, scene: Scene) -> float:
        return 90 + 14 * len(scene.experts) + 17 * (len(scene.results) + 2)

    def mousePressEvent(self, event: Any) -> None:
        y = self.position_under(event).y()
        if event.button() == Qt.MouseButton.LeftButton and self._rows.rows:
            self.picked.emit(min(self._rows.rows, key=lambda row: abs(row.y - y)).key)


class _CurveFigure(PoolFigure):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._curves = Lines()
        self.add(self._curves)
        self._pens: dict[tuple[str, float, bool], QPen] = {}

    def _heights(self, scene: Scene, cdfs: Floats) -> tuple[Floats, Floats]:
        """Positions, and a row of heights for each distribution function: the experts', then the results'."""
        raise NotImplementedError

    def _mark_lumps(self, scene: Scene, lines: list[tuple[Outline, QPen]]) -> None:
        """A cumulative curve shows them by itself."""

    def _pen(self, colour: str, width: float = 1, dashed: bool = False) -> QPen:
        if (key := (colour, width * self.zoom, dashed)) not in self._pens:
            self._pens[key] = pen(*key)
        return self._pens[key]

    def _draw(self, scene: Scene) -> list[Caption]:
        theme, count = self.theme, len(scene.experts)
        few = count <= _MOST_COLOURED_EXPERTS
        # Wide pens are slow, so on a fine screen the experts' are darker instead.
        usual = theme.faint if count < 10 or screen_density() > 1 else theme.edge
        lines = []
        for at, line in enumerate(scene.experts):
            grey = theme.text if line.key == scene.focus else theme.edge if line.share == 0 else usual
            lines.append((line, self._pen(theme.colour(-1 - at) if few else grey)))
        for line, colour in self._coloured(scene):
            lit = line.key == scene.selected
            lines.append((line, self._pen(colour, 2.5 if lit else 1, dashed=not lit)))
        if scene.without is not None and scene.without.cdf is not None:
            lines.append((scene.without, self._pen(theme.muted, dashed=True)))
        x, heights = self._heights(scene, np.array([line.cdf for line, _ in lines]))
        order = sorted(
            range(len(lines)), key=lambda at: 2 if at >= count else lines[at][0].key == scene.focus
        )
        self._curves.place(x, heights[order], [lines[at][1] for at in order], self.height())
        self._mark_lumps(scene, lines)
        named = [pair for pair in lines[:count] if few or pair[0].key == scene.focus]
        entries = {_named(line, scene): stroke for line, stroke in [*lines[count:], *named]}
        self.legend.show_entries(entries if few else {**entries, "Each expert": self._pen(usual)})
        return []


class PoolDensityFigure(_CurveFigure):
    def __init__(self) -> None:
        super().__init__("Each expert and each pool, as a density")
        self.set_y(None)
        self.spikes = Spikes(self.theme.text, self.theme.surface, self.small_font())
        self.add(self.spikes)

    def _mark_lumps(self, scene: Scene, lines: list[tuple[Outline, QPen]]) -> None:
        drawn = []
        for line, stroke in sorted(
            lines, key=lambda pair: pair[0].key == scene.selected and pair[0] is not scene.without
        ):
            for spike in () if line.cdf is None else spikes(scene.scale, line.cdf):
                drawn.append((spike._replace(label=f"{_short(line.label)}. {spike.label}"), stroke))
        self.spikes.place(drawn)

    def _heights(self, scene: Scene, cdfs: Floats) -> tuple[Floats, Floats]:
        along, masses = density_line(scene.scale, cdfs)
        peaks = masses[:, 4:-4].max(axis=1)
        if scene.scale.has_bars:
            return along, masses / (1.12 * peaks.max() or 1)
        experts, results = peaks[: len(scene.experts)], peaks[len(scene.experts) :]
        # One spike among many curves is cut off. The height moves in steps, so it is still during a drag.
        usual = (
            min(experts.max(initial=0), (2.5 if len(experts) < 9 else 1.5) * np.median(experts))
            if len(experts)
            else 0
        )
        needed = max(usual, min(results.max(initial=0), 2 * usual or np.inf)) or 1.0
        top = (
            1.12 * usual * 1.25 ** np.ceil(np.log(needed / usual) / np.log(1.25)) if usual else 1.12 * needed
        )
        return along, np.minimum(masses / top, 1.1)


class PoolCumulativeFigure(_CurveFigure):
    def __init__(self) -> None:
        super().__init__("Each expert and each pool, as the chance of being below each value")

    def _heights(self, scene: Scene, cdfs: Floats) -> tuple[Floats, Floats]:
        title = chance_title(scene.scale.has_bars or bool(scene.scale.lumps))
        self.set_y(CHANCE_AXIS, title, [(p, in_hundreds(p)) for p in (0, 0.25, 0.5, 0.75, 1)])
        along, chances = cumulative_line(scene.scale, cdfs)
        return along, CHANCE_AXIS.position(chances)


FIGURES = {"Intervals": IntervalFigure, "Density": PoolDensityFigure, "Cumulative": PoolCumulativeFigure}


def _named(line: Outline, scene: Scene) -> str:
    """Curves have no rows to put their numbers in, so the legend has the middle one."""
    cells = scene.numbers.rows.get(line.key) if scene.numbers else None
    return (
        f"{_short(line.label)}: {cells[len(cells) // 2]}" if cells and len(cells) % 2 else _short(line.label)
    )


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"
