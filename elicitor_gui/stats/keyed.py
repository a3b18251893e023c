"""Numbers that come with labels: a mapping, or a pandas Series."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any


def by_key(given: Any) -> dict[Any, Any] | None:
    """None if they have only places, as in a list, or a Series whose index only numbers its rows."""
    if not hasattr(given, "items"):
        return None
    keyed = dict(given.items())
    return (
        keyed if isinstance(given, Mapping) or not all(isinstance(key, Integral) for key in keyed) else None
    )
