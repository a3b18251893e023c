"""What an expert is asked about a regression, step by step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from elicitor_gui.stats.regression.model import Case
from elicitor_gui.study.kinds.regression import Measured, regression_settings
from elicitor_gui.study.methods.entries import Entry, rising
from elicitor_gui.study.methods.level_entries import extremes_first, level_label, level_prompt
from elicitor_gui.study.values import computed_value
from elicitor_gui.translation import tr, translatable

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

DIFFERENCES = translatable("Differences between individuals")


class Supposition(NamedTuple):
    value: float
    """What the truth for the anchor is supposed to be."""
    middle: float
    """The case's own fitted median."""
    allowed: tuple[float, float]

    def middle_in_words(self, question: "Question") -> str:
        return computed_value(question, self.middle, self.allowed[1] - self.allowed[0])


class CaseStep(NamedTuple):
    """One case's quantiles; its middle value if its anchor were known; or the gap between individuals."""

    title: str
    entries: list[Entry]
    row: str = ""
    """Where the response holds the quantiles. The conditional step has none."""
    place: int = -1
    """Of its case, counting the defining ones and then the extra ones."""
    case: Case | None = None
    anchor: int | None = None
    """Only the conditional step has one."""
    lead: str = ""
    """What its quantiles are of."""


def steps(
    question: "Question",
    levels: Sequence[float],
    supposition: Callable[[int], Supposition | None] = lambda _: None,
) -> Iterator[CaseStep]:
    """Without a supposition to quote, as on a form, the expert picks the value to suppose."""
    settings = regression_settings(question)
    if settings.problem:
        return
    (model, cases, extra), anchors = settings.plan, settings.design.anchors
    for index, case in enumerate((*cases, *extra)):
        title, full, row = model.in_brief(case), model.in_full(case), f"values.{index}"
        if model.link == "logit":
            lead = tr("Think of the share among very many like this: {case}.", case=full)
        else:
            lead = tr("Think of the average among very many like this: {case}.", case=full)
        yield CaseStep(
            title, _quantiles(_value(question, row, "", lead), levels), row, index, case, lead=lead
        )
        if index < len(cases) and (anchor := anchors[index]) is not None:
            entries = _conditional(question, index, full, model.in_full(cases[anchor]), supposition(index))
            title = tr("{case}, knowing “{other}”", case=title, other=model.in_brief(cases[anchor]))
            yield CaseStep(title, entries, "", index, case, anchor)
    if settings.outcome.spread:
        gap = _gap(question, settings.outcome)
        yield CaseStep(tr(DIFFERENCES), _quantiles(gap, levels), "gaps", lead=gap.prompt)


def _value(question: "Question", field: str, label: str, prompt: str, optional: bool = False) -> Entry:
    entry = Entry.value(field, label, prompt, question, optional=optional)
    return (
        entry
        if regression_settings(question).outcome.link == "identity"
        else replace(entry, lower=entry.lower or 0)
    )


def _quantiles(whole: Entry, levels: Sequence[float]) -> list[Entry]:
    entries = rising(
        replace(
            whole,
            field=f"{whole.field}.{at}",
            label=level_label(level),
            prompt=f"{whole.prompt} {level_prompt(level)}",
        )
        for at, level in enumerate(levels)
    )
    return [entries[at] for at in extremes_first(levels)]


def _conditional(
    question: "Question", index: int, case: str, other: str, supposed: Supposition | None
) -> list[Entry]:
    if supposed:
        value, middle = question.stated(supposed.value), supposed.middle_in_words(question)
        suppose = tr("Suppose that the truth for “{other}” proved to be {value}.", other=other, value=value)
        gaps = {"case": case, "middle": middle}
        then = tr(
            "For “{case}”, the curve through your answer has its middle at {middle}. Where is it now?", **gaps
        )
    else:
        suppose = tr(
            "Go back to this case: {other}. Pick a high value for it, with about a 1 in 10 chance that the "
            "truth is above it. You may skip this and the next.",
            other=other,
        )
        then = tr(
            "Suppose that the truth for “{other}” proved to be that high value. What would your middle value "
            "for “{case}” be now? If the two are unrelated, it stays as it was. Keep it short of an equally "
            "surprising value for this case.",
            other=other,
            case=case,
        )
    return [
        _value(question, f"suppose.{index}", tr("Value supposed"), suppose, optional=True),
        _value(question, f"then.{index}", tr("New middle value"), then, optional=True),
    ]


def _gap(question: "Question", outcome: Measured) -> Entry:
    if outcome.link == "identity":
        asked = tr("Take two individuals of the same case. Half of such pairs differ by less than how much?")
        return Entry.amount("gaps", "", asked, question.unit)
    if outcome.counts:
        asked = tr(
            "Take two individuals of the same case, and divide the higher long-run rate by the lower. Half "
            "of such pairs give less than what?"
        )
    else:
        asked = tr(
            "Take two individuals of the same case, and divide the higher outcome by the lower. Half of such "
            "pairs give less than what?"
        )
    return Entry("gaps", "", asked, "amount", lower=1)
