"""Shares of a whole, judged one by one or as a single split. Shares are held as proportions of 1."""

from itertools import pairwise
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number, listed, percent, rounded_number
from elicitor_gui.stats.shares import (
    NOTABLE_GAP,
    Dirichlet,
    SharesFit,
    dirichlet_from_estimates,
    dirichlet_from_marginals,
    share_beta,
)
from elicitor_gui.study.methods.proportion import Share
from elicitor_gui.study.methods.response import Feedback, Response
from elicitor_gui.study.records.question import MOST_LEVELS, QUARTILES

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution, Prior
    from elicitor_gui.study.records.question import Question

MOST_STATEMENTS = 6


class SharesResponse(Response):
    gives = "shares"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        largest = sorted(prior.marginals().items(), key=lambda item: -item[1].mean())[:MOST_STATEMENTS]
        ranges = ((label, *share.interval(0.9)) for label, share in largest)
        return Feedback(
            tuple(
                f"There is a 9 in 10 chance that “{label}” is between {_rough(low)} and {_rough(high)}."
                for label, low, high in ranges
            )
        )


class ShareQuantiles(SharesResponse):
    title = "A range for each share"

    method: Literal["share_quantiles"] = "share_quantiles"
    probabilities: tuple[Share, ...] = Field(default=QUARTILES, min_length=2, max_length=MOST_LEVELS)
    values: tuple[tuple[Share | None, ...], ...] = ()
    """A row for each category, with None where a value has not been given yet."""
    cautious: bool = False
    """Whether the least certain share sets the certainty of all."""

    @model_validator(mode="after")
    def _is_paired(self) -> Self:
        if any(len(row) != len(self.probabilities) for row in self.values):
            raise InputError(f"Each share needs {len(self.probabilities)} values, one for each level.")
        return self

    @classmethod
    def levels(cls, question: "Question") -> tuple[float, ...]:
        """The levels that a new answer is asked at. One alone says nothing of a share's spread."""
        return question.levels if len(question.levels) > 1 else QUARTILES

    @classmethod
    def blank(cls, question: "Question") -> Self:
        return cls(probabilities=cls.levels(question), cautious=question.set_up.cautious)

    def share(self, index: int, label: str) -> "Distribution":
        """One share as it was judged by itself."""
        values = tuple(x for x in self.values[index] if x is not None)
        if len(values) < len(self.probabilities):
            raise Refusal("unfinished", f"Still to finish: {label}.")
        if values[0] == 0 or values[-1] == 1:
            raise Refusal("outside_limits", f"For {label}, keep every value above 0% and below 100%.")
        for low, high in pairwise(values):
            if low >= high:
                move = f"move the value at {_stated(high)} above {_stated(low)}"
                raise Refusal("not_increasing", f"For {label}, the values must rise: {move}.", above=low)
        return share_beta(values, self.probabilities)

    def fit(self, question: "Question") -> SharesFit:
        _require_finished(question, [None not in row for row in self.values])
        betas = [self.share(index, label) for index, label in enumerate(question.parts)]
        return dirichlet_from_marginals(betas, question.parts, self.cautious)

    def prior(self, question: "Question") -> Dirichlet:
        return self.fit(question).dirichlet

    def describe(self, question: "Question") -> str:
        rows = zip(question.parts, self.values, strict=False)
        shares = "; ".join(f"{label}: {', '.join(map(_stated, row))}" for label, row in rows)
        return f"{shares or 'unfinished'} (at {', '.join(map(percent, self.probabilities))})"

    def in_words(self, question: "Question") -> str:
        rows = zip(question.parts, self.values, strict=False)
        return "; ".join(
            f"{label} probably {_stated(row[0])} to {_stated(row[-1])}" for label, row in rows if row
        )

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        total = self.fit(question).total
        warning = (
            f"Taken one by one, your shares add up to about {percent(round(total, 2))}, so all were scaled "
            f"{'down' if total > 1 else 'up'} to make 100%. Check that each is still what you believe."
        )
        return Feedback(
            super().feedback(question, prior).statements, (warning,) * (abs(total - 1) > NOTABLE_GAP)
        )


class Shares(SharesResponse):
    title = "One split and a confidence"

    method: Literal["shares"] = "shares"
    estimates: tuple[Share | None, ...] = ()
    """One for each category, with None where it has not been given yet."""
    confidence: Share | None = None
    """How sure the expert is of the split. Each 1% counts as one case seen."""

    def prior(self, question: "Question") -> Dirichlet:
        _require_finished(question, [estimate is not None for estimate in self.estimates])
        estimates = [estimate or 0.0 for estimate in self.estimates]
        # The total is checked first, as it is asked first.
        prior = dirichlet_from_estimates(estimates, 100 * (self.confidence or 1), question.parts)
        if not self.confidence:
            raise Refusal("unfinished", "Say how sure you are of this split, above 0%.")
        return prior

    def describe(self, question: "Question") -> str:
        pairs = zip(question.parts, self.estimates, strict=False)
        shares = "; ".join(f"{label}: {_stated(estimate)}" for label, estimate in pairs)
        return f"{shares or 'unfinished'} (confidence {_stated(self.confidence)})"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        cases = rounded_number(100 * (self.confidence or 0))
        worth = f"Your confidence counts as much as having seen {cases} cases split this way."
        empty = [label for label, share in zip(question.parts, self.estimates, strict=True) if not share]
        warning = f"A share of 0% ({listed(empty)}) is read as very small, not as impossible."
        return Feedback((worth, *super().feedback(question, prior).statements), (warning,) * bool(empty))


def _require_finished(question: "Question", given: list[bool]) -> None:
    if len(question.parts) < 2:
        raise Refusal("unfinished", "This question needs two or more shares. Name them on the Study tab.")
    if given and len(given) != len(question.parts):
        raise Refusal("unfinished", f"There are {len(given)} shares for {len(question.parts)} categories.")
    if missing := [label for at, label in enumerate(question.parts) if not given or not given[at]]:
        raise Refusal("unfinished", f"Still to finish: {listed(missing)}.")


def _stated(share: float | None) -> str:
    return "?" if share is None else f"{exact_number(round(100 * share, 12))}%"


def _rough(share: float) -> str:
    return "almost nothing" if share < 1e-4 else "almost all" if share > 1 - 1e-4 else percent(share, 2)
