"""The effect's prior, with markers for trying another. Nothing here is saved."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.plots.decide.assurance import EffectFigure
from elicitor_gui.plots.scale import Scale
from elicitor_gui.stats.assurance.trial import PlannedTrial
from elicitor_gui.stats.assurance.what_if import Supposed, WhatIf
from elicitor_gui.ui.widgets.basics import Label, button, column, row
from elicitor_gui.ui.widgets.fields import ChanceField, NumberField
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale

_NAMES = "Lower quartile", "Median", "Upper quartile"


class WhatIfPanel(QWidget):
    def __init__(self, tried: Callable[[PlannedTrial | None], None], settled: Callable[[], None]) -> None:
        """`tried` is called at each step of a drag, and `settled` after the last."""
        super().__init__()
        self._tried, self._settled = tried, settled
        self.model: WhatIf | None = None
        self.supposed: Supposed | None = None
        self.figure, self.markers = EffectFigure(), MarkerScale("What if the effect were different")
        self.markers.may_cross = True
        self.markers.moved.connect(self._drag)
        self.markers.released.connect(lambda *_: self._settle(self.supposed))
        self.fields = [NumberField(name, partial(self._type, at)) for at, name in enumerate(_NAMES)]
        self.no_effect = ChanceField("Chance of no effect", self._type_lump)
        self.reset = button("Reset", lambda: self._settle(None), "link")
        typed = zip(("25%", "Median", "75%", "No effect"), (*self.fields, self.no_effect), strict=True)
        fields = row(*(column(Label(name, "small"), one, None, spacing=0) for name, one in typed), spacing=4)
        title = row((Label("What if? No answer is changed.", "muted"), 1), self.reset)
        self.setLayout(column(title, (self.figure, 1), self.markers, fields, spacing=0))

    def draw(self, model: WhatIf) -> None:
        self.model = model
        self.setEnabled(model.possible)
        start = model.trial(model.start)
        shown = [*start.effect.ppf([0.01, 0.99]), start.analysis.scale.null]
        quartiles = model.quartiles(self.supposed or model.start)
        whole = start.analysis.scale.whole if start.analysis.scale.null is None else None
        scale = Scale.around(shown + quartiles, start.analysis.scale.null == 1, whole and 0, whole, 0.2)
        in_view = self.supposed and all(0 <= self.figure.x.position(x) <= 1 for x in quartiles)
        self.figure.draw(self.figure.x if in_view else scale, start.effect)
        self._show(self.supposed, typed=True)

    def _show(self, supposed: Supposed | None, typed: bool) -> None:
        assert self.model is not None
        held = supposed or self.model.start
        trial, quartiles = self.model.trial(held, few=True), self.model.quartiles(held)
        self._tried(trial if supposed else None)
        self.supposed, analysis = supposed, trial.analysis
        self.figure.suppose(
            trial.effect if supposed else None, analysis.scale.null, trial.chances()[:: analysis.sign]
        )
        texts = [rounded_number(one, 3, quartiles[2] - quartiles[0]) for one in quartiles]
        markers = [
            Marker(*one, minor=one[0] != "Median") for one in zip(_NAMES, quartiles, texts, strict=True)
        ]
        self.markers.draw(self.figure.x, markers)
        if typed:
            for field, text in zip(self.fields, texts, strict=True):
                field.show_text(text)
            self.no_effect.show_value(round(held.no_effect, 4))
            self.reset.setEnabled(supposed is not None)

    def _drag(self, index: int, value: float) -> None:
        """A marker stops short of what cannot be."""
        assert self.model is not None
        with suppress(InputError):
            self._show(self.model.with_quartile(self.supposed or self.model.start, index, value), typed=False)

    def _type(self, index: int, value: float | None) -> None:
        if self.model and value is not None:
            self._settle(self.model.with_quartile(self.supposed or self.model.start, index, value))

    def _type_lump(self, chance: float | None) -> None:
        if self.model:
            self._settle((self.supposed or self.model.start)._replace(no_effect=chance or 0))

    def _settle(self, supposed: Supposed | None) -> None:
        self._show(supposed, typed=True)
        self._settled()
