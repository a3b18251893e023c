"""Choosing priors as a command or a script asks for them: by words, for some questions or for all."""

from collections.abc import Sequence
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, Notes, by_question
from elicitor_gui.phrasing import counted
from elicitor_gui.study.common_family import families_for
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.naming import ExpertLike, counting_in, unknown
from elicitor_gui.study.pooling.choosing import decision_for
from elicitor_gui.study.pooling.combining import SOURCES
from elicitor_gui.study.pooling.conjugates import CONJUGATES
from elicitor_gui.study.pooling.consensus import has_last_word
from elicitor_gui.study.pooling.expert_priors import groups
from elicitor_gui.study.pooling.sources import cooke_applies, scored_source
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

NEAREST = "nearest"
SOURCE_NAMES = ("cooke", *(name for name in SOURCES if name != "derived"))


def recipe_for(
    study: Study, source: str, family: str | None = None, expert: ExpertLike | None = None, **fields: Any
) -> Recipe:
    """``cooke`` is the decision maker of the study's scoring settings. Fields that are None are left out."""
    if source not in SOURCE_NAMES:
        raise unknown("source", source, SOURCE_NAMES)
    if (source == "expert") != (expert is not None):
        raise InputError("To use one expert's answer, give both the source “expert” and the expert's name.")
    recipe = Recipe.make(
        source=scored_source(study) if source == "cooke" else source,
        weighted=source != "expert",
        expert="" if expert is None else counting_in(study, expert),
        summarised=bool(family) and not fields.get("conjugate"),
        family="" if family in (None, NEAREST) else family,
        **{name: value for name, value in fields.items() if value is not None},
    )
    fitted = dict.fromkeys(name for question in study.questions for name in families_for(question))
    offered = CONJUGATES if recipe.conjugate else fitted
    if recipe.family and recipe.family not in offered:
        raise unknown("family", family, [NEAREST, *offered])
    if recipe.group and recipe.group not in groups(study):
        raise unknown("subgroup", recipe.group, groups(study))
    if recipe.round not in (None, *study.round_numbers):
        raise InputError(f"There is no round {recipe.round}: the last is round {study.last_round}.")
    return recipe


def choose_several(study: Study, recipe: Recipe, named: Sequence[Question] = ()) -> tuple[Edit, Notes]:
    """For every question named, or none of them. With no names, for each that it suits, noting the rest.

    A consensus that stands, and a prior that is not made from the answers, give way only when named.
    """
    decisions, left = [], []
    for question in named or [one for one in study.questions if one.traits.asked]:
        try:
            if not named:
                _require_open(study, question, recipe)
            decisions.append(decision_for(study, question, recipe))
        except InputError as error:
            if named:
                error.args = (f"“{question.name}”: {error}",)
                raise
            left.append((question.name, (Note("not_chosen", f"Left as it was. {error}"),)))
    notes = by_question(left)
    if not decisions:
        raise InputError(" ".join(["No prior was chosen.", *(notes[:3] or ["The study has no questions."])]))
    what = f"the prior for “{named[0].name}”" if len(named) == 1 else counted(len(decisions), "prior")
    return study.edit(f"Choose {what}", decisions), notes


def unweighted(study: Study) -> list[Question]:
    """The questions of interest that have no chosen prior, though calibration could weight their answers."""
    return [
        one
        for one in study.questions
        if one.truth is None
        and not study.choice(one)
        and cooke_applies(study, one)
        and study.answers_to(one.id)
        and not has_last_word(study, one)
    ]


def _require_open(study: Study, question: Question, recipe: Recipe) -> None:
    if (held := study.choice(question)) and held.recipe is None:
        raise InputError("Its prior is not made from the answers. Name the question to replace it.")
    agreed = has_last_word(study, question) and (
        held is None or (held.recipe or recipe).source == "consensus"
    )
    if agreed and recipe.source != "consensus":
        raise InputError("The group's consensus stands. Name the question to replace it.")
