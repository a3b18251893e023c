"""The distributions that Elicitor fits, pools and exports."""

from elicitor_gui.stats.families.bounded import Beta, Uniform
from elicitor_gui.stats.families.counts import BetaBinomial, Binomial, NegativeBinomial, Poisson
from elicitor_gui.stats.families.curves import Exact, Metalog
from elicitor_gui.stats.families.linked import Exp, Expit, LogitNormal, LogNormal, LogT
from elicitor_gui.stats.families.lump import Hurdle, Lumped, with_lump
from elicitor_gui.stats.families.mixture import Mixture
from elicitor_gui.stats.families.positive import Exponential, Gamma, HalfNormal, InverseGamma, Weibull
from elicitor_gui.stats.families.real_line import Logistic, Normal, SkewNormal, StudentT
from elicitor_gui.stats.families.rounded import Histogram, Rounded
from elicitor_gui.stats.families.smooth import Smooth
from elicitor_gui.stats.families.tabulated import Discrete, Piecewise, Probability
from elicitor_gui.stats.families.wrappers import Mirrored, Shifted, Truncated, between, shifted

__all__ = [
    "Beta", "BetaBinomial", "Binomial", "Discrete", "Exact", "Exp", "Expit", "Exponential", "Gamma",
    "HalfNormal", "Histogram", "Hurdle", "InverseGamma", "LogNormal", "LogT", "Logistic", "LogitNormal",
    "Lumped", "Metalog", "Mirrored", "Mixture", "NegativeBinomial", "Normal", "Piecewise", "Poisson",
    "Probability", "Rounded", "Shifted", "SkewNormal", "Smooth", "StudentT", "Truncated", "Uniform",
    "Weibull", "between", "shifted", "with_lump",
]  # fmt: skip
