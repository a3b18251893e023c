"""A distribution's quantile function as an expression: exact where the target allows, otherwise a table."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

import numpy as np
from scipy import special

from elicitor_gui.exchange.code.program import Program
from elicitor_gui.exchange.code.quantile_table import MOST_ROWS, QuantileTable, smooth_table, tabulate
from elicitor_gui.exchange.code.survey import Survey
from elicitor_gui.exchange.code.terms import Term, derived, linear
from elicitor_gui.exchange.code.transforms import kind, transform_of
from elicitor_gui.notes import hint
from elicitor_gui.phrasing import exact_number
from elicitor_gui.stats.distribution import Distribution, finite_sorted
from elicitor_gui.stats.families import Piecewise
from elicitor_gui.stats.families.smooth import Line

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


class QuantileWriter(NamedTuple):
    write: Callable[[Any, Level], Term]
    holds: Callable[[Any, Program], bool] = lambda d, program: True


def quantile(distribution: Distribution, level: Level) -> Term:
    """The quantile at `level`. Any approximation is stated in a comment beside it."""
    if write := _writer(distribution, level.program):
        return write(distribution, level)
    return tabled(survey_of(distribution), level)


def is_exact(distribution: Distribution, program: Program) -> bool:
    return _writer(distribution, program) is not None


def survey_of(d: Distribution) -> Survey:
    """Too many single values to list are spread over the gaps between them."""
    if d.discrete:
        levels = special.ndtr(np.linspace(-5, 5, MOST_ROWS // 4))
        d = Piecewise(d.ppf(levels), np.r_[0, levels[1:-1], 1])
    with np.errstate(all="ignore"):
        return Survey(d)


def tabled(survey: Survey, level: Level) -> Term:
    table = tabulate(survey)
    state_error(level, len(table.scores), table.error(survey.distribution))
    return from_line(level.program, table.line, place_in(table, level))


def state_error(level: Level, rows: int, error: float) -> None:
    text = (
        f"Approximation: {level.stem} is a table of {rows} quantiles, joined by cubics in the normal score. "
        f"Largest error in a cumulative probability: {exact_number(error)}."
    )
    level.program.note(hint("approximation", text))


def place_in(table: QuantileTable, level: Level) -> Term:
    """The place on the table's line at this level."""
    program, z = level.program, level.let("z", level.z)
    scores = level.numbers("scores", table.scores)
    rows = program.interpolate(level.stem, z, scores, level.numbers("rows", range(len(table.scores))))
    rows = level.let("row", rows)
    left = level.let("left", program.apply("ceil", rows) - rows)
    # `step` finds the first score that is not below z, which is the end of its piece.
    early, late = (
        program.apply("step", z, scores, level.numbers(name, [0, *bows, 0]))
        for name, bows in (("early", table.early), ("late", table.late))
    )
    straight = program.interpolate(level.stem, z, scores, level.numbers("places", table.places))
    return level.let("place", straight + left * (1 - left) * (left * early + (1 - left) * late))


def from_line(program: Program, line: Line, place: Term) -> Term:
    below, above = line.limited
    if below and above:
        value = linear(line.lower, (line.upper - line.lower, program.apply("expit", place)))
        return program.apply("min", value, line.upper) if line.lower else value
    if below or above:
        return (
            line.lower + program.apply("exp", place) if below else line.upper - program.apply("exp", -place)
        )
    return place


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
    "discrete": QuantileWriter(_steps, lambda d, _: is_listed(d)),
    # A sliver of the base would leave too few digits in the level.
    "truncated": QuantileWriter(
        _truncated, lambda d, program: d.mass > 1e-4 and bool(_writer(d.base, program))
    ),
    "quantile_pool": QuantileWriter(
        _quantile_pool,
        lambda d, program: len(d.parts) <= MOST_PIECES and all(_writer(part, program) for part in d.parts),
    ),
}
