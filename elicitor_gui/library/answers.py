"""What experts say: answers, concordances, and their word on each."""

from collections.abc import Callable, Mapping
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.library.editor import StudyEditor
from elicitor_gui.library.responses import Stated, response_to
from elicitor_gui.phrasing import counted
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.naming import ExpertLike, QuestionLike, question_in, speaker_in
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.dependence import PairTopic, approve_suggestions, pairable
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.agenda import topic_for
from elicitor_gui.study.workshop.outstanding import keep_all

About = QuestionLike | tuple[QuestionLike, QuestionLike]
"""A question, or two for their concordance."""


class AnswerEdits(StudyEditor):
    def answer(
        self,
        question: QuestionLike,
        expert: ExpertLike,
        values: Stated | None = None,
        *,
        method: str | None = None,
        round: int | None = None,
        rationale: str | None = None,
        accept: bool = False,
        draft: bool = False,
        **fields: object,
    ) -> Answer:
        """Give or revise an answer, and return it.

        Parameters
        ----------
        question
            Its name.
        expert
            Their real name or code name, or ``"Consensus"`` for the group's own answer.
        values
            Values at the question's levels, or by level as in ``{0.05: 12, 0.5: 30, 0.95: 80}``. An event
            takes its probability; shares and regressions take a row for each category or case.
        method
            The way of asking, if not the question's own.
        round
            The last one, unless given.
        rationale
            The expert's reasons.
        accept
            Whether they also approve the fitted prior, which is then stored as it is.
        draft
            Whether to keep an unfinished or incoherent answer, which is otherwise refused.
        **fields
            The method's other entries, such as `plausible_lower`, `chips`, `lump_chance` or `family`.
        """
        study = self.study
        topic = QuestionTopic(study, self._question(question))
        given = _answered(topic, _asked(study, expert), self._round(round), values, method, fields, draft)
        given = given if rationale is None else answering.explain(given, rationale)
        self._apply(topic.edit("Answer", given := topic.accepted(given) if accept else given))
        return given

    def answer_all(
        self, answers: Mapping[str, Mapping[str, Stated]], *, round: int | None = None, accept: bool = False
    ) -> None:
        """Give many answers as one edit, or none if any is refused.

        Parameters
        ----------
        answers
            By question and then by expert, the `values` of `answer`.
        round, accept
            As for `answer`.
        """
        study, round = self.study, self._round(round)
        ids = {name: _asked(study, name) for name in {name for given in answers.values() for name in given}}
        records = []
        for question, by_expert in answers.items():
            topic = QuestionTopic(study, question_in(study, question))
            given = (_answered(topic, ids[name], round, one, None, {}) for name, one in by_expert.items())
            records += list(map(topic.accepted, given) if accept else given)
        self._apply(study.edit(f"Give {counted(len(records), 'answer')}", records))

    def accept(self, about: About, expert: ExpertLike, round: int | None = None) -> None:
        """Record an expert's approval of their fitted prior, their concordance or a derived result."""
        self._judge("Accept", about, expert, round, lambda topic, held: topic.accepted(held))

    def reopen(self, about: About, expert: ExpertLike, round: int | None = None) -> None:
        """Withdraw that approval."""
        self._judge("Revise", about, expert, round, lambda _, held: answering.withdraw(held))

    def decline(self, about: About, expert: ExpertLike, round: int | None = None) -> None:
        """Record that an expert declines to answer."""
        self._judge("Decline", about, expert, round, lambda _, held: answering.decline(held))

    def explain(self, about: About, expert: ExpertLike, rationale: str, round: int | None = None) -> None:
        """Record an expert's reasons."""
        self._judge("Explain", about, expert, round, lambda _, held: answering.explain(held, rationale))

    def confirm(self, about: About, expert: ExpertLike, round: int | None = None) -> None:
        """Record that one expert stands by a judgement that awaits review."""
        self._judge("Confirm", about, expert, round, lambda topic, held: topic.confirmed(held))

    def ask_again(self, about: About, expert: ExpertLike, round: int | None = None) -> None:
        """Start from a blank. The answer is kept among its `attempts`."""
        self._judge("Ask again", about, expert, round, lambda _, held: answering.set_aside(held))

    def restore_answer(
        self, question: QuestionLike, expert: ExpertLike, index: int = -1, round: int | None = None
    ) -> None:
        """Return to one of an answer's `attempts`; the latest, unless an `index` is given."""

        def restored(_: Topic[Any], held: Any) -> Answer:
            if not -(count := len(getattr(held, "attempts", ()))) <= index < count:
                raise InputError(f"There is no attempt {index}: this answer has {count}.")
            return answering.restore(held, index % count)

        self._judge("Return to an earlier answer to", question, expert, round, restored)

    def keep_answers(self, expert: ExpertLike, about: About | None = None) -> None:
        """An expert stands by an earlier round's answer; or by all that they have not touched in this one."""

        def kept(topic: Topic[Any], held: Any) -> Any:
            if (stood := topic.standing(held.expert, held.round, earlier=True)) is None:
                raise InputError(f"There is no earlier answer to {topic.title} to keep.")
            return answering.keep(stood, held)

        if about is None:
            self._apply(keep_all(self.study, _asked(self.study, expert), self._round(None)))
        else:
            self._judge("Keep the earlier answer to", about, expert, None, kept)

    def set_concordance(
        self,
        first: QuestionLike,
        second: QuestionLike,
        expert: ExpertLike,
        chance: float,
        round: int | None = None,
    ) -> None:
        """Give an expert's chance that two quantities fall on the same side of their medians."""
        self._judge(
            "Relate",
            (first, second),
            expert,
            round,
            lambda _, held: answering.revise(held, stated=chance, adjusted=None),
        )

    def ask_concordance(self, first: QuestionLike, second: QuestionLike, asked: bool = True) -> None:
        """Put the dependence of two quantities to every expert, or stop doing so."""
        self._apply(self._pair(first, second).ask_everyone(asked))

    def approve_concordances(self, expert: ExpertLike, round: int | None = None) -> None:
        """Adopt the nearest valid concordances, where an expert's cannot all hold together."""
        self._apply(approve_suggestions(self.study, _asked(self.study, expert), self._round(round)))

    def _pair(self, *questions: QuestionLike) -> PairTopic:
        study, both = self.study, sorted(self._questions(questions), key=lambda one: one.position)
        if unfit := next((one for one in both if one not in pairable(study)), None):
            raise InputError(f"“{unfit.name}” is not a quantity that a concordance can join.")
        if both[0] == both[1]:
            raise InputError("Choose two different quantities.")
        return PairTopic(study, *both)

    def _judge(
        self,
        verb: str,
        about: About,
        expert: ExpertLike,
        round: int | None,
        change: Callable[[Any, Any], Any],
    ) -> None:
        topic = (
            topic_for(self.study, self._question(about))
            if isinstance(about, Question | str)
            else self._pair(*about)
        )
        held = topic.held(_asked(topic.study, expert), self._round(round))
        self._apply(topic.edit(verb, change(topic, held)))


def _asked(study: Study, expert: ExpertLike) -> str:
    found = speaker_in(study, expert)
    if (held := study.get(Expert, found)) and not held.is_asked:
        raise InputError(f"{held.code} {held.absence}, and is asked nothing more.")
    return found


def _answered(
    topic: QuestionTopic,
    expert: str,
    round: int,
    values: Stated | None,
    method: str | None,
    fields: dict[str, Any],
    draft: bool = False,
) -> Answer:
    try:
        response = response_to(topic.question, values, method, fields)
        if not draft:
            response.check(topic.question)
    except InputError as error:
        error.args = (f"{topic.title}, {topic.study.label(expert, real=True)}: {error}",)
        raise
    return answering.respond(topic.held(expert, round), topic.question, response)
