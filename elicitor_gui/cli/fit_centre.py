"""`elicitor fit` from a mode or a mean, in place of quantiles."""

import argparse
from typing import Any

from elicitor_gui.cli.console import number, probability
from elicitor_gui.errors import InputError
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.elicitation.three_point import three_point
from elicitor_gui.stats.fitting.centre_and_range import centre_and_range
from elicitor_gui.stats.fitting.points import checked_points

_NEEDS = {
    "values": ("probabilities",),
    "mode": ("range", "chance"),
    "mean": ("range", "chance"),
    "three_point": (),
}
_WITH_VALUES = ("plausible_lower", "plausible_upper", "count", "p_zero")


def configure(parser: argparse.ArgumentParser, stated: Any) -> None:
    """`stated` is the group of options of which exactly one is given."""
    stated.add_argument(
        "--mode", type=number, metavar="X", help="the likeliest value, with --range and --chance"
    )
    stated.add_argument("--mean", type=number, metavar="X", help="the mean, with --range and --chance")
    stated.add_argument(
        "--three-point",
        nargs=3,
        type=number,
        metavar=("LEAST", "LIKELIEST", "MOST"),
        help="for --family pert (the default) or triangular",
    )
    parser.add_argument(
        "--range", nargs=2, type=number, metavar=("LOW", "HIGH"), help="around the mode or mean"
    )
    parser.add_argument("--chance", type=probability, metavar="P", help="P(within that range)")


def require_own_options(options: argparse.Namespace) -> None:
    """Each way of stating a belief needs its own further options, and would ignore the others'."""
    (way,) = (name for name in _NEEDS if getattr(options, name) is not None)
    allowed = _NEEDS[way] + _WITH_VALUES * (way == "values")
    for name in ("probabilities", "range", "chance", *_WITH_VALUES):
        given = (value := getattr(options, name)) is not None and value is not False
        flags = [f"--{one.replace('_', '-')}" for one in (way, name)]
        if given and name not in allowed:
            raise InputError(f"{flags[1]} does not go with {flags[0]}.")
        if not given and name in _NEEDS[way]:
            raise InputError(f"{flags[0]} needs {flags[1]}.")


def stated_distribution(options: argparse.Namespace) -> Distribution:
    if options.three_point:
        least, likeliest, most = options.three_point
        found = three_point(least, likeliest, most, options.family or "pert")
        checked_points(
            options.three_point, (0.25, 0.5, 0.75), options.lower, options.upper, options.log_scale
        )
        return found
    (low, high), is_mode = options.range, options.mean is None
    return centre_and_range(
        options.mode if is_mode else options.mean,
        low,
        high,
        options.chance,
        "mode" if is_mode else "mean",
        options.lower,
        options.upper,
        log_scale=options.log_scale,
        family=options.family,
    )
