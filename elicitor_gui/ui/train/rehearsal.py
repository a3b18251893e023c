"""A made-up question in the very editor that the real ones use. The answer is kept nowhere."""

from collections.abc import Callable
from typing import cast

from PySide6.QtWidgets import QSizePolicy, QWidget

from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.rehearsals import EXPERT, Rehearsal
from elicitor_gui.study.workshop.agenda import topic_for
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.editors.answer import AnswerEditor
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import Label, column


class _Unsaved:
    """As much of a `Project` as a session needs, with no file."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.listeners: list[Callable[[], None]] = []

    def apply(self, edit: Edit) -> None:
        self.study = self.study.after(edit)
        for listener in self.listeners:
            listener()

    def refresh(self) -> None:
        """Nobody else can change it."""


class RehearsalPage(QWidget):
    def __init__(self, rehearsal: Rehearsal, like: Question, finished: Callable[[], None]) -> None:
        super().__init__()
        session = Session(cast(ProjectFile, _Unsaved(rehearsal.study(like))), self)
        self.editor = AnswerEditor(session, facilitator=False)
        self.editor.turn_to(topic_for(session.study, session.study.questions[-1]), EXPERT, 1)
        self.editor.footer.settled.connect(finished)
        self.setLayout(column(Label(tr(rehearsal.advice), "note"), (self.editor, 1)))
        self.setFocusProxy(self.editor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(460)
