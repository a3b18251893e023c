"""What a report is made of, whatever its format. All text is plain: each writer escapes it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Generic, Literal, TypeVar

from PySide6.QtGui import QPicture

from elicitor_gui.notes import Note
from elicitor_gui.phrasing import in_reading_order
from elicitor_gui.plots.figure import Figure

WIDTH = 640
"""Of the text and of every figure, in pixels at 96 to the inch: A4 less its margins."""

# XML cannot hold these, and on paper they would be boxes.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NUMBER = re.compile(
    r"[-–?<>≈ ]*[\d.\u202f]*(e-?\d+)?%?( !)?|\d+ in [\d,]+|infinite|minus infinity|undefined|none"
)


@dataclass(frozen=True)
class Heading:
    kind: ClassVar = "heading"

    level: Literal[1, 2, 3]
    text: str
    number: str = ""
    """Headings with a number are listed in the contents."""
    new_page: bool = False
    part: str = ""
    """The heading of the run of questions that it begins, set above it."""

    @property
    def anchor(self) -> str:
        return f"section_{self.number.replace('.', '_')}"


@dataclass(frozen=True)
class Paragraph:
    kind: ClassVar = "paragraph"

    text: str
    role: Literal["body", "quote", "note", "caution"] = "body"


@dataclass(frozen=True)
class CaptionedTable:
    """With no `columns`, it is a list of facts: each row is a name and a value."""

    kind: ClassVar = "table"

    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]

    def keeps(self, row: int) -> bool:
        """Whether a row shares a page with the next: small tables stay whole, and no row is left alone."""
        last = len(self.rows) - 1
        return row < last and (last < 5 or row in (0, last - 1))

    @cached_property
    def numeric(self) -> list[bool]:
        """Which columns hold only numbers, and so are set to the right."""
        return [
            bool(self.columns) and all(map(_NUMBER.fullmatch, one)) for one in zip(*self.rows, strict=True)
        ]


@dataclass(frozen=True)
class Plots:
    """Figures with their captions. They are widgets, so they are made later, on the GUI thread.

    `make` may give the same figure several times in a row, with something new drawn on it.
    """

    make: Callable[..., Iterator[tuple[str, Figure]]]
    height: int
    """A figure whose minimum size is larger is drawn at that, and shrunk to fit a page."""
    reuses: Callable[[], Figure] | None = None
    """A class of figure that is made once for the whole report, and given to `make` to draw on."""


@dataclass(frozen=True)
class Picture:
    kind: ClassVar = "picture"

    caption: str
    width: int
    height: int
    data: bytes | QPicture
    format: Literal["png", "jpeg"] = "png"


Block = Heading | Paragraph | CaptionedTable | Picture
Draft = Block | Plots
"""A block as it is composed, before the figures are drawn."""


B = TypeVar("B", Block, Draft)


@dataclass(frozen=True)
class Report(Generic[B]):
    title: str
    footer: str
    cover: Sequence[Block]
    blocks: Sequence[B]
    leftward_labels: bool = False
    """Whether a figure may hold right-to-left text."""

    @property
    def contents(self) -> list[Heading]:
        return [block for block in self.blocks if isinstance(block, Heading) and block.number]


def table(caption: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> list[CaptionedTable]:
    """The table without its empty columns; nothing if it has no rows."""
    rows = list(rows)
    kept = [at for at in range(len(columns)) if any(row[at] for row in rows)]
    cells = [[printable(row[at]) for at in kept] for row in rows]
    return (
        [CaptionedTable(printable(caption), [printable(columns[at]) for at in kept], cells)] if kept else []
    )


def facts(named: dict[str, str]) -> list[CaptionedTable]:
    """Those that have a value."""
    rows = [[name, printable(value)] for name, value in named.items() if value]
    return [CaptionedTable("", (), rows)] if rows else []


def paragraphs(*texts: str, role: Literal["body", "quote", "note", "caution"] = "body") -> list[Paragraph]:
    """Those that are not blank, divided at their blank lines."""
    parts = (part for text in texts for part in re.split(r"\n\s*\n", printable(text)))
    return [Paragraph(part, role) for part in parts if part]


def printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.strip()
    return in_reading_order(_UNPRINTABLE.sub("", "\n".join(text.replace("\t", "    ").splitlines())).strip())


def numbered(blocks: Iterable[Block]) -> Iterator[Block]:
    """With ``Table 1.`` and ``Figure 1.`` before the captions."""
    counts = {"Table": 0, "Figure": 0}
    for block in blocks:
        if isinstance(block, Picture) or (isinstance(block, CaptionedTable) and block.caption):
            noun = "Figure" if isinstance(block, Picture) else "Table"
            counts[noun] += 1
            block = replace(block, caption=printable(f"{noun} {counts[noun]}. {block.caption}"))
        yield replace(block, text=printable(block.text)) if isinstance(block, Heading) else block


def noted(notes: Iterable[str]) -> list[Paragraph]:
    """Warnings stand out, and the rest is in small print."""
    return [
        paragraph
        for note in notes
        for paragraph in paragraphs(note, role="caution" if isinstance(note, Note) and note.warns else "note")
    ]
