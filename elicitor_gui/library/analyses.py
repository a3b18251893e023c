"""Data for a question, and the analyses that are saved with the study."""

from collections.abc import Iterable
from typing import Any, Unpack

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.frames import Readable, as_source
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.earlier_reading import read_studies
from elicitor_gui.library.editor import StudyEditor, require_known
from elicitor_gui.stats.models import MODELS
from elicitor_gui.study.decide.designs import (
    DesignOptions,
    design_for,
    read_design,
    remove_design,
    save_design,
)
from elicitor_gui.study.earlier.editing import change_studies
from elicitor_gui.study.naming import ExpertLike, QuestionLike, counting_in
from elicitor_gui.study.priors import entropy, observing
from elicitor_gui.study.records.analysis import Analysis, Constraints, GroupedData, Observations
from elicitor_gui.study.records.earlier import EarlierStudies

_NOT_TYPED = {"question", "basis", "expert"}


class AnalysisEdits(StudyEditor):
    def set_data(
        self,
        question: QuestionLike,
        values: Iterable[float] | None = None,
        *,
        model: str | None = None,
        source: str = "",
        **summary: float,
    ) -> None:
        """Give the data that a question's priors are updated with.

        Parameters
        ----------
        question
            Its name.
        values
            The observations, unless they are summarised.
        model
            As for `observe`; the usual one for the question, unless given.
        source
            Where the data come from.
        **summary
            As for `observe`, such as ``successes=9, trials=12``.
        """
        study, asked = self.study, self._question(question)
        if not (models := observing.models_for(asked)):
            raise InputError(observing.why_no_model(asked))
        require_known(
            "model for this question", [model := model or models[0].name], (one.name for one in models)
        )
        require_known(f"number of {model} data", summary, observing.keywords(MODELS[model]))
        given = Observations.make(
            question=asked.id, basis=asked.basis, model=model, summary=summary, source=source
        )
        if values is not None:
            given = given.but(**observing.given_values(given, list(values), source))
        observing.sample_of(asked, given)
        self._apply(observing.change_data(study, asked, True, **given.model_dump(exclude=_NOT_TYPED)))

    def clear_data(self, question: QuestionLike) -> None:
        """Remove a question's data."""
        asked = self._question(question)
        self._drop(f"Clear the data for “{asked.name}”", self.study.get(Observations, asked.id))

    def change_analysis(self, question: QuestionLike, **fields: object) -> None:
        """Change the comparison's `threshold`, `thresholds` by part, `below`, `vague` or `planned`."""
        require_known("setting", fields, ["threshold", *sorted(Analysis.model_fields.keys() - _NOT_TYPED)])
        if "threshold" in fields:
            fields["thresholds"] = {} if (value := fields.pop("threshold")) is None else {"": value}
        self._apply(
            observing.change_analysis(self.study, self._question(question), "Change the analysis", **fields)
        )

    def set_constraints(
        self, question: QuestionLike | None, start_from: ExpertLike | None = None, **fields: object
    ) -> None:
        """Say what is known, for maximum entropy.

        Parameters
        ----------
        question
            Its name; None for constraints that belong to no question.
        start_from
            An expert whose answer gives the constraints.
        **fields
            `lower`, `upper`, `mean`, `sd`, `values` with their `levels`, `support`, `spacing` and `base`.
        """
        require_known("constraint", fields, sorted(Constraints.model_fields.keys() - _NOT_TYPED))
        study, asked = self.study, None if question is None else self._question(question)
        if start_from is not None:
            fields = (
                entropy.from_answer(study, self._question(question or ""), counting_in(study, start_from))
                | fields
            )
        self._put("Change a maximum-entropy constraint", entropy.constraints(study, asked).but(**fields))

    def clear_constraints(self, question: QuestionLike | None) -> None:
        """Remove what `set_constraints` has given."""
        key = "" if question is None else self._question(question).id
        self._drop("Clear the maximum-entropy constraints", self.study.get(Constraints, key))

    def set_earlier_studies(
        self, question: QuestionLike, rows: Readable | None = None, **fields: object
    ) -> None:
        """Give the earlier studies that `choose` can use, or change how they are analysed.

        Parameters
        ----------
        question
            Its name.
        rows
            A data frame or a file with a row for each study, as ``elicitor studies`` reads. They replace
            those that are held.
        **fields
            The `measure`; the name of the `heterogeneity` question, or else `tau_scale`; `sd`; `weight`.
        """
        settings: dict[str, Any] = fields
        require_known("setting", settings, sorted(EarlierStudies.model_fields.keys() - _NOT_TYPED - {"rows"}))
        asked = self._question(question)
        if settings.get("heterogeneity"):
            settings["heterogeneity"] = self._question(settings["heterogeneity"]).id
        read = {} if rows is None else read_studies(as_source(rows), asked, Options())
        self._apply(change_studies(self.study, asked, **read | settings))

    def clear_earlier_studies(self, question: QuestionLike) -> None:
        """Remove a question's earlier studies."""
        self._apply(change_studies(self.study, self._question(question), rows=()))

    def plan_trial(self, question: QuestionLike, **options: Unpack[DesignOptions]) -> None:
        """Save or change the design of a trial of this effect, by the options of `study_assurance`."""
        study = self.study
        self._apply(save_design(study, read_design(study, self._question(question), **options)))

    def remove_planned_trial(self, question: QuestionLike) -> None:
        """Remove the design that `plan_trial` saved."""
        self._apply(remove_design(self.study, design_for(self.study, self._question(question))))

    def change_random_effects(self, **fields: object) -> None:
        """Change the `groups` of observations, or the powers `a` and `b`, of the check on random effects."""
        require_known("setting", fields, GroupedData.model_fields)
        self._put(
            "Change the random effects check", (self.study.get(GroupedData) or GroupedData()).but(**fields)
        )
