"""What is said about a study and its questions, whatever the target."""

from typing import Generic, TypeVar

from elicitor_gui.exchange.code.program import Script
from elicitor_gui.study.joint.implied import incoherence
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.model import JointModel, left_out
from elicitor_gui.study.study import Study

S = TypeVar("S", bound=Script)


class StudyWriter(Generic[S]):
    def __init__(self, program: S, study: Study, model: JointModel) -> None:
        self.program, self.study, self.model = program, study, model
        self.sourced: list[Question] = []
        self.written = False
        # Questions claim their names first, so that no intermediate value takes one.
        self._names = {one.id: program.names.claim(one.name) for one in study.questions}
        self.program.comment(f"Study: {study.settings.title or 'untitled'}")
        for note in (*model.notes, *incoherence(study, None, model)):
            program.note(note)
        for question in study.questions:
            if question.id in model.missing:
                program.note(left_out(question, model.missing[question.id]))

    def _add_title(self, question: Question) -> None:
        self.program.gap()
        title = f"{question.name} ({question.unit})" if question.unit else question.name
        self.program.comment(f"{title}: {question.wording}" if question.wording else title)
        if parent := self.study.get(Question, question.parent or ""):
            self.program.comment(f"Conditional on: {parent.name}")

    def _add_source(self, question: Question) -> None:
        if held := study_prior(self.study, question):
            self.program.comment(
                f"Source: {held.source}{'' if held.chosen else ' (by default; none was chosen)'}. {held.how}"
            )
            for note in held.notes:
                self.program.comment(f"Caution: {note}" if note.warns else note)
            self.sourced.append(question)
