"""Cases that nobody was asked: those to read back, and those along one predictor, for a curve."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import numpy as np

from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.regression.design import Design
from elicitor_gui.stats.regression.model import Case, RegressionModel
from elicitor_gui.stats.regression.predictor import Predictor, Value

_POINTS = 49


class Slice(NamedTuple):
    """One predictor's values in order, with the others held still."""

    axis: Predictor
    held: Case
    others: str
    """The values of the other predictors, in words."""
    values: list[Any]
    rows: Floats

    def value_of(self, case: Case) -> Value:
        return case.get(self.axis.name, self.axis.base)

    def settled(self, design: Design, lacking: list[int]) -> "Slice":
        """The first stretch of it that does not depend on these defining cases."""
        free = np.abs(self.rows @ design.inverse[:, lacking]).sum(axis=1) < 1e-9
        kept = np.flatnonzero(free)
        kept = kept[kept - kept[:1] == np.arange(len(kept))] if self.axis.numeric else kept
        return self._replace(values=[self.values[at] for at in kept], rows=self.rows[kept])

    def holds(self, case: Case) -> bool:
        return {name: value for name, value in case.items() if name != self.axis.name} == self.held


class Probes(NamedTuple):
    cases: list[Case]
    """Midpoints, a line's other end, and two changes together."""
    rows: Floats
    steps: list[tuple[Case, Case]]
    """Neighbouring values, the higher first; or a level, and the reference."""
    gaps: Floats
    """The first row of each step, less the second."""
    spans: Floats
    """For each step along a line or a curve, which come first, the rows at its ends and at its middle."""


def slice_along(model: RegressionModel, name: str, through: Case, cases: tuple[Case, ...] = ()) -> Slice:
    """It passes through one case, and reaches as far as any of `cases`."""
    held = tuple((other, value) for other, value in through.items() if other != name)
    return _slice(model, name, held, frozenset(case[name] for case in (through, *cases) if name in case))


@lru_cache(maxsize=256)
def _slice(
    model: RegressionModel, name: str, held: tuple[tuple[str, Value], ...], also: frozenset[Any]
) -> Slice:
    axis = model.named[name]
    values = list(axis.marks)
    if axis.numeric:
        marks = sorted({*values, *also})
        evenly = (axis.between(marks[0], marks[-1], at / (_POINTS - 1)) for at in range(1, _POINTS - 1))
        values = sorted({*marks, *evenly})
    case = dict(held)
    others = ", ".join(one.said(case.get(one.name, one.base)) for one in model.predictors if one is not axis)
    return Slice(axis, case, others, values, np.array([model.row({**case, name: x}) for x in values]))


def main_slices(design: Design) -> Iterator[Slice]:
    """Along each predictor at the reference; and for an interaction, at each value asked of the other."""
    model = design.model
    yield from (slice_along(model, name, {}, design.cases) for name in model.named)
    for pair in model.interactions:
        held, axis = sorted((model.named[name] for name in pair), key=lambda one: one.numeric)
        yield from (slice_along(model, axis.name, {held.name: value}, design.cases) for value in held.asked)


@lru_cache(maxsize=64)
def probes(design: Design) -> Probes:
    model, size = design.model, len(design.cases)
    along = [(one, *pair) for one in model.predictors if one.numeric for pair in pairwise(_stops(one))]
    steps: list[tuple[Case, Case]] = [({one.name: high}, {one.name: low}) for one, low, high in along]
    middles: list[Case] = [{one.name: _rounded_middle(one, low, high)} for one, low, high in along]
    spans = [[*map(model.row, (*step, middle))] for step, middle in zip(steps, middles, strict=True)]
    steps += [
        ({one.name: level}, {one.name: one.base})
        for one in model.predictors
        for level in one.asked
        if not one.numeric
    ]
    ends = [{one.name: end} for one in model.predictors if one.numeric for end in one.marks]
    both = [{one.name: one.asked[-1] for one in pair} for pair in combinations(model.predictors, 2)]
    mixed = (*middles[:1], *both[:1], *ends, *middles[1:], *both[1:])
    cases = [case for case in map(model.case, mixed) if case not in design.cases]
    cases = [case for at, case in enumerate(cases) if case not in cases[:at]]
    rows = np.reshape([model.row(case) for case in cases], (-1, size))
    gaps = np.reshape([np.subtract(model.row(high), model.row(low)) for high, low in steps], (-1, size))
    return Probes(cases, rows, steps, gaps, np.reshape(spans, (-1, 3, size)))


def _stops(predictor: Predictor) -> list[float]:
    return list(predictor.marks) if predictor.kind == "curve" else sorted({predictor.base, *predictor.asked})


def _rounded_middle(predictor: Predictor, low: float, high: float) -> float:
    least, middle, most = (predictor.between(low, high, share) for share in (0.4, 0.5, 0.6))
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 17))
    return next((value for value in rounded if least < value < most), middle)
