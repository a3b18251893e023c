"""Shares of a whole, judged one by one or as a single split. Shares are held as proportions of 1."""

from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import in_hundreds, listed, percent, rounded_number
from elicitor_gui.stats.shares import (
    NOTABLE_GAP,
    Dirichlet,
    SharesFit,
    dirichlet_from_estimates,
    dirichlet_from_marginals,
    share_beta,
)
from elicitor_gui.study.levels import MOST_LEVELS, QUARTILES
from elicitor_gui.study.methods.entries import Entry, rising
from elicitor_gui.study.methods.level_entries import extremes_first, level_label, tail_chance
from elicitor_gui.study.methods.options import MethodSetUp, Option
from elicitor_gui.study.methods.proportion import Share
from elicitor_gui.study.methods.read_back import plural_count
from elicitor_gui.study.methods.response import Example, Feedback, Response
from elicitor_gui.translation import tr, tr_plural, translatable

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Distribution, Prior
    from elicitor_gui.study.records.question import Question

MOST_STATEMENTS = 6
TOO_FEW = translatable("This question needs two or more shares. Name them on the Set up tab.")
_SCALED_DOWN = translatable(
    "Taken one by one, your shares add up to about {total}, so all were scaled down to make 100%. "
    "Check that each is still what you believe."
)
_SCALED_UP = translatable(
    "Taken one by one, your shares add up to about {total}, so all were scaled up to make 100%. "
    "Check that each is still what you believe."
)


class SharesResponse(Response):
    gives = "shares"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        largest = sorted(prior.marginals().items(), key=lambda item: -item[1].mean())[:MOST_STATEMENTS]
        return Feedback(tuple(_likely_range(label, *share.interval(0.9)) for label, share in largest))


class ShareQuantilesSetUp(MethodSetUp):
    cautious: Annotated[
        bool, Option("Overall certainty", choices={False: "From all the shares", True: "Cautious"})
    ] = False


class ShareQuantiles(SharesResponse):
    title = "A range for each share"
    set_up_record = ShareQuantilesSetUp
    example = Example(
        lambda question: [
            round(times / len(question.parts), 3) for _ in question.parts for times in (0.8, 1.2, 1)
        ]
    )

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
        levels = cls.levels(question)
        rows = ((None,) * len(levels),) * len(question.parts)
        return cls(probabilities=levels, values=rows, cautious=cls.set_up(question).cautious)

    def entries(self, question: "Question") -> list[Entry]:
        return [entry for at, part in enumerate(question.parts) for entry in self._entries_of(at, part)]

    def _entries_of(self, index: int, part: str) -> list[Entry]:
        entries = rising(
            Entry.proportion(f"values.{index}.{at}", level_label(level), _share_prompt(part, level))
            for at, level in enumerate(self.probabilities)
        )
        return [entries[at] for at in extremes_first(self.probabilities)]

    def share(self, index: int, label: str) -> "Distribution":
        """One share as it was judged by itself."""
        values = tuple(x for x in self.values[index] if x is not None)
        if len(values) < len(self.probabilities):
            raise Refusal("unfinished", tr("Still to finish: {shares}.", shares=label))
        if values[0] == 0 or values[-1] == 1:
            raise Refusal(
                "outside_limits", tr("For {share}, keep every value above 0% and below 100%.", share=label)
            )
        for low, high in pairwise(values):
            if low >= high:
                reason = tr(
                    "For {share}, the values must rise: move the value at {high} above {low}.",
                    share=label,
                    high=_stated(high),
                    low=_stated(low),
                )
                raise Refusal("not_increasing", reason, above=low)
        return share_beta(values, self.probabilities)

    def fit(self, question: "Question") -> SharesFit:
        # What is wrong is said before what is missing, so that it shows while its share is in hand.
        given = [None not in row for row in self.values]
        betas = [self.share(at, label) for at, label in enumerate(question.parts) if any(given[at : at + 1])]
        _require_finished(question, given)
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
            tr("{share} probably {low} to {high}", share=label, low=_stated(row[0]), high=_stated(row[-1]))
            for label, row in rows
            if None not in (row[0], row[-1])
        )

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        total = self.fit(question).total
        statements = super().feedback(question, prior).statements
        if abs(total - 1) <= NOTABLE_GAP:
            return Feedback(statements)
        warning = _SCALED_DOWN if total > 1 else _SCALED_UP
        return Feedback(statements, (tr(warning, total=percent(round(total, 2))),))


