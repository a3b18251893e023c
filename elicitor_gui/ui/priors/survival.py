"""A survival question's trial and prior in six models, and the choices for a cost-effectiveness model."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, cast

from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.notes import warnings_in
from elicitor_gui.plots.survival_models import ModelsFigure
from elicitor_gui.progress import Progress
from elicitor_gui.stats.survival.curves import SURVIVAL_MODELS
from elicitor_gui.study.durations import TIME_UNITS
from elicitor_gui.study.kinds.survival import survival_settings
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.survival_choices import TimeSpan
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival.account import KEY, SurvivalAccount
from elicitor_gui.study.survival.choices import can_be_modelled, change_choices, choices_of
from elicitor_gui.study.survival.editing import chain_to
from elicitor_gui.study.survival.results import Extrapolation
from elicitor_gui.ui.priors.page import ChosenRow
from elicitor_gui.ui.results.exporting import export_study
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import (
    STRETCH,
    Card,
    EmptyState,
    Label,
    OrEmpty,
    boxed,
    button,
    column,
    form,
    row,
    scrolling,
    tick_box,
    tip,
)
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import NumberField
from elicitor_gui.ui.widgets.task import TaskBar

_TITLES = {name: model.title for name, model in SURVIVAL_MODELS.items()}
_EXPORT = "Export curves and draws…"
_NARROW_COLUMNS = {0: 140, 5: 90, 6: 75, 7: 65}


class SurvivalPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.account: SurvivalAccount | None = None
        self._asked: tuple[Study, Question | None, str | None] | None = None
        self.task = TaskBar()
        self._go = button("Go to the questions", lambda: session.sent_to.emit("Questions"), "primary")
        self.empty, self.headline = EmptyState("", "", self._go), Label(role="prompt")
        self.headline.setMinimumHeight(44)
        self.zoom = tick_box("Zoom in", lambda _: self._draw())
        self.table = ChosenRow("Survival models", (), self._draw)
        self.table.setToolTip(tip(f"Click a row to see its band. {KEY}"))
        self._picture = column(row((self.headline, 1), self.zoom), spacing=4)
        top = row((self._picture, 1), self._options(), spacing=12)
        self.stack = OrEmpty(self.empty, Card((top, 1), self.table))
        self.setLayout(column((self.stack, 1), self.task))

    def _options(self) -> QWidget:
        self.whose = Choice("Whose prior", {}, lambda _: self.refresh())
        self.model = Choice("Model to use", {}, lambda name: self._change("Choose the model", model=name))
        self.horizon = NumberField("Horizon", self._set_horizon)
        self.cycle = NumberField("Length of a cycle", self._set_cycle)
        self.cycle_unit = Choice("Unit of a cycle", {one: one for one in TIME_UNITS}, self._set_cycle_unit)
        self._unit = Label(role="muted", wrap=False)
        self.export_button = button(
            _EXPORT,
            lambda: export_study(cast("Any", self.window()), "survival-xlsx"),
            "primary",
        )
        self.warnings, self.findings, self.hints = Label(role="warning"), Label(), Label(role="small")
        settings = form(
            ("Prior", self.whose),
            ("Model", self.model),
            ("Horizon", row((self.horizon, 1), column(self._unit, STRETCH, margin=4))),
            ("Cycle", row((self.cycle, 1), column(self.cycle_unit, STRETCH))),
        )
        notes = column(self.warnings, self.findings, self.hints, STRETCH)
        options = boxed(column(settings, self.export_button, (scrolling(notes), 1)))
        options.setFixedWidth(320)
        return options

    @cached_property
    def figure(self) -> ModelsFigure:
        made = ModelsFigure()
        self._picture.addWidget(made, 1)
        return made

    def preparation(self) -> Iterator[bool]:
        yield bool(self.figure)

    @property
    def _question(self) -> Question | None:
        """That in hand, or for a later time, the one that it follows on from."""
        question = self.session.question
        return chain_to(self.session.study, question)[0] if question and survival_settings(question) else None

    def refresh(self) -> None:
        study, question = self.session.study, self._question
        if question is None:
            some = any(map(can_be_modelled, study.questions))
            advice = "Choose one in the list." if some else "Add one, and import the trial's rows."
            self._asked = None
            self._say("This page is for questions on survival beyond a trial", advice)
            return
        answered = {one.expert: study.label(one.expert) for one in expert_priors(study, question)}
        self.whose.offer({None: "The study's own", **answered})
        if self._asked == (asked := (study, question, expert := self.whose.value())):
            return
        self._asked = asked
        if self.account is None or self.account.arm.question.id != question.id:
            self._say("", "Working out the six models…")

        def work(progress: Progress) -> SurvivalAccount:
            return SurvivalAccount(Extrapolation(study, question, expert), progress)

        self.task.run("Working out the models", work, self._show, self._failed)

    def _failed(self, problem: str) -> None:
        self._asked = None
        self._say("No curves yet" if problem else "Stopped", problem or "Choose a question to carry on.")

    def _say(self, title: str, advice: str) -> None:
        self.account = None
        self.task.drop()
        self._go.setVisible(bool(title))
        self.stack.say(title, advice)

    def _show(self, account: SurvivalAccount) -> None:
        before, self.account, arm = self.account, account, account.arm
        choices, timeline, id = choices_of(arm.study, arm.question), arm.timeline, arm.question.id
        self.model.offer({None: f"Default ({arm.default.title})", **_TITLES})
        self.model.show_value(choices.model)
        self.horizon.show_value(float(f"{timeline.horizon:.6g}"), id)
        self.cycle.show_value(timeline.cycle.length, id)
        self.cycle_unit.show_value(timeline.cycle.unit)
        self._unit.setText(timeline.unit)
        self.headline.setText(account.headline)
        self.warnings.say("\n\n".join(warnings_in((*account.notes, *account.findings))))
        self.findings.say("\n\n".join(one for one in account.findings if not one.warns))
        self.hints.say("\n\n".join([arm.choosing, *(one for one in account.notes if not one.warns), KEY]))
        same = before is not None and before.arm.used.name == arm.used.name
        banded = self.table.chosen if same else list(arm.models).index(arm.used.name)
        self.table.show_rows(account.rows, account.header)
        self.table.show_choices(account.rows)
        self.table.setMinimumHeight(self.table.maximumHeight())
        for at, pixels in _NARROW_COLUMNS.items():
            self.table.widen(at, pixels)
        self.export_button.setText("Export with the study's prior…" if arm.expert else _EXPORT)
        self.table.selectRow(banded)
        self.stack.show_content()
        self._draw()

    def _draw(self) -> None:
        if self.account is not None:
            self.figure.draw(self.account, list(_TITLES)[self.table.chosen], self.zoom.isChecked())

    def _set_horizon(self, length: float | None) -> None:
        if self.account is not None:
            self._change("Change the horizon", horizon=_span(length, self.account.arm.timeline.unit))

    def _set_cycle(self, length: float | None) -> None:
        self._change("Change the cycle", cycle=_span(length, self.cycle_unit.value()))

    def _set_cycle_unit(self, _: str) -> None:
        try:
            self._set_cycle(self.cycle.value())
        except InputError as error:
            self.cycle.complain(str(error))

    def _change(self, label: str, **fields: Any) -> None:
        if (question := self._question) is not None:
            self.session.apply(change_choices(self.session.study, question, label, **fields))


def _span(length: float | None, unit: str) -> TimeSpan | None:
    if length is not None and length <= 0:
        raise InputError("Give a time above 0, or nothing for the default.")
    return None if length is None else TimeSpan.make(length=length, unit=unit)
