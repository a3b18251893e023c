"""A best estimate of a proportion, and the chance of being below one other value."""

from functools import lru_cache
from typing import TYPE_CHECKING, Literal, Self

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.beta_priors import Centre, beta_centre_and_quantile
from elicitor_gui.stats.families import Beta
from elicitor_gui.study.methods.drafts import given, shown_percent
from elicitor_gui.study.methods.proportion import ProportionResponse, Share

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

_solutions = lru_cache(maxsize=64)(beta_centre_and_quantile)


class CentreAndQuantile(ProportionResponse):
    title = "Best estimate and one chance"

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
        return cls(centre_is=question.set_up.centre_is, value=question.set_up.threshold)

    def solutions(self) -> list[Beta]:
        """Every beta that fits, the widest first."""
        parts = {
            "the best estimate": self.centre,
            "a second value": self.value,
            "its chance": self.probability,
        }
        return _solutions(*given(parts), self.centre_is)

    def beta(self) -> Beta:
        solutions = self.solutions()
        if len(solutions) > 1 and self.choice is None:
            raise Refusal("two_solutions", "Two curves fit these answers. Choose the one nearer your belief.")
        return solutions[0 if self.choice == "wider" else -1]

    def describe(self, question: "Question") -> str:
        return (
            f"{self.centre_is.capitalize()} {shown_percent(self.centre)}; chance of being below "
            f"{shown_percent(self.value)}: {shown_percent(self.probability)}"
            + (f"; the {self.choice} of two curves" if self.choice else "")
        )
