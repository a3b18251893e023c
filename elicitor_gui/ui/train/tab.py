"""The Train tab: each expert's exercises, and the facilitator's view of the panel."""

from typing import ClassVar

from elicitor_gui.ui.session import Session
from elicitor_gui.ui.train.course import Course
from elicitor_gui.ui.train.overview import Overview
from elicitor_gui.ui.view import PagedTab


class TrainTab(PagedTab):
    PAGES: ClassVar = {"Exercises": Course, "Panel and content": Overview}

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.deck.views["Exercises"].finished.connect(lambda: session.sent_to.emit("Answer"))
