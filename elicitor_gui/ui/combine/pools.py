"""The Pools page: the figure, the pools side by side, the weights, and the choice of prior."""

from PySide6.QtWidgets import QLayout

from elicitor_gui.phrasing import abridged
from elicitor_gui.study.pooling.pool_preview import LEVEL_NAMES
from elicitor_gui.ui.combine.board import Board
from elicitor_gui.ui.combine.choosing import Choosing
from elicitor_gui.ui.combine.figures import FigureCard
from elicitor_gui.ui.combine.page import LONGEST_WORDING, CombinePage, KeyedTable
from elicitor_gui.ui.combine.weights import Weights
from elicitor_gui.ui.widgets.basics import Label, boxed, column, row


class PoolsPage(CombinePage):
    def __init__(self, board: Board) -> None:
        super().__init__(board, "Go to Elicit", lambda: board.session.sent_to.emit("Elicit"))
        self.wording = Label(role="prompt")
        self.figure, self.weights, self.choosing = FigureCard(board), Weights(board), Choosing(board)
        self.results = KeyedTable("Results", self._select, fitted=True)
        side = column(self.results, (self.weights, 1))
        self.lay_out(arranged(self.wording, self.figure, side, self.choosing))

    def lack(self) -> tuple[str, str] | None:
        if self.board.prepared is not None:
            return None
        who = f"in {self.board.recipe.group} " if self.board.recipe.group else ""
        return "Nothing to combine yet", f"Nobody {who}has finished an answer to this question."

    def refresh(self) -> None:
        assert self.session.question is not None
        self.wording.setText(abridged(self.session.question.text, LONGEST_WORDING))
        self.figure.arrange()
        self.weights.refresh()
        self.choosing.refresh()

    def draw(self) -> None:
        board = self.board
        assert board.comparison is not None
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

    def _select(self, source: str) -> None:
        self.board.select(source=source or self.board.recipe.source)


def arranged(wording: Label, figure: FigureCard, side: QLayout, choosing: Choosing) -> QLayout:
    box = boxed(side)
    box.setMinimumWidth(420)
    box.setMaximumWidth(520)
    return column(wording, (row((figure, 5), (box, 4)), 1), choosing)
