"""Making a default, numerical, maximum-entropy or robust prior the study's prior for a question."""

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.defaults.curves import confined
from elicitor_gui.stats.defaults.numerical import PriorCurve
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.improper import ImproperPrior
from elicitor_gui.stats.maxent import solve
from elicitor_gui.stats.models import MODELS
from elicitor_gui.stats.models.named import default
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.kinds.quantity import ONE_VALUE
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.priors.contenders import Contender
from elicitor_gui.study.priors.entropy import knowledge
from elicitor_gui.study.priors.observing import layout, limits_of
from elicitor_gui.study.records.analysis import Constraints
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def adopt_default(study: Study, question: Question, model: str, rule: str) -> Edit:
    _require_suited(question, MODELS[model].gives)
    row = default(rule, layout(question, model))
    how = f"{row.title} prior ({MODELS[model].title}): proportional to {row.formula}."
    return _adopt(study, question, row.prior, f"{row.title} prior", how)


def adopt_curve(study: Study, question: Question, curve: PriorCurve, made: str) -> Edit:
    """`made` names the model and the settings that the curve was computed with."""
    _require_suited(question, ONE_VALUE)
    source = f"Numerical {'Jeffreys' if curve.method == 'jeffreys' else 'reference'} prior"
    ends = " to ".join(exact_number(end) for end in (curve.values.min(), curve.values.max()))
    how = f"{source} for {made}. It is made proper by keeping only the range from {ends}. {curve.note}"
    return _adopt(study, question, curve.restricted(), source, how.strip())


def adopt_maximum_entropy(study: Study, question: Question, given: Constraints) -> Edit:
    _require_suited(question, ONE_VALUE)
    known = knowledge(given)
    how = known.describe() + (
        f" Started from the answer of {study.label(given.expert)}." if given.expert else ""
    )
    return _adopt(study, question, solve(known).distribution, "Maximum entropy", how, given.expert)


def adopt_contender(study: Study, question: Question, model: str, chosen: Contender) -> Edit:
    """The prior, never the posterior, of one row of a comparison."""
    if chosen.rule:
        return adopt_default(study, question, model, chosen.rule)
    if chosen.recipe is not None:
        return choose(study, question, chosen.recipe)
    held = study.get(Decision, question.id)
    if chosen.vague is None or held is None:
        raise InputError("That is the question's prior already.")
    if held.recipe is not None:
        raise InputError(
            "The chosen prior is out of date. Choose it again under Priors › Pools, then make it robust."
        )
    how = f"{held.how} Mixed with a vague prior of weight {percent(chosen.vague)}."
    return _adopt(study, question, chosen.prior, f"{held.source[:480]}, robust", how, held.expert)


def _require_suited(question: Question, gives: str) -> None:
    if question.asks_for != gives:
        raise InputError(f"This prior is for another kind of question than “{question.name}”.")


def _adopt(study: Study, question: Question, prior: Prior, source: str, how: str, expert: str = "") -> Edit:
    kept = confined(prior, limits_of(question))
    if kept is not prior:
        how += " Confined to the question's limits."
    if isinstance(kept, ImproperPrior):
        how += " It is improper: check that the posterior exists."
    decision = Decision.make(
        question=question.id,
        source=source,
        how=how,
        basis=question.basis,
        accepted=Accepted(spec=kept.spec()),
        expert=expert,
    )
    return study.edit(f"Choose the prior for “{question.name}”", [decision])
