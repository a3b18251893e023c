"""How much import accepts. Each limit is far above real use; past it a file is refused before it is read."""

from elicitor_gui.errors import InputError

MAX_BYTES = 100_000_000
"""Of one file, once unpacked."""
MAX_EXPORT_BYTES = 2_000_000_000
"""Of our own JSON, which takes about 1.7 kB for each answer, and 0.5 kB for each revision."""
OWN_EXPORT = b'{\n"format": "elicitor",'
MAX_CELLS = 20_000_000
"""In the rectangles that hold a workbook's values, empty cells included."""
MAX_ROWS = 1_048_576
MAX_COLUMNS = 50_000
MAX_JSON_PARTS = 3_000_000
"""Lists and objects, each of which takes some hundreds of bytes to hold."""
MAX_FILES = 5_000
"""In one import, or inside one workbook."""


def require_size(size: int, start: bytes, name: str) -> None:
    """Of a file that begins with `start`."""
    require(size, MAX_EXPORT_BYTES if start.startswith(OWN_EXPORT) else MAX_BYTES, "bytes", name)


def require_modest_json(data: bytes, name: str) -> None:
    """A file that is past the usual limits must be no denser than our own exports are."""
    require(
        data.count(b"{") + data.count(b"["), max(MAX_JSON_PARTS, len(data) // 40), "lists and objects", name
    )
    require(data.count(b","), max(MAX_CELLS, len(data) // 8), "values", name)


def require(count: int, limit: int, what: str, name: str) -> None:
    if count > limit:
        raise InputError(f"{name} is too large to import: the limit is {limit:,} {what}.")
