"""The parts of a prior that are not asked, but follow from the one value that is."""

from typing import NamedTuple

from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.study.records.question import Question


class ImpliedPart(NamedTuple):
    question: Question
    """As if it had been asked, for its own name and scale."""
    distribution: Distribution


def implied_parts(question: Question, prior: Prior) -> dict[str, ImpliedPart]:
    """By label. An improper or a discrete prior has none, nor has one from before the question's limits."""
    asked = prior.marginals().get("")
    if asked is None or asked.has_atoms or not question.allows(asked.support()[0]):
        return {}
    return {
        label: ImpliedPart(Question(name=label, lower=0), implied.distribution(asked))
        for label, implied in question.settings.implied.items()
    }


def every_marginal(question: Question, prior: Prior) -> dict[str, Distribution]:
    return prior.marginals() | {
        label: one.distribution for label, one in implied_parts(question, prior).items()
    }
