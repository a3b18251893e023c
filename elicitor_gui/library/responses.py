"""A response from plain numbers and keywords."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.library.editor import require_known
from elicitor_gui.phrasing import listed
from elicitor_gui.stats.keyed import by_key
from elicitor_gui.study import methods
from elicitor_gui.study.kinds.lump import lump_of, otherwise
from elicitor_gui.study.methods.lump import CHANCE, LumpAndRest
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.numbers import parse_probability
from elicitor_gui.study.records.question import Question

Stated = float | Mapping[float, float] | Iterable[float] | Iterable[Iterable[float]]
"""An event's probability, values by level, values at the question's levels, or a row for each part."""


def response_to(
    question: Question, values: Stated | None, method: str | None, fields: dict[str, Any]
) -> Response:
    if lump_of(question):
        rest = {name: value for name, value in fields.items() if name != CHANCE}
        return LumpAndRest.make(
            lump_chance=fields.get(CHANCE), rest=response_to(otherwise(question), values, method, rest)
        )
    if not (suited := methods.methods_for(question)):
        raise InputError("It is worked out from other questions, so nobody answers it.")
    if isinstance(values, Real):
        fields = {**fields, "probability": values}
    elif (keyed := by_key(values)) is not None:
        levels = (parse_probability(one) if isinstance(one, str) else one for one in keyed)
        by_level = dict(sorted(zip(levels, keyed.values(), strict=True)))
        fields = {**fields, "probabilities": list(by_level), "values": list(by_level.values())}
        method = method or next(
            (one for one in suited if "probabilities" in methods.method(one).model_fields), None
        )
    elif values is not None:
        fields = {**fields, "values": values}
    require_known("way of asking this", [method := method or methods.usual_method(question) or ""], suited)
    way = methods.method(method)
    known = [name for name in way.model_fields if name != "method"]
    if values is not None and not {"values", "probability"} & fields.keys() & {*known}:
        raise InputError(f"An answer by “{method}” is given as {listed(known, 'or')}.")
    require_known(f"part of an answer by “{method}”", fields, known)
    plain = {name: one.tolist() if hasattr(one, "tolist") else one for name, one in fields.items()}
    return way.blank(question).but(**plain)
