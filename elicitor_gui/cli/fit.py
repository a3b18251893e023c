"""`elicitor fit`: distributions from stated quantiles, or from a mode or a mean."""

import argparse
from typing import Any

from elicitor_gui.cli import fit_centre
from elicitor_gui.cli.console import (
    add_json_option,
    noted,
    number,
    print_json,
    print_table,
    probability,
    warn,
)
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.code import TARGETS, write_prior
from elicitor_gui.notes import NotedText, Notes
from elicitor_gui.phrasing import exact_number, in_hundreds, listed, percent, rounded_number
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.elicitation.three_point import OUTLINES
from elicitor_gui.stats.families import with_lump
from elicitor_gui.stats.fitting import FAMILIES, Fit, Fits, compare, fit, overflows
from elicitor_gui.stats.fitting.counts import COUNT_SHAPES, CountFits, fit_count

_COUNTS = (*COUNT_SHAPES, "rounded")
_NAMES = (*FAMILIES, *_COUNTS, *OUTLINES)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    stated = parser.add_mutually_exclusive_group(required=True)
    stated.add_argument("--values", nargs="+", type=number, metavar="X", help="the stated values")
    fit_centre.configure(parser, stated)
    add("--probabilities", nargs="+", type=probability, metavar="P", help="P(below each)")
    add("--lower", type=_limit, metavar="L", help="a hard limit: no fit goes below it")
    add("--upper", type=_limit, metavar="U", help="a hard limit: no fit goes above it")
    add("--family", choices=_NAMES, metavar="F", help=f"fit only this: {', '.join(_NAMES)}")
    add("--count", action="store_true", help="a whole number, from 0 unless --lower is given")
    add(
        "--p-zero",
        type=probability,
        metavar="P",
        help="the chance of exactly 0; the values suppose otherwise",
    )
    add("--log-scale", action="store_true", help="the quantity is positive and spans decades")
    add("--df", type=number, default=3, help="degrees of freedom of the t families (default 3)")
    add("--plausible-lower", type=number, metavar="L", help="about 1%% at most lies below this")
    add("--plausible-upper", type=number, metavar="U", help="about 1%% at most lies above this")
    add("--format", metavar="CODE", help="print model code: scipy, pymc, numpyro, stan, jags, r or excel")
    add_json_option(parser)
    parser.set_defaults(run=run)


def _limit(text: str) -> float:
    return float(text) if text.lower() in ("inf", "-inf") else number(text)


def _fits(options: argparse.Namespace) -> Fits:
    given = options.values, options.probabilities, options.lower, options.upper
    if options.count or options.family in _COUNTS:
        if options.log_scale:
            raise InputError("A count is not fitted on a log scale. Leave out --log-scale.")
        fits = fit_count(*given, options.p_zero)
        return CountFits(fits.points, [options.family]) if options.family else fits
    if options.p_zero and not (options.lower or 0) <= 0 <= (options.upper or 0):
        raise InputError("--p-zero needs limits that allow 0.")
    return fit(
        *given,
        options.family,
        log_scale=options.log_scale,
        df=options.df,
        plausible=(options.plausible_lower, options.plausible_upper),
    )


def run(options: argparse.Namespace) -> None:
    fit_centre.require_own_options(options)
    if options.values is None:
        _run_centred(options)
        return
    fits = _fits(options)
    chosen = fits.suggested
    prior = chosen.distribution if options.p_zero is None else with_lump(chosen.asked, options.p_zero)
    code = _code(prior, options.format, fits.notes) if options.format else None
    beyond = overflows(chosen.asked, options.plausible_lower, options.plausible_upper)
    notes = *fits.notes, *(code.notes if code else ())
    if options.json:
        document = {
            "suggested": chosen.family,
            "prior": prior.spec().model_dump(exclude_defaults=True),
            "fits": [_entry(found) for found in fits],
            "skipped": fits.skipped,
            "plausible": [{**vars(one), "flagged": one.flagged} for one in beyond],
            **noted(notes),
        }
        print_json(document | ({"code": code} if code else {}))
    elif code:
        print(code.rstrip("\n"))
        warn(notes)
    else:
        if options.p_zero is not None:
            print(f"Prior: {prior.describe()}\nWhat follows supposes that the value is not 0.\n")
        _print_fit(fits, "Fitted" if options.family else "Suggested")
        for one in beyond:
            flag = " That is more than 2%." if one.flagged else ""
            print(f"{percent(one.mass, 2)} lies {one.side} {exact_number(one.limit)}.{flag}")
        if not options.family:
            _print_families(fits)


