"""How much import accepts. Each limit is far above real use; past it a file is refused before it is read."""

from elicitor_gui.errors import InputError

MAX_BYTES = 100_000_000
"""Of one file, once unpacked."""
MAX_CELLS = 20_000_000
"""In the rectangles that hold a workbook's values, empty cells included."""
MAX_ROWS = 1_048_576
MAX_COLUMNS = 50_000
MAX_JSON_PARTS = 3_000_000
"""Lists and objects, each of which takes some hundreds of bytes to hold."""
MAX_FILES = 5_000
"""In one import, or inside one workbook."""


def require(count: int, limit: int, what: str, name: str) -> None:
    if count > limit:
        raise InputError(f"{name} is too large to import: the limit is {limit:,} {what}.")
