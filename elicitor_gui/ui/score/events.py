"""Scores on events: the Brier score and its splits, calibration curves and the test."""

from elicitor_gui.plots.scoring.calibration import CalibrationFigure
from elicitor_gui.progress import Progress
from elicitor_gui.study.scoring.score_sheet import EventPart, event_part
from elicitor_gui.study.scoring.scored_answers import scoring_of
from elicitor_gui.study.study import Study
from elicitor_gui.ui.score.page import ScorePage, ScoreTable, Work, change_scoring
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.widgets.basics import Card, column, row, tick_box


class EventsPage(ScorePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = ScoreTable("Scores on events", self.choose)
        self.tests = ScoreTable("Tests of calibration", self.choose)
        self.figure = CalibrationFigure()
        self.by_confidence = tick_box(
            "True-or-false statements: score the confidence in the answer chosen",
            lambda ticked: change_scoring(session, "Change how events are scored", by_confidence=ticked),
        )
        beside = column((self.tests, 1), self.by_confidence)
        self.lay_out(column((self.table, 1), (row((Card(self.figure, margin=6), 1), (beside, 1)), 2)))

    def work(self) -> Work:
        self.by_confidence.setChecked(scoring_of(self.session.study).by_confidence)
        return _with_curves

    def show_part(self, part: EventPart) -> None:
        self.table.show_table(part.tables[0])
        self.tests.show_table(part.tables[1])

    def show_expert(self, part: EventPart, name: str) -> None:
        self.table.mark(name)
        self.tests.mark(name)
        curves = {name: scores.curve for name, scores in part.scores.items()}
        self.figure.show_curves(curves, name if name in curves else None, part.by_confidence)


def _with_curves(study: Study, real: bool, progress: Progress) -> EventPart:
    """A curve's band is simulated when it is first asked for, which must not be on the GUI thread."""
    part = event_part(study, real, progress)
    for scores in part.scores.values():
        progress(1)
        _ = scores.curve
    return part
