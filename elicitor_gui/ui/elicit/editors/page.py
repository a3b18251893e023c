"""The editor that suits a topic, with the expert's own judgement from an earlier round beneath it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from elicitor_gui.phrasing import opening
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.structure.dependence import PairTopic
from elicitor_gui.study.structure.derived import DerivedTopic
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.editors.answer import AnswerEditor
from elicitor_gui.ui.elicit.editors.judgement import JudgementEditor
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import Label, boxed, button, column, row, tip


def _concordance_editor(session: Session, facilitator: bool) -> JudgementEditor:
    from elicitor_gui.ui.elicit.editors.concordance import ConcordanceEditor

    return ConcordanceEditor(session, facilitator)


def _verdict_editor(session: Session, facilitator: bool) -> JudgementEditor:
    from elicitor_gui.ui.elicit.editors.verdict import VerdictEditor

    return VerdictEditor(session, facilitator)


# The last two are imported late, since they bring in pooling and simulation, which would slow start-up.
_EDITORS: dict[type[Topic[Any]], Callable[[Session, bool], JudgementEditor]] = {
    QuestionTopic: AnswerEditor,
    PairTopic: _concordance_editor,
    DerivedTopic: _verdict_editor,
}
_LONGEST_REASONS = 200


class JudgementPage(QWidget):
    settled = Signal()
    """The judgement has just been accepted or declined here."""

    def __init__(self, session: Session, facilitator: bool) -> None:
        super().__init__()
        self._session, self._facilitator = session, facilitator
        self._editors: dict[type[Topic[Any]], Any] = {}
        self._stack = QStackedWidget()
        self._stood: Judgement | None = None
        self._curves: dict[str, Prior] = {}
        self.said = Label(role="note")
        self.keep = button(
            tr("Use that answer"), self._keep, hint=tr("Stand by it, or start from it and adjust")
        )
        self.earlier = boxed(row((self.said, 1), self.keep))
        self.setLayout(column((self._stack, 1), self.earlier))

    @property
    def editor(self) -> Any:
        """The one in front."""
        return self._stack.currentWidget()

    def editor_for(self, sort: type[Topic[Any]]) -> Any:
        if sort not in self._editors:
            self._editors[sort] = editor = _EDITORS[sort](self._session, self._facilitator)
            editor.footer.settled.connect(self.settled)
            self._stack.addWidget(editor)
        return self._editors[sort]

    def turn_to(self, topic: Topic[Any], expert: str, round: int) -> None:
        stood = topic.standing(expert, round, earlier=True)
        if stood is not self._stood:
            self._stood, prior = stood, stood and topic.prior(stood)
            self._curves = (
                {tr("Your answer in round {round}", round=stood.round): prior} if stood and prior else {}
            )
        editor = self.editor_for(type(topic))
        editor.turn_to(topic, expert, round, self._curves)
        self._stack.setCurrentWidget(editor)
        self.setFocusProxy(editor)
        self.earlier.setVisible(stood is not None)
        if stood is not None:
            said = tr(
                "In round {round} you said “{answer}”.",
                round=stood.round,
                answer=topic.said(stood, plainly=True),
            )
            reasons = opening(stood.rationale, _LONGEST_REASONS)
            self.said.setText(f"{said} {tr('Your reasons: {reasons}', reasons=reasons)}" if reasons else said)
            self.said.setToolTip(tip(stood.rationale))
            held = topic.held(expert, round)
            self.keep.setEnabled(held.substance != stood.substance and not topic.study.locks(held))

    def _keep(self) -> None:
        if stood := self._stood:
            self.editor.footer.rationale.setFocus()  # This button is about to be disabled.
            self.editor.change("Keep the earlier answer to", lambda _, held: answering.keep(stood, held))
