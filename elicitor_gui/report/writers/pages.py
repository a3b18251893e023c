"""A report cut into strips that cannot be divided, and the strips dealt on to pages.

Qt's own rich text can neither keep a heading or caption with what follows nor tell where a heading fell.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import singledispatchmethod
from itertools import accumulate, chain, repeat, zip_longest
from typing import NamedTuple

from elicitor_gui.plots.theme import LIGHT
from elicitor_gui.report.content import WIDTH, Block, CaptionedTable, Heading, Paragraph, Picture
from elicitor_gui.report.direction import is_leftward
from elicitor_gui.report.typesetting import NUMBER_INSET, PADDING, STYLES, Typesetter

HEIGHT = 965
"""Of the text on a page."""
LEADING = 1.36
_INSET, _ROW_MARGIN = 9, 2.5
_MOST_LINES_KEPT = 8


class Words(NamedTuple):
    x: float
    y: float
    """Of the top of the line, below the top of its strip."""
    text: str
    style: str
    leftward: bool = False
    """Whether it is a line of a right-to-left paragraph."""


@dataclass
class Strip:
    height: float
    words: list[Words] = field(default_factory=list)
    before: float = 0
    """Space above, which is dropped at the top of a page."""
    keep: bool = False
    """Whether the next strip must be on the same page."""
    fill: str = ""
    rule: str = ""
    """The colour of a line along the bottom."""
    picture: Picture | None = None
    heading: Heading | None = None
    header: Sequence["Strip"] = ()
    """What to repeat above it, should it begin a page."""


Page = list[tuple[float, Strip]]
"""Each strip with its distance from the top."""


class Cutter:
    def __init__(self, setter: Typesetter) -> None:
        self._setter = setter

    @singledispatchmethod
    def strips(self, block: Block) -> list[Strip]:
        raise NotImplementedError

    def placed(self, line: str, style: str, left: float, right: float, leftward: bool, y: float = 0) -> Words:
        """Against the edge that it starts from."""
        return Words(right - self._setter.width(line, style) if leftward else left, y, line, style, leftward)

    def text(self, text: str, style: str, indent: float = 0, keep: bool = False) -> list[Strip]:
        """No line is left alone at the foot or the head of a page."""
        look = STYLES[style]
        inset = _INSET * bool(look.fill)
        lines, leftward = self._setter.lines(text, style, WIDTH - indent - 2 * inset), is_leftward(text)
        ends = indent + inset, WIDTH - indent - inset
        strips = [
            Strip(LEADING * look.size, [self.placed(line, style, *ends, leftward)], fill=look.fill)
            for line in lines
        ]
        for at, strip in enumerate(strips):
            strip.keep = keep or (at < len(strips) - 1 and at in (0, len(strips) - 2))
        if look.fill:
            strips[-1].keep = True
            strips = [Strip(6, keep=True, fill=look.fill), *strips, Strip(6, keep=keep, fill=look.fill)]
        strips[0].before = look.before
        return [*strips, Strip(0, before=look.after, keep=keep)]

    def contents_line(self, heading: Heading, page: int) -> list[Strip]:
        style, indent = ("body", 0) if heading.level == 1 else ("cell", 26)
        start = indent + (26 if heading.level == 1 else 40)
        lines = self._setter.lines(heading.text, style, WIDTH - start - 40)
        step, number = LEADING * STYLES[style].size, str(page)
        words = [
            Words(indent, 2, heading.number, style),
            *(
                Words(start, 2 + at * step, line, style, is_leftward(heading.text))
                for at, line in enumerate(lines)
            ),
            Words(WIDTH - self._setter.width(number, style), 2 + (len(lines) - 1) * step, number, style),
        ]
        line = Strip(len(lines) * step + 4, words, before=3 * (heading.level == 1), rule=LIGHT.window)
        parts = self._setter.lines(heading.part, "name", WIDTH - indent) if heading.part else []
        above = (Words(indent, 4, part, "name", is_leftward(heading.part)) for part in parts)
        return [*(Strip(step + 4, [part], keep=True) for part in above), line]

    @strips.register
    def _heading(self, block: Heading) -> list[Strip]:
        style = f"heading{block.level}"
        indent = self._setter.width(f"{block.number}  ", style) if block.number else 0
        strips = self.text(block.text, style, indent, keep=True)
        strips[0].words.insert(0, self.placed(block.number, style, 0, WIDTH, is_leftward(block.text)))
        strips[0].heading = block
        if block.level == 2:
            strips.insert(-1, Strip(3, keep=True, rule=LIGHT.edge))
        if block.part:
            strips[0].before = 10
            return [*self.text(block.part, "part", keep=True), *strips]
        return strips

    @strips.register
    def _paragraph(self, block: Paragraph) -> list[Strip]:
        return self.text(block.text, block.role)

    @strips.register
    def _picture(self, block: Picture) -> list[Strip]:
        *caption, space = self.text(block.caption, "caption", keep=True)
        caption[-1].keep = False
        return [
            Strip(block.height, before=6, keep=True, picture=block),
            *caption,
            Strip(0, before=space.before + 4),
        ]

    @strips.register
    def _table(self, block: CaptionedTable) -> list[Strip]:
        widths, numeric = self._setter.columns(block), block.numeric
        strips = self.text(block.caption, "caption", keep=True) if block.caption else []
        header = self._row(block.columns, ["column"] * len(widths), widths, numeric) if block.columns else []
        for strip in header:
            strip.keep, strip.fill = True, STYLES["column"].fill
        strips += header
        styles = ["cell"] * len(widths) if block.columns else ["name", "cell"]
        for at, cells in enumerate(block.rows):
            row = self._row(cells, styles, widths, numeric)
            row[-1].keep = block.keeps(at)
            for strip in row:
                strip.header = header
            strips += row
        return [*strips, Strip(0, before=8)]

    def _row(
        self, cells: Sequence[str], styles: Sequence[str], widths: Sequence[float], numeric: Sequence[bool]
    ) -> list[Strip]:
        """A strip for each line, so that a rationale longer than a page can still be divided."""
        setter, step = self._setter, LEADING * STYLES["cell"].size
        columns = []
        for cell, style, width, edge, number in zip(
            cells, styles, widths, accumulate(widths), numeric, strict=True
        ):
            left, right = edge - width + PADDING, edge - PADDING - NUMBER_INSET * number
            leftward = is_leftward(cell)
            lines = setter.lines(cell, style, right - left)
            columns.append(
                [
                    Words(
                        right - setter.width(line, style) if number or leftward else left,
                        y,
                        line,
                        style,
                        leftward,
                    )
                    for y, line in zip(chain([_ROW_MARGIN], repeat(0)), lines, strict=False)
                ]
            )
        rows = list(zip_longest(*columns))
        strips = []
        for at, line in enumerate(rows):
            last, words = at == len(rows) - 1, [one for one in line if one and one.text]
            keep = len(rows) <= _MOST_LINES_KEPT or at in (0, len(rows) - 2)
            strips.append(
                Strip(step + _ROW_MARGIN * ((at == 0) + last), words, keep=keep, rule=LIGHT.line * last)
            )
        return strips


def paginate(strips: Iterable[Strip]) -> list[Page]:
    pages: list[Page] = [[]]
    y = 0.0
    for run in _runs(strips):
        needed, first = sum(strip.before + strip.height for strip in run), run[0]
        forced = first.heading is not None and first.heading.new_page
        turn = forced or (y + needed > HEIGHT and needed < 0.95 * HEIGHT)
        for strip in run:
            if strip.height and y and (turn or y + strip.before + strip.height > HEIGHT):
                pages.append([])
                y = 0.0
                for repeated in strip.header:
                    pages[-1].append((y, repeated))
                    y += repeated.height
            turn = turn and not strip.height
            y += strip.before if y else 0
            pages[-1].append((y, strip))
            y += strip.height
    return pages


def _runs(strips: Iterable[Strip]) -> Iterator[list[Strip]]:
    run = []
    for strip in strips:
        run.append(strip)
        if not strip.keep:
            yield run
            run = []
    if run:
        yield run
