"""A forest plot of earlier studies, above the priors for a new one."""

import numpy as np

from elicitor_gui.phrasing import abridged
from elicitor_gui.plots.answers.distributions import heights
from elicitor_gui.plots.figure import pen
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.sketch import Sketch
from elicitor_gui.plots.theme import tinted
from elicitor_gui.study.earlier.measures import MEASURES
from elicitor_gui.study.earlier.predicting import measure_in
from elicitor_gui.study.priors.earlier import EarlierAccount
from elicitor_gui.study.values import value_title

_MOST_NAMED = 16
_LONGEST = 22


def height_for(account: EarlierAccount) -> int:
    return 220 + 18 * min(len(account.earlier.lines), _MOST_NAMED)


class ForestFigure(Sketch):
    def __init__(self) -> None:
        super().__init__("Earlier studies and the priors for a new one")

    def draw(self, account: EarlierAccount) -> None:
        self.wipe()
        question, lines = account.earlier.question, account.earlier.lines
        self.setAccessibleDescription(account.summary)
        on_logs = MEASURES[measure_in(question, account.earlier.given)].scale == "log"
        drawn = question.but(scale="log", lower=question.lower or 0) if on_logs else question
        scale = Scale.showing(account.priors.values(), drawn, [line.estimate for line in lines])
        # The studies fill the upper part, and the densities the rest.
        floor = max(0.36, 0.75 - 0.06 * len(lines))
        rows = np.linspace(1, floor, 2 * len(lines) + 1)[1::2]
        names = [(at, abridged(line.label, _LONGEST)) for at, line in zip(rows.tolist(), lines, strict=True)]
        self.set_x(scale, value_title(question))
        self.set_y(Scale(), "", names if len(names) <= _MOST_NAMED else [])
        colours = [self.theme.colour(at) for at in range(len(account.priors))]
        low, high = np.clip(account.earlier.prior.interval(0.95), scale.low, scale.high)
        self.band([low, high], [floor] * 2, [1, 1], tinted(colours[0], 0.12))
        ends = np.clip([(line.low, line.high) for line in lines], scale.low, scale.high)
        self.line(ends, rows.repeat(2), pen(self.theme.text), pairs=True)
        self.dots(np.clip([line.estimate for line in lines], scale.low, scale.high), rows, self.theme.text)
        curves = [heights(prior, scale, apart=False) for prior in account.priors.values()]
        top = max(y.max() for _, y in curves) or 1
        pens = [pen(colour, 1 if at == 2 else 2, dashed=at == 2) for at, colour in enumerate(colours)]
        for (x, y), stroke in zip(curves, pens, strict=True):
            self.line(scale.value(x), 0.94 * floor * y / top, stroke)
        self.legend.show_entries(dict(zip(account.priors, pens, strict=True)))
