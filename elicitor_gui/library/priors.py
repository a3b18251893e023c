"""Weights, and the choice of the study's priors."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from elicitor_gui.library.editor import StudyEditor, require_known
from elicitor_gui.notes import NotedDict, warning_of_notes
from elicitor_gui.phrasing import counted
from elicitor_gui.progress import unwatched
from elicitor_gui.stats.conversion import DistributionLike
from elicitor_gui.stats.defaults.numerical import PriorCurve
from elicitor_gui.study.naming import ExpertLike, QuestionLike, counting_in
from elicitor_gui.study.pooling import choosing, expert_priors
from elicitor_gui.study.pooling.choosing_by_name import choose_several, recipe_for
from elicitor_gui.study.pooling.combining import StudyPrior, prior_notes, study_prior
from elicitor_gui.study.priors import adopting, entropy
from elicitor_gui.study.priors.named import enter_prior
from elicitor_gui.study.priors.observing import models_for
from elicitor_gui.study.priors.sensitivity import compare
from elicitor_gui.study.records.scoring import RobustnessCheck, Scoring, UserWeight
from elicitor_gui.study.scoring.scored_answers import scoring_of

CheckKind = Literal["questions", "experts", "cross_validation"]


class PriorEdits(StudyEditor):
    @warning_of_notes
    def choose(
        self,
        source: str,
        question: QuestionLike | Iterable[QuestionLike] = (),
        *,
        family: str | None = None,
        conjugate: bool = False,
        robust: float | None = None,
        studies: float | None = None,
        expert: ExpertLike | None = None,
        group: str | None = None,
        round: int | None = None,
    ) -> NotedDict[str, StudyPrior]:
        """Choose the study's priors, which exports and decisions then use, and return them by question.

        Parameters
        ----------
        source
            ``linear``, ``log`` or ``quantile`` for a pool with the weights that are set; ``cooke`` for the
            decision maker under `change_scoring`; ``consensus``; ``expert``; or ``studies``.
        question
            One or several. With none, it is each that the source suits, except those with a standing
            consensus or a prior that is not from the answers. The notes list those that were left.
        family
            One family to stand in for the pool, or ``nearest``.
        conjugate
            Whether a small conjugate mixture stands in for it.
        robust
            The weight of a vague prior to mix in.
        studies
            The weight of the earlier studies' prior to mix in.
        expert
            Whose answer, for the source ``expert``.
        group
            Pool only this subgroup.
        round
            Use the answers as they stood in this round.
        """
        study, named = self.study, self._questions(question)
        recipe = recipe_for(
            study,
            source,
            family,
            expert,
            conjugate=conjugate or None,
            vague=robust,
            studies=studies,
            group=group,
            round=round,
        )
        edit, left = choose_several(study, recipe, named)
        self._apply(edit)
        study = self.study
        chosen = named or [
            one for one in study.questions if (made := study.choice(one)) and made.recipe == recipe
        ]
        priors = ((one.name, held) for one in chosen if (held := study_prior(study, one)))
        return NotedDict(priors, (*left, *prior_notes(study, chosen)))

    def choose_again(self) -> None:
        """Bring every chosen prior up to date with the answers and weights."""
        study = self.study
        decisions = choosing.decisions_for(study, choosing.outdated(study), unwatched)
        self._put(f"Choose {counted(len(decisions), 'prior')}", *decisions)

    def clear_prior(self, question: QuestionLike) -> None:
        """Take back the choice of a prior, so that the default applies."""
        self._apply(choosing.unchoose(self.study, self._question(question)))

    def enter_prior(self, question: QuestionLike, distribution: DistributionLike | str, source: str) -> None:
        """Make a given distribution the question's prior.

        Parameters
        ----------
        question
            Its name.
        distribution
            Such as ``Gamma(3, 0.5)``, or the text ``"gamma(shape=3, rate=0.5)"``. It is confined to the
            question's limits. For a per cent, a proportion's prior, such as a beta, is taken from 0 to 100.
        source
            Where it comes from, for Results, model code and the report.
        """
        self._apply(enter_prior(self.study, self._question(question), distribution, source))

    def choose_default(self, question: QuestionLike, model: str, rule: str = "jeffreys") -> None:
        """Choose a default prior, by the `model` and `rule` of `default_prior`."""
        asked = self._question(question)
        require_known("model for this question", [model], (one.name for one in models_for(asked)))
        self._apply(adopting.adopt_default(self.study, asked, model, rule))

    def choose_curve(self, question: QuestionLike, curve: PriorCurve, made: str) -> None:
        """Choose a curve from `numerical_jeffreys` or `numerical_reference`. `made` names its model."""
        self._apply(adopting.adopt_curve(self.study, self._question(question), curve, made))

    def choose_maximum_entropy(self, question: QuestionLike) -> None:
        """Choose the prior of maximum entropy under what `set_constraints` has given."""
        study, asked = self.study, self._question(question)
        self._apply(adopting.adopt_maximum_entropy(study, asked, entropy.constraints(study, asked)))

    def choose_compared(self, question: QuestionLike, label: str) -> None:
        """Choose one of the priors that `comparisons` lists for a question with data, by its label."""
        comparison = compare(study := self.study, asked := self._question(question))
        offered = {one.contender.label: one.contender for one in comparison.outcomes}
        require_known("compared prior", [label], offered)
        self._apply(adopting.adopt_contender(study, asked, comparison.sample.model, offered[label]))

    def set_weights(self, weights: Mapping[str, float], question: QuestionLike | None = None) -> None:
        """Weight the experts by name, on one question or throughout. Anyone who is not named gets 0.

        A prior that is already chosen stays as it is until it is chosen again.
        """
        study = self.study
        given = {counting_in(study, name): weight for name, weight in weights.items()}
        given = dict.fromkeys((one.id for one in study.experts), 0.0) | given
        if question is None:
            self._put(
                "Change the weights", *(UserWeight.make(expert=one, weight=w) for one, w in given.items())
            )
        else:
            self._apply(expert_priors.set_weights(study, self._question(question), given))

    def spread_weights(self, question: QuestionLike) -> None:
        """Make one question's weights those of every question."""
        self._apply(expert_priors.spread_weights(self.study, self._question(question)))

    def change_scoring(self, **fields: object) -> None:
        """Change `weights`, `cutoff`, `overshoot`, `power`, `round`, `keep_dropouts` or `by_confidence`."""
        settings: dict[str, Any] = fields
        require_known("scoring setting", settings, Scoring.model_fields)
        self._round(settings.get("round"))
        self._put("Change the scoring", scoring_of(self.study).but(**settings))

    def add_check(self, kind: CheckKind, most: int = 1) -> None:
        """Keep a robustness check with the study, leaving out up to `most` questions or experts at once."""
        self._put("Add a robustness check", RobustnessCheck.make(kind=kind, most=most))

    def remove_check(self, kind: CheckKind) -> None:
        """Take a robustness check out of the study."""
        self._drop("Remove a robustness check", self.study.current(RobustnessCheck.make(kind=kind)))
