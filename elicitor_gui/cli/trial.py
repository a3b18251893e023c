"""`elicitor trial`: give a survival question its trial's rows, or erase all such rows."""

import argparse
from pathlib import Path
from typing import get_args

from elicitor_gui.cli.console import add_json_option, number, print_json, print_table
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.layouts.trial_columns import OneMeans
from elicitor_gui.exchange.trial_request import TrialRequest
from elicitor_gui.phrasing import listed
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.durations import TIME_UNITS
from elicitor_gui.study.kinds.survival import survival_settings
from elicitor_gui.study.naming import question_in
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study
from elicitor_gui.study.survival import editing
from elicitor_gui.study.survival.trial import curve_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a CSV or XLSX with a patient a row")
    what.add_argument(
        "--erase-rows", action="store_true", help="from the project, its history and backups; curves stay"
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--question", metavar="NAME", help="default: the first about survival")
    which.add_argument(
        "--at", type=number, metavar="TIME", help="add questions on this time, in the rows' unit"
    )
    parser.add_argument("--arm", metavar="NAME", help="take this arm of the file, and no other")
    parser.add_argument("--one-arm", action="store_true", help="no column holds arms")
    parser.add_argument("--unit", choices=TIME_UNITS, help="of the file's times, unless their heading says")
    parser.add_argument(
        "--column", action="append", default=[], metavar="ROLE=HEADING", help="for time, event or arm"
    )
    parser.add_argument("--one-means", choices=get_args(OneMeans), help="in the column of events")
    parser.add_argument("--sheet", metavar="NAME")
    parser.add_argument("--decimal", choices=("point", "comma"))
    parser.add_argument("--hidden", choices=("read", "skip"), help="a workbook's hidden rows")
    add_json_option(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    project = ProjectFile.open(options.project)
    if options.erase_rows:
        project.rewrite(editing.without_rows)
        if options.json:
            print_json({"project": str(options.project), "erased": True})
        else:
            print(f"No trial's rows are left in {options.project}, its history or this computer's backups.")
        return
    request = TrialRequest(
        lambda name: f"--{name.removesuffix('s')}",
        {role: heading for role, _, heading in (one.partition("=") for one in options.column)},
        Options(decimal=options.decimal, hidden=options.hidden),
        **{name: getattr(options, name) for name in ("unit", "arm", "one_arm", "one_means", "sheet")},
    )
    source = Source.from_file(options.file)
    asked = None if options.at is not None else _question(project.study, options.question)
    edit, question, unit, headings = request.added(project.study, source, asked, options.at)
    project.apply(edit)
    ids = {question.id, *(owner for change in edit.changes for owner in change.record.owners)}
    curves = ((one, curve_of(one)) for one in project.study.questions if one.id in ids)
    rows = [(one.name, curve.patients, curve.deaths, curve.survival[-1]) for one, curve in curves if curve]
    header = "question", "patients", "deaths", "alive_at_end"
    if options.json:
        print_json({"unit": unit, "questions": [dict(zip(header, row, strict=True)) for row in rows]})
        return
    used = (f"{role}s from “{heading}”" for role, heading in headings.items())
    print(f"Read {listed(used)}, in {unit}." + " All rows are one arm." * ("arm" not in headings))
    print_table([title.replace("_", " ").capitalize() for title in header], rows)


def _question(study: Study, name: str | None) -> Question:
    if name is not None:
        return question_in(study, name)
    if (first := next(filter(survival_settings, study.questions), None)) is None:
        raise InputError("The project has no question about survival. Give --at TIME to add one.")
    linked = {first.id, *(one.id for one in editing.other_arms(study, first))}
    if any(
        one.id not in linked and (held := survival_settings(one)) and not held.earlier_time
        for one in study.questions
    ):
        raise InputError("Several questions are about survival. Give --question NAME.")
    return first
