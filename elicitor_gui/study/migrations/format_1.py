"""From format 1 to format 2."""

from typing import Any

from elicitor_gui.study.migrations import set_ups

Json = dict[str, Any]


def record(table: str, old: Json) -> Json:
    new = _with_bases(old)
    if table == "questions":
        new = _with_settings(new) | ({"set_up": set_ups.upgraded(old["set_up"])} if "set_up" in old else {})
    return new


def _with_bases(old: Json) -> Json:
    basis = {"basis": _with_settings(old["basis"])} if old.get("basis") else {}
    return old | basis | ({"attempts": [*map(_with_bases, old["attempts"])]} if old.get("attempts") else {})


def _with_settings(old: Json) -> Json:
    """Every question had categories, but only shares used them."""
    new = dict(old)
    if (categories := new.pop("categories", None)) and old.get("kind") == "shares":
        new["settings"] = {"categories": categories}
    return new


def place(table: str, section: str, key: str) -> tuple[str, str]:
    return section, key
