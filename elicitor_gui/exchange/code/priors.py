"""One prior of any kind, added to a program."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from elicitor_gui.errors import Refusal
from elicitor_gui.exchange.code.coefficients import add_regression
from elicitor_gui.exchange.code.graph import DensityGraph, finite_limits
from elicitor_gui.exchange.code.program import Program
from elicitor_gui.exchange.code.terms import Term, linear, term
from elicitor_gui.exchange.code.transforms import kind
from elicitor_gui.notes import Note
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import Probability

Parts = dict[str, Term]
"""What later code calls each of a prior's parts, by the labels of its `marginals`."""


def add_prior(
    program: Program, name: str, prior: Prior, score: Term | None = None, caps: Sequence[Term] = ()
) -> Parts:
    """`score` and `caps` tie a single quantity to others; see `Program.quantity` and `Program.capped`."""
    write = _KINDS.get(kind(prior))
    if kind(prior) in _IMPROPER:
        if not isinstance(program, DensityGraph):
            raise Refusal(
                "improper",
                f"{program.title} cannot hold an improper prior. Stan, PyMC and NumPyro can.",
            )
        program.comment(
            f"{name}: {prior.describe()}. Add data that make the posterior proper before sampling."
        )
        return _IMPROPER[kind(prior)](program, name, prior)
    program.comment(f"{name}: {prior.describe()}.")
    if isinstance(prior, Probability):
        program.comment(f"{name} is the event's probability, a fixed number, and not its outcome.")
    if isinstance(prior, Distribution):
        return {
            "": program.capped(name, prior, score, caps)
            if score and caps
            else program.quantity(name, prior, score)
        }
    return (write or _apart)(program, name, prior)


def add_part(program: Program, name: str, label: str, marginal: Distribution, value: Term) -> Term:
    part = program.names.claim(f"{name} {label}")
    program.marginal(part, marginal)
    return program.define(part, value)


def _dirichlet(program: Program, name: str, prior: Any) -> Parts:
    shares = zip(prior.marginals().items(), program.dirichlet(name, prior.alpha), strict=True)
    return {label: add_part(program, name, label, marginal, share) for (label, marginal), share in shares}


def _population(program: Program, name: str, prior: Any) -> Parts:
    sd = program.quantity(program.names.claim(f"{name}_sd"), prior.spread)
    offset = sd * program.standard_normal(f"{name}_mean_z") / math.sqrt(prior.k)
    mean = add_part(program, name, "mean", prior.centre, prior.m + offset)
    member = mean + sd * program.standard_normal(f"{name}_individual_z")
    return {
        "sd": sd,
        "mean": mean,
        "individual": add_part(program, name, "individual", prior.individual, member),
    }


def _joint_mixture(program: Program, name: str, prior: Any) -> Parts:
    options = [
        add_prior(program, program.names.claim(f"{name}_part{i + 1}"), part)
        for i, part in enumerate(prior.parts)
    ]
    point = program.let(f"{name}_pick", program.apply("phi", program.standard_normal(f"{name}_z")))
    edges = prior.weights.cumsum()[:-1]
    return {
        label: add_part(
            program, name, label, marginal, program.select(point, edges, [one[label] for one in options])
        )
        for label, marginal in prior.marginals().items()
    }


def _apart(program: Program, name: str, prior: Prior) -> Parts:
    text = (
        f"Approximation: each part of {name} is written on its own, so any dependence between them is lost."
    )
    program.note(Note("dependence_lost", text))
    parts = prior.marginals().items()
    return {label: program.quantity(program.names.claim(f"{name} {label}"), d) for label, d in parts}


def _improper(program: DensityGraph, name: str, prior: Any) -> Parts:
    x = program.flat(name, finite_limits(prior.lower, prior.upper))
    ends = (prior.lower_power, prior.lower, 1), (prior.upper_power, prior.upper, -1)
    logs = [
        (power, program.apply("log", linear(-sign * end, (sign, x)))) for power, end, sign in ends if power
    ]
    if logs:
        program.factor(name, linear(0, *logs))
    return {"": x}


def _improper_population(program: DensityGraph, name: str, prior: Any) -> Parts:
    mean = program.flat(program.names.claim(f"{name}_mean"), {})
    variance = program.flat(program.names.claim(f"{name}_variance"), {"lower": 0})
    program.factor(name, term(prior.variance_power) * program.apply("log", variance))
    return {
        "mean": mean,
        "sd": program.define(program.names.claim(f"{name}_sd"), program.apply("sqrt", variance)),
    }


def _improper_shares(program: DensityGraph, name: str, prior: Any) -> Parts:
    shares = program.dirichlet(name, [1] * len(prior.labels))
    program.factor(name, linear(0, *((-1, program.apply("log", share)) for share in shares)))
    pairs = zip(prior.labels, shares, strict=True)
    return {label: program.define(program.names.claim(f"{name} {label}"), share) for label, share in pairs}


_KINDS: dict[str, Callable[[Program, str, Any], Parts]] = {
    "dirichlet": _dirichlet,
    "normal_population": _population,
    "joint_mixture": _joint_mixture,
    "regression": add_regression,
    "regression_mixture": add_regression,
}
_IMPROPER: dict[str, Callable[[DensityGraph, str, Any], Parts]] = {
    "improper": _improper,
    "improper_population": _improper_population,
    "improper_shares": _improper_shares,
}
