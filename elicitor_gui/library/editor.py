"""What every group of a project's edits shares."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from elicitor_gui.errors import InputError
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.naming import ExpertLike, QuestionLike, expert_in, question_in, unknown
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


class StudyEditor:
    def __init__(self, file: ProjectFile) -> None:
        self._file = file

    @property
    def path(self) -> Path:
        """The project file."""
        return self._file.path

    @property
    def study(self) -> Study:
        """The study as it now stands, with whatever a window or a command has written since."""
        self._file.refresh()
        return self._file.study

    def _apply(self, edit: Edit) -> None:
        self._file.apply(edit)

    def _put(self, label: str, *records: Stored) -> None:
        self._apply(self.study.edit(label, records))

    def _drop(self, label: str, *records: Stored | None) -> None:
        self._apply(self.study.edit(label, remove=filter(None, records)))

    def _question(self, question: QuestionLike) -> Question:
        """As it now stands, even if an older record of it is given."""
        return question_in(self.study, question.id if isinstance(question, Question) else question)

    def _questions(self, questions: QuestionLike | Iterable[QuestionLike]) -> list[Question]:
        several = [questions] if isinstance(questions, Question | str) else questions
        return [self._question(one) for one in several]

    def _expert(self, expert: ExpertLike) -> Expert:
        return expert_in(self.study, expert)

    def _round(self, round: int | None) -> int:
        study = self.study
        if round not in (None, *study.round_numbers):
            raise InputError(f"There is no round {round}: the last is round {study.last_round}.")
        return round or study.last_round


def require_known(noun: str, given: Iterable[str] | Mapping[str, object], known: Iterable[str]) -> None:
    known = list(known)
    for name in given:
        if name not in known:
            raise unknown(noun, name, known)
