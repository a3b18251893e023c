"""A question's set-up, from format 1 to format 2."""

from typing import Any


def upgraded(old: dict[str, Any]) -> Any:
    return old
