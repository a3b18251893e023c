"""A trial design's assurance, from the study's priors and from each expert's."""

from dataclasses import dataclass, replace
from typing import Unpack

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.notes import Note, Notes, hint
from elicitor_gui.phrasing import a_few
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.assurance.outcomes import TrialAnalysis
from elicitor_gui.stats.assurance.planning import known, power_for
from elicitor_gui.stats.assurance.scales import SCALES, SIGNS
from elicitor_gui.stats.assurance.trial import Assurance, PlannedTrial
from elicitor_gui.stats.conversion import as_distribution
from elicitor_gui.stats.dependence import concordance, correlation_matrix, linked_sets, quantities_in
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.families import Shifted
from elicitor_gui.study.decide.designs import DesignOptions, other_input, read_design, usable
from elicitor_gui.study.decide.effect_meaning import conflict, whole_of_rate
from elicitor_gui.study.naming import ByExpert, QuestionLike, StudyLike, as_study, question_in
from elicitor_gui.study.pooling.combining import beliefs_of, prior_notes, study_prior
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.trial_design import TrialDesign
from elicitor_gui.study.structure.dependence import concordances
from elicitor_gui.study.study import Study


@dataclass(frozen=True)
class StudyAssurance(Assurance):
    """Assurance from the study's priors, with each expert's beside it.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "assurance.json")
    >>> len(study_assurance(study, "Fall in blood pressure", n=200).by_expert)
    4

    References
    ----------
    The manual: Assurance (assurance.md).
    """

    by_expert: ByExpert[Assurance]
    size: int
    """Patients on control, or events in both arms."""
    least_size: int | None
    """That reaches the design's target. None if none does."""
    design: TrialDesign


def study_assurance(
    study: StudyLike, question: QuestionLike, **design: Unpack[DesignOptions]
) -> StudyAssurance:
    """The assurance of a trial whose effect is one of the study's questions, for the pool and each expert.

    Parameters
    ----------
    study
        As `load` gives it, or a project.
    question
        The effect, treated against control.
    **design
        Changes to the saved design, if there is one. `scale`, `better`, `n`, `events`, `target`, `alpha`,
        `allocation`, `accrual` and `follow_up` are as in `assurance`, but `scale` and `better` have no
        default unless the question's name makes them plain. `sd`, `control` and `control_median` are numbers
        or questions. `better_than` is a margin in the question's own terms, such as a hazard ratio of 1.3.
        With no size, the least that reaches the target (80%) is taken.

    Returns
    -------
    StudyAssurance
        As from `assurance`, and with `by_expert`, `size`, `least_size` and `design`.

    Examples
    --------
    >>> from importlib.resources import files
    >>> import elicitor_gui as el
    >>> study = el.load(files("elicitor_gui.resources") / "examples" / "assurance.json")
    >>> found = el.study_assurance(study, "Fall in blood pressure", n=200)
    >>> found.value < found.ceiling, len(found.by_expert)
    (True, 4)

    References
    ----------
    O'Hagan, A., Stevens, J. W. and Campbell, M. J. (2005). Pharmaceutical Statistics 4(3), 187-201.
    """
    study = as_study(study)
    return assure(study, read_design(study, question, **design))


