"""What a page shows of the rounds before: the expert's own answer and curve, and what was revealed."""

import math
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from elicitor_gui.exchange.page.groups import Json, chance_axis, value_axis
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.families.lump import without_lump
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.workshop.disclosing import bands_of, disclosed_in
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution, Prior

CURVE_LEVELS = [round(1 / (1 + math.exp(-step / 4)), 6) for step in range(-24, 25)]
"""A curve is sent as its values at these levels, which lie closer together in the tails."""
_RARE = 0.01
_MOST_BARS = 80


def looking_back(topic: Topic[Any], prior: "Prior | None") -> Json:
    """The others' words, and a figure for each part. `prior` is the expert's own."""
    others = disclosed_in(topic.study, topic.id)
    is_point = topic.question.traits.values.point
    own = topic.question.judged_in(prior) if prior else {}
    bands, figures = bands_of(prior), []
    for part in dict.fromkeys([*own, *(part for one in others for part in one.bands)]):
        rows: list[Json] = [
            {"code": one.code, "values": _brief(one.bands[part])} for one in others if part in one.bands
        ]
        if part in own:
            rows.insert(0, {"code": tr("You"), "values": _brief(bands[part]), "own": True})
        figures.append(
            {
                "label": prior.marginal_title(part) if prior and part in own and part else part,
                "axis": _axis(topic.question, part, rows),
                "lumps": [],
                **(_shape(own[part]) if part in own and not is_point else {}),
                "rows": rows,
            }
        )
    return {
        "others": [{"code": one.code, "said": one.said, "rationale": one.rationale} for one in others],
        "figures": figures if others or not is_point else [],
    }


def _shape(own: "Distribution") -> Json:
    """A curve, beside any lump; or bars, each with its ends and its height."""
    curve: Json = {"curve": _brief((without_lump(own) or own).ppf(CURVE_LEVELS))}
    if not own.whole_numbers:
        return curve | {"lumps": [(at, percent(chance)) for at, chance in own.lumps().items()]}
    first, last = own.ppf([0.005, 0.995]).tolist()
    edges = np.arange(first, last + 1 + (width := (last - first) // _MOST_BARS + 1), width) - 0.5
    heights = np.diff(own.cdf(edges)).round(5).tolist()
    return curve | {
        "bars": [(*ends, height) for ends, height in zip(pairwise(edges.tolist()), heights, strict=True)]
    }


def _axis(question: Question, part: str, rows: list[Json]) -> Json:
    if not question.in_per_cent:
        # A part, such as a population's spread, need not keep to the question's limits.
        unlimited = {"lower": None, "upper": None, "spacing": "linear", "reach": None, "reference": None}
        return value_axis(question) | (unlimited if part else {})
    middles = [row["values"][2] for row in rows]
    is_rare = question.traits.values.point and 0 < min(middles) < _RARE and max(middles) < 1
    return chance_axis(1e12 if is_rare else None)


def _brief(values: Any) -> list[float]:
    """With the digits that a picture needs. A tail beyond every number is drawn at the largest."""
    finite = [min(max(float(value), -1e300), 1e300) for value in values]
    spread, size = finite[-1] - finite[0], max(map(abs, finite))
    digits = min(15, 4 + math.ceil(math.log10(size / spread))) if spread > 0 else 6
    return [float(f"{value:.{digits}g}") for value in finite]
