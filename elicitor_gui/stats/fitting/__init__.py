"""From points on a distribution function to fitted distributions."""

from elicitor_gui.stats.fitting.feedback import Overflow, PointCheck, compare, overflows
from elicitor_gui.stats.fitting.fits import Fit, Fits, fit
from elicitor_gui.stats.fitting.table import FAMILIES, family_title
from elicitor_gui.stats.fitting.two_quantiles import normal_from_quantiles

__all__ = [
    "FAMILIES",
    "Fit",
    "Fits",
    "Overflow",
    "PointCheck",
    "compare",
    "family_title",
    "fit",
    "normal_from_quantiles",
    "overflows",
]  # fmt: skip
