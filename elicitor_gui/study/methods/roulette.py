"""Chips placed in bins."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.stats.elicitation.roulette import (
    MAX_BINS,
    bin_edges,
    check_bins,
    next_edge,
    roulette_points,
)
from elicitor_gui.stats.families import Piecewise
from elicitor_gui.stats.fitting import Fit
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.methods.options import MethodSetUp, Option, Value
from elicitor_gui.study.methods.points import Points, PointsResponse
from elicitor_gui.study.methods.response import Example, Feedback
from elicitor_gui.study.values import on_logs, typed_value
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question

MOST_CHIPS = 10**6


class RouletteSetUp(MethodSetUp):
    bins_from: Annotated[Value | None, Option("Bins from")] = None
    bins_to: Annotated[Value | None, Option("to")] = None
    bins: Annotated[int, Option("How many", "count", (2, MAX_BINS))] = 10

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.bins_from is not None and self.bins_to is not None and self.bins_from >= self.bins_to:
            raise InputError("The lower value comes first.")
        return self

    def ends(self, question: "Question") -> tuple[float | None, float | None]:
        """A hard limit stands in for an end that is missing, or lies beyond it."""
        low, high = (
            end if end is not None and question.allows(end) else limit
            for end, limit in ((self.bins_from, question.lower), (self.bins_to, question.upper))
        )
        return low, high

    def edges(self, question: "Question") -> list[float]:
        log, (low, high) = on_logs(question), self.ends(question)
        if low is None or high is None or (log and low == 0 and self.bins_from is None):
            return []
        return bin_edges(low, high, self.bins, log)

    def check(self, question: "Question") -> None:
        self.edges(question)


class Roulette(PointsResponse):
    title = "Roulette (chips in bins)"
    set_up_record = RouletteSetUp
    example = Example((3, 9, 5, 2, 1), unit="mg", lower=0, set_up={"roulette": {"bins_to": 100, "bins": 5}})

    method: Literal["roulette"] = "roulette"
    edges: tuple[float, ...] = ()
    """One more than the bins; none until the bins are laid out."""
    chips: tuple[Annotated[int, Field(ge=0, le=MOST_CHIPS)], ...] = Field(default=(), max_length=MAX_BINS)
    log_bins: bool = False

    @model_validator(mode="after")
    def _is_a_grid(self) -> Self:
        if self.edges or self.chips:
            check_bins(self.edges, self.chips)
            if self.log_bins and self.edges[0] <= 0:
                raise InputError(tr("Bins on a log scale must start above 0."))
        return self

    @classmethod
    def blank(cls, question: "Question") -> Self:
        edges: list[float] = []
        with suppress(InputError):
            edges = cls.set_up(question).edges(question)
        return cls(edges=tuple(edges), chips=(0,) * len(edges[1:]), log_bins=on_logs(question))

    @classmethod
    def stand_in(cls, question: "Question") -> str | None:
        return None if cls.blank(question).edges else cls.asked_instead

    def entries(self, question: "Question") -> list[Entry]:
        prompt = tr(
            "Pile up chips where you think the truth lies: the likelier a bin, the more chips. "
            "About 20 chips is plenty."
        )
        return [
            Entry.count(f"chips.{at}", self._label(question, *ends), prompt, MOST_CHIPS, optional=True)
            for at, ends in enumerate(self.bins)
        ]

    def _label(self, question: "Question", low: float, high: float) -> str:
        return tr("Chips from {low} to {high}", low=typed_value(question, low), high=question.stated(high))

    @property
    def bins(self) -> list[tuple[float, float]]:
        """The lowest and highest value of each."""
        return list(pairwise(self.edges))

    def laid_out(self, low: float, high: float, bins: int, log: bool) -> Self:
        """With new bins, which are empty."""
        return self.but(edges=bin_edges(low, high, bins, log), chips=(0,) * bins, log_bins=log)

    def widened(self, question: "Question", upwards: bool) -> Self:
        """With one more bin like the outermost."""
        edge = self._next_edge(upwards, question.upper if upwards else question.lower)
        if upwards:
            return self.but(edges=(*self.edges, edge), chips=(*self.chips, 0))
        return self.but(edges=(edge, *self.edges), chips=(0, *self.chips))

    def _next_edge(self, upwards: bool, limit: float | None) -> float:
        return next_edge(self.edges, self.log_bins, upwards, limit)

    def value_of(self, field: str) -> Any:
        """A bin with no chips is an entry left empty."""
        return super().value_of(field) or None

    def revised(self, **fields: Any) -> Self:
        return self.but(chips=[count or 0 for count in fields.pop("chips", self.chips)], **fields)

    def points(self, question: "Question") -> Points:
        return roulette_points(self.edges, self.chips)

    def suggested(self, question: "Question") -> Fit:
        """The chips themselves where they have a gap, or no curve is close: one would invent sharp peaks."""
        found = super().suggested(question)
        levels = found.points.probabilities
        gapped = found.family == "smooth" and len(set(levels)) < len(levels)
        if not levels or not (gapped or found.family == "exact"):
            return found
        return replace(
            self.fits(question)["exact"], whole=Piecewise(*self.points(question), log=self.log_bins)
        )

    @property
    def histogram(self) -> tuple[tuple[float, ...], tuple[int, ...]]:
        return self.edges, self.chips

    def given_values(self) -> Iterable[float]:
        return [end for ends, count in zip(self.bins, self.chips, strict=True) if count for end in ends]

    def describe(self, question: "Question") -> str:
        bins = zip(pairwise(typed_value(question, edge) for edge in self.edges), self.chips, strict=True)
        parts = [f"{low} to {high}: {count}" for (low, high), count in bins if count]
        return f"Chips in {'; '.join(parts)}" if parts else "No chips yet"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        statements, warnings = super().feedback(question, prior)
        values, _ = self.points(question)
        low, high = question.stated(values[0]), question.stated(values[-1])
        if values[0] != question.lower and values[-1] != question.upper:
            statements += (
                tr("There is no chance at all that it is below {low} or above {high}.", low=low, high=high),
            )
        elif values[0] != question.lower:
            statements += (tr("There is no chance at all that it is below {value}.", value=low),)
        elif values[-1] != question.upper:
            statements += (tr("There is no chance at all that it is above {value}.", value=high),)
        if len(values) == 2:
            warnings += (
                tr("Every chip is in one bin, so all its values count alike. Finer bins would say more."),
            )
        return Feedback(statements, warnings)
