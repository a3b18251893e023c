"""A regression's link, its columns, and the cases that are asked by default. It needs no numpy."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, Self

from pydantic import ValidationError

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import listed
from elicitor_gui.stats.regression.predictor import Predictor, Value
from elicitor_gui.translation import ENGLISH, speaking

MOST_CASES = 30
LINKS = ("identity", "logit", "log")
SIGMA = "sigma"

Case = Mapping[str, Value]
"""The predictors that are off their reference, by name."""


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


def _column(factors: tuple[tuple[Predictor, Value], ...]) -> DesignColumn:
    names = [one.name if one.kind == "line" else one.said(value) for one, value in factors]
    definitions = [one.definition(value) for one, value in factors]
    if len(factors) > 1:
        return DesignColumn(
            f"interaction of {' with '.join(names)}", f"({') × ('.join(definitions)})", factors
        )
    word = "slope" if factors[0][0].kind == "line" else "effect"
    return DesignColumn(f"{word} of {names[0]}", definitions[0], factors)
