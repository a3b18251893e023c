"""`elicitor export`: write a project in one of the formats."""

import argparse
import codecs
import sys
from pathlib import Path

from elicitor_gui.cli.console import noted, print_json, warn
from elicitor_gui.cli.reading_study import add_study_argument, remind_of_weights, study_at
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.files import save
from elicitor_gui.exchange.formats import ALL_FORMATS, render
from elicitor_gui.exchange.writers import Request

_ANSWERS_ONLY = ("csv", "json", "excalibur", "shelf")


def configure(parser: argparse.ArgumentParser) -> None:
    add_study_argument(parser)
    parser.add_argument("--format", required=True, type=str.lower, choices=ALL_FORMATS)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--replace",
        action="store_true",
        help="also replace files in the way, such as a .rls; never a project",
    )
    parser.add_argument("--history", action="store_true", help="in JSON, also what was undone or removed")
    parser.add_argument("--names", action="store_true", help="show real names in place of code names")
    parser.add_argument(
        "--question", action="append", default=[], metavar="NAME", help="only this one; repeatable"
    )
    parser.add_argument(
        "--draws", type=int, default=Request.draws, metavar="N", help="how many (%(default)s)"
    )
    parser.add_argument("--seed", type=int, default=Request.seed, help="of the draws (%(default)s)")
    parser.add_argument("--json", action="store_true", help="print the text, or the files written, as JSON")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    chosen = ALL_FORMATS[options.format]
    if options.output is None and not chosen.text:
        raise InputError(f"This format is not printed. Name a file, such as -o study{chosen.suffix}")
    request = Request(tuple(options.question), options.draws, options.seed)
    study = study_at(options.project)
    output = render(study, options.format, options.names, request, options.history)
    if options.output is not None:
        written = save(output, options.output, options.replace)
        if options.json:
            print_json({"files": list(map(str, written)), **noted(output.notes)})
        else:
            print(*(f"Wrote {path}" for path in written), sep="\n")
    elif output.folder:
        raise InputError(
            "This format has a file for each question. Give -o FOLDER, or choose one with --question."
        )
    elif options.json and options.format != "json":
        print_json({"format": options.format, "text": output.data.decode("utf-8-sig"), **noted(output.notes)})
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(output.data.removeprefix(codecs.BOM_UTF8))
    warn(output.notes)
    if options.format not in _ANSWERS_ONLY:
        remind_of_weights(study, options.project, options.question)
