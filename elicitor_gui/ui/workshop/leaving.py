"""The last page of expert mode, and the only way out of it."""

from PySide6.QtCore import Qt, Signal

from elicitor_gui.study.records.round import Assignment
from elicitor_gui.study.workshop.movement import Movement, movements
from elicitor_gui.study.workshop.pin import pin_matches
from elicitor_gui.translation import tr
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, button, row
from elicitor_gui.ui.workshop.expert_pages import TurnPage
from elicitor_gui.ui.workshop.pin import pin_field
from elicitor_gui.ui.workshop.private_session import PrivateSession


class LeavingPage(TurnPage):
    left = Signal()

    def __init__(self, session: PrivateSession) -> None:
        super().__init__(session)
        self._is_file = session.project.study.get(Assignment) is not None
        self.title, self.advice = Label(role="display"), Label(role="prompt")
        self.advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.pin = pin_field(tr("Facilitator's PIN"))
        self.pin.setPlaceholderText(self.pin.accessibleName())
        self.pin.setFixedWidth(150)
        self.pin.returnPressed.connect(self._leave)
        self.problem = Label(role="error")
        self.problem.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.back = button(tr("Back to my answers"), lambda: self.go("Review"), "large")
        self.leave = button(
            tr("Close Elicitor") if self._is_file else tr("I am the facilitator"), self._leave
        )
        actions = row(self.back, STRETCH, self.pin, self.leave)
        self.centre(Card(self.title, self.advice, actions, self.problem, margin=32, spacing=16))

    def refresh(self) -> None:
        session, project = self.session, self.session.project
        finished = not movements(session.study, session.turn.expert.id, session.round)[Movement.SILENT]
        self.title.setText(tr("Thank you") if finished else tr("Stopped for now"))
        saved = (
            tr("Your latest answers are not saved yet.") if project.unsaved else tr("Your answers are saved.")
        )
        if not self._is_file:
            todo = tr("Please hand the computer back to the facilitator.")
        elif finished:
            todo = tr("Please send this file back to the facilitator:") + f"\n\n{project.path}"
        else:
            todo = (
                tr("Open this file again to carry on, and send it back when you are done:")
                + f"\n\n{project.path}"
            )
        self.advice.setText(f"{saved} {todo}")
        guarded = bool(project.study.settings.pin)
        self.pin.setVisible(guarded)
        self.setFocusProxy(self.pin if guarded else self.back)
        self.problem.say("")

    def _leave(self) -> None:
        typed = self.pin.text()
        self.pin.clear()
        if pin_matches(self.session.project.study, typed):
            self.left.emit()
        else:
            self.problem.say(tr("That is not the PIN.") if typed else tr("Type the PIN first."))
            self.pin.setFocus()
