"""Inputs ranked by how much they matter, as bars."""

import numpy as np
from PySide6.QtGui import QColor

from elicitor_gui.phrasing import abridged
from elicitor_gui.plots.figure import pen, pg
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.sketch import Sketch
from elicitor_gui.study.decide.accounts import InputAccount, InputBar

_MOST_INPUTS, _MOST_PAIRS, _LONGEST_LABEL = 15, 5, 44
_ROW, _FRAME = 28, 90


def shown_bars(account: InputAccount) -> list[InputBar]:
    singles, pairs = ([bar for bar in account.bars if len(bar.inputs) == size] for size in (1, 2))
    return singles[:_MOST_INPUTS] + pairs[:_MOST_PAIRS]


def height_for(account: InputAccount) -> int:
    return _FRAME + _ROW * len(shown_bars(account))


class InputsFigure(Sketch):
    def __init__(self) -> None:
        super().__init__("Inputs, ranked")

    def draw(self, account: InputAccount) -> None:
        self.wipe()
        bars, whole = shown_bars(account), account.whole or 1
        self.setAccessibleDescription("; ".join(f"{bar.label}: {bar.text}" for bar in bars))
        rows = np.arange(len(bars))[::-1]
        left_out = f" (the largest {len(bars)} of {len(account.bars)})" * (len(bars) < len(account.bars))
        scale = Scale(0, 1.02 * whole, labels="number" if account.options else "probability")
        self.set_x(scale, account.measure + left_out)
        self.set_y(Scale(-0.6, len(bars) - 0.4), "", list(zip(rows.tolist(), map(_label, bars), strict=True)))
        legend: dict[str, QColor] = {}
        for at, bar in zip(rows, bars, strict=True):
            colour = QColor(self.theme.colour(len(bar.inputs) - 1))
            legend["One input" if len(bar.inputs) == 1 else "Two together"] = colour
            self.band([0, bar.value], [at - 0.34] * 2, [at + 0.34] * 2, colour)
            inside = bar.value > 0.75 * whole
            text = pg.TextItem(
                bar.text, self.theme.surface if inside else self.theme.text, anchor=(inside, 0.5)
            )
            text.setFont(self.small_font())
            text.setPos(float(self.x.position(bar.value)), float(self.y.position(at)))
            self.add(text)
        limit = (
            {"Learning everything": pen(self.theme.muted, dashed=True)}
            if account.options and account.whole
            else {}
        )
        for stroke in limit.values():
            self.line([whole] * 2, [self.y.low, self.y.high], stroke)
        self.legend.show_entries({**(legend if len(legend) > 1 else {}), **limit})


def _label(bar: InputBar) -> str:
    return " with ".join(abridged(name, _LONGEST_LABEL // len(bar.inputs) + 4) for name in bar.inputs)
