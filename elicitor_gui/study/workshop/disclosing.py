"""What an expert may see of the others' answers, once the facilitator has revealed a round."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.families import Probability
from elicitor_gui.stats.regression.prior import through
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.kinds.regression import RegressionSettings
from elicitor_gui.study.pooling.pool_preview import LEVELS, chance_outline
from elicitor_gui.study.privacy.masking import masking
from elicitor_gui.study.record import Rewrite
from elicitor_gui.study.records.expert import code_order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Assignment, Disclosure
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.rounds import round_of

Bands = Mapping[str, Sequence[float]]


def bands_of(prior: Prior | None, hidden: Container[str] = ()) -> Bands:
    return {
        part: (chance_outline(one) if isinstance(one, Probability) else one.ppf(LEVELS)).tolist()
        for part, one in (prior.marginals() if prior else {}).items()
        if part not in hidden
    }


def middle_curves(question: Question, everyone: Mapping[str, Bands]) -> dict[str, Prior]:
    """For a regression, the curve through each one's middle values."""
    settings, curves = question.settings, dict[str, Prior]()
    if isinstance(settings, RegressionSettings) and not settings.problem:
        cases, middle = settings.judged[: len(settings.design.cases)], LEVELS.index(0.5)
        for name, bands in everyone.items():
            if all(case in bands for case in cases):
                with suppress(InputError):  # A middle value can round to a limit.
                    curves[name] = through(settings.design, [bands[case][middle] for case in cases])
    return curves


def last_revealed(study: Study, before: int) -> int | None:
    return max(
        (one for one in study.round_numbers if one < before and round_of(study, one).revealed), default=None
    )


def disclosed_in(questionnaire: Study, topic: str) -> list[Disclosure]:
    return sorted(questionnaire.all(Disclosure, topic), key=lambda one: code_order(one.code))


class Disclosures:
    """For those who answer in `round`. Each question is worked out once, in the language of the moment."""

    def __init__(self, study: Study, round: int) -> None:
        self._study, self._round = study, last_revealed(study, round)
        self._known: dict[str, list[Disclosure]] = {}

    def to(self, expert: str, question: Question) -> list[Disclosure]:
        if self._study.get(Assignment):  # An answer file holds what it was sent with.
            return disclosed_in(self._study, question.id)
        if question.id not in self._known:
            self._known[question.id] = self._of(question)
        return [one for one in self._known[question.id] if one.code != self._study.label(expert)]

    def _of(self, question: Question) -> list[Disclosure]:
        study, held = self._study, self._study.current(question)
        if self._round is None or held is None or not held.traits.asked:
            return []
        topic, found = QuestionTopic(study, held), []
        for answer in topic.counting(self._round, (expert.id for expert in study.experts_by_code)):
            found.append(
                Disclosure.make(
                    question=held.id,
                    code=study.label(answer.expert),
                    round=self._round,
                    said=self._mask(topic.said(answer, plainly=True), "said"),
                    rationale=self._mask(answer.rationale, "rationale"),
                    bands=bands_of(topic.prior(answer), held.unjudged),
                )
            )
        return found

    @cached_property
    def _mask(self) -> Rewrite:
        return masking(self._study)
