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
    from elicitor_gui.stats.conversion import DistributionLike
    from elicitor_gui.study.naming import StudyLike
    from elicitor_gui.study.study import Study


class ModelCode(NotedText):
    """Model code, as text that has `notes` and can be saved.

    Examples
    --------
    >>> from elicitor_gui import Beta
    >>> code = write_prior(Beta(2, 8), "jags")
    >>> "x ~ dbeta(2.0, 8.0)" in code, code.notes
    (True, ())

    References
    ----------
    The manual: Model code (model-code.md).
    """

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


def write_prior(prior: "DistributionLike", target: str, name: str = "x", note: str = "") -> ModelCode:
    """Code that defines one prior in a modelling program.

    Parameters
    ----------
    prior
        Any prior. One that the target cannot hold raises `Refusal`.
    target
        ``scipy``, ``pymc``, ``numpyro``, ``stan``, ``jags``, ``r``, ``excel``, ``brms`` or ``rbest``.
    name
        What the code calls it, once made into an identifier.
    note
        Words for a comment above it.

    Returns
    -------
    ModelCode
        Text, whose `notes` give the error of any approximation.

    Examples
    --------
    >>> from elicitor_gui import Normal
    >>> print(write_prior(Normal(10, 5), "jags", name="dose").splitlines()[-2].strip())
    dose ~ dnorm(10.0, 0.04)

    References
    ----------
    The manual's page "Model code" gives each program's conventions.
    """
    from elicitor_gui.exchange.code.priors import add_prior
    from elicitor_gui.exchange.code.separate import Separate
    from elicitor_gui.stats.conversion import as_prior

    program = _start(target)
    program.comment(note)
    (add_prior if TARGETS[target].general else Separate.add)(
        program, program.names.claim(name), as_prior(prior)
    )
    return ModelCode.of(_output(program))


def write_study(study: "StudyLike", target: str, progress: Progress = unwatched) -> ModelCode:
    """Code that defines every question's study prior, and how they go together.

    Parameters
    ----------
    study
        The code holds none of its real names.
    target
        As for `write_prior`.
    progress
        Called with the share of the work that is done.

    Returns
    -------
    ModelCode
        Text, whose `notes` name any question that is left out.

    Examples
    --------
    >>> from importlib.resources import files
    >>> from elicitor_gui import load
    >>> study = load(files("elicitor_gui.resources") / "examples/three-point.json")
    >>> "draw_priors <- function(n)" in write_study(study, "r")
    True

    References
    ----------
    The manual's page "Model code" says how dependence, orders, formulas and regressions are written.
    """
    from elicitor_gui.exchange.read_notes import read_notes
    from elicitor_gui.exchange.writers import Request
    from elicitor_gui.study.naming import as_study
    from elicitor_gui.study.privacy.sharing import shared

    study = as_study(study)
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
