"""Even-odds splits, one question at a time."""

import math
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.plots.spans import SpanFigure
from elicitor_gui.stats.bisection import MAX_SPLITS, split_level, split_range
from elicitor_gui.study.methods.bisection import Bisection
from elicitor_gui.ui.elicit.panels.asking import plausible_limit
from elicitor_gui.ui.elicit.panels.form import FormPanel, invitation
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, button, column, row
from elicitor_gui.ui.widgets.fields import send_typing

_LIMITS = "plausible_lower", "plausible_upper"


class BisectionPanel(FormPanel[Bisection]):
    """Step -1 asks for the plausible limits, and each later step for one split. Back keeps later answers."""

    kind = Bisection

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.step = -1
        self.figure, self.values = SpanFigure(), self.line("Scale of values")
        self._limits = boxed(
            row(self.field(_LIMITS[0], "Lowest plausible"), self.field(_LIMITS[1], "Highest plausible"))
        )
        self._split = self.field("split", "Your answer")
        self.progress = Label(role="muted", wrap=False)
        self.back = button("Previous step", lambda: self._turn(-1), "large")
        self.next = button("Next step", lambda: self._turn(1), "large")
        controls = row(self._limits, self._split, STRETCH, self.progress, self.back, self.next)
        self.setLayout(column(self.prompt, (self.figure, 1), self.values, controls, spacing=2))

    @property
    def whose(self) -> object:
        return self.asked.slot, self.step

    def reset(self) -> None:
        super().reset()
        given = len(self.response.splits)
        self.step = given - 1 if given >= self.response.depth or not given else given

    def value(self, part: str) -> Any:
        splits = self.response.splits
        if part != "split":
            return super().value(part)
        return splits[self.step] if 0 <= self.step < len(splits) else None

    def changed(self, part: str, value: Any) -> Bisection:
        if part != "split":
            return super().changed(part, value)
        splits = self.response.splits
        later = () if value is None else (value, *splits[self.step + 1 :])
        return self.response.but(splits=splits[: self.step] + later)

    def give(self, part: str, value: Any) -> None:
        low, high = self._range() if part == "split" else self._limit_range(part)
        if value is not None and not low < value < high:
            side, end = ("above", low) if value <= low else ("below", high)
            raise InputError(f"Must be {side} {self.asked.question.stated(end)}.")
        super().give(part, value)

    def entered(self, part: str) -> None:
        if self.wanted is None and self.step + 1 < max(self.response.depth, len(self.response.splits)):
            self._turn(1)
        super().entered(part)

    def draw_picture(self) -> None:
        asked, response, splits = self.asked, self.response, self.response.splits
        self.step = step = min(self.step, len(splits))
        self.order = _LIMITS if step < 0 else ("split",)
        stated = [*splits, response.plausible_lower, response.plausible_upper]
        scale = self.value_scale(self.values.scale, stated, margin=0.15)
        low, high = self._range()
        marks = [(split_level(at), (x, scale.label(x))) for at, x in enumerate(splits) if scale and step >= 0]
        level = split_level(max(step, 0))
        below, above = [m for p, m in marks if p < level], [m for p, m in marks if p > level]
        self.mark(self.values, scale, self.order, below=below, above=above)
        self.figure.draw(self.curves(scale))
        split = self.value("split")
        if split is not None:
            self.figure.pick_out([(low, split, "Half"), (split, high, "Half")])
        else:
            self.figure.pick_out([(low, high, "Split this in two")] if scale and step >= 0 else [])
        if not asked.dragging:
            self._draw_controls(len(splits))

    def _draw_controls(self, given: int) -> None:
        total = max(self.response.depth, given, self.step + 1)
        last = self.step + 1 == total
        self._limits.setVisible(self.step < 0)
        self._split.setVisible(self.step >= 0)
        self.progress.setText("" if self.step < 0 else f"Step {self.step + 1} of {total}")
        self.back.setEnabled(self.step >= 0)
        self.next.setText("Ask one more" if last else "Next step")
        self.next.setVisible(not last or (self.asked.facilitator and total < MAX_SPLITS))
        self.next.setEnabled(self.wanted is None or self.step + 1 < given)

    def ask(self, part: str) -> str:
        if part in _LIMITS:
            return f"{invitation(self.values)} {plausible_limit(part == _LIMITS[0])}."
        low, high = self._range()
        if self.step == 0:
            return "Which value is the truth just as likely to be above as below?"
        side, known = ("above", low) if math.isfinite(low) else ("below", high)
        return (
            f"Suppose you learn that it is {side} {self.asked.question.stated(known)}. "
            "Which value is it now just as likely to be above as below?"
        )

    def conclude(self) -> str:
        if self.step < 0:
            return "Could the truth lie outside this range? Widen it if so, then choose Next step."
        last = self.step + 1 >= max(self.response.depth, len(self.response.splits))
        then = "Then read what your answers imply." if last else "If they do, choose Next step."
        return f"{self.ask('split')} The two coloured parts should feel equally likely. {then}"

    def _range(self) -> tuple[float, float]:
        return split_range(self.response.splits[: max(self.step, 0)])

    def _limit_range(self, part: str) -> tuple[float, float]:
        low, high = (None if end == part else self.value(end) for end in _LIMITS)
        return -math.inf if low is None else low, math.inf if high is None else high

    def _turn(self, steps: int) -> None:
        send_typing()
        self.step += steps
        self.draw()
        self.setFocus()
