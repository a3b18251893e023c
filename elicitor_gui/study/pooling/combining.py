"""The study's own prior for a question: the one that was chosen, or else the default."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from elicitor_gui.errors import InputError
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.spec import Spec
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.kinds.truth import NUMBER
from elicitor_gui.study.pooling.consensus import has_last_word, overtaken
from elicitor_gui.study.pooling.opinions import opinions
from elicitor_gui.study.pooling.sources import COOKE, Result, result
from elicitor_gui.study.records.answer import Accepted
from elicitor_gui.study.records.decision import Decision, Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.version import __version__


@dataclass(frozen=True)
class StudyPrior:
    prior: Prior
    source: str
    how: str
    chosen: bool
    """Whether the facilitator picked it; if not, it is the default, and outputs say so."""
    stale: str = ""
    """Why a chosen prior no longer matches the answers or the question; empty while it does."""
    note: str = ""
    """The part of `how` that says why a consensus is not the default."""


_KNOWN: WeakKeyDictionary[Study, dict[Question, StudyPrior | None]] = WeakKeyDictionary()


def study_prior(study: Study, question: Question) -> StudyPrior | None:
    """A chosen prior stays as it was when answers change. New units or limits set it aside."""
    known = _KNOWN.setdefault(study, {})
    if question not in known:
        known[question] = _work_out(study, question)
    return known[question]


def _work_out(study: Study, question: Question) -> StudyPrior | None:
    decision = study.get(Decision, question.id)
    if decision is not None and decision.basis == question.basis:
        prior, today = build(decision.accepted.spec), _today(study, question, decision)
        if decision.recipe is None:
            return StudyPrior(prior, decision.source, decision.how, True)
        if today is not None and _same(today.prior.spec(), decision.accepted.spec):
            # Today's account has the latest code names and sign-offs.
            stale = overtaken(study, question) if decision.recipe.source == "consensus" else ""
            return StudyPrior(prior, today.source, today.how, True, stale)
        causes = (
            "answers or weights"
            if decision.accepted.version == __version__
            else "answers, weights or default curves"
        )
        stale = f"The {causes} have changed since this prior was chosen."
        return StudyPrior(prior, decision.source, decision.how, True, stale)
    stale = (
        "" if decision is None else "The chosen prior is set aside: the unit or limits have changed since."
    )
    try:
        default = result(study, question, default_recipe(study, question))
    except InputError:
        return None
    note = overtaken(study, question)
    return StudyPrior(default.prior, default.source, f"{default.how} {note}".strip(), False, stale, note)


def default_recipe(study: Study, question: Question) -> Recipe:
    """The consensus while it is the last word, else the only answer, else the first pool, as weighted."""
    if not question.traits.asked:
        return Recipe(source="derived")
    if has_last_word(study, question):
        return Recipe(source="consensus")
    if len(panel := opinions(study, question)) == 1:
        return Recipe(source="expert", expert=panel[0].expert)
    return Recipe(source=question.traits.pooling.methods[0], weighted=True)


def choose(study: Study, question: Question, recipe: Recipe) -> Edit:
    return study.edit(f"Choose the prior for “{question.name}”", [decision_for(study, question, recipe)])


def decision_for(study: Study, question: Question, recipe: Recipe) -> Decision:
    made = result(study, question, recipe)
    return Decision.make(
        question=question.id,
        source=made.source[:500],
        how=made.how,
        basis=question.basis,
        accepted=Accepted(spec=made.prior.spec()),
        recipe=recipe,
    )


def undecided(study: Study, recipe: Recipe) -> list[Question]:
    """The questions that a choice made for all would settle. It never displaces a consensus that stands."""

    def is_open(question: Question) -> bool:
        held = study.get(Decision, question.id)
        if recipe.source in COOKE and question.traits.truth is not NUMBER:
            return False
        if not question.traits.asked or (held is not None and held.basis == question.basis):
            return False
        return has_last_word(study, question) == (recipe.source == "consensus")

    return list(filter(is_open, study.questions))


def outdated(study: Study, progress: Progress = unwatched) -> list[tuple[Question, Recipe]]:
    """The chosen priors that their recipes would no longer give, with those recipes."""
    found = []
    for done, question in enumerate(study.questions):
        progress(done / len(study.questions))
        held = study.get(Decision, question.id)
        if held and held.recipe and (prior := study_prior(study, question)) and prior.chosen and prior.stale:
            if held.recipe.source == "consensus" and overtaken(study, question):
                continue  # Only the group can bring that up to date.
            found.append((question, held.recipe))
    return found


def decisions_for(
    study: Study, wanted: Sequence[tuple[Question, Recipe]], progress: Progress
) -> list[Decision]:
    """A choice for each question that its recipe suits."""
    decisions = []
    for done, (question, recipe) in enumerate(wanted):
        progress(done / len(wanted))
        suited = recipe if question.traits.one_value else recipe.but(summarised=False)
        with suppress(InputError):
            decisions.append(decision_for(study, question, suited))
    return decisions


def unchoose(study: Study, question: Question) -> Edit:
    held = study.get(Decision, question.id)
    return study.edit(f"Clear the prior for “{question.name}”", remove=[held] if held else [])


def _today(study: Study, question: Question, decision: Decision) -> Result | None:
    try:
        return result(study, question, decision.recipe) if decision.recipe else None
    except InputError:
        return None


def _same(one: Spec, other: Spec) -> bool:
    """Whether they differ by no more than the rounding of two computers."""

    def outline(spec: Spec) -> tuple[object, ...]:
        shapes = {name: np.shape(value) for name, value in spec.parameters.items()}
        return spec.family, spec.labels, len(spec.parts), shapes

    def numbers(spec: Spec) -> list[float]:
        return [x for name in sorted(spec.parameters) for x in np.ravel(spec.parameters[name])]

    return one == other or (
        outline(one) == outline(other)
        and all(math.isclose(a, b, rel_tol=1e-9) for a, b in zip(numbers(one), numbers(other), strict=True))
        and all(map(_same, one.parts, other.parts))
    )