class Shares(SharesResponse):
    title = "One split and a confidence"
    example = Example(lambda question: [*(round(1 / len(question.parts), 6) for _ in question.parts), 0.4])

    method: Literal["shares"] = "shares"
    estimates: tuple[Share | None, ...] = ()
    """One for each category, with None where it has not been given yet."""
    confidence: Share | None = None
    """How sure the expert is of the split. Each 1% counts as one case seen."""

    def entries(self, question: "Question") -> list[Entry]:
        estimates = (
            Entry.proportion(
                f"estimates.{at}",
                part,
                tr(
                    "What is your best estimate of the share of “{share}”? All must add up to 100%.",
                    share=part,
                ),
            )
            for at, part in enumerate(question.parts)
        )
        sure = tr("How sure are you of this split, from 1% (a guess) to 100% (very sure)?")
        return [*estimates, Entry.chance("confidence", tr("How sure you are of the split"), sure, lower=0.01)]

    def prior(self, question: "Question") -> Dirichlet:
        _require_finished(question, [estimate is not None for estimate in self.estimates])
        estimates = [estimate or 0.0 for estimate in self.estimates]
        # The total is checked first, as it is asked first.
        prior = dirichlet_from_estimates(estimates, 100 * (self.confidence or 1), question.parts)
        if not self.confidence:
            raise Refusal("unfinished", tr("Say how sure you are of this split, above 0%."))
        return prior

    def describe(self, question: "Question") -> str:
        pairs = zip(question.parts, self.estimates, strict=False)
        shares = "; ".join(f"{label}: {_stated(estimate)}" for label, estimate in pairs)
        return f"{shares or 'unfinished'} (confidence {_stated(self.confidence)})"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        cases = round(100 * (self.confidence or 0), 12)
        worth = tr_plural(
            "Your confidence counts as much as having seen {cases} case split this way.",
            "Your confidence counts as much as having seen {cases} cases split this way.",
            plural_count(cases),
            cases=rounded_number(cases),
        )
        empty = [label for label, share in zip(question.parts, self.estimates, strict=True) if not share]
        warning = tr(
            "A share of 0% ({shares}) is read as very small, not as impossible.", shares=listed(empty)
        )
        return Feedback((worth, *super().feedback(question, prior).statements), (warning,) * bool(empty))


def _require_finished(question: "Question", given: list[bool]) -> None:
    if len(question.parts) < 2:
        raise Refusal("unfinished", tr(TOO_FEW))
    if given and len(given) != len(question.parts):
        counts = {"shares": len(given), "categories": len(question.parts)}
        raise Refusal("unfinished", tr("There are {shares} shares for {categories} categories.", **counts))
    if missing := [label for at, label in enumerate(question.parts) if not given or not given[at]]:
        raise Refusal("unfinished", tr("Still to finish: {shares}.", shares=listed(missing)))


def _stated(share: float | None) -> str:
    return "?" if share is None else in_hundreds(share, 13)


def _share_prompt(share: str, level: float) -> str:
    if level == 0.5:
        return tr("Which value is the share of “{share}” just as likely to be above as below?", share=share)
    gaps = {"share": share, "chance": tail_chance(level)}
    if level < 0.5:
        return tr(
            "For which value is there a {chance} chance that the share of “{share}” is below it?", **gaps
        )
    return tr("For which value is there a {chance} chance that the share of “{share}” is above it?", **gaps)


def _likely_range(share: str, low: float, high: float) -> str:
    """An end within a hundredth of a per cent of nothing, or of the whole, is not worth a number."""
    gaps = {"share": share, "low": percent(low, 2), "high": percent(high, 2)}
    if high < 1e-4:
        return tr("“{share}” is very likely to be almost nothing.", **gaps)
    if low > 1 - 1e-4:
        return tr("“{share}” is very likely to be almost all.", **gaps)
    if low < 1e-4 and high > 1 - 1e-4:
        return tr("“{share}” could be anything from almost nothing to almost all.", **gaps)
    if low < 1e-4:
        return tr("There is a 9 in 10 chance that “{share}” is between almost nothing and {high}.", **gaps)
    if high > 1 - 1e-4:
        return tr("There is a 9 in 10 chance that “{share}” is between {low} and almost all.", **gaps)
    return tr("There is a 9 in 10 chance that “{share}” is between {low} and {high}.", **gaps)
