"""How the decision maker fares with things left out, and on questions that it was not fitted to."""

import math
from collections.abc import Sequence

import numpy as np

from elicitor_gui.plots.figure import pen
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.sketch import Sketch
from elicitor_gui.plots.theme import tinted
from elicitor_gui.study.scoring.robustness import CrossValidation, LeftOut

_MOST_DOTS = 600


class LeaveOutFigure(Sketch):
    def __init__(self) -> None:
        super().__init__("Scores with some left out")

    def show_results(self, results: Sequence[LeftOut], equal: float) -> None:
        self.wipe()
        sizes, scores = np.array(
            [(len(one.left_out), one.combined) for one in results if not math.isnan(one.combined)]
        ).T
        steps = np.unique(sizes)
        self.set_x(Scale(-0.5, steps[-1] + 0.5), "Number left out", [(step, f"{step:g}") for step in steps])
        self.set_y(Scale(0, 1.08 * max(scores.max(), equal) or 1), "Combined score (higher is better)")
        colour, medians = self.theme.colour(0), []
        for step in steps:
            own = np.sort(scores[sizes == step])
            medians.append(np.median(own))
            # Evenly spaced ranks keep the shape and both extremes of a large group.
            shown = own[np.linspace(0, len(own) - 1, min(len(own), _MOST_DOTS)).round().astype(int)]
            spread = np.random.default_rng(0).uniform(-0.22, 0.22, len(shown)) * (len(shown) > 1)
            self.dots(step + spread, shown, tinted(colour, max(0.15, len(shown) ** -0.25)))
        entries = {
            "Median": pen(self.theme.text, 2),
            "Equal weights, nothing left out": pen(self.theme.colour(1), 2, dashed=True),
        }
        self.line(np.add.outer(steps, [-0.32, 0.32]), np.repeat(medians, 2), entries["Median"], pairs=True)
        self.line([self.x.low, self.x.high], [equal] * 2, entries["Equal weights, nothing left out"])
        self.legend.show_entries({"One set": tinted(colour, 0.6), **entries})


class CrossValidationFigure(Sketch):
    def __init__(self) -> None:
        super().__init__("Out-of-sample scores")

    def show_result(self, result: CrossValidation) -> None:
        self.wipe()
        sizes = [fold.training for fold in result.folds]
        series = {
            "With weighting": [fold.combined for fold in result.folds],
            "Equal weights": [fold.equal_combined for fold in result.folds],
        }
        ticks = [(size, str(size)) for size in sizes[:: 1 + len(sizes) // 18]]
        self.set_x(Scale(0.5, sizes[-1] + 0.5), "Questions used to set the weights", ticks)
        self.set_y(Scale(0, 1.1 * max(map(max, series.values())) or 1), "Combined score (higher is better)")
        entries = {
            name: pen(self.theme.colour(index), 2, dashed=index > 0) for index, name in enumerate(series)
        }
        for name, scores in series.items():
            self.line(sizes, scores, entries[name])
            self.dots(sizes, scores, entries[name].color())
        self.legend.show_entries(entries)
