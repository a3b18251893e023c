"""Telling our own earlier output, unchanged, from a file that somebody else made or edited."""

import hashlib
import os
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from elicitor_gui.disk.locks import read_file
from elicitor_gui.folders import data_folder


class Provenance:
    """Digests of what this computer has written under one name that the user gave, for one `purpose`."""

    def __init__(self, name: Path, purpose: str = "") -> None:
        # Two files that share a spelling only share a list; it is their bytes that are compared.
        spelling = unicodedata.normalize("NFC", os.path.realpath(name)).casefold()
        self._list = data_folder() / "written" / _digest(os.fsencode(f"{spelling}\n{purpose}"))
        self._digests: set[str] = set()
        with suppress(OSError):
            self._digests = set(self._list.read_text(encoding="ascii", errors="replace").split())

    def wrote(self, path: Path) -> bool:
        return path.is_file() and _digest(read_file(path)) in self._digests

    def record(self, contents: Iterable[bytes]) -> None:
        """Call before writing, so that a kill between the two leaves no file of ours unrecognised."""
        with suppress(OSError):
            self._list.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with self._list.open("a", encoding="ascii") as file:
                file.writelines(f"{one}\n" for one in set(map(_digest, contents)) - self._digests)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
