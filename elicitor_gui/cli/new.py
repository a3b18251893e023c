"""`elicitor new`: start a project, empty or with another's questions and texts."""

import argparse
from pathlib import Path

from elicitor_gui.cli.console import add_json_option, print_json
from elicitor_gui.loading import load
from elicitor_gui.phrasing import counted
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.templates import study_like


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT", help="which must not exist yet")
    parser.add_argument(
        "--like", type=Path, metavar="OTHER", help="take its questions and texts, and nothing of its people"
    )
    add_json_option(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    study = ProjectFile.create(options.project, options.like and study_like(load(options.like))).study
    if options.json:
        print_json({"project": str(options.project), "questions": len(study.questions)})
    else:
        print(f"Created {options.project}, with {counted(len(study.questions), 'question')}.")
