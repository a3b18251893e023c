"""Scores on quantities, with the chosen expert's intervals against the truth."""

from elicitor_gui.plots.scoring.hits import HitFigure
from elicitor_gui.study.scoring.score_sheet import QuantityPart, quantity_part
from elicitor_gui.ui.score.page import ScorePage, ScoreTable, Work
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import Card, Label, row


class QuantitiesPage(ScorePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = ScoreTable("Scores on quantities", self.choose)
        self.heading, self.figure = Label(role="heading"), HitFigure()
        self.lay_out(row((self.table, 6), (Card(self.heading, (self.figure, 1), margin=8), 5)))

    def work(self) -> Work:
        return quantity_part

    def show_part(self, part: QuantityPart) -> None:
        self.table.show_table(part.tables[0])

    def show_expert(self, part: QuantityPart, name: str) -> None:
        self.table.mark(name)
        shown = name if name in part.scores else next(iter(part.scores))
        self.heading.setText(shown)
        self.figure.show_scores(part.scores[shown])
