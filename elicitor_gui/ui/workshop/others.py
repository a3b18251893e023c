"""What the other experts said in the round that was revealed, for an expert who is answering again."""

from PySide6.QtWidgets import QWidget

from elicitor_gui.plots.answers.regression import RegressionFigure, curve_scenes
from elicitor_gui.plots.disclosed import DisclosedFigure
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.workshop.disclosing import Disclosures, bands_of, middle_curves
from elicitor_gui.translation import tr
from elicitor_gui.ui.widgets.basics import Label, column, empty
from elicitor_gui.ui.workshop.private_session import PrivateSession


class Others(QWidget):
    def __init__(self, session: PrivateSession) -> None:
        super().__init__()
        self._session, self._disclosures = session, Disclosures(session.project.study, session.round)
        self._shown = ""
        self._parts = column(spacing=4)
        self.setLayout(self._parts)

    def draw(self, question: Question) -> bool:
        """Says whether there is anything to show."""
        session, expert = self._session, self._session.turn.expert.id
        others = self._disclosures.to(expert, question)
        if not others or question.id == self._shown:
            return bool(others)
        self._shown, topic = question.id, QuestionTopic(session.study, question)
        stood = topic.standing(expert, session.round, earlier=True)
        own = bands_of(topic.prior(stood) if stood else None, topic.question.unjudged)
        parts: list[QWidget] = [Label(tr("What the others said"), "heading")]
        everyone = {tr("You"): own} | {one.code: one.bands for one in others}
        for scene in curve_scenes(question, middle_curves(question, everyone)):
            parts.append(curves := RegressionFigure())
            curves.setFixedHeight(260)
            curves.draw(scene)
        for part in others[0].bands:
            bands = {tr("You"): own[part]} if part in own else {}
            bands |= {one.code: one.bands[part] for one in others if part in one.bands}
            parts.append(figure := DisclosedFigure())
            figure.draw(question, part, bands, tr("You"))
        if not question.traits.values.point:
            key = tr("Line: 9 chances in 10. Bar: an even chance. Notch or dot: the middle value.")
            parts.append(Label(key, "small"))
        for one in others:
            parts += [Label(one.code, "heading"), Label(one.said, "muted")]
            parts += [Label(one.rationale)] if one.rationale else []
        empty(self._parts)
        for widget in parts:
            widget.setMinimumWidth(1)
            self._parts.addWidget(widget)
        return True
