"""Chances of at least, at most or exactly so many. Both ends of a range are in it."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.elicitation.ranges import MAX_STATEMENTS, allowed_chance
from elicitor_gui.stats.fitting import Fits
from elicitor_gui.study.methods.counts import CountResponse
from elicitor_gui.study.methods.drafts import shown, shown_percent
from elicitor_gui.study.methods.entries import Entry, require_whole
from elicitor_gui.study.methods.options import Notation, Option
from elicitor_gui.study.methods.ranges import Ends, Ranges, RangesSetUp, Statement, listed_ranges
from elicitor_gui.study.methods.response import Example, Points
from elicitor_gui.study.numbers import parse_number
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

_RANGE = re.compile(
    r"(?:at least|>=|≥)(?P<low>.+)|(?P<low_too>.+?)(?:or more|\+)"
    r"|(?:at most|<=|≤)(?P<high>.+)|(?P<high_too>.+?)or (?:fewer|less)"
    r"|(?:more than|above|over|>)(?P<above>.+)|(?:fewer than|less than|below|under|<)(?P<below>.+)"
    r"|(?:between|from)?(?P<first>.+?)(?:\sto\s|\sand\s|–|(?<=\d)\s*-)(?P<last>.+)"
    r"|(?:exactly)?(?P<only>.+)",
    re.IGNORECASE,
)
_LOW = {"low": 0, "low_too": 0, "above": 1, "first": 0, "only": 0}
_HIGH = {"high": 0, "high_too": 0, "below": -1, "last": 0, "only": 0}


def parse_counts(text: str, unit: str) -> tuple[Ends, ...]:
    """Read ``exactly 0; 1 to 4; at least 5; more than 9``."""

    def end(found: re.Match[str], steps: dict[str, int]) -> float | None:
        return next((parse_number(found[key], unit=unit) + steps[key] for key in steps if found[key]), None)

    return tuple(
        (end(one, _LOW), end(one, _HIGH)) for one in filter(None, map(_RANGE.fullmatch, listed_ranges(text)))
    )


def spell_counts(ranges: Iterable[Ends]) -> str:
    def spelled(low: float | None, high: float | None) -> str:
        if low is None or high is None:
            return f"at most {shown(high)}" if low is None else f"at least {shown(low)}"
        return f"exactly {shown(low)}" if low == high else f"{shown(low)} to {shown(high)}"

    return "; ".join(spelled(*ends) for ends in ranges)


class CountChancesSetUp(RangesSetUp):
    ranges: Annotated[
        tuple[Ends, ...],
        Field(max_length=MAX_STATEMENTS),
        Option(
            "Counts to ask about",
            hint="at least 1; at least 5; at least 20",
            notation=Notation(parse_counts, spell_counts),
        ),
    ] = ()

    @staticmethod
    def span(low: float | None, high: float | None) -> Ends:
        require_whole(low or 0)
        require_whole(high or 0)
        return None if low is None else low - 0.5, None if high is None else high + 0.5


class ChancesOfCounts(CountResponse, Ranges):
    title = "Chances of counts"
    set_up_record = CountChancesSetUp
    fewest_points = 1
    example = Example(
        (0.9, 0.5, 0.1),
        unit="outbreaks",
        set_up={"count_chances": {"ranges": [(1, None), (3, None), (7, None)]}},
    )

    method: Literal["count_chances"] = "count_chances"  # type: ignore[assignment]

    @classmethod
    def blank(cls, question: "Question") -> Self:
        """Past a hurdle "at least 1" is certain, so it is not asked; nor is anything else that is."""
        whole = (None, question.lower), (None, question.upper)
        asked = super().blank(question).statements
        return cls(
            statements=tuple(one for one in asked if not (one.low in whole[0] and one.high in whole[1]))
        )

    def entries(self, question: "Question") -> list[Entry]:
        return [
            Entry.chance(f"statements.{at}.probability", *_words(one))
            for at, one in enumerate(self.statements)
        ]

    def points(self, question: "Question") -> Points:
        try:
            edges, levels = super().points(question)
        except Refusal as refusal:
            # Its own words would name the halves between counts.
            if refusal.code == "unanchored":
                least = shown(refusal.bounds["value"] + 0.5)
                text = tr(
                    "These answers leave some of the chance unplaced. Add the chance of at least {value}.",
                    value=least,
                )
                raise Refusal(refusal.code, text) from None
            if refusal.code == "incoherent":
                self._name_the_first_conflict(question)
            raise
        return tuple(edge - 0.5 for edge in edges), levels

    def fits(self, question: "Question") -> Fits:
        fits = super().fits(question)
        if {*fits.points.probabilities} <= {0, 1} and "rounded" not in fits:
            text = tr("These chances are all 0% or 100%. Add a count that you are unsure of reaching.")
            raise Refusal("too_few_points", text)
        return fits

    def _name_the_first_conflict(self, question: "Question") -> None:
        spans, given = self.answered(), (one for one in self.statements if one.probability is not None)
        for at, (one, (low, high, chance)) in enumerate(zip(given, spans, strict=True)):
            least, most = allowed_chance(spans[:at], low, high, *self.span(question.lower, question.upper))
            if not least - 1e-12 <= chance <= most + 1e-12:
                text = tr(
                    "These chances cannot all be true. For “{label}” your earlier answers allow {chance}.",
                    label=_words(one)[0],
                    chance=percent(least)
                    if least == most
                    else tr("{low} to {high}", low=percent(least), high=percent(most)),
                )
                raise Refusal("incoherent", text) from None

    def describe(self, question: "Question") -> str:
        parts = (
            f"{spell_counts([(one.low, one.high)])}: {shown_percent(one.probability)}"
            for one in self.statements
        )
        return "; ".join(parts) or "No counts yet"


def _words(one: Statement) -> tuple[str, str]:
    """A label and a prompt. They have no unit, which could not agree with every count."""
    low, high = shown(one.low), shown(one.high)
    if one.low is None:
        return tr("At most {value}", value=high), tr("What is the chance of at most {value}?", value=high)
    if one.high is None:
        return tr("At least {value}", value=low), tr("What is the chance of at least {value}?", value=low)
    if one.low == one.high:
        return tr("Exactly {value}", value=low), tr("What is the chance of exactly {value}?", value=low)
    prompt = tr("What is the chance of at least {low} and at most {high}?", low=low, high=high)
    return tr("{low} to {high}", low=low, high=high), prompt
