"""In place of a step that is held back: why, and what the facilitator can do about it."""

from elicitor_gui.phrasing import counted, listed
from elicitor_gui.study.workshop import rounds
from elicitor_gui.study.workshop.steps import Hold, RoomStep
from elicitor_gui.ui.room.show import Show
from elicitor_gui.ui.widgets.basics import EmptyState, button

_WHY = {
    Hold.PRIVATE: (
        "Round {round} is still private",
        "Revealing shows answers and reasons under code names, and locks every question of the round.\n"
        "If you take one question at a time, show this one only: the round stays open.",
    ),
    Hold.UNANSWERED: ("Nobody has answered this yet", "Hand over the computer, or send out the questions."),
    Hold.UNSPOKEN: (
        "The pools wait for the group's own answer",
        "A pool that is seen first anchors the consensus. If you seek none, clear “Seek a consensus”.",
    ),
    Hold.UNAGREED: ("No consensus yet", "Enter the group's own answer, then record who agrees with it."),
}


class HoldingScreen(EmptyState):
    def __init__(self, show: Show) -> None:
        self._show, self._session = show, show.session
        self.reveal = button("Reveal the round", self._reveal, "primary")
        self.release = button("Show this question only", self._show_early)
        self.agree = button("Enter the consensus", lambda: show.look(step=RoomStep.CONSENSUS), "primary")
        super().__init__("", "", self.reveal, self.release, self.agree)

    def refresh(self) -> None:
        hold, topic, round = self._show.hold, self._session.topic, self._session.round
        assert hold is not None and topic is not None
        title, advice = _WHY[hold]
        private = hold is Hold.PRIVATE
        late = [
            one.code for one in topic.study.experts_by_code if not topic.status_of(one.id, round).finished
        ]
        if private and late:
            who = listed(late) if len(late) < 5 else counted(len(late), "expert")
            advice += f"\n\nStill to answer this question: {who}."
        self.say(title.format(round=round), advice)
        self.reveal.setVisible(private)
        self.release.setVisible(private and len(topic.questions) == 1)
        self.agree.setVisible(
            hold in (Hold.UNSPOKEN, Hold.UNAGREED) and RoomStep.CONSENSUS in self._show.steps
        )

    def _show_early(self) -> None:
        session = self._session
        assert session.question is not None
        session.apply(rounds.show_early(session.study, session.question, session.round))

    def _reveal(self) -> None:
        self._session.apply(rounds.reveal(self._session.study, self._session.round))
