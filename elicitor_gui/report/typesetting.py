"""The type styles that every format shares, and fitting text and columns to a width."""

from collections.abc import Callable, Sequence
from functools import cache
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption
from scipy.optimize import brentq

from elicitor_gui.plots.theme import LIGHT
from elicitor_gui.report.content import WIDTH, CaptionedTable

FAMILIES = ("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans")
PADDING = 5
"""On each side of a cell's text."""
NUMBER_INSET = 7
"""More on the right of a column of numbers, to part them from any text that follows."""
_FACT_NAMES = 115
_WIDEST_NUMBERS = 130
_LONGEST_WORD = 130
_ALWAYS_FIT = 4
"""Columns, even with the longest word in each."""


class Style(NamedTuple):
    """In pixels at 96 to the inch."""

    size: int
    colour: str = LIGHT.text
    bold: bool = False
    before: int = 0
    after: int = 7
    fill: str = ""


STYLES = {
    "title": Style(28, bold=True, before=6, after=20),
    "subtitle": Style(16, LIGHT.accent, before=30, after=0),
    "heading1": Style(20, LIGHT.accent, True, 26, 10),
    "heading2": Style(16, LIGHT.text, True, 28, 8),
    "part": Style(14, LIGHT.accent, True, 30, 0, LIGHT.soft),
    "heading3": Style(13, LIGHT.accent, True, 14, 5),
    "body": Style(13),
    "quote": Style(13, fill=LIGHT.window),
    "caution": Style(13, LIGHT.warning, fill=LIGHT.warning_soft),
    "note": Style(11, LIGHT.muted, after=5),
    "caption": Style(11, LIGHT.muted, before=6, after=4),
    "column": Style(11, bold=True, after=0, fill=LIGHT.window),
    "cell": Style(11, after=0),
    "name": Style(11, LIGHT.muted, True, after=0),
}


def font(style: Style) -> QFont:
    made = QFont(list(FAMILIES))
    made.setPixelSize(style.size)
    made.setBold(style.bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setFeature(QFont.Tag("liga"), 0)  # Or a search of the PDF for “find” meets “ﬁnd”.
    return made


class Typesetter:
    """Fonts belong to the thread that made them, so each report has its own."""

    def __init__(self) -> None:
        self.fonts = {name: font(style) for name, style in STYLES.items()}
        self._advance: dict[str, Callable[[str], float]] = {
            name: cache(QFontMetricsF(one).horizontalAdvance) for name, one in self.fonts.items()
        }

    def width(self, text: str, style: str) -> float:
        return self._advance[style](text)

    def lines(self, text: str, style: str, room: float) -> list[str]:
        """Broken between words, or inside one that is too long."""
        if len(text) < 200 and "\n" not in text and self.width(text, style) <= room:
            return [text]
        return [line for part in text.split("\n") for line in self._broken(part, style, room)]

    def divided(self, table: CaptionedTable) -> list[CaptionedTable]:
        """So that no word or number has to be broken. Each part repeats the first column."""
        count = len(table.columns)
        if count <= _ALWAYS_FIT or sum(self._bounds(table)[0]) <= WIDTH:
            return [table]
        middle = (count + 1) // 2
        halves = (table.caption, range(middle)), ("Continued.", [0, *range(middle, count)])
        parts = (
            CaptionedTable(
                caption, [table.columns[at] for at in kept], [[row[at] for at in kept] for row in table.rows]
            )
            for caption, kept in halves
        )
        return [part for half in parts for part in self.divided(half)]

    def columns(self, table: CaptionedTable) -> list[float]:
        """Widths within the page. Short columns get all they need, and the rest share what is left."""
        if not table.columns:
            return [_FACT_NAMES, WIDTH - _FACT_NAMES]
        least, most = self._bounds(table)

        if sum(most) > WIDTH:
            return _levelled(least, most)
        # Columns of numbers spread evenly. Text keeps to the left, and leaves the slack to its last column.
        if any(table.numeric):
            roomy = [max(width, _WIDEST_NUMBERS) for width in most]
            return roomy if sum(roomy) <= WIDTH else _levelled(most, roomy)
        return _levelled(most, [*(width + 24 for width in most[:-1]), WIDTH])

    def _bounds(self, table: CaptionedTable) -> tuple[list[float], list[float]]:
        """For each column, the width of its longest word and of its longest line, with their margins."""
        least, most = [], []
        for heading, cells, number in zip(
            table.columns, zip(*table.rows, strict=True), table.numeric, strict=True
        ):
            margins = 2 * PADDING + NUMBER_INSET * number + 2
            lines = {line[:200] for cell in cells for line in cell.split("\n")}
            longest = nlargest(
                4, {word for line in lines for word in line.split(" ")}, key=lambda x: (len(x), x)
            )
            words = [self.width(one, "cell") for one in longest]
            words += (self.width(one, "column") for one in heading.split())
            least.append(min(max(words), _LONGEST_WORD) + margins)
            most.append(max(least[-1], *(self.width(line, "cell") + margins for line in lines)))
        return least, most

    def _broken(self, text: str, style: str, room: float) -> list[str]:
        if not text:
            return [text]
        layout, option = QTextLayout(text, self.fonts[style]), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        layout.setTextOption(option)
        layout.beginLayout()
        units, lines = text.encode("utf-16-le"), []  # Qt counts in these.
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room)
            start, end = line.textStart(), line.textStart() + line.textLength()
            lines.append(units[2 * start : 2 * end].decode("utf-16-le", "ignore").rstrip())
        layout.endLayout()
        return lines


def _levelled(least: Sequence[float], most: Sequence[float]) -> list[float]:
    """Widths that fill the page, as equal as their bounds allow."""
    level = brentq(lambda level: np.clip(level, least, most).sum() - WIDTH, 0, WIDTH, xtol=0.01)
    return np.clip(level, least, most).tolist()
