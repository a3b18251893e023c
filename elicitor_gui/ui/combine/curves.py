"""On the Pools page, the pooled curve of a regression with its band, beside each expert's middle curve."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.plots.answers.regression import CurveScene, RegressionFigure, scale_for_priors
from elicitor_gui.stats.regression.slices import slice_along
from elicitor_gui.study.kinds.regression import regression_settings
from elicitor_gui.study.pooling.combining import SOURCES, result
from elicitor_gui.study.values import value_title
from elicitor_gui.ui.combine.board import Board
from elicitor_gui.ui.widgets.basics import STRETCH, column, row
from elicitor_gui.ui.widgets.choices import Choice


class PooledCurve(QWidget):
    """It passes through the case that is chosen as the part. Its scale holds still while a weight moves."""

    title = "Curve"

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._framed: object = None
        self.figure = RegressionFigure()
        self.axis = Choice("Predictor on the axis", {}, lambda _: self.draw())
        self.setLayout(column((self.figure, 1), row(STRETCH, self.axis), spacing=2))

    def draw(self) -> None:
        board = self._board
        assert board.prepared is not None
        question, held = board.prepared.preview.question, board.prepared.preview.held_priors
        settings = regression_settings(question)
        model, cases, _ = settings.plan
        self.axis.offer({name: f"Against {name}" for name in model.named})
        self.axis.setVisible(len(model.named) > 1)
        along = slice_along(model, self.axis.value(), cases[settings.judged.index(board.part)], cases)
        others: dict[str, Any] = {board.session.study.label(one.expert): one.prior for one in held}
        source = board.recipe.source
        prior: Any = None
        with suppress(InputError):
            if source in question.traits.pooling.methods:
                prior = question.traits.pooling.combine([*others.values()], board.weights, source)
            else:
                prior = result(board.session.study, question, board.recipe).prior
        scene = CurveScene(along, None, value_title(question), prior, SOURCES[source].title, others=others)
        framing = board.prepared, id(along), source
        shown = self.figure.shown if framing == self._framed else None
        self._framed = framing
        self.figure.draw(replace(scene, scale=shown.scale if shown else scale_for_priors(question, scene)))
