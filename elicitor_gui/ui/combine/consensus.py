"""The Consensus page: the group's own answer, given with the usual panels and drawn against the pool."""

from contextlib import suppress

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.pooling.grid import sketch
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.pooling.combining import result
from elicitor_gui.study.pooling.consensus import consensus_answer
from elicitor_gui.study.pooling.sources import Result
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.ui.combine.board import Board
from elicitor_gui.ui.combine.page import CombinePage
from elicitor_gui.ui.elicit.editors.answer import AnswerEditor
from elicitor_gui.ui.widgets.basics import Label, column

_NOT_ASKED = "This question is not asked", "It is worked out from others. Agree on those instead."


class ConsensusPage(CombinePage):
    needs_preview = False

    def __init__(self, board: Board) -> None:
        super().__init__(board, "Go to the study", lambda: board.session.sent_to.emit("Questions"))
        self.editor, self.note = AnswerEditor(board.session), Label(role="note")
        self._key: object = None
        self._result: Result | None = None
        self._drawn: dict[str, Prior] = {}
        self.lay_out(column(self.note, (self.editor, 1)))

    def lack(self) -> tuple[str, str] | None:
        if self.session.question is None:
            return "Nothing to agree on yet", "The study needs a question first."
        return None if self.session.question.traits.asked else _NOT_ASKED

    def refresh(self) -> None:
        session, question = self.session, self.session.question
        assert question is not None
        pooled = self._pooled()
        drawn = self._drawn if pooled else {}
        self.editor.turn_to(QuestionTopic(session.study, question), GROUP, session.round, drawn)
        standing = consensus_answer(session.study, question, session.round)
        earlier = standing.round if standing and standing.round < session.round else None
        self.note.say(f"The consensus of round {earlier} stands until this one is given." if earlier else "")

    def _pooled(self) -> Result | None:
        """The pool that is selected on the Pools page, made again only when it would differ."""
        board = self.board
        if board.prepared is None:
            return None
        question, source = board.prepared.preview.question, board.recipe.source
        source = question.traits.pooling.methods[0] if source == "consensus" else source
        recipe = board.recipe.but(source=source, summarised=False)
        if (key := (recipe, board.prepared, board.weights)) != self._key:
            self._key, self._result, self._drawn = key, None, {}
            with suppress(InputError):
                self._result = made = result(self.session.study, question, recipe)
                prior = made.prior
                smooth = sketch(prior) if isinstance(prior, Distribution) and not prior.discrete else prior
                self._drawn = {made.source: smooth}
        return self._result
