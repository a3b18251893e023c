"""Elicitor's Python API, listed in `__init__.pyi`. Each name is loaded on first use, and none loads Qt."""

from functools import cache

import lazy_loader

from elicitor_gui.version import __version__ as __version__


@cache
def _stub() -> tuple:
    """Read on first use, which the commands and the window never make."""
    return lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    find, _, names = _stub()
    if name == "__all__":
        return names
    if name not in names:
        from difflib import get_close_matches

        guess = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, names, 1))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}.{guess}")
    found = find(name)
    from elicitor_gui.notes import warning_of_notes

    globals()[name] = found if isinstance(found, type) else warning_of_notes(found)
    return globals()[name]


def __dir__() -> list[str]:
    return list(_stub()[2])
