"""What a regression prior says about cases that were not asked, and where it sits badly."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.regression.judging import ElicitedRegression, individuals
from elicitor_gui.stats.regression.links import linked
from elicitor_gui.stats.regression.prior import RegressionPrior
from elicitor_gui.stats.regression.slices import probes
from elicitor_gui.study.methods.response import Feedback
from elicitor_gui.study.values import computed_value
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

_MOST_CASES, _MOST_STEPS = 3, 8
_BEYOND_LIMIT = 0.01
_PINCHED = 0.8
"""A band whose width between two cases is less than this share of its width at both is queried."""
_SURE = 0.006


def read_back(question: "Question", prior: RegressionPrior, then: Sequence[float | None]) -> Feedback:
    """`then` holds the conditional middle values that were given."""
    statements = *_unasked(question, prior), *_neighbours(prior), *_individuals(question, prior)
    return Feedback(statements, (*_beyond_limits(question, prior), *_pinched(prior, None in then[1:])))


def misses(question: "Question", prior: ElicitedRegression) -> Iterator[str]:
    for at in np.flatnonzero(prior.lopsided).tolist():
        yield tr(
            "{case}: the curve cannot be as lopsided as your values, and has its middle at {middle}.",
            case=prior.model.in_brief(prior.cases[at]),
            middle=computed_value(question, prior.medians[at]),
        )
    for at in np.flatnonzero(prior.flagged).tolist():
        gaps = {"case": prior.model.in_brief(prior.cases[at])}
        if prior.off_centre[at]:
            middle = computed_value(question, prior.medians[at])
            yield tr("{case}: the curve's middle, {middle}, is far from yours.", middle=middle, **gaps)
        elif prior.spread_ratio[at] > 1:
            yield tr("{case}: the band is much wider than your range.", **gaps)
        else:
            yield tr("{case}: the band is much narrower than your range.", **gaps)
    if any(prior.flagged):
        yield tr("Revise your answers, or ask the facilitator to let the curve bend more freely.")


def _ends(question: "Question", low: float, high: float) -> dict[str, str]:
    return {
        name: computed_value(question, x, high - low, digits=2) for name, x in (("low", low), ("high", high))
    }


def _unasked(question: "Question", prior: RegressionPrior) -> Iterator[str]:
    found = probes(prior.design)
    bands = prior.quantiles(found.rows[:_MOST_CASES], (0.05, 0.95)).T.tolist()
    for case, band in zip(found.cases, bands, strict=False):
        gaps = _ends(question, *band) | {"case": prior.model.in_brief(case)}
        yield tr("{case}: there is a 9 in 10 chance that the truth is between {low} and {high}.", **gaps)


def _neighbours(prior: RegressionPrior) -> Iterator[str]:
    found = probes(prior.design)
    for step, higher in zip(found.steps, prior.above(found.gaps[:_MOST_STEPS], 0).tolist(), strict=False):
        first, second = (prior.model.named[name].said(x) for case in step for name, x in case.items())
        if higher > 1 - _SURE:
            yield tr("{first} is almost sure to give more than {second}.", first=first, second=second)
        elif higher < _SURE:
            yield tr("{first} is almost sure to give less than {second}.", first=first, second=second)
        else:
            gaps = {"first": first, "second": second, "chance": percent(round(higher, 2))}
            yield tr("The chance that {first} gives more than {second} is {chance}.", **gaps)


def _individuals(question: "Question", prior: RegressionPrior) -> Iterator[str]:
    if prior.sigma is None:
        return
    average = prior.quantiles(prior.design.matrix[:1], (0.5,)).item()
    gaps = _ends(question, *individuals(prior.model, average, prior.sigma.median()).tolist())
    gaps["average"] = computed_value(question, average)
    if prior.model.counts:
        yield tr("Where the average is {average}, 9 in 10 long-run rates are from {low} to {high}.", **gaps)
    else:
        yield tr("Where the average is {average}, 9 in 10 individuals are from {low} to {high}.", **gaps)


def _beyond_limits(question: "Question", prior: RegressionPrior) -> Iterator[str]:
    found = probes(prior.design)
    cases, rows = [*prior.design.cases, *found.cases], np.vstack([prior.design.matrix, found.rows])
    for limit, side in ((question.lower, -1), (question.upper, 1)):
        with suppress(Refusal):  # The link itself keeps to that limit.
            beyond = [0.0] if limit is None else prior.above(side * rows, side * linked(prior.model, limit))
            if limit is not None and max(beyond) > _BEYOND_LIMIT:
                yield tr(
                    "{case}: the curve has a {chance} chance of passing the limit of {limit}.",
                    case=prior.model.in_brief(cases[int(np.argmax(beyond))]),
                    chance=percent(max(beyond), 2),
                    limit=question.stated(limit),
                )


def _pinched(prior: RegressionPrior, skipped: bool) -> Iterator[str]:
    found = probes(prior.design)
    widths = np.hypot.reduce(found.spans @ prior.members[0].root, -1, initial=0)
    if (widths[:, 2] < _PINCHED * widths[:, :2].min(axis=1)).any():
        yield tr("The band is narrower between two of the cases than at either, so it may be too sure there.")
        if skipped:
            yield tr("Say how your middle value for one case would move if you knew the other.")
