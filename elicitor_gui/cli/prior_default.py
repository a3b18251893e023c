"""`elicitor prior`: default priors, maximum entropy, and the check on a random effects model."""

import argparse
from typing import Any

from elicitor_gui.cli.console import add_json_option, noted, number, print_json, print_table, probability
from elicitor_gui.cli.prior_output import print_priors
from elicitor_gui.errors import InputError
from elicitor_gui.notes import hint
from elicitor_gui.phrasing import exact_number, rounded_number
from elicitor_gui.stats.maxent import BASES, maximum_entropy
from elicitor_gui.stats.models import MODELS
from elicitor_gui.stats.models.named import default, keywords, narrowed, observe
from elicitor_gui.stats.models.posterior import update
from elicitor_gui.stats.updating.sample import Sample

_RULES = {
    "jeffreys": "Jeffreys' prior for a model, or computed for a scipy.stats distribution",
    "reference": "the reference prior for a model, or simulated for any other",
    "uniform": "the prior that is flat in a model's parameter",
    "haldane": "the prior that is flat in the log-odds, or in the log of a positive parameter",
}
_SUMMARIES = list(dict.fromkeys(key for model in MODELS.values() for key in keywords(model)))


def add_commands(ways: Any) -> None:
    for rule, summary in _RULES.items():
        parser = _command(ways, rule, summary, run=_default, rule=rule, range=None, parameter=None)
        _add_model_options(parser)
        if rule in ("jeffreys", "reference"):
            _add_numerical_options(parser)
    _add_maxent_options(_command(ways, "maxent", "the distribution of greatest entropy", run=_maxent))
    parser = _command(
        ways, "random-effects", "check that a one-way model has a posterior", run=_random_effects
    )
    parser.add_argument(
        "--group",
        type=number,
        nargs="+",
        action="append",
        required=True,
        metavar="Y",
        help="once for each group",
    )
    parser.add_argument("--a", type=number, default=-0.5, help="prior v^-(a+1) between groups (default -0.5)")
    parser.add_argument("--b", type=number, default=0.0, help="prior v^-(b+1) within groups (default 0)")


def _command(ways: Any, name: str, summary: str, **defaults: Any) -> argparse.ArgumentParser:
    parser = ways.add_parser(name, help=summary, description=summary)
    parser.set_defaults(**defaults)
    add_json_option(parser)
    return parser


def _add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", required=True, help=", ".join(MODELS))
    data = parser.add_argument_group("data, for a posterior: the values, or a summary")
    data.add_argument(
        "--data", "--counts", type=number, nargs="+", metavar="X", help="for a multinomial, counts"
    )
    data.add_argument(
        "--categories", nargs="+", default=(), metavar="NAME", help="a multinomial's categories"
    )
    add_summary_options(data)
    data.add_argument("--failures", type=number, metavar="N", help="with --successes, in place of --trials")


def add_summary_options(group: Any) -> None:
    for key in _SUMMARIES:
        users = ", ".join(name for name, model in MODELS.items() if key in keywords(model))
        group.add_argument(f"--{key.replace('_', '-')}", type=number, metavar="N", help=users)


def given_summary(options: argparse.Namespace) -> dict[str, float]:
    return {key: value for key in _SUMMARIES if (value := getattr(options, key)) is not None}


def _add_numerical_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("numerical priors, where --model names a scipy.stats distribution")
    group.add_argument("--parameter", help="the unknown one, by its name in scipy.stats")
    group.add_argument(
        "--fixed", nargs="+", type=_assignment, default=(), metavar="NAME=VALUE", help="the others"
    )
    group.add_argument("--range", nargs=2, type=number, metavar=("FROM", "TO"), help="where to compute it")
    group.add_argument("--points", type=int, default=20, help="how many values (default 20)")
    group.add_argument("--k", type=int, help="the size of each simulated sample")
    group.add_argument("--m", type=int, help="the number of simulated samples")
    group.add_argument("--seed", type=int)
    group.add_argument(
        "--start-power", type=number, metavar="C", help="start from (1 + |theta|)^C (default 0)"
    )


