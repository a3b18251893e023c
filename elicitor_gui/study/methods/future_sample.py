"""Winkler's imagined future samples: an estimate, and how far new data would move it."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.stats.elicitation.beta_priors import beta_future_sample, future_sample_size, telling_sample
from elicitor_gui.stats.families import Beta
from elicitor_gui.study.methods.drafts import shown, shown_percent
from elicitor_gui.study.methods.entries import MOST_CASES, Entry
from elicitor_gui.study.methods.options import MethodSetUp, Option
from elicitor_gui.study.methods.proportion import PER_CENT, Count, ProportionResponse, Share, estimate_entry
from elicitor_gui.study.methods.response import Example, Feedback
from elicitor_gui.study.record import Record
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question

MOST_SAMPLES = 5


class FutureSampleSetUp(MethodSetUp):
    study_finds: Annotated[
        int | None, Option("Imagine a study finds", "count", (0, MOST_CASES), "Automatic")
    ] = None
    study_size: Annotated[
        int | None,
        Option(
            "out of",
            "count",
            (1, MOST_CASES),
            advice="A study needs at least one case, and at most a billion.",
        ),
    ] = None

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.study_size and (self.study_finds or 0) > self.study_size:
            raise InputError("A study cannot find more cases than it has.")
        return self


class ImaginedSample(Record):
    trials: Count | None = None
    successes: Count | None = None
    after: Share | None = None
    """The estimate after seeing this sample, and no other."""

    @classmethod
    def proposed(cls, before: float | None) -> Self:
        """One that would surprise someone with this estimate."""
        with suppress(Refusal):
            if before is not None:
                successes, trials = telling_sample(before)
                return cls(successes=successes, trials=trials)
        return cls()

    def entries(self, field: str) -> list[Entry]:
        found = tr(
            "Imagine a sound new study whose result differs from your estimate. How many cases does it find?"
        )
        size = tr("Out of how many cases is that?")
        if self.successes is None or self.trials is None:
            after = tr("What would your estimate be after that study?")
        else:
            after = tr(
                "Suppose a sound new study finds {found} out of {size}. What would your estimate be then?",
                found=self.successes,
                size=self.trials,
            )
        if self.trials is not None and self.successes is None:
            found = tr(
                "Imagine a sound new study whose result differs from your estimate. How many cases out of "
                "{size} does it find?",
                size=self.trials,
            )
        elif self.successes is not None:
            size = tr(
                "Imagine a sound new study that finds {found}. Out of how many cases is that?",
                found=self.successes,
            )
        return [
            Entry.count(f"{field}.successes", tr("The study finds"), found),
            Entry.count(f"{field}.trials", tr("Size of the study"), size, above=f"{field}.successes"),
            Entry.proportion(f"{field}.after", tr("Your estimate after it"), after),
        ]


class FutureSample(ProportionResponse):
    title = "Imagined future sample"
    set_up_record = FutureSampleSetUp
    example = Example(
        (0.3, 0.42), **PER_CENT, set_up={"future_sample": {"study_finds": 12, "study_size": 20}}
    )

    method: Literal["future_sample"] = "future_sample"
    before: Share | None = None
    samples: tuple[ImaginedSample, ...] = Field(
        default=(ImaginedSample(),), min_length=1, max_length=MOST_SAMPLES
    )

    @classmethod
    def blank(cls, question: "Question") -> Self:
        set_up = cls.set_up(question)
        return cls(samples=(ImaginedSample(trials=set_up.study_size, successes=set_up.study_finds),))

    def entries(self, question: "Question") -> list[Entry]:
        studies = (entry for at, one in enumerate(self.samples) for entry in one.entries(f"samples.{at}"))
        return [estimate_entry("before", tr("Your estimate now"), "mean"), *studies]

    def beta(self, question: "Question") -> Beta:
        return beta_future_sample(*self._stated(question))

    def describe(self, question: "Question") -> str:
        parts = (
            f"; after {shown(one.successes)} of {shown(one.trials)}, {shown_percent(one.after)}"
            for one in self.samples
        )
        return f"Estimate {shown_percent(self.before)}{''.join(parts)}"

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        statements, warnings = super().feedback(question, prior)
        before, samples = self._stated(question)
        sizes = [future_sample_size(before, *sample) for sample in samples]
        if max(sizes) > 2 * min(sizes):
            least, most = rounded_number(min(sizes), 2), rounded_number(max(sizes), 2)
            warnings += (
                tr(
                    "One answer treats your experience as worth {least} cases, and another as worth {most}. "
                    "The curve takes a value between. Would you change either?",
                    least=least,
                    most=most,
                ),
            )
        return Feedback(statements, warnings)

    def _stated(self, question: "Question") -> tuple[float, list[tuple[int, int, float]]]:
        (before,) = self.required(question, "before")
        samples = []
        for at in range(len(self.samples)):
            fields = (f"samples.{at}.{name}" for name in ("successes", "trials", "after"))
            successes, trials, after = self.required(question, *fields)
            samples.append((successes, trials, after))
        return before, samples
