"""The card beside a judgement that reads it back."""

from elicitor_gui.study.methods.response import Feedback
from elicitor_gui.ui.widgets.basics import STRETCH, Card, Label, Part, column, scrolling
from elicitor_gui.ui.widgets.sentences import Sentences

SIDE_WIDTH = 300


class ReadBack(Card):
    def __init__(self, title: str, *more: Part) -> None:
        statements, warnings = Sentences(title), Label(role="warning")
        super().__init__(
            scrolling(column(Label(title, "heading"), statements, warnings, *more, STRETCH, spacing=10))
        )
        self.statements, self.warnings = statements, warnings
        self.setFixedWidth(SIDE_WIDTH)

    def say(self, feedback: Feedback) -> None:
        self.statements.say(feedback.statements)
        self.warnings.say("\n".join(feedback.warnings))
