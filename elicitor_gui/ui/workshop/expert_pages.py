"""The pages of expert mode. Each asks for the next through the session's `sent_to`."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from elicitor_gui.phrasing import opening
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.roster import record_consent
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.breaches import all_breaches
from elicitor_gui.study.training.practice import completed
from elicitor_gui.study.workshop.agenda import agenda, stopped_at
from elicitor_gui.study.workshop.outstanding import Outstanding, keep_all, outstanding
from elicitor_gui.study.workshop.turn import owes_consent
from elicitor_gui.translation import tr, tr_plural, translatable
from elicitor_gui.ui.elicit.editors.page import JudgementPage
from elicitor_gui.ui.elicit.editors.read_back import SIDE_WIDTH
from elicitor_gui.ui.question_rows import GLYPHS
from elicitor_gui.ui.train.course import Course
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import (
    STRETCH,
    Card,
    Label,
    button,
    column,
    row,
    scrolling,
    set_role,
    tick_box,
)
from elicitor_gui.ui.widgets.focus import give_focus, on_keys
from elicitor_gui.ui.widgets.table import TableWidget
from elicitor_gui.ui.workshop.others import Others
from elicitor_gui.ui.workshop.private_session import PrivateSession

_READING_WIDTH = 760
_REASSURANCE = translatable(
    "There is no need to be sure: say what you believe, and how unsure you are. You can go back, "
    "decline any question, and stop at any time. Everything is saved as you go."
)
_STANDING = {
    Status.NOT_ASKED: translatable("Not answered"),
    Status.DRAFT: translatable("Not finished"),
    Status.REVIEW: translatable("Please check"),
    Status.DECLINED: translatable("Declined"),
    Status.ANSWERED: translatable("Not yet accepted"),
    Status.ACCEPTED: translatable("Accepted"),
}


def unaccepted_in_words(left: Outstanding) -> str:
    count = len(left.unaccepted)
    return (
        tr_plural("{count} answer is not accepted yet.", "{count} answers are not accepted yet.", count)
        if count
        else ""
    )


class TurnPage(View):
    session: PrivateSession

    def go(self, page: str) -> None:
        self.session.sent_to.emit(page)

    def resume(self) -> None:
        session = self.session
        if topic := stopped_at(session.study, session.turn.expert.id, session.round):
            session.select_topic(topic)
        self.go("Question" if topic else "Review")

    @property
    def at(self) -> int:
        """The place in the agenda of the topic in hand."""
        ids = [topic.id for topic in agenda(self.session.study)]
        return ids.index(topic.id) if (topic := self.session.topic) and topic.id in ids else 0

    def centre(self, card: QWidget) -> None:
        """Fill the page with one card, at a width that is easy to read."""
        card.setFixedWidth(_READING_WIDTH)
        self.setLayout(column(scrolling(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH, STRETCH))))


class WelcomePage(TurnPage):
    def __init__(self, session: PrivateSession) -> None:
        super().__init__(session)
        self.title, self.greeting = Label(role="display"), Label(role="muted")
        self.introduction, self.terms = Label(role="prompt"), Label(role="note")
        self.agree = tick_box(tr("I have read this, and I agree to take part"), self._consent)
        self.practise = button("", lambda: self.go("Practice"), "large")
        self.begin = button("", self.resume, "large")
        texts = self.title, self.greeting, self.introduction, Label(tr(_REASSURANCE), "prompt"), self.terms
        self.centre(Card(*texts, self.agree, row(STRETCH, self.practise, self.begin), margin=32, spacing=16))

    def refresh(self) -> None:
        session, study, expert = self.session, self.session.study, self.session.turn.expert
        name = session.project.study.real_name(expert)
        self.title.setText(study.settings.shown("title") or tr("Welcome"))
        parts = [
            name and tr("For {name}.", name=name),
            tr("Your code name is {code}.", code=expert.code),
            tr("This is round {round}.", round=session.round) if session.round > 1 else "",
            tr_plural("There is {count} question.", "There are {count} questions.", len(agenda(study))),
        ]
        self.greeting.setText(" ".join(filter(None, parts)))
        self.introduction.say(study.settings.shown("introduction"))
        self.terms.say(study.settings.shown("consent").strip())
        self.agree.setVisible(bool(study.settings.consent.strip()))
        self.agree.setChecked(not owes_consent(study))
        begun = any(topic.get(expert.id, session.round) for topic in agenda(study))
        self.begin.setText(tr("Carry on where I stopped") if begun else tr("Start the questions"))
        self.practise.setText(tr("Practise again") if completed(study, expert.id) else tr("Practise first"))
        for choice in (self.practise, self.begin):
            choice.setEnabled(not owes_consent(study))
        self.setFocusProxy(self.agree if owes_consent(study) else self.begin)

    def _consent(self, given: bool) -> None:
        with self.session.reporting():
            self.session.apply(record_consent(self.session.study, self.session.study.roster[0], given))
        give_focus(self)


class PracticePage(TurnPage):
    def __init__(self, session: PrivateSession) -> None:
        super().__init__(session)
        self.course = Course(session)
        self.course.finished.connect(self.resume)
        self.setLayout(
            column((self.course, 1), row(STRETCH, button(tr("Go to the questions"), self.resume, "large")))
        )


class TopicPage(TurnPage):
    def __init__(self, session: PrivateSession) -> None:
        super().__init__(session)
        self.page = JudgementPage(session, facilitator=False)
        self.others = Others(session)
        self.back, self.next = button(tr("Back"), lambda: self._step(-1)), button("", lambda: self._step(1))
        self.place = Label(role="muted", wrap=False)
        self.place.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.place.setFixedHeight(32)
        self.place.setMinimumWidth(1)
        self._left: int | None = None
        """The place of the topic that was last stepped away from."""
        for one, width in ((self.back, 150), (self.next, SIDE_WIDTH)):
            one.setFixedSize(width, 32)
        self.setLayout(column((self.page, 1), row(self.back, (self.place, 1), self.next)))
        self.setFocusProxy(self.page)
        self.page.settled.connect(self.next.setFocus)
        on_keys("Ctrl+PgUp; Alt+Up", self.back, self.back.click)
        on_keys("Ctrl+PgDown; Alt+Down", self.next, self.next.click)

    @property
    def editor(self) -> Any:
        return self.page.editor

    def refresh(self) -> None:
        topics, at = agenda(self.session.study), self.at
        self.page.turn_to(topics[at], self.session.turn.expert.id, self.session.round)
        if isinstance(topics[at], QuestionTopic):
            self.editor.aside.join(self.others, self.others.draw(topics[at].question))
        place = tr("Question {number} of {total}", number=at + 1, total=len(topics))
        if self._left not in (None, at) and self._state(self._left or 0) is Status.ANSWERED:
            note = tr(
                "Your answer to question {number} is saved, but not accepted.", number=(self._left or 0) + 1
            )
            self.place.say(f"{place}. {note}", "warning")
        else:
            self.place.say(place, "muted")
        self.back.setEnabled(at > 0)
        state = self._state(at)
        if state is Status.ANSWERED:
            self.next.setText(tr("Go on without accepting"))
        elif not state.finished and not topics[at].standing(self.session.turn.expert.id, self.session.round):
            self.next.setText(tr("Skip for now"))
        else:
            self.next.setText(tr("Next question") if at + 1 < len(topics) else tr("Review my answers"))
        set_role(self.next, "primary" if state in (Status.ACCEPTED, Status.DECLINED) else "")

    def _state(self, at: int) -> Status:
        return agenda(self.session.study)[at].status_of(self.session.turn.expert.id, self.session.round)

    def _step(self, steps: int) -> None:
        if self.editor.holds_refusal():
            return
        topics = agenda(self.session.study)
        if (at := self.at + steps) == len(topics):
            self.go("Review")
        else:
            self._left = self.at
            self.session.select_topic(topics[max(at, 0)])
            give_focus(self)


class ReviewPage(TurnPage):
    def __init__(self, session: PrivateSession) -> None:
        super().__init__(session)
        self.summary, self.breaches = Label(role="prompt"), Label(role="warning")
        self.table = TableWidget(
            tr("Your answers"), ["", tr("Question"), tr("Your answer"), ""], text_columns=4
        )
        self.table.verticalHeader().setDefaultSectionSize(40)
        self.table.setWordWrap(True)
        self.table.widen(0, 44)
        self.table.widen(3, 170)
        self.table.setSelectionMode(TableWidget.SelectionMode.SingleSelection)
        self.table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for chosen in (self.table.cellClicked, self.table.cellActivated):
            chosen.connect(self._open)
        self.rest = button(tr("Answer the rest"), self.resume, "large")
        self.check = button(tr("Check those not accepted"), self._check, "large")
        self.finish = button(tr("I have finished"), lambda: self.go("Leave"), "large")
        self.keep = button("", self._keep, "large")
        actions = row(STRETCH, self.keep, self.rest, self.check, self.finish)
        title = Label(tr("Your answers"), "display")
        self.setLayout(column(title, self.summary, self.breaches, (self.table, 1), actions))

    def refresh(self) -> None:
        session, study, expert = self.session, self.session.study, self.session.turn.expert.id
        rows = []
        for at, topic in enumerate(agenda(study), 1):
            held, state = topic.get(expert, session.round), topic.status_of(expert, session.round)
            standing = tr(_STANDING[state])
            if state is Status.NOT_ASKED and (earlier := topic.standing(expert, session.round)):
                held, standing = earlier, tr("Round {round} still stands", round=earlier.round)
            rows.append(
                (
                    str(at),
                    opening(topic.text, 400),
                    topic.said(held, plainly=True),
                    f"{GLYPHS[state][0]}  {standing}",
                )
            )
        self.table.show_rows(rows)
        self.table.selectRow(self.at)
        waiting = outstanding(study, expert, session.round)
        left, unaccepted, carried = map(len, waiting)
        parts = [
            tr_plural("{count} question still to do.", "{count} questions still to do.", left)
            if left
            else "",
            unaccepted_in_words(waiting),
            "" if left or unaccepted else tr("Nothing is missing."),
            tr_plural(
                "Your earlier answer still stands on {count} question.",
                "Your earlier answer still stands on {count} questions.",
                carried,
            )
            if carried
            else "",
            tr("Choose a question to look at it again."),
        ]
        self.summary.setText(" ".join(filter(None, parts)))
        broken = all_breaches(Beliefs(study, expert, session.round))
        self.breaches.say("\n".join(one.message for one in broken[:3]))
        self.rest.setVisible(left + carried > 0)
        self.check.setVisible(unaccepted > 0)
        self.keep.setVisible(carried > 0)
        self.keep.setText(
            tr("Keep all my other answers") if carried < len(rows) else tr("Keep all my answers")
        )
        self.setFocusProxy(self.rest if left + carried else self.check if unaccepted else self.finish)

    def _keep(self) -> None:
        session = self.session
        with session.reporting():
            session.apply(keep_all(session.study, session.turn.expert.id, session.round))
        give_focus(self)

    def _check(self) -> None:
        session = self.session
        session.select_topic(outstanding(session.study, session.turn.expert.id, session.round).unaccepted[0])
        self.go("Question")

    def _open(self, at: int) -> None:
        self.session.select_topic(agenda(self.session.study)[at])
        self.go("Question")
