"""Shares of a whole, one at a time on a scale, beneath a picture of them all."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import percent
from elicitor_gui.plots.shares import SCALE, ShareRow, SharesFigure
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.methods.shares import ShareQuantiles, Shares
from elicitor_gui.ui.elicit.panels.asking import at_level, level_title
from elicitor_gui.ui.elicit.panels.panel import Desk, Panel
from elicitor_gui.ui.widgets.basics import STRETCH, Label, boxed, button, column, empty, row, tick_box
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.fields import NumberField, send_typing
from elicitor_gui.ui.widgets.marker_scale import Marker, MarkerScale

Stated = list[list[float | None]]
"""For each category, its values as proportions."""


class _SharePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.index = 0
        self.prompt = Label(role="prompt")
        self.prompt.setMinimumHeight(42)
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.figure = SharesFigure(aligned=True)
        self.figure.picked.connect(self.turn_to)
        self.markers = MarkerScale("Scale of shares")
        self.markers.moved.connect(lambda at, value: desk.preview(self._with(at, value)))
        self.markers.released.connect(lambda at, value: desk.commit(self._with(at, value)))
        self.share = Choice("Share", {}, self.turn_to)
        self.share.setMaximumWidth(200)
        self.next = button("Next share", lambda: self.turn_to(self._following()))
        self.fields: list[NumberField] = []
        self._shown_names: Sequence[str] = ()
        self._grid, self.extras = QGridLayout(), row()
        self._grid.setVerticalSpacing(2)
        chooser = column(Label("Share", "small"), row(self.share, self.next), STRETCH, spacing=2)
        self._inputs = boxed(
            column(self.markers, row(chooser, self._grid, STRETCH, spacing=16), self.extras, spacing=4)
        )
        self.setLayout(column(self.prompt, (self.figure, 1), self._inputs, spacing=2))

    def stated(self) -> Stated:
        raise NotImplementedError

    def response(self, stated: Stated) -> Response:
        raise NotImplementedError

    def names(self) -> list[str]:
        """What each of a share's values is called."""
        raise NotImplementedError

    def ask(self, label: str, wanted: int | None) -> str:
        """The prompt for one of a share's values, or for when every share has them all."""
        raise NotImplementedError

    def alone(self, index: int, label: str) -> Distribution | None:
        return None

    def reset(self) -> None:
        self.index = next((at for at, values in enumerate(self.stated()) if None in values), 0)

    def turn_to(self, index: int) -> None:
        send_typing()
        self.index = index
        self.draw()

    def draw(self) -> None:
        asked, stated, labels = self.asked, self.stated(), self.asked.question.parts
        for part in (self.figure, self._inputs):
            part.setVisible(len(labels) > 1)
        if len(labels) < 2:
            self.prompt.setText("This question needs two or more shares. Name them on the Study tab.")
            return
        self.index = min(self.index, len(labels) - 1)
        if (names := self.names()) != self._shown_names:
            self._build_fields(names)
        values, after = stated[self.index], asked.prior.marginals() if asked.prior else {}
        rows = [
            ShareRow(
                label,
                self.alone(at, label),
                after.get(label),
                [x for x in stated[at] if x is not None],
                asked.curves(label),
            )
            for at, label in enumerate(labels)
        ]
        self.figure.draw(rows, self.index)
        markers = [
            Marker(name, x, "" if x is None else percent(x)) for name, x in zip(names, values, strict=True)
        ]
        self.markers.draw(SCALE, markers, self._wanted())
        for field, value in zip(self.fields, values, strict=True):
            field.show_value(_scaled(value, 100), (asked.slot, self.index))
        if not asked.dragging:
            self.share.offer(dict(enumerate(labels)))
            self.share.show_value(self.index)
            following, wanted = self._following(), self._wanted()
            self.setFocusProxy(self.fields[wanted or 0])
            for at, field in enumerate(self.fields):
                field.edit.setPlaceholderText("Type here" if at == wanted else "")
            if None not in values and None in stated[following]:
                self.prompt.setText(f"Adjust {labels[self.index]} if you wish, then go on to the next share.")
            else:
                self.prompt.setText(self.ask(labels[self.index], wanted))

    def _wanted(self) -> int | None:
        """From the middle outwards."""
        values = self.stated()[self.index]
        missing = [at for at, value in enumerate(values) if value is None]
        return min(missing, key=lambda at: abs(at - (len(values) - 1) / 2), default=None)

    def _following(self) -> int:
        """The next share that is unfinished, or else simply the next."""
        stated = self.stated()
        order = [(self.index + step) % len(stated) for step in range(1, len(stated))]
        return next((at for at in order if None in stated[at]), order[0])

    def _with(self, at: int, value: float | None) -> Response:
        stated = self.stated()
        stated[self.index][at] = value
        return self.response(stated)

    def _typed(self, at: int, value: float | None) -> None:
        if value is not None and not 0 <= value <= 100:
            raise InputError("Give 0% to 100%.")
        self.desk.commit(self._with(at, _scaled(value, 0.01)))

    def _entered(self, field: NumberField) -> None:
        """Return leads on to whatever is still to be given."""
        if not field.problem:
            if self._wanted() is None and None in self.stated()[self._following()]:
                self.turn_to(self._following())
            if (wanted := self._wanted()) is not None:
                self.fields[wanted].setFocus()

    def _build_fields(self, names: list[str]) -> None:
        empty(self._grid)
        self._shown_names = names
        self.fields = [NumberField(name, partial(self._typed, at), unit="%") for at, name in enumerate(names)]
        for at, (name, field) in enumerate(zip(names, self.fields, strict=True)):
            line, place = divmod(at, 3)
            field.setMaximumWidth(150)
            field.edit.returnPressed.connect(partial(self._entered, field))
            self._grid.addWidget(Label(f"{name} (%)", "small", wrap=False), 2 * line, place)
            self._grid.addWidget(field, 2 * line + 1, place, Qt.AlignmentFlag.AlignTop)
            field.show()  # At once, so that it can take the focus.


