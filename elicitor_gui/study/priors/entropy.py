"""Maximum entropy for a question: the saved constraints, and starting them from an expert's answer."""

from typing import Any

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.maxent import Knowledge
from elicitor_gui.study.judging.answers import prior_of, standing_answers
from elicitor_gui.study.levels import QUARTILES
from elicitor_gui.study.records.analysis import Constraints
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

SPACINGS = {"range": "Any between the limits", "whole": "Whole numbers", "listed": "Only those listed"}


def constraints(study: Study, question: Question | None) -> Constraints:
    """What is saved, or else the question's limits and nothing more. Other units start afresh."""
    if question is None or not question.traits.one_value:
        return study.get(Constraints) or Constraints(question="")
    held = study.get(Constraints, question.id)
    if held is not None and held.basis == question.basis:
        return held
    return Constraints(question=question.id, basis=question.basis, lower=question.lower, upper=question.upper)


def knowledge(given: Constraints) -> Knowledge:
    """Raises `InputError` while the constraints are unfinished. An empty limit is the question's own."""
    if len(given.values) != len(given.levels):
        raise Refusal("unfinished", f"Give one level for each quantile: {len(given.values)} are needed.")
    if given.spacing == "listed" and not given.support:
        raise Refusal("unfinished", "List the possible values.")
    hard = (given.basis.lower, given.basis.upper) if given.basis else (None, None)
    lower = max((limit for limit in (given.lower, hard[0]) if limit is not None), default=None)
    upper = min((limit for limit in (given.upper, hard[1]) if limit is not None), default=None)
    return Knowledge(
        lower,
        upper,
        given.support if given.spacing == "listed" else (),
        given.spacing == "whole",
        given.mean,
        given.sd,
        tuple(zip(given.values, given.levels, strict=True)),
        given.base if given.spacing == "range" else "flat",
    )


def with_values(given: Constraints, values: tuple[float, ...]) -> dict[str, Any]:
    """The fields once quantiles are typed. Until their levels are too, they share the probability equally."""
    if len(values) == len(given.levels):
        return {"values": values}
    return {"values": values, "levels": tuple((np.arange(1, len(values) + 1) / (len(values) + 1)).tolist())}


def answered_values(study: Study, question: Question) -> list[float]:
    """The quantiles that the experts stated: where to look while nothing else is known."""
    return [x for answer in standing_answers(study, question) for x in answer.points(question)[0]]


def from_answer(study: Study, question: Question, expert: str) -> dict[str, Any]:
    """The fields that hold what an expert stated, or else the quartiles of their prior.

    Quantiles alone have no maximum on an endless range, so there their prior supplies the moments needed.
    """
    answer = next((one for one in standing_answers(study, question) if one.expert == expert), None)
    prior = answer and prior_of(question, answer)
    if answer is None or not isinstance(prior, Distribution):
        raise InputError(f"{study.label(expert)} has no answer to start from.")
    stated = list(zip(*answer.points(question), strict=True))
    stated = stated or list(zip(prior.ppf(QUARTILES).tolist(), QUARTILES, strict=True))
    stated = [(float(value), float(level)) for value, level in stated if 0 < level < 1]
    open_ends = [question.lower, question.upper].count(None)
    moments = [prior.mean(), prior.std()][:open_ends]
    mean, sd = [*(float(f"{value:.6g}") if np.isfinite(value) else None for value in moments), None, None][:2]
    values, levels = zip(*stated, strict=True) if stated else ((), ())
    limits = {"lower": question.lower, "upper": question.upper}
    return {**limits, "mean": mean, "sd": sd, "values": values, "levels": levels, "expert": expert}
