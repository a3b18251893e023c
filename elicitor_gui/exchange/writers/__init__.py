"""What a writer is given and what it returns. Each is a function `write(study, request) -> Output`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from elicitor_gui.notes import Notes
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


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
