"""Priors written as code for modelling programs. Importing this loads neither numpy nor scipy."""

from functools import partial
from pkgutil import resolve_name
from types import SimpleNamespace
from typing import TYPE_CHECKING, NamedTuple

from elicitor_gui.errors import InputError
from elicitor_gui.progress import Progress, unwatched

if TYPE_CHECKING:
    from elicitor_gui.exchange.code.program import Program
    from elicitor_gui.exchange.writers import Output, Request
    from elicitor_gui.stats.distribution import Prior
    from elicitor_gui.study.study import Study


class Target(NamedTuple):
    title: str
    suffix: str
    program: str
    """Its `Program` within `targets`, imported on first use."""


TARGETS = {
    "scipy": Target("SciPy", ".py", "scipy:SciPy"),
    "pymc": Target("PyMC", ".py", "pymc:PyMC"),
    "numpyro": Target("NumPyro", ".py", "numpyro:NumPyro"),
    "stan": Target("Stan", ".stan", "stan:Stan"),
    "jags": Target("JAGS", ".jags", "jags:Jags"),
    "r": Target("R", ".R", "r:R"),
    "excel": Target("Excel", ".tsv", "excel:Excel"),
}


def write_prior(prior: "Prior", target: str, name: str = "x", note: str = "") -> str:
    """Code that defines one prior, under a comment that holds the `note`.

    Raises `Refusal` for an improper prior that the target cannot hold.
    """
    from elicitor_gui.exchange.code.priors import add_prior

    program = _start(target)
    program.comment(note)
    add_prior(program, program.names.claim(name), prior)
    return program.text()


def write_study(study: "Study", target: str, progress: Progress = unwatched) -> str:
    """Code that defines every question's study prior, and how they go together. It holds no real names."""
    from elicitor_gui.exchange.code.studies import add_study
    from elicitor_gui.study.workshop.privacy import anonymised

    program = _start(target)
    add_study(program, anonymised(study), None, progress)
    return program.text()


def _export(target: str, study: "Study", request: "Request") -> "Output":
    from elicitor_gui.exchange.code.studies import add_study
    from elicitor_gui.exchange.writers import Output

    program = _start(target)
    notes = add_study(program, study, request.chosen(study), request.progress)
    return Output(program.text().encode(), notes=tuple(notes))


WRITERS = SimpleNamespace(**{target: partial(_export, target) for target in TARGETS})
"""Each target's `write(study, request)`, for its row in `exchange.formats`."""


def _start(target: str) -> "Program":
    if target not in TARGETS:
        raise InputError(f"There is no code target called {target!r}. Choose from: {', '.join(TARGETS)}.")
    return resolve_name(f"{__name__}.targets.{TARGETS[target].program}")(TARGETS[target].title)
