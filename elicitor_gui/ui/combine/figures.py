"""The figures of experts and pools, and the card that frames them on the Pools page."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QStackedWidget

from elicitor_gui.plots.pooling.pools import FIGURES, INTERVAL_KEY, IntervalFigure, PoolFigure, Scene
from elicitor_gui.study.kinds.truth import NUMBER
from elicitor_gui.ui.combine.board import Board
from elicitor_gui.ui.tabs import load
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, row, tick_box
from elicitor_gui.ui.widgets.choices import Choice

OWN_VIEWS = {"regression": "combine.curves:PooledCurve"}
"""By kind, a view of the whole prior, named as in `ui.tabs`. It takes the board, and can `draw`."""


class FigureStack(QStackedWidget):
    """Each kind of figure is built when it is first wanted."""

    def __init__(self, picked: Callable[[str], None] | None = None) -> None:
        super().__init__()
        self._picked = picked
        self._figures: dict[str, PoolFigure] = {}

    def draw(self, view: str, scene: Scene, zoom: float = 1) -> None:
        figure = self.figure("Intervals" if scene.event else view)
        self.setCurrentWidget(figure)
        figure.zoom = zoom
        figure.draw(scene)

    def figure(self, view: str) -> PoolFigure:
        if view not in self._figures:
            figure = self._figures[view] = FIGURES[view]()
            self.addWidget(figure)
            if self._picked and isinstance(figure, IntervalFigure):
                figure.picked.connect(self._picked)
        return self._figures[view]


class FigureCard(Card):
    def __init__(self, board: Board) -> None:
        self._board = board
        self.own: dict[str, Any] = {}
        self._own_wanted = True
        self.views = Choice("View", {name: name for name in FIGURES}, self._choose_view)
        self.spacing = Choice(
            "Scale", {False: "Linear", True: "Log-odds"}, lambda log_odds: board.look(log_odds=log_odds)
        )
        self.part = Choice("Part", {}, lambda part: board.frame(part, board.close_up))
        self.part.setMaximumWidth(170)
        self.truth = tick_box("True value", lambda _: self.draw())
        self.close_up = tick_box("Close up", lambda ticked: board.frame(board.part, ticked))
        self.stack, self._key = FigureStack(picked=self._pick), Label(INTERVAL_KEY, "small")
        bar = row(self.views, self.spacing, STRETCH, self.part, self.close_up, self.truth)
        super().__init__(bar, (self.stack, 1), self._key, margin=8, spacing=4)
        for optional in (self.spacing, self.part, self.truth):
            optional.hide()

    def arrange(self) -> None:
        board = self._board
        assert board.prepared is not None
        preview, scene = board.prepared.preview, board.scene()
        if (kind := preview.question.kind) in OWN_VIEWS and kind not in self.own:
            self.own[kind] = load(OWN_VIEWS[kind])(board)
            self.stack.addWidget(self.own[kind])
        self.views.offer(({"": self.own[kind].title} if kind in self.own else {}) | {n: n for n in FIGURES})
        self.views.show_value(view := "" if kind in self.own and self._own_wanted else board.view)
        self.views.setVisible(not scene.event)
        self.spacing.show_value(scene.scale.spacing == "log_odds")
        self.spacing.setVisible(scene.event)
        self.part.offer({name: name for name in board.prepared.parts})
        self.part.show_value(board.part)
        self.part.setVisible(len(board.prepared.parts) > 1)
        self.truth.setVisible(preview.question.traits.truth is NUMBER and preview.question.truth is not None)
        self.close_up.setChecked(board.prepared.close_up)
        self.close_up.setVisible(bool(view) and not scene.event)
        self._key.setVisible(view == "Intervals" and not scene.event)

    def draw(self) -> None:
        board = self._board
        assert board.prepared is not None
        if self._own_wanted and (own := self.own.get(board.prepared.preview.question.kind)):
            self.stack.setCurrentWidget(own)
            own.draw()
            return
        shown = self.truth.isChecked() and not self.truth.isHidden()
        truth = board.prepared.preview.question.truth if shown else None
        self.stack.draw(board.view, replace(board.scene(), truth=truth))

    def _choose_view(self, view: str) -> None:
        self._own_wanted = not view or "" not in self.views.options
        self._board.look(view=view or self._board.view)

    def _pick(self, key: str) -> None:
        board = self._board
        assert board.comparison is not None
        if any(line.key == key for line in board.comparison.results):
            board.select(source=key)
        else:
            board.look(focus="" if key == board.focus else key)
