"""`elicitor choose`: make a pool, the consensus or a named distribution the study's prior."""

import argparse
from dataclasses import replace
from pathlib import Path

from elicitor_gui.cli.console import (
    add_json_option,
    noted,
    number,
    print_json,
    print_table,
    probability,
    warn,
)
from elicitor_gui.cli.shells import command_line
from elicitor_gui.disk.writing import is_project
from elicitor_gui.errors import InputError
from elicitor_gui.notes import Notes
from elicitor_gui.stats.classical.weighting import SCHEMES, Cutoff
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.naming import question_in
from elicitor_gui.study.pooling.choosing_by_name import SOURCE_NAMES, choose_several, recipe_for
from elicitor_gui.study.pooling.combining import prior_notes, study_prior
from elicitor_gui.study.priors.named import enter_prior
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.scoring.scored_answers import scoring_of
from elicitor_gui.study.study import Study

_SCORING = ("weights", "cutoff", "overshoot", "power", "keep_dropouts")
_RECIPE = ("family", "expert", "group", "round", "vague", "conjugate", "studies")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "--source", type=str.lower, choices=SOURCE_NAMES, metavar="SOURCE", help=", ".join(SOURCE_NAMES)
    )
    what.add_argument("--distribution", metavar="TEXT", help='such as "gamma(shape=3, rate=0.5)"')
    parser.add_argument("--from", dest="origin", default="", metavar="TEXT", help="where that comes from")
    parser.add_argument(
        "--question", action="append", default=[], metavar="NAME", help="repeatable; default: all that suit"
    )
    parser.add_argument("--family", type=str.lower, metavar="F", help="stands in for the pool; or nearest")
    parser.add_argument("--conjugate", action="store_true", default=None, help="a small mixture stands in")
    parser.add_argument("--robust", dest="vague", type=probability, metavar="W", help="a vague part's weight")
    parser.add_argument("--studies", type=probability, metavar="W", help="the weight of the earlier studies")
    parser.add_argument("--expert", metavar="NAME", help="whose answer, with --source expert")
    parser.add_argument("--group", metavar="NAME", help="pool only this subgroup")
    parser.add_argument("--round", type=int, metavar="N", help="use the answers as they stood then")
    add_scoring_options(parser.add_argument_group("with --source cooke; these are saved with the study"))
    add_json_option(parser)
    parser.set_defaults(run=run)


def add_scoring_options(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--weights", choices=list(SCHEMES), help="the kind of weights [global]")
    parser.add_argument(
        "--cutoff", type=_cutoff, metavar="NUMBER|best", help="the least calibration that earns weight [best]"
    )
    parser.add_argument("--overshoot", type=number, help="how far each range is widened at each end [0.1]")
    parser.add_argument("--power", type=number, help="the power of the calibration test [1]")
    parser.add_argument(
        "--keep-dropouts", action="store_true", default=None, help="also score those who answered under half"
    )


def _cutoff(text: str) -> Cutoff:
    return "best" if text.lower() == "best" else number(text)


def cooke_command(path: Path, options: argparse.Namespace | None = None) -> str:
    """What to run so that exports use the weights that these options give."""
    words = ["elicitor", "choose", str(path) if is_project(path) else "PROJECT", "--source", "cooke"]
    for name, value in _given(options or argparse.Namespace(), (*_SCORING, "round")).items():
        words += [f"--{name.replace('_', '-')}", *[str(value)] * (value is not True)]
    return "elicitor import FILE --into PROJECT\n  " * (not is_project(path)) + command_line(words)


def run(options: argparse.Namespace) -> None:
    if options.project.exists() and not is_project(options.project):
        raise InputError(
            f"A choice is saved in a project. First: elicitor import {options.project} --into PROJECT"
        )
    project = ProjectFile.open(options.project)
    named = [question_in(project.study, name) for name in dict.fromkeys(options.question)]
    edit, left = (_pooled if options.source else _entered)(project.study, named, options)
    project.apply(edit)
    study = project.study
    chosen = named or [one for one in study.questions if study.choice(one)]
    priors = [(one.name, held) for one in chosen if (held := study_prior(study, one))]
    notes = (*left, *prior_notes(study, chosen))
    if options.json:
        rows = [
            {"question": name, "source": held.source, "how": held.how, "prior": held.prior.describe()}
            | {"family": held.prior.family, "parameters": held.prior.parameters}
            for name, held in priors
        ]
        print_json({"project": str(options.project), "chosen": rows, **noted(notes)})
        return
    print_table(
        ("Question", "Source", "Prior"), ((name, one.source, one.prior.describe()) for name, one in priors)
    )
    if not options.source:
        print(priors[0][1].how)
    print(*(note + "\n" for note in notes if not note.warns), sep="", end="")
    warn(notes)


def _given(options: argparse.Namespace, names: tuple[str, ...]) -> dict[str, object]:
    return {name: value for name in names if (value := getattr(options, name, None)) is not None}


def _pooled(study: Study, named: list[Question], options: argparse.Namespace) -> tuple[Edit, Notes]:
    if options.origin:
        raise InputError("--from goes with --distribution.")
    cooke = options.source.startswith("cooke")
    if (given := _given(options, (*_SCORING, *["round"] * cooke))) and not cooke:
        raise InputError(f"--{next(iter(given)).replace('_', '-')} goes with --source cooke.")
    scoring = study.edit("", [scoring_of(study).but(**given)] if given else [])
    study = study.after(scoring)
    recipe = recipe_for(study, options.source, **{name: getattr(options, name) for name in _RECIPE})
    edit, left = choose_several(study, recipe, named)
    return replace(edit, changes=scoring.changes + edit.changes), left


def _entered(study: Study, named: list[Question], options: argparse.Namespace) -> tuple[Edit, Notes]:
    if _given(options, (*_RECIPE, *_SCORING)):
        raise InputError("--distribution takes only --question and --from.")
    if len(asked := named or study.questions) != 1:
        raise InputError("Give one --question NAME for the distribution.")
    if not options.origin.strip():
        raise InputError('Say where the distribution comes from, with --from "Smith et al. (2020)".')
    return enter_prior(study, asked[0], options.distribution, options.origin), ()
