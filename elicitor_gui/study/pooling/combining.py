"""The study's own prior for a question: the one that was chosen, or else the default."""

import math
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, Notes, by_question
from elicitor_gui.phrasing import in_hundreds
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import Mixture
from elicitor_gui.stats.spec import Spec
from elicitor_gui.study.earlier.predicting import EarlierPrior, predict
from elicitor_gui.study.edit import Change, Edit
from elicitor_gui.study.naming import (
    QuestionLike,
    StudyLike,
    as_study,
    question_in,
)
from elicitor_gui.study.pooling.conjugates import as_conjugate
from elicitor_gui.study.pooling.consensus import has_last_word, overtaken
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.pooling.sources import FROM_ANSWERS, PriorSource, Result, made_robust, summarised
from elicitor_gui.study.records.decision import Decision, QuestionWeight, Recipe
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Round
from elicitor_gui.study.records.scoring import UserWeight
from elicitor_gui.study.scoring.scored_answers import uncounted
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.derived import DerivedPrior, derive
from elicitor_gui.study.study import Study
from elicitor_gui.translation import ENGLISH, speaking
from elicitor_gui.version import __version__


@dataclass(frozen=True)
class StudyPrior:
    """A question's `prior`, and where it came from. It works wherever a distribution does.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "first-workshop.json")
    >>> study_prior(study, "Response rate").source
    'Linear pool'

    References
    ----------
    The manual: Combining answers (combine.md).
    """

    prior: Prior
    source: str
    how: str
    chosen: bool
    """Whether the facilitator picked it; if not, it is the default, and outputs say so."""
    notes: Notes = ()

    @property
    def stale(self) -> str:
        """The note on why a chosen prior no longer matches the answers or the question, if there is one."""
        return next((note for note in self.notes if note.code in ("out_of_date", "set_aside")), "")


_KNOWN: WeakKeyDictionary[Study, OrderedDict[Question, StudyPrior | None]] = WeakKeyDictionary()
_MOST_KNOWN_FITS = 25_000
"""A pool holds each expert's fit, which takes more memory than the answer does."""


def study_prior(study: StudyLike, question: QuestionLike) -> StudyPrior | None:
    """The study's own prior for a question: the one that was chosen, or else the default.

    A chosen prior stays as it was when answers change. See `Study.choice` for what sets it aside.

    Parameters
    ----------
    study
        A study or a project.
    question
        Its name, its id or its record.

    Returns
    -------
    StudyPrior | None
        None if nothing gives it a prior yet.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "first-workshop.json")
    >>> study_prior(study, "Response rate").prior.support()
    (0.0, 100.0)

    References
    ----------
    The manual: Combining answers (combine.md).
    """
    study = as_study(study)
    question = question_in(study, question)
    known = _KNOWN.setdefault(study, OrderedDict())
    with suppress(KeyError):
        return known[question]
    held = _work_out(study, question)
    if held and isinstance(held.prior, Distribution):
        with speaking(ENGLISH):
            held = replace(held, notes=(*held.notes, *question.settings.doubts(question, held.prior)))
    known[question] = held
    if len(known) * len(study.experts) > _MOST_KNOWN_FITS:
        known.popitem(last=False)
    return held


def _work_out(study: Study, question: Question) -> StudyPrior | None:
    if decision := study.choice(question):
        prior, today = build(decision.accepted.spec), _today(study, question, decision)
        if decision.recipe is None:
            return StudyPrior(prior, decision.source, decision.how, True)
        if today is not None and _same(today.prior.spec().in_order(), decision.accepted.spec.in_order()):
            # Today's account has the latest code names and sign-offs.
            late = overtaken(study, question) if decision.recipe.source == "consensus" else ""
            notes = *_noted("out_of_date", late), *today.notes
            return StudyPrior(prior, today.source, today.how, True, notes)
        causes = (
            "answers or weights"
            if decision.accepted.version == __version__
            else "answers, weights or default curves"
        )
        if decision.recipe.studies or decision.recipe.source == "studies":
            causes = f"earlier studies, {causes}"
        stale = f"The {causes} have changed since this prior was chosen."
        return StudyPrior(prior, decision.source, decision.how, True, _noted("out_of_date", stale))
    recipe = default_recipe(study, question)
    try:
        default = result(study, question, recipe)
    except InputError:
        return None
    notes = (
        *_noted("set_aside", _why_set_aside(study, question)),
        *_noted("consensus_overtaken", overtaken(study, question)),
        *default.notes,
        *(uncounted(study, question) if recipe.source == "expert" else ()),
    )
    return StudyPrior(default.prior, default.source, default.how, False, notes)


def _why_set_aside(study: Study, question: Question) -> str:
    if (decision := study.get(Decision, question.id)) is None:
        return ""
    if decision.basis != question.basis:
        return f"The chosen prior is set aside. {decision.basis.change_to(question.basis)}"
    return "The chosen prior is set aside. It held answers that may no longer be used."


