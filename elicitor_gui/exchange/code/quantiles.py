"""A distribution's quantile function as an expression: exact where the target allows, otherwise a table."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

import numpy as np

from elicitor_gui.exchange.code.program import Program
from elicitor_gui.exchange.code.table import MOST_ROWS, tabulate
from elicitor_gui.exchange.code.terms import Term, derived, linear
from elicitor_gui.exchange.code.transforms import kind, transform_of
from elicitor_gui.stats.distribution import Distribution, finite_sorted
from elicitor_gui.stats.families.smooth import KNOTS, STARTS
from elicitor_gui.stats.phrasing import exact_number

MOST_PIECES = 20
"""Past this many knots or pooled parts, a formula is longer and slower than a table."""


@dataclass(frozen=True)
class Level:
    """Where a quantile function is read: a probability, or its normal score."""

    program: Program
    stem: str
    """What the names of intermediate values start with."""
    given: Term
    is_score: bool = False

    @property
    def p(self) -> Term:
        return self.program.apply("phi", self.given) if self.is_score else self.given

    @property
    def z(self) -> Term:
        return self.given if self.is_score else self.program.apply("probit", self.given)

    @property
    def flipped(self) -> "Level":
        return replace(self, given=-self.given if self.is_score else 1 - self.given)

    def let(self, suffix: str, value: Term) -> Term:
        return value if value.text.isidentifier() else self.program.let(f"{self.stem}_{suffix}", value)

    def numbers(self, suffix: str, values: Any) -> Term:
        return self.program.numbers(f"{self.stem}_{suffix}", values)


class Rule(NamedTuple):
    write: Callable[[Any, Level], Term]
    holds: Callable[[Any, Program], bool] = lambda d, program: True


def quantile(distribution: Distribution, level: Level) -> Term:
    """The quantile at `level`. Any approximation is stated in a comment beside it."""
    write = _writer(distribution, level.program) or _tabulated
    return write(distribution, level)


def _writer(d: Distribution, program: Program) -> Callable[[Any, Level], Term] | None:
    """How to write `d` exactly. A part is never tabulated alone, since truncation would magnify its error."""
    own = program.quantiles.get(kind(d))
    if own and own(d, Term("p")):
        return lambda d, level: cast(Term, own(d, level.p))
    if transform := transform_of(d):
        if not _writer(transform.base, program):
            return None
        return lambda _, level: transform.forward(
            program, quantile(transform.base, level if transform.rising else level.flipped)
        )
    rule = _RULES.get(kind(d)) or (_RULES["discrete"] if d.discrete else None)
    return rule.write if rule and rule.holds(d, program) else None


def _tabulated(d: Distribution, level: Level) -> Term:
    table = tabulate(d)
    level.program.comment(
        f"Approximation: {level.stem} is a table of {len(table.values)} quantiles, interpolated in the "
        f"normal score. Largest error in a cumulative probability: {exact_number(table.error)}."
    )
    scores, values = level.numbers("scores", table.scores), level.numbers("values", table.values)
    return level.program.interpolate(level.stem, level.z, scores, values)


def _weibull(d: Any, level: Level) -> Term:
    hazard = -level.program.apply("log", level.flipped.p)
    return d.scale * (hazard if d.shape == 1 else level.program.apply("power", hazard, 1 / d.shape))


def _metalog(d: Any, level: Level) -> Term:
    a1, a2, a3, a4, a5 = (*d.parameters["coefficients"], 0.0, 0.0, 0.0)[:5]
    p = level.let("p", level.p)
    centred = p - 0.5
    slope = linear(a2, (a3, centred)) * level.program.apply("logit", p)
    return linear(a1 + slope, (a4, centred), (a5, centred * centred))


def _exact(d: Any, level: Level) -> Term:
    """The tails, plus the share of each piece's rise that lies below the score."""
    program, z = level.program, level.let("z", level.z)
    parts = [(d.slopes[0], program.apply("min", z - d.scores[0], 0))]
    for i, (rise, run) in enumerate(zip(np.diff(d.knots), np.diff(d.scores), strict=True)):
        u = level.let(f"u{i + 1}", program.clamp((z - d.scores[i]) / run, 0, 1))
        first, last = d.slopes[i : i + 2] * run / rise
        both = u * (1 - u)
        share = linear(u * u, (first, both)) / linear(1, (first + last - 2, both))
        parts.append((1, level.let(f"rise{i + 1}", rise * share)))
    slope, beyond = d.slopes[-1], program.apply("max", z - d.scores[-1], 0)
    if d.taper:
        slope, beyond = 1 / d.taper, program.apply("log", linear(1, (d.taper * slope, beyond)))
    return linear(d.knots[0], *parts, (slope, beyond))


