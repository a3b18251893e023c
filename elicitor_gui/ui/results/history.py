"""Every change to one record, the latest first."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QPlainTextEdit

from elicitor_gui.progress import Progress
from elicitor_gui.study.judging.answers import revisions
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.listing import ListedRecord
from elicitor_gui.study.record import Stored, local_time
from elicitor_gui.study.records.decision import Decision
from elicitor_gui.study.records.judgement import Judgement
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

    def work(self, study: Study, entry: ListedRecord) -> Callable[[Progress], str]:
        return lambda _: _history(study, entry)

    def draw(self, result: str) -> None:
        self.text.setPlainText(result)

    def draw_message(self, message: str) -> None:
        self.text.setPlainText(message)


def _history(study: Study, entry: ListedRecord) -> str:
    question, answer = entry.question, entry.answer
    # Only its place is wanted, since a decision that was cleared still has a history.
    decision = Decision.model_construct(question=question.id)  # type: ignore[call-arg]
    edits = revisions(study, entry.judgement or decision)
    paragraphs = [
        "\n".join([f"{local_time(edit.time)}  {edit.title}", *_state(entry.topic, record)])
        for edit, record in edits
    ][::-1]
    for attempt in answer.attempts if answer else ():
        when = f"{local_time(attempt.time)}  " if attempt.time else ""
        stated = attempt.response.describe(question.on(attempt.basis))
        paragraphs.append(f"{when}Set aside ({attempt.response.otherwise.title})\n{stated}")
    nothing = (
        "No changes are on record." if entry.judgement else "No prior has been chosen for this question yet."
    )
    return "\n\n".join(paragraphs) or nothing


def _state(topic: Topic[Any], record: Stored | None) -> list[str]:
    """What an edit left in the record's place."""
    if isinstance(record, Decision):
        return [record.how or record.source]
    if not isinstance(record, Judgement):
        return ["Removed."]
    stated = "Declined." if record.declined else topic.said(record) or "No answer."
    rationale = [f"Rationale: {record.rationale}"] if record.rationale else []
    return [f"{stated} (accepted)" if record.accepted else stated, *rationale]
