"""The one conversion to a distribution, from whatever holds one or stands for one."""

from typing import Any, Protocol

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution, Prior


class HoldsDistribution(Protocol):
    """A fit, a summary or a decision maker."""

    @property
    def distribution(self) -> Prior: ...


class HoldsPrior(Protocol):
    """A study's prior or a derived one."""

    @property
    def prior(self) -> Prior: ...


class HoldsFits(Protocol):
    @property
    def suggested(self) -> HoldsDistribution: ...


class FromScipy(Protocol):
    def ppf(self, q: Any, /) -> Any: ...

    def support(self) -> Any: ...


DistributionLike = Prior | HoldsDistribution | HoldsPrior | HoldsFits | FromScipy
"""A distribution, a fit, fits, a study's prior, a decision maker or a frozen `scipy.stats` distribution."""

_HELD_AS = ("suggested", "distribution", "prior", "dirichlet")


def as_prior(given: DistributionLike | None) -> Prior:
    """Like `as_distribution`, but joint and improper priors pass too."""
    if isinstance(given, Prior):
        return given
    if given is None:
        raise InputError("None was given for a distribution. A draft or an unanswered question has no prior.")
    for name in _HELD_AS:
        if (held := getattr(given, name, None)) is not None:
            return as_prior(held)
    if hasattr(given, "ppf") and not isinstance(given, type):
        from elicitor_gui.stats.frozen import adopted

        return adopted(given)
    raise InputError(
        "Give a distribution, a fit, a study's prior, a decision maker or a frozen scipy.stats distribution, "
        f"not {repr(given)[:60]}."
    )


def as_distribution(given: DistributionLike | None) -> Distribution:
    """The distribution that something holds or stands for. Every public function does this for itself.

    Parameters
    ----------
    given
        A distribution, a fit, fits (for the suggested one), a study's prior, a decision maker, or a frozen
        `scipy.stats` distribution, which becomes Elicitor's own family where there is one.

    Returns
    -------
    Distribution

    Examples
    --------
    >>> from scipy import stats
    >>> as_distribution(stats.gamma(3, scale=2))
    Gamma(shape 3, rate 0.5)

    References
    ----------
    Virtanen, P. et al. (2020). SciPy 1.0. Nature Methods 17, 261-272.
    """
    if isinstance(prior := as_prior(given), Distribution):
        return prior
    need = "Choose one of its `marginals()`." if prior.marginals() else "Update it with data first."
    raise InputError(f"{prior.describe()} is not a proper distribution of one quantity. {need}")
