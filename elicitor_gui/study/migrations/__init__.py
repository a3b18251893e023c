"""Records as older formats stored them, brought up to date. A step knows JSON, and none of today's classes.

Projects, JSON exports and forms each state their format, and pass every record through `upgraded_record`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from elicitor_gui.study.migrations import format_1

Json = dict[str, Any]


class Migration(NamedTuple):
    record: Callable[[str, Json], Json]
    """From a table's name and a record."""
    place: Callable[[str, str, str], tuple[str, str]]
    """From a table's name, a section and a key."""


MIGRATIONS = (Migration(format_1.record, format_1.place),)
"""The first leads from format 1 to format 2, and so on."""
FORMAT_VERSION = len(MIGRATIONS) + 1


def upgraded_record(version: int, table: str, record: Json) -> Json:
    """Raises `ValueError` if the record is not one of that format."""
    for step in MIGRATIONS[version - 1 :]:
        try:
            record = step.record(table, record)
        except (AttributeError, KeyError, TypeError):
            raise ValueError(f"This is not a record of format {version}.") from None
    return record


def upgraded_place(version: int, table: str, section: str, key: str) -> tuple[str, str]:
    for step in MIGRATIONS[version - 1 :]:
        section, key = step.place(table, section, key)
    return section, key
