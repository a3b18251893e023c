"""Reproducible joint draws of a study's quantities."""

from collections.abc import Sequence
from dataclasses import dataclass

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, Notes
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.stats.distribution import Floats
from elicitor_gui.study.joint.implied import incoherence
from elicitor_gui.study.naming import (
    ExpertLike,
    QuestionLike,
    StudyLike,
    as_study,
    holder_in,
    question_in,
)
from elicitor_gui.study.pooling.combining import beliefs_of, prior_notes
from elicitor_gui.study.records.relation import Reference
from elicitor_gui.study.structure.model import JointModel, joint_model, left_out
from elicitor_gui.study.structure.references import part_label, usable_parts
from elicitor_gui.study.structure.simulation import simulate
from elicitor_gui.study.study import Study

MOST_VALUES = 40_000_000
"""Draws times columns."""


@dataclass(frozen=True)
class Draws:
    """Joint draws, in `columns` by the quantities' names.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "inputs.json")
    >>> list(joint_draws(study, 10).columns)[:2]
    ['Floods in 30 years', 'Damage per flood']

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """

    columns: dict[str, Floats]
    """By question name, or ``name: part``. The same place in every column belongs to one joint draw."""
    notes: list[Note]


def joint_draws(
    study: StudyLike,
    count: int = 4000,
    seed: int = 0,
    expert: ExpertLike | None = None,
    only: Sequence[QuestionLike] | None = None,
    progress: Progress = unwatched,
) -> Draws:
    """Draws of every quantity, with shares that add up, dependence, and derived quantities that follow.

    Parameters
    ----------
    study
        A study or a project.
    count, seed
        The number of draws, and their seed. The same study, count and seed give the same draws.
    expert
        Whose priors to use, by name or id. None is the study's own.
    only
        The questions to draw. By default, all.
    progress
        A function that is told how far the work has got.

    Returns
    -------
    Draws
        An event's column holds its probability.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "inputs.json")
    >>> joint_draws(study, 1000).columns["Damage avoided"].shape
    (1000,)

    References
    ----------
    The manual: Several quantities (several-quantities.md).
    """
    study = as_study(study)
    expert, only = holder_in(study, expert), [only] if isinstance(only, str) else only
    wanted = study.questions if only is None else [question_in(study, one) for one in only]
    if seed < 0:
        raise InputError("The seed must be a whole number, 0 or more.")
    model = joint_model(beliefs_of(study, expert), wanted)
    most = MOST_VALUES // max(4, sum(len(usable_parts(question)) for question in model.questions.values()))
    if not 1 <= count <= most:
        raise InputError(f"The number of draws must be from 1 to {most:,} for this study.")
    drawn, failed = simulate(model, count, seed, progress)
    reasons = model.missing | failed
    columns: dict[str, Floats] = {}
    for question in wanted:
        for part in usable_parts(question):
            if (values := drawn.get(Reference(question=question.id, part=part))) is not None:
                name = part_label(question, part)
                while name in columns or (part and name in study.questions_by_name):
                    name += "'"
                columns[name] = values
    lacking = (left_out(one, reasons[one.id]) for one in wanted if one.id in reasons)
    return Draws(columns, [*lacking, *draw_notes(study, expert, model)])


def draw_notes(study: Study, expert: str | None, model: JointModel) -> Notes:
    of_priors = prior_notes(study, model.inputs) if expert is None else ()
    return *model.notes, *of_priors, *incoherence(study, expert, model)
