"""Does the prior matter? The same data, under each expert's prior, the pool and the default priors."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, NotedList, Notes, hint
from elicitor_gui.phrasing import a_few, percent
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.improper import ImproperPrior
from elicitor_gui.stats.models import MODELS
from elicitor_gui.stats.models.model import EffectiveSize
from elicitor_gui.stats.models.named import distinct_defaults
from elicitor_gui.stats.models.posterior import (
    effective_sample_size,
    prior_predictive,
    share_allowed,
    update,
)
from elicitor_gui.stats.updating.likelihoods import Likelihood
from elicitor_gui.stats.updating.predictive import Predictive
from elicitor_gui.stats.updating.sample import Sample
from elicitor_gui.stats.updating.single import NO_LIMITS
from elicitor_gui.stats.updating.sweep import Sweep
from elicitor_gui.study.naming import (
    QuestionLike,
    StudyLike,
    as_study,
    question_in,
)
from elicitor_gui.study.pooling.combining import prior_notes
from elicitor_gui.study.priors.contenders import Contender, contenders
from elicitor_gui.study.priors.observing import (
    analysis,
    limits_of,
    models_for,
    observations,
    plan_of,
    sample_of,
    why_no_model,
)
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

_MOST_NAMED = 7
_MUCH = 0.005
USUAL_PLAN = 50


@dataclass(frozen=True)
class PriorOutcome:
    """What becomes of one prior. Each figure is worked out when it is first wanted."""

    contender: Contender
    sample: Sample
    part: str
    prior: Prior | None
    """Of this part. An improper prior for several quantities has none."""
    worth: EffectiveSize | None
    whole: Prior | None = None
    """The posterior of all the parts, or None if there is none."""
    problem: str = ""
    """Why there is none."""

    def given(self, sample: Sample, question: Question) -> "PriorOutcome":
        try:
            whole = update(self.contender.prior, sample, NO_LIMITS if self.part else limits_of(question))
        except InputError as error:
            return replace(self, sample=sample, whole=None, problem=str(error))
        return replace(self, sample=sample, whole=whole, problem="")

    @cached_property
    def posterior(self) -> Distribution | None:
        return None if self.whole is None else self.whole.marginals()[self.part]

    @cached_property
    def estimates(self) -> tuple[float, float, float]:
        """The posterior's mean and its 95% interval; NaN without one."""
        if self.posterior is None:
            return math.nan, math.nan, math.nan
        return self.posterior.mean(), *self.posterior.interval(0.95)

    @cached_property
    def disallowed(self) -> float:
        """The prior's probability of values that the model's parameter cannot take."""
        return 1 - share_allowed(self.contender.prior, self.sample)

    def above(self, threshold: float | None) -> float:
        if self.posterior is None or threshold is None:
            return math.nan
        return float(self.posterior.sf(threshold))

    def below(self, threshold: float | None) -> float:
        if self.posterior is None or threshold is None:
            return math.nan
        return float(self.posterior.chance_below(threshold))

    @cached_property
    def predictive(self) -> Predictive | None:
        try:
            return prior_predictive(self.contender.prior, self.sample, self.part)
        except InputError:
            return None


