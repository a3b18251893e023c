"""Assurance against sample size, and the prior of the effect that it rests on."""

from collections.abc import Sequence

import numpy as np

from elicitor_gui.plots.curve import Curve
from elicitor_gui.plots.figure import Figure, Reused, pen
from elicitor_gui.plots.profiles import density_line, peak_height
from elicitor_gui.plots.scale import Scale, WholeScale
from elicitor_gui.plots.shading import Bands, Dots
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.study.decide.assurance_account import AssuranceAccount, AssuranceLine

WHAT_IF = "What if"
_ACROSS = np.array([0.0, 1.0])


class AssuranceFigure(Figure):
    def __init__(self, aligned: bool = False) -> None:
        super().__init__("Assurance against sample size", aligned)
        self._curves = Reused(self, Curve)
        self._supposed, self._size = Curve(pen=pen(self.theme.accent, 2)), Curve(pen=pen(self.theme.accent))
        self._least = Dots(self.theme.text)
        self.add(self._size, self._supposed, self._least)
        self.set_y(Scale.of_probability(), "" if aligned else "Assurance")
        self._along = np.empty(0)

    def draw(self, account: AssuranceAccount) -> None:
        found, theme = account.found, self.theme
        self.setAccessibleDescription(account.summary)
        self.set_x(WholeScale(0, float(account.sizes[-1])), account.size_title)
        self._along = self.x.position(account.sizes)
        pool, *experts = account.lines
        colours = theme.series[1:]  # The first is too like that of “What if”.
        drawn = [
            (pool.name, self._along, pool.curves[0], pen(theme.text, 2)),
            ("Its ceiling", _ACROSS, np.full(2, pool.ceiling), pen(theme.text, dashed=True)),
            ("Target", _ACROSS, np.full(2, found.design.target), pen(theme.muted)),
            *(
                (one.name, self._along, one.curves[0], pen(colours[at % len(colours)]))
                for at, one in enumerate(experts)
            ),
        ]
        for curve, (_, x, y, stroke) in zip(self._curves.take(len(drawn)), drawn[::-1], strict=True):
            curve.setData(x, y, pen=stroke)
        self.legend.show_entries({name: stroke for name, *_, stroke in drawn})
        least = found.least_size
        self._least.place([(float(self.x.position(least)), found.design.target)] if least else [])
        self.mark(found.size)

    def mark(self, size: int) -> None:
        self._size.setData(np.full(2, self.x.position(size)), _ACROSS)

    def suppose(self, line: AssuranceLine | None) -> None:
        self._supposed.setVisible(line is not None)
        if line:
            self._supposed.setData(self._along, line.curves[0])


class EffectFigure(Figure):
    """The effect given that there is one, with the chance on each side of no effect."""

    def __init__(self) -> None:
        super().__init__("The effect's prior", aligned=True)
        self._bands = Bands(self.theme.accent, self.theme.text, self.small_font())
        pens = {"The study's prior": pen(self.theme.text, 2), WHAT_IF: pen(self.theme.accent, 2)}
        self._prior, self._supposed = (Curve(pen=one) for one in pens.values())
        self.add(self._bands, self._prior, self._supposed)
        self.legend.show_entries(pens)
        self.set_y(None)
        self._height = 1.0

    def _density(self, effect: Distribution) -> tuple[Floats, Floats]:
        return density_line(self.x, effect.cdf(self.x.slices))

    def draw(self, scale: Scale, effect: Distribution) -> None:
        self.set_x(scale)
        along, up = self._density(effect)
        self._height = 1.3 * peak_height(up) or 1
        self._prior.setData(along, up / self._height)

    def suppose(self, effect: Distribution | None, null: float | None, sides: Sequence[float]) -> None:
        """None stands for the prior itself. `sides` are the chances below `null` and above it."""
        self._supposed.setVisible(effect is not None)
        along, up = self._prior.getData()
        if effect is not None:
            up = np.minimum(self._density(effect)[1] / self._height, 1.05)
            self._supposed.setData(along, up)
        cuts = [] if null is None else [float(self.x.position(null))]
        self._bands.divide((along, up), cuts, [round(one, 2) for one in sides] if cuts else [])
