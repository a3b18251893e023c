"""Loading what a project needs, in steps short enough to take while the start page waits for a click."""

import gc
from collections.abc import Iterator, Sequence
from importlib import import_module

_OURS = "study.record", "study.records", "study.methods.table", "store.project", "ui.workspace", "ui.overview"
FOR_OPENING = (
    *("numpy", "scipy.linalg", "scipy.special", "pydantic.main", "PySide6.QtSvg"),
    *(f"elicitor_gui.{name}" for name in (*_OURS, "plots.figure")),
)
_FOR_FITTING = "scipy.sparse", "scipy.optimize"


def warming(modules: Sequence[str] = (*FOR_OPENING, *_FOR_FITTING)) -> Iterator[bool]:
    """All that is loaded here lives for ever, so no collection need scan it."""
    for name in modules:
        import_module(name)
        gc.freeze()
        yield True
