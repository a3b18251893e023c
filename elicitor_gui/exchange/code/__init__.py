"""Priors written as code for modelling programs. Importing this loads neither numpy nor scipy."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.code.targets.table import TARGETS as TARGETS
from elicitor_gui.notes import NotedText, warnings_in
from elicitor_gui.progress import Progress, unwatched

if TYPE_CHECKING:
    from elicitor_gui.exchange.code.program import Script
    from elicitor_gui.exchange.writers import Output, Request
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.study import Study


class ModelCode(NotedText):
    """The code as text, with its `notes`."""

    instead: dict[str, Callable[[], bytes]]

    @classmethod
    def of(cls, output: "Output") -> "ModelCode":
        code = cls(output.data.decode(), output.notes)
        code.instead = output.instead
        return code

    def save(self, path: str | Path) -> None:
        """Write it to a file. Code for Excel becomes a workbook if the name ends in ``.xlsx``."""
        from elicitor_gui.exchange.files import save
        from elicitor_gui.exchange.writers import Output

        save(Output(self.encode(), instead=self.instead), Path(path))


def write_prior(prior: "Prior", target: str, name: str = "x", note: str = "") -> ModelCode:
    """Code that defines one prior, under a comment that holds the `note`.

    Raises `Refusal` for a prior that the target cannot hold.
    """
    from elicitor_gui.exchange.code.priors import add_prior
    from elicitor_gui.exchange.code.separate import Separate

    program = _start(target)
    program.comment(note)
    (add_prior if TARGETS[target].general else Separate.add)(program, program.names.claim(name), prior)
    return ModelCode.of(_output(program))


def write_study(study: "Study", target: str, progress: Progress = unwatched) -> ModelCode:
    """Code that defines every question's study prior, and how they go together. It holds no real names."""
    from elicitor_gui.exchange.read_notes import read_notes
    from elicitor_gui.exchange.writers import Request
    from elicitor_gui.study.privacy.sharing import shared

    request = Request(progress=progress, read_notes=read_notes(study, names=False))
    return ModelCode.of(export_code(target, shared(study), request))


def export_code(target: str, study: "Study", request: "Request") -> "Output":
    from elicitor_gui.exchange.code.studies import add_study

    program = _start(target)
    for note in warnings_in(request.read_notes):
        program.comment(note)
    add_study(program, study, request.chosen(study), request.progress)
    return _output(program)


def _output(program: "Script") -> "Output":
    from elicitor_gui.exchange.writers import Output

    notes = tuple(sorted(program.notes, key=lambda note: not note.warns))
    return Output(program.text().encode(), notes=notes, instead=program.files())


def _start(target: str) -> Any:
    if target not in TARGETS:
        raise InputError(f"There is no code target called {target!r}. Choose from: {', '.join(TARGETS)}.")
    return TARGETS[target].program()(TARGETS[target].title)
