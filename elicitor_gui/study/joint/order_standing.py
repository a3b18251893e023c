"""How each expert, the group and the study's own priors stand with the declared orders."""

from collections.abc import Iterator
from typing import NamedTuple

from elicitor_gui.phrasing import a_few
from elicitor_gui.study.pooling.combining import beliefs_of
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.breaches import Breach, answered, breaches, breaches_at, remedy, unforgiven
from elicitor_gui.study.structure.orders import Ladder, ladder_of
from elicitor_gui.study.study import Study


class OrderStanding(NamedTuple):
    holder: str | None
    """An expert's id, `GROUP`, or None for the study's priors."""
    breaches: list[Breach]
    unanswered: list[Question]

    @property
    def broken(self) -> list[Breach]:
        return unforgiven(self.breaches)

    @property
    def text(self) -> str:
        if self.broken:
            return " ".join(one.found for one in self.broken)
        lacking = a_few([f"“{one.name}”" for one in self.unanswered])
        said = [*(one.capping for one in self.breaches), *[f"No answer to {lacking}."] * bool(lacking)]
        return " ".join(said) or "In order."

    @property
    def advice(self) -> str:
        return remedy(self.broken, of_study=self.holder is None) if self.broken else ""


def order_standings(ladder: Ladder, round: int | None = None) -> Iterator[OrderStanding]:
    """The study's priors first. The group is listed only if it has answered. There must be no fault."""
    study = ladder.study
    for holder in (None, *(expert.id for expert in study.experts_by_code), GROUP):
        priors = answered(beliefs_of(study, holder, round), ladder)
        if priors or holder != GROUP:
            unanswered = [one for id, one in ladder.questions.items() if id not in priors]
            yield OrderStanding(holder, breaches(ladder, priors), unanswered)


def order_doubts(study: Study, question: Question) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """The code, experts and detail of each finding. A breach goes under the quantity that is too high."""
    if (ladder := ladder_of(study).get(question.id)) is None:
        return
    if ladder.fault:
        if question.id == next(iter(ladder.questions)):
            yield "unsound_order", (), ladder.fault
        return

    def too_high(holder: str | None) -> list[Breach]:
        beliefs = beliefs_of(study, holder)
        return [
            one for one in breaches_at(beliefs, question, beliefs.prior(question)) if one.lower == question
        ]

    by_expert = {one.id: found for one in study.experts_by_code if (found := too_high(one.id))}
    if every := [one for found in by_expert.values() for one in found]:
        rules = " ".join(dict.fromkeys(one.rule for one in every))
        yield "out_of_order", tuple(by_expert), f"{rules} {remedy(every, of_study=False)}"
    if found := too_high(None):
        yield "priors_out_of_order", (), f"{found[0].found} {remedy(found, of_study=True)}"
