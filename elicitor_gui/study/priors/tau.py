"""A study's prior for the differences between studies, ready for a meta-analysis."""

from elicitor_gui.errors import Refusal
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.implied_parts import every_marginal
from elicitor_gui.study.kinds.heterogeneity import TAU
from elicitor_gui.study.naming import (
    QuestionLike,
    StudyLike,
    as_study,
    question_in,
)
from elicitor_gui.study.pooling.combining import study_prior


def tau_prior(study: StudyLike, question: QuestionLike) -> Distribution:
    """The study's own prior for tau, the standard deviation of true effects between studies.

    Parameters
    ----------
    study
        As from `load`.
    question
        One of its questions, of the kind ``heterogeneity``.

    Returns
    -------
    Distribution
        On the scale of log odds or log ratios; or, for a continuous outcome, in that outcome's unit.

    Examples
    --------
    >>> from importlib.resources import files
    >>> from elicitor_gui import load
    >>> study = load(str(files("elicitor_gui.resources") / "examples" / "heterogeneity.json"))
    >>> round(tau_prior(study, study.questions[0]).median(), 1)
    0.3

    References
    ----------
    See `tau_from_ratio`.
    """
    study = as_study(study)
    question = question_in(study, question)
    if TAU not in question.settings.implied:
        raise Refusal("unsuited", f"“{question.name}” is not about the differences between studies.")
    held = study_prior(study, question)
    if held is None or (tau := every_marginal(question, held.prior).get(TAU)) is None:
        raise Refusal("no_priors", f"“{question.name}” has no proper prior yet.")
    return tau
