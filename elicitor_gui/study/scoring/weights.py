"""Cooke's classical model on a study: the experts' scores and weights, and the decision maker."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from elicitor_gui.errors import Refusal
from elicitor_gui.notes import Note, Notes
from elicitor_gui.phrasing import counted, exact_number, listed, percent, rounded_number
from elicitor_gui.stats.classical.model import ClassicalScores, weigh
from elicitor_gui.stats.classical.pool import pool_question
from elicitor_gui.stats.classical.weighting import Cutoff, Weighting
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Mixture
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.stats.keyed import by_key
from elicitor_gui.study.judging.answers import prior_of, standing_answers
from elicitor_gui.study.kinds.truth import NUMBER
from elicitor_gui.study.naming import (
    ByExpert,
    ExpertLike,
    QuestionLike,
    StudyLike,
    as_study,
    counting_in,
    expert_in,
    question_in,
)
from elicitor_gui.study.records.scoring import UserWeight
from elicitor_gui.study.scoring.scored_answers import calibration_assessments, scoring_of, tabulate, uncounted
from elicitor_gui.study.study import Study

Weights = str | Mapping[str, float] | Sequence[float]
"""A kind of weights, or user weights: by the experts' code names or real names, or in their order."""

ENOUGH_QUESTIONS = 8
"""With fewer calibration questions than this, the model says that they are too few."""


@dataclass(frozen=True)
class ExpertScore:
    """Higher is better. The scores are NaN for an expert who answered no calibration question, or too few."""

    id: str
    name: str
    """The code name. `Study.label` gives the real one."""
    answered: int
    calibration: float
    information: float
    combined: float
    weight: float
    """The share on a question that all answered. Item weights vary around it from question to question."""
    hits: tuple[int, ...]
    """How many true values fell below the first quantile, between each pair, and above the last."""

    @property
    def scored(self) -> bool:
        return any(self.hits)


@dataclass(frozen=True)
class ClassicalModel:
    """The decision maker's scores on the calibration questions, and the experts'. Higher is better.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> round(classical_model(study).calibration, 2)
    0.66

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """

    calibration: float
    information: float
    combined: float
    cutoff: float
    """The one that was applied."""
    weighting: Weighting
    levels: tuple[float, ...]
    questions: tuple[str, ...]
    fewest: int
    """The smallest number of calibration questions that a scored expert answered."""
    experts: tuple[ExpertScore, ...]
    notes: Notes

    @property
    def description(self) -> str:
        return _described(self.weighting, self.cutoff)


@dataclass(frozen=True)
class DecisionMaker:
    """A pool by the classical model, with the `weights` in it. It works wherever a distribution does.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> round(sum(decision_maker(study, "Yield").weights.values()), 6)
    1.0

    References
    ----------
    The manual: Scoring and weighting experts (scoring.md).
    """

    distribution: Distribution
    weights: Mapping[str, float]
    """The share of each expert who answered, by id. Names find them too."""
    description: str
    notes: Notes


def weighting_of(
    study: Study,
    weights: Weights | None = None,
    cutoff: Cutoff | None = None,
    overshoot: float | None = None,
    power: float | None = None,
) -> Weighting:
    """The study's saved settings, with any that are given here in their place."""
    saved = scoring_of(study)
    if (named := by_key(weights)) is not None:
        kind, user = "user", _by_name(study, named)
    elif weights is None or isinstance(weights, str):
        kind = saved.weights if weights is None else weights
        user = tuple(user_weight(study, expert.id) for expert in study.experts) if kind == "user" else ()
    else:
        kind, user = "user", tuple(number_list(cast(Any, weights), "weights").tolist())
    return Weighting(
        kind,
        saved.cutoff if cutoff is None else cutoff,
        saved.overshoot if overshoot is None else overshoot,
        saved.power if power is None else power,
        user,
    )


def user_weight(study: Study, expert: str) -> float:
    given = study.get(UserWeight, expert)
    return given.weight if given else 1.0


def classical_model(
    study: StudyLike,
    weights: Weights | None = None,
    cutoff: Cutoff | None = None,
    *,
    overshoot: float | None = None,
    power: float | None = None,
) -> ClassicalModel:
    """Score and weight the experts by Cooke's classical model.

    What is not given is taken from the study's settings: at first global weights, the best cut-off, an
    overshoot of 0.1 and a power of 1.

    Parameters
    ----------
    study
        A study or a project.
    weights
        ``"equal"``, ``"global"``, ``"item"``, ``"user"``, weights by name, or one weight for each expert.
    cutoff
        A calibration score (0 for none) or ``"best"``. It applies to global and item weights.
    overshoot
        The share of its length by which a question's range is widened at each end.
    power
        It multiplies the number of questions in the calibration test.

    Returns
    -------
    ClassicalModel

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> [round(expert.weight, 2) for expert in classical_model(study, "global", cutoff=0).experts]
    [0.84, 0.12, 0.04]

    References
    ----------
    Cooke's classical model.
    The manual: Scoring and weighting experts (scoring.md).
    """
    study = as_study(study)
    weighting = weighting_of(study, weights, cutoff, overshoot, power)
    model, table = _model(study, weighting), calibration_assessments(study)
    columns = (column.tolist() for column in (model.hits.astype(int), *model.experts, model.overall_weights))
    experts = tuple(
        ExpertScore(
            one.id,
            one.code,
            table.dropouts.get(one.id, sum(hits)),
            calibration,
            information,
            calibration * information,
            weight,
            tuple(hits),
        )
        for one, hits, calibration, information, weight in zip(study.experts, *columns, strict=True)
    )
    return ClassicalModel(
        calibration=model.calibration,
        information=model.information,
        combined=model.calibration * model.information,
        cutoff=model.cutoff,
        weighting=weighting,
        levels=tuple(table.assessments.levels.tolist()),
        questions=tuple(question.name for question in table.questions),
        fewest=model.fewest,
        experts=experts,
        notes=calibration_notes(study),
    )


