"""The scales on which a regression's cases and gaps are dragged. Each `old` one stays while it serves."""

from collections.abc import Sequence

from elicitor_gui.plots.answers.regression import outcome_scale
from elicitor_gui.plots.scale import Scale
from elicitor_gui.study.kinds.regression import regression_settings
from elicitor_gui.study.methods.case_entries import CaseStep
from elicitor_gui.study.methods.cases import CaseQuantiles
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.elicit.panels.scales import steadied


def whole_scale(
    question: Question, response: CaseQuantiles, step: CaseStep, old: Scale | None, band: Sequence[float]
) -> Scale | None:
    """Until there is a band, there is room for cases that are far from those given."""
    known, wanted = (
        {*response.stated_values(), *_reach(question, response, step)},
        Scale.between_limits(question),
    )
    if band:
        wanted = outcome_scale(question, [*known, *band], 0.1)
    elif wanted is None and len(known) > 1:
        wanted = outcome_scale(question, known, 1.2)
    return wanted and steadied(old, wanted, known)


def close_scale(
    question: Question, response: CaseQuantiles, step: CaseStep, old: Scale | None
) -> Scale | None:
    own = [] if step.case is None else response.row(f"values.{step.place}")
    known = {*own, *_reach(question, response, step)[1:]} - {None}
    return steadied(old, outcome_scale(question, known, 0.8), known) if len(known) > 1 else None


def gap_scale(question: Question, response: CaseQuantiles, outcomes: Scale | None) -> Scale | None:
    widest = max(filter(None, response.row("gaps")), default=0)
    if regression_settings(question).outcome.link == "log":
        return Scale(1, max(4, 1.5 * widest))
    width = outcomes.high - outcomes.low if outcomes else 0
    return Scale(0, max(width, 2 * widest)) if width or widest else None


def _reach(question: Question, response: CaseQuantiles, step: CaseStep) -> tuple[float, ...]:
    """In a conditional step, the value supposed, and the ends of the stretch that is allowed."""
    supposed = None if step.row else response.supposition(question, step.place)
    return (supposed.value, *supposed.allowed) if supposed else ()
