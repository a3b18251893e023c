"""The controls with which an expert commits to a reply, one set for each kind of step."""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import percent
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.exercises import CONFIDENCES, Reply, Step
from elicitor_gui.study.training.practice import Run, lamp_turn, spin
from elicitor_gui.ui.train.props import Lamps, NumberWheel
from elicitor_gui.ui.widgets.basics import STRETCH, Label, Part, button, column, row
from elicitor_gui.ui.widgets.fields import NumberField, send_typing
from elicitor_gui.ui.widgets.focus import on_keys
from elicitor_gui.ui.widgets.percent_line import PercentLine

_LUCK = random.Random()


class StepControls(QWidget):
    def __init__(self, study: Study, run: Run, step: Step, commit: Callable[[Reply], None]) -> None:
        super().__init__()
        self.study, self.run, self.step, self.commit = study, run, step, commit
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def _large(self, text: str, reply: Callable[[], Reply]) -> QPushButton:
        return button(text, lambda: self.commit(reply()), "large")


class ChoiceControls(StepControls):
    def build(self) -> None:
        options, wheel = list(self.step.options), []
        if self.run.replies and self.run.steps[len(self.run.replies) - 1].kind == "wheel":
            (anchor,) = self.run.replies[-1]
            options, wheel = [f"{text} than {anchor:g}%" for text in options], [NumberWheel(anchor)]
        self.buttons = [self._large(text, partial(tuple, [at])) for at, text in enumerate(options)]
        self.setLayout(column(*wheel, row(*self.buttons, spacing=16), spacing=16))


class ChanceControls(StepControls):
    def build(self) -> None:
        self.chance, self.problem = PercentLine("Your answer"), Label(role="error")
        self.next = button("That is my answer", self._finish, "primary")
        self.chance.moved.connect(self.problem.clear)
        self.chance.field.edit.returnPressed.connect(self.next.setFocus)
        self.next.setAutoDefault(True)
        self.setFocusProxy(self.chance)
        hint = Label("Click on the line, then drag the marker if you wish.", "muted")
        self.setLayout(column(hint, self.chance, row(self.next, (self.problem, 1))))

    def _finish(self) -> None:
        send_typing()
        if self.chance.value is None or self.chance.field.problem:
            self.problem.setText("Click on the line, or type a percentage such as 30%.")
        else:
            self.commit((self.chance.value,))


class WheelControls(StepControls):
    def build(self) -> None:
        self.wheel, self.spin = NumberWheel(), button("Spin the wheel", self._spin, "large")
        self.setFocusProxy(self.spin)
        self.setLayout(column(self.wheel, row(STRETCH, self.spin, STRETCH), spacing=16))

    def _spin(self) -> None:
        anchor = spin(self.study, _LUCK)
        self.spin.setEnabled(False)
        self.wheel.stopped.connect(lambda: self.commit(anchor))
        self.wheel.spin_to(anchor[0])


class LampControls(StepControls):
    def build(self) -> None:
        actions = ("Press the button", True), ("Leave it alone", False)
        self.buttons = [self._large(text, partial(lamp_turn, pressed, _LUCK)) for text, pressed in actions]
        self.setLayout(column(Lamps(self.run.replies), row(*self.buttons, spacing=16)))


class StatementControls(StepControls):
    """One click gives both the answer and the confidence."""

    def build(self) -> None:
        self.buttons: dict[Reply, QPushButton] = {}
        rows: list[Part] = []
        for said, word in ((1, "True"), (0, "False")):
            for confidence in CONFIDENCES:
                self.buttons[said, confidence] = made = self._large(
                    percent(confidence), partial(tuple, [said, confidence])
                )
                made.setAccessibleName(f"{word}, {percent(confidence)} sure")
                on_keys(f"{word[0]},{round(10 * confidence) % 10}", made, made.click)
            name = Label(f"{word}, and I am this sure:", "heading", wrap=False)
            rows += [name, row(*(self.buttons[said, confidence] for confidence in CONFIDENCES))]
        ends = row(Label("A pure guess", "small"), STRETCH, Label("Certain", "small"))
        keys = Label("With the keyboard: T or F, then 5 to 9, or 0 for 100%.", "small")
        self.setLayout(column(*rows, ends, keys, spacing=10))


class RangeControls(StepControls):
    def build(self) -> None:
        names = "Low value", "High value"
        self.low, self.high = (NumberField(name, lambda _: None, name, self.step.unit) for name in names)
        self.next, self.problem = button("That is my range", self._finish, "primary"), Label(role="error")
        self.low.edit.returnPressed.connect(self.high.setFocus)
        self.high.edit.returnPressed.connect(self._finish)
        self.setFocusProxy(self.low)
        lead, between, unit = (
            Label(text, "prompt", wrap=False)
            for text in ("I am 90% sure that it is between", "and", self.step.unit)
        )
        for field in (self.low, self.high):
            field.setFixedWidth(140)
        sentence = row(lead, self.low, between, self.high, unit, STRETCH)
        self.setLayout(column(sentence, row(self.next, (self.problem, 1)), spacing=16))

    def _finish(self) -> None:
        try:
            low, high = self.low.value(), self.high.value()
            if low is None or high is None:
                raise InputError("Give both a low and a high value.")
            self.commit((low, high))
        except InputError as error:
            self.problem.setText(str(error))


CONTROLS: dict[str, type[StepControls]] = {
    "choice": ChoiceControls,
    "chance": ChanceControls,
    "wheel": WheelControls,
    "lamp": LampControls,
    "statement": StatementControls,
    "range": RangeControls,
}
