"""Scenarios written so that a sampler's chains cross between them.

Picking a scenario and then taking its value makes the quantity jump, and data on it then hold a chain in
whichever scenario it began. So the quantity is drawn first, from the mixture, and the scenario given that.
The joint prior is the same.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from elicitor_gui.exchange.code.graph import Graph
from elicitor_gui.exchange.code.priors import Parts, add_part, add_prior
from elicitor_gui.exchange.code.quantile_table import sampled
from elicitor_gui.exchange.code.terms import Term
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families import Beta, Mixture
from elicitor_gui.stats.shares import Dirichlet
from elicitor_gui.study.structure.model import Copula, JointModel, Mixed
from elicitor_gui.study.structure.shared_level import Ordered


class _Case(NamedTuple):
    """A scenario; or, where the chances are shares of a whole, one of those shares."""

    weight: float
    question: str
    """The one whose value it takes."""
    distribution: Distribution
    share: str = ""


class Reversed:
    def __init__(self, program: Graph, mixed: Mixed, model: JointModel, names: Mapping[str, str]) -> None:
        self.program, self.mixed, self.model, self.names = program, mixed, model, names
        self.choice: list[Term] = []
        """A uniform point, then the edges between the cases' stretches, given the value."""
        self.cases = _cases(mixed, model)

    def begin(self) -> list[Term]:
        """Draw the value and the case. Returns the point, and the edges between whole scenarios."""
        program, name = self.program, self.names[self.mixed.question.id]
        program.gap()
        program.comment(f"{name} is drawn first, and then its scenario, so that chains cross between them.")
        mixture = Mixture([case.distribution for case in self.cases], [case.weight for case in self.cases])
        self.value = add_prior(program, program.names.claim(f"{name}_mixture"), mixture)[""]
        values, rows = sampled(self._edges, mixture.landmarks(), lambda _: np.array(0.003))
        along = program.numbers(f"{name}_at", values)
        self.choice = [
            program.let(f"{name}_scenario", program.apply("phi", program.standard_normal(f"{name}_z")))
        ]
        for row in rows:
            edge = program.interpolate(
                name, self.value, along, program.numbers(f"{name}_edges", row.round(4))
            )
            self.choice.append(program.let(f"{name}_edge", edge))
        steps = zip(self.choice[1:], self.cases, self.cases[1:], strict=False)
        return [self.choice[0], *(edge for edge, one, other in steps if one.question != other.question)]

    def _edges(self, values: Floats) -> Floats:
        logs = np.array([np.log(case.weight) + case.distribution.logpdf(values) for case in self.cases])
        logs = np.nan_to_num(logs).clip(-1e300, 1e300)
        running = np.cumsum(np.exp(logs - logs.max(axis=0)), axis=0)
        return running[:-1] / running[-1]

    def add_input(self, question: str) -> Parts:
        program, name, prior = self.program, self.names[question], self.model.priors[question]
        point, *edges = self.choice
        if isinstance(prior, Dirichlet):
            program.comment(f"{name}: {prior.describe()}. The scenario counts as one observation of it.")
            shares = program.dirichlet(name, prior.alpha.tolist())
            pull = program.quantity(program.names.claim(f"{name}_pull"), Beta(1, prior.size))
            parts = {}
            for (label, marginal), share in zip(prior.marginals().items(), shares, strict=True):
                gain = program.select(point, edges, [pull if one.share == label else 0 for one in self.cases])
                parts[label] = add_part(program, name, label, marginal, (1 - pull) * share + gain)
            return parts
        assert isinstance(prior, Distribution)
        other = add_prior(program, program.names.claim(f"{name}_otherwise"), prior)[""]
        taken = program.clamp(self.value, *prior.support())
        options = [taken if case.question == question else other for case in self.cases]
        return {"": program.define(name, program.select(point, edges, options))}


def _cases(mixed: Mixed, model: JointModel) -> list[_Case]:
    """Empty unless each value is a question of its own, and the chances are fixed or are one Dirichlet."""
    values = [model.priors.get(branch.value.question) for branch in mixed.branches]
    parts = [value for value in values if isinstance(value, Distribution) and not value.has_atoms]
    if not len(parts) == len(values) == len({branch.value.question for branch in mixed.branches}):
        return []
    pairs = list(zip(mixed.branches, parts, strict=True))
    chances = [model.priors.get(branch.chance.question) for branch in mixed.branches if branch.chance]
    if all(isinstance(chance, Distribution) and np.ptp(chance.support()) == 0 for chance in chances):
        cases = [_Case(branch.weight, branch.value.question, part) for branch, part in pairs]
        return cases if all(case.weight > 0 for case in cases) else []
    if not isinstance(shares := chances[0], Dirichlet) or any(chance is not shares for chance in chances):
        return []
    named = {branch.chance.part for branch in mixed.branches if branch.chance}
    cases = [
        _Case(weight, branch.value.question, part, label)
        for branch, part in pairs
        for label, weight in zip(shares.labels, shares.mean().tolist(), strict=True)
        if (label == branch.chance.part if branch.chance else label not in named)
    ]
    whole = len(cases) == len(shares.labels) and len({case.question for case in cases}) == len(pairs)
    return cases if whole else []


def reversible(program: Graph, model: JointModel, names: Mapping[str, str]) -> dict[str, Reversed]:
    """By the id of each mixture that can be drawn first, and of each question that then follows from it."""
    found: dict[str, Reversed] = {}
    joins: list[Copula | Ordered] = [*model.copulas, *model.orders]
    tied = {question.id for join in joins for question in join.questions}
    selectors = set()
    for mixed in model.derived.values():
        if not isinstance(mixed, Mixed) or mixed.selector in selectors:
            continue
        scenarios = Reversed(program, mixed, model, names)
        inputs = {case.question for case in scenarios.cases}
        if any(case.share for case in scenarios.cases):
            inputs |= {chance.question for chance in mixed.selector if chance}
        if len(scenarios.cases) > 1 and tied.isdisjoint(inputs) and found.keys().isdisjoint(inputs):
            found |= dict.fromkeys([*inputs, mixed.question.id], scenarios)
        selectors.add(mixed.selector)
    return found