def _noted(code: str, text: str) -> Notes:
    return (Note(code, text),) if text else ()


def prior_notes(study: Study, questions: Iterable[Question]) -> Notes:
    return by_question((one.name, held.notes) for one in questions if (held := study_prior(study, one)))


def default_recipe(study: Study, question: Question, round: int | None = None) -> Recipe:
    """The consensus while it is the last word, else the only answer, else the first pool, as weighted."""
    if not question.traits.asked:
        return Recipe(source="derived", round=round)
    if has_last_word(study, question, round):
        return Recipe(source="consensus", round=round)
    if len(held_priors := expert_priors(study, question, round)) == 1:
        return Recipe(source="expert", expert=held_priors[0].expert, round=round)
    return Recipe(source=question.traits.pooling.methods[0], weighted=True, round=round)


class StudyBeliefs(Beliefs):
    """The study's own priors. As of an earlier round, they are those that it had when the next one opened."""

    def prior(self, question: Question) -> Prior | None:
        if self.round in (None, self.study.last_round):
            return held.prior if (held := study_prior(self.study, question)) else None
        study = _with_choices_of(self.study, self.round)
        if decision := study.choice(question):
            return build(decision.accepted.spec)
        try:
            return result(study, question, default_recipe(study, question, self.round)).prior
        except InputError:
            return None


@lru_cache(maxsize=4)
def _with_choices_of(study: Study, round: int) -> Study:
    """The study without the priors and weights that were chosen after the next round opened."""
    undone: list[Change] = []
    for edit in reversed(study.history):
        if any(
            isinstance(new, Round) and new.number == round + 1 for old, new in edit.changes if old is None
        ):
            return study.after(Edit("", tuple(undone)))
        choices = (
            one for one in edit.changes if isinstance(one.record, Decision | QuestionWeight | UserWeight)
        )
        undone += (Change(new, old) for old, new in choices)
    return study


def beliefs_of(study: Study, expert: str | None = None, round: int | None = None) -> Beliefs:
    """An expert's priors, the group's, or with None the study's own."""
    return StudyBeliefs(study, GROUP, round) if expert is None else Beliefs(study, expert, round)


def derive_for_study(
    study: Study, question: Question, round: int | None = None, progress: Progress = unwatched
) -> DerivedPrior:
    """From the study's own priors, with their notes unless the round is an earlier one."""
    made = derive(beliefs_of(study, round=round), question, progress)
    if round not in (None, study.last_round):
        return made
    inherited = (Note(f"input_{one.code}", one, one.warns) for one in prior_notes(study, made.inputs))
    return replace(made, notes=(*made.notes, *inherited))


def _derived(study: Study, question: Question, recipe: Recipe) -> Result:
    made = derive_for_study(study, question, recipe.round)
    return Result(made.prior, made.source, made.how, notes=made.notes)


def from_earlier_studies(study: Study, question: Question) -> EarlierPrior:
    return predict(study, question, StudyBeliefs(study, GROUP, None).prior)


def _studies(study: Study, question: Question, recipe: Recipe) -> Result:
    made = from_earlier_studies(study, question)
    return Result(made.prior, "Earlier studies", made.how, notes=made.notes)


def _with_studies(made: Result, earlier: EarlierPrior, weight: float) -> Result:
    """The experts may have known these studies, so updating their prior with them would count them twice."""
    if not isinstance(made.prior, Distribution):
        raise InputError("Only the distribution of one quantity can be mixed with earlier studies.")
    return Result(
        Mixture([made.prior, earlier.prior], [1 - weight, weight]),
        f"{made.source}, with {in_hundreds(weight)} earlier studies",
        f"{made.how} Mixed with this, of weight {in_hundreds(weight)}: {earlier.how}",
        notes=(*made.notes, *earlier.notes),
    )


SOURCES = FROM_ANSWERS | {
    "derived": PriorSource(
        "Derived", "Worked out from the study's priors for the other questions.", _derived
    ),
    "studies": PriorSource(
        "Earlier studies", "What the earlier studies alone predict for a new one.", _studies
    ),
}


def result(study: Study, question: Question, recipe: Recipe) -> Result:
    """What the recipe gives from today's answers. An `InputError` says why it gives nothing."""
    if recipe.source not in SOURCES:
        raise InputError(f"“{recipe.source}” is not a way of combining that this version knows.")
    made = SOURCES[recipe.source].make(study, question, recipe)
    if recipe.studies and recipe.source != "studies":
        made = _with_studies(made, from_earlier_studies(study, question), recipe.studies)
    if recipe.conjugate:
        return as_conjugate(made, question, recipe)
    made = summarised(made, question, recipe.family) if recipe.summarised else made
    return made_robust(made, question, recipe.vague) if recipe.vague else made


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
