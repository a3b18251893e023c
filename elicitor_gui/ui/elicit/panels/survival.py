"""Quantiles of the share alive, dragged at the time asked about on the plot of the trial itself."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from elicitor_gui.plots.scale import Scale
from elicitor_gui.plots.survival_answer import AnswerFigure
from elicitor_gui.plots.survival_trial import PER_CENT_ALIVE
from elicitor_gui.stats.survival.opinion import from_per_cent
from elicitor_gui.stats.survival.preview import CurvePreview
from elicitor_gui.study.records.trial_evidence import TrialCurve
from elicitor_gui.study.survival.chains import settings_of
from elicitor_gui.study.survival.choices import choices_of
from elicitor_gui.study.survival.implications import Implications
from elicitor_gui.study.survival.models import preview_of
from elicitor_gui.study.survival.trial import curve_for_experts, patients_of
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.panels.panel import Desk
from elicitor_gui.ui.elicit.panels.quantiles import QuantilePanel, Stated
from elicitor_gui.ui.widgets.basics import column
from elicitor_gui.ui.widgets.marker_scale import MarkerScale
from elicitor_gui.ui.widgets.slim_markers import SlimMarkers
from elicitor_gui.ui.widgets.task import TaskBar

_BENEATH_THE_KEY = 55


class SurvivalPanel(QuantilePanel):
    shows_trial = True

    def __init__(self, desk: Desk) -> None:
        self.preview: CurvePreview | None = None
        self._curve: TrialCurve | None = None
        self._previewed: Any = None
        super().__init__(desk)

    def _picture(self) -> tuple[MarkerScale, QLayout]:
        self.figure = AnswerFigure()
        self.figure.setMinimumHeight(250)
        self._upright = SlimMarkers(tr("Scale of values"), self.figure)
        self.task = TaskBar()
        self.task.setParent(self)
        self.task.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        return self._upright, column(self.figure)

    def _scale(self, stated: Stated) -> Scale:
        return PER_CENT_ALIVE

    def _draw_picture(self, scale: Scale | None) -> None:
        asked, settings = self.asked, settings_of(self.asked.question)
        if not asked.dragging:
            self._curve = curve_for_experts(asked.question)
            self.figure.set_scene(settings, self._curve)
            self._upright.across = self.figure.across
            self._upright.title = settings.said(settings.target_time) if settings.target_time else ""
            self._prepare_models()
        prior = asked.distribution if asked.complete else None
        self.figure.draw_answer(Implications(settings, self._curve, prior) if prior else None, asked.curves())
        curves = self.preview(from_per_cent(prior), seen=True) if prior and self.preview else {}
        if not asked.dragging:
            self._key_is_high = max(filter(None, self._stated()), default=0) < _BENEATH_THE_KEY
        self.figure.draw_models(self.preview, curves, asked.technical, self._key_is_high)

    def _prepare_models(self) -> None:
        """Not for an expert who is not to see the trial, which the models would give away."""
        study, question = self.asked.study, self.asked.question
        patients = study and self._curve and patients_of(study, question)
        wanted = study and patients and (id(patients), question.settings, choices_of(study, question).horizon)
        if self._previewed is not None and wanted == self._previewed[0]:
            return
        self._previewed, self.preview = (wanted, patients), None
        self.task.drop()
        if study and patients:
            self.task.run("", lambda _: preview_of(study, question), self._take_preview, lambda _: None)

    def _take_preview(self, preview: CurvePreview | None) -> None:
        self.preview = preview
        self.draw()
