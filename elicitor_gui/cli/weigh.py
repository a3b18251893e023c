"""`elicitor weigh`: Cooke's classical model, and whether weighting helped."""

import argparse
from typing import Any

from elicitor_gui.cli.choose import add_scoring_options, cooke_command
from elicitor_gui.cli.console import noted, print_json
from elicitor_gui.cli.score import add_study_options, load_with, print_parts
from elicitor_gui.progress import unwatched
from elicitor_gui.stats.classical.weighting import Weighting
from elicitor_gui.study.scoring.score_sheet import (
    CHECKS,
    CrossValidationPart,
    LeaveOutPart,
    Part,
    weight_part,
)
from elicitor_gui.study.scoring.weights import ClassicalModel
from elicitor_gui.study.study import Study

_NUMBERS = ("cutoff", "overshoot", "power")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Options that are not given come from the project's Score tab; the defaults are in brackets."
    )
    add_scoring_options(parser)
    parser.add_argument("--leave-out", type=int, metavar="N", help="leave out up to N calibration questions")
    parser.add_argument("--leave-out-experts", type=int, metavar="N", help="leave out up to N experts")
    parser.add_argument(
        "--cross-validate", action="store_true", help="compare with equal weights out of sample"
    )
    parser.add_argument("--each", action="store_true", help="list every set that was left out")
    add_study_options(parser, "PROJECT")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    # Refuses a bad number in plain words, before anything is read.
    Weighting(**{name: value for name in _NUMBERS if (value := getattr(options, name)) is not None})
    study, notes = load_with(options, "weights", "keep_dropouts", *_NUMBERS)
    weights = weight_part(study, options.names)
    wanted = {
        "leave_out": ("questions", options.leave_out),
        "leave_out_experts": ("experts", options.leave_out_experts),
        "cross_validation": ("cross_validation", options.cross_validate or None),
    }
    checks = {
        key: CHECKS[kind].run(study, most, options.names, unwatched)
        for key, (kind, most) in wanted.items()
        if most is not None
    }
    parts = [weights, *checks.values()]
    command = cooke_command(options.path, options)
    if options.json:
        print_json(
            _model(study, weights.model, options.names)
            | {key: _check(part) for key, part in checks.items()}
            | {"to_use": command}
            | noted([*(note for part in parts for note in part.notes), *notes])
        )
    else:
        print_parts(parts, study, options.names, options.each)
        print(f"\nNothing was saved. For exports and reports to use these weights:\n  {command}")


def _model(study: Study, model: ClassicalModel, real: bool) -> dict[str, Any]:
    document = {name: getattr(model.weighting, name) for name in ("weights", "overshoot", "power")} | vars(
        model
    )
    del document["weighting"]
    return document | {"experts": [vars(one) | {"name": study.label(one.id, real)} for one in model.experts]}


def _check(part: Part) -> Any:
    if isinstance(part, LeaveOutPart):
        return [one._asdict() | {"combined": one.combined} for one in part.results]
    assert isinstance(part, CrossValidationPart)
    summary = {
        name: getattr(part.result, name) for name in ("splits", "exhaustive", "wins", "ratio", "verdict")
    }
    return summary | {"folds": [fold._asdict() for fold in part.result.folds]}
