"""A small conjugate mixture in place of a question's prior, with its error and its worth in words."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import in_hundreds, listed, rounded_number, with_unit
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Mixture
from elicitor_gui.stats.spec import Spec
from elicitor_gui.study.earlier.measures import chance_beyond_limits, is_rate, measure_of
from elicitor_gui.study.pooling.sources import Result
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.question import Question

if TYPE_CHECKING:
    from elicitor_gui.stats.updating.mixtures import ConjugateMixture

CONJUGATES = {"beta": "Betas", "gamma": "Gammas", "normal": "Normals", "lognormal": "Log-normals"}
_NEGLIGIBLE = 1e-3


def usual_conjugate(question: Question) -> str:
    """A ratio's normals are for its logarithm."""
    if (measure := measure_of(question)) == "proportion":
        return "beta"
    if measure != "ratio" and is_rate(question):
        return "gamma"
    return "normal" if measure == "mean" else "lognormal"


def as_conjugate(made: Result, question: Question, recipe: Recipe) -> Result:
    """Any vague part is added after the fit, which would otherwise smooth it away."""
    from elicitor_gui.stats.updating.mixtures import leaves
    from elicitor_gui.stats.updating.robust import robust

    if not isinstance(made.prior, Distribution):
        raise Refusal("unsuited", "Only the distribution of one quantity has a conjugate mixture.")
    if implied := question.settings.implied:
        reason = f"A conjugate mixture would pass its limits, and so leave no prior for {listed(implied)}."
        raise Refusal("unsuited", reason)
    family = recipe.family or usual_conjugate(question)
    fitted = _fitted(made.prior.spec().model_dump_json(), family)
    hedged: Any = robust(fitted, recipe.vague) if recipe.vague else fitted
    if not recipe.family and made.prior.support()[0] >= 0 and hedged.cdf(0) > _NEGLIGIBLE:
        return as_conjugate(made, question, recipe.but(family="lognormal"))
    weights, parts = zip(*leaves(hedged), strict=True)
    prior = Mixture(parts, weights) if len(parts) > 1 else parts[0]
    terms = "Mixture of " + "; ".join(f"{rounded_number(w)}: {part.describe()}" for w, part in leaves(hedged))
    error = f"out by at most {in_hundreds(fitted.largest_gap, 2)} in probability" if fitted.error else "exact"
    text = (
        f"{terms if len(parts) > 1 else prior.describe()}. "
        f"{'Before the last, vague part was added, it was' if recipe.vague else 'It is'} {error}. "
        f"{_worth(prior, family, question)}"
    )
    return replace(
        made,
        prior=prior,
        source=f"{made.source}, as a {'robust ' * bool(recipe.vague)}conjugate mixture",
        notes=(hint("conjugate", text), *_cautions(fitted, prior, question), *made.notes),
    )


@lru_cache(maxsize=256)
def _fitted(spec: str, family: str) -> "ConjugateMixture":
    """Remembered, since every edit asks whether a chosen prior is still up to date."""
    from elicitor_gui.stats.updating.worth import conjugate_mixture

    prior: Any = build(Spec.model_validate_json(spec))
    return conjugate_mixture(prior, family)


def _worth(prior: Distribution, family: str, question: Question) -> str:
    from elicitor_gui.stats.updating.likelihoods import LogNormalShaped
    from elicitor_gui.stats.updating.worth import elir

    of_logs = LogNormalShaped(0, 0).exact_mixture(prior)
    try:
        size = elir(of_logs or prior, sd=1)
    except InputError as error:
        return str(error)
    amount, spread = (rounded_number(float(f"{x:.2g}")) for x in (size, size**-0.5))
    worths = {
        "beta": f"{amount} observations",
        "gamma": f"{amount} units of exposure",
        "normal": f"one estimate with a standard error of {with_unit(spread, question.unit)}",
        "lognormal": f"one estimate whose log has a standard error of {spread}",
    }
    return f"It is worth about {worths[family]} (ELIR)."


def _cautions(fitted: "ConjugateMixture", prior: Distribution, question: Question) -> Notes:
    said = [] if fitted.close else [Note("mixture_not_close", "Even four parts do not follow it closely.")]
    if (beyond := chance_beyond_limits(question, prior)) > _NEGLIGIBLE:
        said.append(
            Note("beyond_limits", f"{in_hundreds(beyond, 2)} of it lies beyond the question's limits.")
        )
    return tuple(said)
