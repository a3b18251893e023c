"""A most likely or an average value of any quantity, a range around it, and the chance of that range."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal, Self

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.elicitation.beta_priors import Centre
from elicitor_gui.stats.fitting.centre_and_range import centre_and_range
from elicitor_gui.study.methods.drafts import shown, shown_percent
from elicitor_gui.study.methods.entries import Entry, JudgedRange
from elicitor_gui.study.methods.options import LEFT_OPEN, MethodSetUp, Option
from elicitor_gui.study.methods.proportion import CENTRE, Share
from elicitor_gui.study.methods.range_entries import own_range, range_prompts
from elicitor_gui.study.methods.read_back import chance_beside, unasked_statements
from elicitor_gui.study.methods.response import Example, Feedback, Response
from elicitor_gui.study.values import on_logs
from elicitor_gui.translation import tr, translatable

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question

_RULED_OUT = 1e-3
_USUAL_TAILS = 0.05, 0.1
"""The ends of most ranges lie near these, so the read-back looks further out."""
_BEYOND = (
    translatable("That leaves a chance of {chance} that it is below {value}, the low end of your range."),
    translatable("That leaves a chance of {chance} that it is above {value}, the high end of your range."),
)


class CentreAndRangeSetUp(MethodSetUp):
    centre_is: Annotated[Centre, CENTRE] = "mode"
    confidence: Annotated[float | None, Option("Chance of the range", "chance", (0.5, 0.999), LEFT_OPEN)] = (
        None
    )


class CentreAndRange(Response):
    title = "Mode or mean, and a range"
    rests_on_limits = False
    set_up_record = CentreAndRangeSetUp
    example = Example((8, 30, 14, 0.9), unit="days", lower=0)

    method: Literal["centre_and_range"] = "centre_and_range"
    low: float | None = None
    high: float | None = None
    centre: float | None = None
    centre_is: Centre = "mode"
    confidence: Share | None = None
    fixed: bool = False
    """Whether the facilitator named the confidence, and not the expert."""

    @classmethod
    def blank(cls, question: "Question") -> Self:
        return super().blank(question).but(fixed=cls.set_up(question).confidence is not None)

    def entries(self, question: "Question") -> list[Entry]:
        low, high, confidence = range_prompts(question, self.low, self.high, self.confidence, self.fixed)
        if self.centre_is == "mode":
            label, centre = tr("Likeliest"), tr("Which single value do you think is the most likely?")
        else:
            label = tr("Average")
            centre = tr("What is the average of all that it could be, if likelier values count for more?")
        return [
            Entry.value("low", tr("Lowest"), low, question),
            Entry.value("high", tr("Highest"), high, question, above="centre"),
            Entry.value("centre", label, centre, question, above="low"),
            *confidence,
        ]

    def judged_range(self) -> JudgedRange | None:
        return own_range(self.low, self.high, self.confidence)

    def stated_values(self) -> list[float]:
        return [x for x in (self.low, self.centre, self.high) if x is not None]

    def prior(self, question: "Question") -> Distribution:
        centre, low, high, confidence = self.required(question, "centre", "low", "high", "confidence")
        limits = question.lower, question.upper
        solve = partial(
            centre_and_range,
            centre,
            low,
            high,
            confidence,
            self.centre_is,
            *limits,
            log_scale=on_logs(question),
        )
        if question.family:
            with suppress(Refusal):
                return solve(family=question.family)
        return solve()

    def describe(self, question: "Question") -> str:
        return (
            f"{self.centre_is.capitalize()} {shown(self.centre)}; chance of {shown(self.low)} to "
            f"{shown(self.high)}: {shown_percent(self.confidence)}{', as asked' * self.fixed}"
        )

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        """The expert did not say how the rest of the chance is split, so that comes first."""
        assert isinstance(prior, Distribution)
        low, high = self.required(question, "low", "high")
        statements, warnings = [], []
        for message, end, mass in zip(_BEYOND, (low, high), (prior.cdf(low), prior.sf(high)), strict=True):
            value = question.stated(end)
            if mass >= _RULED_OUT:
                statements.append(tr(message, chance=chance_beside(mass, question, end), value=value))
            elif end not in prior.support():
                warnings.append(
                    tr(
                        "This curve has almost no chance of reaching {value}. If you think that it could, "
                        "move the other end of your range further out.",
                        value=value,
                    )
                )
        return Feedback((*statements, *unasked_statements(prior, question, _USUAL_TAILS)), tuple(warnings))
