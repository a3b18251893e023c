"""The Combine tab."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtWidgets import QStackedWidget

from elicitor_gui.study.pooling.combining import SOURCES
from elicitor_gui.study.pooling.expert_priors import groups
from elicitor_gui.study.pooling.sources import COOKE
from elicitor_gui.ui.combine.board import Board
from elicitor_gui.ui.combine.consensus import ConsensusPage
from elicitor_gui.ui.combine.page import CombinePage
from elicitor_gui.ui.combine.pools import PoolsPage
from elicitor_gui.ui.combine.projector import Projector
from elicitor_gui.ui.combine.signing import SigningPage
from elicitor_gui.ui.session import Session
from elicitor_gui.ui.view import View
from elicitor_gui.ui.widgets.basics import STRETCH, button, column, row
from elicitor_gui.ui.widgets.choices import Choice, Segments

PAGES = {"Pools": PoolsPage, "Consensus": ConsensusPage, "Sign-off": SigningPage}


class CombineTab(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.board = board = Board(session, self)
        self.projector: Projector | None = None
        self.pages: dict[str, Any] = {}
        self._stack = QStackedWidget()
        self.segments = Segments("Page", {name: name for name in PAGES}, self.turn_to)
        self.group = Choice("Subgroup", {}, lambda group: board.select(group=group))
        self.group.setMaximumWidth(220)
        makers = {source: SOURCES[source].title for source in COOKE}
        self.cooke = Choice("Decision maker", makers, lambda source: board.select(source=source))
        self.project = button("Projector", self._project, hint="Show this to the room, under code names")
        self._bar = row(self.segments, STRETCH, self.cooke, self.group, self.project)
        self.setLayout(column(self._bar, (self._stack, 1), board.task, board.bulk))
        board.changed.connect(self._show_options)
        board.page_wanted.connect(self.turn_to)
        self.turn_to("Pools")

    def turn_to(self, name: str) -> Any:
        self._build(name)
        self.segments.show_value(name)
        if name == "Sign-off":
            self.board.select(source="consensus")
        self._stack.setCurrentWidget(self.pages[name])
        self._show_options()
        return self.pages[name]

    def preparation(self) -> Iterator[bool]:
        self.pages["Pools"].figure.stack.figure(self.board.view).ensurePolished()
        yield True
        for name in PAGES:
            self._build(name)
            self._show_options()
            yield True

    def _build(self, name: str) -> None:
        if name not in self.pages:
            page: CombinePage = PAGES[name](self.board)
            self.pages[name] = page
            self._stack.addWidget(page)
            if isinstance(page, ConsensusPage):
                self._bar.insertWidget(2, page.editor.options)

    def refresh(self) -> None:
        self.board.refresh()

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        if self.projector is not None:
            self.projector.follow()

    def hideEvent(self, event: Any) -> None:
        if self.projector is not None:
            self.projector.follow()

    def _show_options(self) -> None:
        board, asking = self.board, self.segments.value() == "Consensus"
        names = groups(self.session.study)
        self.group.offer({"": "All experts", **{name: name for name in names}})
        self.group.show_value(board.recipe.group)
        self.group.setVisible(bool(names) and not asking)
        self.cooke.show_value(board.cooke)
        results = board.comparison.results if board.comparison else []
        self.cooke.setVisible(any(line.key in COOKE for line in results) and not asking)
        if page := self.pages.get("Consensus"):
            page.editor.options.setVisible(asking and page.lack() is None)

    def _project(self) -> None:
        self.projector = self.projector or Projector(self.board, self)
        self.projector.open()
