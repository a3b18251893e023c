"""Values that cut the range into three equally likely parts, with the median."""

from typing import TYPE_CHECKING, Literal

from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.response import Example

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question


class Tertiles(Quantiles):
    title = "Tertiles"
    example = Example((5, 120, 30, 24, 40), unit="mg", lower=0)

    method: Literal["tertiles"] = "tertiles"  # type: ignore[assignment]

    @classmethod
    def levels(cls, question: "Question") -> tuple[float, ...]:
        return 1 / 3, 0.5, 2 / 3
