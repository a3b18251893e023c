"""Where one holder's priors break an order, and what to move."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from elicitor_gui.phrasing import chance, percent
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.ordering import Crossing, crossing
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.orders import Ladder, ladder_of, ladders
from elicitor_gui.study.values import computed_value
from elicitor_gui.translation import tr, translatable

CAP = "Cap the tails"
"""What the facilitator's choice is called."""
_FOUND = {
    "middle": translatable(
        "The middle value is {lower_value} for “{lower}”, but {higher_value} for “{higher}”."
    ),
    "high": translatable(
        "With a chance of {chance}, “{lower}” passes {lower_value}, but “{higher}” only {higher_value}."
    ),
    "low": translatable(
        "With a chance of {chance}, “{higher}” falls to {higher_value}, but “{lower}” only to {lower_value}."
    ),
}
_MOVES = {
    "middle": translatable("Move “{lower}” down, or “{higher}” up."),
    "high": translatable("Move the high end of “{lower}” down, or that of “{higher}” up."),
    "low": translatable("Move the low end of “{higher}” up, or that of “{lower}” down."),
}


@dataclass(frozen=True)
class Breach:
    higher: Question
    lower: Question
    crossing: Crossing
    forgiven: bool
    """Whether it lies in tails that the facilitator has chosen to cap."""

    @property
    def rule(self) -> str:
        return tr(
            "“{lower}” cannot be above “{higher}”.", lower=self.lower.shown(), higher=self.higher.shown()
        )

    @property
    def found(self) -> str:
        """The rule, and values that break it."""
        return self._said(_FOUND)

    @property
    def message(self) -> str:
        """For the expert: with what to move."""
        return self._said(_MOVES, _FOUND)

    @property
    def capping(self) -> str:
        return tr(
            "“{lower}” is held down to “{higher}” in about {share} of cases, where their tails cross.",
            lower=self.lower.shown(),
            higher=self.higher.shown(),
            share=percent(self.crossing.levels.size / 100),
        )

    def _said(self, *sentences: Mapping[str, str]) -> str:
        names = {"higher": self.higher.shown(), "lower": self.lower.shown()}
        said = [self.rule]
        for side, at in self._examples().items():
            level, higher, lower = (float(column[at]) for column in self.crossing)
            values = {
                name: computed_value(self.lower, value, 10 * (lower - higher))
                for name, value in (("higher_value", higher), ("lower_value", lower))
            }
            gaps = {"chance": chance(min(level, 1 - level)), **names, **values}
            said += (tr(one[side], **gaps) for one in sentences)
        return " ".join(said)

    def _examples(self) -> dict[str, int]:
        """The medians if they cross. Else, on each side, the quartile or the furthest level that does."""
        levels = self.crossing.levels
        if 0.5 in levels:
            return {"middle": int(np.argmax(levels == 0.5))}
        sides = (("low", levels < 0.5, 0.25), ("high", levels > 0.5, 0.75))
        return {
            side: int(np.argmax(here * (np.abs(levels - 0.5) + (levels == quartile))))
            for side, here, quartile in sides
            if here.any()
        }


def answered(beliefs: Beliefs, ladder: Ladder) -> dict[str, Distribution]:
    priors = {id: beliefs.prior(question) for id, question in ladder.questions.items()}
    return {id: prior for id, prior in priors.items() if isinstance(prior, Distribution)}


def breaches(ladder: Ladder, priors: Mapping[str, Distribution], at: str = "") -> list[Breach]:
    """Between neighbours; or only between the question with the id `at` and its own."""
    found = []
    for lower, above in ladder.among(priors).items():
        for higher in above:
            if at in ("", higher, lower) and not (met := crossing(priors[higher], priors[lower])).coherent:
                ends = ladder.questions[higher], ladder.questions[lower]
                found.append(Breach(*ends, met, ladder.capped and met.in_tails))
    return found


def unforgiven(found: Iterable[Breach]) -> list[Breach]:
    return [one for one in found if not one.forgiven]


def breaches_at(beliefs: Beliefs, question: Question, prior: Prior | None) -> list[Breach]:
    """Those that are not forgiven. `prior` stands in for the question's answer, as during a drag."""
    ladder = ladder_of(beliefs.study).get(question.id)
    if ladder is None or ladder.fault or not isinstance(prior, Distribution):
        return []
    return unforgiven(breaches(ladder, answered(beliefs, ladder) | {question.id: prior}, question.id))


def all_breaches(beliefs: Beliefs) -> list[Breach]:
    """Those that are not forgiven, in every order."""
    sound = (ladder for ladder in ladders(beliefs.study) if not ladder.fault)
    return unforgiven(one for ladder in sound for one in breaches(ladder, answered(beliefs, ladder)))


def neighbours(beliefs: Beliefs, question: Question) -> dict[str, Distribution]:
    """The same holder's nearest answers above and below the question, by the names that an expert reads."""
    ladder = ladder_of(beliefs.study).get(question.id)
    if ladder is None or ladder.fault:
        return {}
    priors = answered(beliefs, ladder)
    above = ladder.among({*priors, question.id})
    near = [*above[question.id], *(id for id in above if question.id in above[id])]
    return {ladder.questions[id].shown(): priors[id] for id in near}


def remedy(found: list[Breach], of_study: bool) -> str:
    """What the facilitator can do to get draws."""
    if all(one.crossing.in_tails for one in found):
        return f"Only the tails cross. To get draws, tick “{CAP}” under Elicit › Order, or have them revised."
    if of_study:
        return (
            "Elicit › Order shows whose answers to revise. If all are in order, choose the same kind of "
            "pool, of the same experts with the same weights, for both under Priors › Pools."
        )
    return "These answers are kept, but give no draws until they are revised."


def why_refused(beliefs: Beliefs, found: list[Breach]) -> str:
    """An expert may read this in a turn, in place of a derived result."""
    if beliefs.expert != GROUP:
        capping = [tr("Or the facilitator can choose to cap the tails, under Elicit › Order.")]
        told = [one.message for one in found[:2]]
        return " ".join(told + capping * all(one.crossing.in_tails for one in found))
    return f"{found[0].found} {remedy(found, of_study=True)}"
