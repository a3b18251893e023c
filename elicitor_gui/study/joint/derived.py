"""The prior that a derived question gets from the others, and an expert's verdict on it."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Mixture
from elicitor_gui.stats.fitting.simulated import SIMULATIONS, distribution_of
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.joint.draws import simulate
from elicitor_gui.study.joint.model import Computed, JointModel, Mixed, joint_model
from elicitor_gui.study.joint.references import is_share, part_label
from elicitor_gui.study.methods.points import unasked_statements
from elicitor_gui.study.methods.response import Feedback
from elicitor_gui.study.record import now
from elicitor_gui.study.records.answer import Accepted
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Reference, Verdict
from elicitor_gui.study.study import Study


@dataclass(frozen=True)
class DerivedPrior:
    prior: Distribution
    source: str
    how: str
    grounds: str
    """A digest of all that the prior rests on. Names are no part of it."""
    scenarios: tuple[tuple[str, float, Distribution], ...] = ()
    """For an exact mixture: each scenario's name, probability and distribution."""
    notes: tuple[str, ...] = ()

    def feedback(self, question: Question) -> Feedback:
        low, high = self.prior.support()
        if low == high:
            return Feedback((f"It comes to exactly {question.stated(float(f'{low:.6g}'))}.",), self.notes)
        return Feedback(unasked_statements(self.prior, question.unit), self.notes)


@dataclass(frozen=True)
class _Task:
    grounds: str
    question: Question = field(compare=False)
    model: JointModel = field(compare=False)
    progress: Progress = field(compare=False)


def derived_prior(
    study: Study,
    question: Question,
    expert: str | None = None,
    round: int | None = None,
    progress: Progress = unwatched,
) -> DerivedPrior:
    """What the other answers imply for a derived question, or a `Refusal` that says what is lacking."""
    model = joint_model(study, expert, round, only=[question])
    if question.id not in model.derived:
        raise Refusal("unfinished", model.missing.get(question.id, "This question is not a derived one."))
    derived, grounds, notes = model.derived[question.id], _grounds(model), tuple(model.notes)
    if isinstance(derived, Mixed) and (scenarios := _scenarios(model, derived)):
        _, weights, parts = zip(*scenarios, strict=True)
        mixture = Mixture(parts, weights)
        low, high = mixture.support()
        if np.array_equal(np.clip([low, high], question.lower, question.upper), [low, high]):
            return DerivedPrior(mixture, "Scenario mixture", f"{derived.text}.", grounds, scenarios, notes)
    source = "Formula" if isinstance(derived, Computed) else "Scenario mixture"
    how = f"{derived.text}, from {SIMULATIONS:,} joint draws."
    return DerivedPrior(
        _simulated(_Task(grounds, question, model, progress)), source, how, grounds, notes=notes
    )


def _scenarios(model: JointModel, mixed: Mixed) -> tuple[tuple[str, float, Distribution], ...]:
    """The parts of the mixture; none unless it is exact, with every value asked apart from the chances."""
    found = []
    for branch in mixed.branches:
        part, source = model.marginal(branch.value), model.questions[branch.value.question]
        if part is None or is_share(source):
            return ()
        chance = branch.chance
        name = part_label(model.questions[chance.question], chance.part) if chance else "Otherwise"
        found.append((name, branch.weight, part))
    return tuple(found)


def _grounds(model: JointModel) -> str:
    places = {id: at for at, id in enumerate(model.questions)}

    def place(reference: Reference | None) -> object:
        return reference and (places[reference.question], reference.part)

    def recipe(derived: Computed | Mixed) -> object:
        if isinstance(derived, Computed):
            return derived.derivation.formula, [place(one) for one in derived.derivation.inputs]
        return [(place(branch.chance), place(branch.value)) for branch in derived.branches]

    facts = (
        [(places[id], prior.spec().model_dump_json()) for id, prior in model.priors.items()],
        [(group.whole, [one.spec().model_dump_json() for one in group.priors]) for group in model.groups],
        [([places[one.id] for one in c.questions], c.correlation.round(9).tolist()) for c in model.copulas],
        [(recipe(one), one.question.lower, one.question.upper) for one in model.derived.values()],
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


def verdict_of(study: Study, question: Question, expert: str) -> Verdict:
    """The expert's record for a derived question, or a blank one."""
    blank = Verdict(question=question.id, expert=expert)
    return study.current(blank) or blank


def stands(verdict: Verdict, result: DerivedPrior | None) -> bool:
    """Whether the verdict is an approval of the result as it is now."""
    return verdict.accepted is not None and result is not None and verdict.grounds == result.grounds


def explain_edit(study: Study, question: Question, expert: str, rationale: str) -> Edit:
    held = verdict_of(study, question, expert)
    changed = [] if rationale == held.rationale else [held.but(rationale=rationale, time=now())]
    return study.edit(f"Explain “{question.name}” ({study.label(expert)})", changed)


def verdict_edit(study: Study, question: Question, expert: str, result: DerivedPrior | None) -> Edit:
    """Accept `result`, or with None withdraw the approval."""
    approval = result and Accepted(spec=result.prior.spec())
    verdict = verdict_of(study, question, expert).but(
        accepted=approval, grounds=result.grounds if result else "", time=now()
    )
    return study.edit(
        f"{'Accept' if result else 'Revise'} “{question.name}” ({study.label(expert)})", [verdict]
    )
