"""The programs that code is written for. Each is one module, loaded on first use, and one row here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from elicitor_gui.exchange.code.program import Script


class Target(NamedTuple):
    title: str
    suffix: str
    program: Callable[[], "type[Script]"]
    general: bool = True
    """Whether it can hold every proper prior, and the ties between them."""


def _scipy() -> "type[Script]":
    from elicitor_gui.exchange.code.targets.scipy import SciPy

    return SciPy


def _pymc() -> "type[Script]":
    from elicitor_gui.exchange.code.targets.pymc import PyMC

    return PyMC


def _numpyro() -> "type[Script]":
    from elicitor_gui.exchange.code.targets.numpyro import NumPyro

    return NumPyro


def _stan() -> "type[Script]":
    from elicitor_gui.exchange.code.targets.stan import Stan

    return Stan


def _jags() -> "type[Script]":
    from elicitor_gui.exchange.code.targets.jags import Jags

    return Jags


def _r() -> "type[Script]":
    from elicitor_gui.exchange.code.targets.r import R

    return R


def _excel() -> "type[Script]":
    from elicitor_gui.exchange.code.targets.excel import Excel

    return Excel


def _brms() -> "type[Script]":
    from elicitor_gui.exchange.code.targets.brms import Brms

    return Brms


def _rbest() -> "type[Script]":
    from elicitor_gui.exchange.code.targets.rbest import RBesT

    return RBesT


TARGETS = {
    "scipy": Target("SciPy", ".py", _scipy),
    "pymc": Target("PyMC", ".py", _pymc),
    "numpyro": Target("NumPyro", ".py", _numpyro),
    "stan": Target("Stan", ".stan", _stan),
    "jags": Target("JAGS", ".jags", _jags),
    "r": Target("R", ".R", _r),
    "excel": Target("Excel", ".xlsx", _excel),
    "brms": Target("brms", ".R", _brms, general=False),
    "rbest": Target("RBesT", ".R", _rbest, general=False),
}
