"""Loading the desktop program in the quickest order."""

import gc
import os
from importlib import import_module
from pathlib import Path
from types import ModuleType

from elicitor_gui.errors import ElicitorError

# Once PySide6 is loaded it reads the source of every module imported after it, so these go first.
_BEFORE_QT = ("scipy.optimize", "elicitor_gui.store.project", "elicitor_gui.study.structure.coherence")


def run(project: Path | None) -> int:
    return int(load().run(project))


def load() -> ModuleType:
    """The application's module. All that is loaded here lives for ever, so no collection need scan it."""
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every package's metadata.
    from elicitor_gui.study.methods import METHODS, method

    for name in _BEFORE_QT:
        import_module(name)
    for name in METHODS:
        method(name)
    try:
        application = import_module("elicitor_gui.ui.application")
    except ImportError as error:
        raise ElicitorError(f"The window cannot start: {error}. See “Installing” in the manual.") from None
    gc.freeze()
    return application
