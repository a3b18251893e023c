"""What the views share: the open project, and which question, expert and round are in hand."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from elicitor_gui.errors import ElicitorError, InputError
from elicitor_gui.store.database import ProjectError
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.editing import Listed
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.structure.dependence import PairTopic
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.agenda import topic_for, topic_of
from elicitor_gui.ui.widgets.fields import take_back_refusals
from elicitor_gui.ui.widgets.unsent import is_typing, send_typing

WATCH_MS = 2000


class Session(QObject):
    changed = Signal()
    """The study, or the question, expert or round in hand, is different."""
    told = Signal(str, bool)
    """A message for the window's notices, and whether it is about a problem."""
    sent_to = Signal(str)
    """The name of a tab or page that should come to the front."""

    def __init__(self, project: ProjectFile, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = project
        self.question: Question | None = None
        self.partner = ""
        """The id of the quantity that the question is paired with, while a pair is in hand."""
        self.expert: Expert | None = None
        self.round = project.study.last_round
        self._last_round = self.round
        self._settle()
        project.listeners.append(self._settle)
        self._watch = QTimer(self, interval=WATCH_MS)
        self._watch.timeout.connect(self._look_for_changes)
        self._watch.start()

    @property
    def study(self) -> Study:
        return self.project.study

    def apply(self, edit: Edit) -> None:
        """Make an edit. One that breaks a rule raises `InputError`.

        One that cannot be written does not raise: it stays on screen, and the window offers another place.
        """
        with suppress(ProjectError):
            self.project.apply(edit)

    def undo(self) -> None:
        self._step(undo=True)

    def redo(self) -> None:
        self._step(undo=False)

    def refresh(self) -> None:
        with suppress(ProjectError):
            self.project.refresh()

    def select(
        self,
        question: str | None = None,
        expert: str | None = None,
        round: int | None = None,
        partner: str = "",
    ) -> None:
        send_typing()  # The program may turn by itself, with no input event.
        before = self.question, self.partner, self.expert, self.round
        self.partner = partner if question else self.partner
        self.question = self.study.get(Question, question or "") or self.question
        self.expert = self.study.get(Expert, expert or "") or self.expert
        self.round = round if round is not None and round in self.study.round_numbers else self.round
        if before != (self.question, self.partner, self.expert, self.round):
            self.changed.emit()

    @property
    def topic(self) -> Topic[Any] | None:
        if self.question and (partner := self.study.get(Question, self.partner)):
            return PairTopic(self.study, self.question, partner)
        return topic_for(self.study, self.question) if self.question else None

    def select_topic(self, topic: Topic[Any], expert: str | None = None, round: int | None = None) -> None:
        first, *second = (question.id for question in topic.questions)
        self.select(first, expert, round, *second)

    def open_topic(self, topic: Topic[Any], expert: str | None = None, round: int | None = None) -> None:
        """Bring to the front the page where it is judged."""
        self.select_topic(topic, expert, round)
        self.sent_to.emit("Dependence" if self.partner else "Answer")

    def step(self, questions: int = 0, experts: int = 0) -> None:
        """Move down the list of questions or experts, or up it."""
        self.select(
            _along(self.study.questions, self.question, questions),
            _along(self.study.roster, self.expert, experts),
        )

    def tell(self, message: str) -> None:
        self.told.emit(message, False)

    def complain(self, problem: str) -> None:
        self.told.emit(problem, True)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a refusal as a notice. Prefer a label beside its cause, where there is one."""
        try:
            yield
        except ElicitorError as error:
            self.complain(str(error))
        except OSError as error:
            self.complain(f"{error.filename or 'The file'}: {error.strerror or error}.")

    def close(self) -> None:
        self._watch.stop()
        self.project.listeners.remove(self._settle)

    def _look_for_changes(self) -> None:
        if not is_typing():
            self.refresh()

    def _step(self, undo: bool) -> None:
        take_back_refusals()
        stack = self.project.done if undo else self.project.undone
        records = [change.record for change in stack[-1].changes] if stack else []
        with self.reporting(), suppress(ProjectError):
            (self.project.undo if undo else self.project.redo)()
        # Nothing should change out of sight.
        if len(records) == 1 and isinstance(record := records[0], Judgement):
            with suppress(InputError):
                self.select_topic(topic_of(self.study, record), record.expert, record.round)
        elif len(records) == 1 and isinstance(record, Question):
            self.select(record.id)

    def _settle(self) -> None:
        """Keep hold of the same question and expert through an edit, or of neighbours if they have gone."""
        study = self.study
        self.question = (self.question and study.current(self.question)) or _nearest(
            study.questions, self.question
        )
        self.expert = (self.expert and study.current(self.expert)) or _nearest(study.roster, self.expert)
        if self.round not in study.round_numbers or study.last_round != self._last_round:
            self.round = self._last_round = study.last_round
        self.changed.emit()


def _nearest(records: tuple[Listed, ...], gone: Listed | None) -> Listed | None:
    return min(records, key=lambda one: abs(one.position - gone.position) if gone else 0, default=None)


def _along(records: tuple[Listed, ...], start: Listed | None, steps: int) -> str | None:
    if start is None or not steps:
        return None
    at = next(at for at, one in enumerate(records) if one.id == start.id)
    return records[min(max(at + steps, 0), len(records) - 1)].id
