"""Entries as the page draws them: those that are ordered among themselves share a line."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.study.kinds.lump import lump_of, otherwise
from elicitor_gui.study.methods.entries import Entry, in_rising_order
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import ProbabilityScale
from elicitor_gui.study.values import reference_in_words, whole_of
from elicitor_gui.translation import tr

Json = dict[str, Any]
_RAREST = 1e-6
_LONGEST_COUNT = 1000


def groups_of(
    question: Question, blank: Response, entries: Sequence[Entry], scale: ProbabilityScale
) -> list[Json]:
    if lump := lump_of(question):
        rest = _of_rest(otherwise(question), blank, entries[1:])
        return [_group(entries[:1], question), *(one | {"supposing": tr(lump.words.rest)} for one in rest)]
    if blank.gives == "chance":
        return [chance_group(entries[0], question, scale)]
    return _of_rest(question, blank, entries)


def _of_rest(question: Question, blank: Response, entries: Sequence[Entry]) -> list[Json]:
    if grid := blank.otherwise.histogram:
        return [_group(entries, question) | {"edges": grid[0], "axes": [value_axis(question)]}]
    levels = _levels(question, blank, entries)
    return [_group(chain, question, levels) for chain in _chains(entries)]


def chance_group(entry: Entry, question: Question, scale: ProbabilityScale | None = None) -> Json:
    """With the wheel. Given a `scale` it is an event's, which can be rare."""
    group = _group([entry], question)
    group["wheel"] = True
    if scale:
        axes = [
            chance_axis() | {"view": "linear_scale", "title": tr("Even scale")},
            chance_axis(scale.max_odds) | {"view": "log_odds_scale", "title": tr("Scale for rare events")},
        ]
        group["axes"] = axes[::-1] if scale.spacing == "log_odds" else axes
    return group


def chance_axis(max_odds: float | None = None) -> Json:
    axis = {"unit": "%", "factor": 100, "whole": 1, "lower": 0, "upper": 1}
    if max_odds is None:
        return axis | {"spacing": "linear", "reach": (0, 1)}
    return axis | {"spacing": "log_odds", "reach": (1 / max_odds, 1 - 1 / max_odds)}


def value_axis(question: Question) -> Json:
    lower, upper, reach = question.lower, question.upper, None
    if lower is not None and upper is not None and not (question.scale == "log" and lower == 0):
        rare = lower + _RAREST * (upper - lower), (lower + upper) / 2
        reach = rare if question.scale == "log_odds" else (lower, upper)
    return {
        "unit": question.unit,
        "factor": 1,
        "whole": whole_of(question),
        "lower": lower,
        "upper": upper,
        "spacing": question.scale,
        "reach": reach,
        **dict.fromkeys(("counts", "counted"), question.traits.values.whole),
        "caption": tr("In {unit}.", unit=question.unit) if question.unit not in ("", "%") else "",
        "reference": _reference(question),
    }


def _reference(question: Question, whole: float = 1) -> Json | None:
    if question.reference is None:
        return None
    return {"value": question.reference / whole, "label": reference_in_words(question)}


def _axes(entry: Entry, question: Question, several: bool) -> list[Json]:
    """None for a lone size or count with no natural end, which is only typed."""
    if entry.measure == "value":
        return [value_axis(question)]
    if entry.measure == "chance":
        return [chance_axis()]
    if entry.measure == "proportion":
        axis = chance_axis(1 / _RAREST if question.scale == "log_odds" else None)
        return [axis | {"reference": _reference(question, question.upper or 1)}]
    short = entry.measure == "count" and (entry.upper or math.inf) <= _LONGEST_COUNT
    if reach := entry.reach or ((0, entry.upper) if short else None):
        spacing = "log" if reach[0] else "linear"
        return [_measure(entry, question) | {"spacing": spacing, "reach": reach, "counts": short}]
    open_line = _measure(entry, question) | {"upper": None, "counts": True}
    return [open_line] if entry.measure == "count" and several else []


def _measure(entry: Entry, question: Question) -> Json:
    whole = {"chance": 1, "proportion": 1, "value": whole_of(question)}.get(entry.measure, 0)
    spacing = question.scale if entry.measure in ("value", "proportion") else "linear"
    shown = ("measure", "unit", "factor", "lower", "upper")
    return {name: getattr(entry, name) for name in shown} | {"whole": whole, "spacing": spacing}


def _is_bare(entry: Entry, question: Question) -> bool:
    """Whether it is typed as a probability. As in the window, 0.5 is half of 1, but 0.5% of 100."""
    return entry.measure == "chance" or (entry.measure == "proportion" and question.upper != 100)


def _group(entries: Sequence[Entry], question: Question, levels: dict[str, float] | None = None) -> Json:
    ranks = {entry.field: rank for rank, entry in enumerate(in_rising_order(entries))}
    described = [
        _measure(entry, question)
        | {name: getattr(entry, name) for name in ("field", "label", "prompt", "optional")}
        | {
            "bare": _is_bare(entry, question),
            "rank": ranks[entry.field],
            "counted": entry.whole,
            "level": (levels or {}).get(entry.field),
        }
        for entry in entries
    ]
    axes = _axes(entries[0], question, len(entries) > 1)
    return {"entries": described, "axes": axes, "onlyIf": entries[0].only_if}


def _chains(entries: Sequence[Entry]) -> list[list[Entry]]:
    below = {entry.field: entry.above for entry in entries}

    def lowest(field: str) -> str:
        return lowest(below[field]) if below[field] in below else field

    chains: dict[str, list[Entry]] = {}
    for entry in entries:
        chains.setdefault(lowest(entry.field), []).append(entry)
    return list(chains.values())


def _levels(question: Question, blank: Response, entries: Sequence[Entry]) -> dict[str, float]:
    """The chance below each value that is asked at a level, found from the points of a made-up answer."""
    low = question.lower if question.lower is not None else (question.upper or 0) - 100
    step = (100 if question.upper is None else question.upper - low) / (len(entries) + 1)
    step = math.ceil(step) if question.traits.values.whole else step
    asked = in_rising_order([entry for entry in entries if entry.measure == "value"])
    fields = {low + step * (at + 1): entry.field for at, entry in enumerate(asked)}
    with suppress(InputError):
        made_up = blank.with_values({field: value for value, field in fields.items()})
        points = made_up.otherwise.points(question)
        return {fields[value]: level for value, level in zip(*points, strict=True) if value in fields}
    return {}