@dataclass(frozen=True)
class Comparison:
    """The `outcomes` of updating several priors for one quantity with the same `sample`.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "first-workshop.json")
    >>> [one.planned for one in comparisons(study, "Response rate", planned=40)]
    [True]

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """

    question: Question
    sample: Sample
    part: str
    threshold: float | None
    outcomes: tuple[PriorOutcome, ...]
    """The study's own prior first, where there is one."""
    prior_notes: Notes = ()
    """Those of the study's own prior."""
    below: bool = False
    """Whether `chance` is of falling below the threshold, rather than above it."""
    planned: bool = False
    """Whether there are no data yet. Then `sample` is a typical one, and each posterior is its prior."""

    def chance(self, outcome: PriorOutcome) -> float:
        return outcome.below(self.threshold) if self.below else outcome.above(self.threshold)

    @property
    def notes(self) -> Notes:
        outcomes = self.outcomes
        problems: dict[str, list[PriorOutcome]] = {}
        for one in outcomes:
            if one.problem:
                problems.setdefault(one.problem, []).append(one)
        said = [Note("no_posterior", f"{labels(those)}: {why}") for why, those in problems.items()]
        modelled = outcomes if self.sample.size or not self.planned else ()
        if cut := [one for one in modelled if one.whole and one.disallowed > _MUCH]:
            most = percent(max(one.disallowed for one in cut), 2)
            text = (
                f"This model does not allow all the values that {labels(cut)} gave weight to. Up to {most} "
                "of a prior was cut off: check that the model suits the question."
            )
            said.append(Note("prior_cut", text))
        if clashing := [
            one for one in outcomes if not self.planned and one.predictive and one.predictive.conflict
        ]:
            said.append(Note("conflict", f"Prior and data conflict (p < 0.05) for {labels(clashing)}."))
        return *said, *self.prior_notes

    @property
    def likelihood(self) -> Likelihood | None:
        try:
            return None if self.planned else MODELS[self.sample.model].likelihood(self.sample, self.part)
        except InputError:
            return None

    def resized(self, size: float) -> "Comparison":
        """What the same pattern of results would show in a sample of another size."""
        sample = MODELS[self.sample.model].resized(self.sample, size)
        outcomes = tuple(
            replace(one, sample=sample) if self.planned else one.given(sample, self.question)
            for one in self.outcomes
        )
        return replace(self, sample=sample, outcomes=outcomes)

    def previewed(self, size: float) -> "Comparison":
        """`resized`, to about three digits and many times as fast."""
        if self.planned:
            return self.resized(size)
        model, (rows, sweep) = MODELS[self.sample.model], self._sweep
        sample = model.resized(self.sample, size)
        quick = {}
        with suppress(InputError):
            quick = dict(zip(rows, sweep.posteriors(model.likelihood(sample)), strict=True)) if sweep else {}
        outcomes = (
            replace(one, sample=sample, whole=quick[row])
            if quick.get(row)
            else one.given(sample, self.question)
            for row, one in enumerate(self.outcomes)
        )
        return replace(self, sample=sample, outcomes=tuple(outcomes))

    @cached_property
    def _sweep(self) -> tuple[list[int], Sweep | None]:
        """For the rows that may need quadrature. Default and joint priors have closed forms."""
        priors = {
            row: one.prior
            for row, one in enumerate(self.outcomes)
            if isinstance(one.prior, Distribution)
            and one.whole
            and not (one.prior.has_atoms or one.contender.rule)
        }
        model = MODELS[self.sample.model]
        if self.part or not priors or not model.resizable(self.sample):
            return [], None
        sizes = [max(2, round(self.sample.size * factor)) for factor in (0.1, 1, 10, 100)]
        likelihoods = [model.likelihood(model.resized(self.sample, size)) for size in sizes]
        return list(priors), Sweep(list(priors.values()), likelihoods, limits_of(self.question))

    def settle(self, progress: Progress = unwatched) -> "Comparison":
        """Work every figure out now, as a background task does before handing over."""
        for done, one in enumerate(self.outcomes):
            progress(done / len(self.outcomes))
            _ = (
                one.estimates,
                one.predictive and (one.predictive.interval if self.planned else one.predictive.p_value),
            )
        return self


def labels(outcomes: Sequence[PriorOutcome]) -> str:
    return a_few([one.contender.label for one in outcomes], _MOST_NAMED)


