"""Does the prior matter? A question's data under every prior, with a threshold and a sample size to drag."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from PySide6.QtWidgets import QStackedWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import exact_number, rounded_number
from elicitor_gui.plots.priors.posteriors import PosteriorFigure, PredictiveFigure, scale_for
from elicitor_gui.plots.scale import Scale
from elicitor_gui.progress import Progress
from elicitor_gui.stats.models import MODELS
from elicitor_gui.stats.updating.robust import USUAL_WEIGHT
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.priors import sensitivity_table
from elicitor_gui.study.priors.adopting import adopt_contender
from elicitor_gui.study.priors.observing import analysis, change_analysis, models_for, why_no_model
from elicitor_gui.study.priors.sensitivity import Comparison, compare
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.ui.priors.comparison_export import ComparisonExport
from elicitor_gui.ui.priors.data_form import DataForm
from elicitor_gui.ui.priors.page import Adopter, ChosenRow, options_card
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import (
    STRETCH,
    Card,
    EmptyState,
    Label,
    boxed,
    button,
    column,
    row,
    tick_box,
)
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import NumberField, ProbabilityField
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale
from elicitor_gui.ui.widgets.task import TaskBar

_SHOWN = {"all": "All priors", "one": "Chosen row", "predictive": "Prior predictive"}


class ComparePage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.actual: Comparison | None = None
        """On the saved data; None while it is being worked out, so that nothing stale is exported."""
        self.shown: Comparison | None = None
        """`actual`, or else what a drag makes of it."""
        self._scale = Scale()
        self._asked: tuple[Study, Question | None] | None = None
        self.task, self._predicting = TaskBar(), TaskBar()
        self.empty, self.stack = EmptyState(), QStackedWidget()
        self.stack.addWidget(Card(self.empty))
        self.stack.addWidget(self._results())
        self.options = self._options()
        self.setLayout(row((column((self.stack, 1), self.task), 1), self.options))

    def _results(self) -> Card:
        self.verdict, self.notes = Label(role="prompt"), Label(role="small")
        # Room for two lines always, so that the figure keeps still during a drag.
        self.verdict.setMinimumHeight(44)
        self.view = Choice("What to draw", _SHOWN, lambda _: self._draw())
        self.part = Choice("Part", {}, lambda _: self._start())
        self.zoom = tick_box("Zoom in", lambda _: self._start())
        self.export = ComparisonExport(self.session, lambda: (self.actual, self.table.chosen))
        self.threshold_scale = MarkerScale("Threshold")
        self.threshold_scale.moved.connect(lambda _, value: self._preview_threshold(value))
        self.threshold_scale.released.connect(lambda _, value: self._set_threshold(value))
        self.no_prediction = EmptyState(
            "No prediction", "An improper prior predicts nothing. Choose another row."
        )
        self.figures = QStackedWidget()
        self._over_scale = column(self.threshold_scale, spacing=0)
        self.figures.addWidget(boxed(self._over_scale))
        self.figures.addWidget(self.no_prediction)
        self.table = ChosenRow("Posteriors", sensitivity_table.headings(), self._draw)
        self.table.widen(0, 220)
        bar = row(self.view, self.part, self.zoom, STRETCH, self._predicting, self.export)
        return Card(self.verdict, bar, (self.figures, 7), (self.table, 4), self.notes, spacing=6)

    @cached_property
    def figure(self) -> PosteriorFigure:
        made = PosteriorFigure(aligned=True)
        self._over_scale.insertWidget(0, made, 1)
        return made

    @cached_property
    def predictive(self) -> PredictiveFigure:
        made = PredictiveFigure()
        self.figures.addWidget(made)
        return made

    def preparation(self) -> Iterator[bool]:
        yield bool(self.figure)
        yield bool(self.predictive)

    def _options(self) -> Card:
        self.data = DataForm(self.session)
        self.threshold = NumberField("Threshold", self._set_threshold, "threshold")
        sides = {False: "Above", True: "Below"}
        self.side = Choice(
            "Side of the threshold", sides, lambda below: self._change("Change the side", below=below)
        )
        self.robust = tick_box("Robust prior", lambda on: self._set_vague(USUAL_WEIGHT if on else None))
        self.vague = ProbabilityField("Weight of the vague part", self._set_vague, "vague share")
        self.size_scale = MarkerScale("Amount of data", margin=18)
        self.size_scale.moved.connect(lambda _, value: self._preview_size(value))
        self.size_scale.released.connect(lambda _, value: self._start(self._rounded(value)))
        self.size_field = NumberField(
            "Amount of data", lambda value: self._start(value and self._checked(value))
        )
        self.back_button = button("Actual", self._start, "link", "Go back to the actual amount of data")
        self.what_if = boxed(
            column(
                row(Label("With a sample of", "muted", False), self.size_field, self.back_button),
                self.size_scale,
                spacing=0,
            )
        )
        self.adopter = Adopter(self.session, self._adoption, "Use the chosen row's prior")
        settings = (
            row(Label("Chance", "muted", False), self.side, (self.threshold, 1)),
            row(self.robust, self.vague),
        )
        return options_card(Label("Data", "heading"), self.data, *settings, self.what_if, foot=[self.adopter])

    def refresh(self) -> None:
        study, question = self.session.study, self.session.question
        if self._asked == (study, question):
            return
        self._asked = study, question
        usable = question is not None and bool(models_for(question))
        self.options.setVisible(usable)
        if question is None:
            self._say("No question yet", "Add a question under Study. The other pages here work without one.")
        elif not usable:
            self._say("Data cannot update this question", why_no_model(question))
        else:
            self.data.show_question(question)
            vague = analysis(study, question).vague
            self.side.show_value(analysis(study, question).below)
            self.robust.setChecked(vague is not None)
            self.vague.show_value(vague, question.id)
            self._start()

    def _start(self, size: float | None = None) -> None:
        """Compare in the background: on the saved data, or as if there were `size` of them."""
        study, question = self.session.study, self.session.question
        assert question is not None
        part, zoomed = self.part.value(), self.zoom.isChecked()
        kept = self.actual if size else None

        def work(progress: Progress) -> tuple[Comparison, Comparison, Scale]:
            actual = kept or compare(study, question, part, progress=progress)
            shown = actual.resized(size) if size and actual.sample.size else actual
            if size is None and actual.sample.size:
                # So that the first step of a drag is as quick as the rest.
                actual.previewed(actual.sample.size)
            return actual, shown.settle(progress), scale_for(shown, zoomed)

        self.actual = kept
        self.task.run("Updating", work, self._done, self._failed)

    def _done(self, result: tuple[Comparison, Comparison, Scale]) -> None:
        self.actual, self.shown, self._scale = result
        question, sample = self.actual.question, self.actual.sample
        parts = MODELS[sample.model].parts(sample)
        self.part.offer(dict(zip(parts, parts, strict=True)))
        self.part.show_value(self.actual.part)
        self.part.setVisible(len(parts) > 1)
        self.threshold.unit = question.shown_unit
        self.threshold.show_value(self.actual.threshold, (question.id, self.actual.part))
        self.threshold.setEnabled(True)
        self.what_if.setVisible(MODELS[sample.model].resizable(sample))
        self.notes.say(" ".join(sensitivity_table.notes(self.shown, brief=True)))
        self.stack.setCurrentIndex(1)
        self.adopter.offer()
        self._show()

    def _failed(self, problem: str) -> None:
        self._say(
            "Does the prior matter?" if problem else "Stopped",
            problem or "Change any setting to start again.",
        )

    def _say(self, title: str, advice: str) -> None:
        self.actual = self.shown = None
        self.task.drop()
        self.empty.say(title, advice)
        self.stack.setCurrentIndex(0)
        self.what_if.hide()
        self.threshold.show_value(None, object())
        self.threshold.setEnabled(False)
        self.adopter.offer(False)

    def _show(self, settled: bool = True) -> None:
        """Unless `settled`, a drag is under way, and the conflict check waits for its end."""
        assert self.actual is not None and self.shown is not None
        shown, size = self.shown, self.shown.sample.size
        imagined = size != self.actual.sample.size
        start = f"If there were {rounded_number(size, 9)}: " if imagined and not shown.planned else ""
        self.verdict.setText(start + sensitivity_table.verdict(shown))
        self.table.show_choices(
            sensitivity_table.worded_rows(shown, settled),
            sensitivity_table.headings(None, shown.below, shown.planned),
        )
        self.back_button.setEnabled(imagined)
        self.back_button.setVisible(not shown.planned)
        self.size_field.show_value(size, self.actual.sample)
        if self.actual.sample.size:
            sizes = Scale(
                min(1, self.actual.sample.size / 10), max(1000, 100 * self.actual.sample.size), "log"
            )
            self.size_scale.draw(
                sizes, [Marker("Amount of data", size, rounded_number(size, 9))], ticks=sizes.ticks(400)
            )
        self._draw(settled)

    def _draw(self, settled: bool = True) -> None:
        if (shown := self.shown) is None:
            return
        chosen = min(self.table.chosen, len(shown.outcomes) - 1)
        self.zoom.setEnabled(self.view.value() != "predictive")
        if self.view.value() != "predictive":
            self.figures.setCurrentIndex(0)
            self.figure.draw(shown, self._scale, chosen, self.view.value() == "one", moving=not settled)
            caption = "" if shown.threshold is None else f"Threshold {exact_number(shown.threshold)}"
            marker = Marker("Threshold", shown.threshold, caption)
            self.threshold_scale.draw(self._scale, [marker], 0 if shown.threshold is None else None)
        elif settled:
            outcome = shown.outcomes[chosen]
            self.figures.setCurrentWidget(self.predictive if outcome.predictive else self.no_prediction)
            if predictive := outcome.predictive:
                self._predicting.run(
                    "Predicting",
                    lambda _: predictive.histogram(),
                    lambda bars: self.predictive.draw(
                        predictive, *bars, outcome.contender.label, shown.planned
                    ),
                )

    def _preview_threshold(self, value: float) -> None:
        if self.actual is not None and self.shown is not None:
            self.shown = replace(self.shown, threshold=value)
            self._show()

    def _preview_size(self, value: float) -> None:
        if self.actual is not None:
            self.task.drop()
            self.shown = self.actual.previewed(self._rounded(value))
            self._show(settled=False)

    def _rounded(self, size: float) -> float:
        return float(min(max(1, round(size)), 10**12))

    def _checked(self, size: float) -> float:
        if size != self._rounded(size):
            raise InputError("Give a whole number from 1 to 1e12.")
        return size

    def _set_threshold(self, value: float | None) -> None:
        if (question := self.session.question) is None:
            return
        actual, shown = self.actual, self.shown
        held = analysis(self.session.study, question).thresholds | {self.part.value() or "": value}
        self._change("Move the threshold", thresholds={key: x for key, x in held.items() if x is not None})
        if actual is not None and shown is not None and self.task.busy and self._within_view(value):
            # No posterior has changed, so the edit's own recomputation is not needed.
            self.task.drop()
            self._done((replace(actual, threshold=value), replace(shown, threshold=value), self._scale))

    def _within_view(self, value: float | None) -> bool:
        return value is None or self._scale.low <= value <= self._scale.high

    def _set_vague(self, weight: float | None) -> None:
        if weight is not None and not 0 < weight < 1:
            raise InputError("Give a share between 0% and 100%.")
        self._change("Change the robust prior", vague=weight)

    def _change(self, label: str, **fields: Any) -> None:
        if (question := self.session.question) is not None:
            self.session.apply(change_analysis(self.session.study, question, label, **fields))

    def _adoption(self, study: Study, question: Question) -> Edit:
        if self.actual is None:
            raise InputError("The comparison is still being worked out.")
        chosen = self.actual.outcomes[self.table.chosen].contender
        return adopt_contender(study, question, self.actual.sample.model, chosen)
