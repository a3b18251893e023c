"""What the numbers in one row of a reshaped table come to."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from elicitor_gui.exchange.cells.sheet import BadCell, Sheet
from elicitor_gui.exchange.layouts.collector import flaw
from elicitor_gui.exchange.layouts.per_cent import confidence_in
from elicitor_gui.exchange.mapping.chips import grid
from elicitor_gui.exchange.mapping.reshape import Reshaped
from elicitor_gui.exchange.mapping.roles import PERCENTAGE, level_of
from elicitor_gui.study.kinds.lump import otherwise
from elicitor_gui.study.levels import QUARTILES
from elicitor_gui.study.methods import recast
from elicitor_gui.study.methods.centre_and_range import CentreAndRange
from elicitor_gui.study.methods.four_point import FourPoint
from elicitor_gui.study.methods.lump import LumpAndRest
from elicitor_gui.study.methods.probability import EventProbability
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.methods.three_point import ThreePoint
from elicitor_gui.study.numbers import parse_probability
from elicitor_gui.study.records.question import Question

Values = dict[str, float]
"""A row's values of the quantity, by role."""

_POINTS = {"low": "lowest", "best": "best", "high": "highest"}
_IN_ORDER = ("low", "best", "likeliest", "50%", "high")
_PLAUSIBLE = {"plausible lower": "low", "plausible upper": "high"}


