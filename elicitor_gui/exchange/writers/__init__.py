"""What a writer is given and what it returns. Each is a function `write(study, request) -> Output`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from elicitor_gui.cores import across_cores
from elicitor_gui.notes import Notes
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

T = TypeVar("T")
_ANSWERS_FOR_A_PROCESS = 3000
"""Fewer would be fitted before it had started."""
_MOST_COPIED_ANSWERS = 400_000
"""Each process holds the whole study, and this many answers take about 0.6 GB."""
_BATCH = 100
"""Answers, which take about a twentieth of a second."""


@dataclass(frozen=True)
class Request:
    questions: tuple[str, ...] = ()
    """The short names of the questions to write; all of them if empty."""
    draws: int = 4000
    seed: int = 0
    progress: Progress = unwatched
    read_notes: Notes = ()
    """On the files that the study was read from, for a format that has comments."""

    def chosen(self, study: Study) -> list[Question]:
        return [one for one in study.questions if not self.questions or one.name in self.questions]

    def each_question(self, study: Study) -> Iterator[Question]:
        """The chosen questions, reporting progress."""
        chosen = self.chosen(study)
        for done, question in enumerate(chosen):
            self.progress(done / len(chosen))
            yield question

    def for_each_question(self, study: Study, work: Callable[[Study, Question], T]) -> list[T]:
        """`work` on the chosen questions, reporting progress. Many answers are shared among the cores."""
        chosen = self.chosen(study)
        answers = sum(len(study.all(Answer, one.id)) for one in chosen) or 1
        helpers = min(
            answers // _ANSWERS_FOR_A_PROCESS, _MOST_COPIED_ANSWERS // (len(study.every(Answer)) or 1)
        )
        batch = 1 + _BATCH * len(chosen) // answers if helpers else 1
        return across_cores(work, study, chosen, batch, helpers, self.progress)


@dataclass(frozen=True)
class Output:
    data: bytes = b""
    beside: dict[str, bytes] = field(default_factory=dict)
    """Files that go with it, by suffix."""
    folder: dict[str, bytes] = field(default_factory=dict)
    """In place of `data`: a folder's files, by name."""
    notes: Notes = ()
    """On what the format could not hold, and on the priors in it."""
    instead: dict[str, Callable[[], bytes]] = field(default_factory=dict)
    """What makes the contents, in place of `data`, of a file whose name has one of these suffixes."""
