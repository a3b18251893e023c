"""Reproducible joint draws from a `JointModel`."""

from typing import Any

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.dependence import copula_scores
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.stats.formula import Formula
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Reference
from elicitor_gui.study.structure.model import Computed, JointModel, Mixed
from elicitor_gui.translation import tr, translatable

Columns = dict[Reference, Floats]
SCENARIO = "scenario"
"""As the part of a mixture in `Columns`, which of its branches each draw is in."""
_BELOW = translatable("“{question}” comes out below its lower limit, {limit}, in {share} of cases.")
_ABOVE = translatable("“{question}” comes out above its upper limit, {limit}, in {share} of cases.")


def simulate(
    model: JointModel, count: int, seed: int, progress: Progress = unwatched
) -> tuple[Columns, dict[str, str]]:
    """The draws, and by question id the reason for any that could not be drawn."""
    generator = np.random.default_rng(seed)
    drawn: Columns = {}
    failed: dict[str, str] = {}
    drawn |= {Reference(question=id): x for id, x in _by_score(model, count, generator).items()}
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
        if (asked := drawn.get(Reference(question=id))) is not None:
            for part, implied in model.questions[id].settings.implied.items():
                values = Formula(f"{implied.function}(x)").evaluate({"x": asked})
                drawn[Reference(question=id, part=part)] = implied.factor * values
    picks: dict[tuple[Reference | None, ...], Any] = {}
    for id, derived in model.derived.items():
        try:
            if causes := [failed[one.question] for one in derived.references if one.question in failed]:
                raise Refusal("undefined", causes[0])
            if isinstance(derived, Computed):
                given = {name: drawn[one] for name, one in derived.derivation.variables.items()}
                values = np.broadcast_to(Formula(derived.derivation.formula).evaluate(given), count)
            else:
                if derived.selector not in picks:
                    picks[derived.selector] = _pick(derived, drawn, generator.random(count))
                drawn[Reference(question=id, part=SCENARIO)] = picks[derived.selector]
                options = np.array([drawn[branch.value] for branch in derived.branches])
                values = options[picks[derived.selector], np.arange(count)]
            drawn[Reference(question=id)] = _checked(derived.question, values)
        except Refusal as refusal:
            failed[id] = str(refusal)
    return drawn, failed


def _by_score(model: JointModel, count: int, generator: np.random.Generator) -> dict[str, Floats]:
    """The quantities that copulas and orders join, by id."""
    scores: dict[str, Floats] = {}
    for copula in model.copulas:
        joined = copula_scores(copula.correlation, count, generator)
        scores |= {one.id: z for one, z in zip(copula.questions, joined.T, strict=True)}
    for order in model.orders:
        first = order.questions[0].id
        scores |= dict.fromkeys(
            order.above, scores[first] if first in scores else generator.normal(size=count)
        )
    values = {id: model.priors[id].marginals()[""].at_score(z) for id, z in scores.items()}
    for order in model.orders:
        for id, above in order.above.items():
            values[id] = np.min([values[one] for one in (id, *above)], axis=0)
    return values


def _pick(mixed: Mixed, drawn: Columns, uniforms: Floats) -> Any:
    """Which scenario each draw is in, by that draw's own chances."""
    chances = [drawn[branch.chance] / branch.whole for branch in mixed.branches if branch.chance]
    if len(chances) < len(mixed.branches):
        chances.append(np.maximum(0, 1 - sum(chances, np.zeros(len(uniforms)))))
    edges = np.cumsum(chances, axis=0)
    return np.sum(uniforms * edges[-1] >= edges[:-1], axis=0)


def _checked(question: Question, values: Floats) -> Floats:
    if undefined := np.mean(~np.isfinite(values)):
        reason = tr(
            "The formula for “{question}” has no value in {share} of cases. "
            "Look for a division by zero, a huge result, or the log or root of a negative number.",
            question=question.name,
            share=percent(float(undefined), 2),
        )
        raise Refusal("undefined", reason)
    for limit, sign, message in ((question.lower, -1, _BELOW), (question.upper, 1, _ABOVE)):
        # The slack forgives rounding, as when shares are added up to the whole.
        if limit is not None and (
            beyond := np.mean(sign * values > sign * limit + 1e-12 * (abs(limit) or 1))
        ):
            found = tr(
                message, question=question.name, limit=question.stated(limit), share=percent(float(beyond), 2)
            )
            raise Refusal(
                "outside_limits", f"{found} {tr('Change the limit, or cap the result with min or max.')}"
            )
    return np.clip(values, question.lower, question.upper)