def compare(
    study: Study,
    question: Question,
    part: str | None = None,
    progress: Progress = unwatched,
    planned: float | None = None,
) -> Comparison:
    """The comparison on a question's saved data, with experts by code name. `InputError` says why not.

    Until the data are complete, or with a `planned` size, it is of the priors alone.
    """
    if not models_for(question):
        raise InputError(why_no_model(question))
    given, settings = observations(study, question), analysis(study, question)
    entrants, notes = contenders(study, question, settings.vague), prior_notes(study, [question])
    try:
        sample = None if planned is not None else sample_of(question, given)
    except Refusal as refusal:
        if refusal.code not in ("no_data", "unfinished") or not entrants:
            raise
        sample = None
        notes += (hint("unfinished", str(refusal)),) * (refusal.code == "unfinished")
    if ahead := sample is None:
        sample, lacking = _planned(plan_of(question, given), planned, entrants)
        notes = lacking + notes
    assert sample is not None
    parts = MODELS[sample.model].parts(sample)
    part = part if part is not None and part in parts else parts[0]
    defaults = {} if ahead else distinct_defaults(sample)
    entrants += [Contender(title, row.prior, rule=row.rule) for title, row in defaults.items()]
    if not entrants:
        raise InputError("This model has no default prior. Elicit a prior, or save one of maximum entropy.")
    outcomes = []
    for done, one in enumerate(entrants):
        progress(done / len(entrants))
        before = _before(one, sample, part)
        outcomes.append(_as_it_stands(before) if ahead else before.given(sample, question))
    threshold = settings.thresholds.get(part)
    return Comparison(question, sample, part, threshold, tuple(outcomes), notes, settings.below, ahead)


def _planned(plan: Sample, size: float | None, entrants: Sequence[Contender]) -> tuple[Sample, Notes]:
    """A typical sample; or an empty one, with what it lacks."""
    if not entrants:
        raise Refusal("no_priors", "This question has no prior yet.")
    if size is not None and not size > 0:
        raise InputError("A planned sample must be above 0.")
    model, prior = MODELS[plan.model], entrants[0].prior
    theta = prior.median() if isinstance(prior, Distribution) else 1
    try:
        return model.planned(plan, size or model.planned_size(plan) or USUAL_PLAN, theta), ()
    except Refusal as refusal:
        return Sample(model=plan.model, labels=plan.labels), (hint("no_plan", str(refusal)),)


def _as_it_stands(outcome: PriorOutcome) -> PriorOutcome:
    prior = outcome.contender.prior
    if isinstance(prior, ImproperPrior):
        return replace(outcome, problem="An improper prior says nothing until there are data.")
    if outcome.part not in prior.marginals():
        return replace(outcome, problem="It does not fit the question's present kind or categories.")
    return replace(outcome, whole=prior)


def comparisons(
    study: StudyLike, question: QuestionLike, planned: float | None = None
) -> NotedList[Comparison]:
    """What the study's prior, each expert's and the default priors make of a question's data.

    Parameters
    ----------
    study
        A study or a project.
    question
        Its name, its id or its record.
    planned
        A sample size, to have what the priors alone are worth, and what they predict.

    Returns
    -------
    NotedList[Comparison]
        One for each part of the question; none if it has no usable data, and no sample is planned.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "first-workshop.json")
    >>> len(comparisons(study, "Response rate", planned=40))
    1

    References
    ----------
    The manual: Default priors, and whether the prior matters (priors.md).
    """
    study = as_study(study)
    question = question_in(study, question)
    try:
        first = compare(study, question, planned=planned)
    except InputError:
        if planned is not None:
            raise
        return NotedList([])
    if first.planned and planned is None and not observations(study, question).summary:
        return NotedList([])
    others = MODELS[first.sample.model].parts(first.sample)[1:]
    each = [first, *(compare(study, question, part, planned=planned) for part in others)]
    return NotedList(each, dict.fromkeys(note for one in each for note in one.notes))


def _before(one: Contender, sample: Sample, part: str) -> PriorOutcome:
    worth = None
    with suppress(InputError):
        worth = effective_sample_size(one.prior, sample, part)
    return PriorOutcome(one, sample, part, one.prior.marginals().get(part) if part else one.prior, worth)
