"""Elicitor's Python API, listed in `__init__.pyi`. Each name is loaded on first use, and none loads Qt."""

import lazy_loader

from elicitor_gui.version import __version__ as __version__

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
