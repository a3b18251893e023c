"""A distribution's quantile function as an expression: exact where the target allows, otherwise a table."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, cast

import numpy as np

from elicitor_gui.exchange.code.counts import listed_values
from elicitor_gui.exchange.code.level import Level
from elicitor_gui.exchange.code.program import Program
from elicitor_gui.exchange.code.quantile_table import MOST_ROWS, smooth_table
from elicitor_gui.exchange.code.tables import from_line, place_in, survey_of, tabled, tabled_count
from elicitor_gui.exchange.code.terms import Term, derived, linear
from elicitor_gui.exchange.code.transforms import Transform, kind, transform_of
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families.lump import without_lump

MOST_PIECES = 20
"""Past this many knots or pooled parts, a formula is longer and slower than a table."""


class QuantileWriter(NamedTuple):
    write: Callable[[Any, Level], Term]
    holds: Callable[[Any, Program], bool] = lambda d, program: True


def quantile(distribution: Distribution, level: Level) -> Term:
    """The quantile at `level`. Any approximation is stated in a comment beside it."""
    if write := _writer(distribution, level.program):
        return write(distribution, level)
    if transform := transform_of(distribution):
        return _transformed(transform, level)
    if rest := beside_lump(distribution):
        return _lumped(*next(iter(distribution.lumps().items())), rest, level)
    if distribution.whole_numbers:
        return tabled_count(distribution, level)
    return tabled(survey_of(distribution), level)


def is_spline(d: Distribution, program: Program) -> bool:
    """Whether `quantile` would write the whole of it as a table joined by cubics."""
    return not (_writer(d, program) or beside_lump(d) or d.whole_numbers)


def beside_lump(d: Distribution) -> Distribution | None:
    """Its value away from its lump, if it has just one."""
    rest = without_lump(d) if len(d.lumps()) == 1 else None
    return rest if rest and not rest.lumps() else None


def _transformed(transform: Transform, level: Level) -> Term:
    return transform.forward(
        level.program, quantile(transform.base, level if transform.rising else level.flipped)
    )


def _lumped(at: float, chance: float, rest: Distribution, level: Level) -> Term:
    program, p = level.program, level.let("p", level.p)
    start = (1 - chance) * float(rest.chance_below(at))
    past = program.apply("max", p - derived(start + chance), 0)
    inner = (program.apply("min", p, start) + past if start else past) / derived(1 - chance)
    own = Level(program, level.stem, level.let("level", program.clamp(inner, 1e-15, 1 - 1e-15)))
    value = level.let("otherwise", quantile(rest, own))
    upward = program.apply("if_below", p, derived(start + chance), at, value)
    return program.apply("if_below", p, start, value, upward) if start else upward


def _writer(d: Distribution, program: Program) -> Callable[[Any, Level], Term] | None:
    """How to write `d` exactly. A part is never tabulated alone, since truncation would magnify its error."""
    own = program.quantiles.get(kind(d))
    if own and own(d, Term("p")):
        return lambda d, level: cast(Term, own(d, level.p))
    if (transform := transform_of(d)) and _writer(transform.base, program):
        return lambda _, level: _transformed(transform, level)
    rule = _RULES.get(kind(d))
    if rule and rule.holds(d, program):
        return rule.write
    return _steps if listed_values(d) else None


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
    return from_line(level.program, d.line, place_in(smooth_table(d), level))


def _piecewise(d: Any, level: Level) -> Term:
    levels = level.numbers("levels", d.probabilities)
    knots = level.numbers("logs", np.log(d.values)) if d.log else level.numbers("values", d.values)
    line = level.program.interpolate(level.stem, level.p, levels, knots)
    return level.program.clamp(level.program.apply("exp", line), *d.support()) if d.log else line


def _truncated(d: Any, level: Level) -> Term:
    below, above = float(d.base.chance_below(d.lower)), float(d.base.sf(d.upper))
    kept = replace(level, given=linear(below, (1 - below - above, level.p)), is_score=False)
    low, high = d.base.support()
    limits = d.lower if d.lower > low else -math.inf, d.upper if d.upper < high else math.inf
    return level.program.clamp(quantile(d.base, kept), *limits)


def _quantile_pool(d: Any, level: Level) -> Term:
    shared = replace(level, given=level.let("level", level.given))
    parts = [level.let(f"part{i + 1}", quantile(part, shared)) for i, part in enumerate(d.parts)]
    return linear(0, *zip(d.weights, parts, strict=True))


def _triangular(d: Any, level: Level) -> Term:
    program, p, width = level.program, level.let("p", level.p), d.upper - d.lower
    rising = d.lower + math.sqrt(width * (d.peak - d.lower)) * program.apply("sqrt", p)
    falling = d.upper - math.sqrt(width * (d.upper - d.peak)) * program.apply("sqrt", level.flipped.p)
    return program.apply("if_below", p, derived((d.peak - d.lower) / width), rising, falling)


def _rounded(d: Any, level: Level) -> Term:
    return level.program.clamp(level.program.apply("round", quantile(d.base, level)), *d.support())


def _geometric(d: Any, level: Level) -> Term:
    program = level.program
    trials = program.apply("ceil", program.apply("log", level.flipped.p) / math.log(d.ratio) - 1e-9)
    return program.apply("max", trials + (d.start - 1), d.start)


def _steps(d: Distribution, level: Level) -> Term:
    values, _ = cast(tuple[Floats, Floats], listed_values(d))
    if len(values) == 1:
        return level.program.apply("constant", values[0], level.given)
    cuts = level.numbers("cuts", [derived(cut) for cut in d.cdf(values[:-1])])
    return level.program.apply("step", level.p, cuts, level.numbers("values", values))


_RULES = {
    "normal": QuantileWriter(lambda d, level: linear(d.location, (d.scale, level.z))),
    "logistic": QuantileWriter(
        lambda d, level: linear(d.location, (d.scale, level.program.apply("logit", level.p)))
    ),
    "uniform": QuantileWriter(lambda d, level: linear(d.lower, (d.width, level.p))),
    "exponential": QuantileWriter(_weibull),
    "weibull": QuantileWriter(_weibull),
    "half_normal": QuantileWriter(
        lambda d, level: -d.scale * level.program.apply("probit", level.flipped.p / 2)
    ),
    "smooth": QuantileWriter(_smooth),
    "metalog": QuantileWriter(_metalog),
    "exact": QuantileWriter(_exact, lambda d, _: len(d.knots) <= MOST_PIECES),
    "piecewise": QuantileWriter(
        _piecewise, lambda d, _: len(d.values) <= MOST_ROWS and min(np.diff(d.probabilities)) > 0
    ),
    "geometric": QuantileWriter(_geometric),
    "triangular": QuantileWriter(_triangular),
    "rounded": QuantileWriter(_rounded, lambda d, program: bool(_writer(d.base, program))),
    # A sliver of the base would leave too few digits in the level.
    "truncated": QuantileWriter(
        _truncated,
        lambda d, program: d.mass > 1e-4 and not listed_values(d) and bool(_writer(d.base, program)),
    ),
    "quantile_pool": QuantileWriter(
        _quantile_pool,
        lambda d, program: len(d.parts) <= MOST_PIECES and all(_writer(part, program) for part in d.parts),
    ),
}
