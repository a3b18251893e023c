"""Rounds, and the group's word on its consensus."""

from elicitor_gui.library.editor import StudyEditor
from elicitor_gui.study.naming import ExpertLike, QuestionLike, counting_in
from elicitor_gui.study.pooling.choosing import conclude
from elicitor_gui.study.pooling.consensus import sign, unsign
from elicitor_gui.study.workshop import rounds


class RoundEdits(StudyEditor):
    def open_round(self) -> int:
        """Lock the last round, open the next, and return its number."""
        self._apply(rounds.open_next(self.study))
        return self.study.last_round

    def lock_round(self, round: int | None = None, locked: bool = True) -> None:
        """Lock a round, so that its answers cannot change, or unlock it. Without a number, the last."""
        self._apply(rounds.lock(self.study, self._round(round), locked))

    def reveal_round(self, round: int | None = None) -> None:
        """Let the experts see one another's answers, which locks the round."""
        self._apply(rounds.reveal(self.study, self._round(round)))

    def reveal_question(self, question: QuestionLike, round: int | None = None) -> None:
        """Show the answers to one question, and leave the round open."""
        self._apply(rounds.show_early(self.study, self._question(question), self._round(round)))

    def note_discussion(self, question: QuestionLike, notes: str, round: int | None = None) -> None:
        """Record what the group said about a question."""
        self._apply(rounds.note_discussion(self.study, self._question(question), self._round(round), notes))

    def sign_off(
        self, question: QuestionLike, expert: ExpertLike, agrees: bool = True, comment: str | None = None
    ) -> None:
        """Record that an expert agrees with the consensus, or dissents from it."""
        study = self.study
        self._apply(sign(study, self._question(question), [counting_in(study, expert)], agrees, comment))

    def withdraw_sign_off(self, question: QuestionLike, expert: ExpertLike) -> None:
        """Take back a sign-off or a dissent."""
        self._apply(unsign(self.study, self._question(question), self._expert(expert).id))

    def conclude(self, question: QuestionLike, round: int | None = None) -> None:
        """All who have not dissented sign off, and the consensus is accepted and chosen."""
        self._apply(conclude(self.study, self._question(question), self._round(round)))
