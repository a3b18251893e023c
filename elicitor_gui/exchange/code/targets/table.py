"""The programs that code is written for. Each is one module, loaded on first use, and one row here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from elicitor_gui.exchange.code.program import Program


class Target(NamedTuple):
    title: str
    suffix: str
    program: Callable[[], "type[Program]"]


def _scipy() -> "type[Program]":
    from elicitor_gui.exchange.code.targets.scipy import SciPy

    return SciPy


def _pymc() -> "type[Program]":
    from elicitor_gui.exchange.code.targets.pymc import PyMC

    return PyMC


def _numpyro() -> "type[Program]":
    from elicitor_gui.exchange.code.targets.numpyro import NumPyro

    return NumPyro


def _stan() -> "type[Program]":
    from elicitor_gui.exchange.code.targets.stan import Stan

    return Stan


def _jags() -> "type[Program]":
    from elicitor_gui.exchange.code.targets.jags import Jags

    return Jags


def _r() -> "type[Program]":
    from elicitor_gui.exchange.code.targets.r import R

    return R


def _excel() -> "type[Program]":
    from elicitor_gui.exchange.code.targets.excel import Excel

    return Excel


TARGETS = {
    "scipy": Target("SciPy", ".py", _scipy),
    "pymc": Target("PyMC", ".py", _pymc),
    "numpyro": Target("NumPyro", ".py", _numpyro),
    "stan": Target("Stan", ".stan", _stan),
    "jags": Target("JAGS", ".jags", _jags),
    "r": Target("R", ".R", _r),
    "excel": Target("Excel", ".xlsx", _excel),
}
