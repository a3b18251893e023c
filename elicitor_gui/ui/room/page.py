"""The Room tab, from which the facilitator decides what the panel sees."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from elicitor_gui.plots.pooling.pools import FIGURES
from elicitor_gui.study.structure.dependence import pair_topics
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.steps import RoomStep
from elicitor_gui.ui.adding import NothingToAsk
from elicitor_gui.ui.room.consensus import Consensus
from elicitor_gui.ui.room.holding import HoldingScreen
from elicitor_gui.ui.room.projector import Projector
from elicitor_gui.ui.room.show import Show
from elicitor_gui.ui.room.signing import Signing
from elicitor_gui.ui.room.stage import RoomStage
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import STRETCH, boxed, button, column, row, tick_box, tip
from elicitor_gui.ui.widgets.choices import Choice, Segments
from elicitor_gui.ui.widgets.fields import TextField
from elicitor_gui.ui.widgets.focus import give_focus, on_keys

_Key = Qt.Key
_FORWARD = _Key.Key_Right, _Key.Key_Down, _Key.Key_PageDown, _Key.Key_Space, _Key.Key_Return, _Key.Key_Enter
_BACKWARD = _Key.Key_Left, _Key.Key_Up, _Key.Key_PageUp, _Key.Key_Backspace


class RoomPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.room = show = Show(session, self)
        self.projector: Projector | None = None
        self.stage, self.holding = RoomStage(show), HoldingScreen(show)
        self.consensus, self.signing = Consensus(session), Signing(session)
        self.signing.finish.clicked.connect(lambda: self.stage.setFocus())
        self.steps = Segments(
            "Step", {step: f"{at} {step}" for at, step in enumerate(RoomStep, 1)}, self.turn_to
        )
        self.back = button("‹ Back", lambda: self._move(-1), hint="Page Up, or the left arrow")
        self.next = button("Next ›", lambda: self._move(1), hint="Page Down, the right arrow or Space")
        self.blank = tick_box("Blank", lambda ticked: show.look(blank=ticked))
        self.blank.setToolTip(tip("Show nothing on the projector (B)"))
        self.project = button("Projector", self._project, hint="Show this to the room in full screen (F5)")
        self.pair = Choice("Alone or in a pair", {}, self._pair_with)
        self.view = Choice("View", {name: name for name in FIGURES}, lambda view: show.look(view=view))
        self.part = Choice("Part", {}, lambda part: show.frame(part=part))
        self.by_median = tick_box("Sort by median", lambda ticked: show.frame(by_median=ticked))
        self.close_up = tick_box("Close up", lambda ticked: show.frame(close_up=ticked))
        self.seeks = tick_box("Seek a consensus", lambda ticked: show.look(seeks_consensus=ticked), True)
        self.seeks.setToolTip(tip("Clear this if the study seeks none. The pools then follow the reasons."))
        self.next_round = button("", self._open_next, hint="Lock this round, and ask every question again")
        hint = "Notes of the discussion: new evidence, and where the panel agreed and differed"
        self.notes = TextField("Discussion", self._note, hint, lines=2)
        self._noted: tuple[Any, int] | None = None
        self._looks = self.pair, self.view, self.part, self.by_median, self.close_up
        for choice in (self.pair, self.part):
            choice.setMaximumWidth(200)
        self._staged = boxed(row((self.stage, 1), self.signing))
        self._pages = QStackedWidget()
        for page in (self._staged, self.holding, self.consensus):
            self._pages.addWidget(page)
        self._options = self.consensus.editor.options
        self._lower = boxed(
            column(row(*self._looks, STRETCH, self.seeks, self.next_round), self.notes, spacing=6)
        )
        top = row(self.back, self.steps, self.next, STRETCH, self._options, self.blank, self.project)
        self._body = boxed(column(top, (self._pages, 1), show.task, self._lower, spacing=6))
        self._nothing = NothingToAsk(self)
        self.setLayout(column(self._nothing, self._body))
        # These work wherever the focus is, but the arrows belong to the markers while those are in sight.
        on_keys("PgDown", self._body, lambda: self._move(1))
        on_keys("PgUp", self._body, lambda: self._move(-1))
        on_keys("Right", self._lower, lambda: self._move(1))
        on_keys("Left", self._lower, lambda: self._move(-1))
        self._keys: dict[int, Callable[[], Any]] = {
            **dict.fromkeys(_FORWARD, lambda: self._move(1)),
            **dict.fromkeys(_BACKWARD, lambda: self._move(-1)),
            **dict.fromkeys((_Key.Key_B, _Key.Key_Period), lambda: show.look(blank=not show.blank)),
            _Key.Key_S: self.by_median.click,
            _Key.Key_F5: self._project,
        }
        show.changed.connect(self._follow)

    def turn_to(self, step: str) -> None:
        self.room.look(step=RoomStep(step))
        give_focus(self)

    def refresh(self) -> None:
        self.room.refresh()

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        self.hideEvent(event)

    def hideEvent(self, event: Any) -> None:
        if self.projector is not None:
            self.projector.follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted((self.stage.hasFocus() or event.key() == _Key.Key_F5) and self._obey(event))

    def _obey(self, event: QKeyEvent) -> bool:
        if (action := self._keys.get(event.key())) and not event.isAutoRepeat():
            action()
        return action is not None

    def _move(self, steps: int) -> None:
        stage = self.projector.stage if self.projector and self.projector.isVisible() else self.stage
        if self.room.blank or not stage.turn_page(steps):
            self.room.move(steps)
        give_focus(self)

    def _follow(self) -> None:
        show, session = self.room, self.session
        study, question, slide = session.study, session.question, show.slide
        self._nothing.setVisible(question is None)
        self._body.setVisible(question is not None)
        if question is None:
            return
        step = None if show.hold else show.step
        self.steps.show_value(show.step)
        for one, segment in self.steps.buttons.items():
            segment.setEnabled(one in show.steps)
        self.blank.setChecked(show.blank)
        self.blank.setVisible(show.blank or step is not RoomStep.CONSENSUS)  # The bar is full there.
        self._turn(
            self.holding if show.hold else self.consensus if step is RoomStep.CONSENSUS else self._staged
        )
        self.stage.present(slide)
        self.signing.setVisible(step is RoomStep.SIGN_OFF)
        self._options.setVisible(step is RoomStep.CONSENSUS)
        self._lower.setVisible(step is not RoomStep.CONSENSUS)
        for part in (self.holding, self.consensus, self.signing):
            if part.isVisibleTo(self):
                part.refresh()
        pairs = [one.questions for one in pair_topics(study) if question in one.questions]
        partners = {one.id: f"Paired with {one.name}" for pair in pairs for one in pair if one != question}
        self.pair.offer({"": "This question alone", **partners})
        self.pair.show_value(session.partner)
        self.pair.setVisible(bool(partners or session.partner))
        self.part.offer(dict(enumerate(slide.parts)))
        self.part.show_value(show.framing.part)
        self.part.setVisible(len(slide.parts) > 1)
        for control in (self.view, self.close_up):
            control.setEnabled(slide.scene is not None and not (slide.scene.event or slide.curve))
        self.close_up.setChecked(slide.close_up)
        self.next_round.setText(f"Open round {study.last_round + 1}")
        self._noted = question, session.round
        self.notes.show_text(rounds.discussion(study, *self._noted).notes, (question.id, session.round))
        self.notes.setEnabled(question.traits.asked)

    def _turn(self, page: QWidget) -> None:
        """The keys stay with the page when the control that held the focus goes out of sight."""
        held = self._pages.isAncestorOf(self.window().focusWidget())
        turned = page is not self._pages.currentWidget()
        self._pages.setCurrentWidget(page)
        # Not on Reveal, where a clicker's Space would press it.
        self.setFocusProxy({self._staged: self.stage, self.holding: self.next}.get(page, page))
        if held and turned:
            give_focus(self)

    def _pair_with(self, partner: str) -> None:
        assert self.session.question is not None
        self.session.select(self.session.question.id, partner=partner)

    def _note(self, notes: str) -> None:
        if self._noted is not None:
            self.session.apply(rounds.note_discussion(self.session.study, *self._noted, notes))

    def _open_next(self) -> None:
        study = self.session.study
        with self.session.reporting():
            rounds.require_answers(study, study.last_round)
            self.session.apply(rounds.open_next(study))
            self.session.sent_to.emit("Rounds and progress")

    def _project(self) -> None:
        self.projector = self.projector or Projector(self.room, self, self._obey)
        give_focus(self)
        self.projector.open()
