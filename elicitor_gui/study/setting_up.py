"""Changing how a question is put to every expert."""

import re
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.stats.ranges import range_words
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.set_up import MOST_RANGES, Ends
from elicitor_gui.study.study import Study

_RANGE = re.compile(
    r"(?:above|over|>)(?P<above>.+)"
    r"|(?:between|from)?(?P<low>.+?)(?:\sto\s|\sand\s|–|(?<=\d)\s*-)(?P<high>.+)"
    r"|(?:below|under|<)?(?P<below>.+)",
    re.IGNORECASE,
)


def set_up(study: Study, question: Question, method: str, **fields: Any) -> Edit:
    """Change part of a method's set-up. A question that has no chosen way of asking takes this one."""
    changed = question.but(set_up=question.set_up.but(**fields), method=question.method or method)
    ends = [end for ends in fields.get("ranges", ()) for end in ends]
    for value in (*ends, fields.get("bins_from"), fields.get("bins_to")):
        if value is not None:
            question.require_within_limits(value)
    if method == "roulette":
        Roulette.first_edges(changed)
    return study.edit(f"Set up “{question.name}”", [changed])


def ask_by(study: Study, question: Question, method: str) -> Edit:
    return study.edit(f"Choose how to ask “{question.name}”", [question.but(method=method)])


def parse_ranges(text: str, unit: str) -> tuple[Ends, ...]:
    """Read ``below 1; 1 to 2; above 2``. A bare value asks for the chance of being below it."""

    def number(text: str | None) -> float | None:
        return None if text is None else parse_number(text, unit=unit)

    parts = [" ".join(part.split()) for part in re.split(r"[;\n]|,\s", text) if part.strip()]
    if len(parts) > MOST_RANGES:
        raise InputError(f"Ask about at most {MOST_RANGES} ranges.")
    found = filter(None, map(_RANGE.fullmatch, parts))
    return tuple((number(one["above"] or one["low"]), number(one["below"] or one["high"])) for one in found)


def spell_ranges(ranges: tuple[Ends, ...]) -> str:
    return "; ".join(range_words(*ends) for ends in ranges)
