"""The Elicit tab."""

from typing import ClassVar

from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.workshop.agenda import topic_for
from elicitor_gui.ui.adding import NothingToAsk
from elicitor_gui.ui.elicit.editors.answer import AnswerEditor
from elicitor_gui.ui.elicit.editors.page import JudgementPage
from elicitor_gui.ui.elicit.joint.dependence import DependenceView
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import PagedTab, View
from elicitor_gui.ui.widgets.basics import column


class AnswerPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.nothing, self.page = NothingToAsk(self), JudgementPage(session, facilitator=True)
        self.editor: AnswerEditor = self.page.editor_for(QuestionTopic)
        self.setLayout(column(self.nothing, self.page))

    def refresh(self) -> None:
        session, question, expert = self.session, self.session.question, self.session.expert
        if question and expert:
            self.page.turn_to(topic_for(session.study, question), expert.id, session.round)
        self.nothing.setVisible(not (question and expert))
        self.page.setVisible(bool(question and expert))
        self.editor.options.setVisible(self.editor.isVisibleTo(self))
        self.setFocusProxy(self.page if question and expert else self.nothing)

    def hideEvent(self, event: object) -> None:
        self.editor.options.hide()

    def showEvent(self, event: object) -> None:
        super().showEvent(event)
        self.editor.options.setVisible(self.editor.isVisibleTo(self))


# These two are imported late, since they bring in pooling, which would slow start-up.
def _related_events(session: Session) -> View:
    from elicitor_gui.ui.elicit.joint.relations import RelationsView

    return RelationsView(session)


def _share_groups(session: Session) -> View:
    from elicitor_gui.ui.elicit.joint.groups import GroupsView

    return GroupsView(session)


class ElicitTab(PagedTab):
    PAGES: ClassVar = {
        "Answer": AnswerPage,
        "Related events": _related_events,
        "Dependence": DependenceView,
        "Share groups": _share_groups,
    }

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor: AnswerEditor = self.deck.views["Answer"].editor
        self.bar.addWidget(self.editor.options)
