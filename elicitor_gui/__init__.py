"""Elicitor's Python API, listed in `__init__.pyi`. Each name is loaded on first use, and none loads Qt."""

import lazy_loader

from elicitor_gui.version import __version__ as __version__

_find, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    found = _find(name)
    from elicitor_gui.notes import warning_of_notes

    globals()[name] = found if isinstance(found, type) else warning_of_notes(found)
    return globals()[name]
