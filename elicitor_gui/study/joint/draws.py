"""Reproducible joint draws from a `JointModel`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.dependence import copula_draws
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.formula import Formula
from elicitor_gui.stats.shares import NOTABLE_GAP
from elicitor_gui.study.joint.model import Computed, JointModel, Mixed, joint_model
from elicitor_gui.study.joint.references import part_label
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Reference
from elicitor_gui.study.study import Study

MOST_VALUES = 40_000_000
"""Draws times columns."""

Columns = dict[Reference, Floats]


@dataclass(frozen=True)
class Draws:
    columns: dict[str, Floats]
    """By question name, or ``name: part``. The same place in every column belongs to one joint draw."""
    notes: list[str]
    """What was left out or rescaled, and why."""


def joint_draws(
    study: Study,
    count: int = 4000,
    seed: int = 0,
    expert: str | None = None,
    only: Sequence[Question] | None = None,
    progress: Progress = unwatched,
) -> Draws:
    """Draws of every quantity, with shares that add up, dependence, and derived quantities that follow.

    An event's column holds its probability. The same study, count and seed give the same draws.
    """
    wanted = study.questions if only is None else only
    if seed < 0:
        raise InputError("The seed must be a whole number, 0 or more.")
    model = joint_model(study, expert, only=wanted)
    most = MOST_VALUES // max(4, sum(len(question.parts) for question in model.questions.values()))
    if not 1 <= count <= most:
        raise InputError(f"The number of draws must be from 1 to {most:,} for this study.")
    drawn, failed = simulate(model, count, seed, progress)
    reasons = model.missing | failed
    columns: dict[str, Floats] = {}
    for question in wanted:
        for part in question.parts:
            if (values := drawn.get(Reference(question=question.id, part=part))) is not None:
                name = part_label(question, part)
                while name in columns or (part and name in study.questions_by_name):
                    name += "'"
                columns[name] = values
    left_out = [f"“{one.name}” is left out. {reasons[one.id]}" for one in wanted if one.id in reasons]
    rescaled = [group.summary for group in model.groups if abs(group.total - 1) > NOTABLE_GAP]
    return Draws(columns, model.notes + rescaled + left_out)


def simulate(
    model: JointModel, count: int, seed: int, progress: Progress = unwatched
) -> tuple[Columns, dict[str, str]]:
    """The draws, and by question id the reason for any that could not be drawn."""
    generator = np.random.default_rng(seed)
    drawn: Columns = {}
    failed: dict[str, str] = {}
    for copula in model.copulas:
        marginals: list[Any] = [model.priors[question.id] for question in copula.questions]
        values = copula_draws(marginals, copula.correlation, count, generator)
        drawn |= {Reference(question=one.id): x for one, x in zip(copula.questions, values.T, strict=True)}
    for group in model.groups:
        values = group.draws(count, generator)
        drawn |= {Reference(question=one.id): x for one, x in zip(group.questions, values.T, strict=True)}
    for done, (id, prior) in enumerate(model.priors.items()):
        progress(done / len(model.priors))
        if not (parts := prior.marginals()):
            failed[id] = "Nothing can be drawn from an improper prior."
        elif Reference(question=id) not in drawn:
            sampler: Any = prior
            values = sampler.rvs(count, generator).reshape(count, -1)
            drawn |= {Reference(question=id, part=part): x for part, x in zip(parts, values.T, strict=True)}
    picks: dict[tuple[Reference | None, ...], Any] = {}
    for id, derived in model.derived.items():
        try:
            if causes := [failed[one.question] for one in _inputs(derived) if one.question in failed]:
                raise Refusal("undefined", causes[0])
            if isinstance(derived, Computed):
                given = {name: drawn[one] for name, one in derived.derivation.variables.items()}
                values = np.broadcast_to(Formula(derived.derivation.formula).evaluate(given), count)
            else:
                if derived.selector not in picks:
                    picks[derived.selector] = _pick(derived, drawn, generator.random(count))
                options = np.array([drawn[branch.value] for branch in derived.branches])
                values = options[picks[derived.selector], np.arange(count)]
            drawn[Reference(question=id)] = _checked(derived.question, values)
        except Refusal as refusal:
            failed[id] = str(refusal)
    return drawn, failed


def _inputs(derived: Computed | Mixed) -> list[Reference]:
    if isinstance(derived, Computed):
        return list(derived.derivation.inputs)
    return [branch.value for branch in derived.branches]


def _pick(mixed: Mixed, drawn: Columns, uniforms: Floats) -> Any:
    """Which scenario each draw is in, by that draw's own chances."""
    chances = [drawn[branch.chance] / branch.whole for branch in mixed.branches if branch.chance]
    if len(chances) < len(mixed.branches):
        chances.append(np.maximum(0, 1 - sum(chances, np.zeros(len(uniforms)))))
    edges = np.cumsum(chances, axis=0)
    return np.sum(uniforms * edges[-1] >= edges[:-1], axis=0)


def _checked(question: Question, values: Floats) -> Floats:
    if undefined := np.mean(~np.isfinite(values)):
        raise Refusal(
            "undefined",
            f"The formula for “{question.name}” has no value in {percent(float(undefined), 2)} of cases. "
            "Look for a division by zero, a huge result, or the log or root of a negative number.",
        )
    for limit, sign, side in (
        (question.lower, -1, "below its lower"),
        (question.upper, 1, "above its upper"),
    ):
        # The slack forgives rounding, as when shares are added up to the whole.
        if limit is not None and (
            beyond := np.mean(sign * values > sign * limit + 1e-12 * (abs(limit) or 1))
        ):
            raise Refusal(
                "outside_limits",
                f"“{question.name}” comes out {side} limit, {question.stated(limit)}, in "
                f"{percent(float(beyond), 2)} of cases. Change the limit, or cap the result with min or max.",
            )
    return np.clip(values, question.lower, question.upper)
