"""What one holder's priors imply for other questions."""

from elicitor_gui.notes import Note, Notes
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.naming import (
    ExpertLike,
    QuestionLike,
    StudyLike,
    as_study,
    holder_in,
    question_in,
)
from elicitor_gui.study.pooling.combining import beliefs_of, derive_for_study
from elicitor_gui.study.structure.coherence import Violation, broken_relations
from elicitor_gui.study.structure.derived import DerivedPrior, derive
from elicitor_gui.study.structure.model import JointModel
from elicitor_gui.study.study import Study


def derived_prior(
    study: StudyLike,
    question: QuestionLike,
    expert: ExpertLike | None = None,
    round: int | None = None,
    progress: Progress = unwatched,
) -> DerivedPrior:
    """The prior of a quantity that is worked out from others, or a `Refusal` that says what is lacking.

    Parameters
    ----------
    study
        A study or a project.
    question
        Its name, its id or its record.
    expert
        Whose priors to use, by name or id. None is the study's own.
    round
        The answers standing at this round are used. By default, the latest.
    progress
        A function that is told how far the work has got.

    Returns
    -------
    DerivedPrior

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "inputs.json")
    >>> derived_prior(study, "Damage avoided").prior.median() > 0
    True

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """
    study = as_study(study)
    question = question_in(study, question)
    if expert is None:
        return derive_for_study(study, question, round, progress)
    return derive(beliefs_of(study, holder_in(study, expert), round), question, progress)


def violations(study: StudyLike, expert: ExpertLike | None, round: int | None = None) -> list[Violation]:
    """The relations between events that an expert's probabilities, or the study's, break.

    Parameters
    ----------
    study
        A study or a project.
    expert
        Whose priors to use, by name or id. None is the study's own.
    round
        The answers standing at this round are used. By default, the latest.

    Returns
    -------
    list[Violation]
        Empty if they hold together.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "first-workshop.json")
    >>> violations(study, "Expert Alder")
    []

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """
    study = as_study(study)
    return broken_relations(beliefs_of(study, holder_in(study, expert), round))


def incoherence(study: Study, expert: str | None, model: JointModel) -> Notes:
    """On the relations that the events of a model break."""
    return tuple(
        Note("incoherent", f"Related events do not agree. {one.message}")
        for one in violations(study, expert)
        if any(event in model.questions for relation in one.relations for event in relation.events)
    )
