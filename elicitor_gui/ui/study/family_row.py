"""The editor's row for the one family that is fitted to all of a question's answers."""

from PySide6.QtWidgets import QWidget

from elicitor_gui.phrasing import counted
from elicitor_gui.study.common_family import families_for, family_notes
from elicitor_gui.study.editing import change_question
from elicitor_gui.study.limits import approvals_withdrawn
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import Label, column
from elicitor_gui.ui.widgets.choices import Choice


class FamilyRow(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.choice, self.exceptions = Choice("Family", {}, self._choose), Label(role="warning")
        self.setLayout(column(self.choice, self.exceptions, spacing=2))

    def draw(self, question: Question) -> None:
        offered = {"": "The suggested one for each answer"} | families_for(question)
        self.choice.offer(offered | {question.family: offered.get(question.family, question.family)})
        self.choice.show_value(question.family)
        self.exceptions.say(" ".join(family_notes(self._session.study, question)))

    def _choose(self, family: str) -> None:
        session = self._session
        assert session.question is not None
        with session.reporting():
            session.apply(edit := change_question(session.study, session.question, family=family))
            if lapsed := approvals_withdrawn(edit):
                session.tell(
                    f"The answers still count. Approval is withdrawn from {counted(lapsed, 'prior')} whose "
                    "curve has changed."
                )
