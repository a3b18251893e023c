"""One holder's priors for the questions that are asked directly."""

from dataclasses import dataclass

from elicitor_gui.stats.distribution import Prior
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


@dataclass(frozen=True)
class Beliefs:
    """Those that stand for an expert, or for `GROUP`, as of a round: by default the last."""

    study: Study
    expert: str
    round: int | None = None

    def declined(self, question: Question) -> bool:
        held = QuestionTopic(self.study, question).standing(self.expert, self.round)
        return held is not None and held.declined

    def prior(self, question: Question) -> Prior | None:
        topic = QuestionTopic(self.study, question)
        return topic.prior(held) if (held := topic.standing(self.expert, self.round)) else None
