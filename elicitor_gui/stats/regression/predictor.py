"""One predictor of a regression, and the columns that it makes."""

import math
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number, listed, with_unit

Value = float | str
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]
Number = Annotated[float, Field(ge=-1e100, le=1e100)]


class Predictor(BaseModel):
    """It may be unfinished, so that an editor can hold it. A `RegressionModel` takes only finished ones."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )

    name: Name = ""
    kind: Literal["category", "line", "curve"] = "line"
    scale: Literal["linear", "log"] = "linear"
    unit: Name = ""
    reference: Number | Name | None = None
    range: tuple[Number, ...] = Field(default=(), max_length=100)
    knots: tuple[Number, ...] = Field(default=(), max_length=100)
    levels: tuple[Name, ...] = Field(default=(), max_length=100)

    @property
    def numeric(self) -> bool:
        return self.kind != "category"

    @property
    def base(self) -> Any:
        """The reference, as a case holds it."""
        return self.reference if self.numeric else _level(self.reference)

    @property
    def marks(self) -> tuple[Any, ...]:
        """The levels; or the knots or the range's ends, with the reference, in rising order."""
        if not self.numeric:
            return self.levels
        return tuple(sorted({self.base, *(self.knots if self.kind == "curve" else self.range)}))

    @property
    def asked(self) -> tuple[Any, ...]:
        """The value that goes with each of its columns."""
        if self.kind != "line":
            return tuple(mark for mark in self.marks if mark != self.base)
        below, above = (abs(self.h(end) - self.h(self.base)) for end in sorted(self.range))
        return (min(self.range) if below > above * (1 + 1e-12) else max(self.range),)

    def h(self, value: float) -> float:
        return math.log(value) if self.scale == "log" else value

    def between(self, low: float, high: float, share: float = 0.5) -> float:
        """The value so far from one to the other, on its scale."""
        place = self.h(low) + share * (self.h(high) - self.h(low))
        return min(max(math.exp(place) if self.scale == "log" else place, low), high)

    def check(self) -> None:
        if not self.name:
            raise InputError("Give each predictor a name.")
        if self.reference in (None, ""):
            need = "a reference: a value that the experts know well"
        elif not self.numeric:
            need = self._lack_of_levels()
        elif isinstance(self.reference, str):
            need = f"a number as its reference, not “{self.reference}”"
        elif self.kind == "line" and not len(self.range) == len(set(self.range)) == 2:
            need = "a range: its lowest value and its highest"
        elif self.scale == "log" and self.marks[0] <= 0:
            need = "values above 0 on a log scale. With a placebo, use the linear scale"
        else:
            apart = len({self.h(mark) for mark in self.marks})
            need = "" if 1 < apart == len(self.marks) else "one or more knots apart from its reference"
        if need:
            raise InputError(f"“{self.name}” needs {need}.")

    def _lack_of_levels(self) -> str:
        if len(self.levels) < 2 or "" in self.levels or len(set(self.levels)) < len(self.levels):
            return "two or more levels, each with a name of its own"
        return "" if self.base in self.levels else f"a reference among its levels, not “{self.base}”"

    def value(self, given: Any) -> Value:
        """As a case holds it. It is refused if the columns are not defined there."""
        if not self.numeric:
            if (level := _level(given)) not in self.levels:
                raise InputError(f"“{self.name}” is {listed(self.levels, 'or')}, not “{level[:40]}”.")
            return level
        try:
            number = float(given)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not abs(number) <= 1e100:
            raise InputError(f"“{self.name}” takes a finite number, not “{str(given)[:40]}”.")
        if self.kind == "curve" and not self.marks[0] <= number <= self.marks[-1]:
            ends = f"{exact_number(self.marks[0])} and {exact_number(self.marks[-1])}"
            reason = f"{self.said(number)} is beyond the end knots, {ends}."
            raise Refusal("beyond_knots", reason, bounds=[self.marks[0], self.marks[-1]])
        if self.scale == "log" and number <= 0:
            raise InputError(f"“{self.name}” is on a log scale, so its values must be above 0.")
        return number

    def columns(self, value: Any) -> list[float]:
        if not self.numeric:
            return [float(value == level) for level in self.asked]
        if self.kind == "line":
            return [self.h(value) - self.h(self.base)]
        low, high = next(pair for pair in pairwise(self.marks) if value <= pair[1])
        share = (self.h(value) - self.h(low)) / (self.h(high) - self.h(low))
        return [{low: 1 - share, high: share}.get(knot, 0.0) for knot in self.asked]

    def towards_reference(self, value: Any) -> Value:
        """The reference; or on a curve, the next knot towards it."""
        if self.kind != "curve":
            return self.base
        return self.marks[self.marks.index(value) + (1 if value < self.base else -1)]

    def stated(self, value: Any) -> str:
        return with_unit(exact_number(value), self.unit) if self.numeric else value

    def said(self, value: Any) -> str:
        return f"{self.name} {self.stated(value)}"

    def definition(self, value: Any) -> str:
        """Of the column that goes with one of `asked`."""
        if not self.numeric:
            return f"1 if {self.name} is {value}, else 0"
        if self.kind == "curve":
            others = ", ".join(exact_number(knot) for knot in self.marks if knot != value)
            line = f"log({self.name})" if self.scale == "log" else self.name
            return f"1 at {self.said(value)}; 0 at the other knots ({others}); linear between them in {line}"
        if self.scale == "log":
            return f"log({self.name} / {exact_number(self.base)})"
        return f"{self.name} {'+' if self.base < 0 else '-'} {exact_number(abs(self.base))}"


def _level(given: Any) -> str:
    return given.strip() if isinstance(given, str) else str(given).removesuffix(".0")
