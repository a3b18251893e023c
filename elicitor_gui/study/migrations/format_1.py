"""From format 1 to format 2."""

from typing import Any

from elicitor_gui.study.migrations import set_ups

Json = dict[str, Any]


def record(table: str, old: Json) -> Json:
    new = _with_bases(old)
    if table == "questions":
        new = _with_settings(new) | ({"set_up": set_ups.upgraded(old["set_up"])} if "set_up" in old else {})
    if table == "concordances" and (time := old.get("accepted")):
        spec = {"family": "probability", "parameters": {"p": old.get("adjusted") or old["stated"]}}
        new["accepted"] = {"spec": spec, "version": "0.1.0", "time": time}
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
    """Concordances and verdicts had no round. In round 1 they stand in every round, as they did."""
    if table in ("concordances", "verdicts"):
        topic, _, expert = key.rpartition("/")
        return topic, f"{expert}/1"
    return section, key
