"""`elicitor trial`: give a survival question its trial's rows, or erase all such rows."""

import argparse
from pathlib import Path
from typing import get_args

from elicitor_gui.cli.console import add_json_option, number, print_json, print_table
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.exchange.layouts.trial_columns import OneMeans, TrialColumns, meaning_of_one, unit_in
from elicitor_gui.exchange.trial_reading import TrialTable, trial_tables
from elicitor_gui.phrasing import a_few, listed
from elicitor_gui.store.project import Project
from elicitor_gui.study.durations import TIME_UNITS
from elicitor_gui.study.editing import free_name
from elicitor_gui.study.kinds.survival import survival_settings
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study, next_position
from elicitor_gui.study.survival import chains, editing
from elicitor_gui.study.survival.trial import Arm, curve_of

_ROLES = ("time", "event", "arm")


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
    project = Project.open(options.project)
    if options.erase_rows:
        project.rewrite(editing.without_rows)
        if options.json:
            print_json({"project": str(options.project), "erased": True})
        else:
            print(f"No trial's rows are left in {options.project}, its history or this computer's backups.")
        return
    study, table = project.study, _table(options)
    question = None if options.at is not None else _question(study, options.question)
    settings = question and chains.settings_of(question)
    columns = _columns(table, options, options.arm or (settings.arm if settings else None))
    unit = columns.unit or (settings.time_unit if settings else None)
    if unit is None:
        raise InputError(f"{table.table.top.where()} does not say what unit its times are in. Give --unit.")
    arms = table.arms(columns._replace(unit=unit), Options(decimal=options.decimal, hidden=options.hidden))
    question = question or Question.make(
        name=free_name(study),
        position=next_position(study.questions),
        kind="survival",
        settings={"target_time": options.at, "time_unit": unit},
    )
    arm = _arm(question, arms, options)
    if columns.unit is None and editing.passes_the_target(question, arm):
        raise InputError(f"If the times are in {unit}, they go past the time asked about. Give --unit.")
    others = [] if options.arm else [one for one in arms if one is not arm]
    project.apply(edit := editing.add_trial(study, question, arm, others))
    ids = {question.id, *(owner for change in edit.changes for owner in change.record.owners)}
    curves = ((one, curve_of(one)) for one in project.study.questions if one.id in ids)
    rows = [(one.name, curve.patients, curve.deaths, curve.survival[-1]) for one, curve in curves if curve]
    header = "question", "patients", "deaths", "alive_at_end"
    if options.json:
        print_json({"unit": unit, "questions": [dict(zip(header, row, strict=True)) for row in rows]})
        return
    used = (
        f"{role}s from “{table.headings[at]}”"
        for role, at in zip(_ROLES, columns[:3], strict=True)
        if at is not None
    )
    print(f"Read {listed(used)}, in {unit}." + " All rows are one arm." * (columns.arm is None))
    print_table([title.replace("_", " ").capitalize() for title in header], rows)


def _table(options: argparse.Namespace) -> TrialTable:
    tables = trial_tables(Source.from_file(options.file))
    likely = [one for one in tables if one.recognised] or tables
    found = [one for one in tables if one.table.top.name == options.sheet] if options.sheet else likely
    if len(found) != 1:
        raise InputError(f"Give --sheet with one of: {a_few([one.table.top.name for one in tables], 12)}.")
    return found[0]


def _question(study: Study, name: str | None) -> Question:
    if name is not None and name not in study.questions_by_name:
        raise InputError(f"No question is called “{name}”.")
    if name is not None:
        return study.questions_by_name[name]
    if (first := next(filter(survival_settings, study.questions), None)) is None:
        raise InputError("The project has no question about survival. Give --at TIME to add one.")
    linked = {first.id, *(one.id for one in editing.other_arms(study, first))}
    if any(
        one.id not in linked and (held := survival_settings(one)) and not held.earlier_time
        for one in study.questions
    ):
        raise InputError("Several questions are about survival. Give --question NAME.")
    return first


def _columns(table: TrialTable, options: argparse.Namespace, arm: str | None) -> TrialColumns:
    columns, headings = table.guess(arm), table.headings
    places = {text.casefold(): at for at, text in headings.items()}
    offered = a_few([f"“{text}”" for text in headings.values()], 20)
    for role, _, heading in (one.partition("=") for one in options.column):
        if role not in _ROLES or heading.strip().casefold() not in places:
            raise InputError(
                f"--column takes time, event or arm, then =, then a heading. There are {offered}."
            )
        columns = columns._replace(**{role: places[heading.strip().casefold()]})  # type: ignore[arg-type]
    if columns.time is None or columns.event is None:
        role = "time" if columns.time is None else "event"
        raise InputError(
            f"{table.table.top.where()}: Which column holds each patient's {role}? "
            f"Give --column {role}=HEADING. There are {offered}."
        )
    return columns._replace(
        unit=options.unit or unit_in(headings[columns.time]),
        arm=None if options.one_arm else columns.arm,
        one_arm=options.one_arm,
        one_means=options.one_means or meaning_of_one(headings[columns.event]),
    )


def _arm(question: Question, arms: list[Arm], options: argparse.Namespace) -> Arm:
    if options.arm:
        arm = next((one for one in arms if one.name.casefold() == options.arm.casefold()), None)
    else:
        arm = arms[0] if options.at is not None else editing.own_arm(question, arms)
    if arm is None and not arms[0].name:
        raise InputError("No column of arms was found. Give --column arm=HEADING, or leave out --arm.")
    if arm is None:
        titles = listed((one.title for one in arms), "or")
        raise InputError(f"Which arm is “{question.name}” about? Give --arm with {titles}.")
    return arm
