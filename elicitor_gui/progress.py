"""How long work reports progress and is cancelled."""

from collections.abc import Callable
from typing import Any

Progress = Callable[[float], None]
"""Called often with the fraction done. It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """The user no longer wants the result."""


OnGui = Callable[[Callable[[], Any]], Any]
"""Runs a short step of long work on the GUI thread, and gives back its result."""


def unwatched(fraction: float) -> None:
    """The default `Progress`: nobody is looking."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """For a part of the work that takes it from `start` to `end`."""
    return lambda fraction: progress(start + (end - start) * fraction)
