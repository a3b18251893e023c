"""Predictors, the columns that they make, and the cases that are asked by default. It needs no numpy."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.phrasing import exact_number, listed, with_unit
from elicitor_gui.translation import ENGLISH, speaking

MOST_CASES = 30
LINKS = ("identity", "logit", "log")
SIGMA = "sigma"

Value = float | str
Case = Mapping[str, Value]
"""The predictors that are off their reference, by name."""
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


class DesignColumn(NamedTuple):
    label: str
    """Of its coefficient."""
    definition: str
    factors: tuple[tuple[Predictor, Value], ...]
    """It is the product of these predictors' own columns, each known by its value in `asked`."""


@dataclass(frozen=True)
class RegressionModel:
    """g(average outcome / whole) = x'b."""

    link: str
    predictors: tuple[Predictor, ...]
    interactions: tuple[tuple[str, str], ...] = ()
    whole: float = 1
    """100 for a proportion in per cent."""
    counts: bool = False
    """Whether an individual's outcome is Poisson about its rate, under the log link."""

    def __post_init__(self) -> None:
        if self.link not in LINKS:
            raise InputError(f"The link must be {listed(LINKS, 'or')}, not {str(self.link)[:40]!r}.")
        if self.whole not in (1, 100 if self.link == "logit" else 1) or (self.counts and self.link != "log"):
            raise InputError("A whole of 100 goes only with the logit link, and counts with the log link.")
        for predictor in self.predictors:
            predictor.check()
        if len(self.named) < len(self.predictors):
            raise InputError("Each predictor needs a name of its own.")
        for pair in self.interactions:
            if not len(pair) == len(set(pair) & set(self.named)) == 2:
                raise InputError(f"An interaction needs two of the predictors, not {listed(map(str, pair))}.")
        if len(set(map(frozenset, self.interactions))) < len(self.interactions):
            raise InputError("The same interaction is given twice.")
        size = 1 + sum(math.prod(len(one.asked) for one in term) for term in self._terms)
        if size > MOST_CASES:
            raise InputError(
                f"This model needs {size} cases, and at most {MOST_CASES} can be asked. "
                "Use fewer levels, knots or interactions."
            )

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """From plain data with the same names."""
        try:
            predictors = tuple(map(Predictor.model_validate, given.get("predictors", ())))
            pairs = tuple(map(tuple, given.get("interactions") or ()))
            return cls(**{**given, "predictors": predictors, "interactions": pairs})
        except ValidationError as error:
            problem = error.errors()[0]
            field = "".join(f"'s {name}" for name in problem["loc"][:1])
            raise InputError(f"A predictor{field} cannot be read: {problem['msg']}.") from None
        except (TypeError, AttributeError):
            raise InputError("Give the model as a dict of link, predictors and any interactions.") from None

    @cached_property
    def named(self) -> dict[str, Predictor]:
        return {one.name: one for one in self.predictors}

    @cached_property
    def _terms(self) -> list[tuple[Predictor, ...]]:
        pairs = (tuple(self.named[name] for name in pair) for pair in self.interactions)
        return [*((one,) for one in self.predictors), *pairs]

    @cached_property
    def columns(self) -> tuple[DesignColumn, ...]:
        with speaking(ENGLISH):
            others = (
                _column(tuple(zip(term, values, strict=True)))
                for term in self._terms
                for values in product(*(one.asked for one in term))
            )
            return DesignColumn("intercept", "1", ()), *others

    @property
    def meaning(self) -> tuple[object, ...]:
        """What two models must share for their coefficients to be the same thing."""
        columns = [
            [(one.name, one.base, one.definition(value)) for one, value in column.factors]
            for column in self.columns
        ]
        return self.link, self.whole, self.counts, columns

    @cached_property
    def default_cases(self) -> tuple[Case, ...]:
        return tuple({one.name: value for one, value in column.factors} for column in self.columns)

    def case(self, given: Mapping[str, Any]) -> Case:
        """Checked, and without the predictors that are at their reference."""
        if not isinstance(given, Mapping):
            raise InputError("Give a case as a dict from predictors' names to their values.")
        if unknown := [str(name)[:40] for name in given if name not in self.named]:
            raise InputError(f"There is no predictor called “{unknown[0]}”.")
        values = {name: self.named[name].value(value) for name, value in given.items()}
        return {name: value for name, value in values.items() if value != self.named[name].base}

    def last_changed(self, case: Case) -> Predictor:
        """For the reference case, the first predictor."""
        return self.named[list(case)[-1]] if case else self.predictors[0]

    def row(self, case: Mapping[str, Any]) -> list[float]:
        """x, with a number for each column."""
        values = self.case(case)
        own = {one.name: one.columns(values.get(one.name, one.base)) for one in self.predictors}
        terms = (product(*(own[one.name] for one in term)) for term in self._terms)
        return [1.0, *(math.prod(factors) for term in terms for factors in term)]

    def in_full(self, case: Case) -> str:
        return ", ".join(one.said(case.get(one.name, one.base)) for one in self.predictors) or "average"

    def in_brief(self, case: Case) -> str:
        """Only what is off its reference, unless nothing is."""
        changed = (one.said(case[one.name]) for one in self.predictors if one.name in case)
        return ", ".join(changed) or self.in_full(case)

    def labels(self, cases: Sequence[Case]) -> tuple[str, ...]:
        """The same in every language."""
        with speaking(ENGLISH):
            return tuple(map(self.in_brief, cases))


def _level(given: Any) -> str:
    return given.strip() if isinstance(given, str) else str(given).removesuffix(".0")


def _column(factors: tuple[tuple[Predictor, Value], ...]) -> DesignColumn:
    names = [one.name if one.kind == "line" else one.said(value) for one, value in factors]
    definitions = [one.definition(value) for one, value in factors]
    if len(factors) > 1:
        return DesignColumn(
            f"interaction of {' with '.join(names)}", f"({') × ('.join(definitions)})", factors
        )
    word = "slope" if factors[0][0].kind == "line" else "effect"
    return DesignColumn(f"{word} of {names[0]}", definitions[0], factors)
