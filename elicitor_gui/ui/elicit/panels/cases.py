"""A regression, one case at a time. Its quantiles are dragged on the curve's own figure."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt

from elicitor_gui.errors import InputError
from elicitor_gui.plots.answers.regression import CurveScene, RegressionFigure
from elicitor_gui.plots.scale import Scale
from elicitor_gui.stats.regression import judging
from elicitor_gui.stats.regression.model import Case
from elicitor_gui.stats.regression.prior import RegressionPrior
from elicitor_gui.stats.regression.slices import Slice, slice_along
from elicitor_gui.study.kinds.regression import CasePlan, regression_settings
from elicitor_gui.study.methods.case_entries import CaseStep
from elicitor_gui.study.methods.cases import NOT_READY, CaseQuantiles
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.values import value_title
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.panels.case_scales import close_scale, gap_scale, whole_scale
from elicitor_gui.ui.elicit.panels.entry_panel import EntryPanel
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.widgets.basics import STRETCH, boxed, button, column, keep_room, row, tick_box
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.upright_markers import UprightMarkers

_THEN = "then"
_SAMPLES = 8
_NEAR = 0.03


class CasePanel(EntryPanel[CaseQuantiles]):
    """Its parts are the places of a step's quantiles, or the conditional middle value and its supposition."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.prompt.setMinimumHeight(60)  # Its questions can take three lines.
        self.steps: list[CaseStep] = []
        self.at: int | None = None
        self._scale: Scale | None = None
        self._axis = ""
        self.step_choice = Choice(tr("Step"), {}, self.turn_to)
        self.back = button(tr("Previous step"), lambda: self.turn_to((self.at or 0) - 1))
        self.next = button(tr("Next step"), lambda: self.turn_to((self.at or 0) + 1))
        self.axis_choice = Choice(tr("Predictor on the axis"), {}, self._choose_axis)
        self.figure = RegressionFigure()
        self.figure.setMinimumHeight(170)
        self.markers = UprightMarkers(tr("Scale of values"), self.figure)
        self._joined(self.markers)
        self.markers.missed.connect(self._pick)
        self.gaps = self.line(tr("Scale of differences"))
        self.skip = button(tr("Clear"), lambda: self.give(_THEN, None), "link")
        self.fit = keep_room(button(tr("Fit the scale to my answer"), self._refit, "link"))
        self.fit.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.close_up = tick_box(tr("Close up"), lambda _: self._refit())
        self._fields = row()
        self._bar = boxed(row(self.back, (self.step_choice, 1), self.next, self.axis_choice))
        below = row(self._fields, self.skip, STRETCH, self.fit, self.close_up)
        self.setLayout(column(self._bar, self.prompt, (self.figure, 1), self.gaps, below, spacing=4))

    @property
    def plan(self) -> CasePlan:
        return regression_settings(self.asked.question).plan

    @property
    def step(self) -> CaseStep:
        return self.steps[self.at or 0]

    @property
    def whose(self) -> object:
        return super().whose, self.at

    def reset(self) -> None:
        super().reset()
        self.at, self._scale, self._axis = None, None, ""
        self.close_up.setChecked(False)

    def turn_to(self, at: int) -> None:
        self.at, self._axis = at, ""
        self.zoom()
        self.setFocus()

    def in_hand(self) -> dict[str, Entry]:
        question = self.asked.question
        self.steps = self.response.steps(question)
        if not self.steps:
            return {}
        if self.at is None or self.at >= len(self.steps):
            self.at = next((at for at, one in enumerate(self.steps) if not self._is_sound(one)), 0)
        if self.step.row:
            return {entry.field.rpartition(".")[2]: entry for entry in self.step.entries}
        if self.response.supposition(question, self.step.place) is None:
            return {}
        suppose, then = self.step.entries
        return {_THEN: replace(then, prompt=f"{suppose.prompt} {then.prompt}"), "suppose": suppose}

    def changed(self, part: str, value: Any) -> CaseQuantiles:
        if part != _THEN:
            return super().changed(part, value)
        return self.response.supposing(self.asked.question, self.step.place, value)

    def entered(self, part: str) -> None:
        later = self.steps[(self.at or 0) + 1 :]
        if self.wanted is None and later and not self._is_given(later[0]) and self._is_sound(self.step):
            self.next.click()
        else:
            super().entered(part)

    def how(self, part: str) -> str:
        if part == _THEN:
            return tr("Click the blue part of the upright line, or type it. You may skip this.")
        if self.step.row == "gaps" or self._scale is None:
            return super().how(part)
        return tr("Click the upright line, or type it.")

    def conclude(self) -> str:
        if not self.steps:
            problem = regression_settings(self.asked.question).problem * self.asked.facilitator
            return f"{tr(NOT_READY)} {problem}"
        if not self.entries:
            return tr("Give your values for both of these cases first.")
        if _THEN in self.entries:
            return self.entries[_THEN].prompt
        return f"{self.step.lead} {self._what_next()}"

    def _what_next(self) -> str:
        if self.next.isEnabled() and self._is_sound(self.step):
            return tr("Drag the markers until they say what you believe. Then go to the next step.")
        if missing := next((one for one in self.steps if one.row and not self._is_given(one)), None):
            return tr("Still to finish: {cases}.", cases=missing.title)
        return super().conclude()

    def arrange(self) -> None:
        for part in sorted(self.entries.keys() - self.fields.keys(), key=lambda one: (len(one), one)):
            self._fields.addWidget(self.field(part))
        super().arrange()
        for widget in (self._bar, self.figure, self.close_up):
            widget.setVisible(bool(self.steps))
        self.gaps.setVisible(bool(self.steps) and self.step.row == "gaps")
        self.skip.setVisible(self.value(_THEN) is not None)
        self.fit.hide()
        if not self.steps:
            return
        self.step_choice.offer({at: self._titled(at) for at in range(len(self.steps))})
        self.step_choice.show_value(self.at)
        self.back.setEnabled(bool(self.at))
        self.next.setEnabled(self.at != len(self.steps) - 1)
        named = self.plan.model.named
        if self._axis not in named:
            self._axis = self.plan.model.last_changed(self.step.case or {}).name
        self.axis_choice.offer({name: tr("Against {name}", name=name) for name in named})
        self.axis_choice.show_value(self._axis)
        self.axis_choice.setVisible(len(named) > 1)

    def draw(self) -> None:
        super().draw()
        if "suppose" in self.entries and not self.asked.dragging:
            supposed = self.response.supposition(self.asked.question, self.step.place)
            assert supposed is not None
            self.fields["suppose"].edit.setPlaceholderText(self.asked.question.stated(supposed.value))

    def draw_picture(self) -> None:
        if not self.steps:
            return
        asked, step, (model, cases, extra) = self.asked, self.step, self.plan
        along = slice_along(model, self._axis, step.case or {}, (*cases, *extra))
        prior, lacking = asked.prior, list[int]()
        if not isinstance(prior, RegressionPrior):
            prior, lacking = self.response.sketch(asked.question)
        stretch = along.settled(prior.design, lacking) if prior and lacking else along
        prior = prior if len(stretch.values) > 1 else None
        individuals = self._individuals(along, whole := None if lacking else prior)
        if not asked.dragging:
            band = whole.quantiles(along.rows, (0.05, 0.95)) if whole else ()
            self._rescale([float(x) for curve in (*band, *individuals) for x in curve])
        stated = [
            (along.value_of(case), [x for x in self.response.row(f"values.{at}") if x is not None])
            for at, case in enumerate((*cases, *extra))
            if along.holds(case) and f"values.{at}" != step.row
        ]
        others = {name: one for name, one in asked.overlays.items() if isinstance(one, RegressionPrior)}
        title = value_title(asked.question)
        scene = CurveScene(
            along, self._scale, title, prior, tr("Middle"), stretch, samples=_SAMPLES, others=others
        )
        scene = replace(scene, stated=[pair for pair in stated if pair[1]], individuals=individuals)
        if step.case is None:
            self._draw_gaps(scene)
        elif step.row:
            self._draw_markers(scene, step.case, sorted(self.entries, key=int))
        else:
            self._draw_supposition(scene, step.case)

    def _draw_markers(self, scene: CurveScene, case: Case, parts: list[str], **more: Any) -> None:
        self.figure.draw(scene)
        self.markers.across = float(self.figure.across([scene.along.value_of(case)])[0])
        self.markers.may_cross = not self.step.row
        self.mark(self.markers, self._scale, parts, **more)

    def _draw_supposition(self, scene: CurveScene, case: Case) -> None:
        supposed, along = self.response.supposition(self.asked.question, self.step.place), scene.along
        if supposed is None:
            self._draw_markers(scene, case, [])
            return
        if along.holds(anchor := self.plan.cases[self.step.anchor or 0]):
            scene = replace(scene, supposed=(along.value_of(anchor), supposed.value))
        before = supposed.middle, tr("Was {value}", value=supposed.middle_in_words(self.asked.question))
        self._draw_markers(scene, case, [_THEN], band=supposed.allowed, below=[before])

    def _individuals(self, along: Slice, prior: RegressionPrior | None) -> Any:
        with suppress(InputError):
            if prior and self.step.case is None and (sigma := self.response.spread(self.asked.question)):
                return judging.individuals(
                    prior.model, prior.quantiles(along.rows, (0.5,))[0], sigma.median()
                )
        return ()

    def _draw_gaps(self, scene: CurveScene) -> None:
        scale = self.gaps.scale
        self.figure.draw(scene)
        self.mark(self.markers, None, [])
        if not (scale and self.asked.steady):
            scale = gap_scale(self.asked.question, self.response, self._scale)
        self.mark(self.gaps, scale, sorted(self.entries, key=int))

    def _rescale(self, band: list[float]) -> None:
        question, response = self.asked.question, self.response
        close = close_scale(question, response, self.step, self._scale) if self.close_up.isChecked() else None
        wanted = close or whole_scale(question, response, self.step, self._scale, band)
        if self._scale is None or self.step.case is None or not self.asked.steady:
            self._scale = wanted
        self.fit.setVisible(wanted != self._scale)

    def _refit(self) -> None:
        self._scale = None
        self.zoom()

    def _is_given(self, step: CaseStep) -> bool:
        return all(self.response.value_of(entry.field) is not None for entry in step.entries)

    def _is_sound(self, step: CaseStep) -> bool:
        return self.response.is_sound(self.asked.question, step)

    def _titled(self, at: int) -> str:
        step = self.steps[at]
        title = tr("{number} of {count}: {title}", number=at + 1, count=len(self.steps), title=step.title)
        return ("✓ " if self._is_sound(step) else "✗ ") * self._is_given(step) + title

    def _choose_axis(self, name: str) -> None:
        self._axis = name
        self.zoom()

    def _pick(self, across: float) -> None:
        """A click on another case turns to it."""
        assert self.figure.shown is not None
        along = self.figure.shown.along
        places = {
            at: abs(self.figure.across([along.value_of(step.case)])[0] - across)
            for at, step in enumerate(self.steps)
            if step.row and step.case is not None and along.holds(step.case)
        }
        if places and min(places.values()) < _NEAR:
            self.at = min(places, key=places.__getitem__)
            self.zoom()
