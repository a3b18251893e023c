"""Responses that end as points on a distribution function, to which families are fitted."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from pydantic import Field

from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.fitting import FAMILIES, Fit, Fits, overflows
from elicitor_gui.stats.fitting.points import TOLERANCE, Plausible, checked_points
from elicitor_gui.study.methods.read_back import chance_beside, unasked_statements
from elicitor_gui.study.methods.response import Feedback, Points, Response
from elicitor_gui.study.values import on_logs, typed_value
from elicitor_gui.translation import tr, translatable

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question


_RULED_OUT = 1e-4
_BEYOND = {
    "below": translatable(
        "This curve gives a chance of {chance} to a value below {limit}, your lowest plausible value."
    ),
    "above": translatable(
        "This curve gives a chance of {chance} to a value above {limit}, your highest plausible value."
    ),
}
_UNREACHED = {
    "below": translatable(
        "Your other values leave almost no chance of reaching {limit}, your lowest plausible value."
    ),
    "above": translatable(
        "Your other values leave almost no chance of reaching {limit}, your highest plausible value."
    ),
}


class PointsResponse(Response):
    tolerance: ClassVar[float] = TOLERANCE
    """What the default prior is held to."""
    asked_instead: ClassVar[str] = "quantiles"
    """On a form, where the set-up leaves too much open."""
    rests_on_limits = False

    plausible_lower: float | None = None
    plausible_upper: float | None = None
    family: str | None = None
    """The family that a person chose; None follows the suggestion."""
    df: float = Field(default=3, gt=0, le=1e6)
    """Degrees of freedom of the t families."""

    @abstractmethod
    def points(self, question: "Question") -> Points:
        """The judgements as points. Raises `Refusal` while they are unfinished or incoherent."""

    @abstractmethod
    def given_values(self) -> Iterable[float | None]:
        """The values that are held possible, other than plausible limits. It works on drafts too."""

    def stated_values(self) -> list[float]:
        return [
            x for x in (*self.given_values(), self.plausible_lower, self.plausible_upper) if x is not None
        ]

    @property
    def plausible(self) -> Plausible:
        return self.plausible_lower, self.plausible_upper

    @property
    def chosen_family(self) -> str | None:
        return self.family

    def fits(self, question: "Question") -> Fits:
        limits, plausible = (question.lower, question.upper), (self.plausible_lower, self.plausible_upper)
        return _fits(self.points(question), limits, on_logs(question), plausible, self.tolerance, self.df)

    def suggested(self, question: "Question") -> Fit:
        return self.fits(question).suggested

    def chosen(self, question: "Question") -> Fit:
        """The answer's own family; or else the question's, where that has a fit."""
        fits = self.fits(question)
        return fits[self.family] if self.family else fits.get(question.family) or self.suggested(question)

    def check(self, question: "Question") -> None:
        # Coherent points always have the exact curve, so only a chosen family needs solving to be sure of.
        fits = self.fits(question)
        if self.family:
            fits[self.family]

    def prior(self, question: "Question") -> Distribution:
        return self.chosen(question).distribution

    def plausible_note(self, question: "Question") -> str:
        """The plausible limits, to follow a description; empty if there are none."""
        limits = self.plausible_lower, self.plausible_upper
        low, high = ("?" if limit is None else typed_value(question, limit) for limit in limits)
        return "" if limits == (None, None) else f" (plausible {low} to {high})"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        assert isinstance(prior, Distribution)
        beyond = overflows(prior, self.plausible_lower, self.plausible_upper)
        remedy = (
            tr("Try the suggested family.")
            if self.family
            else tr("Move it further out, or the others further in.")
        )
        warnings = [
            " ".join(
                [
                    tr(
                        _BEYOND[one.side],
                        chance=chance_beside(one.mass, question, one.limit),
                        limit=question.stated(one.limit),
                    ),
                    remedy,
                ]
            )
            for one in beyond
            if one.flagged
        ]
        unused = tuple(
            tr(_UNREACHED[one.side], limit=question.stated(one.limit))
            for one in beyond
            if one.mass + prior.chance_of(one.limit) < _RULED_OUT
            and prior.support()[0] < one.limit < prior.support()[1]
        )
        values, asked = self.points(question)
        if len(set(values)) < len(values) and not prior.discrete:
            warnings.append(tr("Two of the values are the same, which leaves no room at all between them."))
        return Feedback(unasked_statements(prior, question, asked) + unused, tuple(warnings))


@lru_cache(maxsize=256)
def _fits(
    points: Points, limits: Plausible, log_scale: bool, plausible: Plausible, tolerance: float, df: float
) -> Fits:
    return Fits(
        replace(checked_points(*points, *limits, log_scale, plausible), tolerance=tolerance), FAMILIES, df
    )
