"""A file or a paste that is about to be imported."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.limits import MAX_BYTES, require

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250", "cp1251", "cp1252"]


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    path: Path | None = None

    @classmethod
    def from_file(cls, path: Path, name: str = "") -> "Source":
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not an ordinary file.")
        try:
            require(path.stat().st_size, MAX_BYTES, "bytes", path.name)
            return cls(name or path.name, path.read_bytes(), path)
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from None

    @cached_property
    def text(self) -> str:
        from chardet import detect

        data = self.data.removesuffix(b"\x1a")  # DOS programs, such as EXCALIBUR, end a file so.
        # All of it is examined, since a table's first accent can come on its last row.
        encoding = detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"]
        with suppress(UnicodeDecodeError):
            if encoding and "\0" not in (text := data.decode(encoding)):
                return text.lstrip("\ufeff")
        raise InputError(f"{self.name} is neither text nor a spreadsheet, or it is cut short.")

    def beside(self, suffix: str) -> Path | None:
        """The file of the same name with another suffix, in any letter case."""
        if self.path is None:
            return None
        stem, wanted = self.path.stem, self.path.with_suffix(suffix).name.casefold()
        found = [path for path in self.path.absolute().parent.iterdir() if path.name.casefold() == wanted]
        return max(found, key=lambda path: path.stem == stem, default=None)
