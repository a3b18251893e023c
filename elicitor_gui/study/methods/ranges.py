"""Chances of being below, above or between fixed values."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.ranges import MAX_STATEMENTS, RangeChance, range_points, range_words
from elicitor_gui.study.methods.drafts import given, shown_percent
from elicitor_gui.study.methods.points import Points, PointsResponse
from elicitor_gui.study.record import Record

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question


class Statement(Record):
    """P(low < X < high). An end that is None is open."""

    low: float | None = None
    high: float | None = None
    probability: float | None = Field(default=None, ge=0, le=1)

    @property
    def words(self) -> str:
        return range_words(self.low, self.high)


class Ranges(PointsResponse):
    title = "Chances of values and ranges"

    method: Literal["ranges"] = "ranges"
    statements: tuple[Statement, ...] = Field(default=(), max_length=MAX_STATEMENTS)

    @classmethod
    def blank(cls, question: "Question") -> Self:
        """A range is left out if the limits have since moved past it."""
        usable = (ends for ends in question.set_up.ranges if all(map(question.allows, ends)))
        return cls(statements=tuple(Statement(low=low, high=high) for low, high in usable))

    def answered(self, without: int | None = None) -> list[RangeChance]:
        """The statements that have a chance, less the one at `without`."""
        return [
            (one.low, one.high, one.probability)
            for index, one in enumerate(self.statements)
            if one.probability is not None and index != without
        ]

    def points(self, question: "Question") -> Points:
        try:
            values, levels = range_points(self.answered(), question.lower, question.upper)
        except Refusal as refusal:
            # A contradiction is worth showing at once; a gap may be filled by the chances still to come.
            if refusal.code == "unanchored":
                self._require_chances()
            raise
        self._require_chances()
        if len(values) < 2:
            raise Refusal("unfinished", "Give chances for at least two different values.")
        return values, levels

    def given_values(self) -> Iterable[float | None]:
        return [end for one in self.statements for end in (one.low, one.high)]

    def describe(self, question: "Question") -> str:
        parts = (f"{one.words}: {shown_percent(one.probability)}" for one in self.statements)
        return ("; ".join(parts) or "No ranges yet") + self.plausible_note()

    def _require_chances(self) -> None:
        given(
            {f"the chance of being {one.words}": None for one in self.statements if one.probability is None}
        )
