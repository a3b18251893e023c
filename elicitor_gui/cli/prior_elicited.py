"""`elicitor prior fox`, `chaloner-duncan`, `rate` and `normal-population`: conjugate priors from answers."""

import argparse
from collections.abc import Callable
from typing import Any

from elicitor_gui.cli.console import add_json_option, number, probability
from elicitor_gui.cli.prior_output import print_priors
from elicitor_gui.errors import InputError
from elicitor_gui.notes import hint
from elicitor_gui.phrasing import rounded_number
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.stats.elicitation.beta_binomial import beta_chaloner_duncan, beta_chaloner_duncan_edge
from elicitor_gui.stats.elicitation.beta_priors import beta_fox, fox_interval
from elicitor_gui.stats.elicitation.rate import gamma_from_counts
from elicitor_gui.stats.families import Beta
from elicitor_gui.stats.models.posterior import update
from elicitor_gui.stats.population import normal_population
from elicitor_gui.stats.updating.sample import Sample


def add_commands(ways: Any) -> None:
    def command(name: str, summary: str, run: Callable[[argparse.Namespace], None]) -> Callable[..., object]:
        parser = ways.add_parser(name, help=summary, description=summary)
        add_json_option(parser)
        parser.set_defaults(run=run)
        return parser.add_argument

    add = command("fox", "a beta prior from the most likely value and the chance of a range", _fox)
    add("--mode", type=probability, required=True, help="the most likely proportion")
    add("--k", type=number, required=True, help="the range is from mode (1 - K) to mode (1 + K)")
    add("--probability", type=probability, required=True, help="the chance of that range")
    add("--successes", type=_whole, help="observed successes, for a posterior")
    add("--trials", type=_whole, dest="sample_size", metavar="TRIALS", help="observed trials")

    add = command("chaloner-duncan", "a beta prior from the likeliest count in a sample", _chaloner_duncan)
    add("--trials", type=_whole, required=True, help="the size of the imagined sample")
    add("--mode", type=_whole, required=True, help="the likeliest count")
    add("--below", type=number, help="P(mode - 1) / P(mode)")
    add("--above", type=number, help="P(mode + 1) / P(mode)")
    add("--next", type=number, help="for a mode of 0 or TRIALS: P(two away) / P(one away)")
    add("--successes", type=_whole, help="observed successes, for a posterior")
    add("--sample-size", type=_whole, help="observed trials")

    add = command("rate", "a gamma prior from quantiles of a future count", _rate)
    add("--counts", type=number, nargs="+", required=True, help="the count's quantiles")
    add("--probabilities", type=probability, nargs="+", required=True, help="their levels")
    add("--exposure", type=number, default=1.0, help="over which events are counted (default 1)")

    add = command("normal-population", "a normal-inverse-chi-square prior from four answers", _population)
    add(
        "--answers",
        type=number,
        nargs=4,
        required=True,
        metavar=("MEDIAN", "QUARTILE", "OCTILE", "GAP"),
        help="one member's 50%%, 75%% and 87.5%% values, and the median gap between two members",
    )
    add("--data", type=number, nargs="+", help="observed members, for a posterior")


def _whole(text: str) -> int:
    value = number(text)
    if not value.is_integer() or abs(value) > 1e9:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number of at most 1e9.")
    return int(value)


def _fox(options: argparse.Namespace) -> None:
    prior = beta_fox(options.mode, options.k, options.probability)
    interval = fox_interval(options.mode, options.k)
    note = hint(
        "range",
        f"The chance was given to the range from {' to '.join(rounded_number(end, 6) for end in interval)}.",
    )
    print_priors(options.json, prior, _updated(prior, options, "--trials"), [note], interval=interval)


def _chaloner_duncan(options: argparse.Namespace) -> None:
    needed = {0: ("above", "next"), options.trials: ("below", "next")}.get(options.mode, ("below", "above"))
    if {name for name in ("below", "above", "next") if getattr(options, name) is not None} != set(needed):
        edge = " A mode at the edge has one neighbour." if "next" in needed else ""
        raise InputError(f"With a mode of {options.mode}, give --{needed[0]} and --{needed[1]} only.{edge}")
    solve = beta_chaloner_duncan_edge if "next" in needed else beta_chaloner_duncan
    prior = solve(options.trials, options.mode, *(getattr(options, name) for name in needed))
    print_priors(options.json, prior, _updated(prior, options, "--sample-size"))


def _rate(options: argparse.Namespace) -> None:
    print_priors(options.json, gamma_from_counts(options.counts, options.probabilities, options.exposure))


def _population(options: argparse.Namespace) -> None:
    prior = normal_population(*options.answers)
    print_priors(options.json, prior, prior.update(options.data) if options.data else None, prior.notes)


def _updated(prior: Beta, options: argparse.Namespace, size_option: str) -> Prior | None:
    if options.successes is None and options.sample_size is None:
        return None
    if options.successes is None or options.sample_size is None:
        raise InputError(f"For a posterior, give both --successes and {size_option}.")
    return update(prior, Sample(model="binomial", size=options.sample_size, total=options.successes))
