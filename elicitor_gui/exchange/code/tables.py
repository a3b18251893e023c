"""Tables of quantiles as code, each under a comment that states its error."""

import numpy as np
from scipy import special

from elicitor_gui.exchange.code.counts import count_table
from elicitor_gui.exchange.code.level import Level
from elicitor_gui.exchange.code.program import Program, Script
from elicitor_gui.exchange.code.quantile_table import MOST_ROWS, QuantileTable, tabulate
from elicitor_gui.exchange.code.survey import Survey
from elicitor_gui.exchange.code.terms import Term, linear
from elicitor_gui.notes import hint
from elicitor_gui.phrasing import exact_number
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Piecewise
from elicitor_gui.stats.families.smooth import Line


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


def tabled_count(d: Distribution, level: Level) -> Term:
    program, table = level.program, count_table(d)
    form = f"a table of {len(table.edges)} counts, and those between them are filled in"
    state_approximation(program, level.stem, form, table.error)
    scores, edges = level.numbers("scores", table.scores), level.numbers("edges", table.edges)
    return program.apply("round", program.interpolate(level.stem, level.z, scores, edges))


def state_error(level: Level, rows: int, error: float) -> None:
    form = f"a table of {rows} quantiles, joined by cubics in the normal score"
    state_approximation(level.program, level.stem, form, error)


def state_approximation(program: Script, name: str, form: str, error: float) -> None:
    text = (
        f"Approximation: {name} is {form}. Largest error in a cumulative probability: {exact_number(error)}."
    )
    program.note(hint("approximation", text))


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
