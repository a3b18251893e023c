"""An expert's answers to one question side by side, when it was asked twice or in two ways."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from elicitor_gui.stats.distribution import Prior
from elicitor_gui.study.judging.answers import prior_of
from elicitor_gui.study.judging.consistency import side_by_side
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.translation import tr
from elicitor_gui.ui.widgets.basics import STRETCH, Label, button, column, row
from elicitor_gui.ui.widgets.choices import Choice
from elicitor_gui.ui.widgets.table import TableWidget


class Attempts(QWidget):
    """The earlier answer stays out of sight while the new one is unfinished, since it would anchor."""

    def __init__(self, restore: Callable[[int], None], redraw: Callable[[], None]) -> None:
        super().__init__()
        self.choice = Choice(tr("Earlier answer"), {}, lambda _: redraw())
        self.use = button(tr("Use the earlier one"), lambda: restore(self.choice.value()))
        self.table = TableWidget(tr("This answer beside the earlier one"), [], fitted=True)
        self.verdict = Label()
        self._earlier: Prior | None = None
        self._offered: tuple[object, ...] = ()
        heading = Label(tr("Asked before"), "heading")
        self.setLayout(column(heading, row((self.choice, 1), self.use, STRETCH), self.table, self.verdict))

    def overlays(self, question: Question, answer: Answer, prior: Prior | None) -> dict[str, Prior]:
        if answer.attempts != self._offered:
            self._offered = answer.attempts
            self.choice.offer(
                {at: f"{at + 1}. {one.response.otherwise.title}" for at, one in enumerate(answer.attempts)}
            )
            self.choice.show_value(len(answer.attempts) - 1)
        attempt = answer.attempts[self.choice.value()] if answer.attempts else None
        comparable = attempt is not None and prior is not None and attempt.basis == question.basis
        self._earlier = prior_of(question, attempt) if attempt and comparable else None
        return {tr("Earlier answer"): self._earlier} if self._earlier is not None else {}

    def draw(self, question: Question, answer: Answer, prior: Prior | None) -> None:
        self.setVisible(bool(answer.attempts))
        # A method's name means nothing to an expert, and tells nobody anything if there is only the one.
        ways = {
            one.otherwise.method
            for one in (answer.response, *(old.response for old in answer.attempts))
            if one
        }
        self.choice.setVisible(len(answer.attempts) > 1 or len(ways) > 1)
        self.table.setVisible(self._earlier is not None)
        if prior is not None and self._earlier is not None:
            rows, verdict = side_by_side(prior, self._earlier, question.unjudged)
            self.table.show_rows(rows, ["", tr("Now"), tr("Earlier")])
            self.verdict.say(verdict)
        elif prior is not None and answer.attempts:
            attempt = answer.attempts[self.choice.value()]
            unit = f" ({attempt.basis.unit})" if attempt.basis.unit else ""
            self.verdict.say(attempt.response.describe(question.on(attempt.basis)) + unit)
        else:
            self.verdict.say(tr("The earlier answer is kept, and hidden until a new one is finished."))