def _add_maxent_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--support", type=number, nargs="+", default=(), metavar="X", help="a finite set")
    parser.add_argument("--counts", action="store_true", help="whole numbers, from --lower or 0")
    for name in ("lower", "upper", "mean", "sd", "variance"):
        parser.add_argument(f"--{name}", type=number)
    parser.add_argument("--values", type=number, nargs="+", default=(), metavar="X", help="quantiles")
    parser.add_argument(
        "--probabilities", type=probability, nargs="+", default=(), metavar="P", help="their levels"
    )
    parser.add_argument("--base", choices=BASES, default="flat", help="the base measure")


def _assignment(text: str) -> tuple[str, float]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not '{text}'")
    return name, number(value)


def _default(options: argparse.Namespace) -> None:
    summary = given_summary(options)
    if options.failures is not None:
        if "trials" in summary or "successes" not in summary:
            raise InputError("Give --failures with --successes, and without --trials.")
        summary["trials"] = summary["successes"] + options.failures
    if options.range or options.parameter:
        if summary or options.data:
            raise InputError(
                "A numerical prior takes no data. Leave out --range and --parameter, or the data."
            )
        _numerical(options)
        return
    model = narrowed(options.model, list(summary))
    sample = Sample(model=model.name, labels=tuple(options.categories))
    has_data = options.data or any(keywords(model).get(key) != "known" for key in summary)
    if has_data:
        sample = observe(model.name, options.data, labels=options.categories, **summary)
    row = default(options.rule, sample)
    kind = "proper" if row.proper else "improper"
    print_priors(
        options.json,
        row.prior,
        update(row.prior, sample) if has_data else None,
        [hint("density", f"{model.title}: the density is proportional to {row.formula}, which is {kind}.")],
        proper=row.proper,
    )


def _numerical(options: argparse.Namespace) -> None:
    from elicitor_gui.stats.defaults.numerical import numerical_jeffreys, numerical_reference, spaced

    if options.range is None or (options.rule == "jeffreys" and options.parameter is None):
        raise InputError("A numerical prior needs --parameter and --range.")
    settings = {
        key: value
        for key in ("k", "m", "seed", "start_power")
        if (value := getattr(options, key)) is not None
    }
    compute: Any = numerical_jeffreys if options.rule == "jeffreys" else numerical_reference
    values = spaced(options.range[0], options.range[1], options.points)
    curve = compute(
        options.model, parameter=options.parameter, values=values, fixed=dict(options.fixed), **settings
    )
    low, high = curve.band()
    if options.json:
        columns = {"values": values, "ratios": curve.ratios, "low": low, "high": high}
        parameters = {**columns, "relative_to": curve.relative_to}
        print_json({"prior": {"family": curve.method, "parameters": parameters}, **noted(curve.notes)})
        return
    shown = 4 if curve.errors.any() else 2
    header = [
        options.parameter or "theta",
        f"prior / prior at {exact_number(float(f'{curve.relative_to:.5g}'))}",
    ]
    rows = zip(*(column.tolist() for column in (values, curve.ratios, low, high)[:shown]), strict=True)
    print_table([*header, "95% low", "95% high"][:shown], rows)
    for note in curve.notes:
        print(f"\n{note}")


def _maxent(options: argparse.Namespace) -> None:
    if len(options.values) != len(options.probabilities):
        raise InputError("Give one of --probabilities for each of --values.")
    given = {
        key: getattr(options, key) for key in ("support", "lower", "upper", "mean", "sd", "variance", "base")
    }
    quantiles = zip(options.values, options.probabilities, strict=True)
    found = maximum_entropy(whole_numbers=options.counts, quantiles=quantiles, **given)
    notes = [hint("entropy", f"Entropy: {rounded_number(round(found.entropy, 9), 5)}")]
    print_priors(
        options.json, found.distribution, notes=notes, entropy=found.entropy, multipliers=found.multipliers
    )


def _random_effects(options: argparse.Namespace) -> None:
    from elicitor_gui.stats.defaults.random_effects import random_effects

    low, median, high = random_effects(options.group, options.a, options.b).ppf([0.025, 0.5, 0.975]).tolist()
    if options.json:
        print_json({"proper": True, "median_variance_ratio": median, "interval95": [low, high]})
        return
    print("The posterior is proper.\n")
    print_table(["", "2.5%", "median", "97.5%"], [["variance between / within", low, median, high]])
