"""The Pools page: the figure, the pools side by side, the weights, and the choice of prior."""

from collections.abc import Iterator

from elicitor_gui.phrasing import abridged
from elicitor_gui.study.pooling.choosing import unchoose
from elicitor_gui.study.pooling.combining import SOURCES
from elicitor_gui.study.pooling.expert_priors import groups
from elicitor_gui.study.pooling.pool_preview import LEVEL_NAMES
from elicitor_gui.study.pooling.sources import COOKE
from elicitor_gui.study.priors.named import named_for
from elicitor_gui.ui.combine.board import Board
from elicitor_gui.ui.combine.choosing import Choosing
from elicitor_gui.ui.combine.entering import EnteringDialog
from elicitor_gui.ui.combine.figures import FigureCard
from elicitor_gui.ui.combine.keyed_table import KeyedTable
from elicitor_gui.ui.combine.weights import Weights
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import EmptyState, Label, OrEmpty, boxed, button, column, row
from elicitor_gui.ui.widgets.choices import Choice

_LONGEST_WORDING = 440


class PoolsPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.board = board = Board(session, self)
        self.wording = Label(role="prompt")
        self.group = Choice("Subgroup", {}, lambda group: board.select(group=group))
        self.group.setMaximumWidth(220)
        makers = {source: SOURCES[source].title for source in COOKE}
        self.cooke = Choice("Decision maker", makers, lambda source: board.select(source=source))
        self.figure, self.weights, self.choosing = FigureCard(board), Weights(board), Choosing(board)
        self.results = KeyedTable("Results", self._select, fitted=True)
        side = boxed(column(self.results, (self.weights, 1)))
        side.setMinimumWidth(420)
        side.setMaximumWidth(520)
        self.remedy = button("Go to Elicit", lambda: session.sent_to.emit("Answer"), "primary")
        content = boxed(column((row((self.figure, 5), (side, 4)), 1), self.choosing))
        self._body = OrEmpty(EmptyState("", "", self.remedy), content)
        self.enter = button(
            "Enter a distribution…", self._enter, hint="A prior from a paper or an earlier study"
        )
        self.clear = button("Clear the choice", self._clear)
        top = row((self.wording, 1), self.cooke, self.group, self.clear, self.enter)
        self.setLayout(column(top, (self._body, 1), board.task, board.bulk))
        board.changed.connect(self._follow)
        board.moved.connect(self._draw)

    def preparation(self) -> Iterator[bool]:
        self.figure.stack.figure(self.board.view).ensurePolished()
        yield True

    def refresh(self) -> None:
        self.board.refresh()

    def _follow(self) -> None:
        board, question, names = self.board, self.session.question, groups(self.session.study)
        self.wording.setText(abridged(question.text, _LONGEST_WORDING) if question else "")
        self.enter.setVisible(bool(question and named_for(question)))
        self.clear.setVisible(
            bool(
                question
                and not board.prepared
                and not board.task.busy
                and self.session.study.choice(question)
            )
        )
        self.group.offer({"": "All experts", **{name: name for name in names}})
        self.group.show_value(board.recipe.group)
        self.group.setVisible(bool(names))
        self.cooke.show_value(board.cooke)
        results = board.comparison.results if board.comparison else []
        self.cooke.setVisible(any(line.key in COOKE for line in results))
        self.remedy.setHidden(board.task.busy or board.stopped)
        if board.task.busy:
            self._body.say("", "")
        elif board.stopped:
            self._body.say("Stopped", "Turn to another question and back to try again.")
        elif board.prepared is None and (held := question and self.session.study.choice(question)):
            self._body.say(
                f"Study's prior: {abridged(held.source, 80)}", abridged(held.how, _LONGEST_WORDING)
            )
        elif board.prepared is None:
            who = f"in {board.recipe.group} " if board.recipe.group else ""
            self._body.say("Nothing to combine yet", f"Nobody {who}has finished an answer to this question.")
        else:
            self._body.show_content()
            self.figure.arrange()
            self.weights.refresh()
            self.choosing.refresh()

    def _draw(self) -> None:
        """What changes with the weights. This runs at every step of a drag."""
        board = self.board
        if board.comparison is None:
            return
        shown = {2: "Chance"} if board.scene().event else dict(enumerate(LEVEL_NAMES))
        rows = {
            line.key: [
                line.label,
                *(board.spell(None if line.quantiles is None else line.quantiles[at]) for at in shown),
            ]
            for line in board.comparison.results
        }
        self.results.show_keyed(["Result", *shown.values()], {**rows}, board.recipe.source)
        self.figure.draw()
        self.weights.draw()

    def _clear(self) -> None:
        assert self.session.question is not None
        self.session.apply(unchoose(self.session.study, self.session.question))

    def _enter(self) -> None:
        assert self.session.question is not None
        self.entering = EnteringDialog(self, self.session, self.session.question)
        self.entering.finished.connect(self.entering.deleteLater)
        self.entering.open()

    def _select(self, source: str) -> None:
        self.board.select(source=source or self.board.recipe.source)
