"""RBesT, whose priors are mixtures of betas, gammas or normals."""

import math
from contextlib import suppress
from typing import cast

import numpy as np

from elicitor_gui.errors import Refusal
from elicitor_gui.exchange.code.program import indented
from elicitor_gui.exchange.code.quantile_table import rounded_up
from elicitor_gui.exchange.code.separate import Separate
from elicitor_gui.exchange.code.tables import state_approximation
from elicitor_gui.exchange.code.targets.r import KEYWORDS
from elicitor_gui.exchange.code.terms import commas
from elicitor_gui.exchange.code.transforms import kind
from elicitor_gui.notes import Note
from elicitor_gui.phrasing import counted, percent
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.updating.mixtures import ConjugateMixture, leaves
from elicitor_gui.stats.updating.worth import conjugate_mixture, whole_of

_LEVELS = np.linspace(0.0025, 0.9975, 399)
# RBesT's function, and our names for the two numbers that follow each part's weight.
_FAMILIES = {
    "beta": ("mixbeta", "alpha", "beta"),
    "gamma": ("mixgamma", "shape", "rate"),
    "normal": ("mixnorm", "mean", "sd"),
    "lognormal": ("mixnorm", "meanlog", "sdlog"),
}


class RBesT(Separate):
    usage = (
        "RBesT. Each quantity is a mixture, ready for postmix, ess and robustify. For a mixture of normals, "
        "set sigma(x) to the sd of one observation."
    )
    reserved = KEYWORDS.split()

    def single(self, name: str, distribution: Distribution) -> None:
        lower, upper = distribution.support()
        if lower == upper:
            self.refuse("a fixed number, such as an event's probability")
        if lower >= 0 and upper <= whole_of(distribution):
            if whole_of(distribution) > 1:
                self.comment(f"{name} is the proportion, from 0 to 1, and not in per cent.")
            self._write(name, distribution, "beta")
        elif lower >= 0 and upper == math.inf:
            self._write(name, distribution, "gamma")
            if all(kind(part) == "lognormal" for _, part in leaves(distribution)):
                self.comment("For a ratio, use this exact prior for its logarithm.")
                self._write(self.names.claim(f"{name}_log"), distribution, "lognormal")
            with suppress(Refusal):
                if (normals := conjugate_mixture(distribution, "normal")).close:
                    self.comment("Gammas are for a rate of events. For the mean of measurements, use this.")
                    self._write(self.names.claim(f"{name}_normal"), distribution, "normal", normals)
        else:
            self._write(name, distribution, "normal")

    def _write(
        self, name: str, prior: Distribution, family: str, found: ConjugateMixture | None = None
    ) -> None:
        mixture, (function, *parameters) = found or conjugate_mixture(prior, family), _FAMILIES[family]
        if mixture.error:
            error = np.abs(mixture.cdf(prior.ppf(_LEVELS)) - _LEVELS).max()
            state_approximation(
                self,
                name,
                f"a mixture of {counted(len(mixture.parts), family)}",
                rounded_up(max(1.02 * error, 1e-6)),
            )
        if not mixture.close:
            self.note(
                Note("mixture_not_close", f"Caution: no small mixture follows the prior of {name} closely.")
            )
        if mixture.beyond_limits > 1e-3:
            self.comment(f"{percent(mixture.beyond_limits, 2)} of it lies beyond the prior's limits.")
        parts = (
            f"c({commas([weight, *(cast(float, part.parameters[one]) for one in parameters)])})"
            for weight, part in zip(mixture.weights, mixture.parts, strict=True)
        )
        listed = indented([",\n".join(parts)], 2)
        self.lines.append(f"{name} <- {function}(\n{listed}\n)")
