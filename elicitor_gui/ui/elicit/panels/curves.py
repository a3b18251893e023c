"""An answer's density and cumulative curves, stacked so that they line up with a marker scale beneath."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QSizePolicy, QWidget

from elicitor_gui.plots.answers.distributions import CumulativeFigure, DensityFigure, chance_title
from elicitor_gui.plots.figure import MARGIN
from elicitor_gui.plots.scale import Scale
from elicitor_gui.study.values import reads_in_per_cent
from elicitor_gui.ui.elicit.panels.panel import Asked
from elicitor_gui.ui.elicit.panels.scales import curves
from elicitor_gui.ui.widgets.basics import Label, column


class AnswerCurves(QWidget):
    """The cumulative curve is for the facilitator, and for experts who are shown parameters."""

    def __init__(self) -> None:
        super().__init__()
        self.density, self.cumulative = DensityFigure(aligned=True), CumulativeFigure(aligned=True)
        self.density.legend.least_rows = 1
        self.cumulative.shows_legend = False
        self._caption = Label(self.cumulative.accessibleName(), "small", wrap=False)
        self._caption.setContentsMargins(MARGIN, 2, 0, 0)
        # The cumulative curve arrives with the last marker, and must find its room without moving the scale.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(160)
        self.setLayout(column((self.density, 5), self._caption, (self.cumulative, 3), spacing=0))

    def draw(self, asked: Asked, scale: Scale | None, points: Sequence[tuple[float, float]] = ()) -> None:
        """`points` are stated values with the probability below each."""
        main, whole = asked.distribution, asked.question.traits.values.whole
        in_per_cent = reads_in_per_cent(asked.question) and asked.question.scale != "log_odds"
        drawn = replace(curves(asked, scale), points=points, in_per_cent=in_per_cent)
        self.density.draw(drawn)
        if not asked.dragging:
            self._caption.setText(chance_title(steps=True) if whole else self.cumulative.accessibleName())
        technical = asked.technical and main is not None
        self._caption.setVisible(technical)
        self.cumulative.setVisible(technical)
        if technical:
            self.cumulative.draw(
                replace(drawn, reference=(drawn.reference[0], "")) if drawn.reference else drawn
            )
