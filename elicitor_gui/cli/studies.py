"""`elicitor studies`: give a question its earlier studies, and see what they predict for a new one."""

import argparse
from dataclasses import replace
from pathlib import Path

from elicitor_gui.cli.console import add_json_option, noted, number, print_json, print_table, probability
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.cells.sources import Source, codec_name
from elicitor_gui.exchange.earlier_reading import read_studies
from elicitor_gui.loading import load
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.earlier.editing import change_studies
from elicitor_gui.study.earlier.measures import MEASURES
from elicitor_gui.study.naming import question_in
from elicitor_gui.study.priors.earlier import earlier_studies


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a table with a study a row; it replaces those saved",
    )
    parser.add_argument("--question", required=True, metavar="NAME")
    parser.add_argument(
        "--measure", choices=MEASURES, help="what the estimates are (default: by the question)"
    )
    tau = parser.add_mutually_exclusive_group()
    tau.add_argument("--heterogeneity", metavar="NAME", help="the question whose prior gives tau")
    tau.add_argument("--tau-scale", type=number, metavar="S", help="of a half-normal prior for tau")
    parser.add_argument("--sd", type=number, help="of one patient's result, for means")
    parser.add_argument("--weight", type=probability, help="of the studies, when mixed with the experts")
    parser.add_argument("--decimal", choices=("point", "comma"))
    parser.add_argument("--hidden", choices=("read", "skip"), help="a workbook's hidden rows")
    parser.add_argument("--encoding", metavar="NAME")
    add_json_option(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    named = ("measure", "tau_scale", "sd", "weight")
    fields = {key: value for key in named if (value := getattr(options, key)) is not None}
    project = ProjectFile.open(options.project) if fields or options.file or options.heterogeneity else None
    study = project.study if project else load(options.project)
    question = question_in(study, options.question)
    if options.heterogeneity or options.tau_scale:
        fields["heterogeneity"] = (
            question_in(study, options.heterogeneity).id if options.heterogeneity else ""
        )
    if options.file:
        source = replace(
            Source.from_file(options.file), encoding=options.encoding and codec_name(options.encoding)
        )
        fields = (
            read_studies(source, question, Options(decimal=options.decimal, hidden=options.hidden)) | fields
        )
    edit = change_studies(study, question, **fields)
    account = earlier_studies(study.after(edit) if project else study, question)
    if project:
        project.apply(edit)
    lines, rows = account.earlier.lines, account.table.rows
    if options.json:
        results = [dict(zip(("label", "low", "median", "high"), row, strict=True)) for row in rows]
        studies = [line._asdict() for line in lines]
        print_json(
            {"studies": studies, "results": results, "how": account.earlier.how, **noted(account.notes)}
        )
        return
    print_table(["", "2.5%", "Estimate", "97.5%"], [*lines, [""] * 4, *rows])
    print("", account.summary, *account.table.notes, sep="\n")
