"""Default priors on a chosen scale, priors computed point by point, and the cautions."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtGui import QPen

from elicitor_gui.phrasing import percent, rounded_number
from elicitor_gui.plots.figure import pen
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.sketch import Sketch
from elicitor_gui.plots.theme import tinted
from elicitor_gui.stats.defaults.cautions import Distances, Risks
from elicitor_gui.stats.defaults.curves import DefaultCurves
from elicitor_gui.stats.defaults.numerical import PriorCurve
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.quadrature import Quadrature


class NamedLines(Sketch):
    def show_lines(self, x: Floats, lines: Mapping[str, tuple[Floats, QPen]], **keyed: QPen) -> None:
        """Draw on the present axes. `keyed` are further entries for the legend."""
        for y, stroke in lines.values():
            self.line(x, np.minimum(y, self.y.value(1.5)), stroke)
        self.legend.show_entries({name: stroke for name, (_, stroke) in lines.items()} | keyed)

    def _frame(self, curves: DefaultCurves, title: str, heights: list[Floats]) -> None:
        """Tall enough for the middle of every curve. Their poles run off the top."""
        self.wipe()
        low, high = float(curves.values[0]), float(curves.values[-1])
        across = Scale(min(low, 0), 1 if high < 1 else high)
        self.set_x(across, title, across.ticks(480))
        self.set_y(Scale(0, 2.2 * max(float(np.median(one[40:-40])) for one in heights)), ticks=())


class DefaultsFigure(NamedLines):
    def __init__(self) -> None:
        super().__init__("Default priors")

    def draw(self, curves: DefaultCurves, title: str, names: Mapping[str, str], chosen: str) -> None:
        """`names` are by rule. Rules with one name have one prior, and so one line."""
        self._frame(curves, title, list(curves.priors.values()))
        rules = {name: rule for rule, name in names.items()}
        lines = {
            name: (curves.priors[rule], pen(self.theme.colour(index), 3 if name == names[chosen] else 1))
            for index, (name, rule) in enumerate(rules.items())
        }
        self.show_lines(curves.values, lines)


class FlatnessFigure(NamedLines):
    """Priors that are each flat on some scale disagree. Jeffreys' rule gives one prior on all of them."""

    def __init__(self) -> None:
        super().__init__("Flat priors change with the scale")

    def draw(self, curves: DefaultCurves, title: str) -> None:
        self._frame(curves, title, [*curves.flat.values(), curves.priors["jeffreys"]])
        lines = {"Jeffreys": (curves.priors["jeffreys"], pen(self.theme.colour(0), 3))}
        for index, (label, heights) in enumerate(curves.flat.items(), start=1):
            lines[f"Flat in {label}"] = heights, pen(self.theme.colour(index), dashed=True)
        self.show_lines(curves.values, lines)
        if curves.rederived is not None:
            self.dots(curves.values[::20], np.minimum(curves.rederived, self.y.value(1.5)), self.theme.text)


class ComputedFigure(NamedLines):
    def __init__(self) -> None:
        super().__init__("The computed prior")

    def draw(self, curve: PriorCurve, parameter: str) -> None:
        self.wipe()
        low, high = curve.band()
        wide = 0 < 100 * curve.values[0] < curve.values[-1] and not 0.5 < curve.values[-1] < 1
        steep = high.max() > 200 * low.min() > 0
        self.set_x(Scale.around(curve.values, wide, margin=0.02), parameter)
        self.set_y(
            Scale.around([low.min(), high.max()], True) if steep else Scale(0, 1.08 * float(high.max())),
            f"Prior, relative to its value at {rounded_number(curve.relative_to, 4)}",
        )
        lines = {
            "Jeffreys" if curve.method == "jeffreys" else "Reference": (
                curve.ratios,
                pen(self.theme.accent, 2),
            )
        }
        if curve.exact is not None:
            lines["Known limit"] = curve.exact, pen(self.theme.colour(1), dashed=True)
        keyed = {}
        if curve.errors.any():
            self.band(curve.values, low, high, shade := tinted(self.theme.accent, 0.25))
            keyed["95% Monte Carlo band"] = pen(shade, 7)
        self.show_lines(curve.values, lines, **keyed)
        self.dots(curve.values, curve.ratios, self.theme.accent)