def decision_maker(
    study: StudyLike,
    question: QuestionLike,
    weights: Weights | None = None,
    cutoff: Cutoff | None = None,
    *,
    round: int | None = None,
    experts: Collection[ExpertLike] | None = None,
) -> DecisionMaker:
    """The classical model's pool for a quantity, inside its hard limits.

    Scores always come from the whole panel, in the round that the study's settings name.

    Parameters
    ----------
    study
        A study or a project.
    question
        Its name, its id or its record.
    weights, cutoff
        As for `classical_model`.
    round
        The answers standing at this round are used. By default, the latest.
    experts
        Those whose answers are pooled. By default, all.

    Returns
    -------
    DecisionMaker

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "calibration.csv")
    >>> round(decision_maker(study, "Yield").distribution.median(), 1)
    9.0

    References
    ----------
    Cooke's classical model.
    The manual: Scoring and weighting experts (scoring.md).
    """
    study = as_study(study)
    asked = question_in(study, question)
    members = None if experts is None else {counting_in(study, one) for one in experts}
    if asked.traits.truth is not NUMBER:
        raise Refusal("not_a_quantity", "The classical model pools only questions about one quantity.")
    weighting = weighting_of(study, weights, cutoff)
    model = _model(study, weighting) if weighting.scheme.earned else None
    answers = [
        one for one in standing_answers(study, asked, round) if members is None or one.expert in members
    ]
    table = tabulate(study, [(asked, answers)])
    if not table.assessments.answered.any():
        raise Refusal("no_answers", "Nobody has answered this question yet.")
    distribution, shares = pool_question(table.assessments, weighting, model, asked.lower, asked.upper)
    by_expert = dict(zip((expert.id for expert in study.experts), shares.tolist(), strict=True))
    if asked.traits.values.whole or not all(one.points(asked)[0] for one in answers):
        # Straight lines between quantiles would lose whole numbers and lumps, so the priors are mixed.
        priors: list[Any] = [prior_of(asked, one) for one in answers]
        if any(prior.has_atoms for prior in priors):
            distribution = Mixture(priors, [by_expert[one.expert] for one in answers])
    scored = calibration_assessments(study).notes if model else ()
    earned = [*_cautions(study)] if model else []
    earned += (note.reworded(f"In the calibration questions: {note}") for note in scored)
    return DecisionMaker(
        distribution,
        ByExpert(study, ((answer.expert, by_expert[answer.expert]) for answer in answers)),
        _described(weighting, model.cutoff if model else 0),
        (*earned, *table.notes, *uncounted(study, asked, round, members)),
    )


def calibration_notes(study: Study) -> Notes:
    """Those that bear on any score or weight that is earned on the calibration questions."""
    return *_cautions(study), *calibration_assessments(study).notes


@lru_cache(maxsize=8)
def _model(study: Study, weighting: Weighting) -> ClassicalScores:
    return weigh(calibration_assessments(study).assessments, weighting)


def _by_name(study: Study, weights: Mapping[str, float]) -> tuple[float, ...]:
    given = {expert_in(study, name).id: weight for name, weight in weights.items()}
    return tuple(given.get(expert.id, 0.0) for expert in study.experts)


def _described(weighting: Weighting, cutoff: float) -> str:
    parts = [weighting.scheme.title]
    if weighting.scheme.earned and weighting.cutoff == "best":
        parts.append(f"best cut-off ({rounded_number(cutoff)})")
    elif weighting.scheme.earned:
        parts.append(f"cut-off {exact_number(cutoff)}" if cutoff else "no cut-off")
    if weighting.overshoot != Weighting.overshoot:
        parts.append(f"overshoot {percent(weighting.overshoot)}")
    if weighting.power != Weighting.power:
        parts.append(f"power {exact_number(weighting.power)}")
    return ", ".join(parts)


def _who(codes: Sequence[str]) -> str:
    return listed(codes) if len(codes) <= 3 else counted(len(codes), "expert")


def _cautions(study: Study) -> Iterator[Note]:
    table = calibration_assessments(study)
    total, dropouts = len(table.questions), table.dropouts
    answered = list(zip(study.experts, table.assessments.answered.sum(axis=0).tolist(), strict=True))
    if total < ENOUGH_QUESTIONS:
        yield Note(
            "few_questions",
            f"With only {counted(total, 'calibration question')}, there are too few to tell good experts "
            f"from lucky ones. Use {ENOUGH_QUESTIONS} or more before relying on these weights.",
        )
    if (fewest := min((count for _, count in answered if count), default=total)) < total:
        least = next(expert for expert, count in answered if count == fewest)
        yield Note(
            "fewer_answers",
            f"{least.code} answered only {fewest} of the {total} calibration questions, so everybody's "
            f"calibration is tested as if there were {fewest}."
            + (" That is too few to tell experts apart." if fewest < ENOUGH_QUESTIONS <= total else ""),
        )
    if unscored := [expert.code for expert, count in answered if count == 0 and expert.id not in dropouts]:
        yield Note(
            "unscored", f"{_who(unscored)} answered no calibration question, and so can earn no weight."
        )
    if dropouts:
        yield Note(
            "dropout",
            f"{_who([expert.code for expert in study.experts if expert.id in dropouts])} answered fewer "
            "than half as many calibration questions as the fullest expert, and so can earn no weight.",
        )
