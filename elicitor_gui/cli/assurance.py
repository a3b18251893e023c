"""`elicitor assurance`: the chance that a planned trial succeeds."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from elicitor_gui.cli.console import (
    add_json_option,
    noted,
    number,
    print_json,
    print_table,
    probability,
    warn,
)
from elicitor_gui.disk.writing import is_project
from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.exchange.read_notes import read_notes
from elicitor_gui.loading import load
from elicitor_gui.stats.assurance.scales import SCALES, SIGNS
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.decide.assurance import assure
from elicitor_gui.study.decide.assurance_account import COLUMNS, AssuranceAccount, account_of, chance_text
from elicitor_gui.study.decide.designs import DesignOptions, read_design, save_design
from elicitor_gui.study.privacy.sharing import Disguise

_KEYS = "assurance", "ceiling", "true_success", "both_of_two", "chance_of_benefit"
_ADVICE = {
    "no_scale": f"Give --scale as one of {', '.join(SCALES)}.",
    "no_direction": "Give --better higher or --better lower.",
}


def _or_question(read: Callable[[str], float]) -> Callable[[str], float | str]:
    def either(text: str) -> float | str:
        try:
            return read(text)
        except argparse.ArgumentTypeError:
            if any(map(str.isalpha, text)):
                return text
            raise

    return either


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PROJECT", help="or anything that import reads")
    parser.add_argument(
        "--question", required=True, metavar="NAME", help="the effect, treated against control"
    )
    design = parser.add_argument_group("the design", "Each overrides the saved design, if there is one.")
    design.add_argument("--scale", choices=SCALES, metavar="SCALE", help=f"its values: {', '.join(SCALES)}")
    design.add_argument("--better", choices=SIGNS, help="which of its values favour the treatment")
    for name, read, metavar, text in (
        ("n", number, "N", "patients on control; default: the least that reaches the target"),
        ("events", number, "N", "events in both arms, for a time to an event"),
        ("target", probability, "CHANCE", "the assurance to reach; default: 0.8"),
        ("sd", _or_question(number), "VALUE|NAME", "a normal outcome's standard deviation"),
        ("control", _or_question(probability), "RATE|NAME", "a binary outcome's control rate"),
        ("control-median", _or_question(number), "TIME|NAME", "to size a time to an event in patients"),
        ("accrual", number, "TIME", "in the control median's unit"),
        ("follow-up", number, "TIME", "after accrual ends"),
        ("allocation", number, "RATIO", "treated for each control; default: 1"),
        ("alpha", probability, "LEVEL", "one-sided; default: 0.025"),
        (
            "better-than",
            number,
            "VALUE",
            "the value to beat, such as a hazard ratio of 1.3; default: no effect",
        ),
    ):
        design.add_argument(f"--{name}", type=read, metavar=metavar, help=text)
    parser.add_argument("--curve", action="store_true", help="also print assurance against size")
    parser.add_argument("--save", action="store_true", help="keep the design with the project")
    parser.add_argument("--names", action="store_true", help="show real names instead of code names")
    add_json_option(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if options.save and not is_project(options.path):
        raise InputError("--save needs a project. Make one from this file with `elicitor import`.")
    project = ProjectFile.open(options.path) if options.save else None
    study = project.study if project else load(options.path)
    warn(on_reading := read_notes(study, options.names))
    given = {
        name: value for name in DesignOptions.__annotations__ if (value := vars(options)[name]) is not None
    }
    design = read_design(study, options.question, **given)
    try:
        account = account_of(study, assure(study, design), options.names)
    except Refusal as refusal:
        raise InputError(f"{refusal} {_ADVICE.get(refusal.code, '')}".strip()) from None
    if project:
        project.apply(save_design(study, design))
    disguise = Disguise(study, options.names)
    reading, test = (disguise.text(text, "how") for text in (account.reading, account.test))
    notes = [note.reworded(disguise.text(note, "how")) for note in account.notes]
    if options.json:
        words = {"question": disguise.text(account.question.name, "how"), "reading": reading, "test": test}
        print_json(words | _document(account) | {"saved": options.save} | noted([*notes, *on_reading]))
        return
    print(reading, test, "", account.summary, "", sep="\n")
    print_table(COLUMNS, map(account.row, account.lines))
    if options.curve:
        heading, *rows = account.curve_table(account.lines)
        print()
        print_table(list(map(str, heading)), ([size, *map(chance_text, rest)] for size, *rest in rows))
    print("", *notes, *["The design is saved."] * options.save, sep="\n")


def _document(account: AssuranceAccount) -> dict[str, Any]:
    found = account.found
    pool, *experts = (
        dict(zip(_KEYS, account.numbers(line), strict=True)) | {"curve": line.curves[0]}
        for line in account.lines
    )
    return {
        **found.design.model_dump(
            include={"scale", "better", "alpha", "better_than", "allocation", "target"}
        ),
        **{name: getattr(found, name) for name in ("n", "events", "least_size", "approximate")},
        **pool,
        "curve_sizes": account.sizes.astype(int),
        "by_expert": {line.name: one for line, one in zip(account.lines[1:], experts, strict=True)},
    }
