"""A plain description of how a study's quantities hang together, for simulation, model code and reports."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import listed, percent
from elicitor_gui.stats.dependence import correlation_matrix, is_valid, linked_sets, quantities_in
from elicitor_gui.stats.distribution import Distribution, Floats, Prior
from elicitor_gui.stats.formula import Formula, Operation
from elicitor_gui.stats.shares import NOTABLE_GAP, ROUNDING
from elicitor_gui.study.implied_parts import every_marginal
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Derivation, Reference
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.groups import ShareGroup, share_group, share_groups
from elicitor_gui.study.structure.orders import ladder_of
from elicitor_gui.study.structure.references import is_chance, label, usable_parts, whole, written
from elicitor_gui.study.structure.shared_level import Ordered, ordered, score_concordances
from elicitor_gui.translation import tr

DEEPEST_CHAIN = 100


@dataclass(frozen=True)
class Copula:
    """Quantities whose normal scores have these correlations. Their marginals are in `JointModel.priors`."""

    questions: tuple[Question, ...]
    """Of an `Ordered`, only the first is listed. It stands for them all."""
    correlation: Floats


@dataclass(frozen=True)
class Computed:
    """A derived quantity given by a formula."""

    question: Question
    text: str
    derivation: Derivation
    tree: Any
    """A `stats.formula.Call`, a float or a `Reference`; a call's arguments are the same again."""

    @property
    def references(self) -> tuple[Reference, ...]:
        return self.derivation.inputs


@dataclass(frozen=True)
class Branch:
    chance: Reference | None
    """Its value divided by `whole` is the scenario's probability. None takes what the others leave."""
    whole: float
    value: Reference
    weight: float
    """The scenario's expected probability. The weights of a mixture sum to 1."""


@dataclass(frozen=True)
class Mixed:
    """A derived quantity that takes the value of one scenario."""

    question: Question
    text: str
    branches: tuple[Branch, ...]

    @property
    def selector(self) -> tuple[Reference | None, ...]:
        """Mixtures with the same selector are in the same scenario in any one draw."""
        return tuple(branch.chance for branch in self.branches)

    @property
    def references(self) -> tuple[Reference, ...]:
        return *(branch.value for branch in self.branches), *filter(None, self.selector)


@dataclass
class JointModel:
    """Every mapping is by question id. What no copula, order or group joins is independent."""

    questions: dict[str, Question] = field(default_factory=dict)
    """Those that the model gives values for, each after all that it is derived from."""
    priors: dict[str, Prior] = field(default_factory=dict)
    """For each of them that is neither in a group nor derived. A prior may be improper."""
    groups: list[ShareGroup] = field(default_factory=list)
    copulas: list[Copula] = field(default_factory=list)
    orders: list[Ordered] = field(default_factory=list)
    derived: dict[str, Computed | Mixed] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)
    """Why each other question has no value."""
    departures: list[Note] = field(default_factory=list)
    """On what the model could not keep just as it was declared or judged."""

    @property
    def notes(self) -> Notes:
        rescaled = (group for group in self.groups if abs(group.total - 1) > NOTABLE_GAP)
        capped = (note for order in self.orders for note in order.notes)
        return *self.departures, *capped, *(Note("shares_rescaled", group.summary) for group in rescaled)

    @property
    def inputs(self) -> tuple[Question, ...]:
        """The questions that are not derived."""
        return tuple(one for one in self.questions.values() if one.id not in self.derived)

    def marginal(self, reference: Reference) -> Distribution | None:
        """The distribution of what was asked directly; None for a derived quantity or an improper prior."""
        if reference.question in self.priors:
            prior = self.priors[reference.question]
            return every_marginal(self.questions[reference.question], prior).get(reference.part)
        for group in self.groups:
            for at, question in enumerate(group.questions):
                if question.id == reference.question:
                    return group.after[at]
        return None


def left_out(question: Question, reason: str) -> Note:
    name = f"“{question.name}”"
    text = f"{name} is left out. {'It' * reason.startswith(name)}{reason.removeprefix(name)}"
    return Note("question_left_out", text)


def joint_model(beliefs: Beliefs, only: Iterable[Question] | None = None) -> JointModel:
    """The model of the whole study, or of `only` some questions and all that they rest on.

    Raises `Refusal` while concordances that it needs cannot hold together, or its priors break an order.
    """
    builder = _Builder(beliefs)
    for question in beliefs.study.questions if only is None else only:
        builder.add(question)
    builder.add_orders()
    builder.add_copulas()
    return builder.model


