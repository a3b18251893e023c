"""The session behind expert mode. Its study is the expert's questionnaire, so no view can show any more."""

from PySide6.QtCore import QObject

from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.record import now
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.agenda import topic_of
from elicitor_gui.study.workshop.turn import Turn
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.fields import take_back_refusals


class PrivateSession(Session):
    """Undo and Redo go through the answers given in this turn, and never through the project's history."""

    def __init__(self, project: ProjectFile, turn: Turn, parent: QObject) -> None:
        self.turn = turn
        self.earlier: list[Judgement] = []
        self.later: list[Judgement] = []
        super().__init__(project, parent)

    @property
    def study(self) -> Study:
        return self.turn.view(self.project.study)

    def apply(self, edit: Edit) -> None:
        replaced = [self._held(one) for _, one in edit.changes if isinstance(one, Judgement)]
        self._write(edit)
        if replaced:
            self.earlier += replaced
            self.later.clear()
            self.changed.emit()

    def undo(self) -> None:
        self._return_to(self.earlier, self.later, "Take back a change to")

    def redo(self) -> None:
        self._return_to(self.later, self.earlier, "Make again a change to")

    def _write(self, edit: Edit) -> None:
        super().apply(self.turn.outward(self.project.study, edit))

    def _held(self, judgement: Judgement) -> Judgement:
        return topic_of(self.study, judgement).held(judgement.expert, judgement.round)

    def _return_to(self, source: list[Judgement], other: list[Judgement], verb: str) -> None:
        take_back_refusals()
        if not source:
            return
        with self.reporting():
            topic, left = topic_of(self.study, source[-1]), self._held(source[-1])
            self._write(topic.edit(verb, source[-1].but(time=now())))
            other.append(left)
            source.pop()
            self.select_topic(topic)
            self.sent_to.emit("Question")
            self.changed.emit()
