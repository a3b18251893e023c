"""Least, likeliest and most."""

from collections.abc import Callable
from typing import Literal

from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.elicitation.four_point import require_around
from elicitor_gui.stats.families import Beta, between
from elicitor_gui.stats.families.declared import number_list
from elicitor_gui.stats.families.triangular import Triangular

Outline = Literal["pert", "triangular"]


def _pert(least: float, likeliest: float, most: float) -> Distribution:
    width = most - least
    return between(Beta(1 + 4 * (likeliest - least) / width, 1 + 4 * (most - likeliest) / width), least, most)


OUTLINES: dict[str, Callable[[float, float, float], Distribution]] = {"pert": _pert, "triangular": Triangular}


def three_point(least: float, likeliest: float, most: float, family: Outline = "pert") -> Distribution:
    """The distribution that peaks at the likeliest value, and holds nothing beyond the other two possible.

    Parameters
    ----------
    least, likeliest, most
        In that order. The likeliest may equal either end.
    family
        ``"pert"``, a beta whose mean is (least + 4 likeliest + most) / 6; or ``"triangular"``, which gives
        more weight to the ends.

    Returns
    -------
    Distribution

    Examples
    --------
    >>> three_point(10, 14, 30)
    10 + 20 × Beta(alpha 1.8, beta 4.2)
    >>> three_point(10, 14, 30, "triangular").mean()
    18.0

    References
    ----------
    Clark (1962). The PERT model for the distribution of an activity time. Operations Research 10, 405-406.
    """
    if family not in OUTLINES:
        raise InputError(f"Least, likeliest and most give the family pert or triangular, not {family!r}.")
    least, likeliest, most = number_list([least, likeliest, most], "three values").tolist()
    require_around(least, likeliest, most)
    return OUTLINES[family](least, likeliest, most)
