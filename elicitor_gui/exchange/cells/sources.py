"""A file or a paste that is about to be imported."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from elicitor_gui.disk.locks import read_file
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.limits import MAX_BYTES, require_size
from elicitor_gui.exchange.cells.problems import Problem, Unreadable

CODE_PAGES = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "mac-roman": "Mac Roman",
}
_CONTROL = re.compile(rb"[\0-\x08\x0b\x0c\x0e-\x1f]")
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *CODE_PAGES]


def codec_name(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise InputError(f"“{name}” is not an encoding. Try utf-8, {', '.join(CODE_PAGES)}.") from None
    return codecs.lookup(name).name


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    path: Path | None = None
    encoding: str | None = None
    """The one that a person named."""
    cells: list[list[Any]] | None = field(default=None, compare=False, repr=False)
    """A data frame's rows, headings first. They are read as a workbook's are."""

    @classmethod
    def from_file(cls, path: Path, name: str = "") -> "Source":
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not an ordinary file.")
        try:
            require_size(path.stat().st_size, read_file(path, 100), path.name)
            return cls(name or path.name, read_file(path), path)
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from None

    @cached_property
    def codec(self) -> str | None:
        if not self.encoding and not _CONTROL.search(self._body):
            with suppress(UnicodeError):  # The detector takes 25 MB, and is seldom needed.
                self._body.decode()
                return "utf-8"
        from chardet import detect

        # All of it is examined, since a table's first accent can come on its last row.
        name = (
            self.encoding or detect(self._body, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"]
        )
        return name and codec_name(name)

    @cached_property
    def text(self) -> str:
        with suppress(UnicodeError):
            if self.codec and "\0" not in (text := self._body.decode(self.codec)):
                return text.lstrip("\ufeff")
        if self.encoding:
            raise Unreadable([Problem(self.name, f"This is not text in {self.encoding}.", "encoding")])
        raise InputError(f"{self.name} is neither text nor a spreadsheet, or it is cut short.")

    @property
    def _body(self) -> bytes:
        return self.data.removesuffix(b"\x1a")  # DOS programs, such as EXCALIBUR, end a file so.

    @property
    def is_unicode(self) -> bool:
        return (self.codec or "").startswith("utf" if b"\0" in self.data else "utf-8")

    def accented_words(self) -> list[str]:
        """Those that would differ under another code page; none if the text is Unicode."""
        if self.codec not in CODE_PAGES:
            return []
        words = re.findall(r'[^\x00-\x20,;|"]+', self.text)
        return list(dict.fromkeys(word[:30] for word in words if not word.isascii()))

    def beside(self, suffix: str) -> Path | None:
        """The file of the same name with another suffix, in any letter case."""
        if self.path is None:
            return None
        stem, wanted = self.path.stem, self.path.with_suffix(suffix).name.casefold()
        found = [path for path in self.path.absolute().parent.iterdir() if path.name.casefold() == wanted]
        return max(found, key=lambda path: path.stem == stem, default=None)
