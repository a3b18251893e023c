"""What a question's trial says under the six models. It is worked out once, whatever the opinion."""

from functools import cached_property, lru_cache

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.survival.curves import SURVIVAL_MODELS
from elicitor_gui.stats.survival.data_alone import TrialFit
from elicitor_gui.stats.survival.grid import SurvivalGrid
from elicitor_gui.stats.survival.likelihood import TrialLikelihood
from elicitor_gui.stats.survival.preview import CurvePreview
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival.choices import Timeline, can_be_modelled, timeline_of
from elicitor_gui.study.survival.trial import patients_of

_PREVIEW_TIMES = 41


class TrialModels:
    def __init__(self, likelihood: TrialLikelihood) -> None:
        self.likelihood = likelihood
        self.grids = {name: SurvivalGrid(likelihood, model) for name, model in SURVIVAL_MODELS.items()}

    @cached_property
    def fits(self) -> dict[str, TrialFit]:
        """To the data alone. There are none without deaths at two different times."""
        try:
            return {name: TrialFit(self.likelihood, model) for name, model in SURVIVAL_MODELS.items()}
        except Refusal:
            return {}


def models_of(study: Study, question: Question) -> TrialModels:
    target, patients = timeline_of(study, question).target, patients_of(study, question)
    if patients is None:
        reason = f"“{question.name}” has no rows of a trial. Import them under Set up › Questions."
        raise Refusal("no_trial", reason)
    return _models(tuple(patients.times.tolist()), tuple(patients.events.tolist()), target)


def preview_of(study: Study, question: Question) -> CurvePreview | None:
    """For following a drag. The first call takes a moment, so make it off the GUI thread."""
    if not can_be_modelled(question) or patients_of(study, question) is None:
        return None
    return _preview(models_of(study, question), timeline_of(study, question))


@lru_cache(maxsize=8)
def _models(times: tuple[float, ...], events: tuple[int, ...], target: float) -> TrialModels:
    return TrialModels(TrialLikelihood(times, events, target))


@lru_cache(maxsize=4)
def _preview(models: TrialModels, timeline: Timeline) -> CurvePreview:
    return CurvePreview(models.grids.values(), timeline.drawn_times(_PREVIEW_TIMES), timeline.horizon)
