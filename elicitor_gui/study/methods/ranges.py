"""Chances of being below, above or between fixed values."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.elicitation.ranges import MAX_STATEMENTS, RangeChance, range_points
from elicitor_gui.study.methods.drafts import shown, shown_percent
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.methods.options import MethodSetUp, Notation, Option, Value
from elicitor_gui.study.methods.points import Points, PointsResponse
from elicitor_gui.study.methods.response import Example
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.study.record import Record
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

Ends = tuple[Value | None, Value | None]
"""A range of values. An end that is None is open."""

_points = lru_cache(maxsize=1)(range_points)
"""Each step of a drag asks for them several times."""
_RANGE = re.compile(
    r"(?:above|over|>)(?P<above>.+)"
    r"|(?:between|from)?(?P<low>.+?)(?:\sto\s|\sand\s|–|(?<=\d)\s*-)(?P<high>.+)"
    r"|(?:below|under|<)?(?P<below>.+)",
    re.IGNORECASE,
)


def listed_ranges(text: str) -> list[str]:
    parts = [" ".join(part.split()) for part in re.split(r"[;\n]|,\s", text) if part.strip()]
    if len(parts) > MAX_STATEMENTS:
        raise InputError(f"Ask about at most {MAX_STATEMENTS} ranges.")
    return parts


def parse_ranges(text: str, unit: str) -> tuple[Ends, ...]:
    """Read ``below 1; 1 to 2; above 2``. A bare value asks for the chance of being below it."""

    def number(text: str | None) -> float | None:
        return None if text is None else parse_number(text, unit=unit)

    found = filter(None, map(_RANGE.fullmatch, listed_ranges(text)))
    return tuple((number(one["above"] or one["low"]), number(one["below"] or one["high"])) for one in found)


def spell_ranges(ranges: Iterable[Ends]) -> str:
    def spelled(low: float | None, high: float | None) -> str:
        if low is None or high is None:
            return f"below {shown(high)}" if low is None else f"above {shown(low)}"
        return f"between {shown(low)} and {shown(high)}"

    return "; ".join(spelled(*ends) for ends in ranges)


class RangesSetUp(MethodSetUp):
    ranges: Annotated[
        tuple[Ends, ...],
        Field(max_length=MAX_STATEMENTS),
        Option(
            "Ranges to ask about",
            hint="below 1; 1 to 2; above 5",
            notation=Notation(parse_ranges, spell_ranges),
        ),
    ] = ()

    @staticmethod
    def span(low: float | None, high: float | None) -> Ends:
        """The stretch of the line that a range with these ends covers."""
        return low, high

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        spans = (self.span(*ends) for ends in self.ranges)
        if any(low is not None and high is not None and low >= high for low, high in spans):
            raise InputError("The lower value comes first.")
        if (None, None) in self.ranges or len(set(self.ranges)) < len(self.ranges):
            raise InputError("Each range needs a value, and can be asked only once.")
        return self

    def check(self, question: "Question") -> None:
        for end in (end for ends in self.ranges for end in ends if end is not None):
            question.require_within_limits(end)


class Statement(Record):
    """P(low < X < high). An end that is None is open."""

    low: float | None = None
    high: float | None = None
    probability: float | None = Field(default=None, ge=0, le=1)

    def entry(self, field: str, question: "Question") -> Entry:
        low, high = ("?" if end is None else question.stated(end) for end in (self.low, self.high))
        if self.low is None:
            label = tr("Below {value}", value=shown(self.high))
            prompt = tr("What is the chance that it is below {value}?", value=high)
        elif self.high is None:
            label = tr("Above {value}", value=shown(self.low))
            prompt = tr("What is the chance that it is above {value}?", value=low)
        else:
            label = tr("Between {low} and {high}", low=shown(self.low), high=shown(self.high))
            prompt = tr("What is the chance that it is between {low} and {high}?", low=low, high=high)
        return Entry.chance(field, label, prompt)


class Ranges(PointsResponse):
    title = "Chances of values and ranges"
    set_up_record: ClassVar[type[RangesSetUp]] = RangesSetUp
    fewest_points: ClassVar[int] = 2
    example = Example(
        (0.25, 0.25, 0.25),
        unit="mg",
        lower=0,
        set_up={"ranges": {"ranges": [(None, 20), (20, 30), (50, None)]}},
    )

    method: Literal["ranges"] = "ranges"
    statements: tuple[Statement, ...] = Field(default=(), max_length=MAX_STATEMENTS)

    @classmethod
    def span(cls, low: float | None, high: float | None) -> Ends:
        return cls.set_up_record.span(low, high)

    @classmethod
    def blank(cls, question: "Question") -> Self:
        """A range is left out if the limits have since moved past it."""
        usable = (ends for ends in cls.set_up(question).ranges if all(map(question.allows, ends)))
        return cls(statements=tuple(Statement(low=low, high=high) for low, high in usable))

    @classmethod
    def stand_in(cls, question: "Question") -> str | None:
        """Quantiles, unless the facilitator's ranges are enough: tried with chances that are coherent."""
        spans = [cls.span(one.low, one.high) for one in cls.blank(question).statements]
        limits = cls.span(question.lower, question.upper)
        inner = sorted(end for end in {end for span in spans for end in span} - {*limits} if end is not None)
        below: dict[float | None, float] = {end: (at + 1) / 64 for at, end in enumerate(inner)}
        tried = [(low, high, below.get(high, 1) - below.get(low, 0)) for low, high in spans]
        try:
            range_points(tried, *limits)
        except InputError:
            return cls.asked_instead
        return cls.asked_instead if len(inner) < cls.fewest_points else None

    def entries(self, question: "Question") -> list[Entry]:
        return [one.entry(f"statements.{at}.probability", question) for at, one in enumerate(self.statements)]

    def answered(self, without: int | None = None) -> list[RangeChance]:
        """The statements that have a chance, less the one at `without`."""
        return [
            (*self.span(one.low, one.high), one.probability)
            for index, one in enumerate(self.statements)
            if one.probability is not None and index != without
        ]

    def points(self, question: "Question") -> Points:
        try:
            values, levels = _points(tuple(self.answered()), *self.span(question.lower, question.upper))
        except Refusal as refusal:
            # A contradiction is worth showing at once; a gap may be filled by the chances still to come.
            if refusal.code == "unanchored":
                self._require_chances(question)
            raise
        self._require_chances(question)
        if len(values) < self.fewest_points:
            raise Refusal("unfinished", tr("Give chances for at least two different values."))
        return values, levels

    def given_values(self) -> Iterable[float | None]:
        return [end for one in self.statements for end in (one.low, one.high)]

    def describe(self, question: "Question") -> str:
        parts = (
            f"{spell_ranges([(one.low, one.high)])}: {shown_percent(one.probability)}"
            for one in self.statements
        )
        return ("; ".join(parts) or "No ranges yet") + self.plausible_note(question)

    def _require_chances(self, question: "Question") -> None:
        self.required(question, *(f"statements.{at}.probability" for at in range(len(self.statements))))
