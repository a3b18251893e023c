"""`elicitor sensitivity`: which inputs matter to a derived quantity, or to a choice."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from elicitor_gui.cli.console import add_json_option, noted, print_json, print_table, warn
from elicitor_gui.cli.reading_study import remind_of_weights
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.read_notes import read_notes
from elicitor_gui.loading import load
from elicitor_gui.study.decide import accounts
from elicitor_gui.study.decide.accounts import InputAccount
from elicitor_gui.study.decide.choices import choice_named, read_choice
from elicitor_gui.study.decide.inputs import rank_inputs, value_of_learning
from elicitor_gui.study.naming import (
    holder_in,
    question_in,
)
from elicitor_gui.study.privacy.sharing import Disguise
from elicitor_gui.study.study import Study

Told = tuple[InputAccount, dict[str, Any]]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PROJECT", help="or anything that import reads")
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument(
        "--question",
        metavar="NAME",
        help="a derived question, or a branch of an event tree for its whole path",
    )
    subject.add_argument("--choice", metavar="NAME", help="a choice that is saved with the study")
    subject.add_argument(
        "--option",
        action="append",
        metavar="NAME=FORMULA",
        help="an option's value, larger being better; give two or more",
    )
    parser.add_argument("--expert", metavar="NAME", help="use one expert's answers, not the study's priors")
    parser.add_argument("--pairs", action="store_true", help="also take the inputs two at a time")
    parser.add_argument("--log", action="store_true", help="use the log of the derived quantity")
    parser.add_argument("--names", action="store_true", help="show real names instead of code names")
    add_json_option(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    study = load(options.path)
    warn(on_reading := read_notes(study, options.names))
    if options.expert is None:
        remind_of_weights(study, options.path)
    expert, disguise = holder_in(study, options.expert), Disguise(study, options.names)

    def shown(text: str) -> str:
        return disguise.text(text, "how")

    account, document = (_of_choice if options.question is None else _of_question)(study, options, shown)
    whose = study.label(expert, options.names) if expert else None
    notes = [note.reworded(shown(note)) for note in account.notes]
    if options.json:
        print_json(document | {"expert": whose} | noted([*notes, *on_reading]))
        return
    source = f"the answers of {whose}" if whose else "the study's priors"
    print(f"From {source}. {shown(account.summary)}\n")
    for header, rows in ((accounts.OPTION_COLUMNS, account.options), (account.columns, account.rows)):
        if rows:
            print_table(header, ([shown(name), *rest] for name, *rest in rows))
            print()
    print(*notes, *["Add --log for that."] * document.get("try_log", False), sep="\n")


def _of_question(study: Study, options: argparse.Namespace, shown: Callable[[str], str]) -> Told:
    question = question_in(study, options.question)
    found = rank_inputs(study, question, expert=options.expert, pairs=options.pairs, log=options.log)
    return accounts.of_shares(question, found), {
        "question": shown(question.name),
        "log": found.log,
        "try_log": found.try_log,
        "first_order": {shown(name): share for name, share in found.first_order.items()},
        "pairs": [{"inputs": list(map(shown, pair)), "share": share} for pair, share in found.pairs.items()],
    }


def _of_choice(study: Study, options: argparse.Namespace, shown: Callable[[str], str]) -> Told:
    if options.log:
        raise InputError("--log is for a derived question. The options of a choice keep their unit.")
    if options.option:
        choice = read_choice(study, "Choice", _formulas(options.option))
    else:
        choice = choice_named(study, options.choice)
    found = value_of_learning(study, choice, expert=options.expert, pairs=options.pairs)
    by_name = {"means": found.means, "chance_best": found.chance_best, "evppi": found.evppi}
    return accounts.of_choice(choice, found), {
        "best_option": shown(found.best_option),
        "unit": choice.unit,
        "evpi": found.evpi,
        **{key: {shown(name): value for name, value in values.items()} for key, values in by_name.items()},
        "too_small": [shown(name) for name in found.evppi if name in found.too_small],
        "pairs": [
            {"inputs": list(map(shown, pair)), "evppi": value, "too_small": pair in found.too_small}
            for pair, value in found.pairs.items()
        ],
    }


def _formulas(given: list[str]) -> dict[str, str]:
    """An option with no name goes by its formula. An equals sign in square brackets is part of a name."""
    formulas: dict[str, str] = {}
    for text in given:
        name, _, formula = text.partition("=") if "=" in text.partition("[")[0] else (text, "", text)
        if name.strip() in formulas:
            raise InputError(f"Two options are called “{name.strip()}”.")
        formulas[name.strip()] = formula
    return formulas
