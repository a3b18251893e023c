"""Inputs ranked by how much they matter, as bars."""

import numpy as np
from PySide6.QtGui import QColor

from elicitor_gui.phrasing import abridged
from elicitor_gui.plots.figure import pen, pg
from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.sketch import Sketch
from elicitor_gui.study.decide.accounts import InputAccount, InputBar

_MOST_INPUTS, _MOST_PAIRS = 15, 5
_LONGEST_ON_PAPER = 48
_ROW, _FRAME = 28, 90


def _shown(account: InputAccount) -> list[InputBar]:
    singles, pairs = ([bar for bar in account.bars if len(bar.inputs) == size] for size in (1, 2))
    return singles[:_MOST_INPUTS] + pairs[:_MOST_PAIRS]


def shows_all(account: InputAccount) -> bool:
    """Whether, on paper, every input has a bar and its whole name."""
    return _shown(account) == account.bars and all(
        len(bar.label) <= _LONGEST_ON_PAPER for bar in account.bars
    )


def height_for(account: InputAccount) -> int:
    return _FRAME + _ROW * len(_shown(account))


class InputsFigure(Sketch):
    def __init__(self, longest_label: int = _LONGEST_ON_PAPER) -> None:
        super().__init__("Inputs, ranked")
        self._longest = longest_label

    def _label(self, bar: InputBar) -> str:
        return " with ".join(abridged(name, self._longest // len(bar.inputs)) for name in bar.inputs)

    def draw(self, account: InputAccount) -> None:
        self.wipe()
        bars, whole = _shown(account), account.whole or 1
        self.setAccessibleDescription("; ".join(f"{bar.label}: {bar.text}" for bar in bars))
        rows = np.arange(len(bars))[::-1]
        left_out = f": the largest {len(bars)} of {len(account.bars)}" * (len(bars) < len(account.bars))
        scale = Scale(0, 1.02 * whole, labels="number" if account.options else "probability")
        self.set_x(scale, account.measure + left_out)
        self.set_y(
            Scale(-0.6, len(bars) - 0.4), "", list(zip(rows.tolist(), map(self._label, bars), strict=True))
        )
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
