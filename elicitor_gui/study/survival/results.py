"""A survival question's trial and one holder's prior, joined in each of the six models."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import in_hundreds
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.data_alone import OpinionGap, TrialFit
from elicitor_gui.stats.survival.opinion import checked_share, from_per_cent
from elicitor_gui.stats.survival.posterior import BAND_LEVELS, SurvivalPosterior, column_quantiles
from elicitor_gui.study.pooling.combining import beliefs_of, study_prior
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival.choices import Timeline, choices_of, timeline_of
from elicitor_gui.study.survival.editing import other_arms
from elicitor_gui.study.survival.models import models_of
from elicitor_gui.study.survival.trial import curve_of

_NOTABLE = 0.05


@dataclass(frozen=True)
class ModelResult:
    """Each array of three holds the 2.5%, 50% and 97.5% points."""

    posterior: SurvivalPosterior
    timeline: Timeline
    fit: TrialFit | None
    gap: OpinionGap | None

    @property
    def name(self) -> str:
        return self.posterior.model.name

    @property
    def title(self) -> str:
        return self.posterior.model.title

    @property
    def misfit(self) -> float:
        """The AIC of the best fit to the trial that the opinion allows."""
        return self.fit.aic + self.gap.gap if self.fit and self.gap else 0

    @property
    def suits_as_default(self) -> bool:
        return not self.posterior.ignores_data and self.posterior.chance_of_infinite_mean() < 0.5

    @cached_property
    def at_target(self) -> Floats:
        return self.posterior.survival(self.timeline.target).ppf(BAND_LEVELS)

    @cached_property
    def at_horizon(self) -> Floats:
        return self.posterior.band(self.timeline.horizon)[:, 0]

    @cached_property
    def restricted_mean(self) -> tuple[float, Floats]:
        """Its mean, and its three points."""
        lived = self.posterior.typical.restricted_mean(self.timeline.horizon)
        return float(lived.mean()), column_quantiles(lived)


class Extrapolation:
    """With the prior of an expert, or else the study's own. Raises `Refusal` to say what is lacking."""

    def __init__(self, study: Study, question: Question, expert: str | None = None) -> None:
        self.study, self.question, self.expert = study, question, expert
        self.timeline, self.seen = timeline_of(study, question), question.trial.results_seen
        models, prior = models_of(study, question), beliefs_of(study, expert).prior(question)
        if not isinstance(prior, Distribution):
            lacking = "an improper prior" if prior else "no answer yet"
            raise Refusal("unfinished", f"“{question.name}” has {lacking}.")
        self.opinion = checked_share(from_per_cent(prior))
        self.models: dict[str, ModelResult] = {}
        for name, grid in models.grids.items():
            posterior, fit = SurvivalPosterior(grid, self.opinion, self.seen), models.fits.get(name)
            gap = fit.against(self.opinion) if fit else None
            self.models[name] = ModelResult(posterior, self.timeline, fit, gap)
        self.chosen = choices_of(study, question).model

    @cached_property
    def other_arms(self) -> list["Extrapolation"]:
        """Those paired with this one that have a trial and a prior."""
        found = []
        for question in other_arms(self.study, self.question):
            with suppress(InputError):
                found.append(Extrapolation(self.study, question, self.expert))
        return found

    @property
    def used(self) -> ModelResult:
        return self.models[self.chosen] if self.chosen else self.default

    @cached_property
    def default(self) -> ModelResult:
        """One model for all arms, since tails of different kinds would pass for a treatment's effect."""
        if self._followed:
            return self.models[self._followed.chosen or ""]
        arms = self, *self.other_arms
        misfits = {
            name: sum(arm.models[name].misfit for arm in arms)
            for name in ("weibull", *self.models)  # The first wins a tie, as when there are no fits.
            if all(arm.models[name].suits_as_default for arm in arms)
        }
        return self.models[min(misfits, key=misfits.__getitem__)]

    @property
    def _followed(self) -> "Extrapolation | None":
        return next((arm for arm in self.other_arms if arm.chosen), None)

    @property
    def choosing(self) -> str:
        """Why the model is the one that is used."""
        model = f"The {self.used.title} model"
        if self.chosen:
            return f"{model} was chosen by the analyst."
        if self._followed:
            return f"{model} is the default, as it was chosen for “{self._followed.question.name}”."
        if self.used.fit is None:
            return f"{model} is the default."
        return (
            f"{model} is the default. Of those that use the trial and likely have a finite mean, it has the "
            f"least AIC plus gap{' over the arms' * bool(self.other_arms)}."
        )

    @property
    def joining(self) -> str:
        """How the trial and the opinion were joined."""
        if self.seen:
            return (
                f"The experts had seen the trial, so survival at {self.timeline.said(self.timeline.target)} "
                "stays as judged, and the data set only each curve's shape. The trial is not counted twice."
            )
        return "The experts had not seen the trial, so its data update their opinion as well as the shape."

    @cached_property
    def notes(self) -> Notes:
        """On the prior and on the model that is used."""
        held = study_prior(self.study, self.question) if self.expert is None else None
        return *(held.notes if held else ()), *self._notes()

    def _notes(self) -> Iterator[Note]:
        used, timeline = self.used, self.timeline
        target = timeline.said(timeline.target)
        for note in used.posterior.notes:
            yield Note(note.code, note)
        if used.fit is None:
            text = "The deaths fall at fewer than two times, so the shapes of the curves are mostly assumed."
            yield Note("too_few_events", text)
        elif used.gap and used.gap.conflict:
            low, high = (in_hundreds(one, 2) for one in self.opinion.interval(0.95))
            yield Note(
                "conflict",
                f"The trial and the opinion conflict in the {used.title} model. The data alone give "
                f"{share_text(used.fit.share)} alive at {target}, and the opinion {low} to {high}.",
            )
        if self.seen and (curve := curve_of(self.question)) and curve.times[-1] >= timeline.target:
            yield Note(
                "target_in_follow_up",
                f"The trial itself reaches {target}, yet survival then follows the opinion alone. "
                "Check the units of time.",
            )
        if any(arm.used.name != used.name for arm in self.other_arms):
            text = "The arms use different models, which alone can make them differ beyond the trial."
            yield Note("models_differ", text)
        if (alive := used.at_horizon[1]) > _NOTABLE:
            yield hint(
                "alive_at_horizon",
                f"About {share_text(alive)} are alive at the horizon, so the restricted mean is well short "
                "of life expectancy.",
            )
        if (endless := used.posterior.chance_of_infinite_mean()) > _NOTABLE:
            yield Note(
                "infinite_mean",
                f"In {endless:.0%} of the {used.title} curves, mean survival is infinite. "
                "In a lifetime model, add the general population's mortality.",
            )


def share_text(share: float) -> str:
    """In per cent, to a tenth."""
    return "<0.1%" if share < 0.0005 else f"{100 * share:.1f}%"