@dataclass
class Responses:
    sheet: Sheet
    """The table as it came."""
    table: Reshaped
    blanks: set[str]
    forecasts: dict[tuple[str, str], EventProbability] = field(default_factory=dict)
    """By their cells, since a long table holds few distinct probabilities."""

    @cached_property
    def levels(self) -> dict[str, float]:
        found = {role: level for role in self.table.columns if (level := level_of(role)) is not None}
        return dict(sorted(found.items(), key=lambda item: item[1]))

    @cached_property
    def columns(self) -> dict[str, int]:
        """Those that hold values of the quantity."""
        return {
            role: self.table.columns[role]
            for role in (*self.levels, *_POINTS, "likeliest")
            if role in self.table.columns
        }

    @property
    def has_modes(self) -> bool:
        """Whether a range comes with its likeliest value, and with no median."""
        return "likeliest" in self.columns and not self.columns.keys() & {"best", "50%"}

    @property
    def range_method(self) -> str:
        """The way of asking that the table's ranges answer."""
        if not self.has_modes:
            return "four_point"
        sure = "confidence" in self.table.columns or self.table.options.confidence is not None
        return "centre_and_range" if sure else "three_point"

    def values(self, row: int, unit: str) -> Values:
        numbers = self.table.numbers(row, self.columns.values(), unit)
        return {role: value for role, value in zip(self.columns, numbers, strict=True) if value is not None}

    def is_four_point(self, values: Values) -> bool:
        if not values.keys() & {*_POINTS, "likeliest"}:
            return False
        return all(self.levels.get(role, 0.5) == 0.5 for role in values)

    def quantiles(self, values: Values) -> dict[float, float]:
        """Between levels, a best estimate is the median."""
        if self.is_four_point(values):
            return {}
        given = {self.levels[role]: value for role, value in values.items() if role in self.levels}
        return dict(sorted(({0.5: values["best"]} | given).items())) if "best" in values else given

    def has_probability(self, row: int) -> bool:
        return self.table.states(row, "probability") or self.table.states(row, PERCENTAGE)

    def response(
        self, row: int, unit: str, values: Values, asked: Sequence[float], held: Response | None
    ) -> Response | None:
        """What the cells say. `held`, from our export, adds to them but never overrules them."""
        table = self.table
        if self.has_probability(row):
            if values:
                raise table.complain(row, None, "This row has both a probability and quantiles.")
            cells = table.of(row, "probability"), table.of(row, PERCENTAGE)
            if (shared := self.forecasts.get(cells)) is None:
                shared = self.forecasts[cells] = EventProbability(probability=self._probability(row))
            return held if held is not None and _close(held.chance, shared.probability) else shared
        return self._of_values(row, unit, values, asked, held)

    def with_lump(
        self, row: int, question: Question, unit: str, values: Values, asked: Sequence[float]
    ) -> Response:
        """The probability is the lump's, and the values suppose that the lump is ruled out."""
        lumped = LumpAndRest.blank(question).but(lump_chance=self._probability(row))
        rest = self._of_values(row, unit, values, asked, None)
        return lumped if rest is None else lumped.but(rest=recast(rest, otherwise(question)))

    def _of_values(
        self, row: int, unit: str, values: Values, asked: Sequence[float], held: Response | None
    ) -> Response | None:
        table = self.table
        limits = {
            role: table.limit(row, table.columns[role], unit) for role in _PLAUSIBLE if role in table.columns
        }
        given = self.quantiles(values)
        if held and _shows(held, given, limits):
            return held
        if "likeliest" in values and (given or not self.has_modes):
            message = "A likeliest value goes with a low and a high estimate, and with no quantiles."
            raise table.complain(row, table.columns["likeliest"], message)
        if given or row in table.bins:
            limits = {
                role: values.get(inner) if limits.get(role) is None else limits[role]
                for role, inner in _PLAUSIBLE.items()
            }
        plausible = {role.replace(" ", "_"): value for role, value in limits.items()}
        if row in table.bins and any((found := grid(self.sheet, table, row, unit, self.blanks))[1]):
            if given:
                raise table.complain(row, None, "This answer has both chips and quantiles.")
            return table.made(row, Roulette, edges=found[0], chips=found[1], **plausible)
        if given:
            stated = [given.get(level) for level in asked]
            return table.made(row, Quantiles, probabilities=asked, values=stated, **plausible)
        if values:
            return self._interval(row, values, plausible)
        if all(limit is None for limit in limits.values()):
            return None
        asked = asked or QUARTILES
        return table.made(row, Quantiles, probabilities=asked, values=[None] * len(asked), **plausible)

    def _interval(self, row: int, values: Values, plausible: Mapping[str, float | None]) -> Response:
        points = {name: values.get(role) for role, name in _POINTS.items()}
        points["best"] = values.get("best", values.get("50%"))
        ends = [points["lowest"], points["highest"]]
        sure = confidence_in(self.table, row, self.table.columns.get("confidence"), self._in_fractions)
        if sure is None and None not in ends:
            sure = self.table.options.confidence
        if self.has_modes:
            low, mode, high = ends[0], values.get("likeliest"), ends[1]
            if sure == 1 or (sure is None and "confidence" not in self.table.columns):
                return self.table.made(row, ThreePoint, least=low, likeliest=mode, most=high)
            return self.table.made(row, CentreAndRange, low=low, centre=mode, high=high, confidence=sure)
        if sure and not self.columns.keys() & {"best", "50%"}:
            levels = [round((1 - sure) / 2, 15), round((1 + sure) / 2, 15)]
            return self.table.made(row, Quantiles, probabilities=levels, values=ends, **plausible)
        return self.table.made(row, FourPoint, confidence=sure, **points, **plausible)

    @cached_property
    def _in_fractions(self) -> bool:
        """Whether every confidence lies within 1. If all lie within 10, they are ratings of some kind."""
        table, most = self.table, 0.0
        cells = {table.of(row, "confidence"): row for row in range(len(table.rows))}
        for text in cells:
            try:
                most = max(most, 0 if "%" in text else float(text.replace(",", ".")))
            except ValueError:
                continue
        if 1 < most <= 10:
            remedy = (
                "Leave that column out with --column ignore=HEADING, and give --fill confidence=90 or "
                "the like."
            )
            message = f"No confidence is above {most:g}, so these seem to be ratings, and not per cent."
            table.complain(max(cells.values()), table.columns["confidence"], message, remedy=remedy)
        return most <= 1

    def _probability(self, row: int) -> float | None:
        table = self.table
        if table.states(row, "probability"):
            text = table.of(row, "probability")
            if text.replace(".", "", 1).isdecimal() and 1 < float(text) <= 100:
                message = f"A probability lies between 0 and 1. For {text} in 100, write {text}%."
                raise table.complain(
                    row,
                    table.columns["probability"],
                    message,
                    remedy="If all are per cent, give --fill unit=%.",
                )
            return table.parsed(row, table.columns["probability"], parse_probability)
        percentage = table.number(row, table.columns[PERCENTAGE], "%")
        if percentage is None or not 0 <= percentage <= 100:
            raise table.complain(row, table.columns[PERCENTAGE], "A probability lies between 0% and 100%.")
        return float(f"{percentage / 100:.15g}")

    def is_crossed(self, row: int, question: Question, values: Values) -> bool:
        """Whether it is out of order or beyond a limit. That is a bad cell, unless drafts are wanted."""
        if given := self.quantiles(values):
            roles = {level: role for role, level in self.levels.items() if role in values}
            order = [roles.get(level, "best") for level in given]
            found = flaw(question, list(given), list(given.values()))
        else:
            order = [role for role in _IN_ORDER if role in values]
            stated = [values[role] for role in order]
            found = flaw(question, [0.5] * len(order), sorted(stated))
            if stated != sorted(stated):
                found = 1, "The best estimate must lie from the low one to the high one."
        if found and not self.table.options.drafts:
            self.table.complain(row, self.columns[order[found[0]]], found[1], "drafts")
            raise BadCell
        return bool(found)


def _shows(held: Response, given: Mapping[float, float], limits: Mapping[str, float | None]) -> bool:
    """Whether the cells are those that the export wrote for this response."""
    if not held.quantiles:
        return not given and held.chance is None
    plausible = dict(zip(_PLAUSIBLE, held.plausible, strict=True))
    shown = [*(number for pair in given.items() for number in pair), *limits.values()]
    original = [number for pair in held.quantiles.items() if pair[1] is not None for number in pair]
    original += [plausible[role] for role in limits]
    return len(shown) == len(original) and all(map(_close, shown, original))


def _close(one: float | None, other: float | None) -> bool:
    """Equal to the fifteen digits that a spreadsheet keeps."""
    return one is other if one is None or other is None else math.isclose(one, other, rel_tol=1e-14)
