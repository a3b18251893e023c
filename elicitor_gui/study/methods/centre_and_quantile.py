"""A best estimate of a proportion, and the chance of being below one other value."""

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from elicitor_gui.errors import Refusal
from elicitor_gui.phrasing import percent
from elicitor_gui.stats.elicitation.beta_priors import Centre, beta_centre_and_quantile, quantile_level_range
from elicitor_gui.stats.families import Beta
from elicitor_gui.study.methods.drafts import shown_percent
from elicitor_gui.study.methods.entries import Entry, JudgedRange
from elicitor_gui.study.methods.options import LEFT_OPEN, MethodSetUp, Option
from elicitor_gui.study.methods.proportion import CENTRE, PER_CENT, ProportionResponse, Share, estimate_entry
from elicitor_gui.study.methods.response import Example
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

_solutions = lru_cache(maxsize=64)(beta_centre_and_quantile)


class CentreAndQuantileSetUp(MethodSetUp):
    centre_is: Annotated[Centre, CENTRE] = "mode"
    threshold: Annotated[
        float | None,
        Option(
            "Second value",
            "proportion",
            (1e-12, 1 - 1e-12),
            LEFT_OPEN,
            "Use a value above 0% and below 100%.",
        ),
    ] = None


class CentreAndQuantile(ProportionResponse):
    title = "Best estimate and one chance"
    set_up_record = CentreAndQuantileSetUp
    example = Example((0.2, 0.45, 0.95), **PER_CENT)

    method: Literal["centre_and_quantile"] = "centre_and_quantile"
    centre: Share | None = None
    centre_is: Centre = "mode"
    value: Share | None = None
    probability: Share | None = None
    """The chance of being below `value`."""
    choice: Literal["wider", "narrower"] | None = None
    """Which the expert meant, when two betas fit."""

    @classmethod
    def blank(cls, question: "Question") -> Self:
        set_up = cls.set_up(question)
        return cls(centre_is=set_up.centre_is, value=set_up.threshold)

    def entries(self, question: "Question") -> list[Entry]:
        centre = estimate_entry("centre", tr("Your estimate"), self.centre_is)
        pick = tr("Now pick a second value, well above or below that, which the truth is unlikely to pass.")
        second = Entry.proportion("value", tr("A second value"), pick)
        label = tr("Chance below a value")
        if self.value is None:
            prompt = tr("What is the chance that the truth is below your second value?")
        else:
            prompt = tr("What is the chance that the truth is below {value}?", value=percent(self.value, 4))
            if self.centre is not None:
                label = tr("Chance below {value}", value=percent(self.value, 4))
        chance = Entry.chance("probability", label, prompt)
        is_set = self.value is not None and self.value == self.set_up(question).threshold
        return [centre, chance] if is_set else [centre, second, chance]

    def revised(self, **fields: Any) -> Self:
        """A choice between two curves holds only for the numbers that it was made with."""
        response = self.but(**fields)
        return response if "choice" in fields or response == self else response.but(choice=None)

    def judged_range(self) -> JudgedRange | None:
        """The facilitator's value would anchor the estimate, so it waits for it."""
        if self.centre is None or self.value is None:
            return None
        allowed = None
        with suppress(Refusal):
            allowed = quantile_level_range(self.centre, self.value, self.centre_is)
        return JudgedRange(0, self.value, tr("Below {value}", value=percent(self.value, 4)), allowed)

    def solutions(self, question: "Question") -> list[Beta]:
        """Every beta that fits, the widest first."""
        return _solutions(*self.required(question, "centre", "value", "probability"), self.centre_is)

    def beta(self, question: "Question") -> Beta:
        solutions = self.solutions(question)
        if len(solutions) > 1 and self.choice is None:
            raise Refusal(
                "two_solutions", tr("Two curves fit these answers. Choose the one nearer your belief.")
            )
        return solutions[0 if self.choice == "wider" else -1]

    def describe(self, question: "Question") -> str:
        return (
            f"{self.centre_is.capitalize()} {shown_percent(self.centre)}; chance of being below "
            f"{shown_percent(self.value)}: {shown_percent(self.probability)}"
            + (f"; the {self.choice} of two curves" if self.choice else "")
        )
