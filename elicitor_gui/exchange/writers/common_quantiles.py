"""A panel's answers as quantiles at common levels, which is all that EXCALIBUR and SHELF can hold."""

from collections import Counter
from collections.abc import Iterable, Sequence

from elicitor_gui.errors import InputError
from elicitor_gui.notes import Note, Notes, by_question
from elicitor_gui.phrasing import counted
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.judging.answers import prior_of, standing_answers
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.scoring.scored_answers import uncounted
from elicitor_gui.study.study import Study


class CommonQuantiles:
    def __init__(self, study: Study, questions: Sequence[Question], program: str) -> None:
        self.answers = {one: standing_answers(study, one) for one in questions if one.traits.one_value}
        """Each quantity's latest usable answers."""
        if not any(self.answers.values()):
            raise InputError(f"{program} holds only answers about quantities, and there are none.")
        self._program, self._fitted = program, 0
        self._left_out = len(questions) - len(self.answers)
        self._uncounted = by_question((one.name, uncounted(study, one)) for one in self.answers)

    @staticmethod
    def common_levels(answers: Iterable[Answer], otherwise: tuple[float, ...]) -> tuple[float, ...]:
        stated = Counter(tuple(one.response.quantiles) for one in answers if one.response)
        inner = (
            levels for levels, _ in stated.most_common() if levels and min(levels) > 0 and max(levels) < 1
        )
        return next(inner, otherwise)

    def values(self, question: Question, answer: Answer, levels: Sequence[float]) -> list[float] | None:
        """As stated if the expert gave all these levels, and otherwise read off their prior."""
        values, probabilities = answer.points(question)
        stated = dict(zip(probabilities, values, strict=True))
        if all(level in stated for level in levels):
            return [stated[level] for level in levels]
        if not isinstance(prior := prior_of(question, answer), Distribution):
            return None
        self._fitted += 1
        return [float(f"{value:.6g}") for value in prior.ppf(levels)]

    @property
    def notes(self) -> Notes:
        left_out, fitted = counted(self._left_out, "question"), counted(self._fitted, "answer")
        notes = {
            Note(
                "question_left_out", f"{self._program} holds only quantities; left out: {left_out}."
            ): self._left_out,
            Note(
                "not_as_stated", f"Read off the fitted prior, since other levels were stated: {fitted}."
            ): self._fitted,
        }
        return tuple(note for note, count in notes.items() if count) + self._uncounted
