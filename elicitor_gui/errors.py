"""The errors that Elicitor raises on purpose. Their text is written for the person at the keyboard."""

from typing import Any


class ElicitorError(Exception):
    """A problem whose message names its cause and can be shown as it is."""


class InputError(ElicitorError, ValueError):
    """Input that cannot be used."""


class Refusal(InputError):
    """Judgements that are unfinished or have no solution.

    `code` is stable, for scripts. `bounds` holds the limits to show, such as ``r_min=0.5``.
    """

    def __init__(self, code: str, reason: str, **bounds: Any) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason
        self.bounds = bounds