def assure(study: Study, design: TrialDesign, progress: Progress = unwatched) -> StudyAssurance:
    question, asked = question_in(study, design.question), other_question(study, design)
    analysis = _analysis(question, design)

    def planned(expert: str | None, effect: Prior, other: Prior | None) -> PlannedTrial:
        second = _other(design, asked, other)
        test = power_for(analysis.scale.outcome, second)
        together = _concordance(study, expert, question, asked)
        effect = as_distribution(effect)
        return PlannedTrial(analysis, test, effect, second or known(1), design.allocation, 0, together)

    pooled = _pooled(study, asked) if asked else None
    trial = planned(None, _pooled(study, question), pooled)
    try:
        least = trial.least(design.target, progress)
    except Refusal as refusal:
        if refusal.code != "above_ceiling":
            raise
        if design.size is None:
            advice = f"{refusal} Give a size, or a lower target."
            raise Refusal(refusal.code, advice, **refusal.bounds) from None
        least = None
    size = design.size or least or 0
    found = trial.at(size)
    notes = [*trial.doubts(), *found.notes, *prior_notes(study, filter(None, (question, asked)))]
    others = {one.expert: one.prior for one in expert_priors(study, asked)} if asked else {}
    each, held = {}, expert_priors(study, question)
    for done, one in enumerate(held):
        progress(done / len(held))
        try:
            each[one.expert] = planned(one.expert, one.prior, others.get(one.expert, pooled)).at(size)
        except InputError as error:
            notes.append(Note("expert_left_out", f"{study.label(one.expert)} is left out. {error}"))
    if asked:
        notes += _on_other(study, question, asked, [study.label(one) for one in each if one not in others])
    fields = vars(replace(found, notes=tuple(notes)))
    return StudyAssurance(
        **fields, by_expert=ByExpert(study, each.items()), size=size, least_size=least, design=design
    )


def other_question(study: Study, design: TrialDesign) -> Question | None:
    if not isinstance(given := other_input(design), str):
        return None
    if found := next((one for one in usable(study) if one.id == given), None):
        return found
    raise Refusal("unfinished", "The trial's other input was removed, or is no quantity. Choose another.")


def _analysis(question: Question, design: TrialDesign) -> TrialAnalysis:
    if design.scale not in SCALES:
        raise Refusal(
            "no_scale", f"Say what the values of “{question.name}” are: their scale, such as an odds ratio."
        )
    scale = SCALES[design.scale]
    if reason := conflict(question, scale):
        raise Refusal("unsuited", f"“{question.name}” cannot be {scale.title}: {reason}.")
    if design.better is None:
        raise Refusal("no_direction", f"Say whether higher or lower values of “{question.name}” are better.")
    sign, edge = SIGNS[design.better], design.better_than
    if edge is not None and scale.null == 1 and edge <= 0:
        raise Refusal("bad_input", "The value to beat is a ratio, such as 1.3, and so is above 0.")
    if design.control_median is not None and None in (design.accrual, design.follow_up):
        raise Refusal("unfinished", "Give the times of accrual and of further follow-up. Either can be 0.")
    margin = 0 if edge is None else sign * float(scale.link.forward(edge))
    return TrialAnalysis(scale, sign, design.alpha, margin, design.accrual or 0, design.follow_up or 0)


def _pooled(study: Study, question: Question) -> Prior:
    if (held := study_prior(study, question)) is None:
        raise Refusal("no_answers", f"“{question.name}” has no prior yet. Ask the experts first.")
    return held.prior


def _other(design: TrialDesign, asked: Question | None, prior: Prior | None) -> Distribution | None:
    if asked is None:
        return known(given) if isinstance(given := other_input(design), float) else None
    whole = whole_of_rate(asked) if SCALES[design.scale].outcome == "binary" else 1
    return as_distribution(prior) if whole == 1 else Shifted(as_distribution(prior), stretch=1 / whole)


def _concordance(study: Study, expert: str | None, first: Question, second: Question | None) -> float:
    """As stated, or as passed on through other pairs."""
    for linked in linked_sets(concordances(beliefs_of(study, expert))) if second else ():
        if second and {first.id, second.id} <= set(order := quantities_in(linked)):
            return float(
                concordance(correlation_matrix(linked)[order.index(first.id), order.index(second.id)])
            )
    return 0.5


def _on_other(study: Study, question: Question, asked: Question, silent: list[str]) -> Notes:
    both = question, asked
    tied = not all(one.traits.asked for one in both) or any(
        {one.id for one in both} <= set(order.questions) for order in study.all(Order)
    )
    apart = f"Any tie between “{question.name}” and “{asked.name}” by a formula or an order is left out."
    borrowed = f"For {a_few(silent)}, with no answer on “{asked.name}”, the study's prior for it is used."
    return (Note("tie_ignored", apart),) * tied + (hint("prior_borrowed", borrowed),) * bool(silent)
