"""The slow part of drawing a question: its answers fitted, put on a scale and lined up."""

from dataclasses import dataclass, replace

from elicitor_gui.plots.pooling.scales import experts_scale
from elicitor_gui.plots.scale import Scale
from elicitor_gui.study.judging.answers import prior_of
from elicitor_gui.study.pooling.comparison import Other, other
from elicitor_gui.study.pooling.consensus import consensus_answer
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.pooling.pool_preview import PoolPreview, preview_of
from elicitor_gui.study.records.decision import Decision, QuestionWeight, Recipe, SignOff
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

_MOST_AT_ONCE = 60


@dataclass(frozen=True)
class Wanted:
    question: Question
    round: int | None
    group: str
    others: tuple[str, ...]
    """The sources to draw besides the pools."""
    part: str
    close_up: bool | None
    """None closes in only if the typical answer would be too narrow to see."""


@dataclass(frozen=True, eq=False)
class Prepared:
    study: Study
    wanted: Wanted
    preview: PoolPreview
    scale: Scale
    close_up: bool
    parts: list[str]
    others: list[Other]

    def serves(self, study: Study, wanted: Wanted) -> bool:
        """Whether it still holds. Weights, sign-offs and chosen priors alter only derived questions."""
        idle = (QuestionWeight.table, Decision.table, SignOff.table) if wanted.question.traits.asked else ()
        then = self.study.sections
        return wanted == self.wanted and all(
            place[0] in idle or section is then.get(place) for place, section in study.sections.items()
        )


def is_quick(study: Study, question: Question) -> bool:
    """Whether the answers can be lined up on the GUI thread."""
    return question.traits.asked and len(study.experts) <= _MOST_AT_ONCE


def prepare(study: Study, wanted: Wanted) -> Prepared | None:
    """None while there is nothing to draw."""
    question = wanted.question
    held_priors = expert_priors(study, question, wanted.round, wanted.group)
    agreed = consensus_answer(study, question, wanted.round)
    priors = [one.prior for one in held_priors]
    if agreed and (prior := prior_of(question, agreed)):
        priors.append(prior)
    if not priors:
        return None
    parts = list(question.judged_in(priors[0]))
    part = wanted.part if wanted.part in parts else parts[0]
    scale, close_up = experts_scale(question, [prior.marginals()[part] for prior in priors], wanted.close_up)
    preview = preview_of(question, held_priors, part, scale.slices)
    recipes = (Recipe(source=source, round=wanted.round, group=wanted.group) for source in wanted.others)
    others = [other(study, preview, recipe) for recipe in recipes]
    return Prepared(study, replace(wanted, part=part), preview, scale, close_up, parts, others)
