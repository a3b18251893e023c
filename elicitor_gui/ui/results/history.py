"""Every change to one record, the latest first."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit

from elicitor_gui.progress import Progress
from elicitor_gui.study.listing import Entry
from elicitor_gui.study.record import Stored, local_time
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.results import revisions
from elicitor_gui.study.study import Study
from elicitor_gui.ui.results.page import RecordPage
from elicitor_gui.ui.widgets.basics import column


class HistoryPage(RecordPage):
    doing = "Reading the history"

    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("History")
        self.setLayout(column(self.task, (self.text, 1)))

    def work(self, study: Study, entry: Entry) -> Callable[[Progress], str]:
        return lambda _: _history(study, entry)

    def draw(self, result: str) -> None:
        self.text.setPlainText(result)

    def draw_message(self, message: str) -> None:
        self.text.setPlainText(message)


def _history(study: Study, entry: Entry) -> str:
    question, answer = entry
    # Only its place is wanted, since a decision that was cleared still has a history.
    decision = Decision.model_construct(question=question.id)  # type: ignore[call-arg]
    edits = revisions(study, answer or decision)
    paragraphs = [
        "\n".join([f"{local_time(edit.time)}  {edit.title}", *_state(question, record)])
        for edit, record in edits
    ][::-1]
    for attempt in answer.attempts if answer else ():
        when = f"{local_time(attempt.time)}  " if attempt.time else ""
        stated = attempt.response.describe(question.on(attempt.basis))
        paragraphs.append(f"{when}Set aside ({attempt.response.title})\n{stated}")
    nothing = "No changes are on record." if answer else "No prior has been chosen for this question yet."
    return "\n\n".join(paragraphs) or nothing


def _state(question: Question, record: Stored | None) -> list[str]:
    """What an edit left in the record's place."""
    if isinstance(record, Decision):
        return [record.how or record.source]
    if not isinstance(record, Answer):
        return ["Removed."]
    stated = "Declined." if record.declined else Entry(question, record).stated or "No answer."
    rationale = [f"Rationale: {record.rationale}"] if record.rationale else []
    return [f"{stated} (accepted)" if record.accepted else stated, *rationale]
