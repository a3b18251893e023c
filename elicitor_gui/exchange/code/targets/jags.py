"""JAGS, whose distributions take precisions and rates rather than scales."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from elicitor_gui.exchange.code.gaps import UNRESOLVED, cells, deep
from elicitor_gui.exchange.code.graph import Families, Graph, Limits
from elicitor_gui.exchange.code.program import Quantiles, indented, paragraphs, templates, wrapped
from elicitor_gui.exchange.code.regression.jags import jags_blocks
from elicitor_gui.exchange.code.regression.plan import RegressionPlan
from elicitor_gui.exchange.code.survey import Survey
from elicitor_gui.exchange.code.tables import survey_of, tabled
from elicitor_gui.exchange.code.terms import Call, Term, commas, derived, linear, text
from elicitor_gui.notes import Note
from elicitor_gui.stats.distribution import Distribution


def _power(function: str, first: float, scale: float, power: float, *rest: float) -> Call | None:
    """A distribution whose second parameter is a power of the scale, unless that would overflow."""
    if abs(power * math.log10(scale)) > 150:
        return None
    return Call(function, first, derived(scale**power), *rest)


def _student_quantile(d: Any, p: Term) -> Term:
    return linear(d.location, (d.scale, Call("qt", p, 0, 1, d.df)))


class Jags(Graph):
    usage = "JAGS. Add your likelihood inside the model. dnorm, dlnorm and dt take a precision, 1 / scale^2."
    reserved = ("model", "data", "var", "for", "in", "T", "I", "deviance", "NA")
    assignment = "{name} <- {value}"
    vector = "c({0})"
    functions: ClassVar = {
        **templates("", abs="abs", exp="exp", log="log", round="round", sqrt="sqrt"),
        **templates("", expit="ilogit", logit="logit", phi="phi", probit="probit"),
        # One too many for a whole number, which makes no difference where it is used.
        "ceil": "trunc({0} + 1.0)",
        "constant": "{0}",
        "if_below": "ifelse({0} < {1:b}, {2}, {3})",
        "interpolate": "interp.lin({0}, {1}, {2})",
        "max": "max({0}, {1})",
        "min": "min({0}, {1})",
        "power": "pow({0}, {1})",
        "step": "{2}[1 + sum({1} < {0:b})]",
    }
    families: ClassVar[Families] = {
        "normal": lambda d: _power("dnorm", d.location, d.scale, -2),
        "student_t": lambda d: _power("dt", d.location, d.scale, -2, d.df),
        "logistic": lambda d: _power("dlogis", d.location, d.scale, -1),
        "exponential": lambda d: Call("dexp", d.rate),
        "gamma": lambda d: Call("dgamma", d.shape, d.rate),
        "lognormal": lambda d: _power("dlnorm", d.meanlog, d.sdlog, -2),
        "weibull": lambda d: _power("dweib", d.shape, d.scale, -d.shape),
        "beta": lambda d: Call("dbeta", d.alpha, d.beta),
        "uniform": lambda d: Call("dunif", d.lower, d.upper),
        "poisson": lambda d: Call("dpois", d.mu),
        "negative_binomial": lambda d: Call("dnegbin", derived(d.size / (d.size + d.mu)), d.size),
        "binomial": lambda d: Call("dbin", d.p, d.n),
    }
    truncatable = frozenset(families) - {"uniform"}
    quantiles: ClassVar[Quantiles] = {
        "student_t": _student_quantile,
        "gamma": lambda d, p: Call("qgamma", p, d.shape, d.rate),
        "beta": lambda d, p: Call("qbeta", p, d.alpha, d.beta),
        "poisson": lambda d, p: Call("qpois", p, d.mu),
        "negative_binomial": lambda d, p: Call("qnegbin", p, derived(d.size / (d.size + d.mu)), d.size),
        "binomial": lambda d, p: Call("qbin", p, d.p, d.n),
    }

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._data: list[str] = []

    def sample(self, name: str, call: Call, distribution: Distribution, cut: Limits) -> Term:
        ends = ", ".join(text(cut[side]) if side in cut else "" for side in ("lower", "upper"))
        self.lines.append(f"{name} ~ {call} T({ends})" if cut else f"{name} ~ {call}")
        return Term(name)

    def define(self, name: str, value: Term) -> Term:
        self.lines.append(f"{name} <- {value}")
        return Term(name)

    def tabled(self, name: str, survey: Survey, score: Term | None) -> Term:
        """JAGS's slice sampler needs no bridges, and its Gibbs step leaps a deep valley.

        Scores run the opposite way in neighbouring cells, so a leap is a reflection in the floor.
        """
        level, parts = self.level(name, score), cells(survey)
        if score and deep(survey, UNRESOLVED):
            text = f"Caution: in a copula, {name} may not follow data into the gaps between its peaks."
            self.note(Note("poor_mixing", text))
        if score or len(parts) == 1:
            return tabled(survey, level)
        self.comment(f"{name} is cut at the gaps between its peaks, and {name}_pick chooses the stretch.")
        options = []
        for number, part in enumerate(parts, 1):
            own = replace(level if number % 2 else level.flipped, stem=f"{name}_{number}")
            options.append(own.let("value", tabled(survey_of(part), own)))
        weights, pick = (
            level.numbers("weights", [part.mass for part in parts]),
            self.names.claim(f"{name}_pick"),
        )
        self.lines.append(f"{pick} ~ dcat({weights})")
        return Term(f"{level.let('options', Term(f'c({wrapped(options)})'))}[{pick}]")

    def dirichlet(self, stem: str, alphas: Sequence[float]) -> list[Term]:
        name = self.names.claim(f"{stem}_shares")
        self.lines.append(f"{name} ~ ddirch(c({commas(alphas)}))")
        return [Term(f"{name}[{index + 1}]") for index in range(len(alphas))]

    def regression(self, plan: RegressionPlan) -> list[Term]:
        self.ask_for_variables(plan)
        data, model = jags_blocks(plan, self.functions)
        self._data += [data] * bool(data)
        self.lines.append(model)
        return [Term(f"{plan.named['theta']}[{index + 1}]") for index in range(plan.mu.shape[1])]

    def text(self) -> str:
        data = f"data {{\n{indented(self._data, 2)}\n}}" * bool(self._data)
        return paragraphs("\n".join(self.header), data, f"model {{\n{indented(self.lines, 2)}\n}}", gap=0)
