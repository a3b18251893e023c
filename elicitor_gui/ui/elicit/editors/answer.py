"""One answer, from wording to Accept. The Elicit tab, expert mode and the consensus share it."""

from dataclasses import replace

from PySide6.QtWidgets import QStackedWidget

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.answers import prior_of, status
from elicitor_gui.study.methods import method, methods_for, usual_method
from elicitor_gui.study.methods.response import Feedback, Response
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.breaches import breaches_at, neighbours
from elicitor_gui.study.structure.coherence import cross_check
from elicitor_gui.study.survival.implications import with_implications
from elicitor_gui.translation import tr
from elicitor_gui.ui.elicit.editors.attempts import Attempts
from elicitor_gui.ui.elicit.editors.fit_details import FitDetails
from elicitor_gui.ui.elicit.editors.heading import QuestionHeading
from elicitor_gui.ui.elicit.editors.judgement import JudgementEditor
from elicitor_gui.ui.elicit.editors.read_back import SIDE_WIDTH
from elicitor_gui.ui.elicit.editors.set_up import SetUpForm
from elicitor_gui.ui.elicit.panels import panel_class
from elicitor_gui.ui.elicit.panels.lump import LumpPanel
from elicitor_gui.ui.elicit.panels.panel import Asked, Panel
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import (
    STRETCH,
    Card,
    Label,
    boxed,
    column,
    opaque,
    row,
    scrolling,
    tick_box,
)
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.sentences import Remarks, Sentences


