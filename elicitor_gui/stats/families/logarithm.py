"""The logarithm of a quantity that has a positive lower limit."""

import math

import numpy as np

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution, Floats
from elicitor_gui.stats.families.wrappers import Wrapper


class Log(Wrapper):
    name = "log"

    def __init__(self, base: Distribution) -> None:
        self._wrap(base)
        self._declare()
        if base.has_atoms or not base.support()[0] > 0:
            raise InputError("Only a continuous distribution with a lower limit above zero has a logarithm.")

    @property
    def family(self) -> str:
        return f"log_of_{self.base.family}"

    def describe(self) -> str:
        return f"log({self.base.describe()})"

    def support(self) -> tuple[float, float]:
        low, high = self.base.support()
        return math.log(low), math.log(high)

    def _logpdf(self, x: Floats) -> Floats:
        return self.base.logpdf(np.exp(x)) + x

    def _cdf(self, x: Floats) -> Floats:
        return self.base.cdf(np.exp(x))

    def _sf(self, x: Floats) -> Floats:
        return self.base.sf(np.exp(x))

    def _ppf(self, p: Floats) -> Floats:
        return np.log(self.base.ppf(p))

    def _isf(self, p: Floats) -> Floats:
        return np.log(self.base.isf(p))

    def corners(self) -> Floats:
        return np.log(self.base.corners())
