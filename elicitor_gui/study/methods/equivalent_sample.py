"""Winkler's equivalent sample: an estimate, and how many cases it is worth."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from elicitor_gui.phrasing import percent
from elicitor_gui.stats.elicitation.beta_priors import Centre, beta_equivalent_sample
from elicitor_gui.stats.families import Beta
from elicitor_gui.study.methods.drafts import shown, shown_percent
from elicitor_gui.study.methods.entries import MOST_CASES, Entry
from elicitor_gui.study.methods.options import MethodSetUp
from elicitor_gui.study.methods.proportion import CENTRE, PER_CENT, ProportionResponse, Share, estimate_entry
from elicitor_gui.study.methods.response import Example
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question


class EquivalentSampleSetUp(MethodSetUp):
    estimate_is: Annotated[Centre, CENTRE] = "mean"


class EquivalentSample(ProportionResponse):
    title = "Equivalent sample"
    set_up_record = EquivalentSampleSetUp
    example = Example((0.3, 20), **PER_CENT)

    method: Literal["equivalent_sample"] = "equivalent_sample"
    estimate: Share | None = None
    size: float | None = Field(default=None, ge=0, le=MOST_CASES)
    estimate_is: Centre = "mean"

    def entries(self, question: "Question") -> list[Entry]:
        if self.estimate is None:
            imagine = tr("Imagine a study that found just what you estimate.")
        else:
            imagine = tr("Imagine a study that found {estimate}.", estimate=percent(self.estimate, 4))
        worth = tr("How many cases would it need for you to trust it just as much as all that you know now?")
        return [
            estimate_entry("estimate", tr("Your estimate"), self.estimate_is),
            Entry.amount(
                "size", tr("Number of cases"), f"{imagine} {worth}", upper=MOST_CASES, reach=(1, 10_000)
            ),
        ]

    def beta(self, question: "Question") -> Beta:
        estimate, size = self.required(question, "estimate", "size")
        return beta_equivalent_sample(estimate, size, self.estimate_is)

    def describe(self, question: "Question") -> str:
        return (
            f"{self.estimate_is.capitalize()} {shown_percent(self.estimate)}; worth {shown(self.size)} cases"
        )
