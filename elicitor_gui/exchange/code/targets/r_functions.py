"""A distribution's density and distribution function in base R."""

from collections.abc import Callable
from typing import Any, NamedTuple

from elicitor_gui.exchange.code.quantiles import MOST_PIECES
from elicitor_gui.exchange.code.terms import Call, Term, derived, linear, term
from elicitor_gui.exchange.code.transforms import kind
from elicitor_gui.stats.distribution import Distribution

# What follows d, p or q in the names of R's own functions, and their arguments.
FAMILIES: dict[str, Callable[[Any], tuple[str, dict[str, float]]]] = {
    "normal": lambda d: ("norm", {"mean": d.location, "sd": d.scale}),
    "logistic": lambda d: ("logis", {"location": d.location, "scale": d.scale}),
    "exponential": lambda d: ("exp", {"rate": d.rate}),
    "gamma": lambda d: ("gamma", {"shape": d.shape, "rate": d.rate}),
    "lognormal": lambda d: ("lnorm", {"meanlog": d.meanlog, "sdlog": d.sdlog}),
    "weibull": lambda d: ("weibull", {"shape": d.shape, "scale": d.scale}),
    "beta": lambda d: ("beta", {"shape1": d.alpha, "shape2": d.beta}),
    "uniform": lambda d: ("unif", {"min": d.lower, "max": d.upper}),
    "poisson": lambda d: ("pois", {"lambda": d.mu}),
    "negative_binomial": lambda d: ("nbinom", {"size": d.size, "mu": d.mu}),
    "binomial": lambda d: ("binom", {"size": d.n, "prob": d.p}),
}

HELPERS = {
    "level_of": """
# The chance of x or less, found from a quantile function.
level_of <- function(quantile, x, within = `<=`) {
  low <- rep(-8, length(x))
  high <- -low
  for (step in 1:52) {
    z <- (low + high) / 2
    below <- within(quantile(pnorm(z)), x)
    low <- ifelse(below, z, low)
    high <- ifelse(below, high, z)
  }
  ifelse(low == -8, 0, ifelse(high == 8, 1, pnorm(low)))
}
""",
    "density_of": """
# The density, found from the slope of a quantile function. It leaves out any lump.
density_of <- function(quantile, x) {
  level <- level_of(quantile, x)
  z <- pmin(pmax(qnorm(level), -8), 7)
  low <- pnorm(z - 1e-4)
  high <- pnorm(z + 1e-4)
  rise <- quantile(high) - quantile(low)
  ifelse(level > 0 & level < 1 & rise > 0, (high - low) / rise, 0)
}
""",
    "chance_of": """
# The chance of exactly x, found from a quantile function.
chance_of <- function(quantile, x) level_of(quantile, x) - level_of(quantile, x, `<`)
""",
}


class Formulas(NamedTuple):
    density: Term
    below: Term


def own(prefix: str, d: Distribution, at: Term) -> Term:
    family, arguments = FAMILIES[kind(d)](d)
    return Call(prefix + family, at, **arguments)


def formulas(d: Distribution, x: Term, quantile: Term) -> Formulas:
    """Where R has none, they are found from the function named `quantile`."""
    return _exact(d, x) or Formulas(
        Call("chance_of" if d.discrete else "density_of", quantile, x), Call("level_of", quantile, x)
    )


def _exact(d: Distribution, x: Term) -> Formulas | None:
    if kind(d) in FAMILIES:
        return Formulas(own("d", d, x), own("p", d, x))
    rule = _RULES.get(kind(d))
    return rule(d, x) if rule else None


def _student(d: Any, x: Term) -> Formulas:
    t = (x - d.location) / d.scale
    return Formulas(Call("dt", t, df=d.df) / d.scale, Call("pt", t, df=d.df))


def _shifted(d: Any, x: Term) -> Formulas | None:
    size = abs(d.stretch)
    inner = x - d.shift if d.stretch > 0 else d.shift - x
    if (d.has_atoms and d.stretch != 1) or not (base := _exact(d.base, inner if size == 1 else inner / size)):
        return None
    return Formulas(
        base.density if size == 1 else base.density / size, base.below if d.stretch > 0 else 1 - base.below
    )


def _truncated(d: Any, x: Term) -> Formulas | None:
    if d.mass < 1e-4 or not (base := _exact(d.base, x)):
        return None
    lower, upper = (f"{term(end)}".replace("inf", "Inf") for end in d.support())
    share = (base.below - float(d.base.chance_below(d.lower))) / d.mass
    return Formulas(
        Term(f"ifelse({x} >= {lower} & {x} <= {upper}, {base.density / d.mass}, 0)"),
        Term(f"pmin(pmax({share}, 0), 1)"),
    )


def _lumped(d: Any, x: Term) -> Formulas | None:
    if not (rest := _exact(d.otherwise, x)):
        return None
    share = derived(1 - d.at_zero)
    return Formulas(
        linear(0, (d.at_zero * d.discrete, Term(f"({x} == {term(d.at)})")), (share, rest.density)),
        linear(0, (d.at_zero, Term(f"({x} >= {term(d.at)})")), (share, rest.below)),
    )


def _mixture(d: Any, x: Term) -> Formulas | None:
    parts = [found for part in d.parts if part.discrete == d.discrete and (found := _exact(part, x))]
    if not len(parts) == len(d.parts) <= MOST_PIECES:
        return None
    return Formulas(*(linear(0, *zip(d.weights, terms, strict=True)) for terms in zip(*parts, strict=True)))


_RULES: dict[str, Callable[[Any, Term], Formulas | None]] = {
    "student_t": _student,
    "shifted": _shifted,
    "mirrored": _shifted,
    "truncated": _truncated,
    "mixture": _mixture,
    "lump": _lumped,
    "hurdle": _lumped,
}