class ShareQuantilePanel(_SharePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.cautious = tick_box(
            "Cautious: be no surer of any share than of the least certain one",
            lambda ticked: desk.commit(self.response(self.stated()).but(cautious=ticked)),
        )
        self.extras.addWidget(self.cautious)

    def _held(self) -> ShareQuantiles:
        return self.asked.held(ShareQuantiles)

    def stated(self) -> Stated:
        held, count = self._held(), len(self.asked.question.parts)
        return [list(one) for one in (*held.values, *[[None] * len(held.probabilities)] * count)][:count]

    def response(self, stated: Stated) -> Response:
        return self._held().but(values=stated)

    def names(self) -> list[str]:
        return [level_title(level) for level in self._held().probabilities]

    def ask(self, label: str, wanted: int | None) -> str:
        if wanted is None:
            return "Read what your answer implies. To change a share, click its row and drag a marker."
        return f"{label}: click or type {at_level(self._held().probabilities[wanted], 'share')}."

    def alone(self, index: int, label: str) -> Distribution | None:
        with suppress(InputError, IndexError):
            return self._held().share(index, label)
        return None

    def draw(self) -> None:
        super().draw()
        self.cautious.setVisible(self.asked.facilitator and self.asked.prior is not None)
        self.cautious.setChecked(self._held().cautious)


class SplitPanel(_SharePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.total = Label(role="heading", wrap=False)
        self.rest = button("Give this share the rest", self._give_rest)
        self.confidence = NumberField("How sure you are of the split", self._sure, "1 to 100", "%")
        self.confidence.setFixedWidth(130)
        sure = Label("How sure are you of the split? (%)", wrap=False)
        self.extras.addLayout(row(self.total, self.rest, STRETCH, sure, self.confidence))

    def _held(self) -> Shares:
        return self.asked.held(Shares)

    def stated(self) -> Stated:
        count = len(self.asked.question.parts)
        return [[estimate] for estimate in (*self._held().estimates, *[None] * count)][:count]

    def response(self, stated: Stated) -> Response:
        return self._held().but(estimates=[estimate for (estimate,) in stated])

    def names(self) -> list[str]:
        return ["Best estimate"]

    def ask(self, label: str, wanted: int | None) -> str:
        if wanted is not None:
            return f"{label}: click or type your best estimate of its share."
        if not self._held().confidence:
            return (
                "Make the shares add up to 100%. Then say how sure you are, from 1% (a guess) to 100% "
                "(very sure)."
            )
        return (
            "Read what your answer implies. If the ranges are too wide or too narrow, change how sure you "
            "are."
        )

    def draw(self) -> None:
        super().draw()
        self.total.setText(f"Total {percent(round(self._total(), 9), 4)}")
        self.rest.setEnabled(bool(self.stated()) and self._left() >= 0 and round(self._total(), 9) != 1)
        self.confidence.show_value(_scaled(self._held().confidence, 100), self.asked.slot)

    def _entered(self, field: NumberField) -> None:
        super()._entered(field)
        if (
            not (field.problem or self._held().confidence)
            and round(self._total(), 9) == 1
            and self._wanted() is None
        ):
            self.confidence.setFocus()

    def _total(self) -> float:
        return sum(estimate or 0 for (estimate,) in self.stated())

    def _left(self) -> float:
        return round(1 - self._total() + (self.stated()[self.index][0] or 0), 12) + 0.0

    def _give_rest(self) -> None:
        self.desk.commit(self._with(0, self._left()))

    def _sure(self, value: float | None) -> None:
        if value is not None and not 1 <= value <= 100:
            raise InputError("Give 1% to 100%.")
        self.desk.commit(self._held().but(confidence=_scaled(value, 0.01)))


def _scaled(value: float | None, factor: float) -> float | None:
    """Between proportions and per cents, without binary dust."""
    return value and float(f"{value * factor:.14g}")