def _smooth(d: Any, level: Level) -> Term:
    """The cubic of the piece that the score is in, taken from the curve's line to the value."""
    program, z = level.program, level.let("z", level.z)
    knots = level.numbers("knots", KNOTS)

    def of_piece(name: str, values: Any) -> Term:
        return program.apply("step", z, knots, level.numbers(name, values))

    u = level.let("u", z - of_piece("starts", STARTS))
    a, b, c, e = (of_piece(f"c{power}", row) for power, row in enumerate(d.coefficients))
    line = d.middle + (a + u * (b + u * (c + u * e)))
    (below, above), (lower, upper) = d.line.limited, d.support()
    if below and above:
        return program.apply("min", linear(lower, (upper - lower, program.apply("expit", line))), upper)
    if below or above:
        return lower + program.apply("exp", line) if below else upper - program.apply("exp", -line)
    return line


def _piecewise(d: Any, level: Level) -> Term:
    levels = level.numbers("levels", d.probabilities)
    knots = level.numbers("logs", np.log(d.values)) if d.log else level.numbers("values", d.values)
    line = level.program.interpolate(level.stem, level.p, levels, knots)
    return level.program.clamp(level.program.apply("exp", line), *d.support()) if d.log else line


def _truncated(d: Any, level: Level) -> Term:
    below, above = float(d.base.cdf(d.lower)), float(d.base.sf(d.upper))
    kept = replace(level, given=linear(below, (1 - below - above, level.p)), is_score=False)
    low, high = d.base.support()
    limits = d.lower if d.lower > low else -math.inf, d.upper if d.upper < high else math.inf
    return level.program.clamp(quantile(d.base, kept), *limits)


def _quantile_pool(d: Any, level: Level) -> Term:
    shared = replace(level, given=level.let("level", level.given))
    parts = [level.let(f"part{i + 1}", quantile(part, shared)) for i, part in enumerate(d.parts)]
    return linear(0, *zip(d.weights, parts, strict=True))


def _geometric(d: Any, level: Level) -> Term:
    program = level.program
    trials = program.apply("ceil", program.apply("log", level.flipped.p) / math.log(d.ratio) - 1e-9)
    return program.apply("max", trials + (d.start - 1), d.start)


def _steps(d: Distribution, level: Level) -> Term:
    values = finite_sorted(d.corners())
    if len(values) == 1:
        return level.program.apply("constant", values[0], level.given)
    cuts = level.numbers("cuts", [derived(cut) for cut in d.cdf(values[:-1])])
    return level.program.apply("step", level.p, cuts, level.numbers("values", values))


def is_listed(d: Distribution) -> bool:
    """Whether all its probability lies on a short list of single values."""
    values = finite_sorted(d.corners())
    return d.discrete and 0 < len(values) <= MOST_ROWS and math.isclose(np.sum(d.pdf(values)), 1)


_RULES = {
    "normal": Rule(lambda d, level: linear(d.location, (d.scale, level.z))),
    "logistic": Rule(lambda d, level: linear(d.location, (d.scale, level.program.apply("logit", level.p)))),
    "uniform": Rule(lambda d, level: linear(d.lower, (d.width, level.p))),
    "exponential": Rule(_weibull),
    "weibull": Rule(_weibull),
    "half_normal": Rule(lambda d, level: -d.scale * level.program.apply("probit", level.flipped.p / 2)),
    "smooth": Rule(_smooth),
    "metalog": Rule(_metalog),
    "exact": Rule(_exact, lambda d, _: len(d.knots) <= MOST_PIECES),
    "piecewise": Rule(
        _piecewise, lambda d, _: len(d.values) <= MOST_ROWS and min(np.diff(d.probabilities)) > 0
    ),
    "geometric": Rule(_geometric),
    "discrete": Rule(_steps, lambda d, _: is_listed(d)),
    # A sliver of the base would leave too few digits in the level.
    "truncated": Rule(_truncated, lambda d, program: d.mass > 1e-4 and bool(_writer(d.base, program))),
    "quantile_pool": Rule(
        _quantile_pool,
        lambda d, program: len(d.parts) <= MOST_PIECES and all(_writer(part, program) for part in d.parts),
    ),
}
