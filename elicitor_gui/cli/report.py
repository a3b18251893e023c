"""`elicitor report`: write the elicitation record."""

import argparse
from pathlib import Path

from elicitor_gui.cli.console import print_json, probability, warn
from elicitor_gui.cli.reading_study import add_study_argument, remind_of_weights, study_at
from elicitor_gui.report.choices import SECTIONS, USUAL_INTERVAL, chosen_sections
from elicitor_gui.report.formats import write_report
from elicitor_gui.study.privacy.sharing import Sharing


def configure(parser: argparse.ArgumentParser) -> None:
    add_study_argument(parser)
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE", help="ending in .html, .pdf or .docx"
    )
    parser.add_argument("--names", action="store_true", help="show real names in place of code names")
    parser.add_argument("--history", action="store_true", help="also list what was undone or removed")
    parser.add_argument(
        "--sections",
        type=_names,
        default=list(SECTIONS),
        metavar="A,B",
        help=f"write only these, from: {', '.join(SECTIONS)}",
    )
    parser.add_argument("--without", type=_names, default=[], metavar="A,B", help="leave these sections out")
    parser.add_argument(
        "--interval",
        type=probability,
        default=USUAL_INTERVAL,
        metavar="P",
        help="the width of the intervals, such as 95%% or 0.95 (default 90%%)",
    )
    parser.add_argument("--json", action="store_true", help="name the file written as JSON")
    parser.set_defaults(run=run)


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def run(options: argparse.Namespace) -> None:
    study = study_at(options.project)
    sections = chosen_sections(options.sections) - (
        chosen_sections(options.without) if options.without else set()
    )
    path = write_report(
        study,
        options.output,
        options.names,
        history=options.history,
        sections=sections,
        interval=options.interval,
    )
    warn(Sharing(study, options.names, options.history).notes)
    remind_of_weights(study, options.project)
    if options.json:
        print_json({"files": [str(path)]})
    else:
        print(f"Wrote {path}")
