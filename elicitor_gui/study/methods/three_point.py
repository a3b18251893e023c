"""The least, the likeliest and the most that a quantity could be."""

from typing import TYPE_CHECKING, Annotated, Literal

from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.elicitation.three_point import Outline, three_point
from elicitor_gui.study.methods.drafts import shown
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.methods.options import MethodSetUp, Option
from elicitor_gui.study.methods.response import Example, Feedback, Response
from elicitor_gui.translation import tr

if TYPE_CHECKING:
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.records.question import Question

_TITLES = {"pert": "PERT", "triangular": "Triangular"}


class ThreePointSetUp(MethodSetUp):
    outline: Annotated[Outline, Option("Curve", choices=_TITLES)] = "pert"


class ThreePoint(Response):
    title = "Least, likeliest and most"
    rests_on_limits = False
    set_up_record = ThreePointSetUp
    example = Example((10, 30, 14), unit="days", lower=0)

    method: Literal["three_point"] = "three_point"
    least: float | None = None
    most: float | None = None
    likeliest: float | None = None
    outline: Outline = "pert"

    def entries(self, question: "Question") -> list[Entry]:
        least = tr("What is the least that it could possibly be? Anything lower will count as impossible.")
        most = tr("What is the most that it could possibly be? Anything higher will count as impossible.")
        likeliest = tr("Which single value do you think is the most likely?")
        return [
            Entry.value("least", tr("Least"), least, question),
            Entry.value("most", tr("Most"), most, question, above="likeliest"),
            Entry.value("likeliest", tr("Likeliest"), likeliest, question, above="least"),
        ]

    def stated_values(self) -> list[float]:
        return [x for x in (self.least, self.likeliest, self.most) if x is not None]

    def prior(self, question: "Question") -> Distribution:
        least, likeliest, most = self.required(question, "least", "likeliest", "most")
        for value in (least, most):
            question.require_within_limits(value)
        return three_point(least, likeliest, most, self.outline)

    def describe(self, question: "Question") -> str:
        return (
            f"Least {shown(self.least)}; likeliest {shown(self.likeliest)}; most {shown(self.most)}; "
            f"{_TITLES[self.outline]}"
        )

    def feedback(self, question: "Question", prior: "Prior") -> Feedback:
        low, high = map(question.stated, self.required(question, "least", "most"))
        ends = tr(
            "You hold it impossible that “{name}” is below {low} or above {high}. No data could change that.",
            name=question.shown(),
            low=low,
            high=high,
        )
        return Feedback((ends, *super().feedback(question, prior).statements))
