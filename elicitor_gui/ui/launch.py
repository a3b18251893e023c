"""Loading the desktop program in the quickest order."""

import gc
import os
from collections.abc import Callable
from pathlib import Path

from elicitor_gui.errors import ElicitorError


def run(project: Path | None) -> int:
    return load()(project)


def load() -> Callable[[Path | None], int]:
    """What runs the application. All that is loaded here lives for ever, so no collection need scan it."""
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every package's metadata.
    # Once PySide6 is loaded it reads the source of every module imported after it, so these go first.
    import scipy.optimize  # noqa: F401

    import elicitor_gui.store.project
    import elicitor_gui.study.methods.table
    import elicitor_gui.study.structure.coherence
    import elicitor_gui.study.workshop.agenda  # noqa: F401

    try:
        from elicitor_gui.ui import application
    except ImportError as error:
        raise ElicitorError(f"The window cannot start: {error}. See “Installing” in the manual.") from None
    gc.freeze()
    return application.run
