"""The cases that define a model's coefficients, and the anchor that each is judged against."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import counted, listed, rounded_number
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.regression.model import Case, RegressionModel

WORST_CONDITION, POOR_CONDITION = 1e8, 30


class Design:
    """One case for each column, so that `matrix`, X, is square. Anchors count from 0."""

    def __init__(
        self,
        model: RegressionModel,
        cases: Sequence[Mapping[str, Any]] | None = None,
        anchors: Sequence[int | None] | None = None,
    ) -> None:
        self.model = model
        if cases is not None and len(cases) != len(model.columns):
            need = f"The model has {counted(len(model.columns), 'coefficient')}, and needs a case for each"
            raise Refusal("not_identified", f"{need}, not {len(cases)}. Any others are extra cases.")
        self.cases = model.default_cases if cases is None else tuple(map(model.case, cases))
        self.matrix: Floats = np.array([model.row(case) for case in self.cases])
        largest = np.abs(self.matrix).max(axis=0)
        scaled = self.matrix / np.where(largest, largest, 1)
        lengths = np.linalg.norm(scaled, axis=0).clip(1)
        _, sizes, directions = np.linalg.svd(scaled / lengths)
        self.condition = float(sizes[0] / max(sizes[-1], 1e-300))
        weights = zip(model.columns, np.abs(directions[-1]), strict=True)
        self._tangled = [f"the {column.label}" for column, weight in weights if weight > 0.05]
        if self.condition > WORST_CONDITION:
            lack = "cannot tell apart" if len(self._tangled) > 1 else "say nothing of"
            raise Refusal(
                "not_identified",
                f"The cases do not identify the model: they {lack} {listed(self._tangled)}. Replace one.",
            )
        self.inverse: Floats = np.linalg.inv(scaled) / largest[:, None]
        self.anchors = tuple(map(self._anchor, range(len(self.cases))) if anchors is None else anchors)
        self.order = _from_the_root(self.anchors, len(self.cases))
        """Each case comes after its anchor."""

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return self.model.labels(self.cases)

    @property
    def notes(self) -> Notes:
        text = (
            f"The cases barely tell apart {listed(self._tangled)} (condition number "
            f"{rounded_number(self.condition)}), so the prior will be very wide away from them."
        )
        return (Note("barely_identified", text),) * (self.condition > POOR_CONDITION)

    @cached_property
    def unasked(self) -> tuple[float | None, ...]:
        """The correlation that is assumed between each case and its anchor."""
        pairs = zip(self.cases, self.anchors, strict=True)
        return tuple(None if at is None else self._assumed(case, self.cases[at]) for case, at in pairs)

    def _anchor(self, index: int) -> int | None:
        """The first case stands in for the reference, and for any other anchor that was replaced."""
        if not index:
            return None
        defaults = self.model.default_cases
        case = next((one for one in defaults if one == self.cases[index]), None)
        if not case:
            return 0
        last = self.model.last_changed(case)
        anchor = self.model.case({**case, last.name: last.towards_reference(case[last.name])})
        return self.cases.index(anchor) if anchor in self.cases else 0

    def _assumed(self, case: Case, anchor: Case) -> float:
        changed = [one for one in self.model.predictors if case.get(one.name) != anchor.get(one.name)]
        if len(changed) != 1 or (curve := changed[0]).kind != "curve":
            return 0.0
        knots, h = curve.marks, curve.h
        low, high = sorted(float(one.get(curve.name, curve.base)) for one in (case, anchor))
        if low not in knots or knots[knots.index(low) + 1] != high:
            return 0.0
        return 0.5 ** ((h(high) - h(low)) / (h(knots[-1]) - h(knots[0])))


def _from_the_root(anchors: Sequence[int | None], count: int) -> list[int]:
    order = [index for index, anchor in enumerate(anchors) if anchor is None]
    for reached in order:
        order += [index for index, anchor in enumerate(anchors) if anchor == reached]
    if not len(order) == len(anchors) == count or any(isinstance(one, float) for one in anchors):
        raise InputError("Give each case the number of its anchor, counted from 0, or None; with no loop.")
    return order