class _Builder:
    def __init__(self, beliefs: Beliefs) -> None:
        self.study, self.beliefs = beliefs.study, beliefs
        self.model = JointModel()
        self._groups = set(share_groups(self.study))
        self._under_way: set[str] = set()

    def add(self, question: Question) -> None:
        if question.whole_label in self._groups:
            self._add_group(question.whole_label)
        if question.id in self.model.questions or question.id in self.model.missing:
            return
        try:
            if not question.traits.asked:
                self.model.derived[question.id] = self._derived(question)
            elif prior := self.beliefs.prior(question):
                self.model.priors[question.id] = prior
            elif self.beliefs.declined(question):
                raise Refusal(
                    "declined",
                    tr("“{question}” was declined, so nothing follows from it.", question=question.name),
                )
            else:
                raise Refusal("unfinished", tr("“{question}” has no answer yet.", question=question.name))
            self.model.questions[question.id] = question
        except InputError as error:
            self.model.missing[question.id] = str(error)

    def _add_group(self, name: str) -> None:
        self._groups.remove(name)
        try:
            group = share_group(self.beliefs, name)
        except Refusal as refusal:
            text = f"{refusal} {tr('Until then they are independent, and need not add up.')}"
            self.model.departures.append(Note("shares_independent", text))
            return
        self.model.groups.append(group)
        self.model.questions |= {question.id: question for question in group.questions}

    def _derived(self, question: Question) -> Computed | Mixed:
        derivation = self.study.get(Derivation, question.id)
        if derivation is None:
            raise Refusal("unfinished", f"“{question.name}” has no formula or scenarios yet.")
        # Merging two projects, or changing a question's kind, can close a loop that no single edit did.
        if question.id in self._under_way or len(self._under_way) > DEEPEST_CHAIN:
            raise Refusal("cycle", f"“{question.name}” is worked out from itself, or in too many steps.")
        self._under_way.add(question.id)
        try:
            problems = [self._problem(question, reference) for reference in derivation.references]
        finally:
            self._under_way.remove(question.id)
        if any(problems):
            raise Refusal("unfinished", " ".join(list(dict.fromkeys(filter(None, problems)))[:4])[:1000])
        text = written(self.study, derivation)
        if derivation.scenarios:
            return Mixed(question, text, self._branches(derivation))
        return Computed(question, text, derivation, _bound(Formula(derivation.formula).tree, derivation))

    def _problem(self, user: Question, reference: Reference) -> str:
        source = self.study.get(Question, reference.question)
        if source is None or reference.part not in usable_parts(source):
            gone = (
                "a removed question" if source is None else f"“{label(self.study, reference)}”, now changed"
            )
            return f"“{user.name}” uses {gone}. Choose another."
        self.add(source)
        if source.id in self.model.priors and self.model.marginal(reference) is None:
            return f"“{source.name}” has an improper prior, from which nothing can be drawn."
        return self.model.missing.get(source.id, "")

    def _branches(self, derivation: Derivation) -> tuple[Branch, ...]:
        stated = {}
        for chance in filter(None, (scenario.chance for scenario in derivation.scenarios)):
            source, marginal = self.model.questions[chance.question], self.model.marginal(chance)
            if not is_chance(source) or marginal is None:
                raise Refusal("not_a_chance", f"“{source.name}” is not an event or a share of a whole.")
            stated[chance] = whole(source), marginal.mean() / whole(source)
        total, otherwise = sum(mean for _, mean in stated.values()), len(stated) < len(derivation.scenarios)
        if total > 1 + ROUNDING or (total < 1 - ROUNDING and not otherwise):
            advice = tr("They must add up to at most 100%.") if otherwise else tr("They must add up to 100%.")
            names = listed(f"“{label(self.study, chance)}”" for chance in stated)
            found = tr("The chances of {scenarios} add up to {total}.", scenarios=names, total=percent(total))
            raise Refusal("not_whole", f"{found} {advice}", total=total)
        scale = max(total, 1.0) if otherwise else total
        branches = [
            Branch(one.chance, stated[one.chance][0], one.value, stated[one.chance][1] / scale)
            if one.chance
            else Branch(None, 1.0, one.value, 1 - total / scale)
            for one in derivation.scenarios
        ]
        # One order for all mixtures, so that the same scenarios make the same selector.
        return tuple(sorted(branches, key=lambda branch: self._place(branch.chance)))

    def _place(self, chance: Reference | None) -> tuple[float, str, str]:
        if chance is None:
            return np.inf, "", ""
        return self.model.questions[chance.question].position, chance.question, chance.part

    def add_orders(self) -> None:
        """A quantity brings along the others of its order, which may cap it."""
        model, found = self.model, ladder_of(self.study)
        for ladder in dict.fromkeys(found[id] for id in model.priors if id in found):
            order = ordered(self.beliefs, ladder)
            if len(order.questions) > 1:
                model.orders.append(order)
                model.priors |= order.priors
                model.questions = {one.id: one for one in order.questions} | model.questions

    def add_copulas(self) -> None:
        model = self.model
        leading = [order.questions[0].id for order in model.orders]
        stated, notes = score_concordances(self.beliefs, dict.fromkeys([*leading, *model.priors]))
        model.departures += notes
        for linked in linked_sets(stated):
            order = quantities_in(linked)
            used = [
                one for one, prior in model.priors.items() if one in order and isinstance(prior, Distribution)
            ]
            if len(used) < 2:
                continue
            questions = tuple(model.questions[one] for one in used)
            if not is_valid(linked):
                names = listed(f"“{one.name}”" for one in questions)
                found = tr(
                    "The answers on how {quantities} move together cannot all be true.", quantities=names
                )
                advice = (
                    "Under Elicit › Dependence, revise them or approve the nearest valid ones, "
                    "as the consensus."
                    if self.beliefs.expert == GROUP
                    else tr("Revise them, or approve the nearest that can.")
                )
                if any(one in leading for one in used):
                    found += (
                        f" {tr('Quantities in order count as one here, since they always move together.')}"
                    )
                raise Refusal("not_positive_definite", f"{found} {advice}")
            places = [order.index(one) for one in used]
            model.copulas.append(Copula(questions, correlation_matrix(linked)[np.ix_(places, places)]))


def _bound(tree: Any, derivation: Derivation) -> Any:
    if isinstance(tree, Operation):
        return Operation(tree.operation, tuple(_bound(argument, derivation) for argument in tree.arguments))
    return derivation.variables[tree] if isinstance(tree, str) else tree
