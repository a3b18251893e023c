"""A whole number of things, which may be out of a known total."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number
from elicitor_gui.study.kinds.kind import Kind, Pooling, Values, pooled
from elicitor_gui.study.kinds.lump import LumpSettings, lump_setting
from elicitor_gui.study.kinds.truth import NUMBER

if TYPE_CHECKING:
    from elicitor_gui.study.records.question import Question

ONE_COUNT = "count"
_MOST = 10**9


class CountSettings(LumpSettings):
    typed = (lump_setting("zero", "no_effect"),)

    lump: Literal["zero", "no_effect"] | None = None

    @property
    def fixed(self) -> Mapping[str, Any]:
        return {"scale": "linear"}

    def adjusted(self, kind: Kind) -> Kind:
        return kind

    def check(self, question: "Question") -> None:
        given = {"lower limit": question.lower, "upper limit": question.upper, "true value": question.truth}
        for name, value in given.items():
            if value is not None and not (0 <= value <= _MOST and float(value).is_integer()):
                raise InputError(
                    f"A count's {name} is a whole number from 0 to a billion, not {exact_number(value)}."
                )
        if self.lump and question.upper == 1:
            raise InputError("Out of 1, the chance of none is all that there is to ask. Make it an event.")
        super().check(question.model_copy(update={"reference": None}))

    def otherwise(self, question: "Question") -> "Question":
        return question.model_copy(update={"settings": PastHurdle(), "lower": 1.0})


class PastHurdle(CountSettings):
    """Marks a lower limit of 1 that cuts 0 off a family. Any other lower limit shifts the family."""


COUNT = Kind(
    title="A count",
    about=ONE_COUNT,
    asked=True,
    one_value=True,
    pairable=True,
    rows=("unit", "limits", "reference", "method", "levels", "family", "truth", "parent"),
    values=Values(in_per_cent=False, point=False, whole=True),
    pooling=Pooling(("linear", "log"), pooled, preview="grid"),
    truth=NUMBER,
    settings=CountSettings,
    usual={"lower": 0.0},
)