def _run_centred(options: argparse.Namespace) -> None:
    found = fit_centre.stated_distribution(options)
    code = _code(found, options.format) if options.format else None
    if options.json:
        entry = {"family": found.family, "parameters": found.parameters, **_about(found)}
        document = {"suggested": found.family, "fits": [entry], **noted(code.notes if code else ())}
        print_json(document | ({"code": code} if code else {}))
    elif code:
        print(code.rstrip("\n"))
        warn(code.notes)
    else:
        print(f"Fitted: {found.family}, {found.describe()}\n{_in_brief(found)}")
        if options.range:
            (low, high), ends = options.range, [*map(exact_number, options.range)]
            below, above = (percent(round(float(p), 6), 2) for p in (found.cdf(low), found.sf(high)))
            print(f"{below} lies below {ends[0]}, and {above} above {ends[1]}.")


def _code(distribution: Distribution, target: str, notes: Notes = ()) -> NotedText:
    if target not in TARGETS:
        raise InputError(f"There is no format called {target!r}. Choose from: {', '.join(TARGETS)}.")
    return write_prior(distribution, target, name="x", note=" ".join(notes))


def _entry(found: Fit) -> dict[str, Any]:
    distribution = found.distribution
    return {
        **{name: getattr(found, name) for name in ("family", "parameters", "sse", "close", "truncated")},
        **noted(found.notes),
        **_about(distribution),
        "points": [
            vars(row) for row in compare(found.asked, found.points.values, found.points.probabilities)
        ],
    }


def _about(distribution: Distribution) -> dict[str, Any]:
    return {
        "description": distribution.describe(),
        "mean": distribution.mean(),
        "sd": distribution.std(),
        "median": distribution.median(),
        "spec": distribution.spec().model_dump(exclude_defaults=True),
    }


def _shown(value: float, spread: float) -> str:
    return rounded_number(value, 4, spread).replace("\u202f", "")


def _in_brief(distribution: Distribution) -> str:
    ends = distribution.interval(0.9)
    mean, sd, low, high = (
        _shown(x, ends[1] - ends[0]) for x in (distribution.mean(), distribution.std(), *ends)
    )
    inside = in_hundreds(distribution.chance_within(*ends), 2)
    return f"Mean {mean}, sd {sd}; {inside} lies between {low} and {high}."


def _print_fit(fits: Fits, heading: str) -> None:
    chosen, points = fits.suggested, fits.points
    print(f"{heading}: {chosen.family}, {chosen.asked.describe()}")
    for note in chosen.notes:
        print(f"It {note}.")
    if chosen.family in ("exact", "rounded") and (beside := fits.best_parametric):
        print(f"Nearest other family: {beside.family}, {beside.asked.describe()}")
    low, high = chosen.asked.interval(0.9)
    print(f"{_in_brief(chosen.asked)}\n")
    print_table(
        ["stated value", "stated probability", "fitted value", "fitted probability"],
        (
            [
                exact_number(row.value),
                row.probability,
                _shown(row.fitted_value, high - low),
                round(row.fitted_probability, 9),
            ]
            for row in compare(chosen.asked, points.values, points.probabilities)
        ),
    )


def _print_families(fits: Fits) -> None:
    print()
    print_table(
        ["family", "sse", "close", "distribution"],
        (
            [
                found.family,
                rounded_number(round(found.sse, 12)),
                "yes" if found.close else "no",
                "; ".join(
                    [
                        found.asked.describe(),
                        *(n for n in found.notes if n.code in ("no_mean", "no_variance")),
                    ]
                ),
            ]
            for found in sorted(fits, key=lambda found: round(found.sse, 12))
        ),
    )
    for reason in dict.fromkeys(fits.skipped.values()):
        print(f"Left out ({reason}): {listed(name for name, why in fits.skipped.items() if why == reason)}")
