"""The study for a command that changes nothing: a project, or anything that import reads."""

import argparse
from pathlib import Path

from elicitor_gui.cli.console import warn
from elicitor_gui.disk.writing import is_project
from elicitor_gui.notes import Note
from elicitor_gui.phrasing import a_few
from elicitor_gui.store.database import SUFFIX
from elicitor_gui.store.log import read_study
from elicitor_gui.study.study import Study


def add_study_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT", help="or anything that import reads")


def study_at(path: Path) -> Study:
    """A project is read without loading the importers, which are slow to start."""
    if path.suffix.lower() == SUFFIX or is_project(path):
        return read_study(path)
    from elicitor_gui.loading import load

    return load(path)


def remind_of_weights(study: Study, path: Path, only: list[str] | None = None) -> None:
    """Say so if calibration questions were asked, and yet are about to count for nothing."""
    if all(one.truth is None for one in study.questions):
        return
    from elicitor_gui.cli.choose import cooke_command
    from elicitor_gui.study.pooling.choosing_by_name import unweighted

    if names := [f"“{one.name}”" for one in unweighted(study) if not only or one.name in only]:
        said = f"No prior is chosen for {a_few(names)}, so the calibration questions count for nothing there."
        warn([Note("not_weighted", f"{said} To use Cooke's weights:\n  {cooke_command(path)}")])
