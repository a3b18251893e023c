"""Loading what a project needs, in steps short enough to take while the start page waits for a click."""

import gc
from collections.abc import Iterator
from importlib import import_module

_LIBRARIES = "numpy", "scipy.linalg", "scipy.special", "scipy.sparse", "scipy.optimize", "pydantic.main"
_OURS = "study.record", "study.records", "study.methods.table", "store.project", "ui.workspace", "ui.overview"


def warming() -> Iterator[bool]:
    """All that is loaded here lives for ever, so no collection need scan it."""
    ours = (f"elicitor_gui.{name}" for name in _OURS)
    for name in (*_LIBRARIES, *ours, "PySide6.QtSvg", "elicitor_gui.plots.figure"):
        import_module(name)
        gc.freeze()
        yield True
