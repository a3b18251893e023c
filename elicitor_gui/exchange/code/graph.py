"""Targets that describe a model as random variables: JAGS, Stan, PyMC and NumPyro."""

import math
from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping
from typing import Any, ClassVar

import numpy as np

from elicitor_gui.exchange.code.counts import listed_values
from elicitor_gui.exchange.code.gaps import HINDERING, UNRESOLVED, Bridges, deep
from elicitor_gui.exchange.code.level import Level
from elicitor_gui.exchange.code.program import Program
from elicitor_gui.exchange.code.quantile_table import tabulate
from elicitor_gui.exchange.code.quantiles import beside_lump, is_spline, quantile
from elicitor_gui.exchange.code.regression.plan import RegressionPlan
from elicitor_gui.exchange.code.survey import Survey
from elicitor_gui.exchange.code.tables import from_line, place_in, state_error, survey_of, tabled
from elicitor_gui.exchange.code.terms import Call, Term
from elicitor_gui.exchange.code.transforms import Transform, kind, standardised, transform_of
from elicitor_gui.notes import Note, hint
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Normal, Truncated

FINE_UNIT = 1e-4
Families = Mapping[str, Callable[[Any], Call | None]]
Limits = dict[str, float]
"""The finite ones of ``lower`` and ``upper``."""
Route = tuple[Callable[[str], Term], tuple[Transform, ...]]
"""What declares a variable, given its name, and the transforms that then apply to it in turn."""


class Graph(Program):
    """A prior is the target's own distribution if it has one, so that samplers can see what it is.

    Any other is a quantile function of a standard normal variable, which needs no density or Jacobian.
    """

    families: ClassVar[Families]
    """The target's own distributions. One gives None for parameters that it cannot take."""
    truncatable: ClassVar[Collection[str]]
    needs_unit_scale: ClassVar[bool] = False
    """Whether its sampler starts with steps of about 1, and would never explore a prior in the millions."""

    @abstractmethod
    def sample(self, name: str, call: Call, distribution: Distribution, cut: Limits) -> Term:
        """Declare a variable with one of `families`, truncated at `cut`."""

    @abstractmethod
    def tabled(self, name: str, survey: Survey, score: Term | None) -> Term:
        """The value of a prior that has no formula, in a form whose chains cross any valley in it."""

    def quantity(self, name: str, distribution: Distribution, score: Term | None = None) -> Term:
        lower, upper = distribution.support()
        if lower == upper:
            return self.define(name, self.apply("constant", lower))
        if score is None and (route := self._route(distribution, lower, upper)):
            declare, transforms = route
            value = declare(self.names.claim(f"{name}_base") if transforms else name)
            for transform in transforms:
                value = transform.forward(self, value)
            return self.define(name, value) if transforms else value
        if is_spline(distribution, self):
            return self.define(name, self.tabled(name, survey_of(distribution), score))
        if distribution.discrete:
            self.explain_steps(name, distribution)
        elif (
            (rest := beside_lump(distribution))
            and is_spline(rest, self)
            and deep(survey_of(rest), UNRESOLVED)
        ):
            text = f"Caution: with its lump, {name} may not follow data into the gaps between its peaks."
            self.note(Note("poor_mixing", text))
        return self.define(name, quantile(distribution, self.level(name, score)))

    def explain_steps(self, name: str, distribution: Distribution) -> None:
        """Say what follows, for this sampler, from a discrete quantity's being a step function."""

    def level(self, name: str, score: Term | None) -> Level:
        return Level(self, name, score or self.standard_normal(f"{name}_z"), is_score=True)

    def standard_normal(self, stem: str) -> Term:
        return self.quantity(self.names.claim(stem), Normal(0, 1))

    def ask_for_data(self, plan: RegressionPlan, how: str) -> None:
        self.comment(how)
        if plan.flags["pool"]:
            self.comment(
                "Each draw comes from one expert. So that chains cross between experts, each one's "
                "posterior is first found roughly, and the sampler moves relative to those. It is exact."
            )

    def ask_for_variables(self, plan: RegressionPlan) -> None:
        rows = plan.named["N"]
        self.ask_for_data(
            plan, f"Data: {rows} rows of {plan.data(as_variables=True)}. For the prior, give only {rows} = 0."
        )

    def own(self, distribution: Distribution) -> Call | None:
        family = self.families.get(kind(distribution))
        return family(distribution) if family else None

    def _route(self, d: Distribution, lower: float, upper: float) -> Route | None:
        """How to reach `d`, between these limits, from one of the target's own distributions."""
        if isinstance(d, Truncated):
            # Samplers that truncate by rejection would never hit a sliver.
            return self._route(d.base, max(lower, d.lower), min(upper, d.upper)) if d.mass > 0.01 else None
        low, high = d.support()
        cut = finite_limits(lower if lower > low else -math.inf, upper if upper < high else math.inf)
        transform = standardised(d) if self.needs_unit_scale else None
        if not transform and (call := self.own(d)) and (not cut or kind(d) in self.truncatable):
            return lambda name: self.sample(name, call, d, cut), ()
        transform = transform or transform_of(d)
        if transform is None:
            return None
        base = self._route(
            transform.base, *(transform.limits(lower, upper) if cut else (-math.inf, math.inf))
        )
        return base and (base[0], (*base[1], transform))


