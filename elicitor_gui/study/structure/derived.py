"""The prior that a derived question gets from the others, and an expert's verdict on it."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Notes
from elicitor_gui.phrasing import percent, rounded_number, with_unit
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import Mixture
from elicitor_gui.stats.fitting.simulated import SIMULATIONS, distribution_of
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.topic import Status, Topic
from elicitor_gui.study.methods.read_back import unasked_statements
from elicitor_gui.study.methods.response import Feedback
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Reference, Verdict
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.groups import ShareGroup
from elicitor_gui.study.structure.model import Computed, JointModel, Mixed, joint_model
from elicitor_gui.study.structure.references import is_share, part_label
from elicitor_gui.study.structure.simulation import simulate
from elicitor_gui.translation import tr


@dataclass(frozen=True)
class DerivedPrior:
    """A derived quantity's `prior`, and how it was made. It works wherever a distribution does.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "inputs.json")
    >>> [question.name for question in derived_prior(study, "Damage avoided").inputs]
    ['Floods in 30 years', 'Damage per flood', 'Share stopped']

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """

    prior: Distribution
    source: str
    how: str
    grounds: str
    """A digest of all that the prior rests on. Names are no part of it."""
    scenarios: tuple[tuple[str, float, Distribution], ...] = ()
    """For an exact mixture: each scenario's name, probability and distribution."""
    notes: Notes = ()
    inputs: tuple[Question, ...] = ()

    def feedback(self, question: Question) -> Feedback:
        low, high = self.prior.support()
        if low == high:
            return Feedback(
                (tr("It comes to exactly {value}.", value=question.stated(float(f"{low:.6g}"))),), self.notes
            )
        return Feedback(unasked_statements(self.prior, question), self.notes)


@dataclass(frozen=True)
class _Task:
    grounds: str
    question: Question = field(compare=False)
    model: JointModel = field(compare=False)
    progress: Progress = field(compare=False)


def derive(beliefs: Beliefs, question: Question, progress: Progress = unwatched) -> DerivedPrior:
    """What the other priors imply for a derived question, or a `Refusal` that says what is lacking."""
    model = joint_model(beliefs, [question])
    if question.id not in model.derived:
        raise Refusal("unfinished", model.missing.get(question.id, "This question is not a derived one."))
    derived, grounds, notes = model.derived[question.id], _grounds(model), model.notes
    if isinstance(derived, Mixed) and (scenarios := _scenarios(model, derived)):
        _, weights, parts = zip(*scenarios, strict=True)
        mixture = Mixture(parts, weights)
        low, high = mixture.support()
        if np.array_equal(np.clip([low, high], question.lower, question.upper), [low, high]):
            return DerivedPrior(
                mixture, "Scenario mixture", f"{derived.text}.", grounds, scenarios, notes, model.inputs
            )
    source = "Formula" if isinstance(derived, Computed) else "Scenario mixture"
    how = f"{derived.text}, from {SIMULATIONS:,} joint draws."
    return DerivedPrior(
        _simulated(_Task(grounds, question, model, progress)), source, how, grounds, (), notes, model.inputs
    )


def _scenarios(model: JointModel, mixed: Mixed) -> tuple[tuple[str, float, Distribution], ...]:
    """The parts of the mixture; none unless it is exact, with every value asked apart from the chances."""
    found, capped = [], {id for order in model.orders if order.notes for id in order.above}
    for branch in mixed.branches:
        part, source = model.marginal(branch.value), model.questions[branch.value.question]
        if part is None or is_share(source) or source.id in capped:
            return ()
        chance = branch.chance
        name = part_label(model.questions[chance.question], chance.part) if chance else tr("Otherwise")
        found.append((name, branch.weight, part))
    return tuple(found)


def _grounds(model: JointModel) -> str:
    """Verdicts store this, so a change to its form voids them."""
    places = {id: at for at, id in enumerate(model.questions)}

    def place(reference: Reference | None) -> object:
        return reference and (places[reference.question], reference.part)

    def recipe(derived: Computed | Mixed) -> object:
        if isinstance(derived, Computed):
            return derived.derivation.formula, [place(one) for one in derived.derivation.inputs]
        return [(place(branch.chance), place(branch.value)) for branch in derived.branches]

    def shares(group: ShareGroup) -> object:
        return (
            group.dirichlet.alpha.tolist()
            if group.dirichlet
            else [one.spec().model_dump_json() for one in group.before]
        )

    facts = (
        [(places[id], prior.spec().model_dump_json()) for id, prior in model.priors.items()],
        [(group.whole, shares(group)) for group in model.groups],
        [([places[one.id] for one in c.questions], c.correlation.round(9).tolist()) for c in model.copulas],
        [(recipe(one), one.question.lower, one.question.upper) for one in model.derived.values()],
        *(
            [(places[id], [places[one] for one in above]) for id, above in o.above.items()]
            for o in model.orders
        ),
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()


@lru_cache(maxsize=128)
def _simulated(task: _Task) -> Distribution:
    drawn, failed = simulate(task.model, SIMULATIONS, 0, task.progress)
    if task.question.id in failed:
        raise Refusal("undefined", failed[task.question.id])
    return distribution_of(
        drawn[Reference(question=task.question.id)], task.question.lower, task.question.upper
    )


class DerivedTopic(Topic[Verdict]):
    """Nobody answers a derived question, but each expert judges what their other answers imply."""

    record = Verdict

    @property
    def context(self) -> tuple[int, ...]:
        return id(self.question), id(self.study)

    def _status(self, judgement: Verdict, round: int | None) -> Status:
        """With no round named, it holds if it does in its own round or in the latest."""
        if judgement.unit not in (None, self.question.unit):
            return Status.REVIEW
        for number in [round] if round else {judgement.round, self.study.last_round}:
            with suppress(InputError):
                model = joint_model(Beliefs(self.study, judgement.expert, number), [self.question])
                if _grounds(model) == judgement.grounds:
                    return Status.ACCEPTED
        return Status.REVIEW

    def _problem(self, judgement: Verdict) -> str:
        lapsed = self.status(judgement, judgement.round) is Status.REVIEW
        return tr("This result, or what it rests on, has changed since it was accepted.") * lapsed

    def prior(self, judgement: Verdict) -> Prior | None:
        return build(judgement.accepted.spec) if judgement.accepted else None

    def _said(self, judgement: Verdict, plainly: bool) -> str:
        prior = self.prior(judgement)
        assert isinstance(prior, Distribution)
        unit = self.question.unit if judgement.unit is None else judgement.unit
        low, middle, high = prior.ppf([0.05, 0.5, 0.95]).tolist()
        first, centre, last = (with_unit(rounded_number(x, 3, high - low), unit) for x in (low, middle, high))
        if prior.has_atoms:
            inside = percent(prior.chance_within(low, high), 2)
            return tr(
                "About {middle}; {low} to {high} with a chance of {chance}",
                middle=centre,
                low=first,
                high=last,
                chance=inside,
            )
        return tr(
            "About {middle}, with a 9 in 10 chance of {low} to {high}", middle=centre, low=first, high=last
        )

    def accepted(self, judgement: Verdict) -> Verdict:
        result = derive(Beliefs(self.study, judgement.expert, judgement.round), self.question)
        return answering.approve(
            answering.revise(judgement, grounds=result.grounds, unit=self.question.unit), result.prior
        )
