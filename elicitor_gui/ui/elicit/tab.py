"""The Elicit tab."""

from typing import ClassVar

from PySide6.QtWidgets import QStackedWidget

from elicitor_gui.ui.elicit.editor import AnswerEditor
from elicitor_gui.ui.panel.earlier import EarlierAnswer
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.study.adding import NothingToAsk
from elicitor_gui.ui.view import Deck, PagedTab, View
from elicitor_gui.ui.widgets.basics import column


class AnswerPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stack = QStackedWidget()
        self.nothing = NothingToAsk(self)
        self.editor = AnswerEditor(session)
        self.derived = Deck(session, {"Derived": "joint.derived:DerivedView"})
        for page in (self.nothing, self.editor, self.derived):
            self._stack.addWidget(page)
        self.earlier = EarlierAnswer(self.editor)
        self.setLayout(column((self._stack, 1), self.earlier))

    def refresh(self) -> None:
        question, expert = self.session.question, self.session.expert
        if question is None or expert is None or not question.traits.asked:
            self.earlier.hide()
        if question is None or expert is None:
            self._stack.setCurrentWidget(self.nothing)
        elif not question.traits.asked:
            self.derived.turn_to("Derived")
            self._stack.setCurrentWidget(self.derived)
        else:
            self.earlier.show_answer(question, expert.id, self.session.round)
            self._stack.setCurrentWidget(self.editor)
        self.editor.options.setVisible(self._stack.currentWidget() is self.editor)
        self.setFocusProxy(self._stack.currentWidget() or self._stack)

    def hideEvent(self, event: object) -> None:
        self.editor.options.hide()

    def showEvent(self, event: object) -> None:
        super().showEvent(event)
        self.editor.options.setVisible(self._stack.currentWidget() is self.editor)


class ElicitTab(PagedTab):
    PAGES: ClassVar = {
        "Answer": "elicit.tab:AnswerPage",
        "Related events": "joint.relations:RelationsView",
        "Dependence": "joint.dependence:DependenceView",
        "Share groups": "joint.groups:GroupsView",
    }

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor: AnswerEditor = self.deck.views["Answer"].editor
        self.bar.addWidget(self.editor.options)