class DensityGraph(Graph):
    """A target that works with log densities, and so can hold an improper prior."""

    masses: ClassVar[Mapping[str, Callable[[Any], str]]] = {}
    """The log chance of a count k, in families that the target has and its sampler cannot move."""

    @abstractmethod
    def flat(self, name: str, limits: Limits) -> Term: ...

    @abstractmethod
    def factor(self, stem: str, log_density: Term) -> None: ...

    def explain_steps(self, name: str, distribution: Distribution) -> None:
        text = (
            f"{name} is discrete, and a sampler that follows gradients moves only continuous variables, so "
            "it is a step function of one. Its draws are right, but strong data on it slow the chains."
        )
        if mass := self.masses.get(kind(distribution)):
            text += f" To sum over its values instead, the log chance of k is {mass(distribution)}."
        elif found := listed_values(distribution):
            values, logs = (
                self.numbers(f"{name}_possible", found[0]),
                self.numbers(f"{name}_log_chances", np.log(found[1]).round(10)),
            )
            text += f" To sum over its values instead, use {values} and {logs}."
        self.note(hint("discrete_steps", text))

    def magnified_normal(self, stem: str, centre: float) -> Term:
        """A standard normal variable that the sampler sees in units of `FINE_UNIT` from `centre`.

        For samplers that put a floor under each variable's scale. Without it, a posterior in a gap would
        force steps so short that the model's other variables never moved.
        """
        return self.standard_normal(stem)

    def tabled(self, name: str, survey: Survey, score: Term | None) -> Term:
        if not (valleys := deep(survey, HINDERING)):
            return tabled(survey, self.level(name, score))
        bridges = Bridges(survey, valleys)
        table = tabulate(survey, bridges.raised)
        # With a second valley, chains that all started in the first could agree on the wrong side of it.
        if score is None and len(valleys) == 1:
            floor = round(float(np.interp(valleys[0].floor, table.places, table.scores)), 7)
            score = self.magnified_normal(f"{name}_z", floor)
        level = self.level(name, score)
        state_error(level, len(table.scores), table.error(survey.distribution))
        self.comment(
            f"Most of that is put into the gaps between the peaks of {name}, so that chains cross them, and "
            "is taken out again by a log density. Keep that line. If your data point into a wide gap, run "
            "eight chains and check that they agree, or use JAGS."
        )
        place = place_in(table, level)
        along, logs = (
            level.numbers(*pair) for pair in zip(("gaps", "fill"), bridges.corrections(), strict=True)
        )
        self.factor(name, self.interpolate(name, place, along, logs))
        return from_line(self, table.line, place)


def finite_limits(lower: float, upper: float) -> Limits:
    return {side: limit for side, limit in (("lower", lower), ("upper", upper)) if math.isfinite(limit)}
