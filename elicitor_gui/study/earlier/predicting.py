"""From a question's earlier studies to the prior for a new one, in the question's own unit."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from scipy import special

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import exact_number, percent
from elicitor_gui.stats.catalogue import build
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import HalfNormal, Truncated, shifted
from elicitor_gui.stats.spec import Spec
from elicitor_gui.study.earlier.measures import MEASURES, Measure, all_cases, chance_beyond_limits, measure_of
from elicitor_gui.study.kinds.heterogeneity import TAU, HeterogeneitySettings
from elicitor_gui.study.kinds.quantity import ONE_VALUE
from elicitor_gui.study.records.earlier import EarlierStudies, EarlierStudy, MeasureName
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

if TYPE_CHECKING:
    from elicitor_gui.stats.earlier.new_study import NewStudyPrior

_Z = float(special.ndtri(0.975))


class StudyLine(NamedTuple):
    """One study by itself, with its 95% interval."""

    label: str
    low: float
    estimate: float
    high: float


@dataclass(frozen=True)
class EarlierPrior:
    question: Question
    given: EarlierStudies
    lines: tuple[StudyLine, ...]
    found: "NewStudyPrior"
    """Before it is put in the question's unit and limits."""
    how: str
    notes: Notes

    @property
    def prior(self) -> Distribution:
        return self.in_unit(self.found)

    def in_unit(self, found: "NewStudyPrior") -> Distribution:
        question = self.question
        prior = shifted(found.base, 0, _whole(question, self.given))
        low, high = prior.support()
        lower = question.lower if question.lower is not None and question.lower > low else None
        upper = question.upper if question.upper is not None and question.upper < high else None
        return prior if lower is None and upper is None else Truncated(prior, lower, upper)


def takes_studies(question: Question) -> bool:
    traits = question.traits
    return traits.asked and traits.about == ONE_VALUE and TAU not in question.settings.implied


def studies_of(study: Study, question: Question) -> EarlierStudies:
    """What is stored, or a blank record."""
    return study.get(EarlierStudies, question.id) or EarlierStudies(
        question=question.id, basis=question.basis
    )


def has_studies(study: Study, question: Question) -> bool:
    held = study.get(EarlierStudies, question.id)
    return held is not None and bool(held.rows) and takes_studies(question)


def needs_review(question: Question, given: EarlierStudies) -> bool:
    """Counts have no unit, so they outlive a change of it."""
    before = given.basis
    same_unit = (before.unit, before.upper == 100) == (question.unit, question.upper == 100)
    return any(before.meaning != question.meaning or not (same_unit or row.counted) for row in given.rows)


def measure_in(question: Question, given: EarlierStudies) -> MeasureName:
    return "proportion" if given.rows and given.rows[0].counted else given.measure or measure_of(question)


def heterogeneity_questions(study: Study, measure: MeasureName) -> list[Question]:
    """Those whose tau is on the measure's scale."""
    return [
        one
        for one in study.questions
        if isinstance(one.settings, HeterogeneitySettings)
        and (one.settings.effect_measure == "continuous") == (measure == "mean")
    ]


def study_lines(question: Question, given: EarlierStudies) -> tuple[StudyLine, ...]:
    """Raises `InputError` for a row that does not suit the question."""
    if not takes_studies(question):
        raise Refusal("unsuited", "Earlier studies give a prior only for a continuous quantity.")
    if len({row.counted for row in given.rows}) > 1:
        raise InputError("Give counts for every study, or estimates for every study.")
    measure, whole, lines = MEASURES[measure_in(question, given)], _whole(question, given), []
    if measure.scale == "log_odds" and whole == 1 and not (question.upper or math.inf) <= 1:
        raise InputError(
            f"These are proportions, and “{question.name}” is not. Give it limits of 0 and 1, or the unit %."
        )
    lower, upper = question.lower, question.upper
    for number, row in enumerate(given.rows, 1):
        label = row.name or f"Study {number}"
        line = StudyLine(label, *(whole * x for x in _interval(row, measure, whole, label)))
        if not row.counted and (
            (lower is not None and line.estimate < lower) or (upper is not None and line.estimate > upper)
        ):
            raise InputError(f"{label}: {exact_number(line.estimate)} is beyond the question's limits.")
        lines.append(line)
    return tuple(lines)


def predict(study: Study, question: Question, prior_for: Callable[[Question], Prior | None]) -> EarlierPrior:
    """`prior_for` gives the study's prior for a question about heterogeneity."""
    given = studies_of(study, question)
    lines, measure = study_lines(question, given), measure_in(question, given)
    if not lines:
        raise Refusal("no_studies", f"“{question.name}” has no earlier studies yet.")
    if needs_review(question, given):
        raise Refusal("review", "The question's meaning or unit has changed since its earlier studies came.")
    sd, whole = _patient_sd(given) if measure == "mean" else None, _whole(question, given)
    tau: Distribution | None
    tau, whose = HalfNormal(given.tau_scale) if given.tau_scale else None, ""
    if given.heterogeneity:
        tau, whose = _elicited(study, given, measure, sd, prior_for)
    found = _found(given.rows, measure, whole, tau and tau.spec().model_dump_json(), sd)
    mean = "Normal(mean 0, sd 2)" if measure == "proportion" else "flat"
    how = (
        f"The meta-analytic-predictive prior from the earlier studies ({len(lines)}). "
        f"Their true {MEASURES[measure].of_tau} are taken to be normal. "
        f"The prior for their mean is {mean}, and for their sd, tau, {whose or found.tau_prior.describe()}."
    )
    return EarlierPrior(question, given, lines, found, how, found.notes + _doubts(question, given, found))