class AnswerEditor(JudgementEditor):
    def __init__(self, session: Session, facilitator: bool = True) -> None:
        super().__init__(session, facilitator)
        self._method = self._stored_method = self._kind = ""
        self._panels: dict[type[Panel], Panel] = {}
        self._stack = QStackedWidget()
        self.heading = QuestionHeading()
        self.method_choice = Choice("Way of asking", {}, self._choose_method)
        self.parameters_box = tick_box("Show parameters", self._show_parameters)
        self.options = boxed(row(self.method_choice, self.parameters_box))
        if not facilitator:
            self.options.hide()
        title = tr("What your answer implies")
        self.statements, self.warnings = Sentences(title), Remarks(title, warning=True)
        self.parameters = Remarks(title)
        self.details = FitDetails(self, self.invalidate)
        self.attempts = Attempts(self._restore, self.invalidate)
        self.set_up = SetUpForm(session)
        parts = self.statements, self.warnings, self.parameters, self.attempts, self.details
        implies = opaque(column(Label(title, "heading"), *parts, STRETCH, spacing=10))
        side = Card(scrolling(implies), self.set_up)
        side.setFixedWidth(SIDE_WIDTH)
        self.lump = LumpPanel(self, self._stack)
        self.lay_out(
            self.heading, Card(scrolling(opaque(column(self.lump, (self._stack, 1), spacing=4)))), side
        )

    def reset(self) -> None:
        self._method = ""

    @property
    def panel(self) -> Panel:
        kind = panel_class(self._method, self._kind)
        if kind not in self._panels:
            self._panels[kind] = kind(self)
        return self._panels[kind]

    def preview(self, response: Response) -> None:
        if held := self.held():
            question, answer, response = held[0].question, held[1], self.lump.around(response)
            self._draw(question, answer.model_copy(update=_unapproved(response, question)), dragging=True)

    def commit(self, response: Response) -> None:
        response = self.lump.around(response)
        self.change("Answer", lambda topic, answer: answering.respond(answer, topic.question, response))

    def configure(self, settings: Settings) -> None:
        self.session.apply(self.session.study.edit("Change how questions are shown", [settings]))

    def refresh(self) -> None:
        if (shown := self.held()) is None or (usual := usual_method(shown[0].question)) is None:
            return
        topic, answer = shown
        study, question = topic.study, topic.question
        held = answer.response
        stored = held.otherwise.method if held and held.suits(question) else ""
        if (
            not self._method
            or (stored and stored != self._stored_method)
            or self._method not in methods_for(question)
        ):
            self._method = stored if stored in methods_for(question) else usual
        self._stored_method, self._kind = stored, question.kind
        if self._stack.currentWidget() is not self.panel:
            # Only the panel in use is in the stack, so that a large one does not stretch the others.
            if (previous := self._stack.currentWidget()) is not None:
                self._stack.removeWidget(previous)
            self._stack.addWidget(self.panel)
            self._stack.setFocusProxy(self.panel)
        self.heading.draw(study, question)
        self.aside.draw(study, question, with_trial=not self.panel.shows_trial)
        # Once there is a prior, its read-back needs the room.
        self.set_up.setVisible(
            self.facilitator and not (stored == self._method and status(question, answer).usable)
        )
        if self.facilitator:
            self.set_up.draw(question, self._method)
            self.method_choice.offer({name: method(name).title for name in methods_for(question)})
            self.method_choice.show_value(self._method)
            self.method_choice.setVisible(self.method_choice.count() > 1)
            self.parameters_box.setChecked(study.settings.show_parameters)
        for part in (self.lump, self.panel, self.attempts.use, self.details.family, self.details.df):
            part.setEnabled(not study.locks(answer))
        self._draw(question, answer, dragging=False)
        self.setFocusProxy(self.lump if self._stack.isHidden() else self.panel)
        self.footer.draw(topic, answer, in_view=stored == self._method)

    def _draw(self, question: Question, answer: Answer, dragging: bool) -> None:
        question = answer.fitted_under(question)
        study, held = self.session.study, answer.response if answer.basis == question.basis else None
        response = held if held and held.otherwise.method == self._method and held.suits(question) else None
        prior, feedback = (None, Feedback()) if response is None else _read(question, answer, response)
        beliefs = Beliefs(study, answer.expert, answer.round)
        overlays = {
            **self.references,
            # Not before there is an answer, since the scale would close in on them.
            **(neighbours(beliefs, question) if prior else {}),
            **self.attempts.overlays(question, answer, prior),
        }
        shown = self.slot, question, self._method, response, prior, study.settings, self.facilitator
        asked = self.lump.take_from(Asked(*shown, dragging, overlays, study=study), held)
        families = self.details.overlays(asked)
        self.panel.present(replace(asked, overlays={**asked.overlays, **families}) if families else asked)
        if self.panel.asked.complete:
            feedback = with_implications(feedback, question, prior)
        crossed = cross_check(study, question, answer) if prior else ()
        breached = (one.message for one in breaches_at(beliefs, question, prior))
        self.statements.say(
            feedback.statements or [tr("Your answer will be read back to you here.")], dragging
        )
        self.warnings.say([*breached, *crossed, *feedback.warnings], dragging)
        self.parameters.say([prior.describe()] if prior and study.settings.show_parameters else [], dragging)
        if answer.attempts or not dragging:
            self.attempts.draw(question, answer, prior)
        self.details.draw(asked)

    def _choose_method(self, name: str) -> None:
        self._method = name
        self.refresh()

    def _show_parameters(self, shown: bool) -> None:
        self.configure(self.session.study.settings.but(show_parameters=shown))

    def _restore(self, index: int) -> None:
        self.change("Return to an earlier answer to", lambda _, answer: answering.restore(answer, index))


def _unapproved(response: Response, question: Question) -> dict[str, object]:
    return {
        "response": response,
        "basis": question.basis,
        "accepted": None,
        "declined": False,
        "kept_family": None,
    }


def _read(question: Question, answer: Answer, response: Response) -> tuple[Prior | None, Feedback]:
    """The prior and its feedback; or no prior, and what is missing or has to move."""
    try:
        prior = prior_of(question, answer) if answer.accepted else response.prior(question)
        assert prior is not None
        return prior, response.feedback(question, prior)
    except InputError as error:
        unfinished = getattr(error, "code", "") == "unfinished"
        return None, Feedback() if unfinished else Feedback(warnings=(str(error),))