class MassFigure(Sketch):
    """The probabilities of single values, by default lined up with a marker scale."""

    def __init__(self, aligned: bool = True) -> None:
        super().__init__("Probabilities of the possible values", aligned=aligned)

    def draw(self, prior: Distribution, scale: Scale) -> None:
        self.wipe()
        # The quantiles at these levels include every value whose bar could be seen.
        values = np.unique(prior.ppf(np.arange(0.5, 2000) / 2000))
        chances = prior.pdf(values)
        self.set_x(scale)
        self.set_y(Scale(0, 1.08 * float(chances.max()), labels="probability"))
        half = 0.4 * np.diff(values).min(initial=(scale.high - scale.low) / 12)
        along = np.add.outer(values, [-half, -half, half, half]).ravel()
        self.band(along, 0 * along, np.outer(chances, [0, 1, 1, 0]).ravel(), tinted(self.theme.accent, 0.6))


class RatioFigure(NamedLines):
    """The posterior of the ratio of two variances, on a log scale."""

    def __init__(self) -> None:
        super().__init__("Posterior of the variance ratio")
        self.set_y(None)

    def draw(self, posterior: Quadrature) -> None:
        self.wipe()
        ends = np.clip(posterior.ppf([0.005, 0.995]), 1e-30, 1e30)
        self.set_x(Scale.around(ends, True), "Variance between groups ÷ variance within groups")
        shares = np.diff(posterior.cdf(self.x.grid(201)))
        middles, up = self.x.value(np.arange(0.5, 200) / 200), 0.92 * shares / (shares.max() or 1)
        self.band(middles, 0 * up, up, tinted(self.theme.accent, 0.16))
        self.line(middles, up, pen(self.theme.accent, 2))


class CautionFigure(NamedLines):
    def draw_posteriors(self, densities: Mapping[str, Floats], x: Floats) -> None:
        self.wipe()
        self.set_x(Scale.of_probability(), "Chance of success")
        self.set_y(
            Scale(0, 1.1 * max((float(np.sort(y)[-6]) for y in densities.values()), default=1)), ticks=()
        )
        named = enumerate(densities.items())
        self.show_lines(x, {name: (y, pen(self.theme.colour(index), 2)) for index, (name, y) in named})

    def draw_binomials(self, distances: Distances, p1: float, p2: float) -> None:
        self.wipe()
        tallest = np.maximum(distances.first, distances.second)
        counts = np.flatnonzero(tallest > 0.002 * tallest.max())
        counts = np.arange(counts[0], counts[-1] + 1)
        self.set_x(Scale(counts[0] - 0.5, counts[-1] + 0.5), "Successes")
        self.set_y(Scale(0, 1.08 * float(tallest.max())), ticks=())
        pairs = enumerate(((p1, distances.first), (p2, distances.second)))
        lines = {
            f"p = {percent(p)}": (y[counts].repeat(2), pen(self.theme.colour(i), 2)) for i, (p, y) in pairs
        }
        self.show_lines(np.add.outer(counts, [-0.5, 0.5]).ravel(), lines)

    def draw_risks(self, norms: Floats, risks: Risks, marked: float) -> None:
        self.wipe()
        self.set_x(Scale(0, float(norms[-1])), "Distance of the true means from 0, in sds")
        self.set_y(Scale(0, 1.08 * risks.flat), "Total squared error")
        self.line([marked, marked], [0, risks.flat], pen(self.theme.muted, dashed=True))
        named = {
            "Flat prior": np.full(norms.size, float(risks.flat)),
            "James-Stein": risks.james_stein,
            "Positive part": risks.positive_part,
        }
        self.show_lines(
            norms, {name: (y, pen(self.theme.colour(i), 2)) for i, (name, y) in enumerate(named.items())}
        )
