"""The results that can be made from a question's answers: pools, decision makers, a consensus, one expert."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from elicitor_gui.errors import Refusal
from elicitor_gui.notes import Notes, hint
from elicitor_gui.phrasing import counted, in_hundreds
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families.declared import shares
from elicitor_gui.stats.pooling import METHODS, summarise
from elicitor_gui.study.common_family import family_notes
from elicitor_gui.study.judging.answers import prior_of
from elicitor_gui.study.kinds.truth import NUMBER
from elicitor_gui.study.pooling.consensus import consensus_answer, tally
from elicitor_gui.study.pooling.expert_priors import ExpertPrior, chosen_weights, expert_priors
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.expert import GROUP_LABEL
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.scoring.scored_answers import scoring_of, uncounted
from elicitor_gui.study.scoring.weights import decision_maker
from elicitor_gui.study.study import Study


@dataclass(frozen=True)
class Result:
    prior: Prior
    source: str
    """A few words for tables."""
    how: str
    shares: Mapping[str, float] = field(default_factory=dict)
    """By expert id, where the source sets the weights itself."""
    notes: Notes = ()


@dataclass(frozen=True)
class PriorSource:
    title: str
    summary: str
    make: Callable[[Study, Question, Recipe], Result]


def pool_weights(
    study: Study, question: Question, recipe: Recipe, held_priors: Sequence[ExpertPrior]
) -> list[float]:
    """The weights before they are scaled."""
    return (
        chosen_weights(study, question, (one.expert for one in held_priors))
        if recipe.weighted
        else [1.0] * len(held_priors)
    )


def _held_priors(study: Study, question: Question, recipe: Recipe) -> list[ExpertPrior]:
    if held_priors := expert_priors(study, question, recipe.round, recipe.group):
        # Code names are drawn at random, and a pool must not depend on the draw.
        places = {expert.id: at for at, expert in enumerate(study.experts)}
        return sorted(held_priors, key=lambda one: places[one.expert])
    raise Refusal("no_answers", f"Nobody{f' in {recipe.group}' if recipe.group else ''} has answered yet.")


def _members(study: Study, recipe: Recipe) -> list[str] | None:
    return [one.id for one in study.experts if recipe.group in one.groups] if recipe.group else None


def _scope(recipe: Recipe) -> list[str]:
    return [text for text in (recipe.group, recipe.round and f"round {recipe.round}") if text]


def _titled(title: str, *details: str) -> str:
    return f"{title} ({', '.join(details)})" if details else title


def shares_text(study: Study, weights: Mapping[str, float]) -> str:
    return ", ".join(
        sorted(f"{study.label(one)} {in_hundreds(share)}" for one, share in weights.items() if share > 0)
    )


def _pool(study: Study, question: Question, recipe: Recipe) -> Result:
    held_priors, pooling, title = (
        _held_priors(study, question, recipe),
        question.traits.pooling,
        FROM_ANSWERS[recipe.source].title,
    )
    if recipe.source not in pooling.methods:
        raise Refusal("unsuited", f"This kind of question has no {title.lower()}.")
    weights = pool_weights(study, question, recipe, held_priors)
    by_expert = dict(
        zip((one.expert for one in held_priors), shares(weights, len(held_priors)).tolist(), strict=True)
    )
    used = [one for one in held_priors if by_expert[one.expert] > 0]
    equal = len(set(weights)) == 1
    source = _titled(title, *([] if equal else ["chosen weights"]), *_scope(recipe))
    notes = uncounted(study, question, recipe.round, _members(study, recipe)) if question.traits.asked else ()
    notes += family_notes(study, question, recipe.round)
    if len(used) == 1:
        return Result(
            used[0].prior, source, f"The answer of {study.label(used[0].expert)} alone.", notes=notes
        )
    how = "equal weights" if equal else f"these weights: {shares_text(study, by_expert)}"
    return Result(
        pooling.combine([one.prior for one in held_priors], weights, recipe.source),
        source,
        f"{_titled(title, *_scope(recipe))} of {counted(len(used), 'expert')}, with {how}.{pooling.note}",
        notes=notes,
    )


def _cooke(weights: str, study: Study, question: Question, recipe: Recipe) -> Result:
    made = decision_maker(study, question, weights, round=recipe.round, experts=_members(study, recipe))
    return Result(
        made.distribution,
        _titled(FROM_ANSWERS[recipe.source].title, *_scope(recipe)),
        f"Cooke's classical model. {made.description}: {shares_text(study, made.weights)}.",
        made.weights,
        made.notes,
    )


def _consensus(study: Study, question: Question, recipe: Recipe) -> Result:
    answer = consensus_answer(study, question, recipe.round)
    if answer is None or answer.response is None or (prior := prior_of(question, answer)) is None:
        raise Refusal("no_answers", "The group has not given its answer yet.")
    stated = answer.response.describe(question)
    return Result(
        prior, GROUP_LABEL, f"The group's own answer: {stated}. {tally(study, question, recipe.round)}"
    )


def _expert(study: Study, question: Question, recipe: Recipe) -> Result:
    label = study.label(recipe.expert)
    for one in expert_priors(study, question, recipe.round):
        if one.expert == recipe.expert:
            return Result(one.prior, label, f"The answer of {label} alone.")
    raise Refusal("no_answers", f"{label} has no answer that counts.")


COOKE = {f"cooke_{weights}": weights for weights in ("global", "item", "equal", "user")}
FROM_ANSWERS = {
    **{
        name: PriorSource(f"{name.capitalize()} pool", method.summary, _pool)
        for name, method in METHODS.items()
    },
    **{
        name: PriorSource(
            f"Cooke, {weights} weights",
            "The classical model's decision maker, as set on the Score tab.",
            partial(_cooke, weights),
        )
        for name, weights in COOKE.items()
    },
    "consensus": PriorSource(GROUP_LABEL, "The answer that the group agreed on.", _consensus),
    "expert": PriorSource("One expert", "One expert's answer, as it stands.", _expert),
}


def scored_source(study: Study) -> str:
    """The decision maker that the study's scoring settings give, as a key of `COOKE`."""
    return f"cooke_{scoring_of(study).weights}"


def cooke_applies(study: Study, question: Question) -> bool:
    scored = any(one.traits.truth is NUMBER and one.truth is not None for one in study.questions)
    return scored and question.traits.truth is NUMBER


def made_robust(made: Result, question: Question, weight: float) -> Result:
    from elicitor_gui.stats.updating.robust import robust

    prior: Any = robust(made.prior, weight, question.lower, question.upper)
    how = (
        f"{made.how} Mixed with a vague prior, {prior.parts[1].describe()}, of weight {in_hundreds(weight)}."
    )
    return Result(prior, f"{made.source}, robust", how, notes=made.notes)


def summarised(made: Result, question: Question, family: str = "") -> Result:
    if not isinstance(made.prior, Distribution) or (made.prior.discrete and not made.prior.whole_numbers):
        raise Refusal("unsuited", "Only the distribution of one quantity can be summarised by a family.")
    # The last chip is no total for a count to be out of.
    upper = math.inf if question.upper is None and made.prior.whole_numbers else question.upper
    summary = summarise(made.prior, question.lower, upper, family=family or None)
    name, error = summary.distribution.describe(), in_hundreds(summary.error, 2)
    note = hint("summarised", f"{name} stands in for the pool, and is out by at most {error} in probability.")
    return Result(summary.distribution, f"{made.source}, as one family", made.how, notes=(note, *made.notes))
