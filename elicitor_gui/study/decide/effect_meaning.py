"""What a question's values mean for a trial: where that is plain, and where a reading cannot be right."""

import re

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.assurance.scales import SCALES, EffectScale
from elicitor_gui.study.kinds.lump import lump_of
from elicitor_gui.study.numbers import is_percent
from elicitor_gui.study.records.question import Question

_RATIOS = {
    "hazard_ratio": r"(?i:\bhazard ratio\b)|^(?i:log|ln)?\W*HR\W*$",
    "odds_ratio": r"(?i:\bodds ratio\b)|^(?i:log|ln)?\W*OR\W*$",
    "risk_ratio": r"(?i:\b(risk ratio|relative risk)\b)",
}
_TURNED = (
    r"(?i)reduc|inverse|minus|\b1 ?[-−–/]|log ?(2|10)|^\W*[-−–]|(control|placebo) (vs|versus|against|to)"
)
_BAD_EVENTS = r"(?i)\b(death|mortality|(overall|-free) survival|progression|relapse|recurrence)\b"


def plain_scale(question: Question) -> str:
    """From its short name alone, since a wording may speak of other things. Empty unless it is plain."""
    name = question.name
    found = [key for key, pattern in _RATIOS.items() if re.search(pattern, name)]
    found = [f"log_{key}" for key in found] if re.search(r"(?i)\b(log|ln)", name) else found
    if re.search(r"(?i)\b(mean difference|difference in means?)\b", name):
        found.append("difference")
    if re.search(r"(?i)\brisk difference\b", name) and (whole := _plain_whole(question)):
        found.append("risk_difference" + "_percent" * (whole == 100))
    if len(found) != 1 or re.search(_TURNED, name) or conflict(question, SCALES[found[0]]):
        return ""
    return found[0]


def plain_direction(question: Question) -> str | None:
    """Only a hazard ratio of something bad has one. A hazard of recovery is better high."""
    hazard = plain_scale(question).endswith("hazard_ratio") and not re.search(_TURNED, question.wording)
    return "lower" if hazard and re.search(_BAD_EVENTS, question.name) else None


def _plain_whole(question: Question) -> float:
    if is_percent(question.unit):
        return 100
    return 1 if question.in_per_cent or question.upper == 1 else 0


def conflict(question: Question, scale: EffectScale) -> str:
    """Why the question cannot be read on this scale, if it cannot."""
    lump, whole = lump_of(question), _plain_whole(question)
    named = question.reference if "no effect" in question.reference_name.casefold() else None
    if (null := lump.at if lump else named) not in (None, scale.null):
        return f"its value for no effect is {null:g}"
    if is_percent(question.unit) and scale.outcome != "normal" and scale.whole != 100:
        return "it is in per cent"
    if scale.whole == 100 and whole == 1:
        return "it goes no higher than 1"
    is_log = scale.null == 0 and scale.outcome != "normal" and not scale.whole
    return "it cannot be negative" * (is_log and not question.allows(-1e-9))


def whole_of_rate(question: Question) -> float:
    """The value of a control rate's question that means every patient."""
    if whole := _plain_whole(question):
        return whole
    if question.unit.casefold() in ("", "proportion", "probability"):
        return 100 if question.upper == 100 else 1
    raise Refusal(
        "unsuited", f"“{question.name}” is in {question.unit}. A control rate is a proportion or a per cent."
    )
