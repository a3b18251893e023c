"""Winkler's imagined future samples: an estimate, and how far new data would move it."""

from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field

from elicitor_gui.phrasing import rounded_number
from elicitor_gui.stats.beta_priors import beta_future_sample, future_sample_size
from elicitor_gui.stats.families import Beta
from elicitor_gui.study.methods.drafts import given, shown, shown_percent
from elicitor_gui.study.methods.proportion import Count, ProportionResponse, Share
from elicitor_gui.study.methods.response import Feedback
from elicitor_gui.study.record import Record

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question

MOST_SAMPLES = 5


class ImaginedSample(Record):
    trials: Count | None = None
    successes: Count | None = None
    after: Share | None = None
    """The estimate after seeing this sample, and no other."""


class FutureSample(ProportionResponse):
    title = "Imagined future sample"

    method: Literal["future_sample"] = "future_sample"
    before: Share | None = None
    samples: tuple[ImaginedSample, ...] = Field(
        default=(ImaginedSample(),), min_length=1, max_length=MOST_SAMPLES
    )

    @classmethod
    def blank(cls, question: "Question") -> Self:
        set_up = question.set_up
        return cls(samples=(ImaginedSample(trials=set_up.study_size, successes=set_up.study_finds),))

    def beta(self) -> Beta:
        return beta_future_sample(*self._stated())

    def describe(self, question: "Question") -> str:
        parts = (
            f"; after {shown(one.successes)} of {shown(one.trials)}, {shown_percent(one.after)}"
            for one in self.samples
        )
        return f"Estimate {shown_percent(self.before)}{''.join(parts)}"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        statements, warnings = super().feedback(question, prior)
        before, samples = self._stated()
        sizes = [future_sample_size(before, *sample) for sample in samples]
        if max(sizes) > 2 * min(sizes):
            least, most = rounded_number(min(sizes), 2), rounded_number(max(sizes), 2)
            warnings += (
                f"One answer treats your experience as worth {least} cases, and another as worth {most}. "
                "The curve takes a value between. Would you change either?",
            )
        return Feedback(statements, warnings)

    def _stated(self) -> tuple[float, list[tuple[int, int, float]]]:
        (before,) = given({"the first estimate": self.before})
        samples = []
        for one in self.samples:
            successes, trials = given(
                {"the count to imagine": one.successes, "the sample's size": one.trials}
            )
            (after,) = given({f"the estimate after {successes} of {trials}": one.after})
            samples.append((successes, trials, after))
        return before, samples
