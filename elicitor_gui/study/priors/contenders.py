"""The priors that a study offers for one question, to be compared."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.families import Mixture
from elicitor_gui.stats.updating.robust import robust
from elicitor_gui.study.earlier.predicting import has_studies
from elicitor_gui.study.pooling.combining import default_recipe, result, study_prior
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.records.decision import Decision, Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


@dataclass(frozen=True)
class Contender:
    label: str
    prior: Prior
    recipe: Recipe | None = None
    """How it comes from the answers, if it does."""
    rule: str = ""
    """For a default prior, its rule."""
    vague: float | None = None
    """For the robust version of the study's prior, the weight of its vague part."""


def contenders(study: Study, question: Question, vague: float | None) -> list[Contender]:
    entrants = _elicited(study, question, vague)
    with suppress(InputError):
        if has_studies(study, question):
            made = result(study, question, recipe := Recipe(source="studies"))
            if not entrants or _identity(made.prior) != _identity(entrants[0].prior):
                entrants.insert(bool(entrants), Contender(made.source, made.prior, recipe))
    return entrants


def _elicited(study: Study, question: Question, vague: float | None) -> list[Contender]:
    """The study's prior, its robust version, the pool if that is something else, and each expert."""
    experts = [
        Contender(study.label(one.expert), one.prior, Recipe(source="expert", expert=one.expert))
        for one in expert_priors(study, question)
    ]
    if (own := study_prior(study, question)) is None:
        return experts
    held = {_identity(one.prior): one.prior for one in experts}
    decision = study.get(Decision, question.id)
    recipe: Recipe | None = default_recipe(study, question)
    if own.chosen and decision:
        recipe = None if own.stale else decision.recipe
    label = f"Study prior: {own.source}{' (out of date)' * bool(own.chosen and own.stale)}"
    leaders = [Contender(label, _sharing(own.prior, held), recipe)]
    with suppress(InputError):
        if vague and not own.source.endswith((", robust", "robust conjugate mixture")):
            hedged = robust(leaders[0].prior, vague, question.lower, question.upper)
            leaders.append(
                Contender("Robust study prior", hedged, recipe and recipe.but(vague=vague), vague=vague)
            )
    if len(experts) > 1 and question.traits.pooling.methods:
        with suppress(InputError):
            pooling = Recipe(source=question.traits.pooling.methods[0], weighted=True)
            pool = result(study, question, pooling)
            if _identity(pool.prior) != _identity(own.prior):
                leaders.append(Contender(pool.source, _sharing(pool.prior, held), pooling))
    alone = len(experts) == 1 and _identity(own.prior) in held
    return leaders + experts * (not alone)


def _identity(prior: Prior) -> str:
    return prior.spec().model_dump_json()


def _sharing(prior: Prior, held: Mapping[str, Prior]) -> Any:
    """A pool of the very objects that stand for the experts, so that no posterior is worked out twice."""
    if isinstance(prior, Mixture):
        return Mixture([_sharing(part, held) for part in prior.parts], prior.weights)
    return held.get(_identity(prior), prior)
