"""An estimate, and where it would move after an imagined study."""

from contextlib import suppress
from typing import Any

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.beta_priors import telling_sample
from elicitor_gui.study.methods.future_sample import MOST_SAMPLES, FutureSample, ImaginedSample
from elicitor_gui.ui.elicit.panels.inputs import CountField, ShareField
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.elicit.panels.proportion import ESTIMATE_QUESTIONS, ProportionPanel
from elicitor_gui.ui.widgets.basics import STRETCH, button, column, row
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import send_typing


class FutureSamplePanel(ProportionPanel[FutureSample]):
    kind = FutureSample
    order = "before", "successes", "trials", "after"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.current = 0
        before = self.field("before", "Your estimate now", ShareField)
        self._imagined = [
            self.field("successes", "Imagine a study finds", CountField),
            self.field("trials", "out of", CountField),
            self.field("after", "Your estimate after it", ShareField),
        ]
        fields = row(before, *self._imagined, STRETCH)
        self.studies = Choice("Imagined study", {}, self._turn_to)
        self.another = button("Imagine a different study", self._add, "link")
        self.remove = button("Remove this one", self._remove, "link")
        tools = row(self.studies, self.another, self.remove, STRETCH)
        self.setLayout(column(self.prompt, (self.figure, 1), self.values, fields, tools, spacing=2))

    @property
    def sample(self) -> ImaginedSample:
        return self.response.samples[self.current]

    @property
    def whose(self) -> object:
        return self.asked.slot, self.current

    def reset(self) -> None:
        super().reset()
        self.current = len(self.response.samples) - 1

    def value(self, part: str) -> Any:
        return getattr(self.response if part == "before" else self.sample, part)

    def changed(self, part: str, value: Any) -> FutureSample:
        response, samples = self.response, list(self.response.samples)
        if part != "before":
            samples[self.current] = self.sample.but(**{part: value})
            return response.but(samples=samples)
        # Until it is answered or typed over, the study to imagine follows the estimate.
        named = self.asked.question.set_up.study_size is not None
        if samples == [ImaginedSample()] or (samples == [_proposed(response.before)] and not named):
            samples = [_proposed(value)]
        return response.but(before=value, samples=samples)

    def draw_picture(self) -> None:
        response = self.response
        self.current = min(self.current, len(response.samples) - 1)
        one, before = self.sample, response.before
        found = one.successes / one.trials if one.trials and one.successes is not None else None
        # The study would anchor the first estimate, so it waits for it.
        found = None if before is None else found
        for field in self._imagined:
            field.setVisible(before is not None)
        scale = self.share_scale([before, found])
        marks = [] if found is None else [(found, f"Study: {percent(found)}")]
        band = None if found is None or before is None else (min(before, found), max(before, found))
        self.mark(self.values, scale, ["before", "after"], band, above=marks)
        self.draw_curve(scale)
        several = len(response.samples) > 1
        self.studies.offer({at: f"Study {at + 1}" for at in range(len(response.samples))})
        self.studies.show_value(self.current)
        for tool in (self.studies, self.remove):
            tool.setVisible(several)
        self.another.setVisible(self.asked.prior is not None and len(response.samples) < MOST_SAMPLES)

    def ask(self, part: str) -> str:
        if part == "before":
            return ESTIMATE_QUESTIONS["mean"]
        forget = "Forget the other studies. " if len(self.response.samples) > 1 else ""
        if part != "after":
            return f"{forget}Type a result to imagine, that differs from your estimate."
        return (
            f"{forget}Suppose a sound new study finds {self.sample.successes} out of {self.sample.trials}. "
            "What would your estimate be then? Click the blue part of the line, or type it."
        )

    def _turn_to(self, index: int) -> None:
        send_typing()
        self.current = index
        self.draw()

    def _add(self) -> None:
        send_typing()
        samples = self.response.samples
        self.current = len(samples)
        self.desk.commit(self.response.but(samples=(*samples, ImaginedSample(trials=samples[-1].trials))))
        self.fields["successes"].setFocus()

    def _remove(self) -> None:
        send_typing()
        samples = self.response.samples
        self.desk.commit(self.response.but(samples=samples[: self.current] + samples[self.current + 1 :]))


def _proposed(before: float | None) -> ImaginedSample:
    with suppress(Refusal):
        if before is not None:
            successes, trials = telling_sample(before)
            return ImaginedSample(successes=successes, trials=trials)
    return ImaginedSample()
