"""Quantities that follow from others: formulas, and mixtures of scenarios."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

from elicitor_gui.exchange.code.program import Program
from elicitor_gui.exchange.code.terms import Term, term
from elicitor_gui.stats.formula import Operation
from elicitor_gui.study.records.relation import Reference
from elicitor_gui.study.structure.model import Mixed

Values = Mapping[Reference, Term]

_SIGNS: dict[str, Callable[..., Term]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "negative": operator.neg,
}


def formula(program: Program, tree: Any, values: Values) -> Term:
    if not isinstance(tree, Operation):
        return values[tree] if isinstance(tree, Reference) else term(tree)
    arguments = [formula(program, argument, values) for argument in tree.arguments]
    if tree.operation in _SIGNS:
        return _SIGNS[tree.operation](*arguments)
    if tree.operation == "log10":
        return program.apply("log", *arguments) / math.log(10)
    return program.apply(tree.operation, *arguments)


def choose_scenario(program: Program, stem: str, mixed: Mixed, values: Values) -> list[Term]:
    """A uniform point, then the edges between the scenarios' stretches, by this draw's own chances."""
    edges: list[Term] = []
    for branch in mixed.branches:
        if branch.chance:
            chance = values[branch.chance] if branch.whole == 1 else values[branch.chance] / branch.whole
            edges.append(program.let(f"{stem}_edge{len(edges) + 1}", edges[-1] + chance if edges else chance))
    point = program.apply("phi", program.standard_normal(f"{stem}_z"))
    if edges:
        total = edges[-1] if len(edges) == len(mixed.branches) else program.apply("max", edges[-1], 1)
        point = point * total
    return [program.let(f"{stem}_scenario", point), *edges[: len(mixed.branches) - 1]]
