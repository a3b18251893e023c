"""Chips placed in bins."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number, listed
from elicitor_gui.stats.families import Piecewise
from elicitor_gui.stats.fitting import Fit
from elicitor_gui.stats.roulette import MAX_BINS, bin_edges, check_bins, roulette_points
from elicitor_gui.study.methods.points import Points, PointsResponse
from elicitor_gui.study.methods.response import Feedback

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question


class Roulette(PointsResponse):
    title = "Roulette (chips in bins)"

    method: Literal["roulette"] = "roulette"
    edges: tuple[float, ...] = ()
    """One more than the bins; none until the bins are laid out."""
    chips: tuple[Annotated[int, Field(ge=0, le=10**6)], ...] = Field(default=(), max_length=MAX_BINS)
    log_bins: bool = False

    @model_validator(mode="after")
    def _is_a_grid(self) -> Self:
        if self.edges or self.chips:
            check_bins(self.edges, self.chips)
            if self.log_bins and self.edges[0] <= 0:
                raise InputError("Bins on a log scale must start above 0.")
        return self

    @classmethod
    def blank(cls, question: "Question") -> Self:
        edges: list[float] = []
        with suppress(InputError):
            edges = cls.first_edges(question)
        return cls(edges=tuple(edges), chips=(0,) * len(edges[1:]), log_bins=question.scale == "log")

    @staticmethod
    def first_edges(question: "Question") -> list[float]:
        """The facilitator's bins. A hard limit stands in for an end that is missing, or lies beyond it."""
        set_up, log = question.set_up, question.scale == "log"
        low, high = (
            end if end is not None and question.allows(end) else limit
            for end, limit in ((set_up.bins_from, question.lower), (set_up.bins_to, question.upper))
        )
        if low is None or high is None or (log and low == 0 and set_up.bins_from is None):
            return []
        return bin_edges(low, high, set_up.bins, log)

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

    def given_values(self) -> Iterable[float | None]:
        return [
            end for ends, count in zip(pairwise(self.edges), self.chips, strict=True) if count for end in ends
        ]

    def describe(self, question: "Question") -> str:
        bins = zip(pairwise(map(exact_number, self.edges)), self.chips, strict=True)
        parts = [f"{low} to {high}: {count}" for (low, high), count in bins if count]
        return f"Chips in {'; '.join(parts)}" if parts else "No chips yet"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        statements, warnings = super().feedback(question, prior)
        values, _ = self.points(question)
        ends = ("below", values[0], question.lower), ("above", values[-1], question.upper)
        if ruled_out := [f"{side} {question.stated(end)}" for side, end, limit in ends if end != limit]:
            statements += (f"There is no chance at all that it is {listed(ruled_out, 'or')}.",)
        if len(values) == 2:
            warnings += (
                "Every chip is in one bin, so all its values count alike. Finer bins would say more.",
            )
        return Feedback(statements, warnings)
