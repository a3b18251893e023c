"""Which of a study's inputs matter to a derived quantity, or to a choice."""

from collections.abc import Mapping
from dataclasses import replace

from elicitor_gui.errors import Refusal
from elicitor_gui.progress import Progress, stage, unwatched
from elicitor_gui.stats.inputs.columns import Pairs
from elicitor_gui.stats.inputs.information import InformationValue, information_value, require_options
from elicitor_gui.stats.inputs.variance import VarianceShares, variance_shares
from elicitor_gui.study.decide.choices import choice_named, read_choice
from elicitor_gui.study.decide.input_draws import input_draws
from elicitor_gui.study.naming import (
    ExpertLike,
    QuestionLike,
    StudyLike,
    as_study,
    holder_in,
    question_in,
)
from elicitor_gui.study.records.alternatives import Alternatives
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Derivation, Reference
from elicitor_gui.study.structure.references import path_ends, path_formula, read_expression
from elicitor_gui.study.study import Study


def rankable(study: Study) -> list[Question]:
    """The derived questions, and then the branches of an event tree that a path of chances leads to."""
    return [*(one for one in study.questions if not one.traits.asked), *path_ends(study)]


def rank_inputs(
    study: StudyLike,
    question: QuestionLike,
    *,
    expert: ExpertLike | None = None,
    pairs: Pairs = False,
    log: bool = False,
    progress: Progress = unwatched,
) -> VarianceShares:
    """Each input's share of the variance of a derived quantity, from 40,000 joint draws.

    Parameters
    ----------
    study
        As `load` gives it.
    question
        A derived question, or its name. A branch of an event tree stands for the chance of its whole path.
    expert
        The name, code name or id of the expert whose answers to use. None uses the study's priors.
    pairs
        Pairs of inputs' names to take together. True takes every pair of the ten leading inputs.
    log
        Whether to divide up the variance of the result's log.
    progress
        Called with the fraction done.

    Returns
    -------
    VarianceShares
        With `first_order` and `pairs`, each greatest first, and `notes`.

    Examples
    --------
    >>> from importlib.resources import files
    >>> import elicitor_gui as el
    >>> study = el.load(files("elicitor_gui.resources") / "examples" / "inputs.json")
    >>> next(iter(el.rank_inputs(study, "Damage avoided").first_order))
    'Floods in 30 years'

    References
    ----------
    Strong, M., Oakley, J. E. and Brennan, A. (2014). Medical Decision Making 34(3), 311-326.
    """
    study = as_study(study)
    question = question_in(study, question)
    formulas = {question.name: _formula(study, question)}
    drawn = input_draws(study, formulas, holder_in(study, expert), stage(progress, 0, 0.5))
    found = variance_shares(
        drawn.inputs, drawn.results[question.name], pairs=pairs, log=log, progress=stage(progress, 0.5, 1)
    )
    return replace(found, notes=(*found.notes, *drawn.notes))


def value_of_learning(
    study: StudyLike,
    choice: Alternatives | str | Mapping[str, str | float],
    *,
    expert: ExpertLike | None = None,
    pairs: Pairs = False,
    progress: Progress = unwatched,
) -> InformationValue:
    """The best option of a choice, and what learning each input is worth, from 40,000 joint draws.

    Parameters
    ----------
    study
        As `load` gives it.
    choice
        The name of a saved choice; or by name, a formula for each option's value, larger being better.
    expert
        The name, code name or id of the expert whose answers to use. None uses the study's priors.
    pairs
        Pairs of inputs' names to learn together. True takes every pair of the ten leading inputs.
    progress
        Called with the fraction done.

    Returns
    -------
    InformationValue
        With `best_option`, `means`, `evpi`, `evppi`, `pairs`, `too_small` and `notes`.

    Examples
    --------
    >>> from importlib.resources import files
    >>> import elicitor_gui as el
    >>> study = el.load(files("elicitor_gui.resources") / "examples" / "inputs.json")
    >>> el.value_of_learning(study, {"Wait": 0, "Build": "[Damage avoided] - [Cost of the wall]"}).best_option
    'Build'

    References
    ----------
    Strong, M., Oakley, J. E. and Brennan, A. (2014). Medical Decision Making 34(3), 311-326.
    """
    study = as_study(study)
    if isinstance(choice, str):
        choice = choice_named(study, choice)
    elif not isinstance(choice, Alternatives):
        choice = read_choice(study, "Choice", choice)
    require_options(len(choice.options))
    if blank := next((one for one in choice.options if not one.formula), None):
        raise Refusal("unfinished", f"Write a formula for the value of “{blank.name}”.")
    formulas = {one.name: one.derivation() for one in choice.options}
    drawn = input_draws(study, formulas, holder_in(study, expert), stage(progress, 0, 0.5))
    found = information_value(drawn.inputs, drawn.results, pairs=pairs, progress=stage(progress, 0.5, 1))
    return replace(found, notes=(*found.notes, *drawn.notes))


def _formula(study: Study, question: Question) -> Derivation:
    if not question.traits.asked:
        return Derivation(question="", formula="x0", inputs=(Reference(question=question.id),))
    if question in path_ends(study):
        return read_expression(study, path_formula(study, question, question))
    raise Refusal(
        "not_derived",
        f"“{question.name}” is asked directly, and has no inputs. Choose a derived question, or a branch of "
        "an event tree.",
    )
