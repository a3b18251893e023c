"""What the pages of scores share: working a part out in the background, and showing its tables."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QHeaderView, QLayout, QWidget

from elicitor_gui.progress import Progress
from elicitor_gui.study.result_table import ResultTable, cell_text
from elicitor_gui.study.scoring.score_sheet import Part
from elicitor_gui.study.scoring.scored_answers import scoring_of
from elicitor_gui.study.study import Study
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import EmptyState, Label, OrEmpty, boxed, button, column, row
from elicitor_gui.ui.widgets.table import TableWidget
from elicitor_gui.ui.widgets.task import TaskBar

Work = Callable[[Study, bool, Progress], Part]


def change_scoring(session: Session, label: str, **fields: Any) -> None:
    held = scoring_of(session.study)
    if (changed := held.but(**fields)) != held:
        session.apply(session.study.edit(label, [changed]))


class ScoreTable(TableWidget):
    """Its headings say which way is better."""

    def __init__(self, name: str, choose: Callable[[str], Any] | None = None, fitted: bool = False) -> None:
        """`choose` gets the first cell of a row that a person selects."""
        super().__init__(name, (), fitted=fitted)
        if choose:
            self.setSelectionMode(TableWidget.SelectionMode.SingleSelection)
            self.itemSelectionChanged.connect(
                lambda: self.selectedItems() and choose(self.selectedItems()[0].text())
            )

    def mark(self, name: str) -> None:
        """Select the row that starts with `name`, if there is one."""
        names = [cells[0] for cells in self.rows]
        with QSignalBlocker(self):
            if name in names:
                self.setCurrentCell(names.index(name), 0)
            else:
                self.clearSelection()

    def show_table(self, table: ResultTable) -> None:
        rows = [[cell_text(cell) for cell in cells] for cells in table.rows]
        with QSignalBlocker(self):
            self.show_rows(rows, [f"{one.title}\n{one.better}" for one in table.columns])
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        texts = [table.columns[0].title, *(cells[0] for cells in rows)]
        self.widen(0, min(280, 20 + max(map(self.fontMetrics().horizontalAdvance, texts))))


class ScorePage(View):
    """Subclasses call `lay_out`, and give `work` and `show_part`."""

    settled = Signal()
    """`part` has changed."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.part: Part | None = None
        """What is on show; None while it is being worked out, so that nothing stale is exported."""
        self.real = False
        self._study: Study | None = None
        self.task, self.summary, self.notes = TaskBar(), Label(role="prompt"), Label(role="small")
        self.again_button = button("Work it out", self.restart)
        self.stack = OrEmpty(EmptyState("", "", self.again_button))
        self.again_button.hide()

    def lay_out(self, content: QLayout, above: QLayout | None = None, beside: QWidget | None = None) -> None:
        """Controls `above` and `beside` stay in view when there is nothing to show: they may be the cure."""
        self.stack.addWidget(boxed(column(self.summary, (content, 1), self.notes)))
        body = row((self.stack, 1), *([beside] if beside else []))
        self.setLayout(column(*([above] if above else []), (body, 1), self.task))

    def work(self) -> Work | None:
        """What runs off the GUI thread; None if the page has said why there is nothing to run."""
        raise NotImplementedError

    def show_part(self, part: Any) -> None:
        raise NotImplementedError

    def show_expert(self, part: Any, name: str) -> None:
        """Bring out the expert who is in hand."""

    def choose(self, name: str) -> None:
        study = self.session.study
        self.session.select(
            expert=next((one.id for one in study.experts if study.label(one.id, self.real) == name), None)
        )

    def _follow_expert(self) -> None:
        if self.part and (expert := self.session.expert):
            self.show_expert(self.part, self.session.study.label(expert.id, self.real))

    def show_names(self, real: bool) -> None:
        if real != self.real:
            self.real, self._study = real, None
            self.invalidate()

    def refresh(self) -> None:
        if self.session.study is not self._study:
            self.restart()
        self._follow_expert()

    def restart(self) -> None:
        study = self._study = self.session.study
        real, self.part = self.real, None
        if work := self.work():
            self.task.run("Scoring", lambda progress: work(study, real, progress), self.done, self.failed)
        self.settled.emit()

    def say(self, title: str, advice: str, again: bool = False) -> None:
        self.stack.say(title, advice)
        self.again_button.setVisible(again)

    def done(self, part: Part) -> None:
        self.part = part
        self.summary.setText(part.summary)
        self.notes.say(" ".join(note for table in part.tables for note in table.notes))
        self.show_part(part)
        self._follow_expert()
        self.stack.show_content()
        self.settled.emit()

    def failed(self, problem: str) -> None:
        if not problem:
            self.say("Stopped", "Nothing was changed.", again=True)
        elif any(question.truth is not None for question in self.session.study.questions):
            self.say("No scores to show", problem)
        else:
            self.say(
                "Nothing to score yet", "Enter what really happened under True values, and scores follow."
            )
