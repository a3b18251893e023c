"""Loading the desktop program in the quickest order: the start page, and then what a project needs."""

import builtins
import gc
import os
from collections.abc import Callable
from pathlib import Path

from elicitor_gui.errors import ElicitorError


def run(project: Path | None) -> int:
    return load()(project)


def load() -> Callable[[Path | None], int]:
    """What runs the application."""
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every package's metadata.
    plain_import = builtins.__import__
    try:
        import PySide6.QtCore  # noqa: F401

        # PySide6 would read the source of every module imported after it, for `__feature__`, which none uses.
        builtins.__import__ = plain_import
        from elicitor_gui.ui import application
    except ImportError as error:
        raise ElicitorError(f"The window cannot start: {error}. See “Installing” in the manual.") from None
    return application.run
