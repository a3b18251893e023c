"""The Sign-off page: the consensus beside the pools, and who agrees with it."""

from elicitor_gui.phrasing import abridged
from elicitor_gui.study.pooling.consensus import Stance, consensus_answer, sign, signatures, tally, unsign
from elicitor_gui.study.record import local_time
from elicitor_gui.study.records.question import Question
from elicitor_gui.ui.combine.board import Board
from elicitor_gui.ui.combine.choosing import Choosing
from elicitor_gui.ui.combine.figures import FigureCard
from elicitor_gui.ui.combine.page import LONGEST_WORDING, CombinePage, KeyedTable
from elicitor_gui.ui.combine.pools import arranged
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row
from elicitor_gui.ui.widgets.fields import TextField


class SigningPage(CombinePage):
    def __init__(self, board: Board) -> None:
        super().__init__(board, "Enter the consensus", lambda: board.page_wanted.emit("Consensus"))
        self._expert, self._shown = "", ""
        self.wording, self.tally = Label(role="prompt"), Label(role="heading")
        self.figure, self.choosing = FigureCard(board), Choosing(board)
        self.table = KeyedTable("Sign-offs", self._select, text_columns=3)
        self.agree = button("Signs off", lambda: self._sign(True))
        self.disagree = button("Dissents", self._dissent)
        self.withdraw = button("Withdraw", self._withdraw, "link")
        self.rest = button("All the others sign off", self._sign_rest, "link")
        self.reason = TextField(
            "Dissent or reservation", self._explain, "Their dissent, or a reservation, in their words"
        )
        actions = row(self.agree, self.disagree, self.withdraw, STRETCH, self.rest)
        side = column(self.tally, (self.table, 1), actions, self.reason)
        self.lay_out(arranged(self.wording, self.figure, side, self.choosing))

    @property
    def _question(self) -> Question:
        """The one on show, which typing still belongs to."""
        question = self.session.study.get(Question, self._shown)
        assert question is not None
        return question

    def lack(self) -> tuple[str, str] | None:
        question = self.session.question
        if (
            question
            and self.board.prepared
            and consensus_answer(self.session.study, question, self.session.round)
        ):
            return None
        return "No consensus yet", "Enter the group's own answer, then record here who agrees with it."

    def refresh(self) -> None:
        assert self.session.question is not None
        self._shown = self.session.question.id
        study, question, round = self.session.study, self._question, self.session.round
        everyone = {one.expert: one for one in signatures(study, question, round)}
        self._expert = self._expert if self._expert in everyone else next(iter(everyone), "")
        rows = {
            expert: [
                study.label(expert),
                one.stance.capitalize()
                + (", with a note" if one.dissent and one.stance is Stance.AGREES else ""),
                local_time(one.time) if one.time else "",
            ]
            for expert, one in everyone.items()
        }
        self.table.show_keyed(["Expert", "Stance", "When"], {**rows}, self._expert)
        selected = everyone.get(self._expert)
        stance = selected and selected.stance
        self.agree.setEnabled(stance not in (None, Stance.AGREES))
        self.disagree.setEnabled(stance not in (None, Stance.DISSENTS))
        self.withdraw.setEnabled(stance not in (None, Stance.WAITING))
        self.rest.setEnabled(bool(self._unsigned()))
        self.reason.setEnabled(stance in (Stance.AGREES, Stance.DISSENTS))
        self.reason.show_text(selected.dissent if selected else "", (question.id, self._expert))
        self.wording.setText(abridged(question.text, LONGEST_WORDING))
        self.tally.setText(abridged(tally(study, question, round), 150))
        self.figure.arrange()
        self.choosing.refresh()

    def draw(self) -> None:
        self.figure.draw()

    def _unsigned(self) -> list[str]:
        """Those who have said nothing about this version, and did not write against an earlier one."""
        everyone = signatures(self.session.study, self._question, self.session.round)
        return [
            one.expert
            for one in everyone
            if one.stance in (Stance.WAITING, Stance.LAPSED) and not one.objected
        ]

    def _select(self, expert: str) -> None:
        self._expert = expert or self._expert
        self.refresh()

    def _sign(self, agrees: bool, experts: list[str] | None = None, dissent: str | None = None) -> None:
        session = self.session
        with session.reporting():
            session.apply(
                sign(session.study, self._question, experts or [self._expert], agrees, dissent, session.round)
            )

    def _dissent(self) -> None:
        self._sign(False)
        self.reason.setFocus()

    def _explain(self, text: str) -> None:
        everyone = signatures(self.session.study, self._question, self.session.round)
        agrees = any(one.expert == self._expert and one.stance is Stance.AGREES for one in everyone)
        self._sign(agrees, dissent=text)

    def _sign_rest(self) -> None:
        self._sign(True, self._unsigned())

    def _withdraw(self) -> None:
        self.session.apply(unsign(self.session.study, self._question, self._expert))