def _whole(question: Question, given: EarlierStudies) -> float:
    return all_cases(question) if measure_in(question, given) == "proportion" else 1


def _interval(row: EarlierStudy, measure: Measure, whole: float, label: str) -> tuple[float, float, float]:
    if row.successes is not None and row.trials is not None:  # Clopper and Pearson's.
        hits, misses = row.successes, row.trials - row.successes
        low = float(special.betaincinv(hits, misses + 1, 0.025)) if hits else 0
        return low, hits / row.trials, float(special.betaincinv(hits + 1, misses, 0.975)) if misses else 1
    centre, error = _on_scale(row, measure, whole)
    if not math.isfinite(centre + error):
        allowed = "above 0" if measure.scale == "log" else f"between 0 and {exact_number(whole)}"
        raise InputError(f"{label}: as {measure.title.split(',')[0].lower()}, its values must be {allowed}.")
    if measure.scale == "log" and error > 10:
        raise InputError(f"{label}: that standard error is too large to be one of a logarithm.")
    low, high = (float(measure.back(centre + side * _Z * error)) for side in (-1, 1))
    return low, (row.estimate or 0) / whole, high


def _on_scale(row: EarlierStudy, measure: Measure, whole: float) -> tuple[float, float]:
    estimate: Any = np.float64(row.estimate or 0) / whole
    with np.errstate(all="ignore"):
        if row.standard_error:
            return float(measure.forward(estimate)), row.standard_error / whole * measure.slope(estimate)
        width = np.ptp(measure.forward(np.array(row.interval) / whole))
        return float(measure.forward(estimate)), float(width / (2 * _Z))


def _patient_sd(given: EarlierStudies) -> float | None:
    """As typed, or else as the studies' sizes imply."""
    implied = [_on_scale(row, MEASURES["mean"], 1)[1] * row.trials**0.5 for row in given.rows if row.trials]
    return given.sd or (median(implied) if implied else None)


def _elicited(
    study: Study,
    given: EarlierStudies,
    measure: MeasureName,
    sd: float | None,
    prior_for: Callable[[Question], Prior | None],
) -> tuple[Distribution, str]:
    asked = next(
        (one for one in heterogeneity_questions(study, measure) if one.id == given.heterogeneity), None
    )
    if asked is None or not isinstance(asked.settings, HeterogeneitySettings):
        raise Refusal(
            "unsuited",
            "The question on differences between studies was removed, or no longer suits. Choose another.",
        )
    if not isinstance(ratio := prior_for(asked), Distribution):
        raise Refusal("no_priors", f"“{asked.name}” has no proper prior yet.")
    if measure == "mean" and not (sd := asked.settings.outcome_sd or sd):
        raise Refusal("unfinished", f"“{asked.name}” is in standard deviations. Give one patient's sd.")
    return asked.settings.but(outcome_sd=sd).implied[TAU].distribution(
        ratio
    ), f"that elicited in “{asked.name}”"


@lru_cache(maxsize=64)
def _found(
    rows: tuple[EarlierStudy, ...], measure: MeasureName, whole: float, tau: str | None, sd: float | None
) -> "NewStudyPrior":
    """Remembered, since every edit asks whether a chosen prior is still up to date."""
    from elicitor_gui.stats.earlier.evidence import BinomialResults, NormalResults, StudyResults
    from elicitor_gui.stats.earlier.new_study import new_study

    results: StudyResults
    if rows[0].counted:
        results = BinomialResults.of(*np.array([(row.successes, row.trials) for row in rows]).T)
    else:
        results = NormalResults.of(*np.array([_on_scale(row, MEASURES[measure], whole) for row in rows]).T)
    tau_prior: Any = tau and build(Spec.model_validate_json(tau))
    return new_study(results, MEASURES[measure].scale, tau_prior, sd=sd)


def _doubts(question: Question, given: EarlierStudies, found: "NewStudyPrior") -> Notes:
    whole, said = _whole(question, given), []
    if (cut := chance_beyond_limits(question, shifted(found, 0, whole))) > 0.01:
        text = f"{percent(cut, 2)} of the studies' prior lay beyond the question's limits, and was cut off."
        said.append(Note("prior_cut", text))
    if whole == 100 and all(not row.counted and (row.estimate or 0) < 1 for row in given.rows):
        said.append(Note("under_one_percent", "Every estimate is under 1%. If 0.25 means 25%, write 25."))
    return tuple(said)
