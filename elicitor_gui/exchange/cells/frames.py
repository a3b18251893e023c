"""A data frame as a sheet of cells."""

import math
from decimal import Decimal
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from elicitor_gui.exchange.cells.sources import Source


class Tabular(Protocol):
    """A data frame of any library."""

    @property
    def columns(self) -> Any: ...


Readable = str | PathLike[str] | Tabular


def readable(given: Readable, name: str = "") -> Path | Source:
    return (
        Path(given)
        if isinstance(given, str | PathLike)
        else Source(name or "The data frame", b"", cells=_cells(given))
    )


def as_source(given: Readable) -> Source:
    return place if isinstance(place := readable(given), Source) else Source.from_file(place)


def _cells(given: Any) -> list[list[Any]]:
    import narwhals

    try:
        frame = narwhals.from_native(_with_index(given))
    except TypeError:
        raise InputError(f"Give a path or a data frame, not a {type(given).__name__}.") from None
    except ValueError as error:
        raise InputError(f"The data frame cannot be read: {error}") from None
    frame = frame.collect() if isinstance(frame, narwhals.LazyFrame) else frame
    rows, columns = frame.shape
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        most = f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells"
        raise InputError(f"A data frame can have at most {most}.")
    filled = (
        [
            "" if blank else _cell(value)
            for value, blank in zip(one.to_list(), one.is_null().to_list(), strict=True)
        ]
        for one in frame.iter_columns()
    )
    return [list(map(_heading, frame.columns)), *map(list, zip(*filled, strict=True))]


def _with_index(frame: Any) -> Any:
    """In pandas, the experts or questions are often the index. Mere row numbers are left out."""
    if not (hasattr(frame, "reset_index") and hasattr(frame, "columns")):
        return frame
    labels = any(name and name not in frame.columns for name in frame.index.names)
    if labels or frame.index.inferred_type == "string":
        return frame.reset_index(names=[name or " " * (at + 1) for at, name in enumerate(frame.index.names)])
    return frame


def _heading(name: Any) -> Any:
    return " ".join(map(str, name)).strip() if isinstance(name, tuple) else _cell(name)


def _cell(value: Any) -> Any:
    if isinstance(value, str | bool):
        return value
    if isinstance(value, Real | Decimal):
        number = float(value)
        return number if math.isfinite(number) else "" if math.isnan(number) else str(number)
    return str(value)
