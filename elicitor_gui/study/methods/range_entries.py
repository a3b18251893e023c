"""Asking for a range and for how sure of it the expert is."""

from typing import TYPE_CHECKING

from elicitor_gui.phrasing import percent
from elicitor_gui.study.methods.entries import Entry, JudgedRange
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question


def range_prompts(
    question: "Question", low: float | None, high: float | None, confidence: float | None, fixed: bool
) -> tuple[str, str, list[Entry]]:
    """The prompts for the two ends; and the entry for the confidence, unless the facilitator `fixed` it."""
    if fixed and confidence is not None:
        sure = percent(confidence)
        return (
            tr(
                "Think of a range that you are {chance} sure holds the truth. What is its lowest value?",
                chance=sure,
            ),
            tr(
                "Think of a range that you are {chance} sure holds the truth. What is its highest value?",
                chance=sure,
            ),
            [],
        )
    if low is None or high is None:
        how_sure = tr("How sure are you that the truth is between your lowest and highest values?")
    else:
        ends = {"low": question.stated(low), "high": question.stated(high)}
        how_sure = tr("How sure are you that the truth is between {low} and {high}?", **ends)
    return (
        tr("Realistically, what is the lowest that it could be? Think of all that might make it low."),
        tr("Realistically, what is the highest that it could be? Think of all that might make it high."),
        [Entry.chance("confidence", tr("How sure of that range"), how_sure)],
    )


def own_range(low: float | None, high: float | None, confidence: float | None) -> JudgedRange | None:
    if low is None or high is None:
        return None
    caption = tr("Your range") if confidence is None else tr("{chance} sure", chance=percent(confidence))
    return JudgedRange(low, high, caption)
