"""From format 1 to format 2."""

from typing import Any

from elicitor_gui.study.migrations import set_ups

Json = dict[str, Any]


def record(table: str, old: Json) -> Json:
    if table == "questions" and "set_up" in old:
        return old | {"set_up": set_ups.upgraded(old["set_up"])}
    return old


def place(table: str, section: str, key: str) -> tuple[str, str]:
    return section, key
