"""The pages of expert mode. Each asks for the next through the session's `sent_to`."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from elicitor_gui.phrasing import counted, opening
from elicitor_gui.study.panel import rounds
from elicitor_gui.study.panel.movement import Movement, movements
from elicitor_gui.study.panel.turn import consent, owes_consent
from elicitor_gui.study.results import Status, status
from elicitor_gui.study.training.practice import completed
from elicitor_gui.ui.elicit.editor import AnswerEditor
from elicitor_gui.ui.panel.earlier import EarlierAnswer
from elicitor_gui.ui.panel.private_session import PrivateSession
from elicitor_gui.ui.question_list import GLYPHS
from elicitor_gui.ui.view import Deck, View
from elicitor_gui.ui.widgets.basics import (
    STRETCH,
    Card,
    Label,
    button,
    column,
    row,
    scrolling,
    tick_box,
)
from elicitor_gui.ui.widgets.focus import give_focus, on_keys
from elicitor_gui.ui.widgets.table import Table

_READING_WIDTH = 760
_REASSURANCE = (
    "There is no need to be sure: say what you believe, and how unsure you are. You can go back, "
    "decline any question, and stop at any time. Everything is saved as you go."
)
_STANDING = {Status.NOT_ASKED: "Not answered", Status.DRAFT: "Not finished", Status.REVIEW: "Please check"}


class Page(View):
    session: PrivateSession

    def go(self, page: str) -> None:
        self.session.sent_to.emit(page)

    def resume(self) -> None:
        session = self.session
        question = rounds.stopped_at(session.study, session.turn.expert.id, session.round)
        session.select(question=question.id if question else None)
        self.go("Question" if question else "Review")

    def centre(self, card: QWidget) -> None:
        """Fill the page with one card, at a width that is easy to read."""
        card.setFixedWidth(_READING_WIDTH)
        self.setLayout(column(scrolling(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH, STRETCH))))


class WelcomePage(Page):
    def __init__(self, session: PrivateSession) -> None:
        super().__init__(session)
        self.title, self.greeting = Label(role="display"), Label(role="muted")
        self.introduction, self.terms = Label(role="prompt"), Label(role="note")
        self.agree = tick_box("I have read this, and I agree to take part", self._consent)
        self.practise = button("", lambda: self.go("Practice"), "large")
        self.begin = button("", self.resume, "large")
        texts = self.title, self.greeting, self.introduction, Label(_REASSURANCE, "prompt"), self.terms
        self.centre(Card(*texts, self.agree, row(STRETCH, self.practise, self.begin), margin=32, spacing=16))

    def refresh(self) -> None:
        session, study, expert = self.session, self.session.study, self.session.turn.expert
        name = session.project.study.real_name(expert)
        self.title.setText(study.settings.title or "Welcome")
        parts = [
            name and f"For {name}.",
            f"Your code name is {expert.code}.",
            f"Round {session.round}:" if session.round > 1 else "",
            f"{counted(len(study.questions), 'question')}.",
        ]
        self.greeting.setText(" ".join(filter(None, parts)))
        self.introduction.say(study.settings.introduction)
        self.terms.say(study.settings.consent.strip())
        self.agree.setVisible(bool(study.settings.consent.strip()))
        self.agree.setChecked(not owes_consent(study))
        begun = any(study.answer(question.id, expert.id, session.round) for question in study.questions)
        self.begin.setText("Carry on where I stopped" if begun else "Start the questions")
        self.practise.setText("Practise again" if completed(study, expert.id) else "Practise first")
        for choice in (self.practise, self.begin):
            choice.setEnabled(not owes_consent(study))
        self.setFocusProxy(self.agree if owes_consent(study) else self.begin)

    def _consent(self, given: bool) -> None:
        with self.session.reporting():
            self.session.apply(consent(self.session.study, self.session.study.experts[0], given))
        give_focus(self)


class PracticePage(Page):
    def __init__(self, session: PrivateSession) -> None:
        super().__init__(session)
        deck = Deck(session, {"Course": "train.course:Course"})
        self.course = deck.turn_to("Course")
        self.course.finished.connect(self.resume)
        self.setLayout(column((deck, 1), row(STRETCH, button("Go to the questions", self.resume, "large"))))


class QuestionPage(Page):
    def __init__(self, session: PrivateSession) -> None:
        super().__init__(session)
        self.editor = AnswerEditor(session, facilitator=False)
        self.earlier = EarlierAnswer(self.editor)
        self.back, self.next = (
            button("Back", lambda: self._step(-1), "large"),
            button("", lambda: self._step(1), "large"),
        )
        self.place = Label(role="muted")
        self.place.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for one in (self.back, self.next):
            one.setMinimumWidth(190)
        self.setLayout(column((self.editor, 1), self.earlier, row(self.back, (self.place, 1), self.next)))
        self.setFocusProxy(self.editor)
        self.editor.footer.settled.connect(self.next.setFocus)
        on_keys("Ctrl+PgUp; Alt+Up", self.back, self.back.click)
        on_keys("Ctrl+PgDown; Alt+Down", self.next, self.next.click)

    def refresh(self) -> None:
        session, study, question = self.session, self.session.study, self.session.question
        assert question is not None
        self.earlier.show_answer(question, session.turn.expert.id, session.round)
        at = next(at for at, one in enumerate(study.questions, 1) if one.id == question.id)
        self.place.setText(f"Question {at} of {len(study.questions)}")
        self.back.setEnabled(at > 1)
        self.next.setText("Next question" if at < len(study.questions) else "Review my answers")

    def _step(self, steps: int) -> None:
        if self.editor.holds_refusal():
            return
        if steps > 0 and self.session.question == self.session.study.questions[-1]:
            self.go("Review")
        else:
            self.session.step(questions=steps)
            give_focus(self)


class ReviewPage(Page):
    def __init__(self, session: PrivateSession) -> None:
        super().__init__(session)
        self.summary = Label(role="prompt")
        self.table = Table("Your answers", ["", "Question", "Your answer", ""], text_columns=4)
        self.table.verticalHeader().setDefaultSectionSize(40)
        self.table.setWordWrap(True)
        self.table.widen(0, 44)
        self.table.widen(3, 170)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for chosen in (self.table.cellClicked, self.table.cellActivated):
            chosen.connect(self._open)
        self.rest = button("Answer the rest", self.resume, "large")
        self.finish = button("I have finished", lambda: self.go("Leave"), "large")
        actions = row(STRETCH, self.rest, self.finish)
        self.setLayout(column(Label("Your answers", "display"), self.summary, (self.table, 1), actions))

    def refresh(self) -> None:
        session, study, expert = self.session, self.session.study, self.session.turn.expert.id
        rows = []
        for at, question in enumerate(study.questions, 1):
            answer = study.answer(question.id, expert, session.round)
            state = status(question, answer)
            standing = _STANDING.get(state, state.capitalize())
            earlier = rounds.earlier_answer(study, question, expert, session.round)
            if state is Status.NOT_ASKED and earlier is not None:
                answer, standing = earlier, f"Round {earlier.round} still stands"
            wording, mark = opening(question.text, 400), GLYPHS[state][0]
            rows.append((str(at), wording, rounds.said_plainly(question, answer), f"{mark}  {standing}"))
        self.table.show_rows(rows)
        self.table.selectRow(study.questions.index(session.question))
        counts = movements(study, expert, session.round)
        left, carried = counts[Movement.SILENT], counts[Movement.CARRIED]
        parts = [
            f"{counted(left, 'question')} still to do." if left else "Nothing is missing.",
            f"Your earlier answer still stands on {counted(carried, 'question')}." if carried else "",
            "Choose a question to look at it again.",
        ]
        self.summary.setText(" ".join(filter(None, parts)))
        self.rest.setVisible(left + carried > 0)
        self.setFocusProxy(self.rest if left + carried else self.finish)

    def _open(self, at: int) -> None:
        self.session.select(question=self.session.study.questions[at].id)
        self.go("Question")
