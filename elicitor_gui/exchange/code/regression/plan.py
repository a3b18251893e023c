"""What every program's version of a regression shares: its numbers, columns, data and names."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import reduce
from string import Template
from typing import Any, NamedTuple

import numpy as np

from elicitor_gui.exchange.code.names import Names
from elicitor_gui.exchange.code.terms import Term, term
from elicitor_gui.phrasing import exact_number, listed
from elicitor_gui.stats.regression.model import Predictor
from elicitor_gui.stats.regression.prior import RegressionPrior

STEPS = 15
"""Of the weighted least squares that finds each expert's posterior roughly."""


class OutcomeModel(NamedTuple):
    """Its formulas are templates, in arithmetic that every program shares.

    They take the outcome `y`, its trials, exposure or known sd `n`, sigma `s`, and exp(`eta`) as `odds`.
    """

    name: str
    outcome: str
    size: str
    """What the data call `n`."""
    start: str
    """The outcome on the link's scale."""
    noise: str = "{n} * {n}"
    """The variance of `working`, without sigma."""
    working: str = "{start}"
    """What a step of least squares fits."""


NORMAL = OutcomeModel("normal", "one individual's outcome, which is normal", "sd", "{y}")
LOGNORMAL = OutcomeModel(
    "lognormal",
    "one individual's outcome, which is lognormal with that average",
    "sd",
    "{log}({y})",
    working="{start} + ({noise} + {s} * {s}) / 2",
)
BINOMIAL = OutcomeModel(
    "binomial",
    "how many of them had the outcome",
    "trials",
    "{log}(({y} + 0.5) / ({n} - {y} + 0.5))",
    "(1 + {odds}) * (1 + {odds}) / ({n} * {odds})",
    "{eta} + ({y} - {n} * {odds} / (1 + {odds})) * {noise}",
)
POISSON = OutcomeModel(
    "poisson",
    "the count, which is Poisson",
    "exposure",
    "{log}(({y} + 0.5) / {n})",
    "1 / ({n} * {odds})",
    "{eta} + {y} * {noise} - 1",
)
_SIZES = {
    "sd": "the known sd, on the link's scale",
    "trials": "the number of individuals",
    "exposure": "the exposure, which is 1 for a count as it was asked",
}


class _Claims(dict[str, str]):
    def __init__(self, names: Names, stem: str) -> None:
        super().__init__()
        self._names, self._stem = names, stem

    def __missing__(self, key: str) -> str:
        return self.setdefault(key, self._names.claim(f"{self._stem}_{key}"))


class RegressionPlan:
    """Theta is the coefficients, then log(sigma) if there is one. For each expert it is mu + root e."""

    def __init__(self, prior: RegressionPrior, names: Names, stem: str) -> None:
        self.model, self.weights, self.named = prior.model, prior.weights, _Claims(names, stem)
        spreads = [one.spread for one in prior.members if one.spread]
        self.mu = np.array([one.mu for one in prior.members])
        self.root = np.array([one.root for one in prior.members])
        if spreads:
            self.mu = np.column_stack([self.mu, [one.meanlog for one in spreads]])
            self.root = np.pad(self.root, ((0, 0), (0, 1), (0, 1)))
            self.root[:, -1, -1] = [one.sdlog for one in spreads]
        links = {"identity": NORMAL, "logit": BINOMIAL, "log": POISSON if self.model.counts else LOGNORMAL}
        self.likelihood = links[self.model.link]
        counted = self.likelihood.size != "sd"
        self.flags = {
            "pool": len(prior.members) > 1,
            "sigma": bool(spreads),
            "counted": counted,
            "sized": counted or not spreads,
            "varying": counted and bool(spreads),
        }
        own = Names(["y", "N", self.likelihood.size])
        self.fields = {one.name: own.claim(one.name) for one in self.model.predictors}
        """What the data call each predictor."""
        self.inputs = {name: names.claim(f"{stem}_{field}") for name, field in self.fields.items()}
        """The same, where data are variables of the program."""
        self.named["n"] = self.named[self.likelihood.size]

    def columns(self, functions: Mapping[str, str], value: Callable[[Predictor], str]) -> list[Term]:
        """All but the intercept. A category's `value` is the number of its level, from 1."""
        return [
            reduce(operator.mul, (_own(one, at, Term(value(one)), functions) for one, at in column.factors))
            for column in self.model.columns[1:]
        ]

    def data(self, as_variables: bool) -> str:
        """Each item of the data, in words."""
        labels = self.inputs if as_variables else self.fields
        items = [f"{labels[one.name]} ({_about(one, as_variables)})" for one in self.model.predictors]
        size, y = (self.named[key] if as_variables else key for key in (self.likelihood.size, "y"))
        items += [f"{size} ({_SIZES[self.likelihood.size]})"] * self.flags["sized"]
        varying = " about a lognormal rate" * self.flags["varying"]
        return listed([*items, f"{y} ({self.likelihood.outcome}{varying})"])

    def steps(self, **variables: str) -> dict[str, str]:
        """The likelihood's formulas, in a program's variables."""
        like = self.likelihood
        formulas = {"start": like.start, "noise": like.noise, "working": like.working}
        formulas |= {} if self.flags["sized"] else {"noise": "0 * {y}"}
        return {f"{key}_is": formula.format(**variables) for key, formula in formulas.items()}

    def filled(self, template: str, **slots: object) -> str:
        """A line that ends in `?flag` or `?!flag` depends on it. Any `$word` not in `slots` is a name."""
        lines = []
        for line in template.strip("\n").splitlines():
            code, *tests = re.split(r" +\?", line)
            if all(self.flags[test.lstrip("!")] != test.startswith("!") for test in tests):
                lines.append(code)
        experts, size = self.mu.shape
        sizes = {"K": experts, "p": len(self.model.columns), "q": size, "steps": STEPS}
        return Template(Template("\n".join(lines)).safe_substitute(sizes | slots)).substitute(self.named)


def limits(predictor: Predictor) -> dict[str, float]:
    """Of the values at which its columns are defined."""
    if not predictor.numeric:
        return {"lower": 1, "upper": len(predictor.levels)}
    if predictor.kind == "curve":
        return {"lower": predictor.marks[0], "upper": predictor.marks[-1]}
    return {"lower": 0} if predictor.scale == "log" else {}


def _own(predictor: Predictor, at: Any, x: Term, functions: Mapping[str, str]) -> Term:
    def apply(function: str, *values: Term) -> Term:
        return Term(functions[function].format(*values))

    def past(origin: float) -> Term:
        return apply("log", x / origin) if predictor.scale == "log" else x - origin

    if not predictor.numeric:
        return Term(f"({x} == {predictor.levels.index(at) + 1})")
    if predictor.kind == "line":
        return past(predictor.base)
    index, h = predictor.marks.index(at), predictor.h
    beside = (*predictor.marks[:index][-1:], *predictor.marks[index + 1 :][:1])
    slopes = [past(knot) / (h(at) - h(knot)) for knot in beside]
    return apply("max", apply("min", *slopes) if len(slopes) > 1 else slopes[0], term(0))


def _about(predictor: Predictor, numbered: bool) -> str:
    if not predictor.numeric:
        levels = (
            f"{at} for “{one}”" if numbered else f"“{one}”" for at, one in enumerate(predictor.levels, 1)
        )
        return listed(levels, "or")
    ends = [exact_number(end) for end in limits(predictor).values()]
    span = f"from {ends[0]} to {ends[1]}" if len(ends) > 1 else "above 0" if ends else "a number"
    return f"{span}, in {predictor.unit}" if predictor.unit else span
